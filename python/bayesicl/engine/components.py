"""Splits factors into groups that share no bit, and so are independent under the posterior."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bayesicl.engine.factors import Factor, Mask, any_masks, rename
from bayesicl.engine.jobs import Job, Odds


class Component(NamedTuple):
    """Factors that are linked by shared bits: the bits, and the factors' places in their list."""

    bits: Sequence[int]
    members: Sequence[int]


def components(factors: Sequence[Factor]) -> list[Component]:
    """Find the components, with bits and members in increasing order.

    The factors that are constant form one component, of no bits.
    """
    if any_masks(factors):
        return [Component(range(max(map(_end, factors))), list(range(len(factors))))]
    # Each bit points to the set of its component. The smaller of two sets joins the larger.
    linked: dict[int | None, set[int]] = {}
    heads = [factor.reads[0] if factor.reads else None for factor in factors]
    for head, factor in zip(heads, factors, strict=True):
        bits, reads = linked.get(head) or set(), factor.reads
        if bits.issuperset(reads):
            continue
        for bit in reads:
            others = linked.get(bit)
            if others is None:
                bits.add(bit)
                linked[bit] = bits
            elif others is not bits:
                if len(others) > len(bits):
                    bits, others = others, bits
                bits |= others
                for moved in others:
                    linked[moved] = bits
    linked[None] = set()
    found: defaultdict[int, list[int]] = defaultdict(list)
    for member, head in enumerate(heads):
        found[id(linked[head])].append(member)
    return [Component(sorted(linked[heads[members[0]]]), members) for members in found.values()]


def _end(factor: Factor) -> int:
    reads = factor.reads
    return reads.digits.bit_length() if isinstance(reads, Mask) else max(reads, default=-1) + 1


def job_on(part: Component, factors: Sequence[Factor], odds: Odds, queries: int = 0) -> Job:
    """Return the job for one component, with its bits numbered from 0.

    Its last `queries` members are queries, and the others are the errors of examples.
    """
    bits, own = part.bits, [factors[i] for i in part.members]
    if bits and bits[-1] >= len(bits):
        own = rename(own, {bit: name for name, bit in enumerate(bits)})
    errors = len(own) - queries
    return Job(len(bits), own[:errors], odds, errors, own[errors:])
