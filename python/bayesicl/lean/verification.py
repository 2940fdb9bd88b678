"""The whole check of the Lean library."""

import shutil
from typing import NamedTuple

from bayesicl.errors import CheckFailed
from bayesicl.lean.ledger import Ledger, export_ledger
from bayesicl.lean.project import LIBRARY, Project
from bayesicl.lean.replay import Replay
from bayesicl.progress import Progress


class Verification(NamedTuple):
    """A library that has passed, and the programs through which it was replayed."""

    ledger: Ledger
    replayed_by: tuple[str, ...]


def verify_library(project: Project, progress: Progress | None = None) -> Verification:
    """Builds and audits the library, compiles its claims again, and replays its proofs.

    Raises CheckFailed if any of these fails, or if a Lean file escapes them because nothing
    imports it. All that is loaded from outside the toolchain is replayed: through `leanchecker`,
    and through `lean4lean` too if that is on PATH.
    """
    ledger = export_ledger(project, progress)
    unimported = [
        file.relative_to(project.root).as_posix()
        for module, file in project.modules().items()
        if module not in ledger.modules
    ]
    if unimported:
        raise CheckFailed(
            f"Nothing imports {', '.join(unimported)}, so Lean has not checked it. "
            f"Import it from {LIBRARY}.lean, or delete it."
        )
    checkers = ("leanchecker", "lean4lean") if shutil.which("lean4lean") else ("leanchecker",)
    # The root declares nothing, and as a target it would stand for every module in one process.
    modules = [name for name, size in ledger.modules.items() if size or name != LIBRARY]
    modules.sort(key=project.modules().__contains__)  # What came from elsewhere goes first.
    replay = Replay(project, progress)
    with project.exclusive():
        for checker in checkers:
            replay.through(checker, modules)
        replay.recompile(ledger.reading)
    return Verification(ledger, checkers)
