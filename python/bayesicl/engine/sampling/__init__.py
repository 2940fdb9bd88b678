"""Exact draws from the posterior, which a seed repeats whatever the options.

Each bit of each draw has a uniform real number of its own, which the seed fixes. The bits are
decided in an order that the context fixes: a bit is 1 when its number is less than the exact
probability of 1 given the bits before it. Any way to find these probabilities gives the same draws.
"""

from collections.abc import Iterable
from fractions import Fraction
from operator import index

from bayesicl.engine.arguments import error_factors, natural, weights_of
from bayesicl.engine.options import left_of
from bayesicl.engine.plans import execute
from bayesicl.engine.rules import Example
from bayesicl.limits import Limits


def sample(
    bits: int,
    noise: Fraction,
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
    room = left_of(options)
    from bayesicl.engine.sampling.draws import plan_draws

    bits, count, weights = natural("bits", bits), natural("count", count), weights_of(noise)
    errors = error_factors(bits, context)
    return execute(plan_draws(bits, errors, weights, count, index(seed), room), room)
