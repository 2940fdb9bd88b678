"""A bare `pytest`, as a user runs it: in a clone, with few tools installed."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bayesicl.crosscheck import MIRRORS
from bayesicl.steps import CHECKS

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
DEVELOPMENT_TOOLS = ["sybil", "xdist", "dask", "pandas", "playwright", "psutil"]


def run_pytest(*arguments, cwd=ROOT, without=()):
    hidden = dict.fromkeys([*DEVELOPMENT_TOOLS, *without])
    program = f"import sys, pytest; sys.modules.update({hidden}); sys.exit(pytest.main())"
    command = [sys.executable, "-c", program, "--disable-plugin-autoload", *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True)


def table(output):
    """The closing lines, by step."""
    return dict(re.findall(r"(?m)^(\w+:\w+/[\d.]+)  +(.*)", output))


@pytest.fixture
def clone(tmp_path):
    """The Python of a clone, with no Lean to build."""
    for folder in ("python", "cross_validation"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.nb?"))
    for file in ("conftest.py", "pyproject.toml"):
        shutil.copy(ROOT / file, tmp_path)
    return tmp_path


def test_it_has_one_test_for_each_step_and_definition_and_no_other():
    collected = re.findall(r"::(.*)", run_pytest("--collect-only", "-q").stdout)
    wanted = [f"test_step[{step}]" for step in CHECKS] + [f"test_definition[{d}]" for d in MIRRORS]
    assert sorted(collected) == sorted(wanted)


def test_it_ends_with_each_step_of_the_appendix():
    done = run_pytest("--cases=0", "-k", "lem: or thm: or cor:")
    lines = table(done.stdout)
    assert (done.returncode, len(lines)) == (0, 41)
    assert sum(line.startswith("conditional  passed") for line in lines.values()) == 9
    assert lines["thm:risk/4"].split() == ["proved", "passed", "0.580889", "≤", "4.51974"]
    assert lines["thm:bayesalg/3.3"].split() == ["proved", "passed", "9/14", "=", "9/14"]


@pytest.mark.parametrize("without", [[], ["hypothesis"]], ids=["hypothesis", "pytest alone"])
def test_one_step_runs_alone_and_builds_nothing(clone, without):
    done = run_pytest("-k", "thm:risk/4.2", "--cases=2", cwd=clone, without=without)
    assert done.returncode == 0, done.stdout
    assert list(table(done.stdout)) == ["thm:risk/4.2"]
    assert table(done.stdout)["thm:risk/4.2"].startswith("not built    passed")
    assert ("Hypothesis is not installed" in done.stdout) == bool(without)
    assert not (clone / ".lake").exists()


def test_a_failure_shrinks_to_a_task_that_the_command_replays(clone):
    source = clone / "python/bayesicl/spec/posteriors.py"
    source.write_text(source.read_text("utf-8").replace("(1 - 2 * noise)", "(1 - noise)"), "utf-8")
    done = run_pytest("-k", "thm:risk/4.1", cwd=clone)
    assert done.returncode == 1
    assert "failed" in table(done.stdout)["thm:risk/4.1"]
    _, *arguments = shlex.split(re.search(r"bayesicl crosscheck .*", done.stdout)[0])
    task = json.loads((clone / arguments[1]).read_bytes())
    assert (task["bits"] <= 1, len(task["inputs"]), task["context"]) == (True, 1, [])
    program = "import sys; sys.path.insert(0, 'python'); from bayesicl.cli.app import app; app()"
    again = subprocess.run(
        [sys.executable, "-c", program, *arguments], cwd=clone, capture_output=True, text=True
    )
    assert (again.returncode, again.stdout[:19]) == (1, "thm:risk/4.1 failed")
