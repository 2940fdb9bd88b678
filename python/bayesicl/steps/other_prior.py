"""An instance under a prior that is not uniform, for the steps that hold for any prior."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache, partial
from random import Random

from bayesicl import spec
from bayesicl.steps.comparison import Point, at
from bayesicl.steps.instance import Context, Episode, Instance

_MOST_TASKS = 4
"""On so few descriptions a prior can be shown in full, and its episodes are quick to list."""


class OtherPrior:
    """The functions of `spec.priors` on an instance, with a seeded prior that may rule tasks out.

    >>> from bayesicl.steps import worked_instance
    >>> OtherPrior(worked_instance()).prior.is_probability()
    True
    """

    def __init__(self, instance: Instance) -> None:
        h, D, noise = instance.h, instance.distribution, instance.noise
        random = Random(instance.seed)
        tasks = random.sample(spec.descriptions(h.bits), min(2**h.bits, _MOST_TASKS))
        self.prior = prior = spec.proportional(tasks, lambda w: random.randint(w == tasks[0], 4))
        self._shown = prior.map(instance.bits_of)
        self.law: Callable[[int], spec.Dist[Episode]] = cache(
            lambda t: spec.episode(h, prior, D, noise, t)
        )
        self.mean: Callable[[Context, str], Fraction] = cache(
            lambda S, x: spec.prior_mean(h, prior, noise, S, x)
        )
        self.likelihood_ratio: Callable[[Episode], Fraction] = partial(
            spec.likelihood_ratio, h, prior, noise
        )
        self.bayes_risk: Callable[[int], Fraction] = cache(
            lambda t: spec.prior_bayes_risk(h, prior, D, noise, t)
        )
        self.gibbs_risk: Callable[[int], Fraction] = cache(
            lambda t: spec.prior_gibbs_risk(h, prior, D, noise, t)
        )
        self.information_gain: Callable[[int], spec.LogSum] = cache(
            lambda t: spec.information_gain(h, prior, D, noise, t)
        )

    def expect_of_mean(self, t: int, f: Callable[[Fraction], Fraction]) -> Fraction:
        """The expectation of `f(p_S(x))` after t examples."""
        return spec.expect(self.law(t), lambda e: f(self.mean(e.context, e.query)))

    def at(self, **values: object) -> Point:
        """A comparison's `where`, with the prior."""
        return at(**values, ρ=self._shown)


other_prior = lru_cache(maxsize=1)(OtherPrior)
"""The `OtherPrior` of an instance, shared by the checks that run on it in turn."""
