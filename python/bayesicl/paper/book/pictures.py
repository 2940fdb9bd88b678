"""The four pictures of the bounds at work, on a few families or on the reader's task.

The points come from `trace`, `exact_risk` and `risk_bounds`. Floats only draw them.
"""

import functools
import math
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate

from bayesicl import spec
from bayesicl.baseline.bounds import risk_bounds
from bayesicl.baseline.curves import exact_risk
from bayesicl.baseline.traces import Trace, trace_problem
from bayesicl.errors import Refused
from bayesicl.limits import Options
from bayesicl.paper.book.charts import Chart, Series
from bayesicl.sources.families import Family
from bayesicl.sources.problems import Problem
from bayesicl.task import Task

CLASSES = {
    "dictators": "An input names one bit of $w$, and its label is that bit.",
    "parities": "An input names two bits of $w$, and its label is 1 if they differ.",
    "disjunctions": "An input names two bits of $w$, and its label is 1 if either is.",
}
NOISE_RATES = (Fraction(0), Fraction(1, 20), Fraction(1, 5))
EPISODE_BITS, ROUNDS = 6, 20
RISK_BITS, LONGEST = 3, 15
_RISK_SECONDS = 10
# Near η = 1/2 the bounds pass the largest float.
_HIGHEST = 1e9


@dataclass(frozen=True)
class Pictures:
    """The charts for one class at one noise rate. `family` is empty for the reader's task.

    `traced` is an episode at that noise rate, and `clean` is the same without noise.
    """

    family: str
    noise: Fraction
    traced: Trace
    clean: Trace
    halving: Chart
    telescope: Chart
    risks: list[Chart]


@functools.cache
def of_families() -> list[Pictures]:
    """Draw the pictures of every family in `CLASSES` at every noise rate."""
    sets = []
    for name in CLASSES:
        # Few inputs keep long exact risk curves cheap.
        reads = 1 if name == "dictators" else 2
        for noise in NOISE_RATES:
            family = Family(name, EPISODE_BITS, noise, reads=reads)
            problem = Problem.drawn(family, ROUNDS, seed=1)
            sets.append(_pictures(name, problem, Family(name, RISK_BITS, noise, reads=reads)))
    return sets


def of_task(task: Task) -> Pictures:
    """Draw the pictures of a task, on its context or, if that is empty, on a random one."""
    drawn = spec.seeded_episode(task.h, task.distribution, task.noise, ROUNDS, 1)
    problem = replace(Problem.of_task(task), context=task.context or drawn.context)
    return _pictures("", problem, task)


def _pictures(name: str, problem: Problem, source: Family | Task) -> Pictures:
    traced = clean = trace_problem(problem)
    if problem.noise:
        context = tuple((r.input, bool(r.clean_label)) for r in traced.rounds)
        clean = trace_problem(replace(problem, noise=Fraction(0), context=context), traced.w)
    charts = _halving(clean), _telescope(traced)
    return Pictures(name, problem.noise, traced, clean, *charts, _risks(source))


def _halving(traced: Trace) -> Chart:
    rounds, N = [r for r in traced.rounds if r.mixture], traced.bound
    sizes = [*enumerate([N, *(math.log2(r.version_space) for r in rounds)])]
    marks = [size for size, r in zip(sizes[1:], rounds, strict=True) if r.mistake]
    most = [*enumerate([N, *(N - r.mistakes for r in rounds)])]
    series = [
        Series(r"$|\mathrm{VS}(S_t)|$", "bayes", sizes),
        Series("after a mistake", "marks", marks),
        Series("$2^{N-r}$, after $r$ mistakes", "appendix", most),
    ]
    return Chart("examples seen, t", "descriptions left", series, N or 1, doubling=True)


def _telescope(traced: Trace) -> Chart:
    sums = [*enumerate([0, *(r.total for r in traced.rounds if r.total is not None)])]
    series = [
        Series(r"the sum of $\log(P_w/Q)$", "bayes", sums),
        Series("$N$", "appendix", [(t, traced.bound) for t, _ in sums]),
    ]
    return Chart("rounds, t", "sum of the terms, in bits", series, traced.bound + 0.5)


def _risks(source: Family | Task) -> list[Chart]:
    """Draw the excess risks and their sums, as far as they are quick to compute."""
    for longest in (LONGEST, 7, 3, 1):
        with suppress(Refused):
            curves = exact_risk(source, longest, options=Options(seconds=_RISK_SECONDS))
            break
    else:
        return []
    bounds = risk_bounds(source, longest)
    series = [
        Series(label, style, [*enumerate(min(float(v - source.noise), _HIGHEST) for v in values)])
        for label, style, values in (
            ("Bayes", "bayes", curves.bayes),
            ("Gibbs", "gibbs", curves.gibbs),
            ("the appendix's bound, for Bayes", "appendix", bounds.appendix),
            ("the sharper bound, for both", "sharper", bounds.sharper),
        )
    ]
    sums = [replace(s, points=[*enumerate(accumulate(y for _, y in s.points))]) for s in series[:2]]
    # The bound on the sum is the bound on one risk at m = 0.
    sums += [replace(s, points=[(m, s.points[0][1]) for m, _ in s.points]) for s in series[2:]]
    top = 1.08 * series[2].points[0][1] or 1
    return [
        Chart("examples seen, m", "risk − η", series, 1),
        Chart("examples seen, m", "sum of risk − η up to m", sums, top),
    ]
