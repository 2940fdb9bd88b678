"""The checks of the steps, and what they report."""

from fractions import Fraction

import pytest

from bayesicl import spec
from bayesicl.steps import CHECKS, Comparison, Instance, StepResult, run_check, worked_instance
from bayesicl.steps.registry import check
from bayesicl.task import Task

RISK = "1 2 2.1 2.2 2.3 2.4 3 3.1 3.2 3.3 4 4.1 4.2 4.3 4.4 4.5 4.6 5 6 7".split()  # noqa: SIM905
STEPS = [f"lem:bayesrule/{n}" for n in "123"] + [f"thm:risk/{n}" for n in RISK]
WORKED = worked_instance()


@pytest.mark.parametrize("step", STEPS)
def test_the_worked_instance_shows_both_sides_of(step):
    result = run_check(step, WORKED)
    assert result.holds
    assert result.examples()
    assert all(c.left_text and c.right_text for c in result.examples())


@pytest.mark.parametrize("noise", ["1/10", "1e-40", "0.4" + "9" * 60])
def test_at_a_tie_the_divergence_equals_its_bound(noise):
    task = Task(bits=1, noise=noise, inputs={"x": {"reads": [0], "table": "01"}})
    (tie,) = run_check("thm:risk/4.4", Instance(task, length=0)).comparisons
    assert tie.holds
    assert tie.left == tie.right
    assert not tie.left >= tie.right + Fraction(1, 10**300)


def test_a_step_that_assumes_noise_does_not_apply_without():
    result = run_check("thm:risk/4.4", WORKED.noiseless)
    assert (result.comparisons, "assumes noise" in result.skipped) == ((), True)


def test_a_step_of_two_halves_applies_if_either_does():
    contradictory = WORKED.task.replace(context=[("b", 0), ("b", 1)])
    assert "none does" in run_check("thm:bayesalg/2", Instance(contradictory, 0)).skipped
    assert run_check("thm:bayesalg/4", Instance(contradictory, 0)).comparisons


def test_overlapping_enclosures_prove_nothing():
    bounds = spec.Enclosure(Fraction(1), Fraction(2))
    assert Comparison("a", bounds, "<=", "b", 2).holds
    assert not Comparison("a", bounds, "<=", "b", Fraction(3, 2)).holds
    assert not Comparison("a", bounds, "=", "b", bounds).holds


def test_the_example_shown_is_a_failure_if_there_is_one():
    good, bad = Comparison("a", 2, "<=", "b", 3), Comparison("a", 1, "<=", "b", 0)
    result = StepResult("step", (good, bad, good))
    assert (result.holds, result.examples()) == (False, [bad])


def test_a_step_has_one_check():
    with pytest.raises(ValueError, match="two checks"):
        check("thm:risk/1")(CHECKS["thm:risk/2"])


def test_a_comparison_names_its_inputs_with_rounds_from_one():
    (mistake,) = run_check("thm:risk/4.4", WORKED).examples()
    inputs = dict(mistake.inputs)
    assert (inputs["q_t"], inputs[r"\hat p_t"], inputs["η"]) == ("9/10", "9/82", "1/10")
    assert (inputs["h_w(x_t)"], inputs[r"\hat y_t"]) == ("1", "0")
    for step in ("thm:risk/3.2", "thm:risk/4.4"):
        points = [c.where for c in run_check(step, WORKED).comparisons]
        assert {point["t"] - len(point["S_{t-1}"]) for point in points} == {1}
