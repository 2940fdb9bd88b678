"""`bayesicl book --appendix`: the author's text, and how it stands to ours."""

import re
from types import SimpleNamespace

import pytest

from bayesicl.paper.audit.manuscript import Text
from bayesicl.paper.book.paper import Paper
from tests.paper.book.pages import Page, plain


@pytest.fixture(scope="module")
def page(edited_book):
    return Page(edited_book.page.read_text(encoding="utf-8"))


def test_the_authors_text_stays_text_and_takes_no_id_of_ours(page, edited_book):
    assert "&lt;script&gt;" in page.step("thm:risk/1")
    assert [tag["tag"] for tag in page.tags].count("script") == 1
    assert len(set(page.ids)) == len(page.ids)
    assert not page.dead_links()
    assert r"unknown macro \mine" in edited_book.stderr


def test_recorded_text_is_the_authors_word_and_changed_text_is_nobodys(page):
    recorded, changed = plain(page.step("thm:risk/3.2")), plain(page.step("thm:risk/1"))
    assert "Claim thm:risk/3.2." in recorded
    assert "Accepted by the author. This is not the text that we formalised" in recorded
    assert "Changed since" in changed
    assert "Accepted by the author" not in changed
    assert "This is the text that we formalised" not in page.html


def test_a_new_step_has_no_proof_and_the_later_ones_keep_theirs(page):
    new = page.step("new/thm:risk/4.4")
    assert "okapi" in new
    assert "no Lean proof" in new
    assert "badge proved" not in new
    steps = ["thm:risk/4.3", "new/thm:risk/4.4", "thm:risk/4.4"]
    assert sorted(steps, key=page.ids.index) == steps
    moved = plain(page.step("thm:risk/4.4"))
    assert "paper's 4.5" in moved
    assert "Claim thm:risk/4.4." in moved
    assert "not in the paper" in page.step("thm:bayesalg/3.6")


def test_a_closed_row_says_that_it_hides_a_difference(page):
    flagged = [s for s in ("2", "3", "4") if "steps differ" in page.step(f"thm:risk/{s}")]
    assert flagged == ["2", "4"]
    top = page.part("top", "problem")
    for item in ("results/thm:risk", "thm:risk/1", "thm:bayesalg/3.6", "new/thm:risk/4.4"):
        assert f'href="#{item}"' in top


def test_the_authors_statements_stand_beside_our_claims(page):
    card = page.part("results/thm:risk", "further-results")
    assert "does not increase" in card
    assert "<del>nonincreasing.</del> <ins>strictly increasing.</ins>" in card
    assert 'href="#paper/search"' in card
    assert "An episode has a task." in page.part("paper/search", "results")
    assert "Counting is quick." in page.part("fact:vs", "trust").partition("</tr>")[0]
    assert "not in the paper" in page.part("fact:profile", "trust").partition("</tr>")[0]
    assert 'href="#fact:vs">fact:vs<' in page.step("thm:bayesalg/2.2").partition('"theirs"')[2]


@pytest.mark.parametrize(
    ("number", "after", "slot"),
    [
        ("1", None, ("within", "r")),
        ("4.1", "r/4", ("within", "r/4")),
        ("5", "r/4.6", ("after", "r/4")),
        ("5.1", "r/5", ("within", "r/5")),
    ],
)
def test_a_new_step_stands_at_its_own_level(number, after, slot):
    new = Text("new", "step", "new", "", "", result="r", number=number, after=after)
    paper = Paper(SimpleNamespace(steps={}, statements={}, new_steps=[new], missing=[]))
    assert paper.new_steps_at(*slot) == [new]
    assert paper.differs_below("r")


@pytest.mark.slow
def test_the_real_appendix_is_all_typeset_and_is_what_we_formalised(real_book):
    page = Page(real_book.page.read_text(encoding="utf-8"))
    theirs = "".join(re.findall('<section class="theirs">.*?</section>', page.html, re.DOTALL))
    assert "warning" not in real_book.stderr
    assert theirs.count("<math") - theirs.count("<wbr>") == 273
    assert theirs.count("This is the text that we formalised") == 41
    assert not page.dead_links()


def test_a_step_that_claims_a_part_of_its_theorem_shows_that_part(page):
    assert "wombat" in page.step("thm:risk/5")


@pytest.mark.slow
def test_a_part_that_was_not_given_is_said_to_be_in_the_main_text(real_book):
    alone = Page(real_book.page.read_text(encoding="utf-8"))
    assert "Part it:bound is stated in the paper's main text" in plain(alone.step("thm:risk/5"))
