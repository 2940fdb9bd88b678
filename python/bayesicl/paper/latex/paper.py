"""All that we read from a paper: its steps, what they cite, and the statements behind them."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from bayesicl.errors import InvalidInput, Refused
from bayesicl.paper.latex.blocks import Blocks
from bayesicl.paper.latex.passages import Kind, Statement, Step, result_of
from bayesicl.paper.latex.proofs import Proof, Proofs
from bayesicl.paper.latex.reader.document import Document
from bayesicl.paper.latex.reader.folder import require_utf8
from bayesicl.paper.latex.reader.reading import read_document
from bayesicl.paper.latex.references import Reference, parts_of, references_of
from bayesicl.paper.latex.statements import read_statements
from bayesicl.paper.latex.titles import labels_of
from bayesicl.paper.latex.tree import read_steps

MAX_STEPS = 1_000
MAX_STATEMENTS = 1_000


@dataclass(frozen=True)
class Paper:
    """The proofs of the results that Lean knows. Labels, ids and order are the paper's own."""

    document: Document
    results: tuple[str, ...]
    steps: dict[str, Step]
    references: dict[str, list[Reference]]
    # The step that proves each labelled part of a theorem.
    parts: dict[str, str]
    statements: list[Statement]
    labels: list[str]
    # The proofs in steps of other results.
    other_proofs: list[Proof]

    def cited_steps(self, step: Step) -> tuple[str, ...]:
        """The steps that `step` cites, by number or as a part of the theorem."""
        numbered = [r.target for r in self.references[step.id] if r.target and not r.problem]
        parts = [self.parts[label] for label in _labels(step) if label in self.parts]
        return tuple(cited for cited in dict.fromkeys(numbered + parts) if cited != step.id)

    def cited_results(self, step: Step) -> tuple[str, ...]:
        """The other results that `step` cites as a whole, and not for one of their steps."""
        by_step = {result_of(cited) for cited in self.cited_steps(step)} | {step.result}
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


def read_paper(
    path: Path,
    known: Collection[str],
    facts: Collection[str] = (),
    cited: Collection[str] = (),
    to_come: Path | None = None,
) -> Paper:
    """Read from `path` the proofs of the results to which the step ids `known` belong.

    The statements labelled `facts` and `cited` are read whether or not anything refers to them.
    A malformed tree or a dangling reference raises InvalidInput with its file and line. One case
    is kept for the audit to report: a reference to a known step of a proof that has lost a step.
    """
    results = tuple(dict.fromkeys(map(result_of, known)))
    document = read_document(path, to_come)
    blocks = Blocks(document)
    steps, others = _steps(document, blocks, results)
    if len(steps) > MAX_STEPS:
        raise Refused(f"{path.name}: {len(steps):,} steps are past the limit of {MAX_STEPS:,}")
    named: dict[str, Kind] = dict.fromkeys(facts, "fact")
    named |= dict.fromkeys(results, "result")
    cited = [*cited, *(label for step in steps.values() for label in _labels(step))]
    statements = read_statements(document.tokens, blocks, named, cited)
    if len(statements) > MAX_STATEMENTS:
        raise Refused(f"{path.name}: its statements are past the limit of {MAX_STATEMENTS:,}")
    for step in steps.values():
        require_utf8([*step.lead_in, *step.claim.tokens, *step.proof.tokens])
    for statement in statements:
        require_utf8(statement.whole.tokens)
    references = {step.id: list(references_of(step, steps, results)) for step in steps.values()}
    paper = Paper(
        document, results, steps, references, parts_of(steps), statements, blocks.labels, others
    )
    incomplete = {result_of(step) for step in known if step not in steps}
    unproved = set(results) - {step.result for step in steps.values()}
    for reference in paper.dangling:
        target = reference.target or ""
        if not unproved and (target not in known or result_of(target) not in incomplete):
            raise InvalidInput(describe_dangling(reference))
    return paper


def _steps(
    document: Document, blocks: Blocks, results: tuple[str, ...]
) -> tuple[dict[str, Step], list[Proof]]:
    steps: dict[str, Step] = {}
    others: list[Proof] = []
    proofs: dict[str, Proof] = {}
    for proof in Proofs(document.tokens, blocks, results):
        if proof.label is None or proof.label not in results:
            others.append(proof)
        elif first := proofs.get(proof.label):
            doubts = [d for p in (proof, first) for d in document.doubts.get(p.opener.position, [])]
            raise InvalidInput(
                f"{proof.opener.place}: a second proof of {proof.label}; the first is at "
                + first.opener.place
                + (f", and we cannot tell whether {doubts[0]} hides one" if doubts else "")
                + ". Comment out the one that is not the paper's"
            )
        else:
            proofs[proof.label] = proof
            steps |= read_steps(proof, proof.label, results, document.transcript)
    return steps, others


def _labels(step: Step) -> list[str]:
    return list(labels_of(step.claim.tokens + step.proof.tokens))
