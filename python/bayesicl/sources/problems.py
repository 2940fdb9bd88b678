"""A context with its queries, and the exact Bayes predictions for them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, Self

from bayesicl import engine, spec
from bayesicl.arguments import whole_number
from bayesicl.costs import product_seconds
from bayesicl.engine.factors import indices
from bayesicl.errors import Refused
from bayesicl.exact import readable
from bayesicl.limits import Budget, Limits
from bayesicl.progress import named_stage
from bayesicl.sources.families import Family
from bayesicl.sources.protocol import MAX_EXAMPLES, episode_random
from bayesicl.sources.rules import SMALLER
from bayesicl.task import Task

MAX_ROWS = 2**22

_BYTES_PER_ROW = 24
_BYTES_PER_EXAMPLE = 80
_BYTES_PER_QUERY = 400


class Prediction(NamedTuple):
    """The posterior probability `p` of a clean label 1, `p_hat` of a noisy one, and the answer."""

    query: str
    p: Fraction
    p_hat: Fraction
    bayes: int

    def __repr__(self) -> str:
        # The fractions can have more digits than Python will print.
        p = readable(self.p)
        p_hat = readable(self.p_hat)
        return f"<Prediction for {self.query!r}: p {p}, p_hat {p_hat}, bayes {self.bayes}>"

    @classmethod
    def of(cls, query: str, p: Fraction, noise: Fraction) -> Self:
        """Return the prediction that follows from p. A tie is answered with 1."""
        return cls(query, p, noise + (1 - 2 * noise) * p, int(2 * p >= 1))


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
        """Take the task's own context and queries."""
        return cls(task.bits, task.noise, task.rules, task.context, task.queries)

    @classmethod
    def of_family(
        cls,
        family: Family,
        context: Iterable[tuple[str, bool]],
        queries: Iterable[str],
        options: Limits = None,
    ) -> Self:
        """Take the given context and queries, whose inputs must belong to the family."""
        context = tuple(context)
        queries = tuple(queries)
        rules = family.rules_of([*(x for x, _ in context), *queries], Budget.of(options))
        return cls(family.bits, family.noise, rules, context, queries, family)

    @classmethod
    def drawn(cls, family: Family, examples: int, seed: int, options: Limits = None) -> Self:
        """Draw a context, with the next input of its episode as the query."""
        length = whole_number("examples", examples, most=MAX_EXAMPLES) + 1
        budget = Budget.of(options)
        random = episode_random(seed, 0)
        budget.require(memory=3 * family.rule_bytes * length, what="the context", advice=SMALLER)
        w = random.getrandbits(family.bits)
        drawing = named_stage(budget.progress, "Drawing the context")
        *context, (last, _) = family.draw_named(w, random, length, drawing)
        return cls.of_family(family, context, [last], budget)

    def asking(self, queries: Iterable[str], options: Limits = None) -> Self:
        """Return the same context with other queries of its family."""
        queries = tuple(queries)
        rules = self.family.rules_of(queries, Budget.of(options)) if self.family else {}
        return replace(self, rules={**self.rules, **rules}, queries=queries)

    @property
    def examples(self) -> list[engine.Example]:
        """The context as the engine takes it."""
        # Equal examples share one pair, which the engine then checks once.
        pairs = {(x, y): (self.rules[x], y) for x, y in set(self.context)}
        return list(map(pairs.__getitem__, self.context))

    def tabulated_examples(self, options: Limits = None) -> tuple[tuple[spec.Rule, bool], ...]:
        """Return the context as truth tables. Over 2^22 rows in all raise `Refused`."""
        widths = [len(rule.reads) for rule, _ in self.examples if not isinstance(rule, spec.Rule)]
        rows = sum(1 << width for width in widths)
        if rows > MAX_ROWS:
            raise Refused(
                f"context: its inputs read up to {max(widths):,} bits, "
                f"so their truth tables are past the limit of {MAX_ROWS:,} rows in all"
            )
        Budget.of(options).charge(
            memory=_BYTES_PER_ROW * rows + _BYTES_PER_EXAMPLE * len(self.context),
            what="writing out the truth tables",
            advice=SMALLER,
        )
        return tuple((tabulated(rule), y) for rule, y in self.examples)

    def predictions(self, options: Limits = None) -> list[Prediction]:
        """Predict each query exactly. Raises `InvalidInput` if there is no posterior."""
        budget = Budget.of(options)
        distinct = dict.fromkeys(self.queries)
        budget.charge(
            memory=_BYTES_PER_QUERY * len(distinct) + _BYTES_PER_EXAMPLE * len(self.context),
            advice=SMALLER,
        )
        queries = [self.rules[x] for x in distinct]
        means = engine.posterior_means(self.bits, self.noise, self.examples, queries, budget)
        noise_bits = self.noise.denominator.bit_length() + 30
        bits = sum(p.denominator.bit_length() + noise_bits for p in means)
        budget.charge(
            8 * bits / noise_bits * product_seconds(4 * noise_bits),
            bits / 3,
            what="with the noisy labels' probabilities, this job",
            advice="Ask fewer queries",
        )
        found = {x: Prediction.of(x, p, self.noise) for x, p in zip(distinct, means, strict=True)}
        return [found[x] for x in self.queries]


def tabulated(rule: engine.AnyRule) -> spec.Rule:
    """Return the rule as a truth table, which has 2^k rows for k reads.

    >>> tabulated(engine.parity([0, 2])).table
    (False, True, True, False)
    """
    if isinstance(rule, spec.Rule):
        return rule
    rows = indices(rule.weights, -rule.lowest)
    return spec.Rule(tuple(rule.reads), tuple(rule.table[row] == 1 for row in rows))
