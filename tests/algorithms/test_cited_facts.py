"""The simulator, the unrankings and the adder, in Python and in Lean's interpreter."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from bayesicl import algorithms, spec
from bayesicl.algorithms.machines import COUNT_DOWN, COUNT_SOLUTIONS, REVERSE
from bayesicl.crosscheck import random_instance
from bayesicl.errors import InvalidInput, Refused
from bayesicl.lean.oracle import ask
from bayesicl.steps import CHECKS, Instance, run_check, worked_instance
from bayesicl.task import Task

TASKS = [random_instance(seed).task for seed in range(40)]


@pytest.mark.parametrize("step", [step for step in CHECKS if step.startswith("facts/")])
def test_the_worked_instance_shows_both_sides_of(step):
    result = run_check(step, worked_instance())
    assert result.holds
    assert result.examples()


def simulated(machine, word, rounds):
    law, _ = ask("simulate", machine=machine, word=word, rounds=rounds, costs=True)
    (outcome,) = law.outcomes
    return outcome


def test_the_simulator_follows_exponentially_many_steps_at_a_quadratic_cost():
    outputs, costs = zip(*(simulated(COUNT_DOWN, [True] * n, 12) for n in range(5, 9)), strict=True)
    assert outputs == tuple((True,) * (2**n - 1) for n in range(5, 9))
    assert all(2 * cost < longer < 4 * cost for cost, longer in pairwise(costs))


def test_the_fuel_stops_doubling_when_the_machine_halts():
    (_, few), (output, many) = (simulated(REVERSE, [True, False], rounds) for rounds in (100, 200))
    assert output == (False, True)
    assert few < many < 2 * few


def test_r_rounds_run_one_step_fewer_than_two_to_the_r():
    word = (True, False) * 3
    assert simulated(REVERSE, word, 3)[0] == algorithms.simulate(REVERSE, word, 3) == word[::-1]
    with pytest.raises(InvalidInput, match="has not halted"):
        algorithms.simulate(REVERSE, (*word, True), 3)


def test_a_machine_can_count_from_the_word_of_the_counting_theorem():
    random = Random(0)
    for n in (4, 4, 4, 4, 5, 6):
        literals = [(i, b) for i in range(n) for b in (False, True)]
        formula = tuple(tuple(random.choices(literals, k=k)) for k in (3, 1, 2))
        answer = spec.low_bits(n + 1, spec.model_count(n, formula))
        assert COUNT_SOLUTIONS.outputs(spec.formula_word(3, n, formula), answer, 10**6)


def test_a_context_that_reaches_the_machine():
    inputs = {"a": {"reads": [0, 1], "table": "0111"}, "b": {"reads": [3, 2], "table": "1011"}}
    task = Task(bits=4, noise=0, inputs=inputs, context=[("a", 1), ("b", 1)])
    assert spec.is_normal_form(2, *algorithms.reduce_context(4, task.examples)[0])
    (count,) = run_check("facts/vs/3", Instance(task, length=0)).comparisons
    assert (count.left, count.right) == (9, 9)


@pytest.mark.parametrize(
    "change",
    [{"input": 2}, {"read": (True,)}, {"labels": 2}, {"states": 2}, {"block": (spec.Block("x"),)}],
    ids=lambda change: next(iter(change)),
)
def test_a_machine_must_fit_its_sizes(change):
    with pytest.raises(InvalidInput):
        replace(REVERSE, **change)


def test_unranking_lists_each_level_in_order():
    sample = algorithms.level_sampler(algorithms.enumerate_profile)
    for task in TASKS:
        for j, size in enumerate(algorithms.enumerate_profile(task.bits, task.examples)):
            for rank in range(size):
                arguments = task.bits, task.examples, j, lambda _, rank=rank: rank
                assert sample(*arguments) == algorithms.sample_level(*arguments)
    with pytest.raises(InvalidInput, match="no description"):
        sample(1, (), 1, lambda _: 0)


def test_the_adder_gives_the_profile():
    profiler = algorithms.profile_by_adder(algorithms.search_versions)
    for task in TASKS:
        for S in (task.examples, task.examples * 2):
            assert profiler(task.bits, S) == algorithms.enumerate_profile(task.bits, S)


def test_the_search_refuses_too_many_descriptions():
    with pytest.raises(Refused, match="too many"):
        algorithms.search_versions(60, ())
