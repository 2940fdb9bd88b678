"""Γ_S against Ganak, a model counter that shares no code with this project."""

import json
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesicl import algorithms, spec
from bayesicl.task import Task

pyganak = pytest.importorskip("pyganak")

OR = "01111111"


def ganak(variables, clauses):
    # Ganak counts 1 for the empty clause on no variables, so it gets one more, which is forced.
    counter = pyganak.Counter()
    counter.new_vars(variables + 1)
    counter.add_clauses([*clauses, [variables + 1]])
    return counter.count()


def ganak_on_dimacs(text):
    header, *lines = text.splitlines()
    problem, kind, variables, clause_count = header.split()
    clauses = [list(map(int, line.split())) for line in lines]
    assert (problem, kind, int(clause_count)) == ("p", "cnf", len(clauses))
    assert all(clause.pop() == 0 for clause in clauses)
    assert all(1 <= abs(literal) <= int(variables) for clause in clauses for literal in clause)
    return ganak(int(variables), clauses)


def ganak_as_counter(bits, formula):
    assert spec.is_normal_form(3, bits, formula)
    return ganak(bits, map(algorithms.dimacs_literals, formula))


def task_of(bits, examples):
    inputs = {f"x{t}": {"reads": r, "table": table} for t, (r, table, _) in enumerate(examples)}
    context = [(f"x{t}", label) for t, (_, _, label) in enumerate(examples)]
    inputs["query"] = {"reads": [], "table": "0"}
    return Task(bits=bits, noise=0, inputs=inputs, context=context)


def disjoint_ors(count):
    return [([3 * t, 3 * t + 1, 3 * t + 2], OR, 1) for t in range(count)]


CORNERS = {
    "no example": (5, [], 32),
    "no bits and no clause": (0, [([], "1", 1)], 1),
    "no bits and an empty clause": (0, [([], "1", 0)], 0),
    "an empty clause among others": (7, [*disjoint_ors(2), ([], "0", 1)], 0),
    "a contradiction": (6, [*disjoint_ors(2), ([0, 1, 2], OR, 0)], 0),
    "unused bits below and above": (9, [([4, 3], "0111", 1)], 3 * 2**7),
    "repeated examples": (6, disjoint_ors(2) * 3, 49),
    "above 2^64 by unused bits": (100, disjoint_ors(2), 49 * 2**94),
    "above 2^64 with every bit used": (90, disjoint_ors(30), 7**30),
}


@pytest.mark.parametrize("corner", CORNERS)
def test_known_counts(cli, tmp_path, corner):
    bits, examples, count = CORNERS[corner]
    task, file = task_of(bits, examples), tmp_path / "task.json"
    file.write_text(json.dumps(task.to_json()))
    assert ganak_on_dimacs(cli("cnf", file).stdout) == count
    assert algorithms.count_versions(ganak_as_counter)(bits, task.examples) == count


@given(data=st.data())
def test_the_solutions_are_as_many_as_fit_the_context(tasks, data):
    task = data.draw(tasks(max_bits=8))
    text = "\n".join(algorithms.dimacs_lines(task.bits, task.examples))
    assert ganak_on_dimacs(text) == len(spec.version_space(task.h, task.context))


@pytest.mark.parametrize("seed", range(3))
def test_the_reduction_keeps_the_count_far_past_enumeration(seed):
    random, bits = Random(seed), 120
    w, S = random.getrandbits(bits), []
    for _ in range(25):
        rule = spec.Rule(tuple(random.sample(range(bits), 3)), tuple(random.choices([0, 1], k=8)))
        S += [(rule, rule.label(w))] * random.randint(1, 2)
    direct = ganak_on_dimacs("\n".join(algorithms.dimacs_lines(bits, S)))
    assert algorithms.count_versions(ganak_as_counter)(bits, S) == direct > 2**64


def test_ganak_gives_the_posterior_mean():
    task, first = task_of(90, disjoint_ors(30)), spec.Rule((0,), (False, True))
    counter = algorithms.count_versions(ganak_as_counter)
    assert algorithms.noiseless_mean(counter, 90, task.examples, first) == Fraction(4, 7)
