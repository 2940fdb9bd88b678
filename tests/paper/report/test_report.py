"""`bayesicl report`: every sentence follows the ledger, and the LaTeX compiles in a paper."""

import re

import pytest

from bayesicl.errors import CheckFailed
from bayesicl.lean import verification
from bayesicl.paper.report.text import Report

pytestmark = pytest.mark.slow

SIX = r"\step{2}{6} If $m"


def markdown(ledger, paper=None, **changes):
    return Report(ledger.model_copy(update=changes), paper).render("report.md", with_table=True)


def todo(ledger, author):
    return Report(ledger, author.audit()).render("todo", audit="audit")


def changed(entries, **fields):
    return [entry.model_copy(update=fields) for entry in entries]


def test_each_step_has_a_row_with_its_status_and_claim(ledger):
    rows = re.findall(r"(?m)^\| `(.+?)` \| (\w+).* \| `(.+)` \|$", markdown(ledger))
    assert rows == [
        (s.id, s.status, s.claim.removeprefix("Bayesicl.Claims.")) for s in ledger.steps
    ]


def test_the_paragraph_says_what_is_assumed(ledger):
    paragraph = markdown(ledger).split("\n\n")[1]
    counting = "the counting theorem"
    for words in (
        "all 41 steps",
        "no axiom but `Classical.choice`, `Quot.sound` and `propext`.",
        "32 are proved outright. The other 9, in the proof of Theorem `thm:bayesalg`, take",
        f"Fact `fact:vs` from {counting} and Fact `fact:expmech` from Fact `fact:profile`.",
        f"we assume only {counting} and Fact `fact:profile`, which we do not prove in Lean.",
        "We restate it from `MainTheorem`",
        r"Fact `fact:profile` is needed only for a $\kappa$ that grows",
        "We prove Fact `fact:vscnf` outright",
        "also proves a sharper bound",
        "also proves a lower bound",
    ):
        assert words in paragraph


@pytest.mark.parametrize("result", ["beyond/bayes", "beyond/lower-bound"])
def test_a_result_beyond_the_paper_is_offered_in_the_words_of_its_claim(ledger, result):
    extra = ledger.extras[0].model_copy(update={"id": result, "doc": "Exactly\nthis."})
    assert "bound. Exactly this." in markdown(ledger, extras=[extra])
    assert "also proves" not in markdown(ledger, extras=changed([extra], status="conditional"))


def test_the_paragraph_follows_the_ledger(ledger):
    assert "soundness bugs" in markdown(ledger, kernel="4.33.0")
    assert "soundness bugs" not in markdown(ledger, kernel="4.33.1")
    assert "kernel accepted" in markdown(ledger)
    assert "kernel accepted" not in markdown(ledger, replayed_by=())
    assert "that grows" not in markdown(ledger, extras=())
    underived = [step.model_copy(update={"rests_on": step.assumes}) for step in ledger.steps]
    assert "We derive" not in markdown(ledger, steps=underived)
    proved = markdown(ledger, steps=changed(ledger.steps, status="proved", assumes=(), rests_on=()))
    assert ("All are proved outright." in proved, "counting theorem" in proved) == (True, False)


def test_the_command_waits_for_the_replay(cli, monkeypatch, tmp_path):
    def failing(progress):
        raise CheckFailed("the replay failed")

    monkeypatch.setattr(verification, "replayed_ledger", failing)
    result = cli("report", "--out", tmp_path / "report.md")
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])


def test_what_to_do_is_printed_and_is_not_in_the_file(cli, ledger, author):
    out = author.folder / "report.md"
    printed = cli("report", "--out", out, "--appendix", author.main, "--paragraph-only").stdout
    paragraph = out.read_text().partition("<!--")[0].strip()
    for condition in ledger.side_conditions:
        assert condition.text not in paragraph
        assert not condition.wording or condition.wording in printed
    assert "thm:bayesalg/3.6 (appendix.tex, line 40)" in printed
    assert "def:episode (body.tex, line 3)" in printed
    assert not re.search(r"(?i)\n|correct|line \d|suggest|reconstruct", paragraph)


def test_an_applied_correction_is_not_asked_for_until_its_step_changes(ledger, real_author):
    author = real_author
    author.record()
    assert "adds a side condition to steps 3.5 and 3.6." in markdown(ledger, author.audit())
    author.edit("appendix.tex", SIX, r"\step{2}{6} If $\kappa\ge1$ and $m")
    assert "3.6` | proved, for an earlier text |" in markdown(ledger, author.audit())
    author.confirm(applied=["thm:bayesalg/3.6"])
    author.record()
    text = markdown(ledger, author.audit())
    for words in ("3.6` | proved |", "We reworded one step", "side condition to step 3.5."):
        assert words in text
    assert re.findall(r"Correct step (\S+)", todo(ledger, author)) == ["thm:bayesalg/3.5"]
    author.edit("appendix.tex", r"$\kappa\ge1$ and ", "")
    author.record()
    assert "Correct step thm:bayesalg/3.6" in todo(ledger, author)


def test_agreement_is_claimed_only_while_every_statement_is_compared(ledger, author):
    def claims_agreement():
        return "We compared" in markdown(ledger, author.audit())

    author.record()
    author.confirm(compared=["thm:risk"])
    assert not claims_agreement()
    assert ("thm:risk (" in todo(ledger, author), "fact:vs (" in todo(ledger, author)) == (
        False,
        True,
    )
    author.confirm(compared=["all"])
    assert claims_agreement()
    author.edit("notation.tex", "{R}", "{2R}")
    assert not claims_agreement()
    author.record()
    assert not claims_agreement()
    author.confirm(compared=["all"])
    author.edit("body.tex", r"\label{fact:profile}", "")
    author.record()
    assert not claims_agreement()


def test_the_report_has_the_numbers_and_labels_of_the_paper(ledger, real_author):
    moved = "\\step{2}{6} New.\n\\step{2}{7} If $m"
    real_author.edit("appendix.tex", SIX, moved, r"\qedstep{2}{7}", r"\qedstep{2}{8}")
    for name in ("body.tex", "appendix.tex"):
        real_author.edit(name, "{thm:bayesalg}", "{thm:fast}")
    real_author.declare("thm:bayesalg=thm:fast")
    real_author.record()
    text = markdown(ledger, real_author.audit())
    assert "Correct step thm:fast/3.7 (appendix.tex, line 86)" in todo(ledger, real_author)
    assert "We formalised 41 of the 42 steps" in text
    assert "no formal proof of the remaining step." in text
    assert "| `thm:fast/3.6` | not formalised | none |" in text
    assert "thm:bayesalg" not in text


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
    assert not re.search(r"(?i)bayesicl|\.tex|beyond/|" + author.folder.parent.name, text)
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


def test_the_ledgers_words_stay_text_in_latex(ledger):
    extra = ledger.extras[0].model_copy(update={"doc": "5% of a_b & $a_b$, `thm:risk`, `a_b`"})
    report = Report(ledger.model_copy(update={"extras": [extra]}), latex=True)
    expected = r"5\% of a\_b \& $a_b$, Theorem~\ref{thm:risk}, \texttt{a\_b}"
    assert expected in report.render("report.tex", with_table=False)
