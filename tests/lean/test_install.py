"""The package as a user installs it, run far from the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bayesicl.lean import project
from bayesicl.lean.project import Project

pytestmark = pytest.mark.slow

TASK = {
    "bits": 3,
    "noise": "1/10",
    "inputs": {"a": {"reads": [0, 1], "table": "0111"}, "b": {"reads": [0], "table": "01"}},
    "context": [["a", 1]],
    "queries": ["b"],
}
LOCATE = "from bayesicl.lean.project import Project; print(Project.locate().root)"
# `make test` replays the same sources in full. Here each stage takes its first item.
VERIFY_IN_PART = """
from bayesicl.cli.app import app
from bayesicl.lean.replay import Replay
Replay._each = lambda self, stage, check, items: check(items[0])
app(["verify", "--json"])
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A folder with a new virtual environment in it."""
    folder = tmp_path_factory.mktemp("user")
    run(sys.executable, "-m", "venv", folder / "venv")
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def repository(library, home):
    """The working tree as a commit, so that uncommitted work is tested too."""
    folder = home / "repository"
    run("git", "init", folder)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-C", folder)
    run(*git, "--work-tree", library.root, "add", "--all")
    run(*git, "commit", "--no-gpg-sign", "--message", "Snapshot")
    run(*git, "checkout", ".")
    return folder


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_package_verifies_and_predicts(
    origin, home, repository, library, ledger, copy_build
):
    python, command = home / "venv/bin/python", home / "venv/bin/bayesicl"
    if origin == "wheel":
        run(sys.executable, "-m", "build", "--outdir", home / "dist", repository)
        [requirement] = (home / "dist").glob("*.whl")
    else:
        requirement = f"git+{repository.as_uri()}"
    run(python, "-m", "pip", "uninstall", "--yes", "bayesicl")
    run(python, "-m", "pip", "install", "--no-compile", requirement)

    (home / "task.json").write_text(json.dumps(TASK))
    without_lean = {"HOME": str(home), "XDG_CACHE_HOME": str(home / "cache"), "PATH": ""}
    predicted = run(command, "predict", "task.json", "--json", cwd=home, env=without_lean)
    assert json.loads(predicted)["predictions"][0]["p"] == "9/14"

    with_lean = without_lean | {"PATH": f"{library.lake_path.parent}{os.pathsep}{os.defpath}"}
    root = Path(run(python, "-c", LOCATE, cwd=home, env=with_lean).strip())
    assert root == home / "cache/bayesicl" / f"library-{library.fingerprint()[:16]}"
    if origin == "wheel":  # The other has the same sources, since it has the same fingerprint.
        copy_build(root)  # Lake checks it against the wheel's sources, and need not compile again.
        verified = json.loads(run(python, "-c", VERIFY_IN_PART, cwd=home, env=with_lean))
        assert verified == ledger.model_dump(mode="json") | {"replayed_by": ["leanchecker"]}


def test_a_damaged_copy_of_the_packaged_sources_is_made_again(tmp_path, monkeypatch):
    checkout = Project.locate()
    monkeypatch.setattr(project, "PACKAGED_SOURCES", checkout.root)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    root = Project.locate().root
    assert root.is_relative_to(tmp_path)
    (root / "Bayesicl/Spec/Posterior.lean").write_text("-- cut sh")
    assert Project.locate().fingerprint() == checkout.fingerprint()
