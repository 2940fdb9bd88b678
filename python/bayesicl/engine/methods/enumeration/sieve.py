"""Without noise, a block is done with once its last description has made an error."""

from typing import Any

import numpy as np

from bayesicl.engine.methods.enumeration.blocks import Terms
from bayesicl.engine.native.compiler import kernel


@kernel
def sieve_blocks(terms: Terms, errors: int, first: int, last: int, counts: Any) -> None:
    """Add up how many descriptions of these blocks fit each prefix, and then give each query 1.

    There is a term for each factor, and `counts[t]` is for the factor t.
    """
    block = terms.patterns.shape[1]
    alive = np.empty(block, np.int8)
    for number in range(first, last):
        alive[:], left = 1, block
        for t in range(len(counts)):
            slot = terms.origin[t]
            for h in range(len(terms.moves)):
                slot += terms.moves[h, t] * (number >> h & 1)
            pattern, is_error = terms.patterns[terms.slots[slot]], np.int8(t < errors)
            ones = np.int16(0)
            for i in range(np.uint64(block)):
                hit = np.int8(alive[i] & pattern[i] >> 1)
                alive[i] ^= hit & is_error
                ones = np.int16(ones + hit)
            if is_error:
                left -= int(ones)
            counts[t] += left if is_error else ones
            if not left:
                break
