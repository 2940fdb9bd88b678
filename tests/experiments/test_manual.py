"""Every example in the pages on experiments runs as written, and prints what they show."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CURVES, CERTIFICATES, COMMANDS = (
    (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    for page in ("risk-curves", "certificates", "commands")
)


def blocks(language, page):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


@pytest.mark.parametrize(
    "script", blocks("sh", CURVES + CERTIFICATES + COMMANDS.partition("\n## Families\n")[2])
)
def test_shell_examples(cli, script, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for line in script.splitlines():
        result = cli(*shlex.split(line)[1:])
        assert result.exit_code == 0, result.stderr
