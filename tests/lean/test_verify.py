"""`bayesicl verify`: what it runs and what it prints."""

import json
import os
import re

import pytest

from bayesicl.lean import verification
from bayesicl.lean.replay import Replay


@pytest.fixture
def exported(ledger, monkeypatch):
    """The ledger as it is, with one small folder to replay and nothing to compile again."""
    through = Replay.through
    monkeypatch.setattr(verification, "export_ledger", lambda *_: ledger)
    monkeypatch.setattr(Replay, "recompile", lambda *_: None)
    monkeypatch.setattr(
        Replay,
        "through",
        lambda self, checker, _: through(self, checker, ["Bayesicl.Certificate.Size"]),
    )
    return ledger


@pytest.fixture
def lean4lean(tmp_path, monkeypatch):
    """Puts a stand-in for the second checker on PATH."""

    def install(script):
        (tmp_path / "lean4lean").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "lean4lean").chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    return install


def test_a_file_that_nothing_imports_is_rejected(cli, copy, exported):
    (copy.root / "Bayesicl/Steps/Stray.lean").write_text("theorem bad : 1 = 2 := sorry\n")
    result = cli("verify", "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Nothing imports Bayesicl/Steps/Stray.lean," in result.stderr


def test_lean4lean_is_run_and_named_where_it_is_on_path(cli, exported, lean4lean):
    lean4lean('test "$1" = Bayesicl.Certificate.Size && test -n "$LEAN_PATH"')
    assert json.loads(cli("verify", "--json").stdout)["replayed_by"] == ["leanchecker", "lean4lean"]
    lean4lean("echo found a problem; exit 1")
    result = cli("verify")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "`lean4lean Bayesicl.Certificate.Size` failed:\nfound a problem" in result.stderr


def test_the_tables_show_statuses_facts_side_conditions_and_what_to_read(cli, library, exported):
    printed = cli("verify").stdout
    rows = [re.split(r"  +", line.strip()) for line in printed.splitlines()]
    for entry in exported.steps + exported.extras:
        assert [entry.id, entry.status, entry.declaration.removeprefix("Bayesicl.")] in rows
    assert ["thm:bayesalg/3.4", "fact:profile", "fact:profile"] in rows
    corrections = printed.partition("Corrections to the paper")[2].partition("Conventions")[0]
    assert "κ ≥ 1" in corrections and "thm:risk" not in corrections
    files = [library.root / file for file in exported.results[0].reading]
    lines = sum(len(file.read_bytes().splitlines()) for file in files)
    assert any(row[:2] == ["lem:bayesrule", str(lines)] and "Episode" in row[2] for row in rows)
    assert f"Lean {exported.kernel} checked" in printed
    assert ("proofs of False" in printed) == (exported.kernel == "4.33.0")
    assert printed.endswith("41 steps checked: 32 proved, 9 conditional.\n")
