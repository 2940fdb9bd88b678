"""Refusals, one budget for a whole job, and progress."""

import json
import pickle
import random
from fractions import Fraction

import pytest

from bayesicl import engine
from bayesicl.engine import Options, parity, threshold
from bayesicl.errors import Refused
from bayesicl.limits import LIBRARY_BYTES, Budget
from benchmarks.instances import planted

TENTH = Fraction(1, 10)


def disjunctions(bits, length):
    rng = random.Random(1)
    subsets = [rng.sample(range(bits), bits // 2) for _ in range(length)]
    return [(threshold(reads, [1] * len(reads), 1), True) for reads in subsets]


@pytest.mark.parametrize(
    "job",
    [
        lambda examples: engine.profile(200, examples),
        lambda examples: engine.episode_means(200, TENTH, examples),
        lambda examples: engine.sample(200, TENTH, examples, 5, 0),
        lambda examples: engine.posterior_means(200, TENTH, examples, [x for x, _ in examples]),
    ],
)
def test_a_hopeless_job_is_refused(job):
    with pytest.raises(Refused, match=r"would take .* the limit is 60 minutes\. Use fewer"):
        job(planted(200, 800, TENTH, 0))


@pytest.mark.parametrize(
    ("job", "limits"),
    [
        (lambda o: engine.profile(40, planted(40, 160, TENTH, 0), o), {"seconds": 0.5}),
        (lambda o: engine.profile(40, planted(40, 160, TENTH, 0), o), {"memory": 10**8}),
        (lambda o: engine.profile(40, planted(40, 160, TENTH, 0), o), {"memory": 1000}),
        (lambda o: engine.count(10**11, [], o), {"memory": 10**9}),
        (lambda o: engine.count(100, disjunctions(100, 25), o), {"memory": 2 * 10**7}),
        (lambda o: engine.count(100, disjunctions(100, 25), o), {"seconds": 0.1}),
        (lambda o: engine.episode_means(1, "1e-9999", [(parity([0]), 1)] * 99, o), {"seconds": 2}),
    ],
)
def test_a_refusal_names_the_limit_that_caused_it_and_no_other(job, limits):
    with pytest.raises(Refused) as refusal:
        job(Options(**limits))
    message = str(refusal.value)
    assert ("--memory" in message) == ("memory" in limits)
    assert ("--time-limit" in message) == ("seconds" in limits)
    assert "years" not in message


def test_an_endless_context_is_refused_as_it_comes():
    endless = iter(lambda: (threshold(range(500), [1] * 500, 1), True), None)
    with pytest.raises(Refused, match="--memory"):
        engine.count(500, endless, Options(memory=10**7))


def test_a_long_context_is_refused_before_any_example_is_read():
    with pytest.raises(Refused, match="^taking in the examples .*--memory"):
        engine.profile(1, [None] * 10**5, Options(memory=10**7))


def test_a_profile_too_long_to_hold_is_refused_before_it_is_planned():
    with pytest.raises(Refused, match="^an exact answer this long .*--memory"):
        engine.profile(10**8, [(parity([0]), True)] * 100)


def test_without_the_kernels_many_queries_share_their_passes():
    links = [parity([i, i + 1]) for i in range(300)]
    context = [(link, True) for link in links[::2]]
    options = Options(memory=10**8, seconds=0.5)
    means = engine.posterior_means(301, TENTH, context, links, options)
    assert means == [1 - TENTH, Fraction(1, 2)] * 150


@pytest.mark.parametrize("length", [10**7 + 1, 10**30])
def test_a_huge_range_is_refused_before_it_is_listed(length):
    with pytest.raises(Refused, match="^reads: .* at most 10,000,000"):
        parity(range(length))
    with pytest.raises(Refused, match="^weights: .* at most 10,000,000"):
        threshold([0], range(length), 1)


def test_calls_that_share_a_budget_add_up_their_time_and_give_back_their_memory():
    examples = planted(16, 30, TENTH, 0)
    engine.profile(16, examples, probe := Budget.of(Options(method="tables")))
    assert probe.held == LIBRARY_BYTES["numpy"]
    budget = Budget.of(Options(method="tables"), seconds=2.5 * probe.spent)
    for _ in range(2):
        engine.profile(16, examples, budget)
    assert budget.held == probe.held
    with pytest.raises(Refused, match="--time-limit"):
        engine.profile(16, examples, budget)


def test_a_limit_that_is_left_unset_is_the_functions_own():
    budget = Budget.of(Options(memory=1000), seconds=60, memory=5)
    assert (budget.memory, budget.seconds) == (1000, 60)


def test_a_copy_of_a_budget_leaves_it_unchanged_and_can_be_sent_to_a_worker():
    budget = Budget.of(Options(memory=1000))
    budget.charge(7, 200)
    copy = pickle.loads(pickle.dumps(budget.after(1, 600)))
    assert (copy.memory_left, copy.spent, budget.memory_left, budget.spent) == (200, 8, 800, 7)


@pytest.mark.parametrize(
    "job",
    [
        lambda o: engine.profile(30, planted(30, 130, TENTH, 0), o),
        lambda o: engine.episode_means(24, TENTH, planted(24, 48, TENTH, 0), o),
        lambda o: engine.posterior_means(1, "1e-999", [(parity([0]), 1)] * 99, [parity([0])], o),
    ],
)
def test_progress_rises_to_the_end(job):
    seen = []
    job(Options(progress=seen.append))
    assert all(after > before - 1e-9 for before, after in zip(seen, seen[1:], strict=False))
    assert seen[-1] == 1 and any(0 < part < 1 for part in seen)


@pytest.mark.parametrize(
    "command", [["predict"], ["profile"], ["sample", "--count", 1, "--seed", 0]]
)
def test_commands_keep_the_limits(cli, tmp_path, command):
    def task_file(bits, length):
        examples = planted(bits, length, TENTH, 0)
        inputs = {
            f"x{t}": {"reads": rule.reads, "table": "".join(str(int(y)) for y in rule.table)}
            for t, (rule, _) in enumerate(examples)
        }
        context = [[name, label] for name, (_, label) in zip(inputs, examples, strict=True)]
        path = tmp_path / "task.json"
        task = {"bits": bits, "noise": "1/10", "inputs": inputs, "context": context}
        path.write_text(json.dumps(task))
        return path

    assert cli(*command, task_file(70, 50), "--json").exit_code == 0
    for size, flags, message in [
        ((200, 800), [], "would take"),
        ((70, 50), ["--memory", "1kB"], "the limit is 1 kB"),
        ((70, 50), ["--memory", "8"], "with its unit"),
    ]:
        result = cli(*command, task_file(*size), *flags)
        assert (result.exit_code, result.stdout) == (2, "")
        assert message in result.stderr
