"""Runs the examples of the README and the docs, each page in a scratch folder of its own.

A Python block is run, and a comment after `print(...)` must be what it prints, or its beginning if
it ends in "…". In a shell block, each `bayesicl` line must succeed. A block is left out if
`<!-- skip: next -->` stands before it.
"""

import io
import os
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from sybil import Sybil
from sybil.parsers.markdown import CodeBlockParser, SkipParser
from typer.testing import CliRunner

from bayesicl.cli.app import app


def enter_scratch_folder(namespace):
    folder = tempfile.TemporaryDirectory()
    namespace.update(__name__="__main__", _folder=folder, _home=Path.cwd())
    shutil.copytree(Path(__file__).parents[1] / "examples", Path(folder.name, "examples"))
    os.chdir(folder.name)


def leave_scratch_folder(namespace):
    os.chdir(namespace["_home"])
    namespace["_folder"].cleanup()


def run_python(example):
    printed = {}

    def record(*values, **options):
        text = io.StringIO()
        print(*values, **options | {"file": text})
        printed[sys._getframe(1).f_lineno] = text.getvalue().strip()

    example.namespace["print"] = record
    exec(compile(example.parsed, f"{example.path}:{example.line}", "exec"), example.namespace)
    for number, line in enumerate(example.parsed.splitlines(), start=1):
        code, _, shown = line.partition("  # ")
        if code.lstrip().startswith("print(") and shown:
            got = printed.get(number, "")
            start = shown.removesuffix("…").rstrip()
            assert (got if start == shown else got[: len(start)]) == start, f"{code} printed {got}"


def run_commands(example):
    for line in example.parsed.replace("\\\n", " ").splitlines():
        program, *arguments = shlex.split(line, comments=True) or [""]
        if program == "bayesicl":
            result = CliRunner().invoke(app, arguments, catch_exceptions=False)
            assert result.exit_code == 0, f"{line}\n{result.output}"


collect_page = Sybil(
    parsers=[
        CodeBlockParser("python", run_python),
        CodeBlockParser("sh", run_commands),
        SkipParser(),
    ],
    path=str(Path(__file__).parents[1]),
    patterns=["README.md", "docs/*.md"],
    setup=enter_scratch_folder,
    teardown=leave_scratch_folder,
).pytest()
