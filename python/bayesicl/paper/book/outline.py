"""The ledger in the order of the book: results, each with its tree of steps."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from bayesicl.lean.ledger import Definition, Entry, Extra, Ledger, Result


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

    def walk(self) -> Iterator["Step"]:
        """This step and all below it, in reading order."""
        yield self
        for child in self.children:
            yield from child.walk()


class Chapter:
    """A result with its proof, or a group of supporting claims, which has no steps.

    Only a result beyond the appendix has a `conclusion` of its own.
    """

    def __init__(self, result: Result, steps: tuple[Entry, ...] = ()) -> None:
        self.id, self.title, self.status = result.id, result.title, result.status
        self.headlines, self.reading = result.headlines, result.reading
        self.conclusion = result if isinstance(result, Extra) else None
        self.steps = _tree(result.id, steps, ends_in_qed=self.conclusion is None)

    def walk(self) -> list[Step]:
        """All steps, in reading order."""
        return [step for top in self.steps for step in top.walk()]

    def entries(self) -> list[Entry]:
        """The entries of all steps, then the conclusion."""
        return [step.entry for step in self.walk()] + ([self.conclusion] if self.conclusion else [])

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


@dataclass(frozen=True)
class Fact:
    """A fact that is cited or assumed. `anchor` leads to its Lean statement; `doc` is its words.

    `underlies` lists the claims that need it only through another fact that is derived from it.
    """

    label: str
    anchor: str
    doc: str
    derived_by: str | None
    rests_on: tuple[str, ...]
    source: str | None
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
        self.facts = [self._fact(**dict(fact)) for fact in ledger.facts]
        # An assumption with no label goes by the name of its definition.
        assumed = {name for chapter in self.chapters for name in chapter.assumes()}
        unlabelled = sorted(assumed - {fact.label for fact in self.facts})
        self.facts += [self._fact(name, name, (name,)) for name in unlabelled]

    def _fact(
        self,
        label: str,
        definition: str,
        rests_on: tuple[str, ...],
        derived_by: str | None = None,
        source: str | None = None,
    ) -> Fact:
        anchor = self.anchors.get(definition, definition)
        stating = self._claims.get(anchor) or self.definitions.get(definition)
        doc = (stating.doc or "" if stating else "").removeprefix(f"`{label}`").lstrip(":. ")
        users = [e.id for e in self.entries.values() if label in e.assumes]
        below = [e.id for e in self.entries.values() if label in e.rests_on and e.id not in users]
        return Fact(
            label, anchor, doc[:1].upper() + doc[1:], derived_by, rests_on, source, users, below
        )

    def used_by(self, step: str) -> list[str]:
        """The steps whose Lean proofs use `step`."""
        return [entry.id for entry in self.entries.values() if step in entry.uses]

    def names_in_proof(self, entry: Entry) -> list[str]:
        """The names to link in the Lean proof of `entry`: its definitions and the steps it uses."""
        return [*entry.mentions, *(self.entries[used].declaration for used in entry.uses)]

    def needs(self, entry: Entry) -> list[str]:
        """All the steps on which `entry` rests, however indirectly, in reading order."""
        reached = _closure(entry.uses, lambda step: self.entries[step].uses)
        return [step for step in self.entries if step in reached]

    def rests_on(self, item: Entry | Definition) -> list[str]:
        """All the definitions that its meaning depends on, even those that its text never names."""
        reached = _closure(item.mentions, lambda name: self.definitions[name].mentions)
        return [name for name in self.definitions if name in reached]

    def files(self) -> dict[str, list[Definition]]:
        """The definitions of each file, in their order."""
        ordered = sorted(self.definitions.values(), key=lambda d: (d.file, d.line))
        return {file: list(group) for file, group in groupby(ordered, lambda d: d.file)}


def _closure(start: Iterable[str], following: Callable[[str], Iterable[str]]) -> set[str]:
    reached: set[str] = set()
    new = set(start)
    while new:
        reached |= new
        new = {other for name in new for other in following(name)} - reached
    return reached


def _tree(result: str, entries: tuple[Entry, ...], ends_in_qed: bool) -> list[Step]:
    levels: dict[str, list[Step]] = {"": []}
    for entry in entries:
        if entry.id.startswith(f"{result}/"):
            step = Step(entry, entry.id.removeprefix(f"{result}/"))
            levels[step.number.rpartition(".")[0]].append(step)
            levels[step.number] = step.children
    for level in levels.values():
        if level and ends_in_qed:
            level[-1].is_qed = True
    return levels[""]
