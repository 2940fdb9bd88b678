"""Compares `algorithms` with Lean's programs, and what they count with Lean's definitions.

A program that draws is given the same numbers on both sides, so the two must agree draw for draw.
"""

from collections.abc import Callable
from random import Random

from bayesicl import algorithms, spec
from bayesicl.algorithms import enumerate_profile, enumerate_versions, sample_level, sample_version
from bayesicl.crosscheck.mirrors import Calls, Cases, Forms, mirror, namesakes
from bayesicl.steps.comparison import Side, at
from bayesicl.steps.instance import Instance
from bayesicl.steps.interpreter import interpreted_query, require_interpretable
from bayesicl.steps.registry import require_fit, require_noise


@namesakes("withPositive", "splitProfile")
def _query_label_and_level(i: Instance) -> Cases:
    for x in i.task.queries[:1]:
        yield {"x": x, "y": i.seed % 3 > 0, "j": i.seed % (len(i.task.context) + 1)}


@mirror("recoverSplit")
def _recover_split(i: Instance) -> Calls:
    j, random = i.seed % 4, Random(i.seed)
    c, c_plus = (random.choices(range(9), k=j + 1) for _ in range(2))
    split = spec.recover_split(c.__getitem__, c_plus.__getitem__, j)
    yield split, {"c": c, "cPlus": c_plus, "j": j}


@namesakes("factParameter", "sizeParameter", "fairBits")
def _sizes(i: Instance) -> Cases:
    # Each of a parameter's three terms is the largest at one of these localities.
    m = len(i.task.context)
    for k, locality in enumerate((0, 2, 4 * m + 5)):
        yield {"locality": locality, "m": m, "k": k}


@namesakes("contextFormula")
def _rules(i: Instance) -> Cases:
    require_interpretable(i.task)
    yield {"rule": Forms(i.task.rules.__getitem__)}


@namesakes("modelCount", "isNormalForm")
def _formula_before_and_after_reduction(i: Instance) -> Cases:
    require_interpretable(i.task)
    N, S = i.task.bits, i.task.examples
    for bits, formula in (N, algorithms.build_formula(N, S)), algorithms.reduce_context(N, S)[0]:
        yield {"locality": i.task.locality, "bits": bits, "N": bits, "formula": formula}


class _Call:
    """The arguments of one call of an algorithm, and the numbers that it has drawn."""

    def __init__(self, i: Instance, x: str) -> None:
        self.bits, self.S = i.task.bits, i.task.examples
        self.question = self.bits, self.S, i.task.rules[x]
        self.noise = i.noise
        self.k = i.seed % 7
        self.j = spec.errors(i.h, i.task.context, i.seed % 2**self.bits)
        self.draws: list[int] = []
        self._random = Random(i.seed)

    def draw(self, n: int) -> int:
        self.draws.append(self._random.randrange(n))
        return self.draws[-1]


def _program(name: str, algorithm: Callable[[_Call], Side]) -> None:
    @mirror(name)
    def calls(i: Instance) -> Calls:
        if name in ("sampleVersion", "noiselessBayes", "noiselessGibbs"):
            require_fit(i.task)
        if name in ("noisyBayes", "noisyGibbs", "fairBitGibbs"):
            require_noise(i)
        x = interpreted_query(i)
        call = _Call(i, x)
        result = algorithm(call)
        yield result, at(locality=i.task.locality, x=x, j=call.j, k=call.k, draws=call.draws)


def _reduced(c: _Call) -> Side:
    (used, formula), factor = algorithms.reduce_context(c.bits, c.S)
    return (tuple(range(used)), formula), factor


_program("enumerateVersions", lambda c: enumerate_versions(c.bits, c.S))
_program("enumerateProfile", lambda c: enumerate_profile(c.bits, c.S))
_program("sampleVersion", lambda c: sample_version(c.bits, c.S, c.draw))
_program("sampleLevel", lambda c: sample_level(c.bits, c.S, c.j, c.draw))
_program("countBoth", lambda c: algorithms.count_both(enumerate_versions, *c.question))
_program(
    "noiselessBayes",
    lambda c: algorithms.bayes_from(algorithms.noiseless_mean(enumerate_versions, *c.question)),
)
_program(
    "noiselessGibbs", lambda c: algorithms.noiseless_gibbs(sample_version, *c.question, c.draw)
)
_program(
    "noisyMean",
    lambda c: algorithms.profile_quotient(
        *algorithms.count_both(enumerate_profile, *c.question), c.noise
    ),
)
_program(
    "noisyBayes",
    lambda c: algorithms.bayes_from(algorithms.noisy_mean(enumerate_profile, *c.question, c.noise)),
)
_program(
    "noisyGibbs",
    lambda c: algorithms.noisy_gibbs(enumerate_profile, sample_level, *c.question, c.noise, c.draw),
)
_program(
    "fairBitGibbs",
    lambda c: algorithms.fair_bit_gibbs(
        algorithms.noisy_mean(enumerate_profile, *c.question, c.noise), c.k, c.draw
    ),
)
_program("buildFormula", lambda c: (tuple(range(c.bits)), algorithms.build_formula(c.bits, c.S)))
_program("reduceContext", _reduced)
_program(
    "fromCount",
    lambda c: algorithms.count_both(algorithms.count_versions(spec.model_count), *c.question),
)
