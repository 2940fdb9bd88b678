"""`bayesicl artifact`: all that a referee needs, and nothing of the authors or the paper."""

import re
from pathlib import Path
from zipfile import ZipFile

import pytest

from bayesicl.lean import verification
from bayesicl.lean.project import Project
from bayesicl.paper.report.artifact import source_files

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def archive(cli, ledger, tmp_path_factory):
    out = tmp_path_factory.mktemp("artifact") / "artifact.zip"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(verification, "replayed_ledger", lambda progress: ledger)
        assert cli("artifact", "--out", out).exit_code == 0
    with ZipFile(out) as opened:
        yield opened


@pytest.fixture(scope="module")
def texts(archive):
    return {
        name.removeprefix("supplement/"): archive.read(name).decode(errors="replace")
        for name in archive.namelist()
    }


def test_it_holds_what_the_build_the_tests_and_the_readme_need(texts, ledger):
    modules = {module.replace(".", "/") + ".lean" for module in ledger.modules}
    needed = {"lakefile.lean", "lean-toolchain", "pyproject.toml", "conftest.py", "book.html"}
    assert modules | needed | set(re.findall(r"\]\((docs/.*?)\)", texts["README.md"])) <= set(texts)
    assert any(name.startswith("cross_validation/") for name in texts)
    assert "We formalised all 41 steps" in texts["README.md"]
    assert all(condition.text in texts["README.md"] for condition in ledger.side_conditions)
    assert "adds a side condition" not in texts["README.md"]


def test_it_names_no_author_machine_or_time(archive, texts):
    root = Project.locate().root
    holder = re.search(r"Copyright \(c\) \d+ (.*)", (root / "LICENSE").read_text())[1]
    for secret in (holder, f"{root}/", f"{Path.home()}/."):
        assert [name for name, text in texts.items() if secret in text] == []
    assert not re.search(r"(?m)^(authors|maintainers|\[project\.urls)", texts["pyproject.toml"])
    stamps = {(entry.date_time, entry.extra) for entry in archive.infolist()}
    assert stamps == {((1980, 1, 1, 0, 0, 0), b"")}


def test_it_holds_no_sentence_of_the_appendix(texts, appendix):
    def runs(text):
        words = re.findall(r"(?<![\\\w])[a-z]{2,}", text.lower())
        return set(zip(*(words[n:] for n in range(10)), strict=False))

    theirs = runs(appendix.read_text())
    assert {name: found for name, text in texts.items() if (found := runs(text) & theirs)} == {}


def test_stray_copies_of_the_paper_and_the_history_stay_out(tmp_path):
    kept = {"pyproject.toml", "LICENSE", "Bayesicl/A.lean", "python/bayesicl/a.py"}
    stray = {
        *(".git/config", "CITATION.cff", "main.tex", "build/book/index.html", "docs/book.html"),
        *("python/bayesicl/appendix.tex", "python/bayesicl/__pycache__/a.pyc", "Bayesicl/._A.lean"),
        "examples/main.recorded-text.json",
    }
    for name in kept | stray:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("Copyright (c) 2026 A. Name\n")
    files = source_files(tmp_path)
    assert (set(files), b"Name" in files["LICENSE"]) == (kept, False)
