"""A file is found where TeX finds it, and one that is not read never passes in silence."""

import os
import shutil

import pytest

from bayesicl.errors import InvalidInput

STEP = "thm:risk/4.4"


def move(author, name, folder):
    folder.mkdir(parents=True, exist_ok=True)
    return (author.folder / name).rename(folder / name)


@pytest.mark.parametrize("loading", [r"\input{notation}", r"\usepackage{notation}"])
@pytest.mark.parametrize(
    ("folder", "texinputs"),
    [
        ("work", ""),
        ("work/tex", "tex:"),
        ("work/tex/deep/er", ".:./tex//:"),
        ("shared", "../shared"),
        ("far", "TMP/nowhere:TMP/far/:"),
    ],
)
def test_macros_are_watched_wherever_tex_finds_them(
    author, tmp_path, monkeypatch, loading, folder, texinputs
):
    author.edit("main.tex", r"\input{notation}", loading)
    moved = move(author, "notation.tex", tmp_path / folder)
    if "package" in loading:
        moved = moved.rename(moved.with_suffix(".sty"))
    with pytest.raises(InvalidInput, match="main.tex, line 3: .* finds no file"):
        author.audit()
    (tmp_path / "work").mkdir(exist_ok=True)
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("TEXINPUTS", texinputs.replace("TMP", str(tmp_path)))
    author.record()
    moved.write_text(moved.read_text().replace("{H}", "{G}"))
    assert author.changes() == {STEP: [r"definition of \ent"]}


def test_moving_a_file_along_the_search_path_is_no_change(author, monkeypatch):
    author.record()
    move(author, "appendix.tex", author.folder / "tex")
    monkeypatch.setenv("TEXINPUTS", "./tex//:")
    assert author.audit().passed
    assert author.audit().steps[STEP].opener.place.startswith("tex/appendix.tex, line")


def test_a_second_copy_that_tex_may_take_is_watched_too(author, tmp_path, monkeypatch):
    author.record()
    copy = shutil.copy(author.folder / "notation.tex", tmp_path / "notation.tex")
    monkeypatch.chdir(tmp_path)
    assert author.audit().passed
    copy.write_text(copy.read_text().replace("{H}", "{G}"))
    assert list(author.changes()) == [STEP]
    # Beside a main file of its own, it belongs to another version of the paper.
    shutil.copy(author.main, tmp_path)
    assert author.audit().passed


UNREAD = {
    r"\input{more.tex}": "more",
    r"\usepackage{amsmath,venue}": "venue.sty",
    r"\usepackage{../shared}": "../shared.sty",
    r"\LoadClass{venue}": "venue.cls",
    r"\ifpdf\input{more}\fi": "more",
    r"\InputIfFileExists{../more}{}{}": "../more",
    r"\input{\csname x\endcsname}": r"\csname x\endcsname",
    r"\CatchFileDef{\h}{h.tex}{}": r"\CatchFileDef",
    r"\def\fetch#1{\@ifnextchar[{}{\input{#1}}}\fetch{body}": r"\fetch",
    r"\usepackage{house}": "more",
}


@pytest.mark.parametrize(("command", "name"), UNREAD.items())
def test_a_file_that_is_not_read_stops_the_audit_until_it_is_left_out(author, command, name):
    author.record()
    author.write("house.sty", "\n\n\n\\input{more}")
    author.edit("main.tex", "% PREAMBLE", command)
    with pytest.raises(InvalidInput, match=r"(?s)\w, line 4: .*--leave-out") as error:
        author.audit()
    assert str(error.value).rstrip("'").endswith(name)
    author.declare(left_out=[name])
    assert author.audit().passed


def test_leaving_out_is_said_once_and_noted_each_time(cli, author):
    cli("audit", author.main, "--record")
    author.edit("body.tex", "Some prose.", r"\input{figure}")
    assert cli("audit", author.main).exit_code == 2
    assert cli("audit", author.main, "--leave-out", "figure.tex").exit_code == 0
    later = cli("audit", author.main)
    assert (later.exit_code, "Left out, as you asked: figure" in later.stdout) == (0, True)
    author.write("figure.tex", r"\renewcommand{\ent}{G}")
    assert cli("audit", author.main).exit_code == 1


@pytest.mark.parametrize(
    "command",
    [
        r"\input{glyphtounicode}\usepackage{algorithm2e, bbm}",
        r"\IfFileExists{local.sty}{\usepackage{local}}{}\InputIfFileExists{local}{}{}",
        r"\iffalse\usepackage{venue}\fi",
    ],
)
def test_common_and_optional_files_need_no_word_even_without_tex(author, monkeypatch, command):
    author.record()
    monkeypatch.setenv("PATH", os.devnull)
    author.edit("main.tex", "% PREAMBLE", command)
    assert author.audit().passed


@pytest.mark.skipif(not shutil.which("kpsewhich"), reason="TeX is not installed")
def test_tex_vouches_for_its_own_files_and_not_for_the_authors(author, tmp_path, monkeypatch):
    author.record()
    author.edit("main.tex", "% PREAMBLE", r"\usepackage{shortvrb}")
    assert author.audit().passed
    personal = move(author, "notation.tex", tmp_path / "texmf" / "tex" / "latex")
    monkeypatch.setenv("TEXMFHOME", str(personal.parents[2]))
    with pytest.raises(InvalidInput, match="--leave-out notation"):
        author.audit()


def test_text_between_the_commands_of_a_comment_is_not_guessed_at(author):
    author.edit("body.tex", "Some prose.", r"\comment Old. \endcomment")
    with pytest.raises(InvalidInput, match=r"body.tex, line 2: we do not follow \\comment"):
        author.audit()
