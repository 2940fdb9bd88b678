"""The ledger as a reader meets it: results, each with its tree of steps."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from bayesicl.lean.ledger import Definition, Entry, Ledger, Status

_TITLES = {
    "lem:bayesrule": "The Bayes rule is optimal",
    "thm:bayesalg": "Computing the predictors",
    "cor:fromcount": "From counting to predicting",
    "thm:risk": "How fast the risk falls",
    "beyond/bayes": "Half the bound",
    "beyond/gibbs": "The same bound for Gibbs",
    "beyond/prior": "Any prior",
    "beyond/tight-constant": "The constant is the best",
    "beyond/tight-halving": "The halving bound is attained",
}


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


@dataclass(frozen=True)
class Chapter:
    """A result with its proof. Only a result beyond the appendix has a `conclusion` of its own."""

    id: str
    status: Status
    headlines: tuple[Entry, ...]
    steps: list[Step]
    conclusion: Entry | None = None

    @property
    def title(self) -> str:
        """Our name for the result."""
        return _TITLES.get(self.id, self.id)

    def walk(self) -> list[Step]:
        """All steps, in reading order."""
        return [step for top in self.steps for step in top.walk()]

    def entries(self) -> list[Entry]:
        """The entries of all steps, then the conclusion."""
        return [step.entry for step in self.walk()] + ([self.conclusion] if self.conclusion else [])

    def qed(self) -> Step | None:
        """The conclusion as a last step, which has no number."""
        return Step(self.conclusion, "", is_qed=True) if self.conclusion else None

    def anchor(self, entry: Entry) -> str:
        """Where in the page one of its statements stands."""
        if entry is self.conclusion:
            return f"{self.id}/qed"
        return entry.id if entry.id != self.id else entry.declaration or ""

    def assumes(self) -> list[str]:
        """What any part of the result takes on trust."""
        return sorted({a for entry in (*self.entries(), *self.headlines) for a in entry.assumes})


@dataclass(frozen=True)
class Fact:
    """Something that statements take on trust, with the definition that spells it out."""

    label: str
    definition: Definition | None
    assumed_by: list[str]


class Outline:
    """The results of the appendix, those beyond it, and the dependencies among their steps."""

    def __init__(self, ledger: Ledger) -> None:
        self.results = [
            Chapter(r.id, r.status, r.headlines, _tree(r.id, ledger.steps, ends_in_qed=True))
            for r in ledger.results
        ]
        self.extras = [
            Chapter(e.id, e.status, e.headlines, _tree(e.id, e.steps, ends_in_qed=False), e)
            for e in ledger.extras
        ]
        self.chapters = self.results + self.extras
        self.entries = {e.id: e for chapter in self.chapters for e in chapter.entries()}
        self.definitions = {definition.name: definition for definition in ledger.definitions}
        theorems = {
            chapter.anchor(entry): entry
            for chapter in self.chapters
            for entry in (*chapter.headlines, *chapter.entries())
        }
        self.anchors = {e.declaration: anchor for anchor, e in theorems.items() if e.declaration}
        assumed = dict.fromkeys(fact for chapter in self.chapters for fact in chapter.assumes())
        self.facts = {label: self._fact(label) for label in assumed}

    def _fact(self, label: str) -> Fact:
        stating = (
            definition
            for definition in self.definitions.values()
            if definition.name == label or (definition.doc or "").startswith(f"`{label}`")
        )
        users = [entry.id for entry in self.entries.values() if label in entry.assumes]
        return Fact(label, next(stating, None), users)

    def used_by(self, step: str) -> list[str]:
        """The steps whose Lean proofs use `step`."""
        return [entry.id for entry in self.entries.values() if step in entry.uses]

    def names_in_proof(self, entry: Entry) -> list[str]:
        """The names to link in the Lean proof of `entry`: its definitions and the steps it uses."""
        return [*entry.mentions, *(self.entries[used].declaration or "" for used in entry.uses)]

    def needs(self, entry: Entry) -> list[str]:
        """All the steps on which `entry` rests, however indirectly, in reading order."""
        reached = _closure(entry.uses, lambda step: self.entries[step].uses)
        return [step for step in self.entries if step in reached]

    def rests_on(self, item: Entry | Definition) -> list[str]:
        """All the definitions that its meaning depends on, even those that its text never names."""
        return _by_name(_closure(item.mentions, lambda name: self.definitions[name].mentions))

    def index(self) -> list[str]:
        """The names of all definitions, from A to Z."""
        return _by_name(self.definitions)

    def files(self) -> dict[str, list[Definition]]:
        """The definitions of each file, in their order."""
        ordered = sorted(self.definitions.values(), key=lambda d: (d.file, d.line))
        return {file: list(group) for file, group in groupby(ordered, lambda d: d.file)}


def _by_name(names: Iterable[str]) -> list[str]:
    return sorted(names, key=lambda name: (name.casefold(), name))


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
