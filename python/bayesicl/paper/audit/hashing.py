"""Take the fingerprints of a paper's text. Layout, comments and files play no part."""

import hashlib
import re
from collections.abc import Iterable, Mapping

from bayesicl.paper.audit.fingerprints import Extent, Fingerprint
from bayesicl.paper.latex.paper import Paper
from bayesicl.paper.latex.passages import Passage, Statement, Step
from bayesicl.paper.latex.reader.candidates import Candidates
from bayesicl.paper.latex.reader.names import UNREAD, names_in
from bayesicl.paper.latex.reader.scan import Candidate
from bayesicl.paper.latex.reader.tokens import Token, source_of, spelling_of

DEFINITION = "definition of "
LEAD_IN = "words before the proof"
CONDITIONS = "conditions around it"
EXPANSION = "text with its macros expanded"
HEADING = "heading"
EMPTY = hashlib.sha256().hexdigest()[:16]

_NUMBERS = re.compile(r"\\sref \{\d+\}\{\d+\}")


class Labels:
    """Translates between the ledger's labels and those of a paper that has renamed some."""

    def __init__(self, renamed: Mapping[str, str]) -> None:
        self._theirs = renamed
        # A label that the paper has given up may come to mean something else there.
        self._ours = {old: f"{old}'" for old in renamed} | {b: a for a, b in renamed.items()}
        choices = "|".join(map(re.escape, self._ours)) or "(?!)"
        self._in_text = re.compile(rf"(?<=[{{\[,=])(?:{choices})(?=[}}\],])")

    def ours(self, label: str) -> str:
        """The ledger's name for a label of the paper."""
        return self._ours.get(label, label)

    def theirs(self, label: str) -> str:
        """The paper's name for a label of the ledger."""
        return self._theirs.get(label, label)

    def translate(self, spelling: str) -> str:
        """A text with the ledger's labels in place of the paper's."""
        return self._in_text.sub(lambda label: self._ours[label[0]], spelling)


class Hasher:
    """Hashes the text of one paper. `ids` gives the ledger's id of each step that has one."""

    def __init__(self, paper: Paper, labels: Labels) -> None:
        self._paper, self._labels, self._document = paper, labels, paper.document
        self._candidates = Candidates(paper.document.folder, paper.document.has_preamble)
        self.extent: Extent = "paper" if paper.document.has_preamble else "part"
        # What each hash was taken of, as a person would read it.
        self.texts: dict[str, str] = {}
        self._read_at = paper.document.transcript.commands()
        self._literal: dict[Step, tuple[str, str]] = {}
        self._unnumbered: dict[Step, tuple[str, str]] = {}

    def text(self, step: Step, ids: Mapping[str, str]) -> tuple[str, str]:
        """The claim and the proof, with each reference numbered as in the ledger."""
        if not self._paper.references[step.id]:
            return self.unnumbered(step)
        renumbered: dict[int, str] = {}
        for reference in self._paper.references[step.id]:
            if reference.target and not reference.problem:
                ours = self._name(reference.target, ids).rpartition("/")[2].split(".")
                if (len(ours), ours[-1]) != (reference.level, str(reference.number)):
                    start = reference.token.position
                    renumbered |= dict.fromkeys(range(start, reference.end + 1), "")
                    renumbered[start] = rf"\sref {{{len(ours)}}}{{{ours[-1]}}}"
        claim, proof = (self._written(passage) for passage in (step.claim, step.proof))
        return self._pair(step, claim, proof, renumbered)

    def literal(self, step: Step) -> tuple[str, str]:
        """As format 1 has them: with the paper's own numbers, and with text that is silent."""
        if step not in self._literal:
            at = self._document.transcript.at
            claim, proof = (at(p.positions, with_silent=True) for p in (step.claim, step.proof))
            self._literal[step] = self._pair(step, claim, proof, {})
        return self._literal[step]

    def unnumbered(self, step: Step) -> tuple[str, str]:
        """The claim and the proof without the numbers of their references."""
        if step not in self._unnumbered:
            numbers = {
                position: ""
                for reference in self._paper.references[step.id]
                for position in range(reference.token.position + 1, reference.end + 1)
            }
            claim, proof = (self._written(passage) for passage in (step.claim, step.proof))
            self._unnumbered[step] = self._pair(step, claim, proof, numbers)
        return self._unnumbered[step]

    def step(self, step: Step, ids: Mapping[str, str]) -> Fingerprint:
        """The whole fingerprint of a step, but for its place."""
        claim, proof = self.text(step, ids)
        # What a hook on the environment prints sets the scene, as the lead-in does.
        frame = ("proof", r"\proof") if step.path == (1,) else ()
        macros, context = self._meaning(step.opener, [step.claim, step.proof], step.lead_in, frame)
        return Fingerprint(
            claim=claim,
            proof=proof,
            macros=macros,
            cites=tuple(self._name(cited, ids) for cited in self._paper.cited_steps(step)),
            results=tuple(map(self._labels.ours, self._paper.cited_results(step))),
            extent=self.extent,
            context=context,
        )

    def statement(self, statement: Statement) -> Fingerprint:
        """The fingerprint of a statement. Its own label is no part of it."""
        written = self._written(statement.whole)
        own = rf"\label {{{statement.label}}}"
        frame = names_in(statement.heading)
        macros, context = self._meaning(statement.opener, [statement.whole], [], frame, own)
        context[HEADING] = self._digest(statement.heading.lower(), statement.heading)
        claim = self._digest(spelling_of(written).replace(own, ""), source_of(written))
        return Fingerprint(claim=claim, macros=macros, extent=self.extent, context=context)

    def excuses(self, macro: str, recorded: str, now: Fingerprint) -> bool:
        """Whether format 1 would have this hash of `macro` with no edit, though `now` has another.

        It covers macros in text that prints nothing. It also takes the last definition for the
        one in force, whatever group or test stands around that, unless the test is a flag.
        """
        candidates = self._candidates.of(macro)
        if not candidates or now.macros.get(macro) == recorded:
            return False
        return DEFINITION + macro not in now.context or any(
            _hash(self._labels.translate(last.definition)) == recorded
            and last.rests_on.isdisjoint(self._document.flags)
            for last in [candidate for candidate in candidates if candidate.is_read][-1:]
        )

    def has_rivals(self, macro: str) -> bool:
        """Whether more defines `macro` than the one definition of which format 1 has a hash."""
        return len(self._candidates.of(macro)) > 1

    def _name(self, step: str, ids: Mapping[str, str]) -> str:
        """The ledger's id, or for a new step a name that no renumbering changes."""
        return ids.get(step) or f"new/{self.unnumbered(self._paper.steps[step])[0]}"

    def _written(self, passage: Passage) -> list[Token]:
        return self._document.transcript.at(passage.positions)

    def _pair(
        self, step: Step, claim: list[Token], proof: list[Token], replaced: Mapping[int, str]
    ) -> tuple[str, str]:
        def digest(prefix: str, tokens: list[Token]) -> str:
            spelling = "".join(replaced.get(token.position, token.spelling) for token in tokens)
            return self._digest(prefix + spelling, prefix + source_of(tokens))

        return digest(r"\qedstep " * step.is_qed, claim), digest("", proof)

    def _meaning(
        self,
        opener: Token,
        passages: list[Passage],
        lead_in: list[Token],
        frame: Iterable[str],
        without: str = "",
    ) -> tuple[dict[str, str], dict[str, str]]:
        """The macros in force, and the context."""
        document = self._document
        positions = [position for passage in passages for position in passage.positions]
        written = document.transcript.at(positions)
        printed = {token.position for token in written}
        calls = {
            name: macro
            for position in positions
            for name, macro in document.calls.get(position, {}).items()
            # A macro that prints nothing matters only if another of its candidates might.
            if position in printed or len(self._candidates.of(name)) > 1
        }
        doubts = " ".join(document.doubts.get(opener.position, []))
        around = "".join(rf"\begin{{{e}}}" for e in document.surroundings.get(opener.position, []))
        names = names_in(f"{source_of(written)} {source_of(lead_in)} {doubts} {around}")
        if not document.unfollowed_at.isdisjoint(positions):
            names.add(UNREAD)
        context, behind = {}, self._candidates.behind(names.union(calls, frame))
        for name, candidates in behind.items():
            context[_described(name)] = self._digest(
                "\n".join(candidate.spelling for candidate in candidates),
                " ".join(candidate.text for candidate in candidates),
            )
            unread = sum(not candidate.is_read for candidate in candidates)
            if unread and document.has_preamble and name != UNREAD:
                remark = f"{unread} in files that are not loaded"
                context[f"use of the {_described(name)}"] = self._digest(remark, remark)
        if lead_in:
            context[LEAD_IN] = self._digest(spelling_of(lead_in), source_of(lead_in))
        if doubts:
            context[CONDITIONS] = self._digest(doubts.replace(" ", ""), doubts)
        expanded = [token for passage in passages for token in passage.tokens]
        spelling = _NUMBERS.sub("", _in_words(expanded)).replace(without, "")
        order = self._order(behind, opener.position, max(positions, default=opener.position))
        context[EXPANSION] = self._digest(spelling + order, source_of(expanded))
        macros = {n: self._digest(m.spelling, source_of(m.body)) for n, m in calls.items()}
        return macros, context

    def _order(self, behind: Mapping[str, list[Candidate]], start: int, end: int) -> str:
        """The order in which a text and its definitions are read, wherever that may matter.

        It may for a name with several definitions, for one that may copy such a name as \\edef
        does, and for a definition that comes after the text has begun.
        """
        defined = {name: found for name, found in behind.items() if _described(name) != name}
        rivals = {name for name, candidates in defined.items() if len(candidates) > 1}
        events = [
            (position, name)
            for name, candidates in defined.items()
            for candidate in candidates
            if candidate.place and (position := self._read_at.get(candidate.place)) is not None
            if name in rivals or rivals & candidate.rests_on or position > start
        ]
        text = [(start, "begins"), (end, "ends")] if events else []
        return "".join(f"\n{name}" for _, name in sorted(events + text))

    def _digest(self, spelling: str, text: str) -> str:
        digest = _hash(self._labels.translate(spelling))
        self.texts[digest] = " ".join(text.split())
        return digest


def _hash(spelling: str) -> str:
    return hashlib.sha256(spelling.encode()).hexdigest()[:16]


def _in_words(tokens: list[Token]) -> str:
    """The spelling, with the spaces that tell "a symmetric" from "asymmetric", and 2 3 from 23."""
    pieces, spaced = [""], False
    for token in tokens:
        if token.spelling:
            pair = pieces[-1], token.spelling
            words = all(map(str.isalpha, pair)) and max(map(len, pair)) > 2
            parts = spaced and (words or (pair[0][-1:].isdigit() and pair[1][0].isdigit()))
            pieces += [" "] * parts + [token.spelling]
        spaced = not token.spelling
    return "".join(pieces)


def _described(name: str) -> str:
    return (
        name
        if name.startswith(("calls of ", "loading of ", "use of ", UNREAD))
        else DEFINITION + name
    )


def hashes_of(entries: Iterable[Fingerprint]) -> set[str]:
    """Every hash in `entries`."""
    return {
        digest
        for entry in entries
        for digest in (entry.claim, entry.proof, *entry.macros.values(), *entry.context.values())
    }
