"""Parities: linear algebra without noise, and with it a sum over the tasks or over their dual."""

from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache, partial, reduce
from itertools import compress
from operator import xor
from typing import cast

import numpy as np

from bayesicl import costs
from bayesicl.sources.suite import halves, sums
from bayesicl.sources.suite.priors import Independent, Subset
from bayesicl.sources.suite.sums import Sums
from bayesicl.sources.suite.weights import Model, Tallied
from bayesicl.sources.suite.work import Bits, Masses, Pair, Plan, Work, pack, unpack

_MOST_CACHED_BITS = 10**7
_MOST_SWEPT_BITS = 3000
_SPARE_RELATIONS = 2
"""Drawn inputs seldom fall further than this short of the full rank."""


def any_subset(n: int) -> Independent:
    """The uniform prior on the parities of n variables."""
    return Independent(n, (1,), 1, 1)


def plans(model: Model, length: int) -> list[Plan]:
    """The methods for a parity of any subset, or of k variables."""
    prior, n = model.prior, model.prior.n
    solving = length * (costs.SUITE_EXAMPLE + min(n, length) * costs.SUITE_SET / 2)
    if isinstance(prior, Subset):
        tasks = Sums(model, parity=True)
        found = [sums.plan(tasks, length), halves.plan(tasks, length)]
        if not model.noise and (bits := n * prior.count) <= _MOST_CACHED_BITS:
            seconds = solving + length * bits * costs.SUITE_BIT
            found.append(Plan(seconds, 4 * bits + 4 * sums.CHUNK, partial(_filtered, tasks)))
        return found
    if not model.noise:
        short = (n + 1) * length <= _MOST_SWEPT_BITS
        return [Plan(solving, n * (n + length), _swept if short else _solved)]
    relations = min(max(length - n, 0) + _SPARE_RELATIONS, length)
    ways = _ways(model.noise, min(n, length), relations, length)
    run = partial(_noisy, model.noise)
    return [Plan(solving + way.seconds, way.memory, run) for way in ways]


def _coordinates(X: Bits) -> Iterator[tuple[int, bool]]:
    """Each input as a set of the independent inputs so far, and whether it is a new one itself."""
    n = X.shape[1]
    # Below its usual digits, a form has one for each independent input that is added into it.
    forms: dict[int, int] = {}
    for x in pack(X):
        form = x << n
        while pivot := forms.get(form.bit_length()):
            form ^= pivot
        if form >> n:
            own = 1 << len(forms)
            forms[form.bit_length()] = form | own
            yield own, True
        else:
            yield form, False


def _solved(X: Bits, y: Bits, work: Work) -> Iterator[Masses]:
    """Gaussian elimination. An equation has the label in its lowest digit, and the input above."""
    n, rank, found = X.shape[1], 0, np.empty(len(y))
    found.fill(0.5)
    equations = [0] * (n + 2)
    for t, (x, label) in enumerate(zip(pack(X), y.tolist(), strict=True)):
        if rank == n:
            w = 1
            for digit, equation in enumerate(equations[2:], 1):
                w |= ((equation & w).bit_count() & 1) << digit
            found[t:] = X[t:].dot(unpack([w >> 1], n)[0]) & 1
            break
        equation = x << 1
        while pivot := equations[equation.bit_length()]:
            equation ^= pivot
        if equation > 1:
            equations[equation.bit_length()] = equation ^ label
            rank += 1
        else:
            found[t] = equation
    yield found


def _swept(X: Bits, y: Bits, work: Work) -> Iterator[Masses]:
    """The same with all equations in one integer, where a product clears a whole column."""
    length, width = len(y), X.shape[1] + 1
    digits = np.packbits(np.concatenate([y[:, None], X], axis=1), bitorder="little")
    later, first = int.from_bytes(digits.tobytes(), "little"), (1 << width) - 1
    lowest, found = (1 << length * width) // first, np.empty(length)
    found.fill(0.5)
    for t, label in enumerate(y.tolist()):
        equation = later & first
        if equation > 1:
            later = (later ^ (later >> equation.bit_length() - 1 & lowest) * equation) >> width
        elif later:
            found[t], later = equation ^ label, later >> width
        else:
            found[t:] = y[t:]
            break
    yield found


def _filtered(tasks: Sums, X: Bits, y: Bits, work: Work) -> Iterator[Masses]:
    """The tasks that fit are the binary digits of one integer."""
    readers = _readers(tasks)
    count = tasks.model.prior.count
    fitting = (1 << count) - 1
    for t, label in enumerate(y.tolist()):
        if count == 1:
            yield X[t:].dot(np.array([fitting & some != 0 for some in readers])) & 1
            return
        odd = fitting & reduce(xor, compress(readers, X[t].tobytes()), 0)
        ones = odd.bit_count()
        yield count - ones, ones
        fitting, count = (odd, ones) if label else (fitting ^ odd, count - ones)


@lru_cache(maxsize=4)
def _readers(tasks: Sums) -> list[int]:
    """For each variable, the tasks that read it."""
    units = np.eye(tasks.model.prior.n, dtype=np.int8)
    return pack(np.array(list(tasks.rows(units, (0,)))))


def _noisy(noise: Fraction, X: Bits, y: Bits, work: Work) -> Iterator[Masses]:
    """Only the labels of the independent inputs matter, so those serve as the variables."""
    coordinates, new = zip(*_coordinates(X), strict=True)
    rank = sum(new)
    way = work.choose(_ways(noise, rank, len(y) - rank, len(y)))
    return way.run(unpack(coordinates, rank), y, work)


def _ways(noise: Fraction, rank: int, relations: int, length: int) -> list[Plan]:
    """A sum over the 2^rank tasks, or over the 2^relations sets of inputs that cancel."""
    ways = list(_direct(noise, rank, length))
    if relations <= rank:
        for last in _direct(noise, max(relations - 1, 0), length):
            seconds = 2 * last.seconds + relations * length * costs.SUITE_POSITION
            ways.append(Plan(seconds, last.memory, partial(_dual, noise)))
    return ways


@lru_cache(maxsize=256)
def _direct(noise: Fraction, n: int, length: int) -> tuple[Plan, Plan]:
    tasks = Sums(Model(any_subset(n), Fraction(0), noise), parity=True)
    return sums.plan(tasks, length), halves.plan(tasks, length)


def _dual(noise: Fraction, coordinates: Bits, y: Bits, work: Work) -> Iterator[Pair]:
    """MacWilliams's identity, where a relation is a set of examples whose inputs add up to 0.

    The likelihood of the examples is in proportion to the sum over the relations among them of
    ±(1 − 2η)^size, with the sign of the sum of their labels. Those that end at example t are one
    such plus any sum of earlier ones. So they are again the parities of a task, whose errors are
    the members of the relation, and whose label for a last input is its sign.
    """
    scale, bias = noise.denominator, noise.denominator - 2 * noise.numerator
    independent = coordinates.argmax(axis=0)
    relations = np.zeros((len(y), len(y) - len(independent)), np.uint8)
    found, total = 0, 1
    for t, label in enumerate(y.tolist()):
        lean = 0
        if t not in independent:
            relations[independent, found] = coordinates[t]
            signs = (y.astype(int) @ relations[:, : found + 1] & 1).astype(np.uint8)
            table = np.vstack([relations[:t, : found + 1], signs])
            way = work.choose(_direct(noise, found, t + 1))
            (last,) = deque(way.run(table[:, :-1], table[:, -1], work), maxlen=1)
            tally = cast(Tallied, last).tally
            signed = np.zeros(t + 1, np.int64)
            np.add.at(signed, tally.errors, np.where(tally.clean, -1, 1) * tally.counts)
            terms = [(size, count) for size, count in enumerate(signed.tolist()) if count]
            lean = sum(count * bias**size * scale ** (t - size) for size, count in terms)
            lean *= -1 if signs[-1] else 1
            relations[t, found] = 1
            found += 1
        yield total + lean, total - lean
        total = total * scale + bias * (-lean if label else lean)
