"""What every command gets from the frame, seen from outside the process."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bayesicl.cli import output
from bayesicl.cli.app import COMMANDS

EXAMPLES = Path(__file__).parents[2] / "examples"
BAYESICL = [sys.executable, "-m", "bayesicl"]


def run(*arguments, **options):
    return subprocess.run([*BAYESICL, *arguments], capture_output=True, text=True, **options)


def write_task(folder, name="a", **fields):
    task = {"bits": 1, "noise": "1/10", "inputs": {name: {"reads": [0], "table": "01"}}}
    path = folder / "task.json"
    path.write_text(json.dumps(task | fields))
    return path


@pytest.mark.parametrize("command", [command.__name__ for command in COMMANDS])
def test_each_command_has_help_and_a_section_in_the_manual(cli, command):
    assert f" {command} [OPTIONS]" in cli(command, "--help").stdout
    assert f"\n## {command}\n" in (EXAMPLES.parent / "docs" / "commands.md").read_text("utf-8")


def test_bad_input_gets_one_line_and_status_2(tmp_path):
    path = write_task(tmp_path, noise=0.5)
    result = run("predict", path, "--json")
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr == f"error: {path}: noise: must be at least 0 and below 1/2, not 0.5\n"


def test_a_result_of_over_4300_digits_prints(tmp_path):
    result = run("predict", write_task(tmp_path, noise="1e-5000", context=[["a", 0]]), "--json")
    assert json.loads(result.stdout)["predictions"][0]["p"] == "1/1" + "0" * 5000


def test_a_name_stays_text(cli, tmp_path):
    name = "[/bold]:smile:\x1b[2J\n"
    assert r"[/bold]:smile:\x1b[2J\n" in cli("predict", write_task(tmp_path, name)).stdout
    assert "\x1b" not in cli("predict", tmp_path / name).stderr


def test_a_terminal_without_unicode_gets_the_result():
    result = run("predict", EXAMPLES / "or.json", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (result.returncode, result.stderr) == (0, "")
    assert "9/14" in result.stdout


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe_is_quiet_and_no_failed_check(flags):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*BAYESICL, "predict", EXAMPLES / "or.json", *flags]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("redirection", "status", "message"),
    [
        (">&-", 2, "error: standard output is closed"),
        (">&- 2>&- <&-", 2, ""),
        ("1</dev/null", 2, "error: "),
        ("2>&- <&-", 0, ""),
        ("2</dev/null", 0, ""),
    ],
)
def test_a_stream_that_cannot_be_written(tmp_path, redirection, status, message):
    command = [*BAYESICL, "predict", EXAMPLES / "or.json", "--certificate", tmp_path / "A.lean"]
    line = ["sh", "-c", f'"$@" {redirection}', "sh", *command]
    result = subprocess.run(line, capture_output=True, text=True)
    assert (result.returncode, "9/14" in result.stdout) == (status, status == 0)
    assert message in result.stderr and "Traceback" not in result.stderr


def test_a_long_table_has_every_row(cli, tmp_path):
    lines = cli("predict", write_task(tmp_path, queries=["a"] * 1000)).stdout.splitlines()
    assert lines[0].split() == ["query", "p", "p_hat", "bayes"]
    assert lines[1:] == ["a       1/2 = 0.5   1/2 = 0.5   1"] * 1000


def test_progress_goes_to_standard_error(capsys, monkeypatch):
    monkeypatch.setattr("bayesicl.progress.SECONDS_BETWEEN_LINES", 0)
    with output.shown_progress("Working") as progress:
        progress(1 / 4)
    assert capsys.readouterr() == ("", "Working: 25% done\n")


def test_starting_imports_nothing_heavy():
    code = "import sys, bayesicl.cli.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"numba", "numpy", "matplotlib", "mpmath"}.isdisjoint(loaded)
