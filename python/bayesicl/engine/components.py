"""Splits factors into groups that share no bit, and so are independent under the posterior."""

from collections.abc import Sequence
from typing import NamedTuple

from bayesicl.engine.factors import Factor, Mask, any_masks, rename
from bayesicl.engine.jobs import Job, Weights


class Component(NamedTuple):
    """Factors that are linked by shared bits: the bits, and the factors' places in their list."""

    bits: Sequence[int]
    members: list[int]


def components(factors: Sequence[Factor]) -> list[Component]:
    """The components, with bits and members in increasing order. Constants form one of no bits."""
    if any_masks(factors):
        return [Component(range(max(map(_end, factors))), list(range(len(factors))))]
    readers: dict[int, list[int]] = {}
    constants = []
    for member, factor in enumerate(factors):
        if not factor.reads:
            constants.append(member)
        for bit in factor.reads:
            readers.setdefault(bit, []).append(member)
    found = [Component([], constants)] if constants else []
    while readers:
        bit, pending = readers.popitem()
        bits, members = [bit], set()
        while pending:
            member = pending.pop()
            if member not in members:
                members.add(member)
                for bit in factors[member].reads:
                    if bit in readers:
                        bits.append(bit)
                        pending += readers.pop(bit)
        found.append(Component(sorted(bits), sorted(members)))
    return found


def _end(factor: Factor) -> int:
    reads = factor.reads
    return reads.digits.bit_length() if isinstance(reads, Mask) else max(reads, default=-1) + 1


def job_on(
    bits: Sequence[int], errors: Sequence[Factor], weights: Weights, queries: Sequence[Factor] = ()
) -> Job:
    """The job for the whole context on just these increasing bits, which it numbers from 0."""
    if bits and bits[-1] >= len(bits):
        names = {bit: name for name, bit in enumerate(bits)}
        errors = [rename(factor, names) for factor in errors]
        queries = [rename(factor, names) for factor in queries]
    return Job(len(bits), errors, weights, len(errors), queries)
