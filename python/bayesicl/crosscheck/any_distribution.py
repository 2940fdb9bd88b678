"""Compares `spec` with Lean on risks as iterated expectations, under the task's own law."""

from functools import partial

from bayesicl import spec
from bayesicl.crosscheck.mirrors import Calls, mirror
from bayesicl.steps.instance import Instance

_MOST_WORK = 2**12
"""Lean's Bayes and Gibbs visit every description anew for each episode."""


def _lengths(i: Instance) -> list[int]:
    examples = 2 * len(i.task.inputs)
    return [m for m in range(i.length + 1) if examples ** (m + 1) * 4**i.h.bits <= _MOST_WORK][-1:]


def _law(i: Instance) -> spec.Functional[str]:
    return partial(spec.expect, i.distribution)


@mirror("generalRisk")
def _risk(i: Instance) -> Calls:
    for m in _lengths(i):
        table = {view: i.random_learner(*view) for view in {e.view(m) for e in i.law(m).outcomes}}
        risk = spec.general_risk(i.h, _law(i), i.noise, m, i.random_learner)
        yield risk, {"m": m, "A": list(table.items())}


@mirror("generalBayesRisk")
def _bayes_risk(i: Instance) -> Calls:
    for m in _lengths(i):
        yield spec.general_bayes_risk(i.h, _law(i), i.noise, m), {"m": m}


@mirror("generalGibbsRisk")
def _gibbs_risk(i: Instance) -> Calls:
    for m in _lengths(i):
        yield spec.general_gibbs_risk(i.h, _law(i), i.noise, m), {"m": m}
