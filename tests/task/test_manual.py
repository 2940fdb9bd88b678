"""The examples in the pages on the task file and the cross-check run as written."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", ["task-file.md", "crosscheck.md"])
def test_python_examples_print_what_their_comments_say(page, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    code = "\n".join(blocks(page, "python"))
    promised = re.findall(r"^print\(.*  # (.*)", code, re.MULTILINE)
    exec(code, {})
    assert promised
    assert capsys.readouterr().out.splitlines() == promised
