"""The book keeps the reader's place, in Chromium and in Firefox."""

import pytest

pytestmark = pytest.mark.slow


def row(step):
    return f'[id="{step}"] > summary'


def link(step, target):
    return f'[id="{step}"] > .body a[href="#{target}"]:not(.folds a)'


def top(reader, step):
    return reader.js(f"$({step!r}).getBoundingClientRect().top")


def is_in_sight(reader, selector):
    return reader.js(f"""((item) => item.checkVisibility()
        && item.getBoundingClientRect().top >= 0
        && item.getBoundingClientRect().top < innerHeight - 20
    )(document.querySelector({selector!r}))""")


def focused_step(reader):
    return reader.js("document.activeElement.closest('.step, .result').id")


def scroll_to(reader, step, offset):
    reader.js(f"void scrollBy(0, $({step!r}).getBoundingClientRect().top - {offset})")
    reader.settle()


def reach(reader, selector, step):
    """Scroll until a link can be clicked, as the driver would, and say where the step then is."""
    reader.js(f"void document.querySelector({selector!r}).scrollIntoView({{block: 'nearest'}})")
    reader.settle()
    return top(reader, step)


def near(pixels):
    return pytest.approx(pixels, abs=2)


def test_back_and_forward_return_to_each_screen_however_much_has_unfolded(reader):
    step = "thm:risk/4.1"
    reader.open(f"#{step}")
    for target in ("Bayesicl.mixture", "lem:bayesrule/1"):
        start = reach(reader, link(step, target), step)
        reader.click(link(step, target))
        assert is_in_sight(reader, f'[id="{target}"]')
        reader.travel(-1)
        assert top(reader, step) == near(start)

    reader.travel(1)
    scroll_to(reader, "lem:bayesrule/1", -150)
    reader.type_address("#thm:bayesalg/3.6")
    assert is_in_sight(reader, row("thm:bayesalg/3.6"))
    reader.travel(-1)
    assert top(reader, "lem:bayesrule/1") == near(-150)
    reader.travel(-1)
    assert top(reader, step) == near(start)
    reader.press("j")
    assert focused_step(reader) == "thm:risk/4.2"


def test_a_typed_address_that_unfolds_what_is_above_is_undone_too(reader):
    reader.open("#thm:risk/5")
    scroll_to(reader, "thm:risk/5", 200)
    reader.type_address("#thm:bayesalg/2.2")
    reader.travel(-1)
    assert top(reader, "thm:risk/5") == near(200)


def test_a_step_opened_by_hand_is_the_address_and_is_returned_to(reader):
    reader.open("#thm:risk/2")
    reader.click(row("thm:risk/6"))
    assert reader.js("location.hash") == "#thm:risk/6"
    scroll_to(reader, "thm:risk/6", 100)
    start = reach(reader, link("thm:risk/6", "lem:bayesrule/3"), "thm:risk/6")
    reader.click(link("thm:risk/6", "lem:bayesrule/3"))
    reader.travel(-1)
    assert top(reader, "thm:risk/6") == near(start)


def test_a_box_leads_to_its_step_and_back_to_the_graph(reader):
    reader.open("#thm:risk/graph")
    start = top(reader, "thm:risk/graph")
    for step in ("thm:risk/4.4", "thm:risk/2.1"):
        reader.click(f'[id="thm:risk/graph"] [data-node="{step}"] text')
        assert is_in_sight(reader, f'[id="{step}"] > .body')
        reader.travel(-1)
        assert top(reader, "thm:risk/graph") == near(start)


def test_opening_and_closing_all_keep_the_step(reader):
    step = "thm:risk/3.2"
    reader.open(f"#{step}")
    start = top(reader, step)
    reader.press("o")
    assert top(reader, step) == near(start)
    assert reader.js("$('lem:bayesrule/1').open")
    reader.press("c")
    assert not reader.js("document.querySelector('.step[open], .result[open]')")
    assert (top(reader, "thm:risk"), focused_step(reader)) == (near(start), "thm:risk")
    reader.click("#open-all")
    assert top(reader, step) == near(start)


def test_after_a_scroll_the_keys_act_on_what_is_in_sight(reader):
    reader.open("#lem:bayesrule/1")
    reader.press("o")
    scroll_to(reader, "thm:risk/4.3", 30)
    reader.press("j")
    assert focused_step(reader) == "thm:risk/4.3"
    scroll_to(reader, "pictures", 0)
    for key in "co":
        reader.press(key)
        assert top(reader, "pictures") == near(0)


def test_a_step_opened_at_the_foot_of_the_window_comes_into_sight(reader):
    reader.open("#thm:risk/3.3")
    reader.press("j")
    reader.js("void document.activeElement.scrollIntoView(false)")
    reader.press("Enter")
    assert is_in_sight(reader, row("thm:risk/4"))
    assert is_in_sight(reader, '[id="thm:risk/4"] > .body .code')
    reader.press("j", "j", "k")
    assert focused_step(reader) == "thm:risk/4.1"


def test_a_reload_keeps_the_pictures_the_folds_and_the_place(reader):
    reader.open("#thm:risk/4.4")
    reader.click('[id="family=parities"]')
    reader.click('[id="noise=1/5"]')
    scroll_to(reader, "pictures", -40)
    reader.reload()
    shown = "{...document.querySelector('.picture-set:not([hidden])').dataset}"
    assert reader.js(shown) == {"family": "parities", "noise": "1/5"}
    assert reader.js("$('noise=1/5').checked && $('thm:risk/4.4').open")
    assert top(reader, "pictures") == near(-40)
    assert reader.js("location.hash") == "#pictures/parities/1/5"
    reader.type_address("#pictures/disjunctions/0/risks/values")
    assert is_in_sight(reader, '[id="pictures/disjunctions/0/risks/values"] .code')
    assert reader.js("$('family=disjunctions').checked")


def test_an_address_is_understood_or_called_unknown(reader):
    reader.open("#thm:risk/9.9")
    assert is_in_sight(reader, "#lost")
    assert "#thm:risk/9.9" in reader.js("$('lost').textContent")
    for fragment, step in [
        ("#thm%3Arisk%2F4.2", "thm:risk/4.2"),
        ("#thm:risk/2.3.", "thm:risk/2.3"),
        ("#mistake_costs_divergence", "thm:risk/4.4"),
        ("#Step4_4", "thm:risk/4.4"),
    ]:
        reader.type_address(fragment)
        assert is_in_sight(reader, f'[id="{step}"] > .body')
        assert not is_in_sight(reader, "#lost")
    reader.type_address("#100%")
    assert is_in_sight(reader, "#lost")
    assert is_in_sight(reader, row("thm:risk/4.4"))


def test_a_link_to_the_address_in_the_bar_can_be_undone(reader):
    step = "thm:risk/4.4"
    reader.open(f"#{step}")
    scroll_to(reader, "thm:risk/graph", 20)
    reader.click(f'[id="thm:risk/graph"] [data-node="{step}"] text')
    start = reach(reader, link(step, step), step)
    reader.click(link(step, step))
    reader.travel(-1)
    assert top(reader, step) == near(start)
    reader.travel(-1)
    assert top(reader, "thm:risk/graph") == near(20)


@pytest.mark.parametrize("offset", [20, -150])
def test_a_resized_window_keeps_the_step(chromium, offset):
    step = "thm:risk/4.4"
    chromium.open(f"#{step}")
    scroll_to(chromium, step, offset)
    for size in [(640, 800), (375, 667), (667, 375), (1280, 800)]:
        chromium.resize(*size)
        assert abs(top(chromium, step) - offset) < 150
        assert chromium.js("location.hash") == f"#{step}"


def test_k_goes_back_and_j_shows_the_whole_step(reader):
    reader.open("#thm:risk/4.4")
    scroll_to(reader, "thm:risk/4.4", -120)
    reader.press("k")
    assert focused_step(reader) == "thm:risk/4.4"
    reader.press("k", "o")
    for step in ("thm:risk/4.4", "thm:risk/4.5", "thm:risk/4.6"):
        reader.press("j")
        assert is_in_sight(reader, row(step))
        assert is_in_sight(reader, f'[id="{step}"] > .body > .relations')
        assert reader.js("location.hash") == f"#{step}"


def test_the_address_follows_a_selection_and_a_scroll(chromium):
    chromium.open("#thm:risk/4.4")
    box, mouse = (
        chromium.page.locator(row("thm:risk/4.5") + " .claim").bounding_box(),
        chromium.page.mouse,
    )
    mouse.move(box["x"] + 5, box["y"] + 12)
    mouse.down()
    mouse.move(box["x"] + 120, box["y"] + 12)
    mouse.up()
    chromium.settle()
    assert chromium.js("[location.hash, $('thm:risk/4.5').open]") == ["#thm:risk/4.5", False]
    scroll_to(chromium, "trust", 0)
    assert chromium.js("location.hash") == "#trust"
