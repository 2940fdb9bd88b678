"""Puts the page together from the ledger, the templates and the numbers."""

import base64
import hashlib
from collections import Counter
from dataclasses import dataclass
from importlib import resources

import jinja2

from bayesicl import steps
from bayesicl.exact import approximate
from bayesicl.lean.ledger import SIDE_CONDITION_TITLES, Ledger
from bayesicl.lean.toolchain import FLAWED_VERSION
from bayesicl.paper.audit.manuscript import Manuscript
from bayesicl.paper.book import graph, notation, pictures
from bayesicl.paper.book.code import Names, highlight, short_name
from bayesicl.paper.book.font import font_for
from bayesicl.paper.book.outline import Outline
from bayesicl.paper.book.paper import Paper, marked_diff
from bayesicl.paper.book.prose import Prose, is_guess
from bayesicl.paper.book.worked import WorkedEpisode, rule_formula, run_checks
from bayesicl.progress import Progress, silent
from bayesicl.steps.comparison import Latex

# The opening episode of a book that was given no task.
_CONTEXT, _HIDDEN = (("a", True), ("b", False)), "010"


@dataclass(frozen=True)
class Book:
    """The page, and the warnings to show to whoever made it."""

    html: str
    warnings: list[str]


def make_book(
    ledger: Ledger,
    appendix: Manuscript | None = None,
    own: steps.Instance | None = None,
    progress: Progress = silent,
) -> Book:
    """Make the page for whatever `ledger` holds. The same input gives the same bytes.

    The author's text in `appendix` is set beside ours. `own` is the reader's task, which takes the
    place of the worked instance in every number and picture.
    """
    outline = Outline(ledger)
    names = Names(ledger, outline.anchors)
    ids = {*outline.entries, *(chapter.id for chapter in outline.chapters)}
    ids |= {fact.label for fact in outline.facts}
    prose = Prose(lambda name: name if name in ids else names.anchor(name))
    instance = own or steps.worked_instance()
    sets = [pictures.of_task(own.task)] if own else pictures.of_families()
    opening = (own.task.context, str(sets[0].traced.w)) if own else (_CONTEXT, _HIDDEN)
    script = '"use strict";\n' + _static("place.js", "search.js", "book.js")

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        block=prose.block,
        inline=prose.inline,
        math=prose.math,
        lean=names.lean,
        highlight=highlight,
        short=short_name,
        marked_diff=marked_diff,
        rounded=approximate,
        formula=rule_formula,
    )
    templates.tests.update(guess=is_guess, latex=lambda value: isinstance(value, Latex))
    templates.globals.update(
        style=_static("book.css", "math.css", "figures.css", "media.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        ledger=ledger,
        condition_titles=SIDE_CONDITION_TITLES,
        flawed_kernel=FLAWED_VERSION,
        outline=outline,
        paper=Paper(appendix),
        tally=Counter(step.status for step in ledger.steps),
        symbols=notation.symbols(ledger),
        graph=graph,
        instance=instance,
        own=own,
        episode=WorkedEpisode(instance, *opening),
        checks=run_checks(instance, progress),
        picture_sets=sets,
        pictures=pictures,
    )
    main = templates.get_template("main.html").render()
    html = templates.get_template("page.html").render(main=main, font=font_for(main))
    return Book(html, list(dict.fromkeys(prose.warnings + (appendix.warnings if appendix else []))))


def _static(*names: str) -> str:
    folder = resources.files(__package__) / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)
