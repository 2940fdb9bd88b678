"""The halving and telescoping arguments of `thm:risk`, followed through one context."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from bayesicl import costs, engine, spec
from bayesicl.arguments import labels, quote, whole_number
from bayesicl.baseline.summaries import Summarised, Table, spaced_rows
from bayesicl.engine.examples import factors_of
from bayesicl.engine.factors import is_parity
from bayesicl.errors import Impossible, InvalidInput, Refused
from bayesicl.exact import format_description, parse_description, ratio
from bayesicl.limits import Budget, Limits
from bayesicl.sources.families import Family
from bayesicl.sources.problems import Prediction, Problem
from bayesicl.sources.protocol import Array, Source
from bayesicl.sources.rules import SMALLER, RuleSource, as_source
from bayesicl.task import Task

if TYPE_CHECKING:
    from bayesicl.sources.finite import FiniteClass

_ROUND_BYTES = 2000
_DENSE = 4
"""Parities are dense if they read at least this many bits on average."""


class Round(NamedTuple):
    """One example: what Bayes said before its label, and where both arguments stand after it."""

    input: str
    p_hat: Fraction
    bayes: int
    label: int
    mistake: bool
    mistakes: int
    version_space: int
    mixture: Fraction
    clean_label: int
    term: float | None
    total: float | None
    kl: float | None


@dataclass(frozen=True, repr=False)
class Trace(Summarised):
    """The rounds of one context, and the task `w` with which they compare Bayes."""

    rounds: list[Round]
    noise: Fraction
    tasks: int
    w: str | int
    bound: float

    @property
    def impossible(self) -> bool:
        """Whether no task fits the examples up to the last round."""
        return not all(round.mixture for round in self.rounds)

    def _summary(self) -> Table:
        names = "input", "p_hat", "bayes", "label", "mistakes", "total"
        columns = {name: [getattr(round, name) for round in self.rounds] for name in names}
        title = f"Trace with w = {quote(self.w)} and the bound {self.bound:g}"
        return spaced_rows(title, {"t": range(1, len(self.rounds) + 1), **columns})


def trace(
    source: Source | Task, X: Any = None, y: Any = None, *, w: Any = None, options: Limits = None
) -> Trace:
    """Follow the halving and telescoping arguments through a context, one example at a time.

    Parameters
    ----------
    source : Task, Family or FiniteClass
        The prior and the noise. The law of an input must not depend on the task.
    X : array of shape (m, n), optional
        The inputs of the examples. For a task they may be m names, and default to its own context.
    y : array of shape (m,), optional
        Their labels, each 0 or 1.
    w : str or array of N bits, or for a `FiniteClass` the number of a hypothesis, optional
        The task to compare Bayes with, bit 0 first. By default it is one with the fewest errors.
        Without noise it must fit the examples.
    options : Options, optional
        Limits on time and memory. A job past them raises `Refused`.

    Returns
    -------
    Trace
        Its `rounds` are a list of m `Round`, whose fields docs/commands.md describes. Without
        noise they end at the first example that no task fits, and `impossible` is then true.
        `bound` is log₂ 1/prior(w), which is N for a task or a family. It bounds each round's
        `total`, and without noise its `mistakes`. `tasks` counts the tasks that the prior allows.

    Examples
    --------
    >>> from bayesicl import Family
    >>> trace(Family("parities", bits=2), [[1, 0], [1, 1], [0, 1]], [0, 1, 1])
    Trace with w = "01" and the bound 2
    t   input   p_hat       bayes   label   mistakes   total
    1   10      1/2 = 0.5   1       0       1          1
    2   11      1/2 = 0.5   1       1       1          2
    3   01      1           1       1       1          2
    """
    # These load NumPy, which the command can often do without.
    from bayesicl.baseline.predictions import input_name, read_context
    from bayesicl.sources.finite import FiniteClass

    X, y = read_context(source, X, y)
    source, budget = as_source(source), Budget.of(options)
    if isinstance(source, RuleSource):
        names = source.names(X)
        context = tuple(zip(names, map(bool, y), strict=True))
        rules = source.rules_of(names, budget)
        family = source if isinstance(source, Family) else None
        problem = Problem(source.bits, source.noise, rules, context, (), family)
        return trace_problem(problem, w, budget)
    if isinstance(source, FiniteClass) and (source.law is None or source.law.ndim == 1):
        return _trace_finite(source, X, y, map(input_name, X), w, budget)
    raise Refused("trace: takes a Task, a Family, or a FiniteClass with one law for all its tasks")


def trace_problem(problem: Problem, w: Any = None, options: Limits = None) -> Trace:
    """Trace the context of a task file or a family, with the engine."""
    bits, noise, examples = problem.bits, problem.noise, problem.examples
    budget = Budget.of(options)
    if w is not None:
        w = _description(w, bits)
    budget.charge(memory=len(examples) * costs.integer_bytes(bits), advice=SMALLER)
    try:
        means = engine.episode_means(bits, 0, examples, budget)
    except Impossible as error:
        means = engine.episode_means(bits, 0, examples[: error.position + 1], budget)
    # An example keeps the share of the version space that gives its label.
    counts = [1 << bits]
    for p, (_, y) in zip(means, examples, strict=False):
        counts.append(int(counts[-1] * (p if y else 1 - p)))
    if noise:
        counts += [0] * (len(examples) - len(means))
        means = engine.episode_means(bits, noise, examples, budget)
    if w is None and noise and not counts[-1]:
        w = _fewest_errors(problem, budget)
    elif w is None:
        (w,) = engine.sample(bits, 0, examples[: sum(map(bool, counts)) - 1], 1, 0, budget)
    clean = (rule.label(w) for rule, _ in examples)
    rows = zip(problem.context, means, counts[1:], clean, strict=False)
    rounds = _rounds([*rows], noise, budget)
    return Trace([*rounds], noise, counts[0], format_description(bits, w), bits)


def _fewest_errors(problem: Problem, budget: Budget) -> int:
    """Find a description with the fewest errors on the context."""
    bits, examples, family = problem.bits, problem.examples, problem.family
    reads = sum(len(rule.reads) for rule, _ in examples)
    # At this noise rate, all but 2^-64 of the posterior is on such descriptions.
    noise = Fraction(1, 2**65 << min(bits, reads))
    # A task file's long chain of short parities is not dense, and is quick to sample.
    dense = reads >= len(examples) * (_DENSE if family else max(_DENSE, bits / 16))
    if not (dense and all(map(is_parity, factors_of(bits, examples, (), budget.after())[0]))):
        return engine.sample(bits, noise, examples, 1, 0, budget)[0]
    # Dense parities are far harder to sample than to count, so each bit takes its likelier value.
    # While best fits disagree, one more example settles the most doubtful bit.
    singles = [engine.parity([bit]) for bit in range(bits)]
    while True:
        means = engine.posterior_means(bits, noise, examples, singles, budget)
        doubts = [float(min(p, 1 - p)) for p in means]
        if sum(doubts) < 1 / 4:
            return sum(round(p) << bit for bit, p in enumerate(means))
        bit = doubts.index(max(doubts))
        examples.append((singles[bit], 2 * means[bit] >= 1))


def _description(w: Any, bits: int) -> int:
    text = w.strip() if isinstance(w, str) else "".join("01"[bit] for bit in labels("w", w))
    if len(text) != bits or text.strip("01"):
        raise InvalidInput(f"w: must be {bits} digits 0 or 1, bit 0 first, not {quote(text)}")
    return parse_description(text)


def _trace_finite(
    source: "FiniteClass", X: Array, y: Array, names: Iterable[str], w: Any, budget: Budget
) -> Trace:
    masses = source.filter([X], y, budget).masses(range(len(y)))
    means = [ratio(one, zero + one) for zero, one in masses if zero + one]
    places, (allowed,) = source.inputs.places(X[: len(means)]), source.prior.nonzero()
    errors, counts = 0 * allowed, []
    for place, label in zip(places, y, strict=False):
        after = errors + (source.labels.of([place], slice(None))[0, allowed] != label)
        counts.append(int((after == 0).sum()))
        # An impossible round plays no part in the choice of w.
        if source.noise or counts[-1]:
            errors = after
    if w is None:
        w = max(allowed[errors == errors.min()], key=source.prior.__getitem__)
    if (w := whole_number("w", w)) not in allowed:
        raise InvalidInput(f"w: the prior allows no hypothesis with the number {w}")
    clean = source.labels.of(places, slice(w, w + 1)).ravel().tolist()
    rows = zip(zip(names, y.tolist(), strict=True), means, counts, clean, strict=False)
    rounds = _rounds([*rows], source.noise, budget)
    bound = _log2(source.prior.sum(), source.prior[w])
    return Trace([*rounds], source.noise, len(allowed), w, bound)


def _rounds(
    rows: list[tuple[tuple[str, bool], Fraction, int, bool]], noise: Fraction, budget: Budget
) -> Iterator[Round]:
    """Yield a round for each row: an example, its posterior mean, |VS| after it, and w's label."""
    length = len(rows) * (noise.denominator - 1).bit_length()
    budget.charge(
        len(rows) * (costs.long_divisor(length) + 2 * costs.product_seconds(length)),
        len(rows) * (_ROUND_BYTES + 2 * costs.integer_bytes(length)),
        what="with an exact mixture for each round, this job",
        advice="Use fewer examples",
    )
    mistakes, mixture, likelihood = 0, Fraction(1), Fraction(1)
    for t, ((x, y), p, count, clean) in enumerate(rows, start=1):
        budget.progress(t / len(rows))
        _, _, p_hat, bayes = Prediction.of(x, p, noise)
        predicted, true = p_hat if y else 1 - p_hat, 1 - noise if clean == y else noise
        mistakes += bayes != y
        # This is thm:risk/4.1.
        mixture = ratio(
            mixture.numerator * predicted.numerator, mixture.denominator * predicted.denominator
        )
        likelihood *= true
        term = total = kl = None
        if mixture and not true:
            raise InvalidInput(f"w: without noise it must fit the context, but errs in round {t}")
        if mixture:
            term, total = _log2(true, predicted), _log2(likelihood, mixture)
            if bayes != clean:
                kl = float(spec.binary_kl(1 - noise if clean else noise, p_hat))
        yield Round(
            x,
            p_hat,
            bayes,
            int(y),
            bayes != y,
            mistakes,
            count,
            mixture,
            int(clean),
            term,
            total,
            kl,
        )


def _log2(a: Fraction, b: Fraction) -> float:
    """Return log₂(a/b) for terms of any length, rounded so that it passes no whole number."""
    above, below = a.numerator * b.denominator, a.denominator * b.numerator
    shift = above.bit_length() - below.bit_length()
    return shift + math.log2((above << max(-shift, 0)) / (below << max(shift, 0)))
