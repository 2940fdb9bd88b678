"""Parities with noise, when there are few more examples than their rank: MacWilliams's identity.

An example's weight is (right + wrong)/2 + (right − wrong)/2·(−1)^error. Expand the product over the
examples and sum over the descriptions: all that is left is a signed term for each set of examples
whose parities cancel. These sets are a vector space, so summing over them is again a job, with a
bit for each example beyond the rank.
"""
