"""What an author pastes into the paper. Every statement in it is computed from the ledger.

It is in the author's voice, and names no person, project or file, so that it suits a blind review.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from bayesicl.lean.ledger import SIDE_CONDITION_TITLES, Entry, Ledger, SideCondition
from bayesicl.lean.toolchain import FLAWED_VERSION
from bayesicl.paper.audit.revision import Revision
from bayesicl.paper.latex.passages import result_of
from bayesicl.paper.latex.statements import FACTS
from bayesicl.paper.report.markup import Markup, Row

_ROOT = "Bayesicl."
_NOUNS = {"lem": "Lemma", "thm": "Theorem", "cor": "Corollary", "fact": "Fact"}
# What the ledger assumes and the paper has no label for.
_COUNTING = "thm:counting"
# The result that takes the place of this fact wherever the locality is fixed.
_FIXED_WIDTH, _PROFILE = "facts/profile-fixed-width", "fact:profile"


class Report:
    """The report on `ledger`. With a `paper`, it has that paper's numbers, labels and lines."""

    def __init__(self, ledger: Ledger, markup: Markup, paper: Revision | None = None) -> None:
        self._ledger, self._markup, self._paper = ledger, markup, paper
        self._steps = [step for step in ledger.steps if not paper or step.id in paper.steps]

    def text(self) -> str:
        """The paragraph, the table of steps, and the three lists of side conditions."""
        markup = self._markup
        parts = [markup.heading("What was checked by machine", 1)]
        parts.append(markup.paragraph(" ".join(self._paragraph())))
        parts.append(markup.heading("The steps", 2))
        parts.append(r"Step 4.2 is step $\langle2\rangle2$ under step $\langle1\rangle4$.")
        for result in self._ledger.results:
            parts.append(markup.table(self._name(result.id), list(self._rows(result.id))))
        for kind, title in SIDE_CONDITION_TITLES.items():
            conditions = [c for c in self._ledger.side_conditions if c.kind == kind]
            if entries := list(filter(None, map(self._condition, conditions))):
                parts += [markup.heading(title, 2), markup.bullets(entries)]
        return "\n\n".join(parts) + "\n"

    def _paragraph(self) -> Iterator[str]:
        ledger, steps = self._ledger, self._steps
        added = len(self._paper.added) if self._paper else 0
        extent = f"{len(steps)} of the {len(steps) + added}" if added else f"all {len(steps)}"
        results = self._names(result.id for result in ledger.results)
        yield f"We formalised {extent} steps in the proofs of {results} in Lean."
        axioms = sorted({axiom for step in steps for axiom in step.axioms})
        used = f"no axiom but {_listed(map(self._markup.code, axioms))}" if axioms else "no axiom"
        yield f"The kernel of Lean {ledger.kernel} accepted a proof of each, with {used}."
        if ledger.kernel == FLAWED_VERSION:
            yield "That kernel has known soundness bugs, which the next release of Lean fixes."
        yield from self._assumptions()
        facts = [fact for fact in ledger.facts if fact.derived_by and not fact.rests_on]
        if facts:
            yield f"We prove {self._names(fact.label for fact in facts)} outright."
        yield from self._revisions(added)
        yield (
            "The formal definitions, results and cited facts were reconstructed from their use in "
            "the proofs, and some steps need the conditions listed below. That the formal "
            "statements say what the paper says is not checked by machine."
        )

    def _assumptions(self) -> Iterator[str]:
        conditional = [step for step in self._steps if step.status == "conditional"]
        assumed = list(dict.fromkeys(label for step in conditional for label in step.assumes))
        unproved = list(dict.fromkeys(label for step in conditional for label in step.rests_on))
        if not conditional:
            yield "All are proved outright."
            return
        where = self._names(dict.fromkeys(result_of(step.id) for step in conditional))
        yield (
            f"Of these steps, {len(self._steps) - len(conditional)} are proved outright. The other "
            f"{len(conditional)}, in the proof of {where}, are conditional: they take "
            f"{self._names(assumed)} as hypotheses."
        )
        derivations = [
            f"{self._name(fact.label)} from {self._names(fact.rests_on) or 'no hypothesis'}"
            for fact in self._ledger.facts
            if fact.label in assumed and fact.label not in unproved
        ]
        if derivations:
            yield f"In Lean we derive {_listed(derivations)}."
        if unproved:
            yield f"So we assume only {self._names(unproved)}, which we do not prove in Lean."
        if _COUNTING in unproved:
            yield (
                "The counting theorem is the published result that the solutions of a $k$-CNF can "
                "be counted in subexponential time; we restate it, and have not checked its proof."
            )
        for extra in self._ledger.extras:
            if extra.id == _FIXED_WIDTH and _PROFILE in set(unproved) - set(extra.rests_on):
                yield (
                    r"For each fixed $\kappa$ we derive the noisy running time from "
                    f"{self._names(extra.rests_on)} too, so {self._name(_PROFILE)} is needed only "
                    r"for a $\kappa$ that grows."
                )

    def _revisions(self, added: int) -> Iterator[str]:
        if not (paper := self._paper):
            return
        if added:
            remaining = "step" if added == 1 else f"{added} steps"
            yield f"There is no formal proof of the remaining {remaining}."
        if revised := sum(paper.standing(step.id) != "formalised" for step in self._steps):
            yield (
                f"We have revised the text of {_counted(revised, 'step')} since it was formalised, "
                "as the table marks; the formal proof is of the earlier text."
            )
        if changed := len(paper.changes.keys() - paper.steps.keys()):
            yield (
                f"We have changed {_counted(changed, 'statement')} of results, facts or "
                "definitions and not compared the change with the formalisation."
            )

    def _rows(self, result: str) -> Iterator[Row]:
        entries = {entry.id: entry for entry in self._steps}
        if not (paper := self._paper):
            ours = [entry for entry in self._steps if result_of(entry.id) == result]
            yield from (self._row(entry.id, entry, "") for entry in ours)
            return
        for step in paper.paper.steps.values():
            if step.result != paper.labels.theirs(result):
                continue
            if known := paper.ids.get(step.id):
                is_revised = paper.standing(known) != "formalised"
                yield self._row(step.id, entries[known], ", for an earlier text" * is_revised)
            else:
                yield Row(step.id, _number(step.id), "not formalised", "none")

    def _row(self, step: str, entry: Entry, remark: str) -> Row:
        given = f" on {self._names(entry.assumes)}" if entry.assumes else ""
        return Row(
            step, _number(step), entry.status + given + remark, self._lean(entry.declaration)
        )

    def _condition(self, condition: SideCondition) -> str:
        """One entry of a list; nothing if the paper has none of its steps."""
        markup, paper = self._markup, self._paper
        numbers: dict[str, list[str]] = {}
        for ours in condition.steps:
            if not paper and ours in (step.id for step in self._steps):
                numbers.setdefault(result_of(ours), []).append(_number(ours))
            elif paper and (step := paper.steps.get(ours)):
                line = f" (line {step.opener.line})" * (condition.kind == "correction")
                result = paper.labels.ours(step.result)
                numbers.setdefault(result, []).append(_number(step.id) + line)
        places = [
            f"{self._name(result)}, step{'s' * (len(steps) > 1)} {_listed(steps)}"
            for result, steps in numbers.items()
        ]
        if beyond := [extra.id for extra in self._ledger.extras if extra.id in condition.steps]:
            places.append(f"{self._names(beyond)}, which we prove beyond the paper")
        pieces = re.split(r"`([^`]+)`", condition.text)
        text = "".join((self._name if n % 2 else markup.prose)(p) for n, p in enumerate(pieces))
        sentences = [f"{'; '.join(places)}.", text]
        if condition.witness:
            sentences.append(f"Witness in Lean: {self._lean(condition.witness)}.")
        if condition.wording:
            sentences.append(f"Suggested wording: {markup.quoted(markup.prose(condition.wording))}")
        return " ".join(sentences) if places else ""

    def _name(self, label: str) -> str:
        """A result or a fact as the paper cites it, or anything else in words."""
        if label in FACTS or label in (result.id for result in self._ledger.results):
            theirs = self._paper.labels.theirs(label) if self._paper else label
            return self._markup.label(_NOUNS[label.partition(":")[0]], theirs)
        # A result beyond the appendix has no number in the paper, so its theorem names it.
        theorems = {extra.id: extra.declaration for extra in self._ledger.extras}
        return (
            "the counting theorem" if label == _COUNTING else self._lean(theorems.get(label, label))
        )

    def _names(self, labels: Iterable[str]) -> str:
        return _listed(map(self._name, labels))

    def _lean(self, name: str) -> str:
        return self._markup.code(name.removeprefix(_ROOT))


def _number(step: str) -> str:
    return step.rpartition("/")[2]


def _counted(count: int, noun: str) -> str:
    return f"one {noun}" if count == 1 else f"{count} {noun}s"


def _listed(names: Iterable[str]) -> str:
    entries: Sequence[str] = list(names)
    return " and ".join(filter(None, [", ".join(entries[:-1]), *entries[-1:]]))
