"""Which step of the paper is which step of the ledger.

A step is known by its text, and never by its number alone. The rules run from the surest to the
least sure, and a step that none of them settles is new.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cache, partial
from typing import TypeVar

from bayesicl.paper.audit.fingerprints import Fingerprint, Fingerprints, shipped
from bayesicl.paper.audit.hashing import EMPTY, Hasher, Labels
from bayesicl.paper.latex.paper import Paper
from bayesicl.paper.latex.passages import Step, parent_of, result_of

NEW = "a new step"

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
Pairs = Iterator[tuple[str, Step]]


def place_of(step: str, entry: Fingerprint) -> tuple[str, tuple[str, ...]]:
    """The step above a recorded step, and the earlier ones of its level."""
    level = _level(parent_of(step))
    after = level[: level.index(step)] if entry.after is None else entry.after
    return entry.under or parent_of(step), after


@cache
def _level(parent: str) -> tuple[str, ...]:
    return tuple(step for step in shipped().steps if parent_of(step) == parent)


def _is_qed(step: str) -> bool:
    return step == _level(parent_of(step))[-1]


class Matching:
    """`steps` gives the paper's step for an id of the ledger, and `ids` the reverse."""

    def __init__(
        self, paper: Paper, accepted: Fingerprints, labels: Labels, hasher: Hasher
    ) -> None:
        self._paper, self._accepted, self._labels, self._hasher = paper, accepted, labels, hasher
        self.steps: dict[str, Step] = {}
        self.ids: dict[str, str] = {}
        self._levels = _grouped((step.parent, step) for step in paper.steps.values())
        records = (shipped().steps, accepted.steps)
        rules: list[Callable[[], Pairs]] = [
            self._as_declared,
            *(partial(self._by_text, record, parts) for parts in (2, 1) for record in records),
            self._as_qed,
            self._by_proof_or_substep,
            self._by_gap,
        ]
        # A match can tell where a reference leads, so the surer rules get another turn.
        while any(self._apply(rule()) for rule in rules):
            pass

    def parent(self, step: Step) -> str:
        """The ledger's name for what `step` stands under."""
        if len(step.path) == 1:
            return self._labels.ours(step.result)
        return self.ids.get(step.parent, NEW)

    def earlier(self, step: Step) -> tuple[str, ...]:
        """The ledger's steps that come before `step` at its level."""
        level = self._siblings(step)
        return tuple(self.ids[s.id] for s in level[: level.index(step)] if s.id in self.ids)

    def _siblings(self, step: Step) -> list[Step]:
        return self._levels[step.parent]

    def _apply(self, pairs: Pairs) -> bool:
        before = len(self.steps)
        for ours, step in list(pairs):
            if ours not in self.steps and step.id not in self.ids:
                self.steps[ours], self.ids[step.id] = step, ours
        return len(self.steps) > before

    def _ours(self) -> dict[str, Fingerprint]:
        return {s: entry for s, entry in self._accepted.steps.items() if s not in self.steps}

    def _theirs(self) -> list[Step]:
        return [step for step in self._paper.steps.values() if step.id not in self.ids]

    def _under(self, ours: str) -> str:
        return place_of(ours, self._accepted.steps[ours])[0]

    def _same_number(self, ours: str, step: Step) -> bool:
        return step.id == self._labels.theirs(result_of(ours)) + "/" + ours.rpartition("/")[2]

    def _as_declared(self) -> Pairs:
        for ours, entry in self._ours().items():
            for step in self._theirs() if entry.declared else ():
                if "".join(self._hasher.unnumbered(step)) == entry.declared:
                    yield ours, step

    def _by_text(self, record: Mapping[str, Fingerprint], parts: int) -> Pairs:
        """The same claim and proof, or with one part the same claim, wherever they stand."""
        waiting = _grouped(
            ((record[ours].claim, record[ours].proof)[:parts], ours)
            for ours in self._ours()
            if not _is_qed(ours)
        )
        found = _grouped(
            (text, step)
            for step in self._theirs()
            if not step.is_qed
            for text in {
                self._hasher.text(step, self.ids)[:parts],
                self._hasher.literal(step)[:parts],
            }
        )
        for text in waiting.keys() & found.keys():
            if len(waiting[text]) == len(found[text]) == 1:
                yield waiting[text][0], found[text][0]
                continue
            # Among equals, the place decides.
            for ours in waiting[text]:
                near = [step for step in found[text] if self.parent(step) == self._under(ours)]
                alone = sum(self._under(other) == self._under(ours) for other in waiting[text]) == 1
                for step in near:
                    if (alone and len(near) == 1) or self._same_number(ours, step):
                        yield ours, step
                if alone and parts == 2 and near:
                    yield ours, near[0]

    def _as_qed(self) -> Pairs:
        qeds = {self.parent(step): step for step in self._theirs() if step.is_qed}
        for ours in filter(_is_qed, self._ours()):
            if self._under(ours) != NEW and (step := qeds.get(self._under(ours))):
                yield ours, step

    def _editable(self) -> tuple[list[str], list[Step]]:
        """The steps that an edit may have made unlike each other."""
        known_new = set(self._accepted.new)
        return (
            [ours for ours, entry in self._ours().items() if not entry.dropped],
            [
                step
                for step in self._theirs()
                if known_new.isdisjoint(self._hasher.unnumbered(step))
                and self._is_in_sequence(step)
            ],
        )

    def _by_proof_or_substep(self) -> Pairs:
        """An edited claim: at the same level, with the same proof or over the same steps."""
        waiting, free = self._editable()
        shared = {(self._under(child), step.parent) for child, step in self.steps.items()}
        proofs = {
            step: {self._hasher.text(step, self.ids)[1], self._hasher.literal(step)[1]} - {EMPTY}
            for step in free
        }
        pairs = [
            (ours, step)
            for ours in waiting
            for step in free
            if self.parent(step) == self._under(ours)
            and (self._accepted.steps[ours].proof in proofs[step] or (ours, step.id) in shared)
        ]
        for ours, step in pairs:
            if sum(a == ours or b is step for a, b in pairs) == 1:
                yield ours, step

    def _by_gap(self) -> Pairs:
        """Steps that were rewritten where they stood: between the same two steps, and as many."""
        waiting, free = self._editable()
        gaps = _grouped((self._gap_of(ours), ours) for ours in waiting)
        found = _grouped(
            ((self.parent(step), self.earlier(step)[-1:]), step)
            for step in free
            if self.parent(step) != NEW
        )
        for gap in gaps.keys() & found.keys():
            if len(gaps[gap]) == len(found[gap]):
                yield from zip(gaps[gap], found[gap], strict=True)
            elif self._keeps_its_numbers(found[gap][0]):
                yield from (
                    (o, s) for o in gaps[gap] for s in found[gap] if self._same_number(o, s)
                )

    def _gap_of(self, ours: str) -> tuple[str, tuple[str, ...]]:
        under, after = place_of(ours, self._accepted.steps[ours])
        there = [s for s in after if s in self.steps and self.parent(self.steps[s]) == under]
        return under, tuple(there[-1:])

    def _is_in_sequence(self, step: Step) -> bool:
        """A number that is out of order, as when a step is pasted in, marks a step as new."""
        level = self._siblings(step)
        later = level[level.index(step) + 1 :]
        return all(other.path > step.path for other in later if other.id in self.ids)

    def _keeps_its_numbers(self, step: Step) -> bool:
        """Whether the level of `step` has not been renumbered, as far as its last step."""
        level = self._siblings(step)
        known = [other for other in level if other.id in self.ids]
        return level[-1] in known and all(self._same_number(self.ids[s.id], s) for s in known)


def _grouped(pairs: Iterable[tuple[K, V]]) -> dict[K, list[V]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups
