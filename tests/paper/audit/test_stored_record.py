"""A stored record opens in every later release, so the files here are never edited.

They are what `bayesicl audit` wrote of the sample paper, edited as in the fixture `stored`.
"""

import shutil
from pathlib import Path

import pytest

from bayesicl.paper.audit import fingerprints, recording
from bayesicl.paper.audit.manuscript import read_manuscript

FILES = {"format-2.json": "main.fingerprints.json", "format-2-text.json": "main.recorded-text.json"}
OLD = "\\step{2}{2} Claim thm:risk/4.2.\n\\pf Reason thm:risk/4.2.\n"
NEW = "\\step{2}{2} Brand new.\n\\pf Trust me.\n"


def revise(author):
    """What followed the first --record; then came --rename, --new and --record again."""
    author.edit("main.tex", "% PREAMBLE", r"\renewcommand{\ent}{G}")
    author.edit("body.tex", "{thm:risk}", "{thm:main}", "never grows", "never rises")
    author.edit("appendix.tex", "{thm:risk}", "{thm:main}", OLD, NEW)
    author.edit("appendix.tex", "Reason thm:risk/2.2.", "By the tower rule.")


@pytest.fixture
def stored(author):
    revise(author)
    for name, beside in FILES.items():
        shutil.copy(Path(__file__).with_name(name), author.folder / beside)
    author.accepted, _ = recording.accepted_for(author.main)
    return author


def test_the_record_holds_all_that_the_author_said(stored):
    revision = stored.audit()
    assert (revision.changes, revision.unrecorded()) == ({}, [])
    # The new step stands where the missing one stood, and has not taken its theorem.
    assert revision.missing == ["thm:risk/4.2"]
    assert revision.added == ["thm:main/4.2"]
    assert revision.statements["thm:risk"].label == "thm:main"
    assert [revision.standing(label) for label in revision.statements] == 11 * ["accepted"]
    recorded = stored.accepted.steps | stored.accepted.statements
    assert [item for item in recorded if recorded[item].revised] == ["thm:risk/4.4", "thm:risk"]


def test_later_edits_are_shown_against_the_recorded_text(stored):
    stored.edit("main.tex", "{G}", "{K}")
    stored.edit("body.tex", "never rises", "always rises")
    stored.edit("appendix.tex", "tower rule", "tower law")
    text = read_manuscript(stored.main)
    assert list(stored.audit().changes) == ["thm:risk/2.2", "thm:risk/4.4", "thm:risk"]
    assert text.diffs("thm:risk/2.2") == {"proof": "By the tower [-rule.-] {+law.+}"}
    assert r"[-\renewcommand{\ent}{G}-]" in text.diffs("thm:risk/4.4")[r"definition of \ent"]
    assert "[-never-] {+always+} rises" in text.diffs("thm:risk")["statement"]


def test_recording_again_loses_nothing(stored):
    texts, path = recording.recorded_texts(stored.main), fingerprints.beside(stored.main)
    recording.store(recording.accept(stored.audit()), path, stored.main, {})
    assert fingerprints.load(path) == stored.accepted
    assert recording.recorded_texts(stored.main) == texts


def test_a_record_of_format_3_holds_all_that_the_author_said(author, tmp_path):
    """It was written by --record, --leave-out, --applied and --compared."""
    author.edit("main.tex", "% PREAMBLE", r"\usepackage{venue}")
    pinned = Path(__file__).with_name("format-3.json")
    author.accepted = fingerprints.load(pinned)
    revision = author.audit()
    assert (revision.passed, revision.unrecorded()) == (True, [])
    assert list(filter(revision.is_confirmed, revision.current)) == ["thm:bayesalg/3.6", "thm:risk"]
    fingerprints.save(recording.accept(revision), tmp_path / "again.json")
    assert fingerprints.load(tmp_path / "again.json") == author.accepted
