"""A new process spares itself Numba where it can. That must change no answer and no refusal."""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = """
import random, sys
from fractions import Fraction
from bayesicl import costs, engine
from bayesicl.engine import Options, parity
from bayesicl.errors import Refused
from benchmarks.instances import planted

TENTH = Fraction(1, 10)
JOBS = [
    engine.profile,
    lambda bits, examples, o: engine.episode_means(bits, TENTH, examples, o),
    lambda bits, examples, o: engine.posterior_means(
        bits, TENTH, examples[3:], [x for x, _ in examples[:3]], o
    ),
]

def outcome(job, *arguments):
    try:
        return job(*arguments)
    except Refused as refusal:
        return str(refusal)

def outcomes():
    for job in JOBS:
        for bits in range(20, 29, 2):
            yield outcome(job, bits, planted(bits, bits + 10, TENTH, bits), Options())
        # These limits cut the planning of one method or another short.
        for bits in (14, 20, 26):
            rng = random.Random(bits)
            parities = [(parity(rng.sample(range(bits), 3)), t % 2) for t in range(bits + 8)]
            for step in range(-6, 10):
                yield outcome(job, bits, parities, Options(seconds=1e-3 * 1.5**step))

costs.LOADING_KERNELS = 1e6
without = list(outcomes())
print("numba" in sys.modules)
engine.profile(8, planted(8, 8, TENTH, 0), Options(method="elimination"))
print(list(outcomes()) == without, *sorted({type(found).__name__ for found in without}))
"""


@pytest.mark.slow
def test_loading_the_kernels_changes_no_answer_and_no_refusal():
    root = Path(__file__).parents[2]
    output = subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=root, text=True)
    assert output.split() == ["False", "True", "list", "str"]
