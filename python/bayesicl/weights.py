"""Fractions in whole proportions. Many long denominators make that a job of its own."""

import math
from collections.abc import Collection
from fractions import Fraction

from bayesicl import costs
from bayesicl.limits import Budget


def whole_weights(weights: Collection[Fraction], budget: Budget) -> list[int]:
    """The coprime integers that are in the proportions of these weights. Not all may be 0.

    >>> whole_weights([Fraction(2, 3), Fraction(0), Fraction(4, 5)], Budget.of(None))
    [5, 0, 6]
    """
    what = "bringing the inputs' weights to a common denominator"
    advice = "Use weights with fewer digits"
    terms = sum(w.numerator.bit_length() + w.denominator.bit_length() + 60 for w in weights)

    def cost(scale: int) -> tuple[float, float]:
        bits = scale.bit_length() + terms / len(weights)
        # Each weight meets the scale in a divisor, a multiple, a quotient and a product.
        seconds = 4 * costs.LONG_BIT_PAIR * bits * terms + len(weights) * costs.FRACTION
        return seconds, len(weights) * (56 + bits / 7)

    scale = 1
    for denominator in {weight.denominator for weight in weights}:
        scale = math.lcm(scale, denominator)
        budget.require(*cost(scale), what=what, advice=advice)
    budget.charge(*cost(scale), what=what, advice=advice)
    shared = math.gcd(*(weight.numerator for weight in weights))
    return [weight.numerator // shared * (scale // weight.denominator) for weight in weights]
