"""Sources that the engine solves, such as a task file."""

import itertools
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from random import Random

from bayesicl import engine
from bayesicl.arguments import noise_rate, quote, whole_number
from bayesicl.engine import curves
from bayesicl.errors import InvalidInput
from bayesicl.limits import Budget
from bayesicl.progress import Progress, silent
from bayesicl.sources import costs
from bayesicl.sources.protocol import Array, Cost, Episode, Source, pick, rounded, toss
from bayesicl.task import Task
from bayesicl.weights import whole_weights

SMALLER = "Use fewer bits or examples"


class RuleSource(Source):
    """The task is a uniform description of `bits` bits, and inputs are independent of it.

    Each input has a name, and a rule that gives its label under every description.
    """

    built_in = True
    bits: int
    rule_bytes: float = 200
    """The memory of a typical input with its rule."""

    @abstractmethod
    def rule(self, x: str) -> engine.AnyRule:
        """Return the rule that labels the input x."""

    @abstractmethod
    def label(self, w: int, x: str) -> bool:
        """Return the label of x under the description w."""

    @abstractmethod
    def draw_input(self, random: Random) -> str:
        """Draw an input, with exactly its probability."""

    @abstractmethod
    def input_law(self) -> curves.InputLaw:
        """Return the law of an input, in the form that exact risk curves take."""

    @abstractmethod
    def names(self, X: Array) -> list[str]:
        """Return the names of these inputs."""

    @abstractmethod
    def array(self, names: Sequence[str]) -> Array:
        """Return the inputs of these names."""

    def rules_of(self, names: Iterable[str], budget: Budget) -> dict[str, engine.AnyRule]:
        """Make the rule of each input, if there is memory for them."""
        distinct = dict.fromkeys(names)
        budget.charge(memory=len(distinct) * self.rule_bytes, what="the context", advice=SMALLER)
        return {x: self.rule(x) for x in distinct}

    def draw(self, random: Random, length: int) -> Episode:
        return self.draw_given(self.draw_task(random), random, length)

    def draw_task(self, random: Random) -> Array:
        """Draw a description, as a row with bit 0 first."""
        from bayesicl.sources.bitsets import unpack

        return unpack([random.getrandbits(self.bits)], self.bits)[0]  # type: ignore[no-any-return]

    def draw_given(self, w: Array, random: Random, length: int) -> Episode:
        """Draw an episode of the description w."""
        import numpy as np

        from bayesicl.sources.bitsets import pack

        examples = self.draw_named(pack(w[None])[0], random, length)
        y = np.array([label for _, label in examples], np.uint8)
        return Episode(self.array([x for x, _ in examples]), y, w)

    def draw_named(
        self, w: int, random: Random, length: int, progress: Progress = silent
    ) -> list[tuple[str, bool]]:
        """Draw examples of the description w, with inputs by name. This does not load NumPy."""
        examples = []
        for drawn in range(length):
            progress(drawn / length)
            x = self.draw_input(random)
            examples.append((x, self.label(w, x) != toss(self.noise, random)))
        return examples

    def means(self, X: Array, y: Array, queries: Array, budget: Budget) -> list[Fraction]:
        context = self._examples(X, y, budget)
        asked = self._rules(queries, budget)
        return engine.posterior_means(self.bits, self.noise, context, asked, budget)

    def episode_means(self, X: Array, y: Array, budget: Budget) -> Array:
        import numpy as np

        means = engine.episode_means(self.bits, self.noise, self._examples(X, y, budget), budget)
        return np.array([rounded(*p.as_integer_ratio()) for p in means])

    def cost(self, length: int, budget: Budget) -> Cost:
        # The engine charges for the counting itself, once it has its own two copies of the rules.
        return Cost(costs.EXAMPLE * length, 3 * self.rule_bytes * length)

    @property
    def title(self) -> str:
        return f"{self.name}, N = {self.bits}"

    def entropy(self) -> int:
        return self.bits

    def _examples(self, X: Array, y: Array, budget: Budget) -> list[engine.Example]:
        return list(zip(self._rules(X, budget), map(bool, y), strict=True))

    def _rules(self, X: Array, budget: Budget) -> list[engine.AnyRule]:
        names = self.names(X)
        return list(map(self.rules_of(names, budget).__getitem__, names))


class TaskSource(RuleSource):
    """A task, whose inputs are names. As a row of numbers, input i is 1 at entry i alone."""

    name = "task"

    def __init__(self, task: Task) -> None:
        self.task, self.bits, self.noise = task, task.bits, task.noise
        self.width = len(task.inputs)
        self._names = list(task.inputs)
        self._places = {x: place for place, x in enumerate(self._names)}
        self.columns = [*self._names]

    @cached_property
    def _ends(self) -> list[int]:
        weights = [x.weight for x in self.task.inputs.values()]
        return list(itertools.accumulate(whole_weights(weights, Budget.of(None))))

    def rule(self, x: str) -> engine.AnyRule:
        return self.task.rules[x]

    def label(self, w: int, x: str) -> bool:
        return self.rule(x).label(w)

    def draw_input(self, random: Random) -> str:
        return self._names[pick(self._ends, random)]

    def input_law(self) -> curves.InputLaw:
        rules = ((self.rule(name), x.weight) for name, x in self.task.inputs.items())
        return curves.WeightedRules(self.bits, rules, self.width, self.task.locality)

    def names(self, X: Array) -> list[str]:
        return list(X)

    def array(self, names: Sequence[str]) -> Array:
        import numpy as np

        return np.array(names, dtype=object)

    def describe(self) -> dict[str, object]:
        return {"kind": "task", "name": self.name, **self.task.to_json()}

    @property
    def input_shape(self) -> tuple[int, ...]:
        return ()

    def read(self, name: str, value: object) -> Array:
        from bayesicl.sources.arrays import as_array

        given = as_array(name, value)
        if given.dtype.kind in "biuf" and given.shape[-1:] == (self.width,):
            given = super().read(name, value)
            if (given.sum(axis=-1) != 1).any():
                raise InvalidInput(f"{name}: a row for an input of a task must have exactly one 1")
            return self.array(self._names)[given.argmax(axis=-1), ...]
        names = given.astype(object)
        for x in names.flat:
            if not isinstance(x, str) or x not in self._places:
                raise InvalidInput(f"{name}: {quote(x)} is not the name of an input of the task")
        return names

    def features(self, X: Array) -> Array:
        import numpy as np

        rows = np.zeros((len(X), self.width), np.uint8)
        rows[range(len(X)), [self._places[x] for x in X]] = 1
        return rows


def as_source(source: Source | Task) -> Source:
    """Check the source that a user gave, and return it. A task becomes a `TaskSource`."""
    if isinstance(source, Task):
        return TaskSource(source)
    if not isinstance(source, Source):
        raise InvalidInput(
            "source: must be a Task, Family, FiniteClass, suite(...) or other Source, "
            f"not a {type(source).__name__}; bayesicl.load_task reads a task file"
        )
    if source.built_in:
        return source
    for field in ("name", "width"):
        if not hasattr(source, field):
            raise InvalidInput(f"source: {type(source).__name__} must set its {field}")
    whole_number("source: its width", source.width)
    if not isinstance(source.noise, Fraction | int):
        raise InvalidInput(f"source: its noise must be a Fraction, not {quote(source.noise)}")
    noise_rate("source: its noise", source.noise)
    return source
