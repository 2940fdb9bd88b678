"""Blocked enumeration, for contexts that tie nearly every bit to every other.

The bits are of three kinds. *Closed* bits share no example with one another, so each is summed out
by a formula. *Low* bits span a block of error counts, which vector instructions update as a Gray
code steps through the *high* bits. Without noise, a `sieve` may take the place of that `sweep`.
"""
