"""What a newcomer sees: the problem before any claim, and numbers that say what they are of."""

import unicodedata

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def seen(chromium, selector):
    """The text on show, with the letters of formulas as plain ones and no white space."""
    texts = chromium.page.locator(selector).all_inner_texts()
    return ["".join(unicodedata.normalize("NFKC", text).split()) for text in texts]


def test_the_front_explains_the_problem_and_its_terms_before_any_result(chromium):
    chromium.open()
    expect(chromium.page.locator("#problem")).to_be_in_viewport()
    front = "".join(seen(chromium, "main > section:has(~ #results)"))
    for words in (
        *("is drawn uniformly", "independently given the task", "an average over all of this"),
        *("Bayes answers 1 if", "Gibbs draws one", "κ-local:", "the size s=", "counting theorem:"),
        "The hidden task comes out as 010",
    ):
        assert words.replace(" ", "") in front


def test_a_conditional_step_leads_to_what_it_finally_rests_on(chromium):
    chromium.open("#thm:bayesalg/2.2")
    chromium.click('[id="thm:bayesalg/2.2"] .callout a[href="#thm:counting"]')
    row = chromium.page.locator('#conditions [id="thm:counting"]')
    expect(row).to_be_in_viewport()
    expect(row).to_contain_text("assumed")
    expect(row.locator('a[href="#thm:bayesalg/2.2"]')).to_be_visible()


def test_a_step_shows_its_inputs_and_a_bound_its_formula(chromium):
    chromium.open("#thm:risk/4.4")
    inputs = seen(chromium, '[id="thm:risk/4.4"] .where li')
    assert {"η=1/10", "t=3", "qt=9/10", "hw(xt)=1"} <= set(inputs)
    assert any(value.endswith("=9/82") for value in inputs)
    chromium.type_address("#thm:bayesalg/2.2")
    cost = seen(chromium, '[id="thm:bayesalg/2.2"] .comparison')[1]
    assert "m=1" in cost
    assert "T(m+1)+T(m)+" in cost


def test_a_picture_gives_its_command_and_its_values(chromium):
    chromium.open("#pictures/parities/1/5")
    fold = '[id="pictures/parities/1/5/risks/values"]'
    chromium.click(f"{fold} > summary")
    expect(chromium.page.locator(f"{fold} .code")).to_contain_text("--reads 2 --noise 1/5")
    expect(chromium.page.locator(f"{fold} tbody tr").first).to_be_visible()


def test_every_reference_names_its_target_in_full(chromium):
    chromium.open("#thm:counting")
    shortened = """[...document.querySelectorAll("a.id")]
        .filter((a) => a.getAttribute("href").replace(/^#(Bayesicl\\.)?/, "") !== a.textContent)"""
    assert chromium.js(shortened) == []
    expect(chromium.page.locator('[id="thm:counting"]')).to_contain_text("anthropics/formal-math")


def test_the_contents_give_titles_and_show_every_section(chromium, ledger):
    chromium.open()
    contents = chromium.page.locator("nav .contents")
    for title in [result.title for result in (*ledger.results, *ledger.extras)]:
        expect(contents.get_by_text(title, exact=True)).to_be_in_viewport(ratio=0.9)
    chromium.resize(1280, 600)
    expect(contents.get_by_text("Definitions")).to_be_in_viewport(ratio=0.9)


def test_the_inputs_of_a_step_can_be_told_apart(chromium):
    chromium.open("#thm:bayesalg/3.5")
    inputs = chromium.page.locator(".where li").all_text_contents()
    inputs = {"".join(text.split()) for text in inputs}
    assert {"x=“b”", "b,thedenominatorofη,=10"} <= inputs
    assert not any("=≈" in text for text in inputs)
    chromium.type_address("#beyond/any-distribution/2")
    assert any(
        text.startswith("f=")
        for text in seen(chromium, '[id="beyond/any-distribution/2"] .where li')
    )
