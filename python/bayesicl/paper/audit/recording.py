"""Brings the record up to date with what the author accepts and declares, and stores it."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from bayesicl.errors import InvalidInput
from bayesicl.files import check_writable, write_atomically
from bayesicl.paper.audit import fingerprints
from bayesicl.paper.audit.fingerprints import Fingerprint, Fingerprints
from bayesicl.paper.audit.hashing import EMPTY, EXPANSION
from bayesicl.paper.audit.revision import Revision
from bayesicl.paper.latex.passages import result_of
from bayesicl.paper.latex.statements import FACTS
from bayesicl.paper.latex.titles import labels_of


def accepted_for(paper: Path, chosen: Path | None = None) -> tuple[Fingerprints, Path | None]:
    """The record and its file: the `chosen` one, else the one beside the paper, else ours."""
    path = chosen or fingerprints.beside(paper)
    if chosen or path.exists():
        return fingerprints.load(path), path
    return fingerprints.shipped(), None


def declare(
    path: Path,
    record: Fingerprints,
    renames: Collection[str],
    new: Collection[str],
    left_out: Collection[str],
) -> Fingerprints:
    """Add to the record what the author declares with --rename, --new and --leave-out.

    This accepts no change to the text.
    """
    pairs = dict(map(_pair, renames))
    of_labels = {old: now for old, now in pairs.items() if old not in record.steps}
    earlier = {theirs: ours for ours, theirs in record.renamed.items()}
    renamed = record.renamed | {earlier.get(old, old): now for old, now in of_labels.items()}
    labels = {*renamed, *FACTS, *map(result_of, record.steps)}
    if len({renamed.get(label, label) for label in labels}) < len(labels):
        raise InvalidInput("--rename gives two labels the same name")
    files = {name.removesuffix(".tex") for name in left_out}
    record = record.replace(
        renamed={old: now for old, now in renamed.items() if old != now},
        left_out=tuple(sorted(files.union(record.left_out))),
    )
    revision = Revision(path, record)
    paper, steps, known_new = revision.paper, dict(record.steps), set(record.new)
    if unknown := files - paper.document.unread.keys():
        raise InvalidInput(f"--leave-out {min(unknown)}: the audit has not asked for such a file")
    for old, now in pairs.items():
        if old in steps:
            text = "".join(_hashes(revision, now))
            steps |= {s: e.replace(declared=None) for s, e in steps.items() if e.declared == text}
            steps[old] = steps[old].replace(declared=text)
        elif now not in {*paper.labels, *paper.results, *labels_of(paper.document.tokens)}:
            raise InvalidInput(f"--rename {old}={now}: the paper has no label {now}")
    for theirs in new:
        known_new.update(_hashes(revision, theirs))
        if taken := revision.ids.get(theirs):
            steps[taken] = fingerprints.shipped().steps[taken].replace(dropped=True)
    return record.replace(steps=steps, new=tuple(sorted(known_new - {EMPTY})))


def _pair(rename: str) -> tuple[str, str]:
    old, _, new = map(str.strip, rename.partition("="))
    if not old or not new:
        raise InvalidInput(f"--rename takes OLD=NEW, such as thm:risk=thm:main; got {rename!r}")
    return old, new


def _hashes(revision: Revision, theirs: str) -> tuple[str, str]:
    """The hashes by which the paper's step `theirs` is known, whatever its number becomes."""
    if theirs not in revision.paper.steps:
        raise InvalidInput(f"the paper has no step {theirs}")
    return revision.hasher.unnumbered(revision.paper.steps[theirs])


def confirm(revision: Revision, applied: list[str], compared: list[str]) -> Fingerprints:
    """The record with the steps `applied` and the statements `compared` accepted and confirmed."""
    if "all" in compared:
        compared = list(revision.statements) or compared
    steps = {*revision.steps, *revision.ids}
    if not steps.issuperset(applied) or steps.intersection(compared):
        raise InvalidInput("--applied takes the id of a step, and --compared a statement's label")
    return accept(revision, applied + compared, confirmed=True)


def accept(revision: Revision, only: Collection[str] = (), confirmed: bool = False) -> Fingerprints:
    """The record with the paper's text accepted: all of it, or `only` some steps and statements.

    A missing step keeps its earlier fingerprint, and a new one gets none: Lean has not seen it.
    """
    for reference in revision.paper.dangling:
        raise InvalidInput(reference.complaint)
    record, items = revision.accepted, [*revision.current, *revision.deleted]
    steps = {s: entry.replace(dropped=s in revision.missing) for s, entry in record.steps.items()}
    statements = dict(record.statements)
    for name in dict.fromkeys(only or items):
        # The ledger's id comes first, since that is the one that the audit lists.
        item = name if name in items else revision.ids.get(name) or revision.labels.ours(name)
        if item in revision.deleted:
            statements.pop(item, None)
        elif item in items:
            table = steps if item in steps else statements
            is_confirmed = confirmed or revision.is_confirmed(item)
            table[item] = _accepted(revision, item).replace(confirmed=is_confirmed)
        else:
            raise InvalidInput(
                f"{name}: no such step or statement can be accepted. Give an id that the audit "
                "lists; a missing or an added step needs a change to the Lean"
            )
    new = {digest for step in revision.added for digest in _hashes(revision, step)}
    return record.replace(
        steps=steps,
        statements=statements,
        extent=record.extent if only or record.extent == "paper" else revision.hasher.extent,
        new=tuple(sorted(new - {EMPTY})),
    )


def _accepted(revision: Revision, item: str) -> Fingerprint:
    """The fingerprint to store for `item`: its present one, plus what only the record knows."""
    now, then = revision.current[item], revision.accepted.entries.get(item)
    if then is None:
        return now
    changes = revision.changes.get(item, {})
    of_meaning = any(any(changes[name]) for name in changes.keys() - {"claim", "proof"})
    now = now.replace(revised=then.revised or of_meaning)
    if then.declared:
        now = now.replace(declared="".join(_hashes(revision, revision.steps[item].id)))
    if now.extent == "part" and then.extent != "part" and (then.extent or then.macros):
        # The preamble is out of sight, so what was recorded of it stays.
        context = then.context | {n: h for n, h in now.context.items() if n != EXPANSION}
        return now.replace(extent=then.extent, context=context, macros=then.macros | now.macros)
    return now


class _Texts(BaseModel):
    format: Literal["bayesicl-recorded-text/1"]
    texts: dict[str, str]


def _text_file(paper: Path) -> Path:
    return paper.parent / f"{paper.stem}.recorded-text.json"


def recorded_texts(paper: Path) -> dict[str, str] | None:
    """The stored text of each recorded hash. None if some other file has the name of that store."""
    try:
        return _Texts.model_validate_json(_text_file(paper).read_text(encoding="utf-8-sig")).texts
    except FileNotFoundError:
        return {}
    except (OSError, ValidationError, UnicodeDecodeError):
        return None


def texts_of(paper: Path, record: Fingerprints) -> dict[str, str]:
    """The text behind each hash of an earlier copy, which may still have the ledger's labels."""
    try:
        return Revision(paper, record).hasher.texts
    except InvalidInput:
        if not record.renamed:
            raise
    return texts_of(paper, record.replace(renamed={}))


def store(record: Fingerprints, path: Path, paper: Path, texts: Mapping[str, str]) -> None:
    """Write the record to `path`. If that is beside the paper, keep the text for diffs too.

    A record elsewhere may be public, so no text of the paper is stored with it.
    """
    earlier, text_file = recorded_texts(paper), _text_file(paper)
    if earlier is None or path.parent.resolve() != paper.parent.resolve():
        fingerprints.save(record, path)
        return
    check_writable(text_file)
    fingerprints.save(record, path)
    wanted = {
        digest
        for entry in record.entries.values()
        for digest in (entry.claim, entry.proof, *entry.macros.values(), *entry.context.values())
    }
    kept = {
        digest: text for digest, text in sorted({**earlier, **texts}.items()) if digest in wanted
    }
    stored = _Texts(format="bayesicl-recorded-text/1", texts=kept)
    write_atomically(text_file, f"{stored.model_dump_json(indent=1)}\n".encode())
