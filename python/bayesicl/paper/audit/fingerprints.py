"""The stored record of a paper: enough to notice an edit, and too little to recover the text."""

from collections import Counter
from functools import cache
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ValidationError

from bayesicl.errors import InvalidInput, Refused
from bayesicl.files import write_atomically

Extent = Literal["paper", "part"]
"""How much was read: a whole paper with its preamble, or a part such as the appendix."""


class _Frozen(BaseModel, frozen=True):
    def replace(self, **fields: object) -> Self:
        """A copy with these fields changed."""
        return self.model_copy(update=fields)


class Fingerprint(_Frozen, frozen=True):
    """The hashes of a step or a statement. Labels and step numbers in it are the ledger's."""

    claim: str
    proof: str = ""
    # The definition in force of each macro that it calls, and the steps and results that it cites.
    macros: dict[str, str] = {}
    cites: tuple[str, ...] = ()
    results: tuple[str, ...] = ()

    # Since format 2. `context` has a hash of each other thing that affects its meaning, under a key
    # that describes the thing, such as "heading".
    extent: Extent | None = None
    context: dict[str, str] = {}
    # The step above it and the earlier ones of its level, if they are not those of the ledger.
    under: str | None = None
    after: tuple[str, ...] | None = None
    # Whether the author has accepted a change to its macros or its context.
    revised: bool = False
    # Whether the paper had deleted this step. A later step is then not taken to be an edit of it.
    dropped: bool = False
    # The hashes of the paper's step that the author has declared to be this one.
    declared: str | None = None

    # Since format 3. Whether the author has confirmed this text: a step with --applied, to say that
    # it has our correction, or a statement with --compared, to say that it agrees with our claim.
    confirmed: bool = False


class Fingerprints(_Frozen, frozen=True):
    """The record: what the author has accepted and declared, by the ledger's ids and labels."""

    format: Literal["bayesicl-fingerprints/1", "bayesicl-fingerprints/2", "bayesicl-fingerprints/3"]
    steps: dict[str, Fingerprint]

    # Since format 2.
    statements: dict[str, Fingerprint] = {}
    # How much was read when all statements were last recorded; any other statement is new.
    extent: Extent | None = None
    # The paper's label for each of ours that it has renamed.
    renamed: dict[str, str] = {}
    # The hashes of the claims and proofs of the steps that are known to be new.
    new: tuple[str, ...] = ()

    # Since format 3. The files that the paper names and that need not be read.
    left_out: tuple[str, ...] = ()

    @property
    def entries(self) -> dict[str, Fingerprint]:
        """The fingerprints of the steps and the statements."""
        return self.steps | self.statements


@cache
def shipped() -> Fingerprints:
    """The fingerprints of the appendix that the Lean was written against.

    >>> shipped().steps["cor:fromcount/2"].cites
    ('thm:bayesalg/2.1',)
    """
    return Fingerprints.model_validate_json(Path(__file__).with_suffix(".json").read_bytes())


def beside(paper: Path) -> Path:
    """Where the author's own fingerprints of `paper` are kept.

    >>> beside(Path("paper.tex")).name
    'paper.fingerprints.json'
    """
    return paper.parent / f"{paper.stem}.fingerprints.json"


def load(path: Path) -> Fingerprints:
    """Read a record of any format, with the shipped fingerprint for each step that it lacks."""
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
    return stored.replace(steps={s: steps.get(s, ours) for s, ours in shipped().steps.items()})


def _by_identity(steps: dict[str, Fingerprint]) -> dict[str, Fingerprint]:
    """The steps by their ids in Lean. Format 1 files them under their numbers in the paper."""
    claims = Counter(entry.claim for entry in shipped().steps.values())
    owners = {entry.claim: step for step, entry in shipped().steps.items()}
    moves = {
        step: owners[entry.claim]
        for step, entry in steps.items()
        if claims[entry.claim] == 1 and steps.get(owners[entry.claim]) != entry
    }
    # A step that moves comes last, and so replaces whatever was filed under its id.
    return {
        moves.get(step, step): steps[step].replace(
            cites=tuple(moves.get(cited, cited) for cited in steps[step].cites)
        )
        for step in sorted(steps, key=moves.__contains__)
    }


def save(record: Fingerprints, path: Path) -> None:
    """Write `record` whole or not at all, and over no file but an earlier record.

    It gets format 3 only if it needs that, so that co-authors with an older release can read it.
    """
    needs_3 = record.left_out or any(entry.confirmed for entry in record.entries.values())
    record = record.replace(format=f"bayesicl-fingerprints/{3 if needs_3 else 2}")
    if path.exists() and path.stat().st_size:
        load(path)  # This raises unless the file is a record.
    write_atomically(path, f"{record.model_dump_json(indent=1, exclude_defaults=True)}\n".encode())
