"""`bayesicl book --task`: the reader's task in the episode, the steps and the pictures."""

import json
import re

import pytest
from markupsafe import escape

from bayesicl import Task, steps
from bayesicl.crosscheck import instance_of
from bayesicl.paper.book import pictures, site
from tests.paper.book.conftest import ODD_NAMES
from tests.paper.book.pages import Page, plain

COIN = {"bits": 1, "noise": 0, "inputs": {"toss": {"reads": [0], "table": "01"}}}


@pytest.fixture(scope="module")
def page(task_book):
    return Page(task_book.page.read_text(encoding="utf-8"))


@pytest.fixture
def front_and_pictures(ledger, monkeypatch):
    monkeypatch.setattr(steps, "CHECKS", {})

    def make(**changes):
        page = Page(site.make_book(ledger, own=instance_of(Task(**COIN | changes))).html)
        assert not re.search(r"\b(inf|nan)\b", page.part("pictures", "definitions"))
        return plain(page.part("episode", "sizes")), plain(page.part("pictures", "definitions"))

    return make


def test_names_stay_text(page, task_book):
    assert "warning" not in task_book.stderr
    assert [tag["tag"] for tag in page.tags].count("script") == 1
    for name in ODD_NAMES:
        assert f">{escape(name)}</bdi>" in page.part("episode", "sizes")
        assert f">{escape(name)}</bdi>" in page.part("instance", "pictures")
    assert len(set(page.ids)) == len(page.ids)
    assert not page.dead_links()


def test_the_episode_the_steps_and_the_pictures_are_the_tasks(page):
    assert "hidden task is 01, which fits" in plain(page.part("episode", "sizes"))
    assert re.findall('"value">(.*?)<', page.step("thm:risk/3.1"))[:3] == ["2", "4", "4"]
    sizes = page.part("pictures/task/halving/values", "pictures/task/telescope")
    assert re.findall(r"<tr><td>\d</td><td>(\d)", sizes) == ["4", "2", "1"]
    assert "pictures/dictators/0" not in page.ids


def test_a_step_that_does_not_apply_says_why(page):
    assert "assumes noise, and this task has none" in page.step("thm:risk/4.2")
    assert "thm:risk/4.2" not in page.part("pictures", "definitions")


def test_a_contradictory_context_is_drawn_up_to_where_it_fails(front_and_pictures):
    front, drawn = front_and_pictures(context=[("toss", 1), ("toss", 0), ("toss", 0)])
    assert "No description fits this context" in front
    assert "Bayes answers" not in front
    assert "They end before example 2" in drawn


def test_an_empty_context_is_said_to_be_replaced_in_the_pictures(front_and_pictures):
    front, drawn = front_and_pictures(queries=[], noise="0.4" + "9" * 200)
    assert "sees no example" in front
    assert "follow a random one" in drawn


@pytest.mark.parametrize("context", [[("c", 1)], [("c", 0)]])
def test_a_task_of_no_bits_has_axes(context):
    task = Task(bits=0, noise=0, inputs={"c": {"reads": [], "table": "1"}}, context=context)
    drawn = pictures.of_task(task)
    for chart in (drawn.halving, drawn.telescope, *drawn.risks):
        assert chart.x_ticks() and chart.y_ticks()


@pytest.mark.parametrize(
    ("changes", "cause"), [({"bits": 40}, "the limit is"), ({"noise": 1}, "noise")]
)
def test_a_task_that_is_too_large_or_wrong_writes_nothing(cli, tmp_path, changes, cause):
    (tmp_path / "task.json").write_text(json.dumps(COIN | changes))
    result = cli("book", "--task", tmp_path / "task.json", "--out", tmp_path / "out")
    assert (result.exit_code, (tmp_path / "out").exists()) == (2, False)
    assert cause in result.stderr
