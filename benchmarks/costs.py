"""Measures the timing constants. Run it as `python -m benchmarks.costs [NAME ...]`.

Each constant has a job whose estimate it makes up much of. The job is timed, and the constant is
scaled by the time over the estimate.
"""

import random
import subprocess
import sys
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import ceil
from operator import add, mul
from unittest.mock import patch

import numpy as np

from bayesicl import Cost, costs, engine
from bayesicl.baseline.batches import Batch
from bayesicl.engine import Mask, Options, parity, threshold, totals
from bayesicl.engine.examples import factors_of
from bayesicl.engine.jobs import NOISELESS, Job, Odds
from bayesicl.engine.methods import ordering
from bayesicl.engine.methods.elimination.search import cheapest_tree
from bayesicl.engine.native.layout import lay_out
from bayesicl.exact import ratio
from bayesicl.limits import Budget
from bayesicl.sources import costs as source_constants
from benchmarks import source_costs
from benchmarks.instances import planted
from benchmarks.markdown import duration, row, table
from benchmarks.measure import cpu_seconds
from benchmarks.solvers import TENTH, warm_up

Timed = Callable[[], object]
_NUDGE = 1.001
_random = random.Random(0)


def _weigh(method: str, bits: int, examples: list, noise: object, times: int = 1) -> Timed:
    options = Options(method=method, threads=1)
    return lambda: [engine.total_weight(bits, noise, examples, options) for _ in range(times)]


def _planted(method: str, bits: int, length: int, window=None, times: int = 1) -> Timed:
    return _weigh(method, bits, planted(bits, length, TENTH, 1, window), TENTH, times)


def _wide(method: str, bits: int, length: int, noise: object, rule: Callable) -> Timed:
    w, rules = _random.getrandbits(bits), [rule(bits) for _ in range(length)]
    return _weigh(method, bits, [(x, x.label(w)) for x in rules], noise)


def _parity(bits: int) -> object:
    return parity(Mask(_random.getrandbits(bits)))


def _majority(bits: int) -> object:
    return threshold(range(bits), _random.choices([-1, 1], k=bits), 0)


def _disjunction(bits: int) -> object:
    return threshold(_random.sample(range(bits), bits // 2), [1] * (bits // 2), 1)


def _step(step: Timed, estimate: Callable[[], float], times: int = 1) -> Timed:
    """Make a job of a step that its caller would charge for."""

    def job() -> None:
        Budget.of(None).charge(times * estimate())
        for _ in range(times):
            step()

    return job


def _orders(compiled: bool) -> Timed:
    errors = factors_of(40, planted(40, 80, TENTH, 1), (), Budget.of(None))[0]
    if compiled:
        search = partial(cheapest_tree, lay_out(errors), np.arange(40), 5000)
        return _step(search, lambda: 5000 * costs.SEARCHED_BIT * (40 + 80 / 4))
    job = Job(40, errors, NOISELESS, 80)
    return _step(partial(ordering.search, job, 0), partial(ordering.pass_seconds, job), 200)


def _long(operation: Callable, bits: int, estimate: Callable[[], float]) -> Timed:
    step = partial(operation, _random.getrandbits(bits), _random.getrandbits(bits))
    return _step(step, estimate, ceil(0.05 / estimate()))


def _loading() -> Timed:
    script = "from benchmarks.solvers import *; warm_up('profile', 'engine')"
    run = partial(subprocess.run, [sys.executable, "-c", script], check=True)
    return _step(run, lambda: costs.LOADING_KERNELS)


def _episodes(count: int) -> Timed:
    def run() -> None:
        list(Batch(None).run(lambda *_: None, range(count), count, Cost(0, 0)))

    return _step(run, lambda: count * costs.EPISODE)


JOBS: dict[str, Callable[[], Timed]] = {
    "PYTHON_STEP": lambda: _step(
        partial(totals.weigh, [5] * 30, Odds(9, 1)), lambda: 30 * costs.PYTHON_STEP, 5000
    ),
    "INTEGER_OPERATION": lambda: _wide("linear", 1000, 1000, 0, _parity),
    "LOGICAL_BIT": lambda: _planted("bitsets", 20, 40),
    "SUM_BIT": lambda: _long(add, 10**6, lambda: costs.sum_seconds(1e6)),
    "KARATSUBA_DIGIT": lambda: _long(mul, 10**5, lambda: costs.product_seconds(2e5)),
    "LONG_BIT_PAIR": lambda: _long(Fraction, 10**5, lambda: costs.fraction_seconds(1e5)),
    "LONG_PRODUCT_BIT": lambda: _long(
        lambda a, b: totals.product([(a, 1), (b, 1)]), 10**6, lambda: costs.long_product(2e6)
    ),
    "LONG_DIVISOR_BIT": lambda: _long(ratio, 10**6, lambda: costs.long_divisor(1e6)),
    "ORDERED_BIT": lambda: _orders(compiled=False),
    "SEARCHED_BIT": lambda: _orders(compiled=True),
    "NUMPY_TABLE": lambda: _planted("tables", 100, 100, window=3, times=10),
    "LOGARITHM_ROW": lambda: partial(engine.sample, 36, TENTH, planted(36, 66, TENTH, 1), 1000, 0),
    "RESIDUE_PRODUCT": lambda: _planted("elimination", 44, 96),
    "LOADING_KERNELS": _loading,
    "KERNEL_CALL": lambda: _planted("elimination", 4, 4, times=200),
    "KERNEL_FACTOR": lambda: _planted("enumeration", 6, 300, times=20),
    "SWEEP_STATE": lambda: _planted("enumeration", 30, 120),
    "SWEEP_UPDATE": lambda: _wide("enumeration", 24, 100, TENTH, _majority),
    "SIEVE_ENTRY": lambda: _wide("enumeration", 28, 8, 0, _majority),
    "DIAGRAM_NODE": lambda: _wide("diagram", 100, 17, 0, _disjunction),
    "DIAGRAM_VISIT": lambda: _wide("diagram", 30, 9, TENTH, _disjunction),
    "EPISODE": lambda: _episodes(20_000),
}
"""For each constant of `bayesicl.costs`, a function that sets its job up."""


MEASURED = {name: (costs, set_up) for name, set_up in JOBS.items()} | {
    name: (source_constants, set_up) for name, set_up in source_costs.JOBS.items()
}
"""For each timing constant of the package, its module and its job."""


def _run(job: Timed) -> tuple[float, float]:
    """Return the seconds that a job charges, and those that it takes."""
    charged, charge = [], Budget.charge

    def noting(budget: Budget, seconds: float = 0, *more: float, **named: object) -> None:
        charged.append(seconds)
        charge(budget, seconds, *more, **named)

    with patch.object(Budget, "charge", noting):
        started = cpu_seconds()
        job()
        return sum(charged), cpu_seconds() - started


def main() -> None:
    """Print a row for each constant that the command line names, or for all."""
    if unknown := set(sys.argv[1:]) - set(MEASURED):
        sys.exit(f"{', '.join(sorted(unknown))}: must be among {', '.join(MEASURED)}")
    warm_up("profile", "engine")
    table("Costs", "Constant", "Value", "Its share", "Estimate", "Time", "Value that would fit")
    for name in sys.argv[1:] or MEASURED:
        module, set_up = MEASURED[name]
        job, value = set_up(), getattr(module, name)
        with patch.object(module, name, value * _NUDGE):
            nudged, _ = _run(job)
        estimate, seconds = _run(job)
        share = (nudged / estimate - 1) / (_NUDGE - 1)
        fitted = f"{value * seconds / estimate:.1e}"
        row(name, f"{value:.1e}", f"{share:.0%}", duration(estimate), duration(seconds), fitted)


if __name__ == "__main__":
    main()
