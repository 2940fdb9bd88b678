"""Exact draws from the posterior, which a seed repeats whatever the options.

Each bit of each draw has a uniform real number of its own, which the seed fixes. The bits are
decided in an order that the context fixes: a bit is 1 when its number is less than the exact
probability of 1 given the bits before it. Any way to find these probabilities gives the same draws.
"""

from collections.abc import Iterable
from fractions import Fraction

from bayesicl.arguments import whole_number
from bayesicl.engine.door import factors_of, natural, weights_of
from bayesicl.engine.rules import Example
from bayesicl.limits import Budget, Limits


def sample(
    bits: int,
    noise: Fraction | float,
    context: Iterable[Example],
    count: int,
    seed: int,
    options: Limits = None,
) -> list[int]:
    """Independent descriptions drawn from π_S, with no rounding error in their law.

    They depend only on `bits`, the noise, the context, the seed and the version of this package. A
    larger count extends the list. Raises `InvalidInput` if the noise is 0 and no description fits.

    >>> from bayesicl.engine import parity
    >>> draws = sample(100, Fraction(0), [(parity(range(100)), True)], count=3, seed=0)
    >>> [w.bit_count() % 2 for w in draws]
    [1, 1, 1]
    """
    from bayesicl.engine.sampling.draws import draw

    bits, count, weights = natural("bits", bits), natural("count", count), weights_of(noise)
    seed, budget = whole_number("seed", seed, least=None), Budget.of(options)
    with budget.scratch():
        errors, _, _ = factors_of(bits, context, (), budget)
        return draw(bits, errors, weights, count, seed, budget)
