"""The cross-validation: one test for each step of the proofs, and one for each definition.

The checks are those of `bayesicl crosscheck`. docs/crosscheck.md says what they compare.
"""

import pytest

from bayesicl.crosscheck import MIRRORS
from bayesicl.steps import checks_in_order

STEPS = checks_in_order()


@pytest.mark.parametrize("step", STEPS)
def test_step(step, run_on_all_instances):
    """The claim of the step holds, with its two sides computed apart."""
    run_on_all_instances(step, STEPS[step])


@pytest.mark.parametrize("definition", MIRRORS)
def test_definition(definition, run_on_all_instances):
    """Python's function gives the value of Lean's definition."""
    run_on_all_instances(definition, MIRRORS[definition])
