"""Compares `spec` with Lean on the task's own context: the posterior and the two predictors."""

from collections.abc import Callable
from fractions import Fraction

from bayesicl import spec
from bayesicl.crosscheck.mirrors import Calls, mirror
from bayesicl.errors import InvalidInput
from bayesicl.steps.comparison import Side
from bayesicl.steps.instance import Context, Instance

_DESCRIPTIONS = 4


def some_descriptions(i: Instance) -> list[spec.Description]:
    """Every description up to N = 2, and a seeded choice beyond."""
    return i.some(list(spec.descriptions(i.h.bits)), _DESCRIPTIONS)


def answerable_queries(i: Instance) -> tuple[str, ...]:
    """The task's queries, or none if its posterior is undefined."""
    return i.task.queries if spec.total_weight(i.h, i.noise, i.task.context) else ()


@mirror("descriptions")
def _descriptions(i: Instance) -> Calls:
    yield tuple(spec.descriptions(i.h.bits)), {}


@mirror("localClass")
def _local_class(i: Instance) -> Calls:
    for w in some_descriptions(i):
        for x in i.task.inputs:
            yield i.h(w, x), {"w": w, "x": x}


@mirror("errors")
def _errors(i: Instance) -> Calls:
    for w in some_descriptions(i):
        yield spec.errors(i.h, i.task.context, w), {"w": w}


@mirror("versionSpace")
def _version_space(i: Instance) -> Calls:
    yield tuple(spec.version_space(i.h, i.task.context)), {}


@mirror("profile")
def _profile(i: Instance) -> Calls:
    for j in i.some(list(range(len(i.task.context) + 2)), 8):
        yield spec.profile(i.h, i.task.context, j), {"j": j}


@mirror("noiseOdds")
def _noise_odds(i: Instance) -> Calls:
    yield spec.noise_odds(i.noise), {}


@mirror("weight")
def _weight(i: Instance) -> Calls:
    for w in some_descriptions(i):
        yield spec.weight(i.h, i.noise, i.task.context, w), {"w": w}


@mirror("totalWeight")
def _total_weight(i: Instance) -> Calls:
    yield spec.total_weight(i.h, i.noise, i.task.context), {}


@mirror("posterior")
def _posterior(i: Instance) -> Calls:
    try:
        yield spec.posterior(i.h, i.noise, i.task.context), {}
    except InvalidInput:
        # Python may refuse only where Lean divides by 0, which leaves every weight 0.
        yield spec.Dist([]), {}


def _on_queries(name: str, f: Callable[[spec.Class[str], Fraction, Context, str], Side]) -> None:
    mirror(name)(
        lambda i: ((f(i.h, i.noise, i.task.context, x), {"x": x}) for x in answerable_queries(i))
    )


_on_queries("posteriorMean", spec.posterior_mean)
_on_queries("predictive", spec.predictive)
_on_queries("bayes", spec.bayes)
_on_queries("gibbs", spec.gibbs)
_on_queries("bayesLearner", lambda h, noise, S, x: spec.bayes_learner(h, noise)(S, x))
_on_queries("gibbsLearner", lambda h, noise, S, x: spec.gibbs_learner(h, noise)(S, x))
