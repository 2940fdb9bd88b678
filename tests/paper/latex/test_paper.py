"""The LaTeX reader: trees of steps, references, macros and files."""

import tracemalloc

import pytest

from bayesicl.errors import InvalidInput, Refused
from bayesicl.paper.latex.paper import Paper
from bayesicl.paper.latex.reader.folder import MAX_BYTES
from bayesicl.paper.latex.reader.tokens import source_of
from bayesicl.paper.typesetting.typeset import Typesetter

KNOWN = ["thm:a/1", "lem:b/1"]


def proof(body, result="thm:a"):
    return (
        f"\\begin{{proof}}[Proof of \\cref{{{result}}}]\n\\begin{{steps}}\n{body}\n"
        "\\end{steps}\n\\end{proof}\n"
    )


def typeset(paper):
    setter = Typesetter(paper, lambda name: name)
    return {step.id: setter.step(step)[0] for step in paper.steps.values()}, setter


def whole(preamble, body):
    return f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\\end{{document}}\n"


NESTED = r"""\step{1}{1} One. \pf Plain.
\step{1}{2} Two.
\begin{steps}
\step{2}{1} Inner. \pf HERE1
\qedstep{2}{2}
\end{steps}
\step{1}{3} Three.
\begin{steps}
\step{2}{1} Other.
\qedstep{2}{2} \pf HERE2
\end{steps}
\qedstep{1}{4} \pf HERE3"""


@pytest.fixture
def read(write):
    return lambda text: Paper(write(text), KNOWN)


@pytest.fixture
def claim(read):
    """The expanded claim of the one step of a paper."""

    def expanded(text, preamble=""):
        step = read(whole(preamble, proof(rf"\step{{1}}{{1}} {text}"))).steps["thm:a/1"]
        return source_of(step.claim.tokens).strip()

    return expanded


def test_ids_follow_the_nesting(read):
    steps = read(proof(NESTED)).steps
    numbers = [step.removeprefix("thm:a/") for step in steps]
    assert numbers == ["1", "2", "2.1", "2.2", "3", "3.1", "3.2", "4"]
    assert source_of(steps["thm:a/1"].proof.tokens).strip() == "Plain."
    assert steps["thm:a/3.1"].opener.place == "paper.tex, line 11"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("\\step{1}{1} A\n\\step{1}{1} B", "line 4: .* repeats the number .* line 3"),
        ("\\step{1}{1} A\n\\step{2}{1} B", "line 4: .* level 1"),
        ("\\step{1}{x} A", "line 3: .* needs a level and a number"),
        ("\\pf A \\step{1}{1}", r"line 3: this \\pf follows no step"),
        ("\\step{1}{1} A\n\\begin{steps}\n\\step{2}{1} B", r"line 2: .* has no \\end\{steps\}"),
        ("\\step{1}{1} A\n\\end{steps}\n\\step{1}{2} B", "line 5: .* stands outside"),
        ("\\step{1}{1} A\n\\end{steps}", r"line 5: .* has no \\begin\{steps\}"),
        ("\\step{1}{1} A\n\\begin{proof}", r"line 1: .* has no \\end\{proof\}"),
        ("\\step{1}{1}\\end{steps}\n\\end{proof}", r"line 6: .* has no \\begin\{proof\}"),
        ("\\step{1}{1} A\n\n$x", r"line 5: this \$ is never closed"),
        ("\\step{1}{1} A\n$x^{2$", "line 4: this { is never closed"),
    ],
)
def test_a_malformed_tree_gets_its_line(read, body, message):
    with pytest.raises(InvalidInput, match=f"paper.tex, {message}"):
        typeset(read(proof(body)))


@pytest.mark.parametrize(
    ("where", "text", "origin", "targets"),
    [
        ("HERE2", r"\sref{2}{1}", "3.2", ("thm:a/3.1",)),
        ("HERE2", r"\sref{1}{2} and \sref{1}{3}", "3.2", ("thm:a/2", "thm:a/3")),
        ("HERE2", r"\sref{1}{1} of the proof of \cref{lem:b}", "3.2", ("lem:b/1",)),
        ("HERE3", "\\sref{2}{1} in the\nproof of Lemma~\\ref{lem:b}", "4", ("lem:b/2.1",)),
        ("HERE3", r"\sref{1}{1} and \sref{1}{2} of \Cref{lem:b}", "4", ("lem:b/1", "lem:b/2")),
        ("HERE3", r"\sref{1}{1} and \cref{lem:b}", "4", ("thm:a/1",)),
        ("HERE3", r"\sref{1}{9} of the proof of \cref{thm:theirs}", "4", ()),
        ("HERE3", r"$a \stackrel{\sref{1}{2}}{=} b$", "4", ("thm:a/2",)),
    ],
)
def test_references_resolve(read, where, text, origin, targets):
    paper = read(proof(NESTED.replace(where, text)) + proof(NESTED, "lem:b"))
    assert paper.cited_steps(paper.steps[f"thm:a/{origin}"]) == targets
    assert not typeset(paper)[1].warnings()


@pytest.mark.parametrize(
    ("where", "text", "message"),
    [
        ("HERE1", r"\sref{1}{3}", "line 6: .* thm:a/3 comes later"),
        ("HERE1", r"\sref{2}{7}", "line 6: .* there is no step thm:a/2.7"),
        ("HERE3", r"\sref{2}{1}", "line 14: .* there is no step thm:a/4.1"),
        ("HERE3", r"\sref{3}{1}", "line 14: .* no step of level 3"),
        ("HERE3", r"\sref{1}{5} of the proof of \cref{lem:b}", "line 14: .* has no such step"),
    ],
)
def test_a_dangling_reference_gets_its_line(read, where, text, message):
    with pytest.raises(InvalidInput, match=message):
        read(proof(NESTED.replace(where, text)) + proof(NESTED, "lem:b"))


def test_a_part_is_the_step_that_proves_it(read):
    paper = read(proof(r"\step{1}{1} Part~\ref{it:x} holds. \step{1}{2} B \pf Use \ref{it:x}."))
    assert [paper.cited_steps(step) for step in paper.steps.values()] == [(), ("thm:a/1",)]


def test_other_proofs_and_sketches_are_left_out(read):
    sketch = "\\begin{proof}[Sketch for \\cref{thm:a}] Later. \\end{proof}\n"
    paper = read(sketch + proof(r"\step{7}{7} \sref{9}{9}", "thm:theirs") + proof(r"\step{1}{1}"))
    assert (list(paper.steps), [p.opener.line for p in paper.other_proofs]) == (["thm:a/1"], [2])


def test_a_proof_without_a_title_belongs_to_the_statement_before_it(read):
    body = r"\begin{proof}\begin{steps}\step{1}{1} A\end{steps}\end{proof}"
    ours = r"\begin{lemma}\label{lem:b} B \end{lemma}"
    theirs = r"\begin{lemma}\label{lem:c} C \end{lemma}"
    assert list(read(ours + theirs + body + ours + body + r"\thma*" + body).steps) == KNOWN[::-1]


@pytest.mark.parametrize(
    "sketch",
    [
        r"\begin{proof}[Sketch] Later. \end{proof}",
        r"\begin{proof} In short. \end{proof} \begin{proof}[Idea] Again. \end{proof}",
        r"\begin{proof}[Sketch, after \cref{thm:a}] Later. \end{proof}",
        r"\begin{proofsketch}\begin{claim}\label{c} C \end{claim}\end{proofsketch}",
    ],
)
def test_a_proof_without_steps_leaves_the_statement_to_the_next_proof(read, sketch):
    body = r"\begin{proof}\begin{steps}\step{1}{1} A\end{steps}\end{proof}"
    paper = read(r"\begin{lemma}\label{lem:b} B \end{lemma}" + sketch + body + body)
    assert (list(paper.steps), len(paper.other_proofs)) == (["lem:b/1"], 1)


def test_a_proof_may_stand_in_an_environment_of_the_papers(read):
    wrapper = r"\newenvironment{proofof}[1]{\begin{proof}[Proof of \ref{#1}]}{\end{proof}}"
    body = r"\begin{proofof}{lem:b}\begin{steps}\step{1}{1} A\end{steps}\end{proofof}"
    assert list(read(whole(wrapper, body)).steps) == ["lem:b/1"]


def test_two_proofs_of_one_result_are_ambiguous(read):
    with pytest.raises(InvalidInput, match="line 6: a second proof of thm:a; .* line 1"):
        read(2 * proof(r"\step{1}{1} A"))


@pytest.mark.parametrize(
    "hidden",
    [
        "% \\step{1}{2} \\input{nowhere}\n",
        r"\verb|\step{1}{2} % {|",
        "\\begin{verbatim}\n\\step{1}{2} \\end{proof} %\n\\end{verbatim}",
        "\\begin{comment}\n\\step{1}{2}\n\\end{comment}",
        r"\iffalse \step{1}{2} \ifx ab \else \fi $a \iff b$ \fi",
        r"\newif\ifdraft \ifdraft \step{1}{2} \fi \drafttrue \ifdraft \else \step{1}{2} \fi",
        r"\newcommand{\unused}{\step{1}{2}}",
        r"\url{a%20b} 5\%",
    ],
)
def test_what_tex_does_not_run_holds_no_step(read, hidden):
    paper = read(proof(rf"\step{{1}}{{1}} A {hidden} \step{{1}}{{3}} B"))
    assert list(paper.steps) == ["thm:a/1", "thm:a/3"]


@pytest.mark.parametrize(
    ("preamble", "call", "expansion"),
    [
        (r"\newcommand*\pair[2]{(#1,#2)}", r"\pair{a}{b} \pair 12", "(a,b) (1,2)"),
        (r"\newcommand{\at}[2][t]{#2_#1}", r"\at{S} \at[0]{S}", "S_t S_0"),
        (r"\def\twice#1{#1#1}\def\x{y}", r"\twice{\twice\x}", "yyyy"),
        (r"\DeclareMathOperator*{\am}{arg\,max}", r"\am", r"\operatorname*{arg\,max}"),
        (r"\DeclarePairedDelimiter\abs{|}{|}", r"\abs*{x}", r"\left| x\right|"),
        (r"\NewDocumentCommand{\f}{m m}{#2#1}", r"\f ab", "ba"),
        (r"\let\old\phi \renewcommand{\phi}{\old'}", r"\phi", r"\phi'"),
        (r"\def\x{a}\providecommand{\x}{b}", r"\x", "a"),
        (r"\def\x{a}", r"\begin{quote}\def\x{b}\end{quote}\x", r"\begin{quote}\end{quote}a"),
        (r"\def\walk#1{\ifx#1.\else\expandafter\walk\fi}", r"\walk a.", r"\walk a."),
        (r"\newcommand{\step}[2]{\item[#1.#2]}\newenvironment{steps}{\begin{list}}{}", "a", "a"),
        (r"\input{glyphtounicode}\usepackage[x]{amsmath,}", "a", "a"),
    ],
)
def test_the_papers_macros_expand(claim, preamble, call, expansion):
    assert claim(call, preamble) == expansion


def test_macros_come_from_a_package_in_the_folder(claim, write):
    write("\\RequirePackage{mine}\\def\\x{y}\\endinput\n\\def\\x{z}", "mine.sty")
    assert claim(r"\x", r"\usepackage{amsmath, mine}") == "y"


@pytest.mark.parametrize(
    "preamble",
    [
        r"\def\x{\x}",
        r"\def\x{\y\y}\def\y{a\x}",
        r"\def\x{\y{a}}\def\y#1{\y{#1#1}}",
        r"\def\x{\y{\y}}\def\y#1{#1{#1}}",
        r"\def\t#1{#1#1}\def\x{" + r"\t{" * 40 + "a" + "}" * 41,
    ],
)
def test_a_runaway_macro_is_refused(claim, preamble, monkeypatch):
    monkeypatch.setattr("bayesicl.paper.latex.reader.state.MAX_EXPANSION", 20_000)
    with pytest.raises(Refused, match=r"line 6: the macro \\. runs away"):
        claim(r"\x", preamble)


def test_a_macro_that_repeats_its_argument_is_refused_before_it_fills_the_memory(claim):
    tracemalloc.start()
    with pytest.raises(Refused, match="runs away"):
        claim(r"\x{" + "a " * 3000 + "}", r"\def\x#1{" + "#1" * 3000 + "}")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000_000


def test_files_are_joined_and_errors_name_them(read, write):
    write(proof("\\step{1}{1} A\n\\input parts/more\n"), "parts/one.tex")
    write("%\n\\step{1}{2} B", "parts/more.tex")
    main = whole(r"\def\dir{parts}", "\\include{\\dir/one}\n") + r"\input{after-the-end}"
    assert read(main).steps["thm:a/2"].opener.place == "parts/more.tex, line 2"
    write("\n\n\\input{lost}", "parts/more.tex")
    with pytest.raises(
        InvalidInput, match="parts/more.tex, line 3: .input\\{lost\\} finds no file"
    ):
        read(main)


@pytest.mark.parametrize("name", ["../outside", "{outside}", "link", "linked/outside"])
def test_input_stays_under_the_folder(read, write, tmp_path, name):
    outside = tmp_path / "outside.tex"
    outside.write_text("private")
    folder = write("").parent
    (folder / "link.tex").symlink_to(outside)
    (folder / "linked").symlink_to(tmp_path)
    with pytest.raises(InvalidInput, match="line 1: .* leads out of the paper's folder"):
        read(rf"\input{{{name.format(outside=outside)}}}")


def test_a_cycle_is_refused_and_a_repeat_is_not(read, write):
    write("words", "a.tex")
    assert read(r"\input{a}\input{a}" + proof(r"\step{1}{1}")).steps
    write(r"\input{paper}", "a.tex")
    with pytest.raises(Refused, match="a.tex, line 1: .* paper.tex → a.tex → paper.tex"):
        read(r"\input{a}")


def test_too_much_input_is_refused(read, write):
    for level in range(30):
        write(2 * rf"\input{{{level + 1}}}", f"{level}.tex")
    write("", "30.tex")
    for text in (r"\input{0}", " " * (MAX_BYTES + 1)):
        with pytest.raises(Refused, match="past the limit|nest over 30"):
            read(text)


def test_another_encoding_is_named(write):
    path = write("")
    path.write_bytes("Gödel".encode("utf-16"))
    with pytest.raises(InvalidInput, match="line 1: not UTF-8"):
        Paper(path, KNOWN)
