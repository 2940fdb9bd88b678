"""Compares `spec` with Lean on the task's own context: the posterior and the two predictors."""

from bayesicl import spec
from bayesicl.crosscheck.mirrors import Calls, Cases, mirror, namesakes
from bayesicl.steps.instance import Instance
from bayesicl.steps.registry import require

_DESCRIPTIONS = 4
_LEVELS = 8


@namesakes("descriptions", "uniformPrior", "versionSpace", "noiseOdds", "totalWeight", "posterior")
def _once(i: Instance) -> Cases:
    yield {}


@namesakes("errors", "weight", "likelihood", "drawExample")
def some_descriptions(i: Instance) -> Cases:
    """Yield every description w up to N = 2, and a seeded choice of them beyond."""
    for w in i.some_descriptions(_DESCRIPTIONS):
        yield {"w": w}


@mirror("localClass")
def _local_class(i: Instance) -> Calls:
    for case in some_descriptions(i):
        for x in i.task.inputs:
            yield i.h(case["w"], x), case | {"x": x}


@namesakes("profile")
def _some_levels(i: Instance) -> Cases:
    for j in i.some(range(len(i.context) + 2), _LEVELS):
        yield {"j": j}


@namesakes("posteriorMean", "predictive", "bayes", "gibbs", "bayesLearner", "gibbsLearner")
def _each_query(i: Instance) -> Cases:
    require(spec.total_weight(i.h, i.noise, i.context), "The task has no posterior.")
    for x in i.queries:
        yield {"x": x}
