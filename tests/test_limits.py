"""Options, and the refusals of a budget."""

import pytest

from bayesicl import InvalidInput, Options, Refused
from bayesicl.limits import Budget


@pytest.mark.parametrize(
    "field",
    [
        {"memory": "2GB"},
        {"memory": 0},
        {"seconds": float("nan")},
        {"threads": 1.5},
        {"progress": True},
        {"progress": lambda done, total: None},
        {"method": "fastest"},
    ],
)
def test_a_bad_option_is_named_before_any_job(field):
    with pytest.raises(InvalidInput, match=f"^{next(iter(field))}: must be"):
        Options(**field)


@pytest.mark.parametrize(
    ("cost", "message"),
    [
        ({"memory": 7e8}, "needs up to 700 MB of memory, and the limit is 500 MB. Raise --memory"),
        ({"memory": 5e8 + 1}, "needs over 500 MB of memory, and the limit is 500 MB."),
        ({"seconds": 1.001}, "would take over 1 second on one core, and the limit is 1 second."),
        ({"seconds": 1e30}, "over 10^18 years on one core, and the limit is 1 second. Ask for"),
    ],
)
def test_a_refusal_says_how_far_the_job_is_past_which_limit(cost, message):
    budget = Budget.of(Options(memory=5e8, seconds=1))
    with pytest.raises(Refused) as refusal:
        budget.charge(**cost)
    assert message in str(refusal.value)
    assert (budget.spent, budget.held) == (0, 0)
