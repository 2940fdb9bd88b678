"""`bayesicl crosscheck`, on its own cases and on a user's task."""

import json
from pathlib import Path

import pytest

from bayesicl.lean.project import Project
from bayesicl.task import load_task

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.json"))
COPRIME_WEIGHTS = {
    f"x{i}": {"reads": [0], "table": "01", "weight": f"1/{10**90 + i}"} for i in range(100)
}


@pytest.mark.slow
def test_the_fixed_cases_reach_every_check(cli):
    result = cli("crosscheck", "--cases", 0, "--json")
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


def test_only_shows_both_sides_or_says_why_not(cli):
    noisy, noiseless = (EXAMPLES[0].with_stem(name) for name in ("or", "dictators"))
    lines = cli("crosscheck", noisy, "--only", "thm:risk/4", "--length", 2).stdout.splitlines()
    assert lines[0].startswith("thm:risk/4: ∑_{t=1}^{m+1}")
    assert lines[1] == "  left: 1307/2250 ≈ 0.580889   right: ≈ 4.51974"
    assert lines[-2:] == ["Steps: 1 passed.", "1 exact comparison on 1 instance: all hold."]
    skipped = cli("crosscheck", noiseless, "--only", "thm:risk/4").stdout
    assert "not run. The claim assumes noise" in skipped
    assert skipped.endswith("nothing was checked.\n")


def test_a_check_that_needs_no_lean_does_not_look_for_it(cli, monkeypatch):
    monkeypatch.setattr(Project, "locate", pytest.fail)
    assert cli("crosscheck", "--cases", 0, "--only", "thm:risk/3").exit_code == 0


def test_options_that_would_check_nothing_are_refused(cli):
    assert "no check" in cli("crosscheck", "--only", "thm:risk/99").stderr
    assert cli("crosscheck", EXAMPLES[0], "--cases", 3).exit_code == 2
    assert cli("crosscheck", "--length", 1).exit_code == 2
