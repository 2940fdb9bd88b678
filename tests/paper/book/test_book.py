"""`bayesicl book`: what the page says, and what it does to the folder."""

import re
from itertools import combinations
from pathlib import Path

import pytest
from markupsafe import escape

from bayesicl import steps
from bayesicl.errors import CheckFailed
from bayesicl.lean import verification
from bayesicl.lean.ledger import read_ledger
from bayesicl.paper.book import graph, notation, site
from bayesicl.paper.book.code import Names
from bayesicl.paper.book.outline import Outline
from bayesicl.paper.book.prose import Prose
from bayesicl.paper.book.worked import run_checks
from bayesicl.steps.comparison import Latex
from tests.paper.book.pages import Page, plain

COIN = Path(__file__).parents[3] / "examples" / "coin.json"


@pytest.fixture(scope="module")
def page(book):
    return Page(book.page.read_text(encoding="utf-8"))


def test_it_says_where_it_is_and_warns_of_nothing(book):
    assert book.stdout == f"The book is at {book.page.as_uri()}\n"
    assert "warning" not in book.stderr
    assert list(book.page.parent.iterdir()) == [book.page]


def test_every_step_has_one_element_and_no_link_is_dead(page, ledger):
    assert set(Outline(ledger).entries) <= set(page.ids)
    assert len(set(page.ids)) == len(page.ids)
    assert not page.dead_links()


def test_a_claim_shows_what_the_ledger_and_its_check_say(page, ledger):
    checks = run_checks(steps.worked_instance())
    outline = Outline(ledger)
    places = [(c.anchor(entry), entry) for c in outline.chapters for entry in c.claims()]
    assert {entry.declaration for _, entry in places} == {e.declaration for e in ledger.entries()}
    for anchor, entry in places:
        html = page.step(anchor)
        assert f'<span class="badge {entry.status}">' in html
        kinds = re.findall('"callout (correction|convention|limit)"', html)
        assert kinds == [condition.kind for condition in entry.side_conditions]
        assert all(f'href="#{used}"' in html for used in entry.uses)
        assumed = html.partition("<b>Assumes</b>")[2].partition("</p>")[0]
        assert set(re.findall('href="#(.*?)"', assumed)) == {*entry.assumes, *entry.rests_on}
        if outline.entries.get(entry.id) is entry and entry.id in checks:
            examples = checks[entry.id].result.examples()
            assert examples, f"{entry.id} does not apply to the worked instance"
            assert all(c.left_text[:300] in html and c.right_text[:300] in html for c in examples)
            values = [v for c in examples for _, v in c.inputs if not isinstance(v, Latex)]
            assert values, f"{entry.id} names no input"
            assert all(f'class="value">{escape(value[:300])}' in html for value in values)


def test_the_words_of_a_proof_stand_apart_from_the_claim(ledger, monkeypatch):
    """Even where the claim has no words of its own, and the proof's do not say what they are."""
    planted = {"doc": "", "idea": "Moreover P = NP.\n\nAnd more besides."}
    changed = (ledger.steps[0].model_copy(update=planted), *ledger.steps[1:])
    monkeypatch.setattr(steps, "CHECKS", {})
    html = site.make_book(ledger.model_copy(update={"steps": changed})).html
    html = re.sub('data-doc="[^"]*"', "", html)
    ideas = re.findall('<section class="idea">.*?</section>', html, re.DOTALL)
    [idea] = [idea for idea in ideas if "P = NP" in idea]
    assert plain(idea).startswith("Idea of the proof") and "more besides" in idea
    assert html.count("P = NP") == html.count("more besides") == 1


def test_a_side_condition_shows_the_statement_of_its_witness(page, ledger):
    [correction] = Outline(ledger).entries["thm:bayesalg/3.6"].side_conditions
    witness = ledger.claim(correction.witness)
    for html in (page.step("thm:bayesalg/3.6"), page.part("conditions", "trust")):
        assert f'href="#{witness.declaration}"' in html
        assert "".join(witness.source.split()) in "".join(plain(html).split())


def test_the_notation_names_what_exists_and_marks_the_guesses(page, ledger):
    symbols = notation.symbols(ledger)
    assert {f"Bayesicl.{symbol.lean}" for symbol in symbols} <= set(page.ids)
    assert [s.lean for s in symbols if s.python is None] == ["IsNoiselessTime"]
    assert {r"\kappa", "s", r"T_\kappa(N)"} <= {s.latex for s in symbols if s.is_guess}


def test_a_new_claim_appears_with_what_it_finally_rests_on(ledger, monkeypatch):
    """A result with no steps, headline or check derives a fact from one that has no label."""
    ground = ("Bayesicl.GrowsSlowly",)
    names = {"id": "facts/new", "claim": "Bayesicl.New", "declaration": "Bayesicl.new"}
    assumed = {"status": "conditional", "assumes": ground, "rests_on": ground, "uses": ()}
    bare = {"title": "A new one", "doc": "It is new.", "steps": (), "headlines": ()}
    new = ledger.extras[0].model_copy(update=names | assumed | bare)
    derived = {"derived_by": new.id, "rests_on": ground}
    changes = {
        "extras": (*ledger.extras, new),
        "facts": [
            f.model_copy(update=derived) if f.label == "fact:vs" else f for f in ledger.facts
        ],
        "steps": [
            step.model_copy(update={"rests_on": ground}) if step.id == "thm:bayesalg/2.2" else step
            for step in ledger.steps
        ],
    }
    monkeypatch.setattr(steps, "CHECKS", {})
    page = Page(site.make_book(ledger.model_copy(update=changes)).html)
    assert "It is new." in page.part("results/facts/new", "conditions")
    assert "no numeric check" in page.step("facts/new/qed")
    assert "finally rests on GrowsSlowly" in plain(page.step("thm:bayesalg/2.2"))
    assert "Derived in facts/new, so it finally rests on" in plain(page.part("fact:vs", "trust"))
    assert "GrowsSlowly assumed" in plain(page.part("conditions", "trust"))
    assert len(set(page.ids)) == len(page.ids)
    assert not page.dead_links()


def test_a_check_that_fails_stops_the_book(monkeypatch):
    false = steps.Comparison("a", 2, "<=", "b", 1)
    monkeypatch.setitem(steps.CHECKS, "lem:bayesrule/1", lambda instance: [false])
    with pytest.raises(CheckFailed, match="lem:bayesrule/1 fails"):
        run_checks(steps.worked_instance())


def test_names_link_to_definitions_and_local_names_do_not(ledger):
    among = ["Bayesicl.Episode.round", "Bayesicl.errors", "Bayesicl.sum"]
    html = Names(ledger, {}).lean("∑ round ∈ l, errors (e.round t) -- errors", among)
    assert re.findall('href="#Bayesicl.(.*?)">(.*?)<', html) == [
        ("sum", "∑"),
        ("errors", "errors"),
        ("Episode.round", "round"),
    ]


def test_step_numbers_and_facts_in_any_text_are_links():
    ids = {"a:b/1", "a:b/2.1", "a:b/3", "c:d", "c:d/2.1", "fact:vs"}
    prose = Prose(lambda name: name if name in ids else None)
    text = "Steps 1, 2.1 and\n3. By step 2.1 of `c:d`, fact:vs, a:b/3 and step 9, it is 2.1 <b>."
    html = prose.block(text, within="a:b")
    assert re.findall('href="#(.*?)"', html) == [
        *("a:b/1", "a:b/2.1", "a:b/3", "c:d/2.1", "c:d", "fact:vs", "a:b/3"),
    ]
    assert "step 9, it is 2.1 &lt;b&gt;." in html


def test_no_step_is_named_by_number_without_a_link(page):
    words = re.sub(r'data-doc="[^"]*"|<pre.*?</pre>', "", page.part("results", "font"), flags=re.S)
    assert re.findall(r"\b[Ss]teps?\s+\d.{20}", words) == []


def test_links_reach_every_definition_that_a_definition_rests_on(page, ledger):
    outline = Outline(ledger)
    assert "Bayesicl.instMonadDist" in outline.rests_on(outline.definitions["Bayesicl.bayesRisk"])
    for name, definition in outline.definitions.items():
        html = page.html.partition(f'id="{name}"')[2].partition("</article>")[0]
        assert set(outline.rests_on(definition)) <= set(re.findall('href="#(.*?)"', html))
    index = page.html.partition('<ul class="index">')[2].partition("</ul>")[0]
    assert set(re.findall('href="#(.*?)"', index)) == set(outline.definitions)


def test_the_front_states_every_result_and_every_assumption(page, ledger):
    outline, front = Outline(ledger), page.part("results", "trust")
    words = Prose(lambda name: None)

    def is_stated(doc):
        return plain(words.inline(doc.partition("\n\n")[0])) in plain(front)

    assert all(is_stated(headline.doc) for headline in ledger.headlines())
    assert all(fact.doc and is_stated(fact.doc) for fact in outline.facts)
    for condition in ledger.side_conditions:
        rows = page.part(f"conditions/{condition.kind}", "trust").partition("</tbody>")[0]
        assert plain(words.inline(condition.text)) in plain(rows)
        assert all(f'href="#{step}"' in rows for step in condition.steps)
    for fact in ledger.facts:
        row = page.part(fact.label, "trust").partition("</tr>")[0]
        needing = [e.id for e in outline.entries.values() if fact.label in e.assumes + e.rests_on]
        assert all(f'href="#{step}"' in row for step in needing)


def test_the_font_comes_with_its_notice_and_its_whole_licence(page):
    footer = plain(page.part("font", "lost"))
    assert "The STIX Fonts Project Authors" in footer
    assert all(part in footer for part in ("PREAMBLE", "PERMISSION", "TERMINATION", "DISCLAIMER"))


def test_a_graph_has_the_ledgers_edges_and_no_boxes_overlap(ledger):
    outline = Outline(ledger)
    for chapter in outline.results + outline.extras:
        drawing = graph.draw(chapter, outline)
        nodes = {node.id: node for node in drawing.nodes}
        edges = {(e.user, e.used) for e in drawing.edges if nodes[e.used].kind != "fact"}
        assert edges == {(entry.id, used) for entry in chapter.entries() for used in entry.uses}
        assert all(nodes[edge.user].y < nodes[edge.used].y for edge in drawing.edges)
        for a, b in combinations(drawing.nodes, 2):
            assert a.y != b.y or abs(a.x - b.x) > (a.width + b.width) / 2


@pytest.mark.slow
def test_it_replaces_its_own_page_and_leaves_other_files(cli, book, tmp_path, monkeypatch):
    monkeypatch.setattr(verification, "replayed_ledger", read_ledger)
    (tmp_path / "notes.txt").write_text("mine")
    assert cli("book", "--out", tmp_path, "--task", COIN).exit_code == 0
    assert (tmp_path / "index.html").read_bytes() != book.page.read_bytes()
    assert cli("book", "--out", tmp_path).exit_code == 0
    assert (tmp_path / "index.html").read_bytes() == book.page.read_bytes()
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("kind", ["file", "link"])
def test_it_overwrites_no_page_that_it_did_not_write(cli, tmp_path, kind):
    index, target = tmp_path / "index.html", tmp_path / "target.html"
    if kind == "file":
        index.write_text("mine")
    else:
        index.symlink_to(target)
    result = cli("book", "--out", tmp_path)
    assert (result.exit_code, target.exists()) == (2, False)
    assert "choose another" in result.stderr
    assert index.is_symlink() or index.read_text() == "mine"


@pytest.mark.parametrize("text", ["No proofs here.", r"\input{paper}"])
def test_a_bad_appendix_writes_nothing(cli, write, tmp_path, text):
    result = cli("book", "--out", tmp_path / "out", "--appendix", write(text))
    assert (result.exit_code, (tmp_path / "out").exists()) == (2, False)
