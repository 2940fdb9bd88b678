"""A stopped command leaves no process and no half-written file.

Each wait ends only once every process that holds the command's pipes has gone.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "process_group": 0}

# A command that is in the middle of a file, has a child that ignores every request to stop, and
# is inside one call that never looks for a signal.
STUBBORN = """
import subprocess, sys
from pathlib import Path
from bayesicl import files
from bayesicl.cli import app, main

@app.app.command()
def stubborn(out: Path, step: int = 0):
    with files.open_output(out, "md") as file, files.scratch_folder():
        file.write(b"half")
        subprocess.Popen(["sh", "-c", "trap '' INT TERM HUP; echo started; exec sleep 9999"])
        while True:
            sum(range(step))

main()
"""


def stubborn(folder, step=10**15):
    command = [sys.executable, "-c", STUBBORN, "stubborn", folder / "out.md", f"--step={step}"]
    process = subprocess.Popen(command, env=os.environ | {"TMPDIR": str(folder)}, **PIPES)
    assert process.stdout.readline() == "started\n"
    assert len(list(folder.iterdir())) == 2
    return process


@pytest.mark.parametrize(
    ("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)]
)
def test_a_stop_ends_everything_quietly(tmp_path, send, number):
    with stubborn(tmp_path) as process:
        send(process.pid, number)
        assert process.communicate() == ("", "")
    assert (process.returncode, list(tmp_path.iterdir())) == (128 + number, [])


def test_work_that_the_system_kills_is_reported_and_cleaned_up(tmp_path):
    with stubborn(tmp_path) as process:
        psutil.Process(process.pid).children()[0].kill()
        assert "ended by signal 9" in process.communicate()[1]
    assert (process.returncode, list(tmp_path.iterdir())) == (137, [])


def test_the_work_does_not_outlive_a_killed_command(tmp_path):
    with stubborn(tmp_path, step=10**6) as process:
        process.kill()
        assert process.communicate() == ("", "")


def test_ctrl_z_suspends_the_work(tmp_path):
    with stubborn(tmp_path) as process:
        [worker] = psutil.Process(process.pid).children()
        process.send_signal(signal.SIGTSTP)
        os.waitpid(process.pid, os.WUNTRACED)
        while worker.status() != psutil.STATUS_STOPPED:
            pass
        process.send_signal(signal.SIGCONT)
        while worker.status() == psutil.STATUS_STOPPED:
            pass
        process.terminate()
    assert process.returncode == 143


@pytest.mark.slow
def test_sigterm_ends_the_workers_of_the_episodes():
    task = Path(__file__).parents[2] / "examples" / "coin.json"
    flags = ["--up-to", "20", "--episodes", "1000000", "--workers", "2", "--time-limit", "1e9"]
    with subprocess.Popen([sys.executable, "-m", "bayesicl", "risk", task, *flags], **PIPES) as job:
        assert job.stderr.readline().endswith("% done\n")
        job.terminate()
        output, errors = job.communicate()
    assert (job.returncode, output) == (143, "")
    assert all(line.endswith("% done") for line in errors.splitlines())
