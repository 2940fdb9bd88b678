"""A step keeps its theorem through a revision, and a new step never takes one over."""

from pathlib import Path

import pytest

from bayesicl.errors import InvalidInput
from bayesicl.paper.audit import fingerprints
from bayesicl.paper.audit.manuscript import Manuscript

FOURTH = "\\step{2}{4} Claim thm:risk/4.4: $\\ent\\le1$.\n\\pf Reason thm:risk/4.4.\n"
FIFTH = "\\step{2}{5} Claim thm:risk/4.5, as in \\sref{2}{4}.\n\\pf Reason thm:risk/4.5.\n"
QED = "\\qedstep{2}{6}\n\\pf By \\sref{2}{4}, \\sref{2}{5} and"
SHIFTED = {f"thm:risk/4.{n}": f"thm:risk/4.{n + 1}" for n in (4, 5, 6)}


@pytest.fixture
def author(author):
    author.record()
    return author


def shifted(text):
    return text.replace("{2}{6}", "{2}{7}").replace("{2}{5}", "{2}{6}").replace("{2}{4}", "{2}{5}")


def insert(author, text=r"Brand new. \pf Trust me."):
    new = f"\\step{{2}}{{4}} {text}\n"
    author.edit("appendix.tex", FOURTH + FIFTH + QED, new + shifted(FOURTH + FIFTH + QED))


def outcome(author):
    revision = author.audit()
    return revision.missing, revision.added, author.changes()


@pytest.mark.parametrize(
    "text", [r"Brand new. \pf Trust me.", r"Brand new. \pf Reason thm:risk/4.4.", ""]
)
def test_an_inserted_step_has_no_proof_before_or_after_recording(author, text):
    insert(author, text)
    for _ in range(2):
        assert outcome(author) == ([], ["thm:risk/4.4"], {})
        assert author.audit().renumbered == SHIFTED
        author.record()


def test_a_copy_of_a_step_is_new_and_the_first_keeps_its_theorem(author):
    copy = FOURTH.replace("{2}{4}", "{2}{5}")
    later = (FIFTH + QED).replace("{2}{6}", "{2}{7}").replace("{2}{5}", "{2}{6}")
    author.edit("appendix.tex", FIFTH + QED, copy + later)
    assert outcome(author) == ([], ["thm:risk/4.5"], {})


def test_a_reference_that_was_not_renumbered_is_a_change(author):
    insert(author)
    author.edit("appendix.tex", r"By \sref{2}{5}, \sref{2}{6}", r"By \sref{2}{4}, \sref{2}{5}")
    assert outcome(author) == ([], ["thm:risk/4.4"], {"thm:risk/4.6": ["proof"]})


def test_a_step_inserted_at_the_top_moves_the_substeps_and_references_with_it(author):
    author.edit(
        "appendix.tex",
        *(r"\step{1}{4} Claim thm:risk", r"\step{1}{4} New. \step{1}{5} Claim thm:risk"),
        *(r"\step{1}{5}", r"\step{1}{6}", r"\step{1}{6}", r"\step{1}{7}"),
        *(r"\qedstep{1}{7}", r"\qedstep{1}{8}", r"\sref{1}{4}", r"\sref{1}{5}"),
    )
    assert outcome(author) == ([], ["thm:risk/4"], {})
    assert author.audit().renumbered["thm:risk/4.6"] == "thm:risk/5.6"


@pytest.mark.parametrize(
    ("old", "change"), [("Claim thm:risk/4.4", "claim"), ("Reason thm:risk/4.4", "proof")]
)
def test_a_step_is_followed_by_the_half_that_is_not_edited(author, old, change):
    insert(author)
    author.edit("appendix.tex", old, "Other words")
    assert outcome(author) == ([], ["thm:risk/4.4"], {"thm:risk/4.4": [change]})
    assert author.audit().renumbered == SHIFTED


def rewrite(author):
    author.edit("appendix.tex", "Claim thm:risk/4.4", "Other", "Reason thm:risk/4.4", "Words")


def test_a_step_that_is_rewritten_in_place_is_changed_unless_it_is_declared_new(author):
    rewrite(author)
    assert outcome(author) == ([], [], {"thm:risk/4.4": ["claim", "proof"]})
    author.record()
    author.declare(new=["thm:risk/4.4"])
    assert outcome(author)[:2] == (["thm:risk/4.4"], ["thm:risk/4.4"])


@pytest.mark.slow
def test_we_do_not_guess_between_two_strangers_and_the_author_says_it_once(author):
    insert(author)
    rewrite(author)
    assert outcome(author)[:2] == (["thm:risk/4.4"], ["thm:risk/4.4", "thm:risk/4.5"])
    author.declare("thm:risk/4.4=thm:risk/4.5")
    assert outcome(author) == ([], ["thm:risk/4.4"], {"thm:risk/4.4": ["claim", "proof"]})
    author.record()
    assert outcome(author) == ([], ["thm:risk/4.4"], {})


def test_a_step_that_is_known_to_be_new_stays_new(author):
    insert(author)
    author.record()
    rewrite(author)
    assert outcome(author) == ([], ["thm:risk/4.4"], {"thm:risk/4.4": ["claim", "proof"]})
    old = "\\step{2}{5} Other: $\\ent\\le1$.\n\\pf Words.\n"
    author.edit("appendix.tex", old, "", r"\sref{2}{5}", r"\sref{2}{4}")
    assert outcome(author)[:2] == (["thm:risk/4.4"], ["thm:risk/4.4"])


def test_a_new_step_does_not_fill_the_place_of_one_that_was_deleted(author):
    step = "\\step{2}{2} Claim thm:risk/4.2.\n\\pf Reason thm:risk/4.2.\n"
    author.edit("appendix.tex", step, "% HERE\n")
    author.record()
    author.edit("appendix.tex", "% HERE", r"\step{2}{2} Unrelated.")
    assert outcome(author) == (["thm:risk/4.2"], ["thm:risk/4.2"], {})


def test_one_step_deleted_and_another_inserted_do_not_cancel(author):
    second = "Claim thm:risk/4.2.\n\\pf Reason thm:risk/4.2."
    third = second.replace("4.2", "4.3")
    author.edit("appendix.tex", second, third, third, "Unrelated.")
    assert outcome(author) == (["thm:risk/4.2"], ["thm:risk/4.3"], {})


def test_steps_that_change_places_keep_their_theorems_and_are_shown_once(author):
    second = "Claim thm:risk/4.2.\n\\pf Reason thm:risk/4.2."
    third = second.replace("4.2", "4.3")
    author.edit("appendix.tex", second, third, third, second)
    assert outcome(author) == ([], [], {"thm:risk/4.3": ["moved before thm:risk/4.2"]})
    author.record()
    assert author.audit().passed
    assert author.audit().steps["thm:risk/4.2"].id == "thm:risk/4.3"


def test_a_step_may_move_under_another(author):
    step = "\\step{2}{2} Claim thm:risk/4.2.\n\\pf Reason thm:risk/4.2.\n"
    end = "\\qedstep{2}{3}\n\\pf Reason thm:risk/3.3"
    moved = step.replace("{2}{2}", "{2}{3}") + end.replace("{3}", "{4}")
    author.edit("appendix.tex", step, "", end, moved)
    assert outcome(author) == ([], [], {"thm:risk/4.2": ["moved under thm:risk/3"]})
    author.record()
    assert author.audit().passed


def test_an_edited_claim_is_known_by_its_substeps(author):
    author.edit(
        "appendix.tex",
        *(r"\step{1}{4} Claim thm:risk/4.", r"\step{1}{4} New. \step{1}{5} Reworded."),
        *(r"\step{1}{5}", r"\step{1}{6}", r"\step{1}{6}", r"\step{1}{7}"),
        *(r"\qedstep{1}{7}", r"\qedstep{1}{8}", r"\sref{1}{4}", r"\sref{1}{5}"),
    )
    assert outcome(author) == ([], ["thm:risk/4"], {"thm:risk/4": ["claim"]})


@pytest.mark.parametrize("label", ["thm:risk", "fact:vs", "eq:gap"])
def test_a_renamed_label_is_declared_once(author, label):
    for old, new in ((label, "first"), ("first", "second/try"), ("second/try", label)):
        for name in ("body.tex", "appendix.tex"):
            text = (author.folder / name).read_text()
            author.write(name, text.replace(f"{{{old}}}", f"{{{new}}}"))
        author.declare(f"{old}={new}")
        assert author.audit().passed
    assert author.accepted.renamed == {}


def test_declaring_a_label_accepts_no_edit(author):
    author.edit("body.tex", "{thm:risk}", "{thm:main}", "never grows", "grows")
    author.edit("appendix.tex", r"of \cref{thm:risk}]", r"of \cref{thm:main}]")
    with pytest.raises(InvalidInput, match="(?s)no proof of thm:risk.*of thm:main.*thm:risk=NEW"):
        author.audit()
    author.declare("thm:risk=thm:main")
    # The corollary still cites the old label.
    assert author.changes() == {"cor:fromcount/2": ["proof"], "thm:risk": ["statement"]}


def test_one_item_is_accepted_at_a_time(author):
    rewrite(author)
    author.edit("body.tex", "never grows", "grows", "counted", "listed")
    author.record("thm:risk")
    assert list(author.changes()) == ["thm:risk/4.4", "fact:vs"]
    author.record("thm:risk/4.4")
    assert list(author.changes()) == ["fact:vs"]


def test_a_step_is_accepted_under_its_renamed_label(author):
    for name in ("body.tex", "appendix.tex"):
        author.edit(name, "{thm:risk}", "{thm:main}")
    author.declare("thm:risk=thm:main")
    rewrite(author)
    author.record("thm:main/4.4")
    assert author.audit().passed


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (r"\input{appendix}", r"\if0 \input{appendix}\fi", r"line 8: \\if hides"),
        (r"\input{appendix}", r"\csname input\endcsname{appendix}", "appendix.tex has steps"),
        (
            "\\begin{document}",
            r"\AddToHook{a}{\input{appendix}}\begin{document}\end{document}",
            "line 5: the preamble hides a step",
        ),
        (r"\input{appendix}", r"\includeonly{a}\include{appendix}", r"by \\includeonly"),
    ],
)
def test_a_proof_that_is_not_found_is_an_error_that_names_the_cause(author, old, new, cause):
    author.edit("main.tex", old, new)
    with pytest.raises(InvalidInput, match=f"(?s)no proof of lem:bayesrule, .*{cause}"):
        author.audit()


@pytest.mark.parametrize("hook", [r"\AtEndDocument", r"\AddToHook{enddocument}[mine]"])
def test_the_appendix_may_be_read_by_a_hook(author, hook):
    author.edit("main.tex", r"\input{appendix}", "", "% PREAMBLE", hook + r"{\input{appendix}}")
    assert author.audit().passed


def standings(author):
    text = Manuscript(author.audit(), {})
    texts = [*text.steps.values(), *text.new_steps]
    return {text.id: text.standing for text in texts if text.standing != "formalised"}


def insert_in_real(author):
    text = (author.folder / "appendix.tex").read_text()
    head, mark, tail = text.rpartition(r"\step{2}{4}")
    author.write("appendix.tex", f"{head}{mark} New.\n{shifted(mark + tail)}")


@pytest.mark.slow
def test_only_the_text_that_we_formalised_is_called_so(real_author):
    author = real_author
    author.accepted = fingerprints.shipped()
    author.edit("notation.tex", r"{\idle}", r"{\Gibbs}")
    author.record()
    assert standings(author) == {}
    insert_in_real(author)
    author.edit("notation.tex", r"{\Gibbs}{I}", r"{\Gibbs}{J}")
    author.edit("appendix.tex", "tower property", "tower rule")
    edited = ("thm:risk/2.2", "thm:risk/6")
    assert standings(author) == dict.fromkeys(edited, "changed") | {"new/thm:risk/4.4": "new"}
    author.record()
    assert standings(author) == dict.fromkeys(edited, "accepted") | {"new/thm:risk/4.4": "new"}
    author.edit("appendix.tex", "tower rule", "tower property")
    author.record()
    assert "thm:risk/2.2" not in standings(author)


def written_by_version_0_1(name):
    return fingerprints.load(Path(__file__).with_name(f"format-1-{name}.json"))


def test_a_record_of_format_1_still_holds_and_what_it_lacks_is_no_drift(author):
    author.accepted = written_by_version_0_1("sample")
    revision = author.audit()
    assert revision.passed
    assert {"thm:risk", "fact:vs", "def:episode"} <= set(revision.unrecorded())
    assert r"definition of \ent" not in revision.unrecorded()
    insert(author)
    author.edit("notation.tex", r"{\ent}{H}", r"{\ent}{G}")
    author.edit("appendix.tex", "Claim thm:risk/2.1", "No")
    changes = {"thm:risk/2.1": ["claim"], "thm:risk/4.4": [r"definition of \ent"]}
    assert outcome(author) == ([], ["thm:risk/4.4"], changes)
    author.record()
    assert (author.changes(), author.audit().unrecorded()) == ({}, [])


@pytest.mark.parametrize(
    ("definitions", "changed"),
    [
        (r"\ifx\arxiv\undefined\def\ent{G}\else\def\ent{H}\fi", []),
        (r"\def\ent{G}{\def\ent{H}}", []),
        (r"\def\ent{H}\def\ent{G}", ["thm:risk/4.4"]),
        (r"\newif\ifbig\bigtrue\ifbig\def\ent{G}\else\def\ent{H}\fi", ["thm:risk/4.4"]),
    ],
)
def test_format_1_took_the_last_definition_and_that_is_no_drift(author, definitions, changed):
    author.accepted = written_by_version_0_1("sample")
    author.edit("notation.tex", r"\newcommand{\ent}{H}", definitions)
    assert list(author.changes()) == changed
    assert r"definition of \ent" in author.audit().unrecorded()


@pytest.mark.slow
def test_a_record_of_format_1_that_filed_a_new_step_under_a_theorem_is_mended(real_author):
    real_author.accepted = written_by_version_0_1("inserted")
    insert_in_real(real_author)
    assert standings(real_author) == {"new/thm:risk/4.4": "new"}
