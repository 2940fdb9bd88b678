"""Tells what differs between two fingerprints, and gives a short word diff of two texts."""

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
    """What differs, as far as `then` records it. `text` is the name to give the first hash."""
    found = _differing(
        {text: then.claim, "proof": then.proof}, {text: now.claim, "proof": now.proof}
    )
    # A text that was edited may call other macros, which is no further change. And a part of the
    # paper lacks what the preamble gives. So what only one side has is not always a change.
    same_text, same_extent = not found, then.extent == now.extent
    if same_text and set(now.cites) - set(then.cites):
        found["a reference leads to another step"] = (None, None)
    for name, (old, new) in _differing(then.macros, now.macros).items():
        if (old and new) or (same_text and (same_extent or (old and now.extent == "paper"))):
            found[DEFINITION + name] = (old, new)
    context = _differing(then.context, now.context)
    expansion = context.pop(EXPANSION, None)
    if not (same_text and same_extent):
        context.pop(HEADING, None)
    for name, hashes in context.items():
        if all(hashes) or (same_extent and (same_text or name in (LEAD_IN, CONDITIONS))):
            found[name] = hashes
    # The expansion differs after almost any change, so it is named only if nothing else is.
    if same_extent and not found and expansion and expansion[0]:
        found[EXPANSION] = expansion
    return found


def _differing(then: dict[str, str], now: dict[str, str]) -> Changes:
    return {n: (then.get(n), now.get(n)) for n in then | now if then.get(n) != now.get(n)}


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
                pieces += _run("[-%s-]", before[start:end]) + _run(
                    "{+%s+}", after[new_start:new_end]
                )
        if end < len(before):
            pieces.append("…")
    return " ".join(pieces)


def _run(marks: str, words: list[str]) -> list[str]:
    shown = words[:_LONGEST_RUN] + ["…"] * (len(words) > _LONGEST_RUN)
    return [marks % " ".join(shown)] if words else []
