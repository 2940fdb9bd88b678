"""Finds the labels that a text refers to, and reads titles such as "Proof of Theorem 3"."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from bayesicl.errors import InvalidInput
from bayesicl.paper.latex.reader.stream import Stream, items
from bayesicl.paper.latex.reader.tokens import Token, source_of

# The words, punctuation and formatting that a title may hold besides its labels.
_FILLER = re.compile(
    r"(?i)proofs?|of|for|the|theorem|lemma|corollary|proposition|thm|restate(d|ment)|[0-9]+"
    r"|[\s{}\[\]().,:~*-]|\\(text(bf|it|sc|sl|rm|sf|up|normal)|emph|em|bf|it|sc|rm|\w+shape|bfseries"
    r"|par|proof(name)?|phantomsection|(sub)*section|paragraph|q?quad|normalfont|ignorespaces"
    r"|item|mbox|newline|[hv]?phantom|null|hfil|strut|underline|texorpdfstring|[ ,;\\])"
)
_REFERENCE = re.compile(r"\\(?![sh]ref$)[a-zA-Z]*ref(range)?")
_WITH_UNPRINTED_ARGUMENT = (r"\label", r"\vspace", r"\hspace", r"\addvspace", r"\begin", r"\end")


def labels_of(tokens: list[Token]) -> Iterator[str]:
    r"""The labels that `tokens` refer to with \ref and its kin."""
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
    return items(stream.argument()) + items(stream.argument() if "range" in token.text else None)


def read_title(tokens: list[Token], labels: Collection[str]) -> tuple[list[str], bool]:
    """The labels that `tokens` name before any other words, and whether there are no other words.

    One of `labels` may also stand bare in brackets, as the argument of an environment does.
    """
    named = []
    stream = Stream(tokens)
    with suppress(InvalidInput):
        for token in stream:
            bare = token.text in "{[" and re.match(r"([^{}\]]*)[}\]]", stream.ahead(20))
            if bare and bare[1].strip() in labels:
                named.append(source_of(stream.until(bare[0][-1], token)).strip())
            elif (referred := _referred_to(token, stream)) is not None:
                named += referred
            elif token.text in _WITH_UNPRINTED_ARGUMENT:
                stream.accept("*")
                stream.argument()
            elif not _FILLER.fullmatch(token.text):
                return named, False
        return named, True
    return [], False
