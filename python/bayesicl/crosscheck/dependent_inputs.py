"""Compares `spec` with Lean on inputs that depend on the task, and on log loss."""

from bayesicl import spec
from bayesicl.crosscheck.episodes import random_learner
from bayesicl.crosscheck.mirrors import Arguments, Cases, Forms, namesakes
from bayesicl.crosscheck.priors import listed, seeded_prior
from bayesicl.steps.dependent import dependent
from bayesicl.steps.instance import Instance

_LOSS_PRECISION = 40
"""Fewer bits than usual, since Lean takes the logarithm of a loss anew for each episode."""


def _with_laws(i: Instance, **arguments: object) -> Arguments:
    """Add the seeded prior, and each task's law of the inputs, to some arguments."""
    laws = dependent(i).laws
    tables = [(w, listed(law)) for w, law in laws.items()]
    return {"prior": seeded_prior(i), "D": Forms(laws.__getitem__), "laws": tables, **arguments}


@namesakes("dependentEpisode", "dependentRisk", "dependentBayesRisk", "dependentGibbsRisk")
@namesakes("bayesLogLoss")
def _short_episodes(i: Instance) -> Cases:
    m = min(i.length, 1)
    yield _with_laws(i, m=m, A=random_learner(i, dependent(i).law(m)), precision=_LOSS_PRECISION)


@namesakes("evidence")
def _each_task_and_query(i: Instance) -> Cases:
    return (case | {"w": w} for case in _each_query(i) for w in dependent(i).laws)


@namesakes("dependentPosterior")
def _each_query(i: Instance) -> Cases:
    return (_with_laws(i, x=x) for x in i.queries)


@namesakes("dependentMean", "dependentPredictive", "dependentBayesLearner", "dependentGibbsLearner")
def _each_possible_query(i: Instance) -> Cases:
    h, prior, D, noise = dependent(i).setting
    for x in i.queries:
        if any(spec.evidence(h, D, noise, i.context, x, w) for w in prior.outcomes):
            yield _with_laws(i, x=x)


@namesakes("HasFiniteLoss")
def _any_forecaster(i: Instance) -> Cases:
    law = dependent(i).law(0)
    F = random_learner(i, law)
    yield _with_laws(i, m=0, law=Forms(law), F=F, A=F, precision=_LOSS_PRECISION)


@namesakes("logLoss")
def _forecaster_with_finite_loss(i: Instance) -> Cases:
    return _any_forecaster(i) if spec.has_finite_loss(dependent(i).law(0), i.random_learner) else ()
