"""The Lean proofs follow the appendix: each uses the steps that its counterpart cites."""

import pytest

from bayesicl.paper.audit.fingerprints import shipped

# A citation that the Lean proof does not follow, with the reason.
NOT_FOLLOWED = {
    ("thm:risk/4.2", "thm:risk/4.1"): (
        "The citation only names a quotient that 4.1 introduces. In Lean that is a definition, "
        "`likelihoodRatio`."
    ),
}

# A step that no headline theorem needs, with the reason.
NOT_NEEDED = {}


@pytest.fixture(scope="module")
def uses(ledger):
    return {step.id: step.uses for step in ledger.steps}


@pytest.mark.parametrize("step", shipped().steps)
def test_a_proof_uses_the_steps_that_the_appendix_cites(uses, step):
    cited = shipped().steps[step]
    used = {*uses[step], *(other.partition("/")[0] for other in uses[step])}
    unused = {*cited.cites, *cited.results} - used
    assert unused == {other for citing, other in NOT_FOLLOWED if citing == step}


def test_every_step_serves_a_headline_theorem(ledger, uses):
    """So a hypothesis of a step is either discharged or on show in Theorems.lean."""
    needed = {step for headline in ledger.headlines() for step in headline.uses}
    for _ in uses:
        needed |= {other for step in needed for other in uses.get(step, ())}
    assert set(uses) - needed == set(NOT_NEEDED)
