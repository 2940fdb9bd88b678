"""Finds the Lean sources, in a clone or in the installed package, and runs Lake on them."""

import hashlib
import os
import re
import shutil
import subprocess
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from bayesicl.errors import CheckFailed
from bayesicl.lean.toolchain import cache_folder, find_lake, locked, log
from bayesicl.progress import Progress, named_stage

LIBRARY = "Bayesicl"
CONFIGURATION = ("lakefile.lean", "lake-manifest.json", "lean-toolchain")
PACKAGED_SOURCES = Path(__file__).with_name("sources")

_JOB = re.compile(r"\S+ \[(\d+)/(\d+)\] ")


def module_of(file: Path) -> str:
    """Return the name of the Lean module in a file, whose path is relative to the library's root.

    >>> module_of(Path("Bayesicl/Spec/Episode.lean"))
    'Bayesicl.Spec.Episode'
    """
    return ".".join(file.with_suffix("").parts)


@dataclass(frozen=True)
class Project:
    """A folder that holds the Lean library.

    >>> Project.locate().toolchain
    'leanprover/lean4:v4.33.1'
    """

    root: Path

    @classmethod
    def locate(cls) -> Self:
        """Return the Lean sources that belong to this package, in a folder that can be built.

        That is the clone that Python runs from, or else a clone with the same sources around the
        working directory, or else a copy of the package's sources in the cache.
        """
        if not PACKAGED_SOURCES.is_dir():
            return cls(Path(__file__).resolve().parents[3])
        packaged = cls(PACKAGED_SOURCES)
        fingerprint = packaged.fingerprint()
        if clone := _surrounding_clone():
            if cls(clone).fingerprint() == fingerprint:
                return cls(clone)
            log.warning(
                "Using the Lean sources of the installed package, which differ from those in %s. "
                "To use those, run `pip install -e .` there.",
                clone,
            )
        copy = cls(cache_folder() / f"library-{fingerprint[:16]}")
        with locked(copy.root.with_suffix(".lock"), "copying the Lean sources"):
            if copy.fingerprint() != fingerprint:  # Absent, cut short or edited.
                shutil.rmtree(copy.root, ignore_errors=True)
                packaged.copy_sources(copy.root)
        return copy

    def modules(self) -> dict[str, Path]:
        """Return every Lean file of the library by its module's name, imported or not.

        Hidden files and folders, such as those that editors and macOS leave, are skipped.
        """
        files = [self.root / f"{LIBRARY}.lean", *sorted((self.root / LIBRARY).rglob("*.lean"))]
        named = {module_of(file.relative_to(self.root)): file for file in files if file.is_file()}
        return {name: file for name, file in named.items() if ".." not in name}

    def sources(self) -> list[Path]:
        """Return every file that the build reads."""
        configuration = [self.root / name for name in CONFIGURATION]
        return [*filter(Path.is_file, configuration), *self.modules().values()]

    def copy_sources(self, folder: Path) -> None:
        """Copy the sources into `folder`. The copies are writable, even if the sources are not."""
        for file in self.sources():
            target = folder / file.relative_to(self.root)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)

    def fingerprint(self) -> str:
        """Return a hash of the names and contents of the sources. It does not depend on `root`."""
        digest = hashlib.sha256()
        for file in self.sources():
            digest.update(file.relative_to(self.root).as_posix().encode() + b"\0")
            digest.update(hashlib.sha256(file.read_bytes()).digest())
        return digest.hexdigest()

    @property
    def toolchain(self) -> str:
        """The pinned toolchain, by elan's name for it."""
        return (self.root / "lean-toolchain").read_text(encoding="utf-8").strip()

    @cached_property
    def lake_path(self) -> Path:
        """The `lake` of the pinned toolchain, installed if need be."""
        return find_lake(self.toolchain)

    @property
    def program_path(self) -> str:
        """The PATH to run Lean with. The toolchain's programs come first, its C compiler too."""
        return os.pathsep.join([str(self.lake_path.parent), *os.get_exec_path()])

    def lake(
        self, *arguments: str | Path, stage: str = "Running Lean", progress: Progress | None = None
    ) -> str:
        """Run `lake` in `root` and return what it prints, or raise `CheckFailed` with that."""
        lines = []
        progress = named_stage(progress, stage)
        progress(0)
        with (
            subprocess.Popen(
                [self.lake_path, *arguments],
                cwd=self.root,
                env=os.environ | {"PATH": self.program_path},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
            ) as process,
        ):
            for line in process.stdout or ():
                if job := _JOB.match(line):
                    progress(int(job[1]) / max(int(job[2]), 1))
                elif not line.startswith("trace: "):
                    lines.append(line)
        output = "".join(lines)
        if process.returncode != 0:
            command = " ".join(map(str, arguments))
            raise CheckFailed(f"`lake {command}` failed in {self.root}:\n{output.rstrip()}")
        return output

    @property
    def compiled(self) -> Path:
        """The folder of the compiled modules."""
        return self.root / ".lake" / "build" / "lib" / "lean"

    def exclusive(self) -> AbstractContextManager[None]:
        """Keep other runs of this package from building here. Lake has no lock of its own."""
        return locked(self.root / ".lake" / "bayesicl.lock", "building the Lean library")

    def build(self, *targets: str, progress: Progress | None = None) -> str:
        """Bring `targets` up to date, by default the whole library, and return Lake's messages.

        If anything has to be compiled, a warning says so first.
        """
        with self.exclusive():
            with suppress(CheckFailed):
                return self.lake("build", "--no-build", *targets)
            log.warning(
                "Building %s in %s. A first build takes a few minutes.",
                " ".join(targets) or "the Lean library",
                self.root,
            )
            return self.lake("build", *targets, stage="Building with Lean", progress=progress)


def _surrounding_clone() -> Path | None:
    """Return the clone that holds the working directory, if it belongs to this user.

    Lake runs code from a clone's `.lake`, so a folder that somebody else owns is not trusted.
    """
    user = os.getuid() if os.name == "posix" else 0
    for folder in (Path.cwd(), *Path.cwd().parents):
        root_file = folder / f"{LIBRARY}.lean"
        if root_file.is_file() and root_file.stat().st_uid == user:
            return folder
    return None
