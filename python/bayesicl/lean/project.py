"""The Lean sources and their build: in a checkout, or copied from the wheel into the cache."""

import hashlib
import os
import re
import shutil
import subprocess
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from bayesicl.errors import CheckFailed
from bayesicl.lean.toolchain import cache_folder, find_lake, locked

LIBRARY = "Bayesicl"
CONFIGURATION = ("lakefile.lean", "lake-manifest.json", "lean-toolchain")
PACKAGED_SOURCES = Path(__file__).with_name("sources")

Progress = Callable[[str], AbstractContextManager[Callable[[float, float], None]]]
"""Opens a named stage of long work, which then reports the work done and the work in all."""

_JOB = re.compile(r"\S+ \[(\d+)/(\d+)\] ")


def silent(stage: str) -> AbstractContextManager[Callable[[float, float], None]]:
    """The progress of a caller who shows none."""
    return nullcontext(lambda done, total: None)


@dataclass(frozen=True)
class Project:
    """A folder that holds the Lean library.

    >>> Project.locate().toolchain
    'leanprover/lean4:v4.33.0'
    """

    root: Path

    @classmethod
    def locate(cls) -> Self:
        """The sources that belong to this package, in a folder where they can be built."""
        if not PACKAGED_SOURCES.is_dir():
            return cls(Path(__file__).resolve().parents[3])
        packaged = cls(PACKAGED_SOURCES)
        fingerprint = packaged.fingerprint()
        copy = cls(cache_folder() / f"library-{fingerprint[:16]}")
        with locked(copy.root.with_suffix(".lock"), "copying the Lean sources"):
            if copy.fingerprint() != fingerprint:  # Absent, cut short or edited.
                shutil.rmtree(copy.root, ignore_errors=True)
                packaged.copy_sources(copy.root)
        return copy

    def lean_files(self) -> list[Path]:
        """Every Lean file of the library, whether or not anything imports it."""
        files = [self.root / f"{LIBRARY}.lean", *sorted((self.root / LIBRARY).rglob("*.lean"))]
        return [file for file in files if file.is_file()]

    def sources(self) -> list[Path]:
        """Every file that the build reads."""
        configuration = [self.root / name for name in CONFIGURATION]
        return [file for file in configuration if file.is_file()] + self.lean_files()

    def copy_sources(self, folder: Path) -> None:
        """Copies the sources into `folder`, writable whatever they are here."""
        for file in self.sources():
            target = folder / file.relative_to(self.root)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)

    def fingerprint(self) -> str:
        """A hash of the names and contents of the sources. It does not depend on `root`."""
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

    def lake(
        self, *arguments: str | Path, stage: str = "Running Lean", progress: Progress = silent
    ) -> str:
        """What `lake` prints when run in `root`. Raises CheckFailed with it if `lake` fails."""
        # conda-forge's toolchain links executables with the C compiler that stands beside it.
        path = os.pathsep.join([str(self.lake_path.parent), *os.get_exec_path()])
        lines = []
        with (
            progress(stage) as report,
            subprocess.Popen(
                [self.lake_path, *arguments],
                cwd=self.root,
                env=os.environ | {"PATH": path},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
            ) as process,
        ):
            for line in process.stdout or ():
                if job := _JOB.match(line):
                    report(int(job[1]), int(job[2]))
                elif not line.startswith("trace: "):
                    lines.append(line)
        output = "".join(lines)
        if process.returncode != 0:
            command = " ".join(map(str, arguments))
            raise CheckFailed(f"`lake {command}` failed in {self.root}:\n{output.rstrip()}")
        return output

    def exclusive(self) -> AbstractContextManager[None]:
        """Keeps other runs of this package from building here. Lake has no lock of its own."""
        return locked(self.root / ".lake" / "bayesicl.lock", "building the Lean library")

    def build(self, *targets: str, progress: Progress = silent) -> None:
        """Brings `targets` up to date; with none, the whole library and its audit."""
        with self.exclusive():
            self.lake("build", *targets, stage="Building the Lean library", progress=progress)


def oracle_executable(progress: Progress = silent) -> Path:
    """The compiled oracle, brought up to date with its sources first."""
    project = Project.locate()
    project.build("oracle", progress=progress)
    return project.root / ".lake" / "build" / "bin" / "oracle"
