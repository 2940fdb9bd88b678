"""Parities with noise, when there are few more examples than their rank: MacWilliams's identity.

An example's weight is (right + wrong)/2 + (right − wrong)/2·(−1)^error. Expand the product over the
examples and sum over the descriptions: all that is left is a signed term for each set of examples
whose parities cancel. These sets are a vector space, so summing over them is again a job, with a
bit for each example beyond the rank.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bayesicl.engine import integers
from bayesicl.engine.factors import Factor, make_factor
from bayesicl.engine.jobs import Job, Weights
from bayesicl.engine.methods import linear
from bayesicl.engine.plans import Plan

_LARGEST_MATRIX = 1 << 22


class _Relation(NamedTuple):
    """The errors of the examples in the mask add up to `sign`, modulo 2."""

    mask: int
    sign: int


def plan(
    job: Job, most_bits: int, plan_jobs: Callable[[Sequence[Job]], Plan[list[list[int]]]]
) -> Plan[list[int]] | None:
    """The plan, if everything is a parity and the jobs for `plan_jobs` have at most these bits."""
    if job.bits * len(job.errors) > _LARGEST_MATRIX or not linear.all_parities(job.factors):
        return None
    # Below its usual digits, a form has one for each example that has been added into it.
    length = len(job.errors)
    system = linear.System(bookkeeping=length)
    relations: list[_Relation] = []
    tied: dict[int, Job] = {}

    def relation(form: int) -> _Relation | None:
        rest = system.reduce(form)
        return _Relation(rest & (1 << length) - 1, rest >> length) if rest >> length <= 1 else None

    for t, factor in enumerate(job.errors):
        form = linear.form_of(factor) << length | 1 << t
        if found := relation(form):
            relations.append(found)
            if len(relations) > most_bits:
                return None
        else:
            system.add(form)
        if t + 1 == job.first or (found and t >= job.first):
            tied[t + 1] = _sum_over(relations, _Relation(0, 0), t + 1)
    for q, query in enumerate(job.queries, length + 1):
        if found := relation(linear.form_of(query) << length):
            tied[q] = _sum_over(relations, found, length)
    right, wrong = job.weights

    def signed_sum(dual: Job, answer: list[int]) -> int:
        counts, odd = (integers.unpack(total, dual.bits, len(dual.errors) + 1) for total in answer)
        signed = [count - 2 * negative for count, negative in zip(counts, odd, strict=True)]
        total = integers.weigh(signed, Weights(right + wrong, right - wrong))
        return total << job.bits >> len(dual.errors)

    def finish(answers: list[list[int]]) -> list[int]:
        sums = dict(zip(tied, map(signed_sum, tied.values(), answers), strict=True))
        totals = [sums.get(job.first, 1 << job.bits)]
        for t in job.prefixes[1:]:
            # An example that is independent of those before it is wrong half of the time.
            totals.append(sums[t] if t in sums else totals[-1] * (right + wrong) // 2)
        asked = range(length + 1, length + 1 + len(job.queries))
        return totals + [(totals[-1] - sums.get(q, 0)) // 2 for q in asked]

    weighing = len(tied) * (2e-6 * length + 4 * integers.product_seconds(job.output_bits))
    return plan_jobs(list(tied.values())).then(finish, weighing)


def _sum_over(relations: Sequence[_Relation], start: _Relation, length: int) -> Job:
    """The job whose descriptions are the sums of `start` and any of the relations.

    It asks for the profile of the sizes of these sets, in all and where the sign is 1.
    """
    members = [
        _parity(
            [j for j, found in enumerate(relations) if found.mask >> t & 1], start.mask >> t & 1
        )
        for t in range(length)
    ]
    sign = _parity([j for j, found in enumerate(relations) if found.sign], start.sign)
    return Job(len(relations), members, integers.packing(len(relations)), length, [sign])


def _parity(reads: list[int], constant: int) -> Factor:
    return make_factor(
        reads, (1,) * len(reads), constant, b"\0\1" * (len(reads) // 2 + 1 + constant)
    )
