"""Finds the sets of examples whose parities cancel, and sums over them."""

from collections.abc import Sequence
from typing import NamedTuple

from bayesicl.engine import totals
from bayesicl.engine.factors import Factor, make_factor
from bayesicl.engine.gf2 import LinearSystem
from bayesicl.engine.jobs import Job, Odds
from bayesicl.engine.methods.linear.kernel import form_of
from bayesicl.progress import Progress


class Relation(NamedTuple):
    """The errors of the examples in the mask add up to `sign`, modulo 2."""

    mask: int
    sign: int


class Sum(NamedTuple):
    """A sum over sets of the first `length` examples. Each is `start` plus some relations."""

    relations: Sequence[Relation]
    start: Relation
    length: int

    def job(self) -> Job:
        """Return the job that counts these sets by their size, in all and where the sign is 1."""
        relations, start, length = self
        members = [
            _parity(
                [j for j, one in enumerate(relations) if one.mask >> t & 1], start.mask >> t & 1
            )
            for t in range(length)
        ]
        sign = _parity([j for j, one in enumerate(relations) if one.sign], start.sign)
        return Job(len(relations), members, totals.packing(len(relations)), length, [sign])


def sums_needed(job: Job, most: int, progress: Progress) -> dict[int, Sum] | None:
    """Return the sum for each prefix, and then each query, that depends on earlier examples.

    Return None if there are more than `most` relations.
    """
    # Below its usual digits, a form has one for each example that has been added into it.
    length = len(job.errors)
    system = LinearSystem(carried=length + 1)
    relations: tuple[Relation, ...] = ()
    tied = {}

    def relation(rest: int) -> Relation | None:
        progress(0)
        return Relation(rest & (1 << length) - 1, rest >> length) if rest >> length <= 1 else None

    latest: dict[int, int] = {}
    odd = 0
    for t, factor in enumerate(job.errors):
        form = form_of(factor) << length | 1 << t
        # An input that comes again is related to its last copy. That keeps the new job narrow.
        reads = form >> length + 1
        earlier, latest[reads] = latest.get(reads, 0) if reads else 0, form
        if found := relation(system.add(form ^ earlier)):
            # The sum of two relations of sign 1 has sign 0, so the sign reads just the first.
            relations += (Relation(found.mask ^ odd, 0) if found.sign and odd else found,)
            odd = found.mask if found.sign else odd
            if len(relations) > most:
                return None
        if t + 1 == job.first or (found and t >= job.first):
            tied[t + 1] = Sum(relations, Relation(0, 0), t + 1)
    for q, query in enumerate(job.queries, length + 1):
        if found := relation(system.reduce(form_of(query) << length)):
            tied[q] = Sum(relations, found, length)
    return tied


def combine(
    job: Job, tied: dict[int, Sum], answers: list[list[int]], progress: Progress
) -> list[int]:
    """Answer the job from the answers to the sums' jobs."""
    right, wrong = job.odds
    sums: dict[int, int] = {}
    for (key, (relations, _, length)), answer in zip(tied.items(), answers, strict=True):
        counts, odd = (totals.unpack(total, len(relations), length + 1) for total in answer)
        signed = [count - 2 * negative for count, negative in zip(counts, odd, strict=True)]
        total = totals.weigh(signed, Odds(right + wrong, right - wrong))
        sums[key] = total << job.bits >> length
        progress(len(sums) / len(tied))
    found = [sums.get(job.first, 1 << job.bits)]
    for t in job.prefixes[1:]:
        # An example that is independent of those before it is wrong half of the time.
        found.append(sums[t] if t in sums else found[-1] * (right + wrong) // 2)
    asked = range(len(job.errors) + 1, len(job.factors) + 1)
    return found + [(found[-1] - sums.get(q, 0)) // 2 for q in asked]


def _parity(reads: list[int], constant: int) -> Factor:
    table = b"\0\1" * (len(reads) // 2 + 1 + constant)
    return make_factor(reads, (1,) * len(reads), constant, table)
