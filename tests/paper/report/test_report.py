"""`bayesicl report`: every sentence follows the ledger, and the LaTeX compiles in a paper."""

import re

import pytest

from bayesicl.lean.ledger import SIDE_CONDITION_TITLES, read_ledger
from bayesicl.paper.report.markup import Latex, Markdown
from bayesicl.paper.report.text import Report

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def ledger():
    return read_ledger()


def markdown(ledger, paper=None, **changes):
    return Report(ledger.model_copy(update=changes), Markdown(), paper).text()


def test_each_step_has_a_row_with_its_status_and_theorem(ledger):
    rows = re.findall(r"(?m)^\| `(.+?)` \| (\w+).* \| `(.+)` \|$", markdown(ledger))
    assert rows == [(s.id, s.status, s.declaration.removeprefix("Bayesicl.")) for s in ledger.steps]


def test_the_paragraph_says_what_is_assumed(ledger):
    paragraph = markdown(ledger).split("\n\n")[1]
    counting = "the counting theorem"
    for words in (
        "all 41 steps",
        "no axiom but `Classical.choice`, `Quot.sound` and `propext`",
        "32 are proved outright. The other 9, in the proof of Theorem `thm:bayesalg`, are cond",
        f"Fact `fact:vs` from {counting} and Fact `fact:expmech` from Fact `fact:profile`",
        f"we assume only {counting} and Fact `fact:profile`, which we do not prove in Lean.",
        "we restate it, and have not checked its proof",
        r"Fact `fact:profile` is needed only for a $\kappa$ that grows",
        "We prove Fact `fact:vscnf` outright",
    ):
        assert words in paragraph


def test_the_paragraph_follows_the_ledger(ledger):
    assert "Lean 4.33.0 accepted" in (flawed := markdown(ledger, kernel="4.33.0"))
    assert "soundness bugs" in flawed
    assert "soundness bugs" not in markdown(ledger, kernel="4.33.1")
    assert "that grows" not in markdown(ledger, extras=())
    underived = [step.model_copy(update={"rests_on": step.assumes}) for step in ledger.steps]
    assert "In Lean we derive" not in markdown(ledger, steps=underived)
    proved = [step.model_copy(update={"status": "proved", "assumes": ()}) for step in ledger.steps]
    assert "All are proved outright." in markdown(ledger, steps=proved)


def test_each_side_condition_stands_in_its_own_list(ledger):
    sections = dict(part.split("\n", 1) for part in markdown(ledger).split("\n### ")[1:])
    for kind, title in SIDE_CONDITION_TITLES.items():
        entries = sections[title].strip().split("\n")
        conditions = [c for c in ledger.side_conditions if c.kind == kind]
        for entry, condition in zip(entries, conditions, strict=True):
            assert condition.text[:40] in entry
            assert (condition.witness or "").removeprefix("Bayesicl.") in entry
            assert (condition.wording or "") in entry


def test_the_report_has_the_numbers_labels_and_lines_of_the_paper(ledger, real_author):
    six, seven = r"\step{2}{6} If $m", r"\qedstep{2}{7}"
    moved = "\\step{2}{6} New.\n\\step{2}{7} If $m"
    real_author.edit("appendix.tex", six, moved, seven, r"\qedstep{2}{8}", "tower", "usual")
    for name in ("body.tex", "appendix.tex"):
        real_author.edit(name, "{thm:bayesalg}", "{thm:fast}")
    real_author.declare("thm:bayesalg=thm:fast")
    real_author.record()
    text = markdown(ledger, real_author.audit())
    source = (real_author.folder / "appendix.tex").read_text()
    line = source[: source.index(r"\step{2}{7} If")].count("\n") + 1
    assert rf"Theorem `thm:fast`, step 3.7 (line {line}). Needs $\kappa \ge 1$." in text
    assert "We formalised 41 of the 42 steps" in text
    assert "| `thm:fast/3.6` | not formalised | none |" in text
    assert "| `thm:risk/2.2` | proved, for an earlier text |" in text
    assert "thm:bayesalg" not in text


def test_a_result_in_a_side_condition_is_cited_as_the_paper_would(ledger):
    text = Report(ledger, Latex()).text()
    assert r"lifts Lemma~\ref{lem:bayesrule} and Theorem~\ref{thm:risk} to" in text


@pytest.mark.parametrize("layout", ["", "[twocolumn]"])
def test_the_latex_fits_the_page_of_a_paper_that_reads_it(cli, author, pdftex, layout):
    author.edit("main.tex", "{article}", layout + "{article}")
    assert cli("audit", author.main, "--record").exit_code == 0
    author.edit(
        "main.tex", r"\end{document}", r"\clearpage\typeout{REPORT}\input{checked}\end{document}"
    )
    out = author.folder / "checked.tex"
    assert cli("report", "--out", out, "--appendix", author.main).exit_code == 0
    pdftex(author.main)
    log = pdftex(author.main).partition("REPORT")[2]
    assert not re.search("Overfull|undefined", log)
    assert cli("audit", author.main).exit_code == 0


@pytest.mark.parametrize("name", ["report.tex", "report.md"])
def test_the_report_names_no_project_or_path_and_replaces_only_itself(cli, author, name):
    out = author.folder / name
    for _ in range(2):
        assert cli("report", "--out", out, "--appendix", author.main).exit_code == 0
    text = out.read_text()
    assert not re.search(r"(?i)bayesicl|\.tex|\.lean|beyond/|" + author.folder.parent.name, text)
    out.write_text(edited := text.replace("We formalised", "I formalised"))
    result = cli("report", "--out", out)
    assert (result.exit_code, out.read_text()) == (2, edited)
    assert "has been edited" in result.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--out", "report.pdf"], ".tex or .md"),
        (["--out", "main.tex"], "did not write it"),
        (["--out", "report.md", "--appendix", "body.tex"], "no proof of"),
        (["--out", "report.md", "--fingerprints", "a.json"], "give --appendix"),
    ],
)
def test_a_bad_request_writes_nothing(cli, author, monkeypatch, options, message):
    monkeypatch.chdir(author.folder)
    before = {path: path.read_bytes() for path in author.folder.iterdir()}
    result = cli("report", *options)
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert {path: path.read_bytes() for path in author.folder.iterdir()} == before


def test_prose_stays_text_in_latex():
    assert Latex().prose('5% of "a_b" & $a_b$') == r"5\% of ``a\_b'' \& $a_b$"
