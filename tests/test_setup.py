"""What a new machine needs: a recent Python, and the libraries that pyproject.toml declares."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def imported():
    for file in (ROOT / "python").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module


@pytest.mark.slow
def test_every_imported_library_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    libraries = {name.split(".")[0] for name in imported()} - sys.stdlib_module_names - {"bayesicl"}
    providers = packages_distributions()
    used = {providers[library][0].lower().replace("_", "-") for library in libraries}
    assert "llvmlite" in used and used - declared == set()


def test_make_refuses_an_old_python_before_it_creates_anything(tmp_path):
    old = tmp_path / "python3.9"
    pretend = "import sys; sys.version_info = (3, 9); exec(sys.argv[2])"
    old.write_text(f'#!/bin/sh\nexec "{sys.executable}" -c "{pretend}" "$@"\n')
    old.chmod(0o755)
    command = ["make", "-C", ROOT, "setup", f"PYTHON={old}", f"VENV={tmp_path / 'venv'}"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2 and "needs Python 3.11 or later" in done.stdout
    assert not (tmp_path / "venv").exists()
