"""Seeded draws from the laws of the specification. Lean has the laws only."""

from __future__ import annotations

import bisect
import itertools
import math
from random import Random

from bayesicl.spec.distributions import Dist
from bayesicl.spec.episodes import Outcome, draw_example
from bayesicl.spec.posteriors import Class, X
from bayesicl.spec.validation import (
    A,
    Integer,
    Natural,
    Noise,
)


def draw(d: Dist[A], random: Random) -> A:
    """One outcome of `d`, with exactly its probability: no weight is rounded.

    >>> draw(Dist([("a", 0), ("b", 1)]), Random(0))
    'b'
    """
    scale = math.lcm(*(p.denominator for p in d.outcomes.values()))
    ends = list(itertools.accumulate(int(p * scale) for p in d.outcomes.values()))
    return list(d.outcomes)[bisect.bisect_right(ends, random.randrange(ends[-1]))]


def seeded_episode(h: Class[X], D: Dist[X], noise: Noise, m: Natural, seed: Integer) -> Outcome[X]:
    """An episode of length m under the uniform prior, of any size. A larger m extends it.

    >>> from fractions import Fraction
    >>> h, D = Class(99, lambda w, i: w >> i & 1), Dist((i, Fraction(1, 99)) for i in range(99))
    >>> longer = seeded_episode(h, D, Fraction(1, 10), 8, seed=1)
    >>> longer.round(3) == seeded_episode(h, D, Fraction(1, 10), 3, seed=1)
    True
    """
    random = Random(seed)
    w = random.getrandbits(h.bits)
    example = draw_example(h, D, noise, w)
    context = tuple(draw(example, random) for _ in range(m))
    return Outcome(w, context, *draw(example, random))
