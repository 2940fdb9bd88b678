"""`--memory` and `--time-limit` cover a whole command, and the first is kept in fact."""

import json
import math
import subprocess
import sys
from pathlib import Path

import pytest

from bayesicl import Family, Options, spec
from bayesicl.sources.problems import Problem

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("cnf --bits 21 --context " + "1" * 21 + ":1 --memory 10MB", "truth tables needs"),
        ("sample --bits 1000 --count 1000000 --json --memory 500MB", "output, this job needs"),
        ("predict --bits 10000 --examples 10000 --memory 5MB", "raise --memory"),
        ("risk --bits 3 --up-to 1 --memory 50MB --plot never.svg", "Leave out --plot"),
        ("risk --bits 3 --up-to 1 --episodes 1 --memory 10MB", "libraries needs"),
    ],
)
def test_a_limit_covers_the_whole_command(cli, command, message):
    result = cli(*command.split(), "--family", "parities")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("noise", "bound"),
    [("1e-10000", 1.5), ("0.4" + "9" * 9000, sys.float_info.max)],
    ids=["near 0", "near 1/2"],
)
def test_the_bounds_take_no_logarithm_of_thousands_of_digits(cli, monkeypatch, noise, bound):
    rates, sharper_bound = [], spec.sharper_bound
    monkeypatch.setattr(spec, "sharper_bound", lambda n, x: rates.append(x) or sharper_bound(n, x))
    flags = ["--family", "dictators", "--bits", 3, "--noise", noise, "--up-to", 0, "--json"]
    [found] = json.loads(cli("risk", *flags).stdout)["bounds"]["sharper"]
    assert bound <= found <= math.nextafter(bound, math.inf)
    assert rates[0].denominator < 10**1000


def test_drawing_a_context_shows_its_progress():
    shown = []
    Problem.drawn(Family("parities", 3), 3, 0, Options(progress=shown.append))
    assert shown == [t / 4 for t in range(4)]


# A child's peak starts from its parent's size, so a small process stands between pytest and it.
MEASURE = """
import resource, subprocess, sys
quiet = subprocess.DEVNULL
status = subprocess.call([sys.executable, "-m", "bayesicl", *sys.argv[1:]], stdout=quiet)
print(status, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
"""


def status_and_peak(*arguments, **options):
    output = subprocess.check_output([sys.executable, "-c", MEASURE, *arguments], **options)
    return tuple(map(int, output.split()))


@pytest.fixture(scope="module")
def bare():
    return status_and_peak("predict", EXAMPLES / "or.json")[1]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="other systems count a peak in other ways")
@pytest.mark.parametrize(
    ("command", "megabytes", "status"),
    [
        ("predict long.json", 3, 2),
        ("cnf long.json", 20, 0),
        ("predict --family parities --bits 3000 --examples 3000", 100, 0),
        ("predict --family majorities --bits 3000 --examples 3000", 100, 2),
        ("predict chain.json", 25, 2),
        ("sample --family parities --bits 100 --count 1000", 5, 2),
        ("risk --family parities --bits 100 --up-to 200", 30, 0),
        ("risk --family local-tables --bits 12 --up-to 20 --episodes 5 --workers 2", 50, 0),
        ("episodes --suite conjunction --bits 20 --length 70 --count 10000 --out e.npz", 22, 2),
    ],
)
def test_the_peak_is_within_the_limit(bare, tmp_path, command, megabytes, status):
    inputs = {"a": {"reads": [0], "table": "01"}}
    task = {"bits": 1, "noise": 0, "inputs": inputs, "context": [["a", 1]] * 30_000}
    (tmp_path / "long.json").write_text(json.dumps(task))
    chain = {f"x{i}": {"reads": [i, i + 1, i + 3], "table": "01101101"} for i in range(4000)}
    task = {"bits": 4003, "noise": 0.1, "inputs": chain, "context": [["x0", 1]]}
    (tmp_path / "chain.json").write_text(json.dumps(task))
    found, peak = status_and_peak(*command.split(), "--memory", f"{megabytes}MB", cwd=tmp_path)
    assert found == status
    assert peak <= bare + megabytes * 10**6
