"""No edit goes unnoticed: statements, definitions, and the text around a proof."""

import pytest

from bayesicl.errors import InvalidInput
from bayesicl.paper.audit.findings import findings

STEP = "thm:risk/4.4"


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ("never grows", "grows strictly", {"thm:risk": ["statement"]}),
        ("[Risk]{theorem}", "[Risk]{remark}", {"thm:risk": ["statement"]}),
        ("It can be counted.", "It cannot.", {"fact:vs": ["statement"]}),
        ("is a formula", "is a circuit", {"fact:vscnf": ["statement"]}),
        ("uniformly", "at will", {"def:episode": ["statement"]}),
        ("any program", "any function", {"definition/1": ["statement"]}),
        (r"1 - 2\eta", r"1 - \eta", {"eq:gap": ["statement"]}),
        ("Some prose.", r"\begin{term} More.\end{term}", {"definition/2": ["new statement"]}),
        (r"\begin{term} A learner is any program.\end{term}", "", {"definition/1": ["deleted"]}),
        (r"\begin{theorem}\label{thm:bayesalg}", "%", {"thm:bayesalg": ["deleted"]}),
        (r"\label{fact:profile}", "", {"fact:profile": ["deleted"]}),
        (
            r"\section{Results}",
            r"\begin{theorem}[\cref{thm:risk}, restated] It grows.\end{theorem}",
            {"thm:risk": ["statement"]},
        ),
        ("Some prose.", r"\renewcommand{\risk}{2R}", {"thm:risk": [r"definition of \risk"]}),
        ("is a formula", "is aformula", {"fact:vscnf": ["text with its macros expanded"]}),
        ("Some prose.", "Other prose.", {}),
        ("An aside.", "A longer aside.", {}),
        ("1 + 1 = 2", "2 = 1 + 1", {}),
        (r"\label{def:episode}", r"\label{def:task}", {}),
        (" A task is drawn", "% why\n  A task\nis drawn", {}),
    ],
)
def test_an_edit_to_the_main_text(author, old, new, changes):
    author.record()
    author.edit("body.tex", old, new)
    assert author.changes() == changes


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("2 3-CNFs", "23-CNFs"),
        (r"\lstinline{5%} and", r"\lstinline{5%} or"),
        (r"\mintinline[a]{c}|5%2|", r"\mintinline[a]{c}|5%3|"),
    ],
)
def test_neither_a_space_nor_a_percent_sign_hides_an_edit(author, old, new):
    author.edit("body.tex", "It can be counted.", f"{old}\n")
    author.record()
    author.edit("body.tex", old, new)
    assert list(author.changes()) == ["fact:vs"]


@pytest.mark.parametrize(
    ("declaration", "statement"),
    [
        ("", r"\begin{framed}\label{def:x} WORD\end{framed}"),
        (r"\newtheorem{given}{\word}", r"\begin{given} WORD\end{given}"),
        (r"\declaretheorem[name=\word]{given}", r"\begin{given} WORD\end{given}"),
        ("", r"\term WORD\endterm"),
        (r"\newenvironment{given}{\definition}{\enddefinition}", r"\begin{given} WORD\end{given}"),
    ],
)
def test_a_definition_is_watched_however_it_shows_itself(author, declaration, statement):
    author.edit("main.tex", "% PREAMBLE", declaration)
    author.edit("body.tex", "Some prose.", statement)
    author.record()
    author.edit("body.tex", "WORD", "OTHER")
    assert list(author.changes().values()) == [["statement"]]


def test_what_the_frame_of_a_proof_prints_is_watched(author):
    author.record()
    top, inner = "thm:risk}]\n\\begin{steps}", "Claim thm:risk/4.\n\\begin{steps}"
    author.edit("appendix.tex", top, top + "[nosep,leftmargin=*]")
    assert author.changes() == {}
    author.edit("appendix.tex", "nosep", "before=Let $N=1$.", inner, inner + "[If $m=0$]")
    assert author.changes() == dict.fromkeys(
        ["thm:risk/1", "thm:risk/4"], ["words before the proof"]
    )
    author.record()
    author.edit("main.tex", "% PREAMBLE", r"\AtBeginEnvironment{proof}{Let $N=1$.}")
    assert list(author.changes().values()) == 4 * [["definition of proof"]]


def test_a_statement_may_be_written_in_any_way(author):
    author.edit(
        "body.tex",
        r"\begin{theorem}\label{lem:bayesrule} Nothing beats Bayes.\end{theorem}",
        r"\stated \begin{boxed}\label{fact:vs} Counted.\end{boxed}\short{def:a}{An item.}",
        r"\begin{theorem}\label{thm:bayesalg}",
        r"\begin{theorem}[name=Speed,label=thm:bayesalg]",
        r"\label{fact:vs} It",
        " It",
    )
    author.edit(
        "main.tex",
        "% PREAMBLE",
        r"\def\stated{\begin{theorem}\label{lem:bayesrule} Best.\end{theorem}}"
        r"\newcommand{\short}[2]{\begin{term}\label{#1}#2\end{term}}",
    )
    author.record()
    author.edit("main.tex", "Best", "Worst")
    author.edit("body.tex", "Counted", "Guessed", "An item", "A thing", "is quick", "is slow")
    assert sorted(author.changes()) == ["def:a", "fact:vs", "lem:bayesrule", "thm:bayesalg"]


@pytest.mark.parametrize(
    ("declaration", "statement"),
    [
        (r"\newtcbtheorem{boxed}{Fact}{}{fact}", r"\begin{boxed}{Title}{vs} WORD\end{boxed}"),
        (r"\declaretheorem[name=Definition]{boxed}", r"\begin{boxed} WORD\end{boxed}"),
    ],
)
def test_a_statement_of_a_theorem_package_is_watched(author, declaration, statement):
    author.edit("main.tex", "% PREAMBLE", declaration)
    author.edit("body.tex", r"\label{fact:vs}", "", "Some prose.", statement)
    author.record()
    author.edit("body.tex", "WORD", "OTHER")
    assert list(author.changes().values()) == [["statement"]]


def test_text_that_sets_the_scene_for_a_proof_is_watched(author):
    author.record()
    title = r"\begin{proof}[Proof of \cref{thm:risk}]"
    author.edit("appendix.tex", title, rf"\subsection{{Proof}}\label{{x}}\thmrisk* {title}")
    assert author.changes() == {}
    author.edit("appendix.tex", title, title.replace("]", " for $N=1$]"))
    assert author.changes() == {"thm:risk/1": ["words before the proof"]}
    author.edit("appendix.tex", " for $N=1$", "", r"\thmrisk*", r"\thmrisk* Let $N=1$.")
    assert author.changes() == {"thm:risk/1": ["words before the proof"]}


@pytest.mark.parametrize(
    "before",
    [
        r"\subsection{Risk} Assume WORD. \thmrisk*",
        r"\begin{theorem} By hand, WORD.\end{theorem}",
        r"\begin{theorem}\label{thm:again} By hand, WORD.\end{theorem}",
        r"\def\thmrisk*{By hand, WORD.}\thmrisk*",
    ],
)
def test_all_since_the_heading_sets_the_scene_for_a_proof(author, before):
    title = r"\begin{proof}[Proof of \cref{thm:risk}]"
    author.edit("appendix.tex", title, before + title)
    author.record()
    author.edit("appendix.tex", "WORD", "OTHER")
    assert author.changes() == {"thm:risk/1": ["words before the proof"]}


@pytest.mark.parametrize(
    ("text", "citation"),
    [
        (r"\[ WORD \tag{1}\label{x} \]", r"\eqref{x}"),
        (r"\begin{table} WORD \caption{A}\label{x}\end{table}", r"\tableref{x}"),
        (r"\begin{align} WORD \label{x}\end{align}", r"\crefrange{eq:gap}{x}"),
        (r"\begin{remark}\label[fact]{x} WORD\end{remark}", r"\cref{x}"),
        (r"\begin{remark}\zlabel{x} WORD\end{remark}", r"\zcref[S]{x}"),
    ],
)
def test_whatever_a_result_cites_is_watched(author, text, citation):
    author.edit("body.tex", "Some prose.", text, "never grows", citation)
    author.record()
    author.edit("body.tex", "WORD", "OTHER")
    assert author.changes() == {"x": ["statement"]}


def test_a_byte_that_is_not_utf8_matters_only_in_watched_text(author):
    author.record()
    body = author.folder / "body.tex"
    body.write_bytes(body.read_bytes().replace(b"Some prose", "Gödel".encode("latin-1")))
    assert author.changes() == {}
    body.write_bytes(body.read_bytes().replace(b"Nothing", "Gödel".encode("latin-1")))
    with pytest.raises(InvalidInput, match=r"body\.tex, line 13: not UTF-8"):
        author.audit()


@pytest.mark.parametrize(
    "declaration",
    [
        r"\newshadedtheorem{given}[theorem]{Definition}",
        r"\newkeytheorem{given}[name=Assumption]",
        r"\def\make#1#2{\newaliascnt{#1}{theorem}\newtheorem{#1}[#1]{#2}}\make{given}{Definition}",
    ],
)
def test_a_definition_is_watched_whatever_declares_its_environment(author, declaration):
    author.edit("main.tex", "% PREAMBLE", declaration)
    author.edit("body.tex", "Some prose.", r"\begin{given}\label{x} WORD\end{given}")
    author.record()
    author.edit("body.tex", "WORD", "OTHER")
    assert author.changes() == {"x": ["statement"]}


@pytest.mark.parametrize(
    "setting",
    [r"\csname fulltrue\endcsname", r"\DeclareKeys{long.if = full}", r"\usepackage{house}"],
)
def test_text_under_a_flag_that_is_set_out_of_sight_is_watched(author, setting):
    author.write("styles/house.sty", r"\fulltrue")
    author.edit("main.tex", "% PREAMBLE", r"\newif\iffull" + setting)
    author.edit("body.tex", "never grows", r"\iffull never\fi grows")
    author.record()
    author.edit("body.tex", "never", "always")
    assert author.changes() == {"thm:risk": ["statement"]}


def test_the_frame_of_a_statement_is_watched(author):
    author.record()
    author.edit("notation.tex", "{known}{Fact}\n", "{known}[theorem]{Fact}\n")
    assert author.changes() == {}
    author.edit("notation.tex", "[theorem]{Fact}", "{Conjecture}")
    assert author.changes()["fact:vs"] == ["heading"]
    author.edit("main.tex", "% PREAMBLE", r"\AtBeginEnvironment{theorem}{Let $N=1$.}")
    assert author.changes()["thm:risk"] == ["definition of theorem"]


def test_a_heading_held_in_a_macro_is_watched(author):
    author.edit("notation.tex", "{known}{Fact}\n", r"{known}{\word}\def\word{Fact}")
    author.record()
    author.edit("notation.tex", r"\word{Fact}", r"\word{Conjecture}")
    assert author.changes()["fact:vs"] == [r"definition of \word"]


def test_a_statement_under_a_test_that_we_cannot_decide_follows_that_test(author):
    author.edit("main.tex", "% PREAMBLE", r"\def\level{1}")
    author.edit("body.tex", r"\begin{restatable}", "\\ifodd\\level\n\\begin{restatable}")
    author.edit("body.tex", r"\end{restatable}", r"\end{restatable}\fi")
    author.record()
    assert any(
        r"cannot tell whether \ifodd\level" in note
        for note in findings(author.audit(), {})["notes"]
    )
    author.edit("main.tex", "{1}", "{2}")
    assert author.changes() == {"thm:risk": [r"definition of \level"]}


@pytest.mark.parametrize(
    "hidden", [r"\if0 old \fi", r"\ignore{old $\idle$}", r"\iftoggle{t}{old}{}", r"\qed"]
)
def test_hidden_text_in_a_step_is_no_change(author, hidden):
    author.edit("main.tex", "% PREAMBLE", r"\def\ignore#1{}\newtoggle{t}")
    author.record()
    author.edit("appendix.tex", f"Reason {STEP}.", f"Reason {STEP}. {hidden}")
    assert author.changes() == {}
