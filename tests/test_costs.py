"""The timing constants stay few, and a benchmark measures each."""

import pytest

from bayesicl import costs
from bayesicl.sources import costs as source_costs


@pytest.mark.slow
def test_every_constant_has_a_job_that_measures_it():
    from benchmarks.costs import MEASURED

    names = [name for module in (costs, source_costs) for name in vars(module) if name.isupper()]
    assert sorted(names) == sorted(MEASURED)
    assert len(names) <= 50
