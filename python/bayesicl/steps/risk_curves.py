"""The three claims that the sharper results make of both the Bayes and the Gibbs risks."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from bayesicl import spec
from bayesicl.steps.comparison import Comparison, Point, at
from bayesicl.steps.dependent import dependent
from bayesicl.steps.instance import Instance


class RiskCurve:
    """The risks up to the instance's length, under `prior` or else the uniform one.

    >>> from bayesicl.steps import worked_instance
    >>> instance = worked_instance()
    >>> RiskCurve(instance, "G", instance.gibbs_risk).sum_is_bounded().right_text
    '≈ 2.25987'
    """

    def __init__(
        self,
        instance: Instance,
        symbol: str,
        risk: Callable[[int], Fraction],
        prior: spec.Dist[spec.Description] | None = None,
        shown: Point | None = None,
    ) -> None:
        self._symbol, self._risk = symbol, risk
        self._m, self._noise = instance.length, instance.noise
        self._shown = shown or at(η=instance.noise)
        information = spec.entropy(prior) if prior else instance.h.bits
        self._bound = spec.sharper_bound(information, instance.noise)
        self._where = at(m=self._m) | self._shown | {r"H(\rho)" if prior else "N": information}
        self._where[r"H(\eta)"] = spec.binary_entropy(instance.noise)
        self._numerator = r"(1 - 2\eta) " + (r"H(\rho)" if prior else "N")

    def does_not_increase(self) -> Iterator[Comparison]:
        """Each risk is at most the one before."""
        later, earlier = self._symbol + "_{t+1}", self._symbol + "_t"
        for t in range(self._m):
            yield Comparison(
                later, self._risk(t + 1), "<=", earlier, self._risk(t), at(t=t) | self._shown
            )

    def sum_is_bounded(self) -> Comparison:
        """The excess risks add up to at most the sharper bound."""
        total = spec.sum(range(self._m + 1), lambda t: self._risk(t) - self._noise)
        left = rf"\sum_{{t=0}}^m ({self._symbol}_t - \eta)"
        right = rf"\frac{{{self._numerator}}}{{2(1 - H(\eta))}}"
        return Comparison(left, total, "<=", right, self._bound, self._where)

    def last_is_bounded(self) -> Comparison:
        """The last excess risk is at most that bound over m + 1."""
        excess, share = self._risk(self._m) - self._noise, self._bound / (self._m + 1)
        left = rf"{self._symbol}_m - \eta"
        right = rf"\frac{{{self._numerator}}}{{2(m + 1)(1 - H(\eta))}}"
        return Comparison(left, excess, "<=", right, share, self._where)

    def all_claims(self) -> Iterator[Comparison]:
        """The three claims together."""
        yield from self.does_not_increase()
        yield self.sum_is_bounded()
        yield self.last_is_bounded()


def dependent_curve(instance: Instance, symbol: str) -> RiskCurve:
    """Return the risks "R^*" or "G" under the instance's seeded prior and laws of the inputs."""
    d = dependent(instance)
    return RiskCurve(instance, symbol, d.risk[symbol], d.prior, d.at())
