"""`bayesicl verify`: what it runs and what it prints."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from bayesicl.errors import CheckFailed
from bayesicl.lean import verification
from bayesicl.lean.project import Project, module_of
from bayesicl.lean.replay import Replay
from bayesicl.lean.verification import replayed_ledger, verify_library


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


@pytest.fixture
def copy(library, ledger, tmp_path, monkeypatch):
    """The sources and their cached ledger, with stand-ins for the compiled files."""
    project = Project(tmp_path / "library")
    library.copy_sources(project.root)
    shutil.copytree(library.root / ".lake/ledger", project.root / ".lake/ledger")
    shutil.copytree(
        project.root / "Bayesicl",
        project.compiled / "Bayesicl",
        ignore=shutil.ignore_patterns("*.lean"),
    )
    for module in ledger.modules:
        (project.compiled / f"{module.replace('.', '/')}.olean").touch()
    monkeypatch.setattr(Project, "locate", lambda: project)
    return project


@pytest.fixture
def replays(copy, monkeypatch):
    """Lists the checks that run on a copy of the library, and runs none of them."""
    calls = []
    [cached] = (copy.root / ".lake/ledger").iterdir()
    exported = cached.read_text(encoding="utf-8")
    monkeypatch.setattr(Project, "build", lambda *_, **__: None)
    monkeypatch.setattr(Replay, "run", lambda *_: exported)
    monkeypatch.setattr(Replay, "recompile", lambda _, modules: calls.append(set(modules)))
    monkeypatch.setattr(Replay, "through", lambda _, checker, modules: calls.append(set(modules)))
    return calls


def test_a_file_that_nothing_imports_is_rejected(cli, copy, replays):
    (copy.root / "Bayesicl/Steps/Stray.lean").write_text("theorem bad : 1 = 2 := sorry\n")
    result = cli("verify", "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Nothing imports Bayesicl/Steps/Stray.lean," in result.stderr


@pytest.mark.parametrize(
    "name", ["Spec/._Episode.lean", "Ledger/._Audit.lean", "Claims/.ipynb_checkpoints/Risk.lean"]
)
def test_hidden_files_are_no_part_of_the_library(cli, copy, replays, name):
    hidden = copy.root / "Bayesicl" / name
    hidden.parent.mkdir(exist_ok=True)
    hidden.write_bytes(b"\x00\x05\x16\x07\xff Mac OS X")
    assert cli("verify").exit_code == 0


def test_all_that_decides_a_status_is_compiled_again_and_all_is_replayed(copy, ledger, replays):
    verify_library(copy)
    recompiled, replayed, *_ = replays
    assert recompiled > {module_of(Path(file)) for file in ledger.reading}
    assert {"Bayesicl.Ledger.Export", "Bayesicl.Ledger.Assumptions"} < recompiled
    assert replayed == set(copy.modules()) - {"Bayesicl"}


def append(file, text):
    file.write_bytes(file.read_bytes() + text)


def pass_off_as_proved(copy):
    [cached] = (copy.root / ".lake/ledger").iterdir()
    cached.write_bytes(cached.read_bytes().replace(b'"conditional"', b'"proved"'))


CHANGES = {
    "a proof": lambda copy: append(copy.root / "Bayesicl/Theorems.lean", b"\n"),
    "the lakefile": lambda copy: append(copy.root / "lakefile.lean", b"\n"),
    "a compiled file": lambda copy: append(copy.compiled / "Bayesicl/Theorems.olean", b"\0"),
    "the cached ledger": pass_off_as_proved,
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_replay_is_reused_until_something_changes(copy, ledger, replays, change):
    first = replayed_ledger(copy)
    assert first.replayed_by[0] == "leanchecker" and replays
    replays.clear()
    assert replayed_ledger(copy) == first and not replays
    change(copy)
    assert replayed_ledger(copy).steps == ledger.steps and replays


def test_a_replay_that_fails_withdraws_the_record(copy, replays, monkeypatch):
    def reject(*_):
        raise CheckFailed("rejected")

    verify_library(copy)
    monkeypatch.setattr(Replay, "through", reject)
    for check in (verify_library, replayed_ledger):
        with pytest.raises(CheckFailed, match="rejected"):
            check(copy)


def test_an_edit_during_the_replay_is_noticed(copy, replays, monkeypatch):
    monkeypatch.setattr(Replay, "through", lambda *_: CHANGES["a compiled file"](copy))
    with pytest.raises(CheckFailed, match="changed while"):
        verify_library(copy)


def test_lean4lean_is_run_and_named_where_it_is_on_path(cli, exported, lean4lean):
    lean4lean('test "$1" = Bayesicl.Certificate.Size && test -n "$LEAN_PATH"')
    assert json.loads(cli("verify", "--json").stdout)["replayed_by"] == ["leanchecker", "lean4lean"]
    lean4lean("echo found a problem; exit 1")
    result = cli("verify")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "`lean4lean Bayesicl.Certificate.Size` failed:\nfound a problem" in result.stderr


def test_the_verdict_fits_the_screen(cli, ledger, replays):
    printed = cli("verify").stdout
    lines = printed.splitlines()
    # Three more lines, on standard error, name the stages.
    assert len(lines) <= 22 and max(map(len, lines)) <= 80
    for result in ledger.results:
        assert [result.id, result.status] in [line.split()[:2] for line in lines]
    for extra in ledger.extras:
        assert extra.id in re.search(f"results, {extra.status}:[^.]*", printed)[0]
    assert "not proved here: thm:counting, fact:profile." in printed
    assert "thm:bayesalg/3.6: Assume κ ≥ 1" in printed and "Bayesicl/Claims/" in printed
    assert ("proofs of False" in printed) == (ledger.kernel == "4.33.0")
    assert printed.endswith("41 steps checked: 32 proved, 9 conditional.\n")


def test_all_adds_every_claim_side_condition_and_file_to_read(cli, library, ledger, replays):
    printed = cli("verify", "--all").stdout
    assert printed.endswith(cli("verify").stdout)
    rows = [re.split(r"  +", line.strip()) for line in printed.splitlines()]
    for entry in ledger.entries():
        row = [entry.id, entry.status, entry.claim.removeprefix("Bayesicl.Claims.")]
        assumed = [", ".join(entry.assumes), ", ".join(entry.rests_on)]
        assert [*row, *filter(None, assumed)] in rows
    corrections = printed.partition("Corrections to the paper")[2].partition("Conventions")[0]
    assert "κ ≥ 1" in corrections and "thm:risk" not in corrections
    files = [library.root / file for file in ledger.results[0].reading]
    lines = sum(len(file.read_bytes().splitlines()) for file in files)
    assert any(row[:2] == ["lem:bayesrule", str(lines)] and "Episode" in row[2] for row in rows)
