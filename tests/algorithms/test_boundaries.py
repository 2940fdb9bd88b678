"""Values fixed by the definitions, where no step's claim would notice a slip in `algorithms`."""

import pytest

from bayesicl import algorithms, spec
from bayesicl.algorithms.machines import COUNT_SOLUTIONS, REVERSE
from bayesicl.errors import InvalidInput

ALWAYS = spec.Rule((), (True,))


def bit(i):
    return spec.Rule((i,), (False, True))


def any_of(*reads):
    return spec.Rule(reads, (False,) + (True,) * (2 ** len(reads) - 1))


def test_a_rule_that_reads_no_bit_among_others():
    profile = algorithms.profile_by_adder(algorithms.search_versions)
    assert profile(2, [(ALWAYS, 0), (bit(1), 1)]) == (0, 2, 2)
    assert algorithms.search_versions(3, [(ALWAYS, 1), (bit(1), 1)]) == 4
    assert algorithms.search_versions(3, [(ALWAYS, 0), (bit(1), 1)]) == 0
    assert algorithms.search_versions(1, [(ALWAYS, 0)]) == 0


def test_the_counter_gets_exactly_the_formulas_in_normal_form():
    count = algorithms.count_versions(lambda bits, formula: 1000)
    assert count(4, [(any_of(0, 1), 1), (any_of(2, 3), 1)]) == 1000
    assert count(4, [(any_of(0, 1, 2, 3), 1)]) == 15
    assert count(3, [(any_of(0, 1), 1), (any_of(1, 2), 1)]) == 5


def test_clauses_are_sorted_from_their_last_literal():
    first, second = ((1, True), (2, False), (3, True)), ((0, True), (2, True), (3, True))
    assert algorithms.drop_repeated([second, first]) == (first, second)


def test_dimacs_has_a_clause_for_each_row_with_the_wrong_label():
    rule = spec.Rule((4, 0, 2), (1, 0, 1, 1, 1, 1, 0, 1))
    assert list(algorithms.dimacs_lines(5, [(rule, 1)])) == ["p cnf 5 2", "-5 1 3 0", "5 -1 -3 0"]


def test_the_sampler_takes_the_version_space_in_order():
    S = [(any_of(0, 1), 1), (any_of(1, 2), 1)]
    sample = algorithms.version_sampler(algorithms.enumerate_versions)
    assert [sample(3, S, lambda n, rank=rank: rank) for rank in range(5)] == [2, 3, 5, 6, 7]


def test_a_simulation_takes_fewer_than_two_to_the_rounds_steps():
    assert algorithms.simulate(REVERSE, [1, 0], rounds=2) == (False, True)
    with pytest.raises(InvalidInput, match="not halted"):
        algorithms.simulate(REVERSE, [1, 0, 0], rounds=2)


def test_a_machine_counts_clauses_of_different_widths():
    formula = [[(0, True)], [(1, True), (2, False), (3, True)]]
    assert algorithms.count_by_machine(COUNT_SOLUTIONS, 0)(4, formula) == 7


def test_a_rule_may_not_read_past_the_last_bit():
    with pytest.raises(InvalidInput, match="^reads"):
        algorithms.build_formula(2, [(bit(2), 1)])
