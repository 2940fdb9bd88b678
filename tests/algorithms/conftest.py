"""Random local tasks, and the law of an algorithm that draws."""

from fractions import Fraction

import pytest
from hypothesis import strategies as st

from bayesicl import spec
from bayesicl.task import Task


@st.composite
def _tasks(draw, max_bits=6, max_examples=6, noises=None):
    bits = draw(st.integers(0, max_bits))
    inputs = {}
    for name in "abcd"[: draw(st.integers(1, 4))]:
        reads = draw(st.permutations(range(bits)))[: draw(st.integers(0, min(bits, 4)))]
        table = draw(st.text("01", min_size=2 ** len(reads), max_size=2 ** len(reads)))
        inputs[name] = {"reads": reads, "table": table}
    any_noise = st.fractions(0, Fraction(1, 2)).filter(spec.is_noise_rate)
    task = Task(bits=bits, noise=draw(any_noise if noises is None else noises), inputs=inputs)
    names = draw(st.lists(st.sampled_from(list(inputs)), max_size=max_examples))
    # Labels at random would nearly always contradict each other.
    w = draw(st.integers(0, 2**bits - 1))
    flips = draw(st.sets(st.integers(0, 2 * max_examples), max_size=3))
    return task.replace(context=[(x, task.h(w, x) != (t in flips)) for t, x in enumerate(names)])


class _Undecided(Exception):
    pass


def _law_of(algorithm, drawn=()):
    replay = iter(drawn)

    def draw(n):
        if (r := next(replay, None)) is None:
            raise _Undecided(n)
        return r

    try:
        return spec.pure(algorithm(draw))
    except _Undecided as undecided:
        (n,) = undecided.args
    return spec.uniform(range(n)).bind(lambda r: _law_of(algorithm, (*drawn, r)))


@pytest.fixture(scope="session")
def tasks():
    """The Hypothesis strategy `tasks(max_bits, max_examples, noises)`."""
    return _tasks


@pytest.fixture(scope="session")
def law_of():
    """The exact law of `algorithm(draw)`, found by following every result of every draw."""
    return _law_of
