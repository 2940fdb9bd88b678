"""Orders of the bits, found in Python and by the same code compiled."""

import random
from fractions import Fraction
from itertools import combinations, pairwise

import numpy as np
import pytest

from bayesicl.engine import parity
from bayesicl.engine.examples import factors_of
from bayesicl.engine.jobs import Job, Odds
from bayesicl.engine.methods import ordering
from bayesicl.engine.native.compiler import kernel
from bayesicl.engine.native.min_fill import ENDLESS, MAX_WIDTH, vary_order
from bayesicl.limits import Budget
from benchmarks.instances import planted


def job_of(bits, examples):
    errors, _, _ = factors_of(bits, examples, (), Budget.of(None))
    return Job(bits, errors, Odds(9, 1), len(errors))


def test_there_is_no_order_once_a_clique_is_too_wide():
    def search(clique):
        pairs = [*combinations(range(clique), 2), *pairwise(range(clique - 1, 60))]
        return ordering.search(job_of(60, [(parity(x), 1) for x in pairs]), row_seconds=0)

    assert max(map(len, search(MAX_WIDTH + 1).scopes)) == MAX_WIDTH
    assert search(MAX_WIDTH + 2) is None


def test_a_shuffled_chain_gets_the_narrowest_order():
    bits = random.Random(0).sample(range(3000), 3000)
    order = ordering.search(job_of(3000, [(parity(x), 1) for x in pairwise(bits)]), 1e-3)
    assert max(map(len, order.scopes)) == 1


def test_a_longer_search_finds_smaller_tables():
    job = job_of(60, planted(60, 120, Fraction(0), 1))
    quick, patient = ordering.search(job, 0), ordering.search(job, 1e-5, rival=0.5)
    assert patient.rows < quick.rows
    assert patient == ordering.follow(job, patient.bits)


@pytest.mark.slow
def test_min_fill_gives_the_same_order_compiled():
    job, graph, compiled = job_of(62, planted(62, 90, Fraction(0), 2)), [0] * 62, kernel(vary_order)
    for factor in job.errors:
        for bit in factor.reads:
            graph[bit] |= sum(1 << other for other in factor.reads)
    for trial in range(5):
        order, array = [0] * 62, np.zeros(62, np.int64)
        rows = vary_order(graph, range(62), order, trial, ENDLESS)
        assert compiled(np.array(graph), np.arange(62), array, trial, ENDLESS) == rows
        assert (array.tolist(), ordering.follow(job, order).rows) == (order, rows)
