"""The whole check of the Lean library."""

from bayesicl.errors import CheckFailed
from bayesicl.lean.ledger import Ledger, export_ledger
from bayesicl.lean.project import LIBRARY, Progress, Project, silent
from bayesicl.lean.replay import replay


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
    replay(project, [module for module, size in ledger.modules.items() if size], progress)
    return ledger
