"""The whole check of the Lean library, and the record that it has passed."""

import hashlib
import shutil
from pathlib import Path

from bayesicl.errors import CheckFailed
from bayesicl.files import write_atomically
from bayesicl.lean.ledger import Ledger, export_ledger, read_ledger
from bayesicl.lean.project import LIBRARY, Project
from bayesicl.lean.replay import Replay
from bayesicl.lean.toolchain import cache_folder
from bayesicl.progress import Progress

# The modules that run when the ledger is computed: what the reader reads, and the checker.
_DECIDING = ("Bayesicl.Spec", "Bayesicl.Claims", "Bayesicl.Ledger")
# This one imports the proofs. It is only loaded as data.
_LAST_MODULE = "Bayesicl.Ledger.Check"


def verify_library(project: Project, progress: Progress | None = None) -> Ledger:
    """Build and audit the library, compile its claims and checker again, and replay its proofs.

    The replay is through `leanchecker`, and through `lean4lean` too if that is on PATH. Raises
    CheckFailed if any part fails. Otherwise the success is recorded for `replayed_ledger`.
    """
    ledger = export_ledger(project, progress)
    checkers = ("leanchecker", "lean4lean") if shutil.which("lean4lean") else ("leanchecker",)
    # The root declares nothing, and as a target it would stand for every module in one process.
    modules = [name for name, size in ledger.modules.items() if size or name != LIBRARY]
    replay = Replay(project, progress)
    with project.exclusive():
        record = _replay_record(project, ledger)
        record.unlink(missing_ok=True)
        replay.recompile(
            [
                name
                for name in project.modules()
                if name.startswith(_DECIDING) and name != _LAST_MODULE
            ]
        )
        for checker in checkers:
            replay.through(checker, modules)
        if _replay_record(project, ledger) != record:
            raise CheckFailed("A Lean file changed while the library was being checked. Run again.")
        write_atomically(record, " ".join(checkers).encode())
    return ledger.model_copy(update={"replayed_by": checkers})


def replayed_ledger(project: Project | None = None, progress: Progress | None = None) -> Ledger:
    """Return the ledger of a library that has passed `bayesicl verify`.

    The check takes minutes. It runs unless these very sources and compiled files have passed it.

    Parameters
    ----------
    project : Project, optional
        The Lean library. By default, the one that belongs to this package.
    progress : callable, optional
        Called with the fraction done.

    Returns
    -------
    Ledger
        Its `replayed_by` names the programs that replayed the proofs.

    Raises
    ------
    CheckFailed
        If the library does not pass.

    Examples
    --------
    `replayed_ledger().replayed_by` is `("leanchecker",)`, unless lean4lean is on PATH too.
    """
    project = project or Project.locate()
    ledger = read_ledger(project, progress)
    try:
        checkers = _replay_record(project, ledger).read_text(encoding="utf-8").split()
    except FileNotFoundError:
        return verify_library(project, progress)
    return ledger.model_copy(update={"replayed_by": tuple(checkers)})


def _replay_record(project: Project, ledger: Ledger) -> Path:
    """Return the file that says that these sources, compiled files and ledger have passed.

    It lies in the user's cache, so that no copy of the library can bring one with it.
    """
    digest = hashlib.sha256((project.fingerprint() + ledger.model_dump_json()).encode())
    for module in ledger.modules:
        digest.update((project.compiled / f"{module.replace('.', '/')}.olean").read_bytes())
    return cache_folder() / "replays" / digest.hexdigest()
