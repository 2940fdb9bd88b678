"""The ledger: what Lean has proved of each step, read from the compiled library."""

import json
from functools import cache
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from bayesicl.errors import CheckFailed
from bayesicl.lean.project import Progress, Project, silent
from bayesicl.lean.source import cut_declaration, split_theorem

Status = Literal["proved", "conditional", "missing"]

_EXPORT = """\
import Bayesicl.Ledger.Check
open Bayesicl in
run_meta Ledger.printLedger
"""


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class SideCondition(_Record):
    """What a step needs and the appendix leaves unsaid, with a theorem that shows the need."""

    text: str
    witness: str | None


class Entry(_Record):
    """One step and its theorem. A missing step has only its id and status."""

    id: str
    status: Status
    declaration: str | None = None
    statement: str | None = None
    """The theorem's whole type, section variables included."""
    axioms: tuple[str, ...] = ()
    hypotheses: tuple[str, ...] = ()
    assumes: tuple[str, ...] = ()
    """The labels of the cited facts, then any other claim that the statement takes on trust."""
    uses: tuple[str, ...] = ()
    """The steps that the proof reaches directly or through untagged lemmas."""
    doc: str | None = None
    file: str | None = None
    line: int | None = None
    source: str | None = None
    """The statement as written."""
    proof: str | None = None
    mentions: tuple[str, ...] = ()
    """The names of the ledger's definitions that occur in the statement."""
    side_conditions: tuple[SideCondition, ...] = ()


class Extra(Entry):
    """A result beyond the appendix. Its status is the worst of its own, its steps' and its
    headlines'."""

    steps: tuple[Entry, ...]
    headlines: tuple[Entry, ...]


class Result(_Record):
    """A result of the appendix. Its status is the worst of its steps' and its headlines'."""

    id: str
    status: Status
    headlines: tuple[Entry, ...]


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
    steps: tuple[Entry, ...]
    extras: tuple[Extra, ...]
    results: tuple[Result, ...]
    definitions: tuple[Definition, ...]
    modules: dict[str, int]
    """The modules that the audit covered, each with the number of its declarations."""

    def headlines(self) -> list[Entry]:
        """The headline theorems of all results, the extras included."""
        owners: list[Result | Extra] = [*self.results, *self.extras]
        return [headline for owner in owners for headline in owner.headlines]

    def trusted_files(self) -> list[str]:
        """The files that hold a definition on which a headline statement depends."""
        definitions = {definition.name: definition for definition in self.definitions}
        reached: set[str] = set()
        new = {name for headline in self.headlines() for name in headline.mentions}
        while new:
            reached |= new
            new = {other for name in new for other in definitions[name].mentions} - reached
        return sorted({definitions[name].file for name in reached})


def read_ledger(project: Project | None = None, progress: Progress = silent) -> Ledger:
    """The ledger of the sources as they are now; Lean runs only if they have changed.

    Raises CheckFailed if the library does not build or fails its audit.

    >>> len(read_ledger().steps)
    41
    """
    project = project or Project.locate()
    try:
        return _parse(project, _cache_file(project).read_text(encoding="utf-8"))
    except FileNotFoundError:
        return export_ledger(project, progress)


def export_ledger(project: Project, progress: Progress = silent) -> Ledger:
    """Builds the library and asks Lean for the ledger, whatever is cached."""
    cache_file = _cache_file(project)
    project.build(progress=progress)
    with project.exclusive():
        cache_file.parent.mkdir(exist_ok=True)
        for earlier in set(cache_file.parent.iterdir()) - {cache_file}:
            earlier.unlink()
        script = cache_file.with_name("Export.lean")
        script.write_text(_EXPORT, encoding="utf-8")
        exported = project.lake(
            "env", "lean", script, stage="Reading the ledger", progress=progress
        )
        if _cache_file(project) != cache_file:
            raise CheckFailed("A Lean file changed while the library was being checked. Run again.")
        draft = cache_file.with_suffix(".draft")
        draft.write_text(exported, encoding="utf-8")
        draft.replace(cache_file)
    return _parse(project, exported)


def _cache_file(project: Project) -> Path:
    return project.root / ".lake" / "ledger" / f"{project.fingerprint()}.json"


def _parse(project: Project, exported: str) -> Ledger:
    @cache
    def lines(file: str) -> list[str]:
        return (project.root / file).read_text(encoding="utf-8").split("\n")

    def with_source(record: dict[str, Any]) -> dict[str, Any]:
        if span := record.pop("span", None):
            record["source"] = cut_declaration(lines(record["file"]), span)
            if "declaration" in record:
                record["source"], record["proof"] = split_theorem(record["source"])
        return record

    return Ledger(lake=str(project.lake_path), **json.loads(exported, object_hook=with_source))
