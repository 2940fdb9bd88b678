"""Turns fractions into integers in the same proportions."""

import math
from collections.abc import Collection
from fractions import Fraction

from bayesicl.costs import integer_bytes, product_seconds
from bayesicl.limits import Budget


def whole_weights(weights: Collection[Fraction], budget: Budget) -> list[int]:
    """Return coprime integers in the proportions of these weights.

    Many different denominators make the integers very long, so this is charged to the budget.

    >>> whole_weights([Fraction(2, 3), Fraction(0), Fraction(4, 5)], Budget.of(None))
    [5, 0, 6]
    """
    terms = sum(w.numerator.bit_length() + w.denominator.bit_length() + 60 for w in weights)
    term = terms / len(weights)
    scale = 1
    for denominator in {weight.denominator for weight in weights}:
        scale = math.lcm(scale, denominator)
        # Each weight meets the scale in a divisor, a multiple, a quotient and a product.
        seconds = len(weights) * (1 + scale.bit_length() / term) * product_seconds(4 * term)
        budget.require(
            seconds,
            memory := len(weights) * integer_bytes(scale.bit_length() + term),
            what="bringing the weights to a common denominator",
            advice="Use weights with fewer digits",
        )
    budget.charge(seconds, memory)
    shared = math.gcd(*(weight.numerator for weight in weights)) or 1
    return [weight.numerator // shared * (scale // weight.denominator) for weight in weights]
