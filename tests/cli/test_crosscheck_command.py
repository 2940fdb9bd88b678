"""`bayesicl crosscheck`, on its own cases and on a user's task."""

import json
from pathlib import Path

import pytest

from bayesicl.task import load_task

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.json"))
COPRIME_WEIGHTS = {
    f"x{i}": {"reads": [0], "table": "01", "weight": f"1/{10**90 + i}"} for i in range(100)
}


@pytest.mark.slow
def test_the_first_cases_reach_every_check(cli):
    result = cli("crosscheck", "--cases", 8, "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["passed"]) == (0, True)
    rows = report["steps"] + report["definitions"]
    assert [row["id"] for row in rows if row["status"] != "passed"] == []


@pytest.mark.slow
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_each_example_passes(cli, example):
    result = cli("crosscheck", example, "--all")
    assert result.exit_code == 0
    assert result.stdout.endswith("on 1 instance: all hold.\n")
    noisy_step = next(line for line in result.stdout.splitlines() if "thm:risk/4.3" in line)
    assert noisy_step.endswith("passed" if load_task(example).noise else "not run")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"bits": 5000}, "bits: 5000 is too many to cross-check; the limit is 12"),
        ({"bits": 12, "context": [["toss", 1]] * 300}, "the limit is 256"),
        ({"noise": "1e-10000"}, "run past 20,000 digits"),
        ({"context": [["toss", 1]] * 40_000}, "run past 20,000 digits"),
        ({"bits": 12, "noise": "1e-3000"}, "run past 8,192 digits"),
        ({"inputs": COPRIME_WEIGHTS, "context": [], "queries": []}, "run past 20,000 digits"),
    ],
)
def test_a_task_that_is_too_large_is_refused(cli, tmp_path, changes, message):
    task = tmp_path / "task.json"
    task.write_text(json.dumps(json.loads(EXAMPLES[0].with_stem("coin").read_text()) | changes))
    result = cli("crosscheck", task)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.slow
def test_the_verdict_is_short(cli):
    result = cli("crosscheck", "--cases", 0, "--only", "thm:risk/3", "--only", "bayes")
    steps, definitions, total = result.stdout.splitlines()
    assert (steps, definitions) == ("Steps: 1 passed.", "Python against Lean: 1 passed.")
    assert total.endswith("exact comparisons on 2 instances: all hold.")


def test_options_that_would_check_nothing_are_refused(cli):
    assert "no check" in cli("crosscheck", "--only", "thm:risk/99").stderr
    assert cli("crosscheck", EXAMPLES[0], "--cases", 3).exit_code == 2
