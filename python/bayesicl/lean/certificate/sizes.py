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

MAX_SIZE = 2_000


def require_checkable(
    bits: int, noise: Fraction, widths: Sequence[int], examples: int, queries: int
) -> None:
    """Raise `Refused` unless Lean can check this soon. `widths` count each input's reads.

    >>> require_checkable(12, Fraction(1, 10), [12] * 24, examples=24, queries=24)
    """
    digits = math.ceil((examples + 1) * math.log10(noise.denominator))
    for size, what, limit in (
        (bits, "bits", MAX_BITS),
        (examples, "examples", MAX_EXAMPLES),
        (queries, "queries", MAX_QUERIES),
        (digits, "digits in an answer", MAX_DIGITS),
    ):
        if size > limit:
            raise Refused(f"certificate: {size:,} {what} are past the limit of {limit:,}")
    # The kernel counts a mask for each error count and query, and builds one from each table.
    rows = sum(1 << width for width in widths)
    masks = (examples + 1) * (queries + 1) + len(widths) + rows / 100
    size = math.ceil(masks * (1 + 2**bits / 2**16))
    if size > MAX_SIZE:
        raise Refused(
            f"certificate: {bits} bits, {examples} examples, {queries:,} queries and {rows:,} rows "
            f"of tables make a check of size {size:,}, past the limit of {MAX_SIZE:,}; "
            "ask fewer queries at a time, or use a smaller task"
        )
