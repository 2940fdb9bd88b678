"""Lays one elimination order out for the kernel, and runs its passes.

A pass works modulo eight numbers at once, with some bits held fixed. Holding a bit fixed doubles
the passes and halves each table that it is in, which trades time for memory.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate, chain
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayesicl.engine import residues, startup
from bayesicl.engine.factors import Factor
from bayesicl.engine.jobs import Job
from bayesicl.engine.methods.layout import Factors, lay_out, layout_bytes
from bayesicl.engine.methods.ordering import Tree
from bayesicl.engine.options import Options
from bayesicl.engine.plans import Meter, Plan, estimate_only, part
from bayesicl.engine.residues import LANES
from bayesicl.engine.threads import Stop, share_out, workers_for

_PRODUCT_SECONDS = 4e-9
_BUCKET_SECONDS = 2e-7
_ROW_BYTES = 8 * LANES
_CACHE_BYTES = 1 << 20
_PRICE_OF_CACHE = 1.3
_TWO_WAY = 4
_MOST_FIXED = 40
_POWERS = [1 << j for j in range(62)]


class Circuit(NamedTuple):
    """The kernel's view of a job. Bucket b sums out `bit[b]`; the last sums out no real bit.

    `inputs` holds the errors, then the table that each bucket leaves, and then the queries.
    Those of bucket b are `members[bounds[3b] : bounds[3b + 3]]`, in the same three groups.
    """

    inputs: Factors
    errors: int
    bit: NDArray[np.int64]
    members: NDArray[np.int64]
    bounds: NDArray[np.int64]
    fixed: NDArray[np.int64]
    rows: int


def row_seconds(job: Job) -> float:
    """About what one row of a table costs, over all the passes that the job needs."""
    lanes = len(job.prefixes) * residues.needed(job.output_bits)
    return 4 * _PRODUCT_SECONDS * ceil(lanes / LANES) * (_TWO_WAY if job.queries else 1)


def plan(job: Job, tree: Tree, options: Options) -> Plan[list[int]]:
    """The plan for this order, which must cover the queries."""
    forward = _plan(job, tree, options)
    if len(job.queries) != 1:
        return forward
    # One query is one more example, whose error is the label 1: no pass back is needed.
    longer = Job(job.bits, [*job.errors, *job.queries], job.weights, job.first)
    right, wrong = job.weights
    return min(
        forward,
        _plan(longer, tree, options).then(
            lambda totals: [totals[0], (right * totals[0] - totals[1]) // (right - wrong)]
        ),
        key=lambda plan: plan.rank(options),
    )


def _plan(job: Job, tree: Tree, options: Options) -> Plan[list[int]]:
    buckets = _Buckets(job, tree)
    moduli = residues.needed(job.output_bits + 1)
    groups = ceil(len(job.prefixes) * moduli / LANES)
    tallies = groups * (1 + len(job.queries)) * _ROW_BYTES
    held = buckets.size
    shared: float = startup.memory("eliminate") + layout_bytes(job.factors) + held + 8 * tallies
    shared += residues.memory(moduli, job.outputs)
    private = tallies + 640 * (len(job.errors) + len(job.queries) + job.bits)
    room = options.memory - shared
    fixed, pass_seconds, arena = buckets.fix_bits(room - private)
    units = groups << len(fixed)
    seconds = units * pass_seconds + 3e-4 + 4e-6 * (job.bits + len(job.errors))
    workers = workers_for(seconds, units, options.cores, room, private + arena)
    recovering = residues.seconds(moduli, job.outputs)
    cost = (seconds + recovering, shared + workers * (private + arena))
    if units >= 1 << 62:
        return estimate_only(max(cost[0], 2 * options.seconds), cost[1])

    def run(meter: Meter) -> list[int]:
        share = seconds / cost[0]
        basis = residues.Basis(moduli)
        found = _run(job, buckets.circuit(fixed), basis, workers, seconds, part(meter, 0, share))
        # A fixed bit is also summed over in its own bucket, as is the last bucket's bit.
        return basis.recover(found, len(fixed) + 1, part(meter, share, 1 - share))

    return Plan(*cost, run, held)


class _Buckets:
    """Which inputs each bucket multiplies, and what that costs."""

    def __init__(self, job: Job, tree: Tree) -> None:
        self.job, self.order, self.ranks = job, tree.order, tree.ranks
        self.scopes = [*tree.scopes, set()]
        self.errors = self._sort([factor.reads for factor in job.errors])
        self.children = self._sort(tree.scopes)
        self.queries = self._sort([factor.reads for factor in job.queries])

    @property
    def size(self) -> int:
        """A bound on the memory of these lists, and of the circuit made from them."""
        return 1500 * len(self.scopes) + 150 * sum(map(len, self.scopes))

    def _sort(self, scopes: Sequence[Sequence[int] | set[int]]) -> list[list[int]]:
        """An input goes to the bucket of the first of its bits to be summed out."""
        buckets: list[list[int]] = [[] for _ in self.scopes]
        rank = self.ranks.__getitem__
        for i, scope in enumerate(scopes):
            buckets[min(map(rank, scope)) if scope else -1].append(i)
        return buckets

    def fix_bits(self, room: float) -> tuple[list[int], float, int]:
        """The bits to hold fixed, and then the seconds and the bytes of one pass.

        Bits are fixed until the tables fit the room, and then while that is nearly free and the
        tables do not fit the processor's cache.
        """
        passes = _TWO_WAY if self.job.queries else 1
        prices = [
            _PRODUCT_SECONDS * (passes * (len(errors) + len(children) + 1) + len(queries))
            for errors, children, queries in zip(
                self.errors, self.children, self.queries, strict=True
            )
        ]
        widths = list(map(len, self.scopes))
        fixed: list[int] = []
        best, least = None, None
        while True:
            costs = [price * 2.0**width for price, width in zip(prices, widths, strict=True)]
            seconds = sum(costs) + passes * _BUCKET_SECONDS * len(costs)
            arena = self._addresses(widths)[1] * _ROW_BYTES * (2 if self.job.queries else 1)
            total = seconds * 2 ** len(fixed)
            if least is not None and total > _PRICE_OF_CACHE * least:
                break
            if best is None or arena <= room:
                best = (list(fixed), seconds, arena)
            if arena <= room and least is None:
                least = total
            if arena <= min(room, _CACHE_BYTES) or len(fixed) == _MOST_FIXED:
                break
            savings: dict[int, float] = {}
            floor = max(costs) / 64
            for scope, cost in zip(self.scopes, costs, strict=True):
                for bit in scope.difference(fixed) if cost >= floor else ():
                    savings[bit] = savings.get(bit, 0) + cost
            if not savings or room <= 0:
                break
            fixed.append(max(savings, key=savings.__getitem__))
            widths = [w - (fixed[-1] in s) for w, s in zip(widths, self.scopes, strict=True)]
        assert best is not None
        return best

    def _addresses(self, widths: Sequence[int]) -> tuple[list[int], int]:
        """Where each bucket's table starts, and the rows of all. A pass back needs every table."""
        free: dict[int, list[int]] = {}
        addresses: list[int] = []
        rows = 0
        for width, children in zip(widths, self.children, strict=True):
            if free.get(width):
                addresses.append(free[width].pop())
            else:
                addresses.append(rows)
                rows += 1 << width
            for child in () if self.job.queries else children:
                free.setdefault(widths[child], []).append(addresses[child])
        return addresses, rows

    def circuit(self, fixed: Sequence[int]) -> Circuit:
        """The arrays for the kernel."""
        job, rank = self.job, self.ranks.__getitem__
        scopes = [tuple(sorted(scope.difference(fixed), key=rank)) for scope in self.scopes]
        addresses, rows = self._addresses(list(map(len, scopes)))
        steps = {width: tuple(_POWERS[:width]) for width in set(map(len, scopes))}
        tables = [
            Factor(scope, steps[len(scope)], address, b"")
            for scope, address in zip(scopes, addresses, strict=True)
        ]
        first_table, first_query = len(job.errors), len(job.errors) + len(tables)
        groups = [
            group
            for errors, children, queries in zip(
                self.errors, self.children, self.queries, strict=True
            )
            for group in (
                errors,
                [first_table + b for b in children],
                [first_query + q for q in queries],
            )
        ]
        return Circuit(
            lay_out([*job.errors, *tables, *job.queries]),
            len(job.errors),
            np.array([*self.order, job.bits], np.int64),
            np.fromiter(chain.from_iterable(groups), np.int64),
            np.fromiter(accumulate(map(len, groups), initial=0), np.int64),
            np.array(fixed, np.int64),
            rows,
        )


def _run(
    job: Job, circuit: Circuit, basis: residues.Basis, workers: int, seconds: float, meter: Meter
) -> NDArray[np.int64]:
    """The residues of the answer, with a row for each number in it."""
    from bayesicl.engine.kernels.eliminate import eliminate

    count = len(basis.moduli)
    used = len(job.prefixes) * count
    groups = ceil(used / LANES)
    lane = np.arange(groups * LANES) % used
    columns = np.array([basis.moduli, *map(basis.reduce, job.weights)], np.float64)
    lanes = np.empty((4, groups * LANES))
    lanes[:3], lanes[3] = columns[:, lane % count], job.first + lane // count

    def start(stop: Stop) -> tuple[Callable[[int, int], None], NDArray[np.float64]]:
        tally = np.zeros((1 + len(job.queries), groups * LANES))
        arena = _aligned(circuit.rows * LANES * (2 if job.queries else 1))
        flag = np.frombuffer(stop, np.uint8)
        return lambda first, last: eliminate(circuit, lanes, first, last, arena, tally, flag), tally

    units = groups << len(circuit.fixed)
    tallies = share_out(start, units, workers, seconds, meter, bool(eliminate.overloads))
    total: NDArray[np.int64] = np.sum([tally[:, :used].astype(np.int64) for tally in tallies], 0)
    return total.reshape(job.outputs, count)


def _aligned(length: int) -> NDArray[np.float64]:
    """An array whose rows each fill one line of the cache."""
    padded = np.empty(length + LANES)
    skip = -padded.ctypes.data % _ROW_BYTES // 8
    return padded[skip : skip + length]
