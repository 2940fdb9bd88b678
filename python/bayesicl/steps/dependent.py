"""An instance under a prior that is not uniform, with inputs that depend on the task."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from random import Random

from bayesicl import spec
from bayesicl.spec.validation import A
from bayesicl.steps.comparison import Point, at
from bayesicl.steps.instance import Instance
from bayesicl.steps.risk_curves import RiskCurve

_MOST_TASKS = 4
"""On so few descriptions a prior can be shown in full, and its episodes are quick to list."""

_MOST_INPUTS = 3
"""On so few inputs, each task's law of the inputs can be shown in full."""


def _seeded_law(outcomes: Sequence[A], most: int, random: Random) -> spec.Dist[A]:
    chosen = random.sample(outcomes, min(len(outcomes), most))
    return spec.proportional(chosen, lambda a: random.randint(a == chosen[0], 4))


class Dependent:
    """The functions of `spec.dependent_inputs` on an instance, with a seeded prior and laws.

    The prior may rule tasks out, and a task may rule inputs out. `bayes` and `gibbs` are the two
    curves of risks.

    >>> from bayesicl.steps import worked_instance
    >>> Dependent(worked_instance()).law(1).is_probability()
    True
    """

    def __init__(self, instance: Instance) -> None:
        h = instance.h
        random = Random(instance.seed)
        self.prior = _seeded_law(spec.descriptions(h.bits), _MOST_TASKS, random)
        inputs = instance.some(list(instance.task.inputs), _MOST_INPUTS)
        self.laws = {w: _seeded_law(inputs, _MOST_INPUTS, random) for w in self.prior.outcomes}
        self.setting = setting = h, self.prior, self.laws.__getitem__, instance.noise
        self.prior_shown = at(ρ=self.prior.map(instance.bits_of), η=instance.noise)
        self._laws_shown = {f"D_{{{instance.bits_of(w)}}}": law for w, law in self.laws.items()}
        self._noise_entropy = spec.binary_entropy(instance.noise)
        self.law = cache(partial(spec.dependent_episode, *setting))
        self.mean = cache(partial(spec.dependent_mean, *setting))
        self.predictive = cache(partial(spec.dependent_predictive, *setting))
        self.bayes_risk = cache(partial(spec.dependent_bayes_risk, *setting))
        self.log_loss = cache(partial(spec.bayes_log_loss, *setting))
        gibbs_risk = cache(partial(spec.dependent_gibbs_risk, *setting))
        self.bayes = RiskCurve(instance, "R^*", self.bayes_risk, self.at(), self.prior)
        self.gibbs = RiskCurve(instance, "G", gibbs_risk, self.at(), self.prior)

    def excess_loss(self, t: int) -> spec.LogSum:
        """Return the excess log loss L*_t − H(η)."""
        return self.log_loss(t) - self._noise_entropy

    def at(self, **values: object) -> Point:
        """Name the inputs of a comparison: these values, the prior, η and each task's law."""
        return at(**values) | self.prior_shown | self._laws_shown


dependent = lru_cache(maxsize=64)(Dependent)
"""The `Dependent` of an instance, kept for the next check that runs on it."""
