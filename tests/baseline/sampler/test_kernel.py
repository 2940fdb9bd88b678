"""Each move of each task keeps its posterior, by the kernel's whole transition matrix."""

import itertools
from fractions import Fraction

import numpy as np
import pytest

import bayesicl
from bayesicl.baseline.sampler import chains
from bayesicl.baseline.sampler.kernel import Choices, run_chains
from bayesicl.baseline.sampler.vectors import LANES
from tests.sources.suite import definitions

NEVER = 60.0
"""A slack that an exponential draw passes with a chance below 1e-26."""


def as_drawn(name, task):
    """A task of `definitions` in the form of an episode's `w`."""
    return (*task[:-1], int(0.5 - task[-1])) if name == "threshold" else task


def posterior_by_definition(source, tasks, X, y, per_error):
    """The posterior at the last input, if each wrong label multiplies a weight by `per_error`."""
    weights = []
    for task, weight in tasks:
        for x in X.tolist():
            weight *= definitions.chance_of_input(source.name, task, x)
        labels = [definitions.label(source.name, task, x) for x in X[:-1].tolist()]
        weights.append(float(weight) * per_error ** np.count_nonzero(labels != y[:-1]))
    return np.array(weights) / sum(weights)


def one_step(posterior, states, term, move, signs, slack, final_slack):
    """Where each state is after a round of one given move."""
    size = -(-len(states) // LANES) * LANES
    tasks = np.resize(states, (size, *states.shape[1:])).reshape(-1, LANES, *states.shape[1:])
    tasks = np.ascontiguousarray(np.moveaxis(tasks, 1, -1))
    choices = Choices(
        np.array([term]),
        np.array([[move]], np.uint16),
        np.repeat(np.array(signs, np.int8)[:, None], size, axis=1),
        *(np.resize(np.float32(each), size) for each in (slack, final_slack)),
    )
    positions = np.full((len(tasks), LANES), len(posterior.labels) - 1, np.int8)
    run_chains(posterior, choices, tasks, positions)
    return np.moveaxis(tasks, -1, 1).reshape(size, *states.shape[1:])[: len(states)]


def chance_of_passing(moves_at, states):
    """For each state, the chance that an exponential slack is enough to move, by bisection."""
    low, high = np.zeros(len(states)), np.full(len(states), NEVER)
    for _ in range(28):
        middle = (low + high) / 2
        moved = (moves_at(middle) != states).any(axis=(1, 2))
        low, high = np.where(moved, low, middle), np.where(moved, middle, high)
    return np.exp(-high)


def transitions(space, posterior, states):
    """The transition matrices of a step for the softened posterior, and of a round of one step."""
    places = {state.tobytes(): place for place, state in enumerate(states)}
    pairs = itertools.permutations(range(len(space.values)), 2)
    moves = [(kind, *pair) for pair in pairs for kind in chains.move_kinds(space)]
    every = list(itertools.product(range(space.terms), moves, itertools.product((1, -1), repeat=2)))
    step, whole = np.zeros((2, len(states), len(states)))
    here = np.arange(len(states))
    for choice in every:

        def run(slack, final_slack, choice=choice):
            return one_step(posterior, states, *choice, slack, final_slack)

        there = [places[state.tobytes()] for state in run(np.inf, np.inf)]
        first = chance_of_passing(lambda slack: run(slack, np.inf), states)
        final = chance_of_passing(lambda slack: run(np.inf, slack), states)
        for matrix, chance in (step, first), (whole, first * final):
            matrix[here, there] += chance / len(every)
            matrix[here, here] += (1 - chance) / len(every)
    return step, whole


@pytest.mark.parametrize("noise", [0, Fraction(1, 100), Fraction(1, 4)], ids=str)
@pytest.mark.parametrize("name", definitions.SMALL)
def test_the_moves_keep_the_posterior(name, noise):
    n = 2 if name in ("dnf", "cnf", "halfspace") else 3
    source = bayesicl.suite(name, n, noise, k=2 if name.startswith("sparse") else None)
    X, y, _ = bayesicl.draw_episode(source, 4, seed=5)
    space, tasks = source.task_space(), definitions.prior(name, n, source.k)
    posterior = chains.posterior_of(space, source.noise, space.features(X).astype(np.uint8), y)
    states = np.array([as_drawn(name, task) for task, _ in tasks], np.int8)
    step, whole = transitions(space, posterior, states.reshape(len(tasks), space.terms, -1))

    # A round of any length is right if its steps are reversible for the softened posterior.
    softened = posterior_by_definition(source, tasks, X, y, np.exp(-posterior.softened))
    true = posterior_by_definition(source, tasks, X, y, float(noise / (1 - noise)))
    for law, matrix in (softened, step), (true, whole):
        flow = law[:, None] * matrix
        np.testing.assert_allclose(flow, flow.T, rtol=1e-5, atol=1e-20)
    assert (np.linalg.matrix_power(step, 64) > 0).all()


@pytest.mark.parametrize(("n", "length"), [(9, 30), (140, 9), (9, 140)])
@pytest.mark.parametrize("name", ["threshold", "parity", "cnf"])
def test_the_margins_follow_the_weights_over_many_steps(name, n, length):
    source = bayesicl.suite(name, n, noise=0.2)
    X, y, w = bayesicl.draw_episode(source, length)
    space = source.task_space()
    posterior = chains.posterior_of(space, source.noise, space.features(X).astype(np.uint8), y)
    dtype, random = posterior.labels.dtype, np.random.default_rng(0)
    tasks = np.tile(w.astype(dtype).reshape(space.terms, -1, 1), (1, 1, 1, LANES))
    positions = random.integers(0, length, (1, LANES)).astype(dtype)
    choices = chains.draw_choices(space, 20, 9, random, dtype)
    answers, wrong = run_chains(posterior, choices, tasks, positions)

    rows = np.moveaxis(tasks[0], -1, 0)
    assert (rows != w.reshape(space.terms, -1)).any()
    labels = chains.true_terms(posterior, rows, slice(None)).any(axis=1)
    for lane, t in enumerate(positions[0]):
        assert answers[0, -1, lane] == labels[lane, t]
        assert wrong[0, -1, lane] == np.count_nonzero(labels[lane, :t] != posterior.labels[:t])
