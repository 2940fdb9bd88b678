"""Measures the constants of `bayesicl.costs`. Run it as `python -m benchmarks.costs [NAME ...]`.

Each has a job whose estimate it makes up much of. The job is timed, and the constant is scaled by
the time over the estimate. The constants of the published tasks are left to `benchmarks.suite`.
"""

import json
import os
import random
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from fractions import Fraction
from functools import partial
from math import ceil
from operator import add, mul
from pathlib import Path
from unittest.mock import patch

import numpy as np

from bayesicl import Family, costs, engine, exact_risk
from bayesicl.cli.app import app
from bayesicl.cli.output import print_json, require_printable
from bayesicl.engine import Mask, Options, parity, threshold, totals
from bayesicl.engine.door import factors_of
from bayesicl.engine.jobs import Weights
from bayesicl.engine.methods import ordering
from bayesicl.engine.methods.elimination import residues
from bayesicl.engine.methods.elimination.search import cheapest_tree
from bayesicl.engine.native.layout import lay_out
from bayesicl.exact import format_fraction, ratio
from bayesicl.limits import Budget
from bayesicl.progress import silent
from bayesicl.task.file import parse_task
from benchmarks.instances import planted
from benchmarks.markdown import duration, row, table
from benchmarks.measure import cpu_seconds
from benchmarks.solvers import TENTH, warm_up

Job = Callable[[], object]
_NUDGE = 1.001
_random = random.Random(0)


def _weigh(method: str | None, bits: int, examples: list, noise: object = TENTH, times: int = 1):
    options = Options(method=method, threads=1)
    return lambda: [engine.total_weight(bits, noise, examples, options) for _ in range(times)]


def _planted(method: str, bits: int, length: int, window=None, noise=TENTH, times: int = 1) -> Job:
    return _weigh(method, bits, planted(bits, length, noise, 1, window), noise, times)


def _wide(method: str, bits: int, length: int, noise: object, rule: Callable[[int], object]) -> Job:
    w, rules = _random.getrandbits(bits), [rule(bits) for _ in range(length)]
    return _weigh(method, bits, [(x, x.label(w)) for x in rules], noise)


def _parity(bits: int) -> object:
    return parity(Mask(_random.getrandbits(bits)))


def _majority(bits: int) -> object:
    return threshold(range(bits), _random.choices([-1, 1], k=bits), 0)


def _disjunction(bits: int) -> object:
    return threshold(_random.sample(range(bits), bits // 2), [1] * (bits // 2), 1)


def _step(work: Job, estimate: Callable[[], float], times: int = 1) -> Job:
    """A job of a step that its caller would charge for."""

    def job() -> None:
        Budget.of(None).charge(times * estimate())
        for _ in range(times):
            work()

    return job


def _orders(by_kernel: bool) -> Job:
    errors = factors_of(40, planted(40, 80, TENTH, 1), (), Budget.of(None))[0]
    if by_kernel:
        search = partial(cheapest_tree, lay_out(errors), np.arange(40), 5000)
        return _step(search, lambda: 5000 * costs.SEARCHED_BIT * (40 + 80 / 4))
    search = partial(ordering.search_within, 40, errors, 0, 0)
    return _step(search, lambda: ordering.pass_seconds(40, 80), 200)


def _long(operation: Callable[[int, int], object], bits: int, estimate: Callable[[], float]) -> Job:
    work = partial(operation, _random.getrandbits(bits), _random.getrandbits(bits))
    return _step(work, estimate, ceil(0.05 / estimate()))


def _printing(bits: int, count: int) -> Job:
    numbers = [_random.getrandbits(bits) for _ in range(count)]
    return lambda: (
        require_printable(Budget.of(None), numbers),
        print_json(list(map(format_fraction, numbers))),
    )


def _sample(bits: int, examples: list, count: int) -> Job:
    return partial(engine.sample, bits, TENTH, examples, count, 0)


def _reading(inputs: int, reads: int, weight: str = "1", examples: int = 0, spaces: int = 0) -> Job:
    one = {"reads": list(range(reads)), "table": "01" * 2 ** (reads - 1), "weight": weight}
    task = {"bits": reads, "noise": "1/10", "inputs": {f"x{i}": one for i in range(inputs)}}
    text = json.dumps(task | {"context": [["x0", 1]] * examples}) + " " * spaces
    return partial(parse_task, text.encode())


def _command(line: str) -> Job:
    return partial(app, line.split(), standalone_mode=False)


def _unrelated(bits: int, each: int) -> list:
    return [(parity([bit]), True) for bit in range(bits) for _ in range(each)]


JOBS: dict[str, Callable[[], Job]] = {
    "FACTOR_BYTE": lambda: _weigh(None, 1, _unrelated(1, 20_000), 0),
    "COUNT": lambda: _step(
        partial(totals.weigh, [5] * 30, Weights(9, 1)), lambda: 30 * costs.COUNT, 5000
    ),
    "LONG_PRODUCT_BIT": lambda: _long(
        lambda a, b: totals.product([(a, 1), (b, 1)]), 10**6, lambda: costs.long_product(2e6)
    ),
    "LONG_DIVISOR_BIT": lambda: _long(ratio, 10**6, lambda: costs.long_divisor(1e6)),
    "BITSET_OPERATION": lambda: _planted("bitsets", 8, 1000),
    "BITSET_DIGIT": lambda: _planted("bitsets", 20, 40),
    "NUMPY_TABLE": lambda: _planted("tables", 100, 100, window=3, times=10),
    "NUMPY_ROW": lambda: _planted("tables", 30, 50),
    "ORDERED_BIT": lambda: _orders(by_kernel=False),
    "KERNEL_CALL": lambda: _planted("elimination", 4, 4, times=200),
    "PROGRAM_FACTOR": lambda: _planted("enumeration", 6, 300, times=20),
    "SEARCHED_BIT": lambda: _orders(by_kernel=True),
    "RESIDUE_PRODUCT": lambda: _planted("elimination", 44, 96),
    "RECOVERED_RESIDUE": lambda: _step(
        partial(residues.basis_of(20).recover, [[3**30] * 20] * 2000, silent),
        lambda: residues.seconds(20, 2000),
    ),
    "SWEEP_STATE": lambda: _planted("enumeration", 30, 120),
    "SWEEP_UPDATE": lambda: _wide("enumeration", 24, 100, TENTH, _majority),
    "SIEVE_ENTRY": lambda: _wide("enumeration", 28, 8, 0, _majority),
    "DIAGRAM_OPERATION": lambda: _wide("diagram", 200, 1, 0, _majority),
    "DIAGRAM_NODE": lambda: _wide("diagram", 100, 17, 0, _disjunction),
    "DIAGRAM_VISIT": lambda: _wide("diagram", 30, 9, TENTH, _disjunction),
    "EQUATION": lambda: _wide("linear", 1000, 1000, 0, _parity),
    "EQUATION_DIGIT": lambda: _wide("linear", 50_000, 600, 0, _parity),
    "SUM_STATE": lambda: _wide("sums", 60, 4, 0, _disjunction),
    "DRAWN_ROW": lambda: _sample(20_000, [], 1),
    "DRAWN_BIT": lambda: _sample(200, [], 20_000),
    "LOGARITHM_ROW": lambda: _sample(36, planted(36, 72, TENTH, 1), 1),
    "READ_BYTE": lambda: _reading(1, 1, spaces=10**7),
    "READ_VALUE": lambda: _reading(1, 1, examples=50_000),
    "READ_DIGIT": lambda: _reading(200, 1, weight="7" * 900),
    "READ_INPUT": lambda: _reading(3000, 1),
    "TABLE_ROW": lambda: _reading(30, 16),
    "PRINTED_NUMBER": lambda: _printing(60, 20_000),
    "PRINTED_BIT": lambda: _printing(10**6, 3),
    "PRINTED_LITERAL": lambda: _command(f"cnf --family parities --bits 16 --context {'1' * 16}:1"),
    "PRINTED_CLAUSE": lambda: _command("sample --family dictators --bits 2 --count 99999 --seed 0"),
    "SHORT_SUM": lambda: _step(
        lambda terms=list(range(10**5)): list(map(add, terms, terms)),
        lambda: 1e5 * costs.SHORT_SUM,
        20,
    ),
    "SUM_BIT": lambda: _long(add, 10**6, lambda: costs.SUM_BIT * 1e6),
    "KARATSUBA_DIGIT": lambda: _long(mul, 10**5, lambda: costs.product_seconds(2e5)),
    "LONG_BIT_PAIR": lambda: _long(Fraction, 10**5, lambda: costs.LONG_BIT_PAIR * 1e10),
    "FRACTION": lambda: _long(Fraction, 60, lambda: costs.FRACTION),
    "CURVE_STEP": lambda: partial(exact_risk, Family("majorities", 5), 4, progress=False),
    "CURVE_INPUT": lambda: partial(
        exact_risk, Family("local-tables", 8, reads=2), 0, progress=False
    ),
}
"""For each constant, what sets its job up."""


def _run(job: Job) -> tuple[float, float]:
    """The seconds that a job charges, and those that it takes."""
    charged, charge = [], Budget.charge

    def noting(budget: Budget, seconds: float = 0, *more: float, **named: object) -> None:
        charged.append(seconds)
        charge(budget, seconds, *more, **named)

    with (
        patch.object(Budget, "charge", noting),
        Path(os.devnull).open("w", encoding="utf-8") as nowhere,
        redirect_stdout(nowhere),
    ):
        started = cpu_seconds()
        job()
        return sum(charged), cpu_seconds() - started


def main() -> None:
    """Print a row for each constant that the command line names, or for all."""
    if unknown := set(sys.argv[1:]) - set(JOBS):
        sys.exit(f"{', '.join(sorted(unknown))}: must be among {', '.join(JOBS)}")
    warm_up("profile", "engine")
    table("Costs", "Constant", "Value", "Its share", "Estimate", "Time", "Value that would fit")
    for name in sys.argv[1:] or JOBS:
        job, value = JOBS[name](), getattr(costs, name)
        with patch.object(costs, name, value * _NUDGE):
            nudged, _ = _run(job)
        estimate, seconds = _run(job)
        share = (nudged / estimate - 1) / (_NUDGE - 1)
        fitted = f"{value * seconds / estimate:.1e}"
        row(name, f"{value:.1e}", f"{share:.0%}", duration(estimate), duration(seconds), fitted)
    if not sys.argv[1:]:
        others = [name for name in vars(costs) if name.isupper() and name not in JOBS]
        print("\nNot measured here:", ", ".join(others))


if __name__ == "__main__":
    main()
