"""Every example in the pages on experiments runs as written, and prints what they show."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXPERIMENTS, CERTIFICATES, COMMANDS = (
    (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    for page in ("experiments", "certificates", "commands")
)


def blocks(language, page):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


@pytest.mark.parametrize(
    ("code", "output"),
    list(zip(blocks("python", EXPERIMENTS), blocks("text", EXPERIMENTS), strict=True)),
    ids=["predictions", "learner", "cluster"],
)
def test_python_examples(code, output, tmp_path):
    (tmp_path / "example.py").write_text(code, "utf-8")
    command = [sys.executable, "example.py"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True, timeout=600) == output


@pytest.mark.parametrize(
    "script", blocks("sh", EXPERIMENTS + CERTIFICATES + COMMANDS.partition("\n## Families\n")[2])
)
def test_shell_examples(cli, script, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for line in script.splitlines():
        result = cli(*shlex.split(line)[1:])
        assert result.exit_code == 0, result.stderr
