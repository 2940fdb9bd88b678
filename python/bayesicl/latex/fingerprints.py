"""Fingerprints of the steps: enough to notice an edit, and too little to recover the text."""

import hashlib
from importlib import resources
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from bayesicl.errors import InvalidInput, Refused
from bayesicl.files import write_atomically
from bayesicl.latex.paper import Paper
from bayesicl.latex.tree import Step

_FORMAT: Literal["bayesicl-fingerprints/1"] = "bayesicl-fingerprints/1"


class Fingerprint(BaseModel, frozen=True):
    """Hashes of a step's claim, its proof and the macros that they call, and what it cites."""

    claim: str
    proof: str
    macros: dict[str, str] = {}
    cites: tuple[str, ...] = ()
    results: tuple[str, ...] = ()


class Fingerprints(BaseModel, frozen=True):
    """The stored form. Without a preamble, the definitions of the macros were out of sight."""

    format: Literal["bayesicl-fingerprints/1"]
    has_preamble: bool
    steps: dict[str, Fingerprint]


def take(paper: Paper) -> Fingerprints:
    """The fingerprints of `paper`. White space, comments and the split into files play no part."""
    steps = {step.id: _of_step(paper, step) for step in paper.steps.values()}
    return Fingerprints(format=_FORMAT, has_preamble=paper.document.has_preamble, steps=steps)


def _of_step(paper: Paper, step: Step) -> Fingerprint:
    written, calls = paper.document.written, paper.document.calls
    claim = "".join(written[position] for position in step.claim.positions)
    return Fingerprint(
        claim=_digest(r"\qedstep " + claim if step.is_qed else claim),
        proof=_digest("".join(written[position] for position in step.proof.positions)),
        macros={
            name: _digest(macro.spelling)
            for position in step.claim.positions + step.proof.positions
            for name, macro in calls.get(position, {}).items()
        },
        cites=paper.cited_steps(step),
        results=paper.cited_results(step),
    )


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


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
    """Read fingerprints that `save` wrote."""
    try:
        return Fingerprints.model_validate_json(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InvalidInput(f"{path}: {error.strerror}") from None
    except (ValidationError, UnicodeDecodeError):
        raise Refused(
            f"{path} holds no fingerprints that `bayesicl audit --record` wrote; "
            "move it away, or name another file with --fingerprints"
        ) from None


def save(fingerprints: Fingerprints, path: Path) -> None:
    """Write `fingerprints` whole or not at all, and over no file but an earlier one of the kind."""
    text = fingerprints.model_dump_json(indent=1, exclude_defaults=True) + "\n"
    if path.exists() and path.stat().st_size:
        load(path)
    write_atomically(path, text.encode())
