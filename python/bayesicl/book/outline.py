"""The ledger as a reader meets it: results, each with its tree of steps."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from bayesicl.lean.ledger import Entry, Ledger, Status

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
    def lamport(self) -> str:
        """The level and number, as the paper prints them."""
        path = self.number.split(".")
        return f"⟨{len(path)}⟩{path[-1]}" if self.number else ""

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
        return _TITLES[self.id]

    def walk(self) -> list[Step]:
        """All steps, in reading order."""
        return [step for top in self.steps for step in top.walk()]

    def entries(self) -> list[Entry]:
        """The entries of all steps, then the conclusion."""
        return [step.entry for step in self.walk()] + ([self.conclusion] if self.conclusion else [])

    def qed(self) -> Step | None:
        """The conclusion as a last step, which has no number."""
        return Step(self.conclusion, "", is_qed=True) if self.conclusion else None

    def assumes(self) -> list[str]:
        """What any part of the result takes on trust."""
        return sorted({a for entry in (*self.entries(), *self.headlines) for a in entry.assumes})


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

    def used_by(self, step: str) -> list[str]:
        """The steps whose Lean proofs use `step`."""
        return [entry.id for entry in self.entries.values() if step in entry.uses]

    def names_in_proof(self, entry: Entry) -> list[str]:
        """The names to link in the Lean proof of `entry`: its definitions and the steps it uses."""
        return [*entry.mentions, *(self.entries[used].declaration or "" for used in entry.uses)]

    def needs(self, step: str) -> list[str]:
        """All the steps on which `step` rests, however indirectly, in reading order."""
        reached: set[str] = set()
        new = set(self.entries[step].uses)
        while new:
            reached |= new
            new = {used for other in new for used in self.entries[other].uses} - reached
        return [other for other in self.entries if other in reached]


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
