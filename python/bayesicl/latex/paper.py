"""All that we read from a paper: its steps, and what they cite."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from bayesicl.errors import InvalidInput, Refused
from bayesicl.latex.document import Document, read_document
from bayesicl.latex.references import Reference, parts_of, references_of
from bayesicl.latex.tree import Step, labels_of, read_steps

MAX_STEPS = 1_000


@dataclass(frozen=True)
class Paper:
    """The steps of the results that Lean knows, by id and in the paper's order."""

    document: Document
    results: tuple[str, ...]
    steps: dict[str, Step]
    references: dict[str, list[Reference]]
    # The step that proves each labelled part of a theorem.
    parts: dict[str, str]
    # Where the paper has proofs in steps of other results.
    other_proofs: list[str]

    def cited_steps(self, step: Step) -> tuple[str, ...]:
        """The steps that `step` cites, by number or as a part of the theorem."""
        numbered = [r.target for r in self.references[step.id] if r.target and not r.problem]
        parts = [self.parts[label] for label in _labels(step) if label in self.parts]
        return tuple(cited for cited in dict.fromkeys(numbered + parts) if cited != step.id)

    def cited_results(self, step: Step) -> tuple[str, ...]:
        """The other results that `step` cites as a whole, and not for one of their steps."""
        by_step = {cited.partition("/")[0] for cited in self.cited_steps(step)} | {step.result}
        return tuple(r for r in self.results if r in _labels(step) and r not in by_step)

    @property
    def dangling(self) -> list[Reference]:
        """The references that lead nowhere."""
        return [r for references in self.references.values() for r in references if r.problem]


def describe_dangling(reference: Reference) -> str:
    """The message for a reference that leads nowhere."""
    return (
        f"{reference.token.place}: the reference {reference.written} in {reference.origin} "
        f"dangles: {reference.problem}"
    )


def read_paper(path: Path, known: Collection[str]) -> Paper:
    """Read from `path` the proofs of the results to which the step ids `known` belong.

    A malformed tree or a dangling reference raises InvalidInput with its file and line. One case
    is kept for the audit to report: a reference to a known step of a proof that has lost a step.
    """
    results = tuple(dict.fromkeys(step.partition("/")[0] for step in known))
    document = read_document(path)
    steps, others = read_steps(document, results)
    if len(steps) > MAX_STEPS:
        raise Refused(f"{path.name}: {len(steps):,} steps are past the limit of {MAX_STEPS:,}")
    references = {step.id: list(references_of(step, steps, results)) for step in steps.values()}
    paper = Paper(document, results, steps, references, parts_of(steps), others)
    incomplete = {step.partition("/")[0] for step in known if step not in steps}
    for reference in paper.dangling:
        target = reference.target or ""
        if target not in known or target.partition("/")[0] not in incomplete:
            raise InvalidInput(describe_dangling(reference))
    return paper


def _labels(step: Step) -> list[str]:
    return list(labels_of(step.claim.tokens + step.proof.tokens))
