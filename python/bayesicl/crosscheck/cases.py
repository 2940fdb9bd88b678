"""The instances that the cross-check runs on."""

import json
from collections.abc import Iterator
from fractions import Fraction
from math import lcm, log10
from pathlib import Path
from random import Random

from bayesicl.errors import Refused
from bayesicl.spec.limits import require_listable
from bayesicl.steps import Instance, worked_instance
from bayesicl.steps.instance import listable_lengths
from bayesicl.task import Task

MAX_BITS = 12
MAX_EPISODES = 2**17
MAX_LABELS = 2**20
"""The largest product of 2^N, the length of the context and the number of queries."""

MAX_DIGITS = 20_000
MAX_DIGITS_IN_ALL = 2**25
"""The most digits in one probability, and in all 2^N·|X| probabilities of a label together."""

_LONGEST_EPISODE = 3
_EPISODES_OF_A_TASK = 2**12
_EPISODES_OF_A_RANDOM_CASE = 2**6
_NEAR_HALF = Fraction(1, 2) - Fraction(1, 10**30)


def longest_episode(task: Task, episodes: int) -> int:
    """Return the largest m, up to 3, for which there are at most this many episodes, or 0."""
    return max(listable_lengths(task.bits, len(task.inputs), _LONGEST_EPISODE, episodes), default=0)


def _require_short_numbers(task: Task) -> None:
    """Refuse a task whose probabilities have too many digits.

    Each label multiplies a probability by η or 1 − η, and each drawn input by its weight.
    """
    most = min(MAX_DIGITS, (MAX_DIGITS_IN_ALL >> task.bits) // len(task.inputs))
    draws = _LONGEST_EPISODE + 1
    scale = 1
    largest = 1
    of_noise = (len(task.context) + draws) * log10(task.noise.denominator)
    for x in task.inputs.values():
        scale = lcm(scale, x.weight.denominator)
        largest = max(largest, x.weight.numerator)
        if of_noise + draws * log10(scale * largest) > most:
            raise Refused(
                f"this task's probabilities run past {most:,} digits, too long to cross-check; "
                "use fewer examples, or a noise rate and weights with fewer digits"
            )


def instance_of(task: Task, seed: int = 0, length: int | None = None) -> Instance:
    """Make an instance of a user's task, or raise `Refused` if it is too large to enumerate.

    Parameters
    ----------
    task : Task
        The class, its noise rate and inputs, a context and queries.
    seed : int
        Seeds whatever a check chooses at random.
    length : int, optional
        The number m of examples in a random episode. By default, as many as can be listed
        quickly, and at most 3.

    Returns
    -------
    Instance
        What `bayesicl.steps.run_check` takes.

    Examples
    --------
    >>> instance_of(worked_instance().task).length
    3
    """
    if task.bits > MAX_BITS:
        raise Refused(f"bits: {task.bits} is too many to cross-check; the limit is {MAX_BITS}")
    if length is None:
        length = longest_episode(task, _EPISODES_OF_A_TASK)
    require_listable(task.bits, len(task.inputs), length, MAX_EPISODES)
    longest = (MAX_LABELS >> task.bits) // max(len(task.queries), 1)
    if len(task.context) > longest:
        raise Refused(
            f"context: {len(task.context):,} examples are too many to cross-check; with "
            f"{task.bits} bits and {len(task.queries):,} queries the limit is {longest:,}"
        )
    _require_short_numbers(task)
    return Instance(task, length, seed)


def random_instance(seed: int) -> Instance:
    """Draw a small instance. Ties, no noise, no bits and other special cases are common.

    >>> repr(random_instance(7)) == repr(random_instance(7))
    True
    """
    random = Random(seed)
    bits = random.choice([0, 1, 1, 2, 2, 2, 3, 3, 4])
    names = "abc"[: random.choice([1, 2, 2, 3])]
    inputs = {}
    for name in names:
        reads = random.sample(range(bits), random.randint(0, min(bits, 3)) or min(bits, 1))
        table = "".join(random.choices("01", k=2 ** len(reads)))
        weight = random.randint(name == "a", 3)
        inputs[name] = {"reads": reads, "table": table, "weight": weight}
    denominator = random.randint(3, 40)
    ordinary = Fraction(random.randint(1, (denominator - 1) // 2), denominator)
    noise = random.choice([0, 0, _NEAR_HALF, Fraction(1, 10**30), ordinary, ordinary, ordinary])
    context = [(random.choice(names), random.randint(0, 1)) for _ in range(random.randint(0, 5))]
    task = Task.model_validate({"bits": bits, "noise": noise, "inputs": inputs, "context": context})
    return Instance(task, longest_episode(task, _EPISODES_OF_A_RANDOM_CASE), seed)


def fixed_cases() -> list[Instance]:
    """Return the instances that every cross-check runs on, the worked instance first.

    The others are in `fixed_cases.json`, each with the branches that it is there to reach.
    """
    listed = json.loads(Path(__file__).with_name("fixed_cases.json").read_bytes())
    others = [Instance(Task(**case["task"]), case["length"], case["seed"]) for case in listed]
    return [worked_instance(), worked_instance().noiseless, *others]


def standard_cases(count: int, seed: int = 0) -> Iterator[Instance]:
    """Yield the fixed cases, and then `count` random ones."""
    yield from fixed_cases()
    random = Random(seed)
    for _ in range(count):
        yield random_instance(random.getrandbits(32))
