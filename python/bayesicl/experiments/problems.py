"""A context with its queries, and the exact Bayes predictions for them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Self

from bayesicl import engine, spec
from bayesicl.engine.factors import indices
from bayesicl.errors import Refused
from bayesicl.experiments.arguments import MAX_EXAMPLES, whole
from bayesicl.experiments.families import Family
from bayesicl.experiments.sources import Episodes
from bayesicl.limits import Limits
from bayesicl.task import Task

MAX_ROWS = 2**22


class Prediction(NamedTuple):
    """The posterior probability `p` of a clean label 1, `p_hat` of a noisy one, and the answer."""

    query: str
    p: Fraction
    p_hat: Fraction
    bayes: int


@dataclass(frozen=True)
class Problem:
    """A context and queries over named inputs, whether a task file or a family gave them."""

    bits: int
    noise: Fraction
    rules: Mapping[str, engine.AnyRule]
    context: tuple[tuple[str, bool], ...]
    queries: tuple[str, ...]
    family: Family | None = None

    @classmethod
    def of_task(cls, task: Task) -> Self:
        """The task's own context and queries."""
        return cls(task.bits, task.noise, task.rules, task.context, task.queries)

    @classmethod
    def of_family(
        cls, family: Family, context: Iterable[tuple[str, bool]], queries: Iterable[str]
    ) -> Self:
        """The given context and queries, whose inputs must belong to the family."""
        context, queries = tuple(context), tuple(queries)
        inputs = dict.fromkeys([*(x for x, _ in context), *queries])
        rules = {x: family.rule(x) for x in inputs}
        return cls(family.bits, family.noise, rules, context, queries, family)

    @classmethod
    def drawn(cls, family: Family, examples: int, seed: int) -> Self:
        """A random context, with the next input of its episode as the query."""
        length = whole("examples", examples, most=MAX_EXAMPLES) + 1
        _, (*earlier, (last, _)) = Episodes(family, seed).draw(0, length)
        return cls.of_family(family, [(x, y) for x, (_, y) in earlier], [last])

    @property
    def examples(self) -> list[engine.Example]:
        """The context as the engine takes it."""
        return [(self.rules[x], y) for x, y in self.context]

    def tabulated_examples(self) -> tuple[tuple[spec.Rule, bool], ...]:
        """The context as truth tables. Raises `Refused` rather than write out over 2^22 rows."""
        sums = [rule for rule, _ in self.examples if isinstance(rule, engine.SumRule)]
        if sum(1 << len(rule.reads) for rule in sums) > MAX_ROWS:
            raise Refused(
                f"context: its inputs read up to {max(len(rule.reads) for rule in sums):,} bits, "
                f"so their truth tables are past the limit of {MAX_ROWS:,} rows in all"
            )
        return tuple((tabulated(rule), y) for rule, y in self.examples)

    def predictions(self, options: Limits = None) -> list[Prediction]:
        """The exact prediction for each query. Raises `InvalidInput` if there is no posterior."""
        queries = [self.rules[x] for x in self.queries]
        means = engine.posterior_means(self.bits, self.noise, self.examples, queries, options)
        return [
            Prediction(x, p, self.noise + (1 - 2 * self.noise) * p, int(2 * p >= 1))
            for x, p in zip(self.queries, means, strict=True)
        ]


def tabulated(rule: engine.AnyRule) -> spec.Rule:
    """The rule as a truth table, which has 2^k rows for k reads.

    >>> tabulated(engine.parity([0, 2])).table
    (False, True, True, False)
    """
    if isinstance(rule, spec.Rule):
        return rule
    rows = indices(rule.weights, -rule.lowest)
    return spec.Rule(rule.reads, tuple(rule.table[row] for row in rows))
