"""Search, previews and graphs."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from bayesicl.paper.book.outline import Outline

pytestmark = pytest.mark.slow

FIRST_HITS = {
    "thm:risk/4.4": [
        *("4.4", "4.4.", "step 4.4", "thm:risk 4.4", "`thm:risk/4.4`", "#thm:risk/4.4"),
        *("<1>4 <2>4", "⟨1⟩4⟨2⟩4.", "⟨2⟩4 under ⟨1⟩4", "file:///book/index.html#thm:risk/4.4"),
        *("mistake costs divergence", "Bayes misses the clean label zebra"),
    ],
    "thm:bayesalg/3.2": ["bayesalg 3.2", "step 3.2 of thm:bayesalg"],
    "thm:risk/4.6": ["risk <2>6", "Theorem risk, step 4.6"],
    "facts/vs/3": ["facts/vs 3"],
    "notation/Rule/IsLocal": ["κ", "kappa"],
    "fact:profile": ["assumed"],
    "pictures": ["pictures"],
    "conditions": ["Exponential Time Hypothesis"],
    "thm:risk": ["thm:risk"],
    "fact:vs": ["fact:vs"],
    "Bayesicl.bayesRisk": ["Bayes risk", "bayes_risk"],
    "Bayesicl.versionSpace": ["version space"],
}


def hits(chromium, query):
    chromium.page.fill("#search", query)
    return chromium.page.locator("#found li > :first-child > .id").all_text_contents()


def first_hits(chromium, queries):
    return chromium.js(
        f"Object.fromEntries({list(queries)}.map((q) => [q, matches(q)[0]?.item.id]))"
    )


def test_a_step_is_found_however_its_number_is_written(chromium):
    chromium.open()
    wanted = {query: item for item, queries in FIRST_HITS.items() for query in queries}
    assert first_hits(chromium, wanted) == wanted


def test_every_lean_name_finds_its_own_item(chromium, ledger):
    outline = Outline(ledger)
    wanted = {name: name for name in outline.definitions} | outline.anchors
    # A claim that another mentions is a definition too, and either may come first.
    twice = outline.definitions.keys() & outline.anchors.keys()
    wanted |= {name.removeprefix("Bayesicl."): item for name, item in wanted.items()}
    last_parts = [(name.rpartition(".")[2], item) for name, item in wanted.items()]
    uses = Counter(last for last, _ in set(last_parts))
    wanted |= {last: item for last, item in last_parts if uses[last] == 1}
    chromium.open()
    found = first_hits(chromium, wanted)
    assert {q: outline.anchors[i] if i in twice else i for q, i in found.items()} == wanted


def test_a_status_finds_its_steps_before_any_mention_of_the_word(chromium, ledger):
    chromium.open()
    found = hits(chromium, "conditional")
    conditional = {step.id for step in ledger.steps if step.status == "conditional"}
    assert conditional <= set(found[: found.index("lem:bayesrule/1")])


def test_a_hit_shows_its_result_and_parent_and_opens_its_step(chromium):
    chromium.open()
    chromium.press("/", *"4.4")
    first = chromium.page.get_by_role("option").first
    expect(first).to_contain_text("How fast the risk falls")
    expect(first).to_contain_text("Under step 4: With noise")
    chromium.press("Enter")
    expect(chromium.page.locator('[id="thm:risk/4.4"] > .body')).to_be_in_viewport()
    chromium.press("/", "Escape", "j")
    expect(chromium.page.locator('[id="thm:risk/4.5"] > summary')).to_be_focused()


def test_search_reads_the_authors_text_and_says_when_nothing_matches(chromium, edited_book):
    chromium.open(made=edited_book)
    assert hits(chromium, "<img>(") == []
    expect(chromium.page.locator("#found")).to_have_text("Nothing matches.")
    assert "results/thm:risk" in hits(chromium, "wombat")
    assert "fact:vs" in hits(chromium, "Counting is quick")
    assert hits(chromium, "zebra") == ["thm:risk/1"]
    chromium.click("#found li")
    expect(chromium.page.locator('[id="thm:risk/1"] > .body')).to_be_in_viewport()


def test_a_link_shows_its_definition_under_the_mouse(chromium):
    chromium.open("#thm:risk/3.2")
    chromium.page.locator('[id="thm:risk/3.2"] a[href="#Bayesicl.versionSpace"]').first.hover()
    expect(chromium.page.locator("#preview")).to_contain_text("def versionSpace")


def test_a_box_shows_what_it_needs_and_its_claim_covers_none_of_that(chromium):
    chromium.open("#thm:risk/3.3")
    graph = chromium.page.locator('[id="thm:risk/graph"]')
    shown = graph.locator(".node:not(.unneeded) text")
    chromium.click('a[href="#thm:risk/graph/3.3"]')
    chromium.page.mouse.move(0, 0)
    expect(shown).to_have_text(["3.1", "3.2", "3.3"])
    expect(graph.locator('[data-node="thm:risk/3.3"]')).to_be_in_viewport()
    graph.locator('[data-node="thm:risk/3"]').hover()
    expect(shown).to_have_text(["3", "3.1", "3.2", "3.3"])
    expect(graph.locator(".answer")).to_contain_text("Without noise")
    drawing, answer = (graph.locator(part).bounding_box() for part in ("svg", ".answer"))
    assert answer["x"] > drawing["x"] + drawing["width"]


def test_search_reads_formulas_and_says_which_word_a_near_hit_lacks(chromium):
    chromium.open()
    for query in ("KL_t", r"$\mathrm{KL}_{t}$"):
        assert {"thm:risk/4.3", "thm:risk/4.4"} <= set(hits(chromium, query))
    assert hits(chromium, "mistake removes half okapi")[0] == "thm:risk/3.2"
    expect(chromium.page.get_by_role("option").first).to_contain_text("Without: okapi")


def test_a_box_of_another_result_shows_its_needs_and_the_whole_graph_comes_back(chromium):
    chromium.open("#thm:risk/graph/4.4")
    graph = chromium.page.locator('[id="thm:risk/graph"]')
    graph.locator('[data-node="lem:bayesrule/3"]').hover()
    shown = graph.locator(".node:not(.unneeded) text").all_text_contents()
    assert sorted(shown) == ["lem:bayesrule/1", "lem:bayesrule/3"]
    chromium.page.mouse.move(0, 0)
    expect(graph.locator(".unneeded")).to_have_count(0)
