"""Compares `spec` with Lean on other priors, their entropy and the sharper bound."""

from collections.abc import Callable
from fractions import Fraction

from bayesicl import spec
from bayesicl.crosscheck.mirrors import PRECISION, Calls, mirror
from bayesicl.errors import InvalidInput
from bayesicl.steps.dependent import dependent
from bayesicl.steps.instance import A, Context, Instance

Prior = spec.Dist[spec.Description]


def listed(law: spec.Dist[A]) -> list[tuple[A, Fraction]]:
    """A law as Lean may get it: with a repeat, and a weight of 0."""
    (a, p), *rest = law.outcomes.items()
    return [(a, p / 3), (a, Fraction(0)), *rest, (a, 2 * p / 3)]


def _listed(i: Instance) -> list[tuple[spec.Description, Fraction]]:
    return [(0, Fraction(0)), *listed(dependent(i).prior)]


@mirror("priorPosterior")
def _prior_posterior(i: Instance) -> Calls:
    try:
        posterior = spec.prior_posterior(i.h, dependent(i).prior, i.noise, i.task.context)
    except InvalidInput:
        # Python may refuse only where Lean divides by 0, which leaves every weight 0.
        posterior = spec.Dist([])
    yield posterior, {"prior": _listed(i)}


def _on_queries(
    name: str, f: Callable[[spec.Class[str], Prior, Fraction, Context, str], Fraction | int]
) -> None:
    @mirror(name)
    def _calls(i: Instance) -> Calls:
        setting = i.h, dependent(i).prior, i.noise, i.task.context
        if spec.mixture(*setting):
            for x in i.task.queries:
                yield f(*setting, x), {"prior": _listed(i), "x": x}


_on_queries("priorMean", spec.prior_mean)
_on_queries("priorBayesLearner", lambda h, p, η, S, x: spec.prior_bayes_learner(h, p, η)(S, x))
_on_queries("priorGibbsLearner", lambda h, p, η, S, x: spec.prior_gibbs_learner(h, p, η)(S, x))


@mirror("priorBayesRisk")
def _prior_bayes_risk(i: Instance) -> Calls:
    risk = spec.prior_bayes_risk(i.h, dependent(i).prior, i.distribution, i.noise, i.length)
    yield risk, {"prior": _listed(i), "m": i.length}


@mirror("priorGibbsRisk")
def _prior_gibbs_risk(i: Instance) -> Calls:
    risk = spec.prior_gibbs_risk(i.h, dependent(i).prior, i.distribution, i.noise, i.length)
    yield risk, {"prior": _listed(i), "m": i.length}


@mirror("entropy")
def _entropy(i: Instance) -> Calls:
    yield spec.entropy(dependent(i).prior), {"prior": _listed(i)}


@mirror("sharperBound")
def _sharper_bound(i: Instance) -> Calls:
    # The divisor 1 − H(η) is at least (1 − 2η)²/2, so this many bits of H(η) cancel at most.
    cancelled = 2 * int(1 / (1 - 2 * i.noise)).bit_length() + 1
    information = i.h.bits + Fraction(i.seed % 3, 3)
    arguments = {"information": information, "precision": PRECISION + cancelled}
    yield spec.sharper_bound(information, i.noise), arguments


@mirror("dictators")
def _dictators(i: Instance) -> Calls:
    w = i.seed % 2**i.h.bits
    for bit in range(i.h.bits + 1):
        yield spec.dictators(i.h.bits)(w, bit), {"w": w, "i": bit}
