"""A few rules on very many bits: descriptions are counted by the sums that the rules take of them.

Bits that add the same to every sum are alike, so only the number of them that are 1 matters. The
bits that just one rule reads are summed out by a polynomial.
"""
