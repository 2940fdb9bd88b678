"""No formula is cut, on any screen or on paper."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

# 210 mm less two margins of 15 mm, at 96 pixels to the inch.
A4_TEXT = 680
# All else is as in the book without the paper, and takes long to lay out.
THEIRS = "details:has(.theirs)"
# The formulas, numbers and tables that reach out of some box around them.
STICKING_OUT = """((rooms) => {
    function roomIn(box) {
        if (!box) return [-Infinity, Infinity];
        if (!rooms.has(box)) {
            const [around, own] = [roomIn(box.parentElement), box.getBoundingClientRect()];
            const inside = [Math.max(around[0], own.left), Math.min(around[1], own.right)];
            rooms.set(box, box.clientWidth ? inside : around);
        }
        return rooms.get(box);
    }
    return [...document.querySelectorAll("main :is(math, .value, table)")].filter((item) => {
        if (!item.checkVisibility()) return false;
        const [own, [left, right]] = [item.getBoundingClientRect(), roomIn(item.parentElement)];
        return own.left < left - 1 || own.right > right + 1;
    }).map((item) => `${item.closest("[id]").id}: ${item.textContent.slice(0, 12)}`);
})(new Map())"""
# This one of the edited book is too long for any screen, and can break nowhere.
ENDLESS = "thm:risk/1: a+a+a+a+a+a+"


def unfold(chromium, parts):
    chromium.js(f"""void document.querySelectorAll({parts!r})
        .forEach((part) => Object.assign(part, {{open: true, hidden: false}}))""")


def cut_formulas(chromium, made, parts):
    chromium.open(made=made)
    unfold(chromium, parts)
    found = {}
    for width in (320, 375, 667, 960, 1280, A4_TEXT):
        chromium.page.emulate_media(media="print" if width == A4_TEXT else "screen")
        chromium.page.set_viewport_size({"width": width, "height": 800})
        found[width] = chromium.js(STICKING_OUT)
        assert chromium.js("document.documentElement.scrollWidth") == width, found[width]
    return found


def test_no_formula_is_cut_but_one_that_cannot_fit_which_scrolls(chromium, edited_book):
    found = cut_formulas(chromium, edited_book, THEIRS)
    assert found == {width: [] if width == A4_TEXT else [ENDLESS] for width in found}
    chromium.page.emulate_media(media="screen")
    endless = chromium.page.locator('[id="thm:risk/1"] .wide').first
    assert endless.evaluate("(box) => (box.scrollLeft = 50, box.scrollLeft)") == 50


def test_no_formula_of_ours_is_cut(chromium, book):
    assert not any(cut_formulas(chromium, book, "details, .picture-set").values())


def test_no_formula_of_the_real_appendix_is_cut(chromium, real_book):
    assert not any(cut_formulas(chromium, real_book, THEIRS).values())


def test_every_glyph_of_a_formula_comes_from_the_font_in_the_page(chromium):
    chromium.open()
    unfold(chromium, "details:has(math)")
    # One of each kind is enough, and asking the browser is slow.
    chromium.js("""void [...new Map([...document.querySelectorAll("mi, mo, mn, mtext")]
        .map((token) => [token.outerHTML, token])).values()].forEach((t) => t.id = "ask")""")
    tools = chromium.page.context.new_cdp_session(chromium.page)
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    tools.send("CSS.enable")
    nodes = tools.send("DOM.querySelectorAll", {"nodeId": root, "selector": "#ask"})["nodeIds"]
    answers = [tools.send("CSS.getPlatformFontsForNode", {"nodeId": node}) for node in nodes]
    tools.detach()
    fonts = {(font["familyName"], font["isCustomFont"]) for a in answers for font in a["fonts"]}
    assert fonts == {("Book Math", True)}


def test_print_is_light_and_unfolded_and_names_each_steps_result(chromium):
    page = chromium.page
    page.emulate_media(color_scheme="dark")
    chromium.open("#thm:risk/5")
    ink = "+getComputedStyle(document.body).color.match(/\\d+/)[0]"
    place = "$('thm:risk/5').getBoundingClientRect().top"
    before = chromium.js(place)
    assert chromium.js(ink) > 200
    row = page.locator('[id="thm:risk/4.2"] > summary')
    chromium.js("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    assert chromium.js(ink) < 60
    assert row.inner_text().startswith("thm:risk")
    page.emulate_media(media="screen")
    chromium.js("dispatchEvent(new Event('afterprint'))")
    expect(row).to_be_hidden()
    assert chromium.js(place) == pytest.approx(before, abs=2)


def test_nothing_of_a_readers_task_is_cut(chromium, task_book):
    assert not any(cut_formulas(chromium, task_book, '[id^="thm:"]').values())


def test_on_a_phone_a_relation_stands_beside_its_right_side(chromium):
    chromium.resize(375, 667)
    chromium.open("#thm:bayesalg/3.4")
    apart = """[...$("thm:bayesalg/3.4").querySelectorAll(".sides")].filter((sides) => {
        const parts = [...sides.lastElementChild.children];
        const [relation, right] = parts.map((part) => part.getBoundingClientRect());
        return relation.right > right.left || relation.bottom < right.top;
    })"""
    assert chromium.js(apart) == []


def test_print_has_contents_and_each_picture_has_its_class_and_noise_rate(chromium):
    chromium.open("#pictures/parities/1/5")
    chromium.page.emulate_media(media="print")
    expect(chromium.page.locator("header .contents").get_by_text("Any prior")).to_be_visible()
    settings = chromium.page.locator("figure:visible > .aside").all_text_contents()
    assert [text.split(",")[0] for text in settings] == ["Parities"] * 4
    assert ["1/5" in text for text in settings] == [False, True, True, True]
