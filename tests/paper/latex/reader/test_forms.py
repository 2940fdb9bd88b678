"""The ways in which authors include files, hide text and open proofs, checked against pdfTeX.

In each case SHOWN stands for a step that TeX prints, and HIDDEN for one that it does not.
"""

import re
from itertools import count
from typing import NamedTuple

import pytest

from bayesicl.paper.latex.paper import Paper


class Case(NamedTuple):
    body: str
    preamble: str = ""
    files: dict[str, str] = {}


DOCUMENT = (
    "\\documentclass%s\n\\newcommand{\\mine}{}\\begin{document}\nSHOWN\n\\end{document}\nHIDDEN"
)
OPTIONS = r"\newif\ifN\Ntrue \DeclareOption{short}{\Nfalse}\DeclareOption{long}{\Ntrue}"


def style(name, use, rest=r"\ProcessOptions"):
    text = (OPTIONS + rest).replace("ifN", f"if{name}").replace(r"\N", f"\\{name}")
    return use.replace("NAME", name), {f"{name}.sty": text}


# These have no name in common, so that one run of TeX checks them all.
TOGETHER = {
    "import": Case(
        r"\import{im/}{a}",
        files={"im/a.tex": r"\input{b}\subimport{c/}{d}", "im/b.tex": "SHOWN"}
        | {"im/c/d.tex": r"\input{e}", "im/c/e.tex": "SHOWN", "b.tex": "HIDDEN"},
    ),
    "subfile": Case(
        r"\subfile{sub/a} SHOWN",
        files={"sub/a.tex": (DOCUMENT % "[../main]{subfiles}").replace("SHOWN", r"\input{near}")}
        | {"sub/near.tex": "SHOWN"},
    ),
    "name from macros": Case(
        r"\input{\where/\what} \input\where/two.tex \input{\jobname-more}",
        r"\def\where{na}\newcommand{\what}{one}",
        {"na/one.tex": "SHOWN", "na/two.tex": "SHOWN", "paper-more.tex": "SHOWN"},
    ),
    "name as TeX takes it": Case(
        r"\expandafter\input\expandafter{\sp/c}\plain{sp/d}",
        r"\def\sp{sp}\makeatletter\def\plain#1{\@@input #1 }\makeatother",
        {f"sp/{name}.tex": "SHOWN" for name in "cd"},
    ),
    "name from a flag": Case(
        r"\edef\which{\iflong l\else s\fi}\input{v\which}\input{w\iflong l\else s\fi}",
        r"\newif\iflong",
        {"vs.tex": "SHOWN", "ws.tex": "SHOWN", "vl.tex": "HIDDEN"},
    ),
    "own command": Case(
        r"\load{a}\fetch{ow/b}",
        r"\newcommand{\load}[1]{\InputIfFileExists{ow/#1}{}{}}\let\fetch\input",
        {"ow/a.tex": "SHOWN", "ow/b.tex": "SHOWN"},
    ),
    "loop": Case(
        r"\foreach \f in {a,b} {\input{lo/\f}}", "", {"lo/a.tex": "SHOWN", "lo/b.tex": "SHOWN"}
    ),
    "search path": Case(
        r"\input{far}", r"\makeatletter\def\input@path{{se/}}\makeatother", {"se/far.tex": "SHOWN"}
    ),
    "file tests": Case(
        r"\IfFileExists{no.tex}{\input{no} HIDDEN}{SHOWN}\InputIfFileExists{yes}{}{HIDDEN}"
        r"\InputIfFileExists{no}{HIDDEN}{}\IfFileExists{yes.tex}{SHOWN}{HIDDEN}",
        files={"yes.tex": "SHOWN"},
    ),
    "filecontents": Case(
        r"\input{made}", "\\begin{filecontents*}[overwrite]{made.tex}\nSHOWN\n\\end{filecontents*}"
    ),
    "guard": Case(
        r"\input{once}\input{once}",
        files={"once.tex": "\\ifdefined\\seen\\endinput\\fi\n\\def\\seen{}SHOWN"},
    ),
    "guard on lines": Case(
        r"\input{twice}\input{twice} SHOWN",
        files={
            "twice.tex": "\\ifx\\met\\undefined\\else\n\\expandafter\\endinput\n\\fi\n"
            "\\def\\met{}SHOWN"
        },
    ),
    "guard by csname": Case(
        r"\input{self}",
        files={
            "self.tex": "\\expandafter\\ifx\\csname had\\endcsname\\relax\\else\\endinput\\fi\n"
            "\\def\\had{}SHOWN\\input{self}"
        },
    ),
    "endinput": Case(
        r"\input{end}", files={"end.tex": "\\iffalse\\endinput\\fi\n\\endinput SHOWN\nHIDDEN"}
    ),
    "if0": Case(
        "\\if0\nHIDDEN\\fi \\if 0 HIDDEN\\else SHOWN\\fi \\if01HIDDEN\\fi \\if11 SHOWN\\fi"
    ),
    "if0 before a heading": Case(r"\if0\section{Old} HIDDEN\fi"),
    "same text": Case(r"\ifdefstring{\edition}{short}{HIDDEN}{SHOWN}", r"\def\edition{long}"),
    "if and a macro": Case(r"\if1\blind HIDDEN\fi\if0\blind SHOWN\fi", r"\newcommand{\blind}{0}"),
    "ifnum": Case(r"\ifnum\full=1 SHOWN\else HIDDEN\fi\ifnum0>\full HIDDEN\fi", r"\def\full{1}"),
    "ifcase": Case(r"\ifcase\kind HIDDEN\or SHOWN\or HIDDEN\else HIDDEN\fi", r"\def\kind{1}"),
    "unless": Case(
        r"\unless\iftrue HIDDEN\else SHOWN\fi\unless\ifdefined\arxiv SHOWN\else HIDDEN\fi"
    ),
    "ifx": Case(r"\ifx\va\vb HIDDEN\fi\ifx\va\vc SHOWN\fi", r"\def\va{a}\def\vb{b}\def\vc{a}"),
    "ifx of characters": Case(r"\ifx10 HIDDEN\fi\ifx true false HIDDEN\fi\ifx11 SHOWN\fi"),
    "delimited": Case(r"\cut HIDDEN\endcut SHOWN", r"\long\def\cut#1\endcut{}"),
    "gobble": Case(r"\eat{HIDDEN}", r"\makeatletter\let\eat\@gobble\makeatother"),
    "let flag": Case(r"\ifdraft HIDDEN\else SHOWN\fi", r"\let\ifdraft\iffalse"),
    "flag in a group": Case(
        r"{\loctrue\ifloc SHOWN\fi}\ifloc HIDDEN\fi{\global\loctrue}\ifloc SHOWN\fi",
        r"\newif\ifloc",
    ),
    "flag by a macro": Case(
        r"\iffin SHOWN\else HIDDEN\fi", r"\newif\iffin\def\finish{\fintrue}\finish"
    ),
    "flag in a hook": Case(
        r"\iflate HIDDEN\else SHOWN\fi", r"\newif\iflate\AtBeginDocument{\latefalse}\latetrue"
    ),
    "newif in hidden text": Case(r"\iffalse\newif\ifnever HIDDEN \loop\ifnum1=2\repeat\fi SHOWN"),
    "option not given": Case(r"\ifpa SHOWN\else HIDDEN\fi", *style("pa", r"\usepackage{NAME}")),
    "option given": Case(r"\ifpb HIDDEN\else SHOWN\fi", *style("pb", r"\usepackage[short]{NAME}")),
    "option passed": Case(
        r"\ifpc HIDDEN\fi", *style("pc", r"\PassOptionsToPackage{short}{NAME}\usepackage{NAME}")
    ),
    "option by default": Case(
        r"\ifpd HIDDEN\fi",
        *style("pd", r"\usepackage{NAME}", r"\ExecuteOptions{short}\ProcessOptions"),
    ),
    "class": Case(
        r"\ifart SHOWN\else HIDDEN\fi\ifSubfilesClassLoaded{HIDDEN}{SHOWN}",
        r"\newif\ifart\makeatletter\@ifclassloaded{article}{\arttrue}{\artfalse}\makeatother",
    ),
    "toggle": Case(
        r"\iftoggle{t}{SHOWN}{HIDDEN}\nottoggle{t}{HIDDEN}{}\ifbool{b}{HIDDEN}{SHOWN}",
        r"\newtoggle{t}\toggletrue{t}\newbool{b}",
    ),
    "ifthenelse": Case(
        r"\ifthenelse{\boolean{c}}{SHOWN}{HIDDEN}\ifthenelse{\not\equal{\ver}{x}}{HIDDEN}{SHOWN}",
        r"\newboolean{c}\setboolean{c}{true}\def\ver{x}",
    ),
    "macro that drops": Case(
        r"\ignore{HIDDEN}\keep{SHOWN}", r"\newcommand\ignore[1]{}\def\keep#1{#1}"
    ),
    "macro with a flag": Case(
        r"\only{HIDDEN}\extratrue\only{SHOWN}", r"\newif\ifextra\newcommand\only[1]{\ifextra#1\fi}"
    ),
    "macro that opens": Case(r"\hide HIDDEN\fi SHOWN", r"\def\hide{\iffalse}"),
    "macro of steps": Case(r"\stored", r"\newcommand{\stored}{SHOWN SHOWN}"),
    "environ": Case(
        r"\begin{ea}HIDDEN\end{ea}\begin{eb}SHOWN\end{eb}\begin{ec}HIDDEN\end{ec}",
        r"\NewEnviron{ea}{}\NewEnviron{eb}{\BODY}\newif\ifec\NewEnviron{ec}{\ifec\BODY\fi}",
    ),
    "xparse body": Case(r"\begin{xa}HIDDEN\end{xa}", r"\NewDocumentEnvironment{xa}{+b}{}{}"),
    "box": Case(r"\begin{bo}HIDDEN\end{bo}", r"\newenvironment{bo}{\setbox0\vbox\bgroup}{\egroup}"),
    "comment": Case(
        "\n\\begin{comment}\nHIDDEN {\n\\end{comment}\n\\begin{old}\nHIDDEN\n\\end{old}\n"
        "\\begin{kept}\nSHOWN\n\\end{kept}\n",
        r"\usepackage{comment}\excludecomment{old}\includecomment{kept}",
    ),
}
ALONE = {
    "standalone": Case(
        r"\input{fig} SHOWN \includestandalone{fig2}",
        r"\usepackage{standalone}",
        {"fig.tex": DOCUMENT % "{standalone}", "fig2.tex": DOCUMENT % "[tikz]{standalone}"},
    ),
    "verbatim": Case(
        "\\begin{va}\nHIDDEN\n\\end{va}\n\\begin{vb}\nHIDDEN\n\\end{vb}\n\\begin{vc}\nSHOWN\n\\end{vc}",
        r"\usepackage{verbatim}\newenvironment{va}{\comment}{\endcomment}"
        r"\let\vb\comment\let\endvb\endcomment\newif\ifvc\vctrue"
        r"\newenvironment{vc}{\ifvc\else\expandafter\comment\fi}{\ifvc\else\expandafter\endcomment\fi}",
    ),
    "versions": Case(
        r"\begin{wa}HIDDEN\end{wa}\begin{wb}SHOWN\end{wb}"
        r"\processifversion{wa}{HIDDEN}\processifversion{wb}{SHOWN}",
        r"\usepackage{versions}\excludeversion{wa}\includeversion{wb}",
    ),
    "includeonly": Case(
        r"\include{a}\include{b}", r"\includeonly{b}", {"a.tex": "HIDDEN", "b.tex": "SHOWN"}
    ),
}
PACKAGES = r"\usepackage{import,etoolbox,ifthen,environ,pgffor,subfiles}"
STEPS = r"""\usepackage{amsthm,hyperref,cleveref}\newtheorem{theorem}{Theorem}
\newenvironment{steps}{}{}\newcommand{\step}[2]{\par\leavevmode\write-1{STEP #2}}"""


def paper_of(write, cases, packages=""):
    """One paper with all `cases`, and the numbers of the steps that it should show."""
    numbers, shown = count(2), ["1"]

    def step(found):
        number = str(next(numbers))
        shown.extend([number] * (found[0] == "SHOWN"))
        return rf"\step{{1}}{{{number}}} Text."

    def filled(text):
        return re.sub("SHOWN|HIDDEN", step, text)

    for case in cases:
        for name, text in case.files.items():
            write(filled(text) + "\n", name)
    preamble = filled("\n".join(case.preamble for case in cases))
    body = filled("\n".join(case.body for case in cases))
    main = write(
        f"\\documentclass{{article}}{packages}{STEPS}\n{preamble}\n\\begin{{document}}\n"
        f"\\begin{{proof}}[Proof of \\ref{{thm:a}}]\\begin{{steps}}\\step{{1}}{{1}}\n{body}\n"
        "\\end{steps}\\end{proof}\n\\end{document}\n"
    )
    return main, sorted(shown)


def steps_read(main):
    return sorted(step.removeprefix("thm:a/") for step in Paper(main, ["thm:a/1"]).steps)


@pytest.mark.parametrize("name", TOGETHER | ALONE)
def test_we_read_the_steps_that_are_shown(write, name):
    main, shown = paper_of(write, [(TOGETHER | ALONE)[name]])
    assert steps_read(main) == shown


@pytest.mark.slow
@pytest.mark.parametrize("name", ["together", *ALONE])
def test_tex_shows_the_same_steps(write, pdftex, name):
    cases, packages = ([ALONE[name]], "") if name in ALONE else (TOGETHER.values(), PACKAGES)
    main, shown = paper_of(write, cases, packages)
    assert steps_read(main) == shown
    assert sorted(re.findall(r"STEP (\d+)", pdftex(main))) == shown


TREE = r"\begin{steps}\step{1}{1} A claim.\end{steps}"
PROOFS = {
    "title": (r"\begin{proof}[Proof of Theorem~\ref*{@}] TREE \end{proof}", ""),
    "title with a part": (
        r"\begin{enumerate}\item\label{it:@}\end{enumerate}"
        r"\begin{proof}[Proof of part \ref{it:@} of \cref{@}, by \cref{other}] TREE \end{proof}",
        "",
    ),
    "link": (r"\begin{proof}[Proof of {\hyperref[@]{the theorem}}] TREE \end{proof}", ""),
    "link from a macro": (
        r"\begin{proof}[Proof of \linked{@}] TREE \end{proof}",
        r"\newcommand{\linked}[1]{\hyperref[#1]{Theorem~\ref*{#1}}}",
    ),
    "first words": (r"\begin{proof}\textbf{of Theorem \ref{@}.}\label{pf:@} TREE \end{proof}", ""),
    "line break": (r"\begin{proof}[Proof of \cref{@}]\phantom{}~\newline TREE \end{proof}", ""),
    "braces": (r"\begin{proof}{(of \autoref{@})} TREE \qed\end{proof}", ""),
    "heading": (
        r"\subsection{Proof of \texorpdfstring{\cref{@}}{}}\begin{proof} TREE \end{proof}",
        "",
    ),
    "no environment": (r"\paragraph{Proof of \cref{@}.} TREE \qed", ""),
    "commands": (r"\begingroup\proof{Proof of \cref{@}.} TREE \endproof\endgroup", ""),
    "after its statement": (
        r"\begin{theorem}\label{@}\end{theorem}\begin{proof} TREE \end{proof}",
        "",
    ),
    "restated by hand": (
        r"\begin{again}[Restatement of \cref{@}] So.\end{again}\begin{proof} TREE \end{proof}",
        r"\newtheorem*{again}{Theorem}",
    ),
    "wrapper": (
        r"\begin{proofof}{@} TREE \end{proofof}",
        r"\newenvironment{proofof}[1]{\begin{proof}[Proof of \cref{#1}]}{\end{proof}}",
    ),
    "wrapper with no argument": (
        r"\begin{pw}[Proof of \cref{@}] TREE \end{pw}",
        r"\newenvironment{pw}{\begin{proof}}{\end{proof}}",
    ),
    "wrapper of commands": (
        r"\begin{pc}{@} TREE \end{pc}",
        r"\newenvironment{pc}[1]{\proof[Proof of \cref{#1}]}{\endproof}",
    ),
    "wrapper that renames": (
        r"\begin{pn}{@} TREE \end{pn}",
        r"\newenvironment{pn}[1]{\renewcommand{\proofname}{Proof of \cref{#1}}"
        r"\begin{proof}}{\end{proof}}",
    ),
    "wrapper with the steps": (
        r"\begin{lamport}{@}\step{1}{1} A claim.\end{lamport}",
        r"\newenvironment{lamport}[1]{\begin{proof}[Of \ref{#1}]\begin{steps}}"
        r"{\end{steps}\end{proof}}",
    ),
    "home-made": (
        r"\begin{demo}{Theorem~\ref{@}} TREE \end{demo}",
        r"\newenvironment{demo}[1]{\par\noindent{\bf Proof of #1.}\hspace{1em}}{\hfill$\diamond$}",
    ),
    "xparse": (
        r"\begin{px}[@] TREE \end{px}",
        r"\NewDocumentEnvironment{px}{o}"
        r"{\IfNoValueTF{#1}{\begin{proof}}{\begin{proof}[Proof of \cref{#1}]}}{\end{proof}}",
    ),
    "xparse with angle brackets": (
        r"\begin{pa}<@> TREE \end{pa}",
        r"\NewDocumentEnvironment{pa}{d<>}{\begin{proof}[Proof of \cref{#1}]}{\end{proof}}",
    ),
    "collected": (
        r"\begin{pb}{@} TREE \end{pb}",
        r"\NewDocumentEnvironment{pb}{m +b}{\begin{proof}[Proof of \cref{#1}]#2\end{proof}}{}",
    ),
    "computed": (
        r"\begin{pk}{@} TREE \end{pk}",
        r"\makeatletter\newenvironment{pk}[1]{\@nameuse{proof}[\ref{#1}]}{\endproof}\makeatother",
    ),
    "macros": (
        r"\bpf{@} TREE \epf",
        r"\newcommand{\bpf}[1]{\begin{proof}[Proof of \cref{#1}]}\def\epf{\end{proof}}",
    ),
    "deferred": (
        r"\later",
        r"\newcommand{\later}{\begin{proof}[Proof of \cref{@}] TREE \end{proof}}",
    ),
}
OTHER = r"\begin{theorem}\label{other}\end{theorem}"


def paper_of_proofs(write, names):
    labels = {name: f"thm:p{list(PROOFS).index(name)}" for name in names}
    body, preamble = (
        "\n".join(
            between
            + PROOFS[name][part]
            .replace("@}", labels[name] + "}")
            .replace("<@>", f"<{labels[name]}>")
            .replace("[@]", f"[{labels[name]}]")
            for name in names
        )
        for part, between in ((0, OTHER), (1, ""))
    )
    text = f"\\documentclass{{article}}{STEPS}\n{preamble}\n"
    text += f"\\begin{{document}}\n{body}\n\\end{{document}}"
    return write(text.replace("TREE", TREE)), [f"{label}/1" for label in labels.values()]


@pytest.mark.parametrize("name", PROOFS)
def test_a_proof_is_found_and_its_frame_is_no_part_of_its_steps(write, name):
    main, known = paper_of_proofs(write, [name])
    paper = Paper(main, known)
    assert list(paper.steps) == known
    step, written = paper.steps[known[0]], paper.document.at
    texts = ["".join(t.spelling for t in written(p.positions)) for p in (step.claim, step.proof)]
    assert texts == ["Aclaim.", ""]


@pytest.mark.slow
def test_tex_compiles_every_form_of_proof(write, pdftex):
    main, known = paper_of_proofs(write, PROOFS)
    assert list(Paper(main, known).steps) == known
    assert pdftex(main).count("STEP 1") == len(known)


@pytest.mark.parametrize(
    "code",
    [
        r"\def\open{\begin{list}} \ifx\a\b \ifnum",
        r"\iffalse { \catcode`\%=12 \def\x{%} ",
        r"\newcommand{\x}[ \def\y#1{",
        r"\input{size1\@ptsize.clo}\@ifpackageloaded{x}{\usepackage{rare}}{}\input{house.sty}",
        r"\def\x{\x}\x \edef\le{\le a} \def\text#1{\text{#1#1}}",
        r"\AtEndDocument{\end{proof}} \end{document} \documentclass{report}",
        "{" * 300,
        "% Gödel\n\\def\\name{Erdös}",
    ],
)
def test_a_style_file_never_stops_the_reading(write, code):
    main, shown = paper_of(write, [Case(r"SHOWN $\le\text{a}$", r"\usepackage{house}")])
    (main.parent / "house.sty").write_bytes(code.encode("latin-1"))
    assert steps_read(main) == shown
