"""What the author tells us: which text is accepted, and what has been renamed."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from bayesicl.errors import InvalidInput
from bayesicl.files import check_writable, write_atomically
from bayesicl.paper.audit import fingerprints
from bayesicl.paper.audit.fingerprints import Fingerprint, Fingerprints
from bayesicl.paper.audit.hashing import EMPTY, EXPANSION, hashes_of
from bayesicl.paper.audit.revision import Revision
from bayesicl.paper.latex.paper import describe_dangling
from bayesicl.paper.latex.passages import Step, result_of
from bayesicl.paper.latex.statements import FACTS
from bayesicl.paper.latex.titles import labels_of


def accepted_for(paper: Path, chosen: Path | None = None) -> tuple[Fingerprints, Path | None]:
    """The `chosen` fingerprints, else those beside the paper, else ours; and their file."""
    path = chosen or fingerprints.beside(paper)
    if chosen or path.exists():
        return fingerprints.load(path), path
    return fingerprints.shipped(), None


def declare(
    path: Path, accepted: Fingerprints, renames: Collection[str], new: Collection[str]
) -> Fingerprints:
    """Take note of each OLD=NEW of a label or a step, and of new steps. No text is accepted."""
    pairs = [_pair(rename) for rename in renames]
    of_steps = {old: now for old, now in pairs if old in accepted.steps}
    of_labels = {old: now for old, now in pairs if old not in of_steps}
    earlier = {theirs: ours for ours, theirs in accepted.renamed.items()}
    renamed = accepted.renamed | {earlier.get(old, old): now for old, now in of_labels.items()}
    labels = {*renamed, *FACTS, *map(result_of, accepted.steps)}
    if len({renamed.get(label, label) for label in labels}) < len(labels):
        raise InvalidInput("--rename gives two labels the same name")
    renamed = {old: now for old, now in renamed.items() if old != now}
    revision = Revision(path, accepted.model_copy(update={"renamed": renamed}))
    _check_labels(revision, of_labels)
    steps, known_new = dict(accepted.steps), set(accepted.new)
    for ours, theirs in of_steps.items():
        text = "".join(revision.hasher.unnumbered(_step(revision, theirs)))
        steps = {
            s: _updated(e, declared=None) if e.declared == text else e for s, e in steps.items()
        }
        steps[ours] = _updated(steps[ours], declared=text)
    for theirs in new:
        known_new |= _marks(revision, _step(revision, theirs))
        if taken := revision.ids.get(theirs):
            steps[taken] = _updated(fingerprints.shipped().steps[taken], dropped=True)
    update = {"steps": steps, "new": tuple(sorted(known_new))}
    return revision.accepted.model_copy(update=update)


def _pair(rename: str) -> tuple[str, str]:
    old, _, new = map(str.strip, rename.partition("="))
    if not old or not new:
        raise InvalidInput(f"--rename takes OLD=NEW, such as thm:risk=thm:main; got {rename!r}")
    return old, new


def _check_labels(revision: Revision, renames: Mapping[str, str]) -> None:
    paper = revision.paper
    known = {*paper.labels, *paper.results, *labels_of(paper.document.tokens)}
    for old, new in renames.items():
        if new not in known:
            raise InvalidInput(f"--rename {old}={new}: the paper has no label {new}")


def _step(revision: Revision, theirs: str) -> Step:
    if theirs not in revision.paper.steps:
        raise InvalidInput(f"the paper has no step {theirs}")
    return revision.paper.steps[theirs]


def _marks(revision: Revision, step: Step) -> set[str]:
    return set(revision.hasher.unnumbered(step)) - {EMPTY}


def _updated(entry: Fingerprint, **fields: object) -> Fingerprint:
    return entry.model_copy(update=fields)


def accept(revision: Revision, only: Collection[str] = ()) -> Fingerprints:
    """The record with the paper's text accepted: all of it, or `only` some steps and statements.

    A missing step keeps its earlier fingerprint, and a new one gets none: Lean has not seen it.
    """
    if revision.paper.dangling:
        raise InvalidInput(describe_dangling(revision.paper.dangling[0]))
    items = [*revision.current, *revision.deleted]
    # The ledger's id comes first, since that is the one that the audit lists.
    chosen = [o if o in items else revision.ids.get(o) or revision.labels.ours(o) for o in only]
    for item in chosen:
        if item not in items:
            raise InvalidInput(
                f"--only {item}: no such step or statement can be accepted. Give an id that the "
                "audit lists as changed; a missing or an added step needs a change to the Lean"
            )
    earlier = revision.accepted
    steps = {s: _updated(e, dropped=s in revision.missing) for s, e in earlier.steps.items()}
    statements = dict(earlier.statements)
    for item in chosen or items:
        if item in revision.deleted:
            del statements[item]
        else:
            table = steps if item in steps else statements
            table[item] = _accepted(revision, item, table.get(item))
    new = {mark for step in revision.added for mark in _marks(revision, step)}
    extent = earlier.extent if only or earlier.extent == "paper" else revision.hasher.extent
    return earlier.model_copy(
        update={
            "steps": steps,
            "statements": statements,
            "extent": extent,
            "new": tuple(sorted(new)),
        }
    )


def _accepted(revision: Revision, item: str, then: Fingerprint | None) -> Fingerprint:
    now, found = revision.current[item], revision.changes.get(item, {})
    if then is None:
        return now
    of_meaning = any(
        any(hashes) for name, hashes in found.items() if name not in ("claim", "proof")
    )
    now = _updated(now, revised=then.revised or of_meaning)
    if then.declared and item in revision.steps:
        now = _updated(now, declared="".join(revision.hasher.unnumbered(revision.steps[item])))
    if now.extent == "part" and then.extent != "part" and (then.extent or then.macros):
        # The preamble is out of sight, so what was recorded of it stays.
        context = then.context | {n: h for n, h in now.context.items() if n != EXPANSION}
        return _updated(now, extent=then.extent, context=context, macros=then.macros | now.macros)
    return now


class _Texts(BaseModel):
    format: Literal["bayesicl-recorded-text/1"]
    texts: dict[str, str]


def _text_file(paper: Path) -> Path:
    return paper.parent / f"{paper.stem}.recorded-text.json"


def recorded_texts(paper: Path) -> dict[str, str] | None:
    """The text behind each recorded hash; None if a file that is not ours stands in its place."""
    try:
        return _Texts.model_validate_json(_text_file(paper).read_text(encoding="utf-8-sig")).texts
    except FileNotFoundError:
        return {}
    except (OSError, ValidationError, UnicodeDecodeError):
        return None


def texts_of(paper: Path, accepted: Fingerprints) -> dict[str, str]:
    """The text behind each hash of an earlier copy, which may still have the ledger's labels."""
    try:
        return Revision(paper, accepted).hasher.texts
    except InvalidInput:
        if not accepted.renamed:
            raise
    return Revision(paper, accepted.model_copy(update={"renamed": {}})).hasher.texts


def store(accepted: Fingerprints, path: Path, paper: Path, texts: Mapping[str, str]) -> None:
    """Write the fingerprints to `path`. If that is beside the paper, keep the text for diffs too.

    The text never leaves the paper's folder, since fingerprints may be kept where it may not.
    """
    earlier = recorded_texts(paper)
    keeps_text = earlier is not None and path.parent.resolve() == paper.parent.resolve()
    if keeps_text:
        check_writable(_text_file(paper))
    fingerprints.save(accepted, path)
    if keeps_text:
        known = {**(earlier or {}), **texts}
        wanted = hashes_of([*accepted.steps.values(), *accepted.statements.values()])
        kept = {digest: known[digest] for digest in sorted(wanted & known.keys())}
        stored = _Texts(format="bayesicl-recorded-text/1", texts=kept)
        write_atomically(_text_file(paper), f"{stored.model_dump_json(indent=1)}\n".encode())
