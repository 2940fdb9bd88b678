"""The exponents in the running times, as mpmath intervals: `Spec/Exponents.lean`."""

from __future__ import annotations

from bayesicl.spec.intervals import Interval
from bayesicl.spec.logarithms import ln
from bayesicl.spec.validation import (
    Natural,
)


def noiseless_exponent(bits: Natural) -> Interval:
    """An interval that holds g(N) = N·log log N / √(log N), read at max{N, 4}.

    >>> 16 in noiseless_exponent(16), 65536 in noiseless_exponent(65536)
    (True, True)
    """
    n = max(bits, 4)
    log = ln(n) / ln(2)
    return n * (log.ctx.log(log) / ln(2)) / log.ctx.sqrt(log)


def noisy_exponent(s: Natural) -> Interval:
    """An interval that holds s / √(log s), read at max{s, 2}.

    >>> 8 in noisy_exponent(16), 2 in noisy_exponent(0)
    (True, True)
    """
    n = max(s, 2)
    log = ln(n) / ln(2)
    return n / log.ctx.sqrt(log)


def width_exponent(locality: Natural, m: Natural) -> Interval:
    """An interval that holds κ·2^κ·m / √(log m), read at max{m, 2}.

    >>> 64 in width_exponent(2, 16)
    True
    """
    return (locality << locality) * noisy_exponent(m)
