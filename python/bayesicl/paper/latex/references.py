"""What each step cites: other steps by Lamport's scoping, parts of a theorem, and labels."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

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


@dataclass(frozen=True)
class Reference:
    """One \\sref. `target` is the id that it stands for, or None in a proof that is not ours."""

    token: Token
    origin: str
    level: int
    number: int
    target: str | None
    # Why there is no such step to refer to, if the reference dangles.
    problem: str | None = None
    # Other steps of the named proof with this level and number.
    alternatives: tuple[str, ...] = ()
    # The position at which its numbers end.
    end: int = -1

    @property
    def written(self) -> str:
        """The reference as Lamport prints it."""
        return f"⟨{self.level}⟩{self.number}"


def references_of(
    step: Step, steps: Mapping[str, Step], results: Collection[str]
) -> Iterator[Reference]:
    """The references of `step`, in order.

    Within a proof, a step sees the steps that enclose it, those that come before it or them at
    their level, and its own substeps. Across proofs, the first step of that level and number is
    taken, and the others are kept as alternatives.
    """
    stream = Stream(step.claim.tokens + step.proof.tokens)
    for token in stream:
        if token.text != r"\sref":
            continue
        level, number = read_numbers(token, stream)
        elsewhere = _ELSEWHERE.match(_squeezed(stream.upcoming(_LOOKAHEAD)))
        if elsewhere and elsewhere["label"] != step.result:
            reference = _across(token, step, level, number, elsewhere["label"], steps, results)
            # In a list, "of the proof of" may have been meant for the last reference alone.
            if not (reference.problem and elsewhere["list"]):
                yield replace(reference, end=stream.last_position)
                continue
        yield replace(_within(token, step, level, number, steps), end=stream.last_position)


def _within(
    token: Token, step: Step, level: int, number: int, steps: Mapping[str, Step]
) -> Reference:
    target = step_id(step.result, (*step.path[: level - 1], number))
    if level > len(step.path) + 1:
        problem = f"no step of level {level} is in scope"
        return Reference(token, step.id, level, number, None, problem)
    if target not in steps:
        return Reference(token, step.id, level, number, target, f"there is no step {target}")
    if level <= len(step.path) and _comes_later(target, step.id, steps):
        return Reference(token, step.id, level, number, target, f"{target} comes later")
    return Reference(token, step.id, level, number, target)


def _comes_later(target: str, origin: str, steps: Mapping[str, Step]) -> bool:
    return target != origin and next(s for s in steps if s in (target, origin)) == origin


def _across(
    token: Token,
    step: Step,
    level: int,
    number: int,
    result: str,
    steps: Mapping[str, Step],
    results: Collection[str],
) -> Reference:
    if result not in results:
        return Reference(token, step.id, level, number, None)
    found = [
        other.id
        for other in steps.values()
        if (other.result, len(other.path), other.path[-1]) == (result, level, number)
    ]
    if not found:
        target = step_id(result, (number,)) if level == 1 else None
        problem = f"the proof of {result} has no such step"
        return Reference(token, step.id, level, number, target, problem)
    return Reference(token, step.id, level, number, found[0], alternatives=tuple(found[1:]))


def parts_of(steps: Mapping[str, Step]) -> dict[str, str]:
    """For each label of a part of a theorem, the step whose claim is that this part holds."""
    claims = {step.id: _PART.match(_squeezed(step.claim.tokens)) for step in steps.values()}
    return {claim["label"]: step for step, claim in claims.items() if claim}


def _squeezed(tokens: list[Token]) -> str:
    return re.sub(r"[\s~]", "", source_of(tokens))
