"""How large a certificate may be. benchmarks/certificates.py measures checks at these limits."""

import math
from collections.abc import Sequence
from fractions import Fraction

from bayesicl.errors import Refused

MAX_BITS = 20
MAX_EXAMPLES = 500
MAX_QUERIES = 100
MAX_DIGITS = 5_000
"""The most for (m + 1) times the digits of η's denominator, which is about an answer's length."""

MAX_WORK = 2_000


def require_checkable(
    bits: int, noise: Fraction, widths: Sequence[int], examples: int, queries: int
) -> None:
    """Raise `Refused` unless Lean can check this soon. `widths` are the bits each input reads.

    >>> require_checkable(12, Fraction(1, 10), [12] * 24, examples=24, queries=24)
    """
    if bits > MAX_BITS:
        raise _past(f"{bits:,} bits", MAX_BITS)
    if examples > MAX_EXAMPLES:
        raise _past(f"{examples:,} examples", MAX_EXAMPLES)
    if queries > MAX_QUERIES:
        raise _past(f"{queries:,} queries", MAX_QUERIES)
    digits = math.ceil((examples + 1) * math.log10(noise.denominator))
    if digits > MAX_DIGITS:
        raise _past(f"numbers of {digits:,} digits", MAX_DIGITS)
    # The kernel counts a mask for each error count and query, and builds one from each table.
    rows = sum(1 << width for width in widths)
    masks = (examples + 1) * (queries + 1) + len(widths) + rows / 100
    work = math.ceil(masks * (1 + 2**bits / 2**16))
    if work > MAX_WORK:
        raise Refused(
            f"certificate: {bits} bits, {examples} examples, {queries:,} queries and {rows:,} rows "
            f"of tables make {work:,} units of work, past the limit of {MAX_WORK:,}; "
            "ask fewer queries at a time, or use a smaller task"
        )


def _past(what: str, limit: int) -> Refused:
    return Refused(f"certificate: {what} are past the limit of {limit:,}")
