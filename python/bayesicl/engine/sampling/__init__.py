"""Exact draws from the posterior, which a seed repeats whatever the options.

Each bit of each draw has a uniform real number of its own, which the seed fixes. The bits are
decided in an order that the context fixes: a bit is 1 when its number is less than the exact
probability of 1 given the bits before it. Any way to find these probabilities gives the same draws.
"""

from collections.abc import Iterable
from fractions import Fraction

from bayesicl.arguments import whole_number
from bayesicl.engine.examples import factors_of, natural, odds_of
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
    """Draw independent descriptions from the posterior, with no rounding error in their law.

    Parameters
    ----------
    bits : int
        N, the length of a description.
    noise : Fraction, float or str
        η, the probability that a label is flipped: at least 0 and below 1/2.
    context : iterable of (rule, label)
        The examples.
    count : int
        How many to draw. A larger count extends the list.
    seed : int
        With the first three arguments and the version of bayesicl, this fixes the draws.
    options : Options, optional
        Limits on time and memory.

    Returns
    -------
    list of `count` int
        The descriptions. Bit i of w is `w >> i & 1`.

    Raises
    ------
    InvalidInput
        If the noise is 0 and no description fits the context.

    Examples
    --------
    >>> from bayesicl.engine import parity
    >>> draws = sample(100, Fraction(0), [(parity(range(100)), True)], count=3, seed=0)
    >>> [w.bit_count() % 2 for w in draws]
    [1, 1, 1]
    """
    from bayesicl.engine.sampling.draws import draw

    bits, count, odds = natural("bits", bits), natural("count", count), odds_of(noise)
    seed, budget = whole_number("seed", seed, least=None), Budget.of(options)
    with budget.scratch():
        errors, _, _ = factors_of(bits, context, (), budget)
        return draw(bits, errors, odds, count, seed, budget)
