"""Mistakes without noise: `Spec/Halving.lean`. Rounds count from 0, the paper's from 1."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

from bayesicl.spec.limits import require_enumerable
from bayesicl.spec.posteriors import Class, Context, Description, X, bayes
from bayesicl.spec.validation import (
    Natural,
)


def noiseless_context(
    h: Class[X], w: Description, inputs: Callable[[int], X], t: Natural
) -> Context[X]:
    """S_t without noise: the first t of infinitely many inputs, labelled by w.

    >>> noiseless_context(Class(2, lambda w, i: w >> i & 1), 0b10, lambda t: t, 2)
    ((0, False), (1, True))
    """
    return tuple((inputs(i), h(w, inputs(i))) for i in range(t))


def mistakes(h: Class[X], w: Description, inputs: Callable[[int], X], T: Natural) -> int:
    """In how many of the first T rounds of a noiseless episode the Bayes predictor is wrong.

    >>> mistakes(Class(3, lambda w, i: w >> i & 1), 0, lambda t: t % 3, 10)
    3
    """
    require_enumerable(h.bits, T * (T - 1) // 2)
    return [
        bayes(h, Fraction(0), noiseless_context(h, w, inputs, t), inputs(t)) != h(w, inputs(t))
        for t in range(T)
    ].count(True)
