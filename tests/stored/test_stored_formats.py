"""What version 0.1.0 stored opens in every later release, so the files here are never edited.

That version wrote task.json from task-typed.json, and Certificate.lean from task.json.
"""

import json
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

from bayesicl import load_task
from bayesicl.lean.project import Project

HERE = Path(__file__).parent
CERTIFICATE = HERE / "Certificate.lean"


@pytest.mark.parametrize("name", ["task.json", "task-typed.json"])
def test_a_task_opens_whole(name):
    task = load_task(HERE / name)
    assert (task.bits, task.noise, task.queries) == (3, Fraction(1, 10), ("b", "never η"))
    assert task.context == (("a", True), ("b", False), ("never η", True), ("a", False))
    assert task.distribution.outcomes == {"a": Fraction(2, 5), "b": Fraction(3, 5)}
    assert [w for w in range(8) if task.h(w, "b")] == [0b100, 0b110]
    assert task.to_json() == json.loads((HERE / "task.json").read_text())


@pytest.mark.slow
def test_a_certificate_verifies_with_the_command_and_with_lean_alone(cli):
    rows = json.loads(cli("verify", "--certificate", CERTIFICATE, "--json").stdout)["predictions"]
    assert [(row["p"], row["p_hat"], row["bayes"]) for row in rows] == [
        ("1/28", "9/70", 0),
        ("1", "9/10", 1),
    ]
    assert Project.locate().lake("env", "lean", CERTIFICATE) == ""


def test_a_certificate_without_a_seal_is_never_replaced(cli, tmp_path):
    path, stored = Path(shutil.copy(CERTIFICATE, tmp_path)), CERTIFICATE.read_bytes()
    command = ("predict", HERE / "task.json", "--certificate", path)
    assert (cli(*command).exit_code, path.read_bytes()) == (2, stored)
    path.unlink()
    assert cli(*command).exit_code == 0
    assert path.read_bytes().startswith(stored)
