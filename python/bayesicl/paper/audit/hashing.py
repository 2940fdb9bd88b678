"""Takes the fingerprints of a paper's text. Layout, comments and the split into files play no part.

Users have stored these hashes, so what each one is taken of must never change.
"""

import hashlib
import re
from collections.abc import Iterable, Mapping
from functools import cache, partial

from bayesicl.paper.audit.definitions.candidates import Candidates
from bayesicl.paper.audit.definitions.names import UNREAD, names_in
from bayesicl.paper.audit.definitions.scan import Candidate
from bayesicl.paper.audit.fingerprints import Extent, Fingerprint
from bayesicl.paper.latex.paper import Paper
from bayesicl.paper.latex.passages import Passage, Statement, Step, number_of, result_of
from bayesicl.paper.latex.reader.tokens import Token, source_of, spelling_of

# The keys of a fingerprint's context, which are also how the audit describes a change.
DEFINITION = "definition of "
LEAD_IN = "words before the proof"
CONDITIONS = "conditions around it"
EXPANSION = "text with its macros expanded"
HEADING = "heading"

EMPTY = hashlib.sha256().hexdigest()[:16]

_NUMBERS = re.compile(r"\\sref \{\d+\}\{\d+\}")
_NOT_A_DEFINITION = ("calls of ", "loading of ", "use of ", UNREAD)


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

    def their_step(self, step: str) -> str:
        """A step's id in the ledger, with the paper's name for its result."""
        return f"{self.theirs(result_of(step))}/{number_of(step)}"

    def translate(self, spelling: str) -> str:
        """A text with the ledger's labels in place of the paper's."""
        return self._in_text.sub(lambda label: self._ours[label[0]], spelling)


class Hasher:
    """Hashes the text of one paper.

    Where a method takes `ids`, that is the ledger's id of each step that has one, by the step's id
    in the paper.
    """

    def __init__(self, paper: Paper, labels: Labels) -> None:
        self._paper, self._labels, self._document = paper, labels, paper.document
        self.candidates = Candidates(paper.document)
        self.extent: Extent = "paper" if paper.document.has_preamble else "part"
        # What each hash was taken of, as a person would read it.
        self.texts: dict[str, str] = {}
        # The position at which each command was first read, by its file and its offset there.
        self._read_at = {
            (token.source.path, token.offset): token.position
            for token in reversed(paper.document.written)
            if token.is_command and not token.depth
        }
        self.unnumbered = cache(self._unnumbered)
        # A step's hashes as format 1 has them: with the paper's own numbers, and with silent text.
        self.literal = cache(partial(self._pair, replaced={}, with_silent=True))

    def text(self, step: Step, ids: Mapping[str, str]) -> tuple[str, str]:
        """The hashes of the claim and the proof, with each reference numbered as in the ledger."""
        if not self._paper.references[step.id]:
            return self.unnumbered(step)
        renumbered: dict[int, str] = {}
        for reference in self._paper.references[step.id]:
            if reference.target and not reference.problem:
                ours = number_of(self._name(reference.target, ids)).split(".")
                if (len(ours), ours[-1]) != (reference.level, str(reference.number)):
                    start = reference.token.position
                    renumbered |= dict.fromkeys(range(start, reference.end + 1), "")
                    renumbered[start] = rf"\sref {{{len(ours)}}}{{{ours[-1]}}}"
        return self._pair(step, renumbered)

    def _unnumbered(self, step: Step) -> tuple[str, str]:
        """The hashes of the claim and the proof without the numbers of their references."""
        numbers = {
            position: ""
            for reference in self._paper.references[step.id]
            for position in range(reference.token.position + 1, reference.end + 1)
        }
        return self._pair(step, numbers)

    def step(self, step: Step, ids: Mapping[str, str]) -> Fingerprint:
        """The fingerprint of a step, without `under` and `after`, which `Revision` fills in."""
        claim, proof = self.text(step, ids)
        # What a hook on the environment prints sets the scene, as the lead-in does.
        frame = ("proof", r"\proof") if step.path == (1,) else ()
        macros, context = self._meaning(step.opener, step.passage, step.lead_in, frame)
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
        passage, heading = statement.passage, statement.heading
        written, own = self._document.at(passage.positions), rf"\label {{{statement.label}}}"
        macros, context = self._meaning(statement.opener, passage, [], names_in(heading), own)
        context[HEADING] = self._digest(heading.lower(), heading)
        claim = self._digest(spelling_of(written).replace(own, ""), source_of(written))
        return Fingerprint(claim=claim, macros=macros, extent=self.extent, context=context)

    def is_artefact_of_format_1(self, macro: str, recorded: str, now: Fingerprint) -> bool:
        """Whether `macro` only seems to have changed, because its record is of format 1.

        Format 1 differs in two ways. It also hashes the macros in text that prints nothing. And it
        takes a macro's last definition to be in force, even inside a group or a conditional, unless
        the condition is a flag.
        """
        candidates = self.candidates.of(macro)
        if not candidates or now.macros.get(macro) == recorded:
            return False
        return DEFINITION + macro not in now.context or any(
            self._hash(last.spelling.partition("\0")[0]) == recorded
            and last.rests_on.isdisjoint(self._document.flags)
            for last in [candidate for candidate in candidates if candidate.is_read][-1:]
        )

    def _name(self, step: str, ids: Mapping[str, str]) -> str:
        """The ledger's id, or for a new step a name that no renumbering changes."""
        return ids.get(step) or "new/" + self.unnumbered(self._paper.steps[step])[0]

    def _pair(
        self, step: Step, replaced: Mapping[int, str], with_silent: bool = False
    ) -> tuple[str, str]:
        """Hash the claim and the proof. `replaced` gives other spellings for some positions."""

        def digest(passage: Passage, prefix: str = "") -> str:
            tokens = self._document.at(passage.positions, with_silent)
            spelling = "".join(replaced.get(token.position, token.spelling) for token in tokens)
            return self._digest(prefix + spelling, prefix + source_of(tokens))

        return digest(step.claim, r"\qedstep " * step.is_qed), digest(step.proof)

    def _meaning(
        self,
        opener: Token,
        passage: Passage,
        lead_in: list[Token],
        frame: Iterable[str],
        without: str = "",
    ) -> tuple[dict[str, str], dict[str, str]]:
        """The `macros` and the `context` of a fingerprint.

        `frame` names further commands whose definitions affect the passage. `without` is text to
        leave out of the hash of the expansion.
        """
        document, start = self._document, opener.position
        calls = {
            name: macro
            for position in passage.positions
            for name, macro in document.calls.get(position, {}).items()
            # A macro that prints nothing matters only if another of its candidates might.
            if document.at([position]) or len(self.candidates.of(name)) > 1
        }
        written, words = source_of(document.at(passage.positions)), source_of(lead_in)
        doubts = " ".join(document.doubts[start])
        around = "".join(rf"\begin{{{name}}}" for name in document.surroundings[start])
        names = names_in(f"{written} {words} {doubts} {around}").union(calls, frame)
        context, behind = {}, self.candidates.behind(names)
        for name, candidates in behind.items():
            described = name if name.startswith(_NOT_A_DEFINITION) else DEFINITION + name
            context[described] = self._digest(
                "\n".join(candidate.spelling for candidate in candidates),
                " ".join(candidate.text for candidate in candidates),
            )
            unread = sum(not candidate.is_read for candidate in candidates)
            if unread and document.has_preamble and name != UNREAD:
                remark = f"{unread} in files that are not loaded"
                context["use of the " + described] = self._digest(remark, remark)
        if lead_in:
            context[LEAD_IN] = self._digest(spelling_of(lead_in), words)
        if doubts:
            context[CONDITIONS] = self._digest(doubts.replace(" ", ""), doubts)
        spelling = _NUMBERS.sub("", _in_words(passage.tokens)).replace(without, "")
        order = self._order(behind, start, max(passage.positions, default=start))
        context[EXPANSION] = self._digest(spelling + order, source_of(passage.tokens))
        macros = {n: self._digest(m.spelling, source_of(m.body)) for n, m in calls.items()}
        return macros, context

    def _order(self, behind: Mapping[str, list[Candidate]], start: int, end: int) -> str:
        r"""The order in which a text and its definitions are read, wherever that may matter.

        It may matter for a name with several definitions, for one that may copy such a name as
        \edef does, and for a definition that comes after the text has begun.
        """
        defined = [name for name in behind if not name.startswith(_NOT_A_DEFINITION)]
        rivals = {name for name in defined if len(behind[name]) > 1}
        events = [
            (position, name)
            for name in defined
            for candidate in behind[name]
            if candidate.place and (position := self._read_at.get(candidate.place)) is not None
            if name in rivals or rivals & candidate.rests_on or position > start
        ]
        if events:
            events += [(start, "begins"), (end, "ends")]
        return "".join("\n" + name for _, name in sorted(events))

    def _hash(self, spelling: str) -> str:
        return hashlib.sha256(self._labels.translate(spelling).encode()).hexdigest()[:16]

    def _digest(self, spelling: str, text: str) -> str:
        """The hash of `spelling`, for which `text` is kept to show in a diff."""
        digest = self._hash(spelling)
        self.texts[digest] = " ".join(text.split())
        return digest


def _in_words(tokens: list[Token]) -> str:
    """The spelling of `tokens`, keeping the spaces that matter: "a symmetric", or "2 3"."""
    pieces, spaced = [""], False
    for token in tokens:
        if this := token.spelling:
            last = pieces[-1]
            words = last.isalpha() and this.isalpha() and max(len(last), len(this)) > 2
            if spaced and (words or (last[-1:].isdigit() and this[0].isdigit())):
                pieces.append(" ")
            pieces.append(this)
        spaced = not this
    return "".join(pieces)
