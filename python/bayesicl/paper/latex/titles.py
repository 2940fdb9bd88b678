"""Labels that a text refers to, and titles such as "Proof of Theorem 3" that say no more."""

import re
from collections.abc import Collection, Iterator

from bayesicl.paper.latex.reader.stream import Stream, items
from bayesicl.paper.latex.reader.tokens import Token, source_of

_FILLER = re.compile(
    r"(?i)proofs?|of|for|the|theorem|lemma|corollary|proposition|thm|restate(d|ment)|[0-9]+"
    r"|[\s{}\[\]().,:~*-]|\\(text(bf|it|sc|sl|rm|sf|up|normal)|emph|em|bf|it|sc|rm|\w+shape|bfseries"
    r"|par|proof(name)?|phantomsection|(sub)*section|paragraph|q?quad|normalfont|ignorespaces"
    r"|item|mbox|newline|[hv]?phantom|null|hfil|strut|underline|texorpdfstring|[ ,;\\])"
)
_REFERENCE = re.compile(r"\\(?![sh]ref$)[a-zA-Z]*ref(range)?")
_WITH_IDLE_ARGUMENT = (r"\label", r"\vspace", r"\hspace", r"\addvspace", r"\begin", r"\end")


def labels_of(tokens: list[Token]) -> Iterator[str]:
    """The labels that `tokens` refer to with \\ref and its kin."""
    stream = Stream(tokens)
    for token in stream:
        yield from _referred_to(token, stream) or ()


def _referred_to(token: Token, stream: Stream) -> list[str] | None:
    if token.text == r"\hyperref":
        return items(stream.option())
    if not _REFERENCE.fullmatch(token.text):
        return None
    stream.accept("*")
    stream.option()
    count = 1 + token.text.endswith("range")
    return [label for _ in range(count) for label in items(stream.argument())]


def read_title(tokens: list[Token], labels: Collection[str]) -> tuple[list[str], bool]:
    """The labels that `tokens` name before they say anything else, and whether they never do.

    One of `labels` may also stand bare in brackets, as the argument of an environment does.
    """
    named: list[str] = []
    stream = Stream(tokens)
    for token in stream:
        bare = token.text in "{[" and re.match(r"([^{}\]]*)[}\]]", source_of(stream.upcoming(20)))
        if bare and bare[1].strip() in labels:
            named.append(source_of(stream.until(bare[0][-1], token)).strip())
        elif (referred := _referred_to(token, stream)) is not None:
            named += referred
        elif token.text in _WITH_IDLE_ARGUMENT:
            stream.accept("*")
            stream.argument()
        elif not _FILLER.fullmatch(token.text):
            return named, False
    return named, True
