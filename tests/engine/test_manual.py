"""The examples of the engine's page run as written, and print what their comments say."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "engine.md").read_text("utf-8")


def test_examples(capsys):
    code = "".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL))
    exec(code, {})
    shown = re.findall(r"print\(.*  # (.*?)(?: …)?$", code, re.MULTILINE)
    printed = capsys.readouterr().out.splitlines()
    assert shown == [line[: len(start)] for line, start in zip(printed, shown, strict=True)]
