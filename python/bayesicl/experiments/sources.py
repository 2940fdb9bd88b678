"""What a task and a family have in common: named inputs, their rules, and seeded examples."""

import bisect
import itertools
import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from random import Random
from typing import TypeAlias

from bayesicl import engine
from bayesicl.errors import InvalidInput
from bayesicl.experiments.families import Family, toss
from bayesicl.task import Task

Source: TypeAlias = Task | Family


def require_source(source: object) -> None:
    """Raise `InvalidInput` unless this is a task or a family."""
    if not isinstance(source, Source):
        raise InvalidInput(
            f"source: must be a Family or a Task, not a {type(source).__name__}; "
            "bayesicl.load_task reads a task file"
        )


def rule_of(source: Source, x: str) -> engine.AnyRule:
    """The rule that labels the input x."""
    return source.rule(x) if isinstance(source, Family) else source.rules[x]


def weighted_rules(source: Source) -> Iterator[tuple[engine.AnyRule, Fraction]]:
    """The rule of each input that D can give, with its probability."""
    inputs = source.inputs() if isinstance(source, Family) else source.distribution.outcomes.items()
    return ((rule_of(source, x), chance) for x, chance in inputs)


class Episodes:
    """The episodes that a seed gives. Each depends on the source, the seed and its number only."""

    def __init__(self, source: Source, seed: int) -> None:
        self.source, self.seed = source, seed
        self._draw_input = source.draw if isinstance(source, Family) else _input_drawer(source)

    def draw(self, number: int, length: int) -> tuple[int, list[tuple[str, engine.Example]]]:
        """The hidden w, and its named examples. A greater length extends them."""
        random = Random(f"{self.seed:x}/{number:x}")
        w = random.getrandbits(self.source.bits)
        examples = []
        for _ in range(length):
            x = self._draw_input(random)
            rule = rule_of(self.source, x)
            examples.append((x, (rule, rule.label(w) != toss(self.source.noise, random))))
        return w, examples


def _input_drawer(task: Task) -> Callable[[Random], str]:
    chances = task.distribution.outcomes
    scale = math.lcm(*(chance.denominator for chance in chances.values()))
    ends = list(itertools.accumulate(int(chance * scale) for chance in chances.values()))
    return partial(_pick, list(chances), ends)


def _pick(names: list[str], ends: list[int], random: Random) -> str:
    return names[bisect.bisect_right(ends, random.randrange(ends[-1]))]
