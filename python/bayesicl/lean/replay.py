"""Replays the compiled library through `leanchecker`, which trusts only the kernel."""

import os
import subprocess
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor

from bayesicl.errors import CheckFailed
from bayesicl.lean.project import Progress, Project, silent

_MOST_AT_ONCE = 4


def replay(project: Project, modules: Collection[str], progress: Progress = silent) -> None:
    """Checks each declaration of `modules` again. Raises CheckFailed if the kernel rejects one.

    Each module gets a process, because two imports in one process cannot both map Lean's library
    from disk. One run over everything takes over twice the memory, and reports no progress.
    """
    # leanchecker takes a name to mean every module under it too.
    targets = [m for m in modules if not any(m.startswith(f"{other}.") for other in modules)]
    settings = (line.partition("=") for line in project.lake("env").splitlines())
    environment = os.environ | {name: value for name, _, value in settings if value}

    def check(target: str) -> None:
        done = subprocess.run(
            ["leanchecker", target],
            cwd=project.root,
            env=environment | {"LEAN_NUM_THREADS": "1"},
            capture_output=True,
            encoding="utf-8",
        )
        if done.returncode != 0:
            raise CheckFailed(f"`leanchecker {target}` failed:\n{done.stderr}".rstrip())

    with (
        project.exclusive(),
        progress("Replaying the library through leanchecker") as report,
        ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_AT_ONCE)) as pool,
    ):
        _forget_deleted_modules(project)
        for done, _ in enumerate(pool.map(check, targets), start=1):
            report(done, len(targets))


def _forget_deleted_modules(project: Project) -> None:
    """Lake keeps what it compiled from a file that is gone, and leanchecker would replay that."""
    compiled = project.root / ".lake" / "build" / "lib" / "lean"
    for module in list(compiled.rglob("*.olean")):
        if not (project.root / module.relative_to(compiled)).with_suffix(".lean").exists():
            module.unlink()
