"""Risks with a closed form or a known value, from Python and from Lean."""

from fractions import Fraction
from pathlib import Path

import pytest

from bayesicl import spec
from bayesicl.lean.oracle import ask
from bayesicl.task import Task, load_task

EXAMPLES = Path(__file__).parents[2] / "examples"


def assert_risks(task, kind, values):
    python = getattr(spec, f"{kind}_risk")
    for m, value in enumerate(map(Fraction, values)):
        assert python(task.h, task.distribution, task.noise, m) == value
        assert ask(f"{kind}Risk", task=task, m=m) == value


@pytest.mark.parametrize("kind", ["bayes", "gibbs"])
@pytest.mark.parametrize("bits", [1, 2, 3])
def test_noiseless_dictators(bits, kind):
    inputs = {str(i): {"reads": [i], "table": "01"} for i in range(bits)}
    values = [(1 - Fraction(1, bits)) ** m / 2 for m in range(4)]
    assert_risks(Task(bits=bits, noise=0, inputs=inputs), kind, values)


@pytest.mark.parametrize("kind", ["bayes", "gibbs"])
def test_noiseless_parities(kind):
    assert_risks(load_task(EXAMPLES / "parities.json"), kind, ["7/16", "49/128", "301/1024"])


def test_one_noisy_bit():
    task = load_task(EXAMPLES / "coin.json")
    assert_risks(task, "bayes", ["1/2", "3/8", "3/8", "21/64", "21/64", "309/1024"])
    assert_risks(task, "gibbs", ["1/2", "7/16", "2/5"])


def test_the_worked_prediction():
    task = load_task(EXAMPLES / "or.json")
    question = (task.h, task.noise, task.context, "b")
    assert spec.posterior_mean(*question) == ask("posteriorMean", task=task, x="b")
    assert (spec.posterior_mean(*question), spec.predictive(*question)) == (
        Fraction(9, 14),
        Fraction(43, 70),
    )
    assert [spec.profile(task.h, task.context, j) for j in range(3)] == [6, 2, 0]
