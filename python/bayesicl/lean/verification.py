"""The whole check of the Lean library."""

from bayesicl.errors import CheckFailed
from bayesicl.lean.ledger import Ledger, export_ledger
from bayesicl.lean.project import LIBRARY, Progress, Project, silent


def verify_library(project: Project, progress: Progress = silent) -> Ledger:
    """The ledger, once the library has built, passed its audit and been replayed by `leanchecker`.

    Raises CheckFailed if any of these fails, or if a Lean file escapes them because nothing
    imports it. Lean's own library is not replayed.
    """
    ledger = export_ledger(project, progress)
    files = [file.relative_to(project.root) for file in project.lean_files()]
    unimported = [
        file.as_posix()
        for file in files
        if ".".join(file.with_suffix("").parts) not in ledger.modules
    ]
    if unimported:
        raise CheckFailed(
            f"Nothing imports {', '.join(unimported)}, so Lean has not checked it. "
            f"Import it from {LIBRARY}.lean, or delete it."
        )
    stage = f"Replaying {len(ledger.modules)} modules through leanchecker"
    with project.exclusive():
        _forget_deleted_modules(project)
        project.lake("env", "leanchecker", LIBRARY, stage=stage, progress=progress)
    return ledger


def _forget_deleted_modules(project: Project) -> None:
    """Lake keeps what it compiled from a file that is gone, and leanchecker would replay that."""
    compiled = project.root / ".lake" / "build" / "lib" / "lean"
    for module in list(compiled.rglob("*.olean")):
        if not (project.root / module.relative_to(compiled)).with_suffix(".lean").exists():
            module.unlink()
