"""The pieces of a paper that the audit watches: steps and statements."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from bayesicl.paper.latex.reader.tokens import Token
from bayesicl.paper.latex.titles import labels_of

Kind = Literal["result", "fact", "definition", "cited"]


@dataclass
class Passage:
    """A stretch of the paper.

    `tokens` is its text with the macros expanded. `positions` are the indices, in
    `Document.written`, of the same text as the author typed it.
    """

    tokens: list[Token] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)


@dataclass(eq=False)
class Step:
    """One step. `path` is (4, 2) for step ⟨2⟩2 under step ⟨1⟩4, as the paper numbers it."""

    result: str
    path: tuple[int, ...]
    opener: Token
    claim: Passage = field(default_factory=Passage)
    proof: Passage = field(default_factory=Passage)
    # For the first step: the proof's title and the words before it, if they say anything.
    # For any step: the option of the steps environment under it.
    lead_in: list[Token] = field(default_factory=list)

    @cached_property
    def id(self) -> str:
        """The result's label and the step's number, both as in the paper."""
        return step_id(self.result, self.path)

    @cached_property
    def parent(self) -> str:
        """The id of the step that it is a substep of. For a top-level step, the result's label."""
        return parent_of(self.id)

    @cached_property
    def passage(self) -> Passage:
        """Its claim and its proof together."""
        claim, proof = self.claim, self.proof
        return Passage(claim.tokens + proof.tokens, claim.positions + proof.positions)

    @cached_property
    def cited_labels(self) -> list[str]:
        """The labels that its claim and its proof refer to."""
        return list(labels_of(self.passage.tokens))

    @property
    def is_qed(self) -> bool:
        """Whether it is the q.e.d. step that ends its level."""
        return self.opener.text == r"\qedstep"


@dataclass(eq=False)
class Statement:
    """An environment that states a result, a fact or a definition, or that one of those cites."""

    label: str | None
    kind: Kind
    opener: Token
    # All of it, from \begin to \end, and then any restatement.
    passage: Passage
    heading: str
    title: list[Token]
    body: list[Token]


def step_id(result: str, path: tuple[int, ...]) -> str:
    """The id of a step.

    >>> step_id("thm:risk", (4, 2))
    'thm:risk/4.2'
    """
    return f"{result}/{'.'.join(map(str, path))}"


def result_of(step: str) -> str:
    """The label in the id of a step."""
    return step.rpartition("/")[0]


def number_of(step: str) -> str:
    """The number in the id of a step, such as "4.2"."""
    return step.rpartition("/")[2]


def parent_of(step: str) -> str:
    """The step above `step`, or its result.

    >>> parent_of("thm:risk/4.2"), parent_of("thm:risk/4")
    ('thm:risk/4', 'thm:risk')
    """
    return step.rpartition("." if "." in number_of(step) else "/")[0]
