"""Tells which step of the paper is which step of the ledger.

A step is known by its text, and never by its number alone. The rules run from the surest to the
least sure, and a step that none of them settles is new. Throughout, `ours` is an id in the ledger,
and `step` is a step of the paper.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from typing import TypeVar

from bayesicl.paper.audit.fingerprints import Fingerprint, Fingerprints, shipped
from bayesicl.paper.audit.hashing import EMPTY, Hasher, Labels
from bayesicl.paper.latex.paper import Paper
from bayesicl.paper.latex.passages import Step, parent_of

NEW = "a new step"

K = TypeVar("K")
V = TypeVar("V")
Pairs = Iterator[tuple[str, Step]]


def place_of(ours: str, entry: Fingerprint) -> tuple[str, tuple[str, ...]]:
    """The step above a recorded step, and the earlier ones of its level."""
    level = _level_of(ours)
    after = level[: level.index(ours)] if entry.after is None else entry.after
    return entry.under or parent_of(ours), after


@cache
def _level_of(ours: str) -> tuple[str, ...]:
    return tuple(other for other in shipped().steps if parent_of(other) == parent_of(ours))


def _is_qed(ours: str) -> bool:
    return ours == _level_of(ours)[-1]


class Matching:
    """`steps` gives the paper's step for an id of the ledger, and `ids` the reverse."""

    def __init__(
        self, paper: Paper, accepted: Fingerprints, labels: Labels, hasher: Hasher
    ) -> None:
        self._labels, self._hasher, self._known_new = labels, hasher, set(accepted.new)
        self.steps: dict[str, Step] = {}
        self.ids: dict[str, str] = {}
        self._levels = _grouped((step.parent, step) for step in paper.steps.values())
        self._under = {ours: place_of(ours, entry)[0] for ours, entry in accepted.steps.items()}
        # The steps of the ledger and of the paper that have no match yet.
        self._waiting, self._free = dict(accepted.steps), list(paper.steps.values())
        records = (shipped().steps, accepted.steps)
        # A match can tell where a reference leads, so after each the surer rules get another turn.
        while (
            self._apply(self._as_declared())
            or any(self._apply(self._by_text(r, parts)) for parts, r in product((2, 1), records))
            or self._apply(self._as_qed())
            or self._apply(self._by_proof_or_substep())
            or self._apply(self._by_gap())
        ):
            pass

    def parent(self, step: Step) -> str:
        """The ledger's name for what `step` stands under."""
        if step.parent == step.result:
            return self._labels.ours(step.result)
        return self.ids.get(step.parent, NEW)

    def earlier(self, step: Step) -> tuple[str, ...]:
        """The ledger's steps that come before `step` at its level."""
        level = self._levels[step.parent]
        return tuple(self.ids[s.id] for s in level[: level.index(step)] if s.id in self.ids)

    def _apply(self, pairs: Pairs) -> bool:
        before = len(self.steps)
        for ours, step in list(pairs):
            if ours in self._waiting and step in self._free:
                self.steps[ours], self.ids[step.id] = step, ours
                del self._waiting[ours]
                self._free.remove(step)
        return len(self.steps) > before

    def _same_number(self, ours: str, step: Step) -> bool:
        return step.id == self._labels.their_step(ours)

    def _as_declared(self) -> Pairs:
        for (ours, entry), step in product(self._waiting.items(), self._free):
            if entry.declared and entry.declared == "".join(self._hasher.unnumbered(step)):
                yield ours, step

    def _hashes(self, step: Step) -> set[tuple[str, str]]:
        """The hashes of the claim and the proof, as the newer formats have them and as format 1."""
        return {self._hasher.text(step, self.ids), self._hasher.literal(step)}

    def _by_text(self, record: dict[str, Fingerprint], parts: int) -> Pairs:
        """Pair steps that have the same claim and, if `parts` is 2, the same proof."""
        waiting = _grouped(
            ((record[ours].claim, record[ours].proof)[:parts], ours)
            for ours in self._waiting
            if not _is_qed(ours)
        )
        found = _grouped(
            (text, step)
            for step in self._free
            if not step.is_qed
            for text in {hashes[:parts] for hashes in self._hashes(step)}
        )
        for text, equals in waiting.items():
            steps = found[text]
            if len(equals) == len(steps) == 1:
                yield equals[0], steps[0]
            # Among steps with the same text, the place decides.
            for ours in equals:
                under = self._under[ours]
                near = [step for step in steps if self.parent(step) == under]
                yield from ((ours, step) for step in near if self._same_number(ours, step))
                alone = [self._under[other] for other in equals].count(under) == 1
                if alone and near and (parts == 2 or len(near) == 1):
                    yield ours, near[0]

    def _as_qed(self) -> Pairs:
        qeds = {self.parent(step): step for step in self._free if step.is_qed}
        for ours in filter(_is_qed, self._waiting):
            if self._under[ours] in qeds.keys() - {NEW}:
                yield ours, qeds[self._under[ours]]

    def _editable(self) -> tuple[list[str], list[Step]]:
        """The unmatched steps of the ledger and of the paper that may be edits of one another."""
        waiting = [ours for ours, entry in self._waiting.items() if not entry.dropped]
        return waiting, list(filter(self._may_be_edited, self._free))

    def _may_be_edited(self, step: Step) -> bool:
        """False if `step` is known to be new, or is numbered out of order, as when pasted in."""
        level = self._levels[step.parent]
        later = [other for other in level[level.index(step) :] if other.id in self.ids]
        is_in_order = all(other.path > step.path for other in later)
        return is_in_order and self._known_new.isdisjoint(self._hasher.unnumbered(step))

    def _by_proof_or_substep(self) -> Pairs:
        """Pair steps whose claim was edited: they share a parent, and a proof or a substep."""
        waiting, free = self._editable()
        shared = {(self._under[child], step.parent) for child, step in self.steps.items()}
        proofs = {step: {proof for _, proof in self._hashes(step)} - {EMPTY} for step in free}
        pairs = [
            (ours, step)
            for ours, step in product(waiting, free)
            if self.parent(step) == self._under[ours]
            and (self._waiting[ours].proof in proofs[step] or (ours, step.id) in shared)
        ]
        for ours, step in pairs:
            if sum(a == ours or b is step for a, b in pairs) == 1:
                yield ours, step

    def _by_gap(self) -> Pairs:
        """Pair rewritten steps by place: equally many, in the same gap between matched steps."""
        waiting, free = self._editable()
        found = _grouped(((self.parent(step), *self.earlier(step)[-1:]), step) for step in free)
        for gap, missing in _grouped((self._gap_of(ours), ours) for ours in waiting).items():
            steps = [] if gap[0] == NEW else found[gap]
            if len(missing) == len(steps):
                yield from zip(missing, steps, strict=True)
            elif steps and self._keeps_its_numbers(steps[0]):
                yield from (pair for pair in product(missing, steps) if self._same_number(*pair))

    def _gap_of(self, ours: str) -> tuple[str, ...]:
        """The step above `ours`, and the last one before it that is still at its level."""
        under, after = place_of(ours, self._waiting[ours])
        there = [s for s in after if s in self.steps and self.parent(self.steps[s]) == under]
        return under, *there[-1:]

    def _keeps_its_numbers(self, step: Step) -> bool:
        """Whether the last step at the level of `step` is matched, and no match is renumbered."""
        level = self._levels[step.parent]
        known = [other for other in level if other.id in self.ids]
        return level[-1] in known and all(self._same_number(self.ids[s.id], s) for s in known)


def _grouped(pairs: Iterable[tuple[K, V]]) -> dict[K, list[V]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups
