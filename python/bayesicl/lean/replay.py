"""Checks the compiled library again, without trusting the build that made it."""

import filecmp
import json
import os
import shutil
import subprocess
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

from bayesicl.errors import CheckFailed, Refused
from bayesicl.files import scratch_folder
from bayesicl.lean.project import LIBRARY, Project, module_of
from bayesicl.progress import Progress, named_stage

_MOST_AT_ONCE = 4
_SETUP = {
    "package": "bayesicl",
    "isModule": False,
    "importArts": {},
    "dynlibs": [],
    "plugins": [],
    "options": {"autoImplicit": False, "linter.missingDocs": True, "warningAsError": True},
}


class Replay:
    """Runs Lean's programs on a built project without Lake, so that the lakefile has no say.

    Each process has one thread, because two imports at once in one process cannot both map Lean's
    library from disk, and take over twice the memory.
    """

    def __init__(self, project: Project, progress: Progress | None = None) -> None:
        self._project, self._progress = project, progress

    def recompile(self, modules: Sequence[str]) -> None:
        """Compile each module again, and raise CheckFailed unless that gives what was built."""
        files = self._project.modules()
        with scratch_folder() as folder:

            def check(module: str) -> None:
                file = files[module].relative_to(self._project.root)
                setup, fresh = folder / f"{module}.json", folder / f"{module}.olean"
                setup.write_text(json.dumps(_SETUP | {"name": module}), encoding="utf-8")
                self.run("lean", "--setup", str(setup), "-o", str(fresh), str(file))
                built = (self._project.compiled / file).with_suffix(".olean")
                if not filecmp.cmp(fresh, built, shallow=False):
                    raise CheckFailed(
                        f"What was built is not what {file} says. Delete .lake and run again; "
                        "if that does not help, the lakefile or a proof tampers with the build."
                    )

            self._each("Compiling the claims again", check, modules)

    def through(self, checker: str, modules: Collection[str]) -> None:
        """Have `checker` check each declaration again, and raise CheckFailed if it rejects one."""
        self._forget_deleted_modules()
        # A checker takes a name to mean every module under it too. leanchecker is given whole
        # folders, since it is slow to start. lean4lean would need several GB for one.
        depth = 2 if checker == "leanchecker" else None
        names = dict.fromkeys(".".join(module.split(".")[:depth]) for module in modules)
        targets = [name for name in names if not any(name.startswith(f"{up}.") for up in names)]
        stage = f"Replaying the library through {checker}"
        self._each(stage, lambda target: self.run(checker, target), targets)

    def _each(self, stage: str, check: Callable[[str], object], items: Sequence[str]) -> None:
        progress = named_stage(self._progress, stage)
        progress(0)
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_AT_ONCE)) as pool:
            for done, _ in enumerate(pool.map(check, items), start=1):
                progress(done / len(items))

    @cached_property
    def _search_path(self) -> str:
        # With Lean's own library first, nothing that the build has made can stand in for it.
        return os.pathsep.join(
            [self._call("lean", "--print-libdir").strip(), str(self._project.compiled)]
        )

    def run(self, name: str, *arguments: str) -> str:
        """Run one of Lean's programs on the compiled library, and return what it prints."""
        return self._call(name, *arguments, LEAN_PATH=self._search_path)

    def _call(self, name: str, *arguments: str, **variables: str) -> str:
        # Unlike the PATH of `lake env`, this leads to no program that the build has made.
        path = self._project.program_path
        if not (program := shutil.which(name, path=path)):
            raise Refused(f"{name} is missing from {self._project.lake_path.parent}")
        done = subprocess.run(
            [program, *arguments],
            cwd=self._project.root,
            env=os.environ | variables | {"PATH": path, "LEAN_NUM_THREADS": "1"},
            capture_output=True,
            encoding="utf-8",
        )
        if done.returncode != 0:
            command = " ".join([name, *arguments])
            raise CheckFailed(f"`{command}` failed:\n{done.stdout}{done.stderr}".rstrip())
        return done.stdout

    def _forget_deleted_modules(self) -> None:
        """Delete the compiled modules whose source is gone, since a checker would replay them."""
        known = self._project.modules()
        for file in list((self._project.compiled / LIBRARY).rglob("*.olean")):
            if module_of(file.relative_to(self._project.compiled)) not in known:
                file.unlink()
