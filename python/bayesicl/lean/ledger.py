"""The ledger: what Lean has proved of each step, read from the compiled library."""

import hashlib
import json
import shutil
from functools import cache
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from bayesicl.errors import CheckFailed
from bayesicl.files import scratch_folder, write_atomically
from bayesicl.lean.project import Project
from bayesicl.lean.replay import Replay
from bayesicl.lean.source import cut_declaration, proof_of
from bayesicl.progress import Progress

Status = Literal["proved", "conditional"]
Kind = Literal["correction", "convention", "limit"]

SIDE_CONDITION_TITLES: dict[Kind, str] = {
    "correction": "Corrections to the paper",
    "convention": "Conventions that the paper leaves unsaid",
    "limit": "Limits of the formalisation",
}

CATALOGUE = "Bayesicl/Claims/Catalogue.lean"
_CHECKER = "Bayesicl.Ledger"

# No file of proofs is imported here, so none of their macros can change what this prints.
_EXPORT = """\
import Bayesicl.Claims
import Bayesicl.Ledger.Export
open Bayesicl in
run_meta Ledger.printLedger Claims.catalogue
"""


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class SideCondition(_Record):
    """What some steps need and the appendix does not say."""

    kind: Kind
    steps: tuple[str, ...]
    text: str
    wording: str | None
    """For a correction, a sentence that the paper could use."""
    witness: str | None
    """The name of a claim that shows the need. `Ledger.claim` finds its entry."""


class Entry(_Record):
    """One claim and the theorem that proves it. A headline has the id of its result."""

    id: str
    status: Status
    claim: str
    """The full name of the proposition."""
    claim_file: str
    claim_line: int
    source: str
    """The claim as written."""
    statement: str
    """The claim as Lean prints it."""
    mentions: tuple[str, ...]
    """The names of the ledger's definitions that occur in the claim."""
    hypotheses: tuple[str, ...]
    assumes: tuple[str, ...]
    """The labels of the cited facts, then anything else that the claim takes on trust."""
    rests_on: tuple[str, ...]
    """`assumes`, with each fact that is derived here replaced by what its derivation assumes."""
    side_conditions: tuple[SideCondition, ...]
    doc: str
    """The claim in words, from the files that the reader reads."""
    idea: str
    """The docstring of the proof, if any. Nothing checks it, so never show it as the claim."""
    declaration: str
    file: str
    line: int
    proof: str
    axioms: tuple[str, ...]
    uses: tuple[str, ...]
    """The steps that the proof reaches directly or through untagged lemmas."""


class Result(_Record):
    """A result, or a group of supporting claims. Its status is the worst of all its claims'."""

    id: str
    title: str
    status: Status
    headlines: tuple[Entry, ...]
    reading: tuple[str, ...]
    """The files that state its headlines, with every definition under them."""
    step_reading: tuple[str, ...]
    """The same for its headlines and its steps."""


class Extra(Entry, Result):
    """A result beyond the appendix, which has a claim of its own."""

    steps: tuple[Entry, ...]


class Fact(_Record):
    """Something cited, by the appendix or by us."""

    label: str
    definition: str
    """The name of the definition or claim that states it."""
    source: str | None
    """Where it is published, if the paper does not cite it itself."""
    derived_by: str | None
    """The id of the result, or of the group of claims, that proves or derives it."""
    rests_on: tuple[str, ...]


class Definition(_Record):
    """A definition on which the meaning of some statement depends."""

    name: str
    doc: str | None
    source: str
    file: str
    line: int
    mentions: tuple[str, ...]


class Ledger(_Record):
    """All that the compiled library says about itself. Files are relative to `Project.root`."""

    lake: str
    kernel: str
    """The version of Lean that built the library."""
    reading: tuple[str, ...]
    """The files that state all claims. They import only one another and Lean's own library."""
    steps: tuple[Entry, ...]
    extras: tuple[Extra, ...]
    results: tuple[Result, ...]
    groundwork: tuple[Result, ...]
    facts: tuple[Fact, ...]
    side_conditions: tuple[SideCondition, ...]
    definitions: tuple[Definition, ...]
    modules: dict[str, int]
    """The modules that the audit covered, each with the number of its declarations."""
    replayed_by: tuple[str, ...] = ()
    """The programs that have sent every proof through a kernel again. `read_ledger` runs none."""

    def claim(self, name: str) -> Entry:
        """Return the entry of the claim with this full name."""
        return next(entry for entry in self.entries() if entry.claim == name)

    def headlines(self) -> list[Entry]:
        """The headlines of all results, the extras included."""
        return [entry for owner in (*self.results, *self.extras) for entry in owner.headlines]

    def entries(self) -> list[Entry]:
        """Every claim."""
        own_steps = [step for extra in self.extras for step in extra.steps]
        supporting = [entry for group in self.groundwork for entry in group.headlines]
        return [*self.steps, *self.extras, *own_steps, *self.headlines(), *supporting]

    def trusted_files(self) -> list[str]:
        """The files that state the headlines, with every definition under them."""
        return sorted({file for owner in (*self.results, *self.extras) for file in owner.reading})


def read_ledger(project: Project | None = None, progress: Progress | None = None) -> Ledger:
    """Return the ledger of the sources as they are now. Lean runs only if they have changed.

    The proofs are built and audited, but not replayed. Use `verification.replayed_ledger` for
    anything that tells a reader that Lean's kernel accepted them.

    Parameters
    ----------
    project : Project, optional
        The Lean library. By default, the one that belongs to this package.
    progress : callable, optional
        Called with the fraction done.

    Returns
    -------
    Ledger

    Raises
    ------
    CheckFailed
        If the library does not build, or fails its audit.

    Examples
    --------
    >>> len(read_ledger().steps)
    41
    """
    project = project or Project.locate()
    try:
        return _parse(project, _cache_file(project).read_text(encoding="utf-8"))
    except (FileNotFoundError, ValueError):  # Not cached, or by a version with other fields.
        return export_ledger(project, progress)


def export_ledger(project: Project, progress: Progress | None = None) -> Ledger:
    """Build the library and ask Lean for the ledger, whatever is cached."""
    cache_file = _cache_file(project)
    _require_recorded_checker(project)
    project.build(progress=progress)
    with project.exclusive(), scratch_folder() as folder:
        script = folder / "Export.lean"
        script.write_text(_EXPORT, encoding="utf-8")
        exported = Replay(project).run("lean", str(script))
        if _cache_file(project) != cache_file:
            raise CheckFailed("A Lean file changed while the library was being checked. Run again.")
        ledger = _parse(project, exported)
        _require_same_modules(project, ledger)
        shutil.rmtree(cache_file.parent, ignore_errors=True)
        write_atomically(cache_file, exported.encode())
    return ledger


def checker_digest(project: Project) -> str:
    """Return the SHA-256 of the Lean code that computes the ledger."""
    files = [file for name, file in project.modules().items() if name.startswith(_CHECKER)]
    text = "".join(file.read_text(encoding="utf-8") for file in files)
    return hashlib.sha256(text.encode()).hexdigest()


def _require_recorded_checker(project: Project) -> None:
    """Raise CheckFailed unless the catalogue has the hash of the code that computes the ledger.

    A sceptic reads the catalogue and not that code, so a change to the code must show there.
    """
    digest = checker_digest(project)
    if digest not in (project.root / CATALOGUE).read_text(encoding="utf-8"):
        raise CheckFailed(
            f"The code in Bayesicl/Ledger/, which computes every status, is not the one that "
            f"{CATALOGUE} names. If you changed it on purpose, record its SHA-256 there: {digest}"
        )


def _require_same_modules(project: Project, ledger: Ledger) -> None:
    """Lean must have loaded all the library's files, and nothing else beyond its own library."""
    loaded = {project.root / f"{module.replace('.', '/')}.lean" for module in ledger.modules}
    for file in sorted(loaded ^ set(project.modules().values())):
        name = file.relative_to(project.root).as_posix()
        raise CheckFailed(
            f"Lean loaded {name}, which is not among the library's files."
            if file in loaded
            else f"Nothing imports {name}, so Lean has not checked it. "
            "Import it from Bayesicl.lean, or delete it."
        )


def _cache_file(project: Project) -> Path:
    return project.root / ".lake" / "ledger" / f"{project.fingerprint()}.json"


def _parse(project: Project, exported: str) -> Ledger:
    @cache
    def lines(file: str) -> list[str]:
        return (project.root / file).read_text(encoding="utf-8").split("\n")

    def with_source(record: dict[str, Any]) -> dict[str, Any]:
        if span := record.pop("span", None):
            record["source"] = cut_declaration(lines(record["file"]), span)
        if "stated" in record:
            stated, proved = record.pop("stated"), record.pop("proved")
            record |= {
                "claim_file": stated["file"],
                "claim_line": stated["line"],
                "source": stated["source"],
                "doc": stated["doc"] or "",
                "idea": proved["doc"] or "",
                "file": proved["file"],
                "line": proved["line"],
                "proof": proof_of(proved["source"]),
            }
        return record

    return Ledger(lake=str(project.lake_path), **json.loads(exported, object_hook=with_source))
