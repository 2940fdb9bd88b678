"""No edit to a macro goes unnoticed, however it comes to be defined."""

import pytest

STEP = "thm:risk/4.4"
OWN = r"\newcommand{\ent}{H}"


def sty(text):
    return {"main.tex": r"\usepackage{house}", "house.sty": text}


# What stands in the preamble and in other files, with «before|after» for the edit.
MACROS = {
    "plain": r"\newcommand{\ent}{«H|G»}",
    "nested in a program": r"\def\ent{\ifmmode\inner\else$\inner$\fi}\def\inner{«H|G»}",
    "overridden": r"\def\ent{H}«|\def\ent{G}»",
    "overridden in a hook": r"\AtBeginDocument{\def\ent{«H|G»}}\def\ent{H}",
    "provided, then renewed": r"\def\ent{H}\«provide|renew»command{\ent}{G}",
    "xparse": r"\NewDocumentCommand{\ent}{s d() e{_}}{«H|G»}",
    "xparse default": r"\NewDocumentCommand{\ent}{O{«2|e»}}{H_#1}",
    "expl3": r"\ExplSyntaxOn\cs_new:Npn \my_h: {«H|G»}\NewDocumentCommand\ent{}{\my_h:}",
    "symbol": r'\DeclareMathSymbol{\ent}{\mathord}{letters}{"«48|47»}',
    "unknown definer": r"\newcommandx{\ent}[1][1=a]{«H|G»}",
    "patched": r"\def\ent{H}«|\patchcmd{\ent}{H}{G}{}{}»",
    "csname": r"\expandafter\def\csname ent\endcsname{«H|G»}",
    "csdef": r"\csdef{ent}{«H|G»}",
    "through csname": r"\def\ent{\csname inner\endcsname}\def\inner{«H|G»}",
    "let": r"\def\a{H}\def\b{G}\let\ent«\a|\b»",
    "made by a macro": r"\newcommand{\make}[2]{\newcommand{#1}{#2}}\make{\ent}{«H|G»}",
    "made in a style": sty(r"\def\make#1#2{\def#1{#2}}\make{\ent}{«H|G»}"),
    "made by name": r"\def\make#1{\expandafter\def\csname #1\endcsname{«H|G»}}\make{ent}",
    "made in a loop": r"\foreach \x in {ent,other} {\expandafter\xdef\csname\x\endcsname{«H|G»}}",
    "made by letter": r"\def\each#1{\ifx\each#1\else\one{#1}\expandafter\each\fi}"
    r"\def\one#1{\expandafter\def\csname en#1\endcsname{«H|G»}}\each rst\each",
    "switched on": r"\def\ent{H}\def\alt{\makeatletter\@gobble\x\def\ent{G}}«|\alt»",
    "first of two branches": r"\ifpdf\def\ent{«H|G»}\else\def\ent{K}\fi",
    "flag in the body": r"\newif\ifbig «|\bigtrue»\def\ent{\ifmmode\ifbig G\else H\fi\fi}",
    "flag around it": r"\newif\ifbig\ifpdf «|\bigtrue»\fi\ifbig\def\ent{G}\else\def\ent{H}\fi",
    "test around it": r"«\ifpdf|\ifxetex»\def\ent{G}\else\def\ent{H}\fi",
    "counter": r"\setcounter{v}{«1|2»}\ifnum\value{v}=1 \def\ent{G}\else\def\ent{H}\fi",
    "register": r"\newcount\v \v=«1|2» \ifnum\v=1 \def\ent{G}\else\def\ent{H}\fi",
    "boolean": r"\ifpdf\setboolean{b}{«true|false»}\fi"
    r"\ifthenelse{\boolean{b}\OR\x}{\def\ent{G}}{\def\ent{H}}",
    "class": {"main.tex": r"\LoadClass{house}", "house.cls": r"\def\ent{«H|G»}"},
    "style we give up on": sty(r"\iffalse{\def\ent{«H|G»}"),
    "key option": {
        "main.tex": r"\usepackage[«a|b»]{house}",
        "house.sty": r"\DeclareBoolOption{a}\ifhouse@a\def\ent{G}\else\def\ent{H}\fi",
    },
    "guarded file": {
        "main.tex": r"\input{more}",
        "more.tex": "\\ifdefined\\loaded\\endinput\\fi\n\\def\\loaded{}\\def\\ent{«H|G»}",
    },
    "file that no command names": {"main.tex": "", "deep/hyperref.cfg": r"\def\ent{«H|G»}"},
    "another file": {
        "main.tex": r"\input{«a|b»}",
        "a.tex": r"\def\ent{H}",
        "b.tex": r"\def\ent{G}",
    },
    "test around a file": {
        "main.tex": r"«\ifpdf|\ifxetex»\input{a}\else\input{b}\fi",
        "a.tex": r"\def\ent{H}",
        "b.tex": r"\def\ent{G}",
    },
    "a command of LaTeX": r"\def\ent{H}«|\let\le\ge»",
    "a style is dropped": {
        "main.tex": r"\def\ent{H}«\usepackage{house}|»",
        "house.sty": r"\patchcmd{\ent}{H}{G}{}{}",
    },
    "no braces": r"\ifpdf\newcommand{\ent}«\alpha|\beta»\else\def\ent{K}\fi",
    "body on a later line": "\\ifpdf\\newcommand\\ent\n%\n%\n{«H|G»}\\else\\def\\ent{K}\\fi",
    "delimiters between groups": r"\DeclarePairedDelimiterX{\ent}[1]\lvert\rvert{«#1|2#1»}",
    "computed value": r"\pgfmathsetmacro{\ent}{«8|4»}",
    "a package's own definer": r"\FPeval\ent{«8|4»}",
    "result in brackets": r"\StrLeft{«HG|GH»}{1}[\ent]",
    "box": r"\newsavebox\held\sbox\held{«H|G»}\def\ent{\usebox\held}",
    "token register": r"\newtoks\held\held={«H|G»}\def\ent{\the\held}",
    "printed counter": r"\setcounter{v}{«1|2»}\def\ent{\thev}",
    "stepped counter": r"\newcounter{v}«|\stepcounter{v}»\def\ent{\arabic{v}}",
    "glossary": r"\newglossaryentry{h}{name={«H|G»}}\def\ent{\gls{h}}",
    "acronym": r"\acrodef{vs}[VS]{«version|vector» space}\def\ent{\ac{vs}}",
    "key": r"\pgfkeyssetvalue{/my/h}{«H|G»}\def\ent{\pgfkeysvalueof{/my/h}}",
    "hook": r"\def\ent{H}«|\AddToHook{cmd/ent/before}{2}»",
    "expl3 variable": r"\ExplSyntaxOn\int_set:Nn \l_n {«1|2»}\def\ent{\int_use:N \l_n}",
    "end of an environment": r"\def\ent{\begin{w}\end{w}}\def\w{}\def\endw{«H|G»}",
    "unicode": r"\DeclareUnicodeCharacter{2264}{«\le|<»}\def\ent{≤}",
    "active character": r'{\catcode`\*=13 \gdef*{«\cdot|+»}}\mathcode`\*="8000 \def\ent{a*b}',
    "flag set by its name": r"\newif\ifbig\def\pick#1{\csname big#1\endcsname}\pick{«true|false»}"
    r"\ifbig\def\ent{G}\else\def\ent{H}\fi",
    "made global": r"\title{T}\def\ent{H}{«|\global»\def\ent{G}}",
    "out of its group": r"\title{T}\def\ent{H}«{\def\ent{G}}|\def\ent{G}»",
    "named without a backslash": r"\ExpandArgs{c}\newcommand{ent}{«H|G»}",
    "expl3 by name": r"\ExplSyntaxOn\cs_new:cpn {ent} {«H|G»}",
    "a space in a program": r"\def\ent{\ifmmode\text{«in finite|infinite»}\fi}",
    "called by its argument": r"\def\of#1{\csname#1\endcsname}\def\in{«H|G»}\def\ent{\of{in}}",
    "called by a letter": r"\def\of#1{\csname sym#1\endcsname}\def\symH{«H|G»}\def\ent{\of H}",
    "called by a setting": r"\def\kind{old}\def\Hold{«H|G»}\def\ent{\csname H\kind\endcsname}",
    "test of a package": r"«|\usepackage{bm}»\@ifpackageloaded{bm}{\def\ent{G}}{\def\ent{H}}",
    "test of the layout": r"\documentclass[«a4paper|twocolumn»]{article}"
    r"\if@twocolumn\def\ent{G}\else\def\ent{H}\fi",
    "style in a hidden folder": {"main.tex": "", ".tex/latex/house.sty": r"\def\ent{«H|G»}"},
    "copied at another time": r"\def\a{\alpha}«\edef\ent{\a}|»\def\a{\beta}«|\edef\ent{\a}»",
    "copied around a file": {
        "main.tex": r"\def\a{\alpha}«\edef\ent{\a}|»\input{a}«|\edef\ent{\a}»",
        "a.tex": r"\def\a{\beta}",
    },
    "option of an outside package": r"\usepackage[«long|short»]{optional}\def\ent{\opt{long}{2}H}",
    "caught from a file": sty(r"\CatchFileDef{\ent}{h.tex}{}") | {"h.tex": "«H|G»"},
}
NO_EDITS = {
    "another macro": r"\def\ent{H}\def\unused{«a|b»}",
    "another definer": r"«\def\ent|\newcommand*{\ent}»{ H }",
    "a macro beside it": r"\newcommand{\make}[2]{\newcommand{#1}{#2}}\make{\ent}{H}\def\b{«a|b»}",
    "a comment": "\\def\\ent{H}%\\def\\ent{«H|G»}\n",
    "moved to a file": {"main.tex": r"«\def\ent{H}|\input{a}»", "a.tex": r"«|\def\ent{H}»"},
    "a copy of a file": {"main.tex": r"\def\ent{H}", "old.tex": r"«|\def\ent{H}»"},
    "another document": {
        "main.tex": r"\def\ent{H}",
        "talk.tex": r"\documentclass{beamer}\def\ent{«H|G»}\begin{document}\end{document}",
    },
    "an editor's backup": {"main.tex": r"\def\ent{H}", ".old/a.tex": r"\def\ent{«H|G»}"},
    "the order of plain definitions": r"«\def\a{H}|»\def\ent{\a}«|\def\a{H}»",
    "another package": r"\def\ent{H}«|\usepackage{bm}»",
    "the front matter": r"\def\ent{\textbf{H}}\author{\small\textbf{«Anonymous|A. Name»}}",
    "the numbering": r"\def\ent{H}«|\numberwithin{theorem}{section}\crefname{term}{Def.}{Defs.}»",
    "the bibliography": {
        "main.tex": r"\def\ent{\emph{H}\R}",
        "references.tex": r"\def\R{R}\newblock «Risk|Rules» \newblock \emph{«A|B»}",
    },
    "a style's own business": {
        "main.tex": r"\def\ent{H}«|\usepackage[final]{house}»\title{«A|B»}",
        "house.sty": r"«|\def\add#1#2{\edef#1{#2}}\def\maketitle{\def\{{}\@title}»",
    },
}


def revise(author, files):
    """Record the paper as it is before the edit, then make the edit."""
    files = files if isinstance(files, dict) else {"main.tex": files}
    author.edit("notation.tex", OWN, "")
    main = author.main.read_text()
    for side in (0, 1):
        for name, text in files.items():
            pieces = text.replace("»", "«").split("«")
            pieces[1::2] = [choice.split("|")[side] for choice in pieces[1::2]]
            text = "".join(pieces)
            author.write(name, main.replace("% PREAMBLE", text) if name == "main.tex" else text)
        if side == 0:
            author.record()
    return author.changes()


@pytest.mark.slow
@pytest.mark.parametrize("name", MACROS)
def test_an_edit_to_a_macro_changes_the_step_that_calls_it(author, name):
    assert list(revise(author, MACROS[name])) == [STEP]


@pytest.mark.parametrize("name", NO_EDITS)
def test_an_edit_that_no_step_rests_on_is_no_change(author, name):
    assert revise(author, NO_EDITS[name]) == {}


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (r"\iffull not \fi", r"\fulltrue", ""),
        (r"\ifpdf\fullfalse\fi\iffull not \fi", r"\fulltrue", ""),
        (r"\maybe{not}", r"\fulltrue", ""),
        (r"\ifodd\level not \fi", "{1}", "{2}"),
        (r"\nought", r"\def\nought{}", r"\def\nought{not}"),
        (r"\begin{note} not \end{note}", "includecomment", "excludecomment"),
    ],
)
def test_a_switch_that_alters_a_step_is_noticed(author, text, old, new):
    switches = r"\newif\iffull\fulltrue\def\maybe#1{\iffull#1\fi}\def\level{1}\def\nought{}"
    author.edit("main.tex", "% PREAMBLE", switches + r"\includecomment{note}")
    author.edit("appendix.tex", f"Claim {STEP}", f"{text} Claim {STEP}")
    author.record()
    author.edit("main.tex", old, new)
    assert list(author.changes()) == [STEP]


def test_a_patch_that_moves_past_a_step_changes_it(author):
    patch, appendix = "\\appto\\ent{2}\n", r"\input{appendix}"
    author.edit("main.tex", appendix, appendix + patch)
    author.record()
    author.edit("main.tex", appendix + patch, patch + appendix)
    assert author.changes()[STEP] == ["text with its macros expanded"]


def test_the_appendix_alone_keeps_what_was_recorded_of_the_whole_paper(author):
    author.edit("appendix.tex", r"\aside{To do.}", "")
    author.record()
    whole, author.main = author.main, author.folder / "appendix.tex"
    assert author.changes() == {}
    author.record()
    author.edit("notation.tex", OWN, r"\newcommand{\ent}{G}")
    assert list(author.changes()) == [STEP]
    author.main = whole
    author.edit("body.tex", "never grows", "grows")
    author.edit("appendix.tex", "Claim thm:risk/5", "Claimthm:risk/5")
    assert list(author.changes()) == [STEP, "thm:risk/5", "thm:risk"]


@pytest.mark.slow
def test_an_edit_to_the_entropy_changes_four_steps_of_the_real_appendix(real_author):
    guard = "\\ifdefined\\loaded\\endinput\\fi\n\\def\\loaded{}\\newcommand{\\Hb}{H}\n"
    real_author.edit("notation.tex", OWN, guard)
    assert real_author.changes() == {}
    real_author.record()
    real_author.edit("notation.tex", r"{\Hb}{H}", r"{\Hb}{G}")
    steps = [f"thm:risk/{number}" for number in ("4", "4.4", "4.6", "5")]
    assert real_author.changes() == dict.fromkeys(steps, [r"definition of \Hb"])
