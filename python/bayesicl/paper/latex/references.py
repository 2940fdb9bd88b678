"""Works out which step each \\sref stands for, and which step proves each part of a theorem."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from bayesicl.paper.latex.passages import Step, step_id
from bayesicl.paper.latex.reader.stream import Stream
from bayesicl.paper.latex.reader.tokens import Token, source_of
from bayesicl.paper.latex.tree import read_numbers

_LABEL = r"\\(?:[cC]|auto)?ref\*?\{(?P<label>[^{}]*)\}"
# Both patterns match text without its spaces. The first is what follows a step's number in
# "⟨1⟩1 and ⟨1⟩2 of the proof of Lemma 3".
_ELSEWHERE = re.compile(
    r"(?P<list>(?:(?:,?(?:and|or|to)|,|-+)\\sref\{\d+\}\{\d+\})*)"
    r"(?:of|in|from)(?:theproofof)?(?:Theorem|Lemma|Corollary|Proposition)?" + _LABEL
)
_PART = re.compile("Part" + _LABEL + "holds")
_LOOKAHEAD = 200


@dataclass
class Reference:
    r"""One \sref in the step `origin`."""

    token: Token
    origin: str
    level: int
    number: int
    # The position at which its numbers end.
    end: int
    # The id that it stands for. None if it is in a proof that we leave out, or cannot be told.
    target: str | None = None
    # Why there is no such step to refer to, if the reference dangles.
    problem: str = ""
    # Other steps of the named proof that have this level and number.
    alternatives: Collection[str] = ()

    @property
    def written(self) -> str:
        """The reference as Lamport prints it."""
        return f"⟨{self.level}⟩{self.number}"

    @property
    def complaint(self) -> str:
        """The message for a reference that dangles."""
        place = self.token.place
        return f"{place}: the reference {self.written} in {self.origin} dangles: {self.problem}"


def references_of(
    step: Step, steps: Mapping[str, Step], results: Collection[str]
) -> Iterator[Reference]:
    """The references of `step`, in order.

    Within a proof, a step sees the steps that enclose it, those that come before it or them at
    their level, and its own substeps. In another proof, the first step of that level and number is
    taken.
    """
    stream = Stream(step.passage.tokens)
    for token in stream:
        if token.text != r"\sref":
            continue
        level, number = read_numbers(token, stream)
        reference = Reference(token, step.id, level, number, stream.last_position)
        elsewhere = _ELSEWHERE.match(_squeezed(stream.upcoming(_LOOKAHEAD)))
        if not elsewhere or elsewhere["label"] == step.result:
            _resolve_within(reference, step, steps)
        elif (result := elsewhere["label"]) in results:
            fitting = [
                other.id
                for other in steps.values()
                if (other.result, len(other.path), other.path[-1]) == (result, level, number)
            ]
            if fitting:
                reference.target, *reference.alternatives = fitting
            elif elsewhere["list"]:
                # In a list, "of the proof of" may have been meant for the last reference alone.
                _resolve_within(reference, step, steps)
            else:
                reference.target = f"{result}/{number}" if level == 1 else None
                reference.problem = f"the proof of {result} has no such step"
        yield reference


def _resolve_within(reference: Reference, step: Step, steps: Mapping[str, Step]) -> None:
    level, depth, order = reference.level, len(step.path), list(steps)
    if level > depth + 1:
        reference.problem = f"no step of level {level} is in scope"
        return
    target = reference.target = step_id(step.result, (*step.path[: level - 1], reference.number))
    if target not in steps:
        reference.problem = f"there is no step {target}"
    elif level <= depth and order.index(target) > order.index(step.id):
        reference.problem = f"{target} comes later"


def parts_of(steps: Mapping[str, Step]) -> dict[str, str]:
    """For each label of a part of a theorem, the step whose claim is that this part holds."""
    return {
        claim["label"]: step.id
        for step in steps.values()
        if (claim := _PART.match(_squeezed(step.claim.tokens)))
    }


def _squeezed(tokens: list[Token]) -> str:
    return re.sub(r"[\s~]", "", source_of(tokens))
