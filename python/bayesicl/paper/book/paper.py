"""Where the author's text goes in the page."""

import re

from markupsafe import Markup, escape

from bayesicl.paper.audit.manuscript import Manuscript, Text


class Paper:
    """The author's steps and statements, by their ids in the book. Empty with no manuscript."""

    def __init__(self, manuscript: Manuscript | None) -> None:
        self.manuscript = manuscript
        self.steps = manuscript.steps if manuscript else {}
        self.statements = manuscript.statements if manuscript else {}
        self.new_steps = manuscript.new_steps if manuscript else []
        self.texts = [*self.statements.values(), *self.steps.values(), *self.new_steps]
        missing = manuscript.missing if manuscript else []
        unchecked = [text for text in self.texts if text.standing in ("changed", "new")]
        self._differing = [*missing, *map(_position, unchecked)]

    def standing(self, standing: str) -> list[Text]:
        """The steps and statements with this standing, such as "changed" or "new"."""
        return [text for text in self.texts if text.standing == standing]

    def definitions(self) -> list[Text]:
        """The paper's definitions, and the equations and lemmas that its statements cite."""
        return [text for text in self.statements.values() if text.kind in ("definition", "cited")]

    def new_steps_at(self, relation: str, step: str) -> list[Text]:
        """The new steps that come "after" a step at its level, or first "within" it."""
        return [text for text in self.new_steps if _slot(text) == (relation, step)]

    def differs_below(self, item: str) -> bool:
        """Whether a result or a step has a substep that is changed, new or gone."""
        return any(other.startswith((f"{item}/", f"{item}.")) for other in self._differing)


def _slot(text: Text) -> tuple[str, str]:
    if text.after is None:
        return "within", text.result
    result, _, number = text.after.rpartition("/")
    earlier, level = number.split("."), text.number.count(".") + 1
    if len(earlier) < level:
        return "within", text.after
    return "after", f"{result}/{'.'.join(earlier[:level])}"


def _position(text: Text) -> str:
    if text.standing != "new":
        return text.id
    relation, step = _slot(text)
    return step if relation == "after" else f"{step}/"


def marked_diff(diff: str) -> Markup:
    """A word diff as HTML.

    >>> print(marked_diff("is [-<-] {+at most+} 1"))
    is <del>&lt;</del> <ins>at most</ins> 1
    """
    html = re.sub(r"(?<!\S)\[-(.*?)-\](?!\S)", r"<del>\1</del>", str(escape(diff)))
    return Markup(re.sub(r"(?<!\S)\{\+(.*?)\+\}(?!\S)", r"<ins>\1</ins>", html))
