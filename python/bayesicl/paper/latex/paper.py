"""All that we read from a paper: its steps, what they cite, and the statements behind them."""

from collections.abc import Collection
from pathlib import Path

from bayesicl.errors import InvalidInput, Refused
from bayesicl.paper.latex.blocks import Blocks
from bayesicl.paper.latex.passages import Kind, Step, result_of
from bayesicl.paper.latex.proofs import Proof, Proofs
from bayesicl.paper.latex.reader.folder import require_utf8
from bayesicl.paper.latex.reader.reading import read_document
from bayesicl.paper.latex.references import parts_of, references_of
from bayesicl.paper.latex.statements import read_statements
from bayesicl.paper.latex.tree import read_steps

MAX_ITEMS = 1_000


class Paper:
    """The steps and statements of the paper at `path`.

    `known` has the ids of the steps that Lean proves. Only the proofs of their results are read.

    Labels, ids and order are the paper's own. The statements labelled `facts` and `cited` are read
    whether or not anything refers to them. `left_out` and `to_come` are those of `read_document`.

    A malformed tree or a dangling reference raises InvalidInput with its file and line. One case
    is left for the audit to report: a reference to a known step in a proof that has lost a step.
    """

    def __init__(
        self,
        path: Path,
        known: Collection[str],
        facts: Collection[str] = (),
        cited: Collection[str] = (),
        left_out: Collection[str] = (),
        to_come: Path | None = None,
    ) -> None:
        self.results = results = tuple(dict.fromkeys(map(result_of, known)))
        self.document = read_document(path, left_out, to_come)
        blocks = Blocks(self.document)
        self.labels = blocks.labels
        # The proofs in steps of results that are not among ours.
        self.other_proofs: list[Proof] = []
        self.steps = steps = self._read_steps(blocks)
        named: dict[str, Kind] = dict.fromkeys(facts, "fact")
        named |= dict.fromkeys(results, "result")
        labels = [label for step in steps.values() for label in step.cited_labels]
        self.statements = read_statements(blocks, named, [*cited, *labels])
        if max(len(steps), len(self.statements)) > MAX_ITEMS:
            raise Refused(f"{path.name}: it is past the limit of {MAX_ITEMS:,} steps or statements")
        for step in steps.values():
            require_utf8(step.lead_in + step.passage.tokens)
        for statement in self.statements:
            require_utf8(statement.passage.tokens)
        self.references = {
            i: list(references_of(step, steps, results)) for i, step in steps.items()
        }
        self.dangling = [r for found in self.references.values() for r in found if r.problem]
        # The step that proves each labelled part of a theorem.
        self.parts = parts_of(steps)
        self.unproved = [result for result in results if result not in map(result_of, steps)]
        incomplete = {result_of(step) for step in known if step not in steps}
        excused = [step for step in known if result_of(step) in incomplete]
        for reference in self.dangling:
            if not self.unproved and reference.target not in excused:
                raise InvalidInput(reference.complaint)

    def _read_steps(self, blocks: Blocks) -> dict[str, Step]:
        steps: dict[str, Step] = {}
        openers, doubts = {}, self.document.doubts
        for proof in Proofs(blocks, self.results):
            opener, label = proof.opener, proof.label
            if label is None or label not in self.results:
                self.other_proofs.append(proof)
            elif label not in openers:
                openers[label] = opener
                steps |= read_steps(proof, label, self.results, self.document)
            else:
                tests = doubts[opener.position] + doubts[openers[label].position]
                doubt = f", and we cannot tell whether {tests[0]} hides one" if tests else ""
                raise InvalidInput(
                    f"{opener.place}: a second proof of {label}; the first is at "
                    f"{openers[label].place}{doubt}. Comment out the one that is not the paper's"
                )
        return steps

    def cited_steps(self, step: Step) -> tuple[str, ...]:
        """The steps that `step` cites, by number or as a part of the theorem."""
        numbered = [r.target for r in self.references[step.id] if not r.problem]
        cited = dict.fromkeys([*numbered, *map(self.parts.get, step.cited_labels)])
        return tuple(other for other in cited if other and other != step.id)

    def cited_results(self, step: Step) -> tuple[str, ...]:
        """The other results that `step` cites as a whole, and not for one of their steps."""
        by_step = {step.result, *map(result_of, self.cited_steps(step))}
        return tuple(r for r in self.results if r in step.cited_labels and r not in by_step)
