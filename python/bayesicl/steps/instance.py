"""An instance: what a step is checked on. It remembers the laws that several checks need."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, cached_property, partial
from random import Random

from bayesicl import spec
from bayesicl.exact import format_description
from bayesicl.spec.distributions import B
from bayesicl.spec.validation import A
from bayesicl.steps.comparison import Point, at
from bayesicl.task import Task

Outcome = spec.Outcome[str]
Context = spec.Context[str]
View = tuple[Context, str]


class Instance:
    """A task, the length m of its episodes, and a seed for whatever a check draws.

    `bits`, `noise`, `distribution`, `context` and `queries` are the task's. `law(t)` is the joint
    law of an episode of length t. `predictive`, `bayes`, `bayes_risk` and `gibbs_risk` are the
    functions of `spec`, with the task's arguments filled in. Each value is computed at most once.

    >>> worked_instance().bayes_risk(0)
    Fraction(13, 30)
    """

    def __init__(self, task: Task, length: int, seed: int = 0) -> None:
        self.task, self.length, self.seed = task, length, seed
        self.bits, self.context, self.queries = task.bits, task.context, task.queries
        self.h = h = spec.Class[str](task.bits, cache(task.h.label))
        self.noise = noise = task.noise
        self.distribution = D = task.distribution
        self.law = cache(lambda t: spec.episode(h, self.prior, D, noise, t))
        self.predictive = cache(partial(spec.predictive, h, noise))
        self.bayes = cache(partial(spec.bayes, h, noise))
        self.bayes_risk = cache(partial(spec.bayes_risk, h, D, noise))
        self.gibbs_risk = cache(partial(spec.gibbs_risk, h, D, noise))

    def __repr__(self) -> str:
        return f"Instance(Task(**{self.task.to_json()}), length={self.length}, seed={self.seed})"

    @cached_property
    def prior(self) -> spec.Dist[spec.Description]:
        """The uniform prior."""
        return spec.uniform_prior(self.bits)

    @cached_property
    def noiseless(self) -> "Instance":
        """The same instance at η = 0. Its context may then be one that no description fits."""
        return Instance(self.task.replace(noise=0), self.length, self.seed) if self.noise else self

    def some(self, items: Sequence[A], count: int) -> Sequence[A]:
        """Return all the items if there are at most `count`, or else a seeded choice of them."""
        return items if len(items) <= count else Random(self.seed).sample(items, count)

    def some_descriptions(self, count: int) -> Sequence[spec.Description]:
        """Return `some` of the descriptions."""
        return self.some(spec.descriptions(self.bits), count)

    def at_query(self, x: str) -> Point:
        """Name the inputs of a claim about the task's context and one query."""
        return at(η=self.noise, m=len(self.context), S=self.context, x=x)

    def random_learner(self, S: Context, x: str) -> Fraction:
        """Answer 1 with a probability that the seed picks for each context and query."""
        return Fraction(Random(repr((self.seed, S, x))).randint(0, 7), 7)

    def bits_of(self, w: spec.Description) -> str:
        """Write a description as text, bit 0 first."""
        return format_description(self.bits, w) or "()"


def listable_lengths(bits: int, inputs: int, longest: int, most: int) -> list[int]:
    """Return the lengths m up to `longest` at which there are at most `most` episodes."""
    return [m for m in range(longest + 1) if (2 * inputs) ** (m + 1) << bits <= most]


def conditionals(law: spec.Dist[A], seen: Callable[[A], B]) -> dict[B, spec.Dist[A]]:
    """Condition a law on each possible value of `seen`, in one pass.

    >>> conditionals(spec.uniform(range(3)), lambda n: n % 2)[0].outcomes
    {0: Fraction(1, 2), 2: Fraction(1, 2)}
    """
    groups = defaultdict(list)
    for outcome in law.outcomes:
        groups[seen(outcome)].append(outcome)
    return {
        value: spec.proportional(group, law.outcomes.__getitem__) for value, group in groups.items()
    }


def given_view(law: spec.Dist[Outcome], t: int) -> dict[View, spec.Dist[Outcome]]:
    """Condition a law of episodes on each possible view: the first t examples, and the query."""
    return conditionals(law, lambda e: e.view(t))


def worked_instance() -> Instance:
    """Return the instance on which the book and the cross-validation show each step.

    Returns
    -------
    Instance
        The task of `examples/or.json`, with episodes of length 2.

    Examples
    --------
    >>> worked_instance().task.context
    (('a', True),)
    """
    fields = {
        "bits": 3,
        "noise": "1/10",
        "inputs": {
            "a": {"reads": [0, 1], "table": "0111"},
            "b": {"reads": [0], "table": "01", "weight": 2},
        },
        "context": [("a", 1)],
        "queries": ["b"],
    }
    return Instance(Task.model_validate(fields), length=2)
