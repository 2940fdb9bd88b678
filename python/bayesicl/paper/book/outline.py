"""The ledger in the order of the book: results, each with its tree of steps."""

from dataclasses import dataclass, field
from itertools import groupby

from bayesicl.lean.ledger import Definition, Entry, Extra, Fact, Ledger, Result
from bayesicl.paper.latex.passages import number_of, result_of
from bayesicl.paper.reachability import reachable


@dataclass
class Step:
    """A step of a result. `number` is "4.2" for step ⟨2⟩2 under step ⟨1⟩4."""

    entry: Entry
    number: str
    children: list["Step"] = field(default_factory=list)
    is_qed: bool = False

    @property
    def place(self) -> tuple[int, str]:
        """The level and the number within it, by which the paper names the step."""
        path = self.number.split(".")
        return len(path), path[-1]


class Chapter:
    """A result with its proof, or a group of supporting claims, which has no steps.

    `all_steps` are in reading order, and `steps` are those of the top level.
    Only a result beyond the appendix has a `conclusion` of its own.
    """

    def __init__(self, result: Result, steps: tuple[Entry, ...] = ()) -> None:
        self.id, self.title, self.status = result.id, result.title, result.status
        self.headlines, self.reading = result.headlines, result.reading
        self.conclusion = result if isinstance(result, Extra) else None
        self.all_steps = [
            Step(entry, number_of(entry.id)) for entry in steps if result_of(entry.id) == self.id
        ]
        self.steps = _tree(self.all_steps, ends_in_qed=self.conclusion is None)

    def entries(self) -> list[Entry]:
        """The entries of all steps, then the conclusion."""
        entries = [step.entry for step in self.all_steps]
        return [*entries, self.conclusion] if self.conclusion else entries

    def claims(self) -> list[Entry]:
        """The headlines, and then the entries."""
        return [*self.headlines, *self.entries()]

    def qed(self) -> Step | None:
        """The conclusion as a last step, which has no number."""
        return Step(self.conclusion, "", is_qed=True) if self.conclusion else None

    def anchor(self, entry: Entry) -> str:
        """The id in the page of one of this chapter's claims."""
        if entry is self.conclusion:
            return f"{self.id}/qed"
        return entry.id if entry.id != self.id else entry.declaration

    def assumes(self) -> list[str]:
        """The facts that any claim of this result assumes."""
        return sorted({fact for entry in self.claims() for fact in entry.assumes})

    def rests_on(self) -> list[str]:
        """The same as `assumes`, with each derived fact replaced by what it is derived from."""
        return sorted({fact for entry in self.claims() for fact in entry.rests_on})


class ShownFact(Fact):
    """A fact that is cited or assumed. `anchor` leads to its Lean statement; `doc` is its words.

    `underlies` lists the claims that need it only through another fact that is derived from it.
    """

    anchor: str
    doc: str
    assumed_by: list[str]
    underlies: list[str]


class Outline:
    """The ledger's results, and the dependencies among their steps, facts and definitions."""

    def __init__(self, ledger: Ledger) -> None:
        self.results = [Chapter(result, ledger.steps) for result in ledger.results]
        self.extras = [Chapter(extra, extra.steps) for extra in ledger.extras]
        self.groundwork = [Chapter(group) for group in ledger.groundwork]
        self.chapters = self.results + self.extras + self.groundwork
        self.entries = {e.id: e for chapter in self.chapters for e in chapter.entries()}
        by_name = sorted(ledger.definitions, key=lambda definition: definition.name.casefold())
        self.definitions = {definition.name: definition for definition in by_name}
        self._claims = {c.anchor(e): e for c in self.chapters for e in c.claims()}
        # Where each claim and each theorem stands, by its Lean name.
        self.anchors = {
            name: anchor for anchor, e in self._claims.items() for name in (e.claim, e.declaration)
        }
        self.facts = [self._shown(fact) for fact in ledger.facts]
        # An assumption with no label goes by the name of its definition.
        assumed = {name for chapter in self.chapters for name in chapter.assumes()}
        for name in sorted(assumed - {fact.label for fact in self.facts}):
            bare = Fact(label=name, definition=name, source=None, derived_by=None, rests_on=(name,))
            self.facts.append(self._shown(bare))

    def _shown(self, fact: Fact) -> ShownFact:
        label, definition = fact.label, fact.definition
        anchor = self.anchors.get(definition, definition)
        stating = self._claims.get(anchor) or self.definitions.get(definition)
        doc = (stating.doc or "" if stating else "").removeprefix(f"`{label}`").lstrip(":. ")
        users = [e.id for e in self.entries.values() if label in e.assumes]
        below = [e.id for e in self.entries.values() if label in e.rests_on and e.id not in users]
        doc = doc[:1].upper() + doc[1:]
        return ShownFact(**dict(fact), anchor=anchor, doc=doc, assumed_by=users, underlies=below)

    def used_by(self, step: str) -> list[str]:
        """The steps whose Lean proofs use `step`."""
        return [entry.id for entry in self.entries.values() if step in entry.uses]

    def names_in_proof(self, entry: Entry) -> list[str]:
        """The names to link in the Lean proof of `entry`: its definitions and the steps it uses."""
        return [*entry.mentions, *(self.entries[used].declaration for used in entry.uses)]

    def needs(self, entry: Entry) -> list[str]:
        """All the steps on which `entry` rests, however indirectly, in reading order."""
        reached = reachable(entry.uses, lambda step: self.entries[step].uses)
        return [step for step in self.entries if step in reached]

    def rests_on(self, item: Entry | Definition) -> list[str]:
        """All the definitions that its meaning depends on, even those that its text never names."""
        reached = reachable(item.mentions, lambda name: self.definitions[name].mentions)
        return [name for name in self.definitions if name in reached]

    def files(self) -> dict[str, list[Definition]]:
        """The definitions of each file, in their order."""
        ordered = sorted(self.definitions.values(), key=lambda d: (d.file, d.line))
        return {file: list(group) for file, group in groupby(ordered, lambda d: d.file)}


def _tree(steps: list[Step], ends_in_qed: bool) -> list[Step]:
    """Put each step among its parent's children, and return those of the top level."""
    levels: dict[str, list[Step]] = {"": []}
    for step in steps:
        levels[step.number.rpartition(".")[0]].append(step)
        levels[step.number] = step.children
    for level in levels.values():
        if level and ends_in_qed:
            level[-1].is_qed = True
    return levels[""]
