"""Compares `spec` with Lean on other priors, their entropy and the sharper bound."""

from fractions import Fraction

from bayesicl import spec
from bayesicl.crosscheck.mirrors import PRECISION, Calls, Cases, Forms, mirror, namesakes
from bayesicl.spec.validation import A
from bayesicl.steps.dependent import dependent
from bayesicl.steps.instance import Instance
from bayesicl.steps.registry import require


def listed(law: spec.Dist[A]) -> list[tuple[A, Fraction]]:
    """List a law in an awkward way that Lean allows: with a repeat, and a weight of 0."""
    (a, p), *rest = law.outcomes.items()
    return [(a, p / 3), (a, Fraction(0)), *rest, (a, 2 * p / 3)]


def seeded_prior(i: Instance) -> Forms:
    """Return the prior that the instance's seed draws."""
    prior = dependent(i).prior
    return Forms(prior, [(0, Fraction(0)), *listed(prior)])


@namesakes("priorPosterior", "priorBayesRisk", "priorGibbsRisk", "entropy")
def _once(i: Instance) -> Cases:
    yield {"prior": seeded_prior(i), "m": i.length}


@namesakes("priorMean", "priorBayesLearner", "priorGibbsLearner")
def _each_query(i: Instance) -> Cases:
    chance = spec.mixture(i.h, dependent(i).prior, i.noise, i.context)
    require(chance, "The prior that the seed draws rules the context out.")
    for x in i.queries:
        yield {"prior": seeded_prior(i), "x": x}


@namesakes("sharperBound")
def _some_information(i: Instance) -> Cases:
    # The divisor 1 − H(η) is at least (1 − 2η)²/2, so this many bits of H(η) cancel at most.
    cancelled = 2 * int(1 / (1 - 2 * i.noise)).bit_length() + 1
    yield {"information": i.bits + Fraction(i.seed % 3, 3), "precision": PRECISION + cancelled}


@mirror("dictators")
def _dictators(i: Instance) -> Calls:
    w = i.seed % 2**i.bits
    for bit in range(i.bits + 1):
        yield spec.dictators(i.bits)(w, bit), {"w": w, "i": bit}
