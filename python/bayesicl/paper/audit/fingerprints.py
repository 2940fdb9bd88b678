"""The stored record of a paper: enough to notice an edit, and too little to recover the text."""

from collections import Counter
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from bayesicl.errors import InvalidInput, Refused
from bayesicl.files import write_atomically

Extent = Literal["paper", "part"]
"""How much was read: a whole paper with its preamble, or a part such as the appendix."""


class Fingerprint(BaseModel, frozen=True):
    """Hashes of a step or a statement. Labels and step numbers in it are the ledger's."""

    claim: str
    proof: str = ""
    # The definition in force of each macro that it calls, and what it cites.
    macros: dict[str, str] = {}
    cites: tuple[str, ...] = ()
    results: tuple[str, ...] = ()
    # Format 1 ends here. The context is all else that its meaning rests on, by description.
    extent: Extent | None = None
    context: dict[str, str] = {}
    # The step above it and the earlier ones of its level, if they are not those of the ledger.
    under: str | None = None
    after: tuple[str, ...] | None = None
    # Whether the author has accepted a change to its macros or its context.
    revised: bool = False
    # Whether the paper lacked it. No other text then passes for an edit of it.
    dropped: bool = False
    # The claim of a step that the author has declared to be this one.
    declared: str | None = None


class Fingerprints(BaseModel, frozen=True):
    """What the author has accepted, and has declared. Keys are the ledger's ids and labels."""

    format: Literal["bayesicl-fingerprints/1", "bayesicl-fingerprints/2"]
    steps: dict[str, Fingerprint]
    statements: dict[str, Fingerprint] = {}
    # How much was read when all statements were last recorded; any other statement is new.
    extent: Extent | None = None
    # The paper's label for each of ours that it has renamed.
    renamed: dict[str, str] = {}
    # The claims and proofs of the steps that are known to be new.
    new: tuple[str, ...] = ()


@cache
def shipped() -> Fingerprints:
    """The fingerprints of the appendix that the Lean was written against.

    >>> shipped().steps["cor:fromcount/2"].cites
    ('thm:bayesalg/2.1',)
    """
    stored = resources.files(__package__) / "fingerprints.json"
    return Fingerprints.model_validate_json(stored.read_bytes())


def beside(paper: Path) -> Path:
    """Where the author's own fingerprints of `paper` are kept.

    >>> beside(Path("paper.tex")).name
    'paper.fingerprints.json'
    """
    return paper.parent / f"{paper.stem}.fingerprints.json"


def load(path: Path) -> Fingerprints:
    """Read fingerprints of either format, with ours for any step that they lack."""
    try:
        stored = Fingerprints.model_validate_json(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InvalidInput(f"{path}: {error.strerror}") from None
    except (ValidationError, UnicodeDecodeError):
        raise Refused(
            f"{path} holds no fingerprints that `bayesicl audit --record` wrote; "
            "move it away, or name another file with --fingerprints"
        ) from None
    steps = _by_identity(stored.steps) if stored.format.endswith("/1") else stored.steps
    whole = {step: steps.get(step, ours) for step, ours in shipped().steps.items()}
    return stored.model_copy(update={"steps": whole})


def _by_identity(steps: dict[str, Fingerprint]) -> dict[str, Fingerprint]:
    """Format 1 files a step under its number in the paper, which may be another step's in Lean."""
    claims = Counter(entry.claim for entry in shipped().steps.values())
    owners = {entry.claim: step for step, entry in shipped().steps.items()}
    moves = {
        step: owners[entry.claim]
        for step, entry in steps.items()
        if claims[entry.claim] == 1 and steps.get(owners[entry.claim]) != entry
    }
    moved = {moves[step]: steps[step] for step in moves}
    kept = {step: entry for step, entry in steps.items() if step not in moves}
    return {
        step: entry.model_copy(update={"cites": tuple(moves.get(c, c) for c in entry.cites)})
        for step, entry in (kept | moved).items()
    }


def save(fingerprints: Fingerprints, path: Path) -> None:
    """Write `fingerprints` whole or not at all, and over no file but an earlier one of the kind."""
    latest = fingerprints.model_copy(update={"format": "bayesicl-fingerprints/2"})
    if path.exists() and path.stat().st_size:
        load(path)
    write_atomically(path, f"{latest.model_dump_json(indent=1, exclude_defaults=True)}\n".encode())
