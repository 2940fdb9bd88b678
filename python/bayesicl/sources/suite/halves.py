"""Sums of two halves: list each half of the variables, and let the kernels visit every pair.

Time grows with the number of tasks, and memory with its square root. Both halves are sorted by
their sums on the first inputs, so that neighbours tend to make the same errors.
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice

import numpy as np

from bayesicl import costs
from bayesicl.sources.protocol import Array
from bayesicl.sources.suite.sums import CHUNK, Sums
from bayesicl.sources.suite.weights import Scales, Tallied, Tally
from bayesicl.sources.suite.work import Bits, Plan, Work, amount

_BLOCK = 2048
_QUOTA = 10**7
"""The steps of one call to a kernel, which nothing can interrupt."""
_SORTED_INPUTS = 8


def plan(tasks: Sums, length: int) -> Plan:
    """The plan for the best place to cut the variables."""
    n = tasks.model.prior.n
    plans = [_plan(tasks, cut, length) for cut in range(n // 2, min(n, n // 2 + 6) + 1)]
    quickest = min(found.seconds for found in plans)
    return min((p for p in plans if p.seconds <= 1.2 * quickest), key=lambda p: p.memory)


def _plan(tasks: Sums, cut: int, length: int) -> Plan:
    prior, noisy = tasks.model.prior, bool(tasks.model.noise)
    lows, highs = tasks.counts(cut), tasks.counts(prior.n - cut, len(tasks.offsets))
    low_count, high_count = amount(sum(lows.values())), amount(sum(highs.values()))
    values = 2 if tasks.parity else 2 * max(prior.values) * (prior.n - cut) + len(tasks.offsets)
    table = values * (costs.SUITE_TABLE_ROW + length * _BLOCK * costs.SUITE_TABLE_ENTRY)
    listing = tasks.listing_seconds(cut, low_count + high_count)
    seconds = costs.SUITE_KERNEL_START + length * (costs.SUITE_POSITION + listing)
    seconds += (low_count + high_count) * (costs.SUITE_SORT + length * costs.SUITE_SORT_ROW)
    for size, count in lows.items():
        blocks = amount(-(-count // _BLOCK))
        partners = high_count if len(prior.sizes) > 1 else amount(highs[prior.sizes.start - size])
        # Without noise, the more blocks there are the sooner each runs out of tasks.
        steps = length * (2 + 1.5 * length**0.5) if noisy else 40 / blocks**0.3
        seconds += blocks * (table + partners * steps * _step_seconds(tasks))
    tally = (prior.sizes.stop if tasks.sized else 1) * (length + 1) * (length + 1 if noisy else 1)
    memory = (low_count + high_count) * (length + 16) + high_count * 4 * _SORTED_INPUTS
    memory += 8 * tally + length * _BLOCK * (4 + values / 4) + 4 * CHUNK + costs.SUITE_NUMBA_BYTES
    return Plan(seconds + tally * costs.SUITE_GROUP / 4, memory, partial(_paired, tasks, cut))


def _step_seconds(tasks: Sums) -> float:
    return costs.SUITE_NOISY_STEP if tasks.model.noise else costs.SUITE_STEP


def _paired(tasks: Sums, cut: int, X: Bits, y: Bits, work: Work) -> Iterator[Tallied]:
    counts = _count(tasks, cut, X, y, work)
    scales = Scales(tasks.model, len(y), work)
    for t, label in enumerate(y):
        before = counts[:, t]
        # The tasks that move from e errors to e + 1 are all that those with at most e lose.
        wrong = (before - counts[:, t + 1]).cumsum(axis=1)
        groups = np.stack([wrong, before - wrong] if label else [before - wrong, wrong])
        clean, sizes, errors = places = groups.nonzero()
        yield Tallied(scales, Tally(groups[places], sizes, np.zeros_like(sizes), errors, clean))


def _count(tasks: Sums, cut: int, X: Bits, y: Bits, work: Work) -> Array:
    """How many tasks of each size have each number of errors, before and after each example."""
    from bayesicl.sources.suite import kernels

    prior, features = tasks.model.prior, tasks.features(X)
    lows = _half(tasks, features[:, :cut], (0,), work)
    highs = _half(tasks, features[:, cut:], tasks.offsets, work)
    least = min(int(group.min()) for group in highs.values())
    values = range(least, max(int(group.max()) for group in highs.values()) + 1)
    for group in highs.values():
        group -= least
    ends = {size: _ends(group) for size, group in highs.items()}
    most = len(y) if tasks.model.noise else 0
    kernel = kernels.count_errors if most else kernels.count_survivors
    counts = np.zeros((prior.sizes.stop if tasks.sized else 1, len(y) + 1, most + 1), np.int64)
    levels = _aligned(most + 4)
    right = _aligned(len(y) * len(values)).reshape(len(y), len(values), -1)
    for low_size, low in lows.items():
        for start in range(0, low.shape[1], _BLOCK):
            block = low[:, start : start + _BLOCK]
            levels[-1] = np.packbits(np.arange(_BLOCK) < block.shape[1]).view(np.uint64)
            _mark_right(tasks, block, values, y, right)
            work.spend(right.size * 64 * costs.SUITE_TABLE_ENTRY)
            for size, group in highs.items():
                if low_size + size not in prior.sizes:
                    continue
                tally, high = counts[low_size + size], 0
                tally[0, 0] += block.shape[1] * group.shape[1]
                while high < group.shape[1]:
                    high, steps = kernel(right, group, ends[size], high, _QUOTA, levels, tally)
                    work.spend(steps * _step_seconds(tasks))
    return counts


def _half(tasks: Sums, features: Array, offsets: tuple[int, ...], work: Work) -> dict[int, Array]:
    """For each size, the sums of these variables: a row for each input, with sorted columns."""
    counts = tasks.counts(features.shape[1], len(offsets))
    bounds = np.cumsum([0, *counts.values()]).tolist()
    parts = dict(zip(counts, map(slice, bounds, bounds[1:]), strict=True))
    groups = {size: np.empty((len(features), count), np.int8) for size, count in counts.items()}
    for t, row in enumerate(tasks.rows(features, offsets)):
        work.spend(len(row) * costs.SUITE_SUM)
        for size, group in groups.items():
            group[t] = row[parts[size]] & 1 if tasks.parity else row[parts[size]]
    for group in groups.values():
        keys = np.zeros(group.shape[1], np.int64)
        for row in islice(group, _SORTED_INPUTS):
            keys <<= 7
            keys += row
        order = keys.argsort()
        step = max(1, CHUNK // len(order))
        for start in range(0, len(group), step):
            work.spend(group[start : start + step].size * costs.SUITE_SORT_ROW)
            group[start : start + step] = group[start : start + step].take(order, axis=1)
    return groups


def _ends(group: Array) -> Array:
    """For each of the first inputs and each column, where the columns alike up to there end."""
    ends = np.empty((min(len(group), _SORTED_INPUTS), group.shape[1]), np.uint32)
    last = np.arange(group.shape[1]) == group.shape[1] - 1
    for row, found in zip(group, ends, strict=False):
        last[:-1] |= row[:-1] != row[1:]
        stops = last.nonzero()[0] + 1
        found[:] = stops.repeat(np.diff(stops, prepend=0))
    return ends


def _mark_right(tasks: Sums, block: Array, values: range, y: Bits, right: Array) -> None:
    for index, value in enumerate(values):
        labels = np.packbits(tasks.label(block + np.int8(value)), axis=1)
        right.view(np.uint8)[:, index, : labels.shape[1]] = labels
    right[y == 0] ^= ~np.uint64(0)


def _aligned(rows: int) -> Array:
    """Empty sets of a block's tasks, placed so that no vector load spans two cache lines."""
    words = np.zeros(rows * _BLOCK // 64 + 8, np.uint64)
    skip = -words.ctypes.data % 64 // 8
    return words[skip : skip - 8].reshape(rows, -1)
