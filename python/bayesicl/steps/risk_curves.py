"""The three claims that the sharper results make of both the Bayes and the Gibbs risks."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from bayesicl import spec
from bayesicl.steps.comparison import Comparison, Point, at
from bayesicl.steps.instance import Instance


class RiskCurve(NamedTuple):
    """The risks after 0, 1, … examples, up to the instance's length.

    `symbol` is their name in LaTeX, and `shown` the inputs to show beside each claim. Without
    `prior`, the bounds are those for the uniform one.

    >>> from bayesicl.steps import worked_instance
    >>> instance = worked_instance()
    >>> RiskCurve(instance, "G", instance.gibbs_risk, {}).bounds()[0].right_text
    '≈ 2.25987'
    """

    instance: Instance
    symbol: str
    risk: Callable[[int], Any]
    shown: Point
    prior: spec.Dist[spec.Description] | None = None

    def does_not_increase(self) -> Iterator[Comparison]:
        """Each risk is at most the one before."""
        instance, symbol, risk, shown, _ = self
        for t in range(instance.length):
            yield Comparison(
                symbol + "_{t+1}", risk(t + 1), "<=", symbol + "_t", risk(t), at(t=t) | shown
            )

    def bounds(self) -> list[Comparison]:
        """The bound on the sum of the excess risks, and then the bound on the last of them."""
        instance, symbol, risk, shown, prior = self
        m, noise = instance.length, instance.noise
        name, information = (r"H(\rho)", spec.entropy(prior)) if prior else ("N", instance.bits)
        bound = spec.sharper_bound(information, noise)
        where = at(m=m) | shown | {name: information, r"H(\eta)": spec.binary_entropy(noise)}
        return [
            Comparison(
                rf"\sum_{{t=0}}^m ({symbol}_t - \eta)",
                sum(risk(t) - noise for t in range(m + 1)),
                "<=",
                rf"\frac{{(1 - 2\eta) {name}}}{{2(1 - H(\eta))}}",
                bound,
                where,
            ),
            Comparison(
                rf"{symbol}_m - \eta",
                risk(m) - noise,
                "<=",
                rf"\frac{{(1 - 2\eta) {name}}}{{2(m + 1)(1 - H(\eta))}}",
                bound / (m + 1),
                where,
            ),
        ]

    def all_claims(self) -> list[Comparison]:
        """The three claims together."""
        return [*self.does_not_increase(), *self.bounds()]
