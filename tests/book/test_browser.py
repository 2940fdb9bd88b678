"""The book in Chromium, which is found on PATH or named by BAYESICL_CHROMIUM."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def browser():
    names = [os.environ.get("BAYESICL_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, filter(None, names))), None)
    if path is None:
        pytest.skip("Chromium is not on PATH, and BAYESICL_CHROMIUM does not name it")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def visit(browser, book):
    """Open a book. The test fails on any console message, or any request but for the page."""
    contexts, noise = [], []

    def open_book(fragment="", made=book, **options):
        contexts.append(browser.new_context(**options))
        page, address = contexts[-1].new_page(), made.page.as_uri()
        page.on("console", lambda message: noise.append(message.text))
        page.on("pageerror", noise.append)
        page.on("request", lambda r: r.url.partition("#")[0] == address or noise.append(r.url))
        page.goto(address + fragment)
        return page

    yield open_book
    for context in contexts:
        context.close()
    assert noise == []


def row(page, step):
    return page.locator(f'[id="{step}"] > summary')


def statement(page, step):
    return page.locator(f'[id="{step}"] > .body .code').first


def test_each_level_opens_on_demand(visit):
    page = visit()
    for outer, inner in [("thm:risk", "thm:risk/4"), ("thm:risk/4", "thm:risk/4.2")]:
        expect(row(page, inner)).to_be_hidden()
        row(page, outer).click()
        expect(row(page, inner)).to_be_visible()
    expect(statement(page, "thm:risk/4.2")).to_be_hidden()
    page.get_by_role("button", name="Open all").click()
    expect(statement(page, "thm:bayesalg/3.6")).to_be_visible()
    page.get_by_role("button", name="Close all").click()
    expect(row(page, "thm:risk/4")).to_be_hidden()


@pytest.mark.parametrize("fragment", ["#thm:risk/4.2", "#thm%3Arisk%2F4.2"])
def test_a_deep_link_opens_its_step(visit, fragment):
    page = visit(fragment)
    expect(statement(page, "thm:risk/4.2")).to_be_in_viewport()
    expect(row(page, "thm:risk/3.2")).to_be_hidden()


def test_a_name_leads_to_its_definition_and_back(visit):
    page = visit("#thm:risk/3.2")
    link = statement(page, "thm:risk/3.2").get_by_role("link", name="versionSpace").first
    link.hover()
    expect(page.locator("#preview")).to_contain_text("def versionSpace")
    link.click()
    expect(page.locator('[id="Bayesicl.versionSpace"]')).to_be_in_viewport()
    page.go_back()
    expect(link).to_be_in_viewport()


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("4.4", "thm:risk/4.4"),
        ("bayesalg 3.2", "thm:bayesalg/3.2"),
        ("risk <2>6", "thm:risk/4.6"),
        ("mistake_costs_divergence", "thm:risk/4.4"),
        ("noiseOdds", "Bayesicl.noiseOdds"),
    ],
)
def test_search_finds_a_step_or_a_definition(visit, query, first):
    page = visit()
    page.keyboard.press("/")
    page.keyboard.type(query)
    page.keyboard.press("Enter")
    expect(page.locator(f'[id="{first}"] .claim').first).to_be_in_viewport()
    assert page.url.endswith(f"#{first}")


def test_search_reads_the_authors_text_and_says_when_nothing_matches(visit, edited_book):
    page = visit(made=edited_book)
    page.fill("#search", "<img>(")
    expect(page.locator("#found")).to_have_text("Nothing matches.")
    page.fill("#search", "zebra")
    page.get_by_role("option").click()
    expect(row(page, "thm:risk/1")).to_be_in_viewport()


def test_the_keyboard_walks_and_folds(visit):
    page = visit("#thm:risk/3.3")
    for key in ("j", "Enter", "j", "j", "k"):
        page.keyboard.press(key)
    expect(row(page, "thm:risk/4.1")).to_be_focused()
    page.keyboard.press("c")
    expect(row(page, "thm:risk/4.1")).to_be_hidden()


def test_choosing_a_step_shows_just_what_it_needs(visit):
    page = visit("#thm:risk/graph")
    graph = page.locator('[id="thm:risk/graph"]')
    graph.locator('[data-node="thm:risk/3"]').click()
    shown = graph.locator(".node:not(.unneeded) text")
    expect(shown).to_have_text(["3", "3.1", "3.2", "3.3"])
    graph.get_by_role("button", name="Show all steps").click()
    expect(graph.locator(".unneeded")).to_have_count(0)


def test_the_reader_switches_pictures(visit):
    page = visit("#pictures")
    page.get_by_label("parities", exact=True).check()
    page.get_by_label("1/5", exact=True).check()
    shown = page.locator(".picture-set:visible")
    expect(shown).to_have_attribute("data-family", "parities")
    expect(shown).to_have_attribute("data-noise", "1/5")
    expect(shown.locator(".chart")).to_have_count(4)


def test_a_phone_never_scrolls_sideways(visit, edited_book):
    page = visit(made=edited_book, viewport=PHONE)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_dark_is_dark_and_print_is_light_and_unfolded(visit):
    page = visit(color_scheme="dark")
    ink = "+getComputedStyle(document.body).color.match(/\\d+/)[0]"
    assert page.evaluate(ink) > 200
    page.emulate_media(media="print")
    assert page.evaluate(ink) < 60
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(statement(page, "thm:risk/4.2")).to_be_visible()
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(statement(page, "thm:risk/4.2")).to_be_hidden()
