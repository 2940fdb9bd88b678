"""The algorithms of `thm:bayesalg`, around any counter: `Spec/Programs/Predictors.lean`."""

from __future__ import annotations

import bisect
import itertools
from collections.abc import Callable
from fractions import Fraction

from bayesicl import spec
from bayesicl.algorithms.interfaces import (
    Draw,
    Examples,
    LevelSampler,
    Profiler,
    VersionCounter,
    VersionSampler,
    require_local,
)
from bayesicl.arguments import noise_rate
from bayesicl.errors import InvalidInput
from bayesicl.spec.posteriors import NO_POSTERIOR
from bayesicl.spec.validation import (
    A,
    Exact,
    Natural,
    Naturals,
    Noise,
)


def _require_posterior(total_weight: int) -> None:
    if total_weight == 0:
        raise InvalidInput(NO_POSTERIOR)


def count_both(
    counter: Callable[[int, Examples], A], bits: Natural, S: Examples, x: spec.Rule
) -> tuple[A, A]:
    """The results of a counter on S⁺ and on S.

    >>> from bayesicl.algorithms import enumerate_profile
    >>> first = spec.Rule((0,), (False, True))
    >>> count_both(enumerate_profile, 2, ((first, False),), first)
    ((0, 4, 0), (2, 2))
    """
    longer = spec.with_positive(S, x)
    require_local(bits, longer)
    return counter(bits, longer), counter(bits, S)


def noiseless_mean(counter: VersionCounter, bits: Natural, S: Examples, x: spec.Rule) -> Fraction:
    """Compute p_S(x) without noise, from two counts.

    Parameters
    ----------
    counter : callable
        `counter(bits, S)` is the number of descriptions that make no error on S.
    bits : int
        The number N of bits in a description.
    S : sequence of m pairs (spec.Rule, label)
        The context.
    x : spec.Rule
        The query.

    Returns
    -------
    Fraction
        p_S(x). If no description fits S, this raises `InvalidInput`.

    Examples
    --------
    >>> from bayesicl.algorithms import enumerate_versions
    >>> either = spec.Rule((0, 1), (False, True, True, True))
    >>> noiseless_mean(enumerate_versions, 2, ((either, True),), spec.Rule((0,), (False, True)))
    Fraction(2, 3)
    """
    numerator, denominator = count_both(counter, bits, S, x)
    _require_posterior(denominator)
    return Fraction(numerator, denominator)


def bayes_from(mean: Exact) -> bool:
    """Give the Bayes answer, from p_S(x). A tie goes to 1.

    Parameters
    ----------
    mean : Fraction
        The posterior probability p_S(x) that the query's label is 1.

    Returns
    -------
    bool
        The answer, 0 or 1.

    Examples
    --------
    >>> bayes_from(Fraction(1, 2)), bayes_from(Fraction(49, 100))
    (True, False)
    """
    return mean.denominator <= 2 * mean.numerator


def noiseless_gibbs(
    sampler: VersionSampler, bits: Natural, S: Examples, x: spec.Rule, draw: Draw
) -> bool:
    """Draw the Gibbs answer without noise: the label that a uniform member of VS(S) gives x.

    Parameters
    ----------
    sampler : callable
        `sampler(bits, S, draw)` is a uniform description with no error on S.
    bits : int
        The number N of bits in a description.
    S : sequence of m pairs (spec.Rule, label)
        The context.
    x : spec.Rule
        The query.
    draw : callable
        `draw(n)` is a uniform number below n.

    Returns
    -------
    bool
        The answer, 0 or 1.

    Examples
    --------
    >>> from random import randrange
    >>> from bayesicl.algorithms import sample_version
    >>> first = spec.Rule((0,), (False, True))
    >>> noiseless_gibbs(sample_version, 2, ((first, True),), first, randrange)
    True
    """
    require_local(bits, spec.with_positive(S, x))
    return x.label(sampler(bits, S, draw))


def recover_positives(c_plus: Naturals, c: Naturals) -> tuple[int, ...]:
    """a_0, …, a_m from the profiles of S⁺ and S: a_j = c⁺_j − b_{j−1}, and b_j = c_j − a_j.

    >>> recover_positives((4, 2, 2), (6, 2))
    (4, 0)
    """
    if len(c_plus) != len(c) + 1:
        raise InvalidInput("a profile has m + 1 coefficients, even if the last ones are 0")
    positives, negative = [], 0
    for j, total in enumerate(c):
        positives.append(c_plus[j] - negative)
        negative = total - positives[j]
    return tuple(positives)


def level_weights(counts: Naturals, noise: Noise) -> tuple[int, ...]:
    """The integers c_j·a^j·(b − a)^(m − j), for the noise rate a/b in lowest terms.

    >>> level_weights((6, 2), Fraction(1, 10))
    (54, 2)
    """
    noise = noise_rate("noise", noise)
    a, b, m = noise.numerator, noise.denominator, len(counts) - 1
    return tuple(c and c * a**j * (b - a) ** (m - j) for j, c in enumerate(counts))


def profile_quotient(c_plus: Naturals, c: Naturals, noise: Noise) -> tuple[int, int]:
    """A numerator and a denominator of p_S(x), each at most 2^N·b^m, from the two profiles.

    >>> profile_quotient((4, 2, 2), (6, 2), Fraction(1, 10))
    (36, 56)
    """
    return sum(level_weights(recover_positives(c_plus, c), noise)), sum(level_weights(c, noise))


def noisy_mean(
    profiler: Profiler, bits: Natural, S: Examples, x: spec.Rule, noise: Noise
) -> Fraction:
    """Compute p_S(x) with noise, from two profiles.

    Parameters
    ----------
    profiler : callable
        `profiler(bits, S)` lists how many descriptions make 0, 1, …, m errors on S.
    bits : int
        The number N of bits in a description.
    S : sequence of m pairs (spec.Rule, label)
        The context.
    x : spec.Rule
        The query.
    noise : Fraction
        The probability η that a label is flipped.

    Returns
    -------
    Fraction
        p_S(x). If η = 0 and no description fits S, this raises `InvalidInput`.

    Examples
    --------
    >>> from bayesicl.algorithms import enumerate_profile
    >>> first = spec.Rule((0,), (False, True))
    >>> noisy_mean(enumerate_profile, 1, ((first, True),), first, Fraction(1, 10))
    Fraction(9, 10)
    """
    numerator, denominator = profile_quotient(*count_both(profiler, bits, S, x), noise)
    _require_posterior(denominator)
    return Fraction(numerator, denominator)


def draw_level(weights: Naturals, draw: Draw) -> int:
    """An index, with probability proportional to its weight, from one draw. Not all may be 0.

    >>> [draw_level((2, 0, 1), lambda n: r) for r in range(3)]
    [0, 0, 2]
    """
    ends = list(itertools.accumulate(weights))
    _require_posterior(ends[-1])
    return bisect.bisect_right(ends, draw(ends[-1]))


def draw_posterior(
    profiler: Profiler, sampler: LevelSampler, bits: Natural, S: Examples, noise: Noise, draw: Draw
) -> spec.Description:
    """Draw a description from the posterior π_S, exactly.

    First draw its number j of errors, with the weight c_j·μ^j. Then call the sampler.

    Parameters
    ----------
    profiler : callable
        `profiler(bits, S)` lists how many descriptions make 0, 1, …, m errors on S.
    sampler : callable
        `sampler(bits, S, j, draw)` is a uniform description with j errors on S.
    bits : int
        The number N of bits in a description.
    S : sequence of m pairs (spec.Rule, label)
        The context.
    noise : Fraction
        The probability η that a label is flipped.
    draw : callable
        `draw(n)` is a uniform number below n.

    Returns
    -------
    int
        The description. Its bit i is `w >> i & 1`.

    Examples
    --------
    >>> from bayesicl.algorithms import enumerate_profile, sample_level
    >>> S = ((spec.Rule((0,), (False, True)), True),)
    >>> draw_posterior(enumerate_profile, sample_level, 1, S, Fraction(1, 10), lambda n: n - 1)
    0
    """
    require_local(bits, S)
    return sampler(bits, S, draw_level(level_weights(profiler(bits, S), noise), draw), draw)


def noisy_gibbs(
    profiler: Profiler,
    sampler: LevelSampler,
    bits: Natural,
    S: Examples,
    x: spec.Rule,
    noise: Noise,
    draw: Draw,
) -> bool:
    """Draw the Gibbs answer: the label that a draw from the posterior gives x.

    Parameters
    ----------
    profiler : callable
        `profiler(bits, S)` lists how many descriptions make 0, 1, …, m errors on S.
    sampler : callable
        `sampler(bits, S, j, draw)` is a uniform description with j errors on S.
    bits : int
        The number N of bits in a description.
    S : sequence of m pairs (spec.Rule, label)
        The context.
    x : spec.Rule
        The query.
    noise : Fraction
        The probability η that a label is flipped.
    draw : callable
        `draw(n)` is a uniform number below n.

    Returns
    -------
    bool
        The answer, 0 or 1.

    Examples
    --------
    >>> from bayesicl.algorithms import enumerate_profile, sample_level
    >>> x = spec.Rule((0,), (False, True))
    >>> noisy_gibbs(enumerate_profile, sample_level, 1, (), x, Fraction(1, 10), lambda n: n - 1)
    True
    """
    require_local(bits, spec.with_positive(S, x))
    return x.label(draw_posterior(profiler, sampler, bits, S, noise, draw))


def fair_bit_gibbs(mean: Exact, k: Natural, draw: Draw) -> bool:
    """Draw the Gibbs answer from k fair bits. Its law is within 2^−k of the exact one.

    Parameters
    ----------
    mean : Fraction
        The posterior probability p_S(x) that the query's label is 1.
    k : int
        The number of fair bits to draw.
    draw : callable
        `draw(n)` is a uniform number below n.

    Returns
    -------
    bool
        The answer, 0 or 1.

    Examples
    --------
    >>> [fair_bit_gibbs(Fraction(2, 3), 2, lambda n: r) for r in range(4)]
    [True, True, True, False]
    """
    scale = 1 << k
    return draw(scale) * mean.denominator < mean.numerator * scale
