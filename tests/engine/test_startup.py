"""A new process spares itself Numba where it can. That must change no answer and no refusal."""

import random
from fractions import Fraction
from itertools import product

import pytest

from bayesicl import costs, engine
from bayesicl.engine import Options, parity
from bayesicl.engine.native import startup
from bayesicl.errors import Refused
from benchmarks.instances import planted

TENTH = Fraction(1, 10)

JOBS = {
    "profile": engine.profile,
    "episode": lambda bits, examples, o: engine.episode_means(bits, TENTH, examples, o),
    "posterior": lambda bits, examples, o: engine.posterior_means(
        bits, TENTH, examples[3:], [x for x, _ in examples[:3]], o
    ),
}


@pytest.fixture
def outcome(monkeypatch):
    """A job's answer or refusal. The tests' own process has mostly loaded the kernels already."""

    def of(job, *arguments, loaded):
        monkeypatch.setattr(startup, "delay", lambda: 0 if loaded else costs.LOADING_KERNELS)
        monkeypatch.setattr(startup, "note_plain_work", lambda seconds: None)
        try:
            return JOBS[job](*arguments)
        except Refused as refusal:
            return str(refusal)

    return of


def parities(bits, length, seed):
    rng = random.Random(seed)
    return [(parity(rng.sample(range(bits), 3)), rng.random() < 0.5) for _ in range(length)]


@pytest.mark.parametrize("job", JOBS)
def test_a_job_is_done_where_enumeration_loses_to_another_kernel(outcome, job):
    for bits, each in product(range(20, 31), (1, 2)):
        given = bits, planted(bits, each * bits + 10, TENTH, bits), Options()
        answer = outcome(job, *given, loaded=True)
        assert isinstance(answer, list)
        assert outcome(job, *given, loaded=False) == answer


@pytest.mark.parametrize("job", ["episode", "posterior"])
def test_a_plan_that_a_limit_cut_short_is_never_run(outcome, job):
    kinds = set()
    for bits in range(14, 27, 2):
        for step in range(-10, 20):
            given = bits, parities(bits, bits + 8, bits), Options(seconds=1e-3 * 1.25**step)
            expected = outcome(job, *given, loaded=True)
            assert outcome(job, *given, loaded=False) == expected
            kinds.add(type(expected))
    assert kinds == {list, str}, "the limits should lie on both sides of the jobs"
