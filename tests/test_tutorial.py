"""What the tutorial shows is what a reader gets. `pytest docs/tutorial.md` runs its commands."""

import re
from pathlib import Path

PAGE = Path("docs/tutorial.md").read_text(encoding="utf-8")


def test_the_task_shown_is_the_example_file():
    assert Path("examples/thresholds.json").read_text(encoding="utf-8") in PAGE


def test_each_table_is_printed_by_the_command_above_it(cli):
    shown = re.findall(r"```sh\nbayesicl (.*)\n```\n\n```text\n([^`]*)```", PAGE)
    assert len(shown) == PAGE.count("```text") > 0
    for command, table in shown:
        assert table in cli(*command.split()).stdout
