"""Compares `spec` with Lean on inputs that depend on the task, and on log loss."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from bayesicl import spec
from bayesicl.crosscheck.mirrors import Calls, mirror
from bayesicl.crosscheck.priors import listed
from bayesicl.errors import InvalidInput
from bayesicl.steps.dependent import Dependent, dependent
from bayesicl.steps.instance import Context, Instance

_LOSS_PRECISION = 40
"""Lean takes the logarithm of a loss anew for each episode."""


def _request(d: Dependent, **arguments: object) -> dict[str, Any]:
    laws = [(w, listed(law)) for w, law in d.laws.items()]
    return {"prior": listed(d.prior), "laws": laws, **arguments}


def _table(d: Dependent, m: int, A: spec.Learner[str]) -> list[object]:
    return [(view, Fraction(A(*view))) for view in {e.view(m) for e in d.law(m).outcomes}]


@mirror("dependentEpisode")
def _episode(i: Instance) -> Calls:
    d, m = dependent(i), min(i.length, 1)
    yield d.law(m), _request(d, m=m)


@mirror("dependentRisk")
def _risk(i: Instance) -> Calls:
    d, m = dependent(i), min(i.length, 1)
    table = _table(d, m, i.random_learner)
    yield spec.dependent_risk(*d.setting, m, i.random_learner), _request(d, m=m, A=table)


@mirror("evidence")
def _evidence(i: Instance) -> Calls:
    d, S = dependent(i), i.task.context
    for w, x in zip(d.laws, i.task.queries, strict=False):
        yield spec.evidence(i.h, d.laws.__getitem__, i.noise, S, x, w), _request(d, x=x, w=w)


@mirror("dependentPosterior")
def _posterior(i: Instance) -> Calls:
    d = dependent(i)
    for x in i.task.queries:
        try:
            posterior = spec.dependent_posterior(*d.setting, i.task.context, x)
        except InvalidInput:
            # Python may refuse only where Lean divides by 0, which leaves every weight 0.
            posterior = spec.Dist([])
        yield posterior, _request(d, x=x)


def _on_queries(name: str, f: Callable[[Dependent], spec.Learner[str]]) -> None:
    @mirror(name)
    def _calls(i: Instance) -> Calls:
        d, S = dependent(i), i.task.context
        for x in i.some([x for x in i.task.queries if _is_possible(d, S, x)], 1):
            yield f(d)(S, x), _request(d, x=x)


def _is_possible(d: Dependent, S: Context, x: str) -> bool:
    h, prior, D, noise = d.setting
    return any(spec.evidence(h, D, noise, S, x, w) for w in prior.outcomes)


_on_queries("dependentMean", lambda d: d.mean)
_on_queries("dependentPredictive", lambda d: d.predictive)
_on_queries("dependentBayesLearner", lambda d: spec.dependent_bayes_learner(*d.setting))
_on_queries("dependentGibbsLearner", lambda d: spec.dependent_gibbs_learner(*d.setting))


@mirror("dependentBayesRisk")
def _bayes_risk(i: Instance) -> Calls:
    d, m = dependent(i), min(i.length, 1)
    yield d.bayes_risk(m), _request(d, m=m)


@mirror("dependentGibbsRisk")
def _gibbs_risk(i: Instance) -> Calls:
    d, m = dependent(i), min(i.length, 1)
    yield d.gibbs_risk(m), _request(d, m=m)


@mirror("HasFiniteLoss")
def _has_finite_loss(i: Instance) -> Calls:
    d = dependent(i)
    table = _table(d, 0, i.random_learner)
    yield spec.has_finite_loss(d.law(0), i.random_learner), _request(d, m=0, A=table)


@mirror("logLoss")
def _log_loss(i: Instance) -> Calls:
    d = dependent(i)
    if spec.has_finite_loss(d.law(0), i.random_learner):
        table = _table(d, 0, i.random_learner)
        request = _request(d, m=0, A=table, precision=_LOSS_PRECISION)
        yield spec.log_loss(d.law(0), i.random_learner), request


@mirror("bayesLogLoss")
def _bayes_log_loss(i: Instance) -> Calls:
    d, m = dependent(i), min(i.length, 1)
    yield d.log_loss(m), _request(d, m=m, precision=_LOSS_PRECISION)
