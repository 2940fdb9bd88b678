"""A whole paper of our own to revise, and pdfTeX to say what a paper really holds."""

import shutil
import subprocess
from pathlib import Path

import pytest

from bayesicl.paper.audit import fingerprints, recording
from bayesicl.paper.audit.revision import Revision

SAMPLE = Path(__file__).parent / "sample"


class Author:
    """Edits the paper in a folder, and keeps its record."""

    def __init__(self, folder):
        self.folder, self.main = folder, folder / "main.tex"
        self.accepted = fingerprints.shipped()

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def edit(self, name, *pairs):
        """Replace the first of each two texts by the second, all at once."""
        text = (self.folder / name).read_text(encoding="utf-8")
        for number, old in enumerate(pairs[::2]):
            assert old in text
            text = text.replace(old, f"\0{number}\0")
        for number, new in enumerate(pairs[1::2]):
            text = text.replace(f"\0{number}\0", new)
        self.write(name, text)

    def audit(self):
        return Revision(self.main, self.accepted)

    def record(self, *only):
        self.accepted = recording.accept(self.audit(), only)

    def declare(self, *renames, new=(), left_out=()):
        self.accepted = recording.declare(self.main, self.accepted, renames, new, left_out)

    def confirm(self, applied=(), compared=()):
        self.accepted = recording.confirm(self.audit(), list(applied), list(compared))

    def changes(self):
        return {item: list(found) for item, found in self.audit().changes.items()}


@pytest.fixture
def author(tmp_path):
    """A copy of the sample paper, whose steps are the ledger's. Nothing is recorded yet."""
    return Author(shutil.copytree(SAMPLE, tmp_path / "paper"))


@pytest.fixture
def real_author(author, appendix):
    """The sample paper around the real appendix."""
    shutil.copy(appendix, author.folder / "appendix.tex")
    return author


@pytest.fixture(scope="session")
def pdftex():
    """Compile a paper, and return its log. An error of TeX's fails the test."""
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not on PATH")

    def compile_paper(main):
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"]
        run = subprocess.run([*command, main.name], cwd=main.parent, capture_output=True)
        log = run.stdout.decode(errors="replace")
        assert run.returncode == 0, log[-2000:]
        return main.with_suffix(".log").read_text(errors="replace")

    return compile_paper
