"""The algorithms against Lean's programs, and their steps in numbers. Without Lean these fail."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayesicl import algorithms, spec
from bayesicl.crosscheck import MIRRORS, random_instance, tally
from bayesicl.errors import CheckFailed
from bayesicl.lean.oracle import ask
from bayesicl.steps import CHECKS, Instance, interpreter, run_check, worked_instance
from bayesicl.task import Task

NUMBERS = "1 2 2.1 2.2 2.3 2.5 3 3.1 3.2 3.3 3.4 3.5 3.6 3.7 4".split()  # noqa: SIM905
STEPS = [f"thm:bayesalg/{n}" for n in NUMBERS] + ["cor:fromcount/1", "cor:fromcount/2"]
UNTIMED = [f"thm:bayesalg/{n}" for n in ("1", "2.1", "3.1", "3.2", "3.3", "3.6")]
CONCLUSIONS = [f"thm:bayesalg/{n}" for n in ("2", "2.5", "3", "3.7", "4")]
LEAVES = {step: CHECKS[step] for step in STEPS if step not in CONCLUSIONS}
PROGRAMS = {
    name: MIRRORS[name]
    for name in ("isNormalForm", "noisyMean", "noisyGibbs", "reduceContext", "fromCount")
}


def failures(checks, instances):
    tallies = tally(checks, instances)
    return {name: found.failure for name, found in tallies.items() if found.failure}


@pytest.mark.parametrize("step", STEPS)
def test_the_worked_instance_shows_both_sides_of(step):
    result = run_check(step, worked_instance())
    assert result.holds
    assert result.examples()
    costs = [c for c in result.comparisons if "cost of" in c.left_label]
    assert bool(costs) == (step not in UNTIMED)
    assert all(c.left > 0 for c in costs)


def test_the_steps_hold_on_random_cases():
    tallies = tally(LEAVES, map(random_instance, range(100)))
    assert [step for step, found in tallies.items() if found.failure or not found.comparisons] == []


@settings(max_examples=30)
@given(data=st.data())
def test_any_task(tasks, data):
    instance = Instance(data.draw(tasks()), length=0, seed=data.draw(st.integers(0, 1000)))
    assert failures(LEAVES | PROGRAMS, [instance]) == {}


def test_a_formula_that_reaches_the_counter():
    inputs = {
        "a": {"reads": [5, 0, 3], "table": "01101111"},
        "b": {"reads": [3, 0, 5], "table": "01111011"},
        "c": {"reads": [2, 6], "table": "1101"},
    }
    task = Task(bits=7, noise="1/3", inputs=inputs, context=[(x, 1) for x in "acba"])
    (used, formula), factor = algorithms.reduce_context(task.bits, task.examples)
    assert (used, len(formula), factor) == (5, 4, 4)
    assert spec.is_normal_form(3, used, formula)
    assert failures(LEAVES | PROGRAMS, [Instance(task, length=0)]) == {}


@pytest.mark.parametrize("step", [step for step in STEPS if step not in UNTIMED])
def test_a_cost_above_the_bound_fails(monkeypatch, step):
    monkeypatch.setattr(interpreter, "ask", lambda *call, **fields: (ask(*call, **fields)[0], 10))
    failed = [c for c in run_check(step, worked_instance()).comparisons if not c.holds]
    assert failed
    assert all("cost of" in c.left_label for c in failed)


def test_a_task_too_large_for_the_interpreter_is_not_run():
    task = worked_instance().task
    large = Instance(task.replace(bits=12, context=task.context * 40), length=0)
    assert run_check("cor:fromcount/2", large).comparisons == ()


def test_the_oracle_runs_no_program_outside_its_hypotheses():
    task = worked_instance().task
    with pytest.raises(CheckFailed, match="a is not 1-local"):
        ask("countBoth", task=task, locality=1, x="b")
    with pytest.raises(CheckFailed, match="draws: the program needs more"):
        ask("noisyGibbs", task=task, locality=2, x="b", draws=[0])
