"""`bayesicl audit`, on a stand-in paper and on the real appendix."""

import json
import shutil
import textwrap
from types import SimpleNamespace

import pytest

from bayesicl.paper.audit import fingerprints
from bayesicl.paper.audit.findings import citations
from bayesicl.paper.audit.revision import Revision

pytestmark = pytest.mark.slow

NOTHING = {"missing": [], "added": [], "changed": []}
STEP = "\\step{2}{2} Claim thm:risk/4.2.\n\\pf Reason thm:risk/4.2.\n"


def whole(body, preamble=""):
    return f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\\end{{document}}\n"


def findings(report):
    return {key: report[key] for key in NOTHING}


@pytest.fixture
def run(cli, write):
    """Audit a text, and check that the status agrees with the findings."""

    def run_audit(text, *options):
        result = cli("audit", write(text), "--json", *options)
        report = json.loads(result.stdout)
        assert result.exit_code == (findings(report) != NOTHING)
        return report

    return run_audit


@pytest.fixture
def paper(run, stand_in):
    """The stand-in, with its fingerprints recorded."""
    run(stand_in, "--record")
    return stand_in


def test_the_real_appendix_matches(cli, appendix):
    result = cli("audit", appendix, "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, findings(report), report["unknown_macros"]) == (0, NOTHING, [])
    assert (report["steps"], report["references"], report["formulas"]) == (41, 20, 273)
    assert report["accepted"] == []


def test_the_real_appendix_matches_rewrapped_inside_a_paper(run, write, appendix):
    write(
        textwrap.fill(appendix.read_text(), 50, break_long_words=False, break_on_hyphens=False),
        "a.tex",
    )
    report = run(whole("\\input{a}\n", r"\newcommand{\VS}{\mathsf{V}}\def\poly#1{p#1}"))
    assert findings(report) == NOTHING
    assert report["unrecorded"] == [r"definition of \VS", r"definition of \poly"]


def test_other_text_is_changed_until_it_is_recorded(run, stand_in):
    assert len(run(stand_in)["changed"]) == 41
    assert findings(run(stand_in, "--record")) == findings(run(stand_in)) == NOTHING


@pytest.mark.parametrize(
    ("new", "expected", "changes"),
    [
        (STEP.replace("Claim", "No claim"), {"changed": ["thm:risk/4.2"]}, ["claim"]),
        (STEP.replace("Reason", "No reason"), {"changed": ["thm:risk/4.2"]}, ["proof"]),
        ("", {"missing": ["thm:risk/4.2"]}, None),
        (STEP + "\\step{2}{7} New.\n", {"added": ["thm:risk/4.7"]}, None),
    ],
)
def test_an_edit_is_reported_by_id(run, paper, new, expected, changes):
    report = run(paper.replace(STEP, new))
    assert findings(report) == NOTHING | expected
    assert report["changes"].get("thm:risk/4.2") == changes


def test_words_before_the_first_step_belong_to_it(run, paper):
    edited = paper.replace("{thm:risk}]\n", "{thm:risk}]\nAssume $N = 1$.\n")
    assert run(edited)["changes"] == {"thm:risk/1": ["claim"]}


def test_deleting_a_cited_step_reports_the_step_and_the_reference(cli, run, write, stand_in):
    text = stand_in.replace("Reason thm:risk/4.3", r"By \sref{2}{2}")
    run(text, "--record")
    text = text.replace(STEP, "")
    line = text[: text.index(r"\sref")].count("\n") + 1
    report = run(text)
    assert findings(report) == NOTHING | {"missing": ["thm:risk/4.2"]}
    assert report["dangling"][0].startswith(f"paper.tex, line {line}:")
    assert cli("audit", write(text), "--record").exit_code == 2


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace(" ", "\n   "),
        lambda text: text.replace("\n", " "),
        lambda text: text.replace("\n", "% a remark {\n"),
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(STEP, STEP + "\\iffalse old \\fi\\medskip\n\n"),
        lambda text: text.replace("Reason thm:risk/4.2.", r"\input{reason}"),
        whole,
    ],
)
def test_layout_is_no_change(run, write, paper, edit):
    write("Reason thm:risk/4.2.\n", "reason.tex")
    assert findings(run(edit(paper))) == NOTHING


def test_recording_accepts_no_missing_or_added_step(run, paper):
    report = run(paper.replace(STEP, "\\step{2}{7} New.\n"), "--record")
    assert (report["missing"], report["added"]) == (["thm:risk/4.2"], ["thm:risk/4.7"])
    assert findings(run(paper)) == NOTHING


def test_the_record_holds_no_text_and_may_stand_anywhere(run, stand_in, tmp_path):
    chosen = tmp_path / "elsewhere" / "mine.json"
    run(stand_in, "--record", "--fingerprints", chosen)
    assert "Claim" not in chosen.read_text()
    assert findings(run(stand_in, "--fingerprints", chosen)) == NOTHING
    assert run(stand_in)["changed"]


def test_recording_overwrites_no_other_file(cli, write, stand_in):
    theirs = write('{"mine": 1}', "paper.fingerprints.json")
    result = cli("audit", write(stand_in), "--record")
    assert (result.exit_code, theirs.read_text()) == (2, '{"mine": 1}')


def test_people_get_the_id_the_change_and_the_line(cli, write, paper):
    result = cli("audit", write(paper.replace("Claim thm:risk/1.", "\\odd\x1b[2J [red]")))
    line = paper[: paper.index("Claim thm:risk/1.")].count("\n") + 1
    row = f"thm:risk/1 changed: claim paper.tex, line {line}"
    assert row in " ".join(result.stdout.split())
    assert r"unknown macro \odd" in result.stdout


def test_citations_are_set_beside_the_uses(write, stand_in):
    cited = r"\sref{2}{1}, \sref{1}{1}, \cref{lem:bayesrule}"
    text = stand_in.replace("Reason thm:risk/4.2", cited)
    paper = Revision(write(text), fingerprints.shipped())
    uses = {
        "thm:risk/4.2": ["thm:risk/4.1", "lem:bayesrule/2", "thm:risk/3"],
        "thm:risk/4": ["thm:risk/4.6"],
        "thm:risk/4.6": ["thm:risk/4.5", "thm:risk/1"],
    }
    ledger = [SimpleNamespace(id=s, uses=uses.get(s, [])) for s in paper.steps]
    found = [c for c in citations(paper, ledger) if c["cites"] or c["uses"]]
    assert {c["id"]: (c["cited_only"], c["used_only"]) for c in found} == {
        "thm:risk/4": ([], []),
        "thm:risk/4.2": (["thm:risk/1"], ["thm:risk/3"]),
        "thm:risk/4.6": ([], ["thm:risk/1"]),
    }


def test_the_findings_come_first_and_the_citations_on_request(cli, author):
    plain, asked = (cli("audit", author.main, *more).stdout for more in ((), ("--citations",)))
    assert plain.startswith("What the Lean no longer matches")
    assert "The author cites" not in plain
    assert "The author cites" in asked.removeprefix(plain)


def test_the_sample_paper_compiles(author, pdftex):
    assert "Output written" in pdftex(author.main)


def test_an_edit_is_shown_as_words_and_accepted_by_name(cli, author):
    assert cli("audit", author.main, "--record").exit_code == 0
    author.edit("body.tex", "never grows", "always grows")
    author.edit("notation.tex", r"{\ent}{H}", r"{\ent}{G}")
    result = cli("audit", author.main)
    assert result.exit_code == 1
    assert r"$\risk$ [-never-] {+always+} grows" in result.stdout
    assert "thm:risk/4.4, definition of \\ent:" in result.stdout
    result = cli("audit", author.main, "--record", "--only", "thm:risk", "--json")
    assert (result.exit_code, json.loads(result.stdout)["changed"]) == (1, ["thm:risk/4.4"])
    assert "Changes accepted: thm:risk." in result.stderr


def test_text_is_kept_only_in_the_papers_folder_and_an_old_copy_serves_too(cli, author, tmp_path):
    record = ("--fingerprints", tmp_path / "public" / "record.json")
    old = shutil.copytree(author.folder, tmp_path / "old") / "main.tex"
    cli("audit", author.main, "--record", *record)
    assert [path.name for path in tmp_path.rglob("*.json")] == ["record.json"]
    author.edit("appendix.tex", "Reason thm:risk/2.1", "Proof thm:risk/2.1")
    diffs = [
        json.loads(cli("audit", author.main, "--json", *record, *since).stdout)["diffs"]
        for since in ((), ("--since", old))
    ]
    assert diffs == [{}, {"thm:risk/2.1": {"proof": "[-Reason-] {+Proof+} thm:risk/2.1."}}]


def test_a_renamed_label_is_stored_at_once(cli, author):
    cli("audit", author.main, "--record")
    for name in ("body.tex", "appendix.tex"):
        author.edit(name, "{thm:risk}", "{thm:main}")
    lost = cli("audit", author.main)
    assert (lost.exit_code, "--rename thm:risk=NEW" in lost.stderr) == (2, True)
    assert cli("audit", author.main, "--rename", "thm:risk=thm:main").exit_code == 0
    later = cli("audit", author.main)
    assert (later.exit_code, "another number" in later.stdout) == (0, False)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--only", "thm:risk"], "give both"),
        (["--record", "--only", "thm:risk/9"], "no such step"),
        (["--rename", "thm:risk"], "OLD=NEW"),
        (["--rename", "fact:vs=fact:typo"], "no label fact:typo"),
        (["--rename", "thm:risk=thm:typo"], "no proof of thm:typo"),
        (["--rename", "thm:risk=cor:fromcount"], "same name"),
        (["--rename", "thm:risk/1=thm:risk/9"], "no step thm:risk/9"),
        (["--new", "4.4"], "no step 4.4"),
        (["--leave-out", "body"], "has not asked for such a file"),
        (["--applied", "thm:risk"], "--applied takes the id of a step"),
        (["--compared", "thm:risk/1"], "--compared a statement's label"),
        (["--compared", "thm:typo"], "no such step or statement"),
    ],
)
def test_a_bad_request_stores_nothing(cli, author, options, message):
    result = cli("audit", author.main, *options)
    assert (result.exit_code, list(author.folder.glob("*.json"))) == (2, [])
    assert message in result.stderr
