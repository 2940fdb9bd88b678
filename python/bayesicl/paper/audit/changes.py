"""What differs between two fingerprints, and a short word diff of it."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from bayesicl.paper.audit.fingerprints import Fingerprint
from bayesicl.paper.audit.hashing import CONDITIONS, DEFINITION, EXPANSION, HEADING, LEAD_IN

Changes = dict[str, tuple[str | None, str | None]]
"""For each thing that differs, its hash then and now."""

_WORDS_AROUND = 4
_LONGEST_RUN = 30
_MOST_EDITS = 6
_MOST_WORDS = 2_000


def between(then: Fingerprint, now: Fingerprint, text: str = "claim") -> Changes:
    """What differs, as far as `then` records it. `text` is the name for the first hash."""
    found: Changes = {text: (then.claim, now.claim), "proof": (then.proof, now.proof)}
    found = {name: hashes for name, hashes in found.items() if hashes[0] != hashes[1]}
    # A text that was edited calls other macros, which is no further change.
    same_text = not found
    alike = then.extent == now.extent
    if same_text and set(now.cites) - set(then.cites):
        found["a reference leads to another step"] = (None, None)
    for name in then.macros | now.macros:
        old, new = then.macros.get(name), now.macros.get(name)
        is_gone = old and now.extent == "paper"
        if old != new and ((old and new) or (same_text and (alike or is_gone))):
            found[DEFINITION + name] = (old, new)
    for name in then.context | now.context:
        old, new = then.context.get(name), now.context.get(name)
        in_one = same_text or name in (LEAD_IN, CONDITIONS)
        # Without the preamble, we do not know how an environment is headed.
        is_known = name != EXPANSION and (name != HEADING or (alike and same_text))
        if old != new and is_known and ((old and new) or (alike and in_one)):
            found[name] = (old, new)
    old, new = then.context.get(EXPANSION), now.context.get(EXPANSION)
    if alike and not found and old and old != new:
        found[EXPANSION] = (old, new)
    return found


def word_diff(old: str, new: str) -> str:
    """The words that differ, with a few around them.

    >>> word_diff("a b c d e is nonincreasing in m", "a b c d e is increasing in m")
    '… c d e is [-nonincreasing-] {+increasing+} in m'
    """
    before, after = old.split(), new.split()
    matcher = SequenceMatcher(None, before, after, autojunk=len(after) > _MOST_WORDS)
    edits = list(matcher.get_grouped_opcodes(_WORDS_AROUND))
    pieces = ["…"] if edits and edits[0][0][1] else []
    for edit in edits[:_MOST_EDITS]:
        for kind, start, end, new_start, new_end in edit:
            if kind == "equal":
                pieces += before[start:end]
            else:
                pieces += _run("[-", before[start:end], "-]")
                pieces += _run("{+", after[new_start:new_end], "+}")
        if edit[-1][2] < len(before):
            pieces.append("…")
    return " ".join(pieces)


def _run(opener: str, words: list[str], closer: str) -> Iterator[str]:
    if words:
        yield opener + " ".join(words[:_LONGEST_RUN]) + " …" * (len(words) > _LONGEST_RUN) + closer
