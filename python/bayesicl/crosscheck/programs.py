"""Compares what the algorithms count with Lean's definitions, and `algorithms` with its programs.

A program that draws is given the same numbers on both sides, so the two must agree draw for draw.
"""

from collections.abc import Callable
from random import Random

from bayesicl import algorithms, spec
from bayesicl.algorithms import enumerate_profile, enumerate_versions, sample_level, sample_version
from bayesicl.crosscheck.mirrors import Calls, mirror
from bayesicl.steps.comparison import Side, at
from bayesicl.steps.instance import Instance
from bayesicl.steps.interpreter import interpreted_query, require_interpretable
from bayesicl.steps.registry import require_fit, require_noise


def _some_level(i: Instance) -> int:
    return i.seed % (len(i.task.context) + 1)


def _formulas(i: Instance) -> list[tuple[int, spec.Formula]]:
    """Γ_S before and after its reduction, each with its number of variables."""
    require_interpretable(i.task)
    bits, S = i.task.bits, i.task.examples
    return [(bits, algorithms.build_formula(bits, S)), algorithms.reduce_context(bits, S)[0]]


@mirror("withPositive")
def _with_positive(i: Instance) -> Calls:
    for x in i.task.queries[:1]:
        yield spec.with_positive(i.task.context, x), {"x": x}


@mirror("splitProfile")
def _split_profile(i: Instance) -> Calls:
    j, y = _some_level(i), i.seed % 3 > 0
    for x in i.task.queries[:1]:
        yield spec.split_profile(i.h, i.task.context, x, y, j), {"x": x, "y": y, "j": j}


@mirror("recoverSplit")
def _recover_split(i: Instance) -> Calls:
    j, random = i.seed % 4, Random(i.seed)
    c, c_plus = (random.choices(range(9), k=j + 1) for _ in range(2))
    split = spec.recover_split(c.__getitem__, c_plus.__getitem__, j)
    yield split, {"c": c, "cPlus": c_plus, "j": j}


@mirror("sizeParameter")
def _size_parameter(i: Instance) -> Calls:
    # The square is the largest term only where κ is far above m.
    locality, m = i.task.locality ** (1 + i.seed % 3), len(i.task.context)
    yield spec.size_parameter(locality, m), {"locality": locality, "m": m}


@mirror("contextFormula")
def _context_formula(i: Instance) -> Calls:
    require_interpretable(i.task)
    yield spec.context_formula(i.task.rules.__getitem__, i.task.context), {}


@mirror("modelCount")
def _model_count(i: Instance) -> Calls:
    for bits, formula in _formulas(i)[:1]:
        yield spec.model_count(bits, formula), {"N": bits, "formula": formula}


@mirror("isNormalForm")
def _is_normal_form(i: Instance) -> Calls:
    for bits, formula in _formulas(i):
        arguments = {"locality": i.task.locality, "N": bits, "formula": formula}
        yield spec.is_normal_form(i.task.locality, bits, formula), arguments


@mirror("fairBits")
def _fair_bits(i: Instance) -> Calls:
    yield spec.fair_bits(i.seed % 3), {"k": i.seed % 3}


class _Call:
    """The arguments of one call of an algorithm, and the numbers that it has drawn."""

    def __init__(self, i: Instance, x: str) -> None:
        self.bits, self.S, self.x = i.task.bits, i.task.examples, i.task.rules[x]
        self.noise = i.noise
        self.k = i.seed % 7
        self.j = spec.errors(i.h, i.task.context, i.seed % 2**self.bits)
        self.draws: list[int] = []
        self._random = Random(i.seed)

    def draw(self, n: int) -> int:
        self.draws.append(self._random.randrange(n))
        return self.draws[-1]

    @property
    def question(self) -> tuple[int, algorithms.Examples, spec.Rule]:
        return self.bits, self.S, self.x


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
