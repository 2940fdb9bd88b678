"""Chooses the bits that enumeration sums out by a formula. Sets of bits are masks here."""

from typing import NamedTuple

from bayesicl.engine.jobs import Job

GROUP = 7
"""How many queries or rounds are told apart in one count of a block."""

TAG_BITS = 12
"""The bits of a key that name a group of queries or rounds, and hold its values."""


class Split(NamedTuple):
    """The three kinds of bits, and the sizes of their arrays. A sieve has no histograms."""

    closed: list[int]
    low: list[int]
    high: list[int]
    field: int
    patterns: int
    histograms: int


class Ties:
    """For each bit, how many factors read it, and which bits they read."""

    def __init__(self, job: Job) -> None:
        self.degrees = [0] * job.bits
        self._neighbours = [1 << bit for bit in range(job.bits)]
        self._tagged = 0
        self._key_bits = 64 - TAG_BITS if job.outputs > 1 else 63
        for f, factor in enumerate(job.factors):
            mask = 0
            for bit in factor.reads:
                mask |= 1 << bit
            for bit in factor.reads:
                self._neighbours[bit] |= mask
                self.degrees[bit] += 1
            if f >= job.first:
                self._tagged |= mask

    def closed(self, trials: int) -> tuple[list[int], int]:
        """Find as many closed bits as `trials` greedy trials can, and the width of a key's fields.

        Closed bits share no example, and no query or round reads one.
        """
        best: tuple[list[int], int] = [], 1
        # Narrow fields allow bits that are read often, and wide fields allow many bits.
        for field in (2, 3, 4) if min(self.degrees, default=0) > 12 else (3, 4):
            free = [
                bit
                for bit, degree in enumerate(self.degrees)
                if degree < self._key_bits // field and not self._tagged >> bit & 1
            ]
            free.sort(key=lambda bit: self._neighbours[bit].bit_count())
            found = max([self._greedy(first, free) for first in free[:trials]], key=len, default=[])
            if len(found) > len(best[0]):
                best = found[: (1 << field) - 1], field
            if len(found) < 1 << field:
                break
        return best

    def _greedy(self, first: int, free: list[int]) -> list[int]:
        """After the first bit, always take one that rules out the fewest others."""
        neighbours, chosen = self._neighbours, [first]
        left = sum([1 << bit for bit in free]) & ~neighbours[first]
        while left:
            free = [bit for bit in free if left >> bit & 1]
            losses = [(neighbours[bit] & left).bit_count() for bit in free]
            chosen.append(free[losses.index(min(losses))])
            left &= ~neighbours[chosen[-1]]
        return chosen
