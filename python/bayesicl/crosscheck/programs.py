"""Compares `algorithms` with Lean's programs, and what they count with Lean's definitions.

A program that draws is given the same numbers on both sides, so the two must agree draw for draw.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from random import Random

from bayesicl import spec
from bayesicl.algorithms import (
    bayes_from,
    build_formula,
    count_both,
    count_versions,
    enumerate_profile,
    enumerate_versions,
    fair_bit_gibbs,
    noiseless_gibbs,
    noiseless_mean,
    noisy_gibbs,
    noisy_mean,
    profile_quotient,
    reduce_context,
    sample_level,
    sample_version,
)
from bayesicl.crosscheck.mirrors import Calls, Cases, Forms, mirror, namesakes
from bayesicl.steps.cited_facts import some_level
from bayesicl.steps.comparison import Side, at
from bayesicl.steps.instance import Instance
from bayesicl.steps.interpreter import interpreted_query, require_interpretable
from bayesicl.steps.registry import require_fit, require_noise


@namesakes("withPositive", "splitProfile")
def _query_label_and_level(i: Instance) -> Cases:
    for x in i.queries[:1]:
        yield {"x": x, "y": i.seed % 3 > 0, "j": i.seed % (len(i.context) + 1)}


@mirror("recoverSplit")
def _recover_split(i: Instance) -> Calls:
    j = i.seed % 4
    random = Random(i.seed)
    c, c_plus = (random.choices(range(9), k=j + 1) for _ in range(2))
    split = spec.recover_split(c.__getitem__, c_plus.__getitem__, j)
    yield split, {"c": c, "cPlus": c_plus, "j": j}


@namesakes("factParameter", "sizeParameter", "fairBits")
def _sizes(i: Instance) -> Cases:
    # Each of a parameter's three terms is the largest at one of these localities.
    m = len(i.context)
    for k, locality in enumerate((0, 2, 4 * m + 5)):
        yield {"locality": locality, "m": m, "k": k}


@namesakes("contextFormula")
def _rules(i: Instance) -> Cases:
    require_interpretable(i.task)
    yield {"rule": Forms(i.task.rules.__getitem__)}


@namesakes("modelCount", "isNormalForm")
def _formula_before_and_after_reduction(i: Instance) -> Cases:
    require_interpretable(i.task)
    N, S = i.bits, i.task.examples
    for bits, formula in (N, build_formula(N, S)), reduce_context(N, S)[0]:
        yield {"locality": i.task.locality, "bits": bits, "N": bits, "formula": formula}


class _Call:
    """The arguments of one call of an algorithm, and the numbers that it has drawn."""

    def __init__(self, i: Instance, x: str) -> None:
        self.bits, self.S = i.bits, i.task.examples
        self.question = self.bits, self.S, i.task.rules[x]
        self.noise = i.noise
        self.k = i.seed % 7
        self.j = some_level(i.task, i.seed)
        self.draws: list[int] = []
        self._random = Random(i.seed)

    def draw(self, n: int) -> int:
        self.draws.append(self._random.randrange(n))
        return self.draws[-1]


def _run_program(name: str, i: Instance) -> Calls:
    if name in ("sampleVersion", "noiselessBayes", "noiselessGibbs"):
        require_fit(i.task)
    if name in ("noisyBayes", "noisyGibbs", "fairBitGibbs"):
        require_noise(i)
    x = interpreted_query(i)
    call = _Call(i, x)
    yield _PROGRAMS[name](call), at(x=x, j=call.j, k=call.k, draws=call.draws)


def _reduced(c: _Call) -> Side:
    (used, formula), factor = reduce_context(c.bits, c.S)
    return (tuple(range(used)), formula), factor


def _noisy_mean(c: _Call) -> Fraction:
    return noisy_mean(enumerate_profile, *c.question, c.noise)


_PROGRAMS: dict[str, Callable[[_Call], Side]] = {
    "enumerateVersions": lambda c: enumerate_versions(c.bits, c.S),
    "enumerateProfile": lambda c: enumerate_profile(c.bits, c.S),
    "sampleVersion": lambda c: sample_version(c.bits, c.S, c.draw),
    "sampleLevel": lambda c: sample_level(c.bits, c.S, c.j, c.draw),
    "countBoth": lambda c: count_both(enumerate_versions, *c.question),
    "noiselessBayes": lambda c: bayes_from(noiseless_mean(enumerate_versions, *c.question)),
    "noiselessGibbs": lambda c: noiseless_gibbs(sample_version, *c.question, c.draw),
    "noisyMean": lambda c: profile_quotient(*count_both(enumerate_profile, *c.question), c.noise),
    "noisyBayes": lambda c: bayes_from(_noisy_mean(c)),
    "noisyGibbs": lambda c: noisy_gibbs(
        enumerate_profile, sample_level, *c.question, c.noise, c.draw
    ),
    "fairBitGibbs": lambda c: fair_bit_gibbs(_noisy_mean(c), c.k, c.draw),
    "buildFormula": lambda c: (tuple(range(c.bits)), build_formula(c.bits, c.S)),
    "reduceContext": _reduced,
    "fromCount": lambda c: count_both(count_versions(spec.model_count), *c.question),
}
for _name in _PROGRAMS:
    mirror(_name)(partial(_run_program, _name))
