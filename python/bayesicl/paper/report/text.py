"""The report that an author puts into the paper, and the list of what they must still do.

Every number, name and status comes from the ledger or the audit. The wording is in `templates/`.
The report is in the author's voice and names no person or project of ours, to suit a blind review.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from pylatexenc.latexencode import unicode_to_latex

from bayesicl.lean.ledger import Entry, Ledger
from bayesicl.lean.toolchain import FLAWED_VERSION
from bayesicl.paper.audit.revision import Revision
from bayesicl.paper.latex.passages import number_of, result_of
from bayesicl.paper.latex.statements import FACTS

_NOUNS = {"lem": "Lemma", "thm": "Theorem", "cor": "Corollary", "fact": "Fact"}


class Row(NamedTuple):
    """A step of the paper. `entry` is None if Lean lacks it."""

    # Its id in the paper, and the ledger's label of its result.
    id: str
    result: str
    entry: Entry | None
    standing: str = "formalised"
    place: str = ""


class Report:
    """The report on `ledger`. With a `paper`, it has that paper's numbers, labels and revisions."""

    def __init__(self, ledger: Ledger, paper: Revision | None = None, latex: bool = False) -> None:
        self.ledger, self.paper, self.latex = ledger, paper, latex
        entries = {entry.id: entry for entry in ledger.steps}
        self.rows = [Row(entry.id, result_of(entry.id), entry) for entry in ledger.steps]
        if paper:
            self.rows = []
            for step in paper.paper.steps.values():
                ours, result = paper.ids.get(step.id, ""), paper.labels.ours(step.result)
                standing = paper.standing(ours) if ours else "new"
                self.rows.append(
                    Row(step.id, result, entries.get(ours), standing, step.opener.place)
                )
        self.steps = [row.entry for row in self.rows if row.entry]
        self.axioms = sorted({axiom for step in self.steps for axiom in step.axioms})
        # The facts that the steps take as hypotheses, and what is left of them once derived.
        self.assumed = list(dict.fromkeys(label for s in self.steps for label in s.assumes))
        self.unproved = list(dict.fromkeys(label for s in self.steps for label in s.rests_on))
        # The corrections that the author has not said to be applied, each with its step.
        self.corrections = [
            (row, condition)
            for condition in ledger.side_conditions
            for row in self.rows
            if condition.kind == "correction" and row.entry and row.entry.id in condition.steps
            if not (paper and paper.is_confirmed(row.entry.id))
        ]
        # The results, facts and definitions that the author has not said to agree with ours.
        self.uncompared = paper and [
            label
            for label, statement in paper.statements.items()
            if statement.kind != "cited" and not paper.is_confirmed(label)
        ]

    def render(self, template: str, **values: object) -> str:
        """Fill in one of `templates/`, in which this report is `report`."""
        environment = Environment(
            loader=PackageLoader(__package__),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        environment.filters.update(
            name=self._name, prose=self._prose, listed=_listed, number=number_of, result=result_of
        )
        environment.globals.update(report=self, ledger=self.ledger, flawed=FLAWED_VERSION)
        return environment.get_template(template + ".jinja").render(values)

    def _name(self, label: str) -> str:
        """A result or a fact as the paper cites it, or anything else as a name in Lean."""
        if label == "thm:counting":
            return "the counting theorem"
        if label in FACTS or label in (result.id for result in self.ledger.results):
            noun = _NOUNS[label.partition(":")[0]]
            label = self.paper.labels.theirs(label) if self.paper else label
            return rf"{noun}~\ref{{{label}}}" if self.latex else f"{noun} `{label}`"
        label = label.removeprefix("Bayesicl.").removeprefix("Claims.")
        return rf"\texttt{{{unicode_to_latex(label)}}}" if self.latex else f"`{label}`"

    def _prose(self, text: str) -> str:
        """The ledger's Markdown, in which $…$ is a formula and `…` a label or a name."""
        pieces = re.split(r"(\$[^$]+\$|`[^`]+`)", text)
        if self.latex:
            pieces[::2] = map(unicode_to_latex, pieces[::2])
        return "".join(self._name(p[1:-1]) if p.startswith("`") else p for p in pieces)


def _listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
