"""Seeded contexts with a planted description."""

import random
from fractions import Fraction

from bayesicl.spec import Rule

Examples = list[tuple[Rule, bool]]


def planted(
    bits: int, length: int, noise: Fraction, seed: int, window: int | None = None, reads: int = 3
) -> Examples:
    """Each example reads random bits through a random table that is not constant.

    With `window`, its bits lie within that many neighbouring bits.
    """
    rng = random.Random(seed)
    w = rng.getrandbits(bits)
    examples = []
    for _ in range(length):
        start = rng.randrange(bits - window + 1) if window else 0
        chosen = rng.sample(range(start, start + (window or bits)), reads)
        digits = f"{rng.randrange(1, 2**2**reads - 1):0{2**reads}b}"
        rule = Rule(tuple(chosen), tuple(digit == "1" for digit in digits))
        examples.append((rule, rule.label(w) != (rng.random() < noise)))
    return examples
