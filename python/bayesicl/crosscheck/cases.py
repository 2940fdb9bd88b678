"""The instances that the cross-check runs on."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import lcm, log10
from random import Random

from bayesicl.errors import Refused
from bayesicl.spec.limits import require_listable
from bayesicl.steps import Instance, worked_instance
from bayesicl.task import Task

MAX_BITS = 12
MAX_EPISODES = 2**17
MAX_LABELS = 2**20
"""The largest product of 2^N, the length of the context and the number of queries."""

MAX_DIGITS = 20_000
MAX_DIGITS_IN_ALL = 2**25
"""The most digits of one probability, and of one for each description and input."""

_LONGEST_EPISODE = 3
_EPISODES_OF_A_TASK = 2**12
_EPISODES_OF_A_RANDOM_CASE = 2**6
_NEAR_HALF = Fraction(1, 2) - Fraction(1, 10**30)


def _longest_episode(task: Task, episodes: int) -> int:
    examples = 2 * len(task.inputs)
    lengths = range(_LONGEST_EPISODE + 1)
    return max((m for m in lengths if examples ** (m + 1) << task.bits <= episodes), default=0)


def _require_short_numbers(task: Task) -> None:
    """A probability has a factor of the noise for each label, and of the weights for each input."""
    most = min(MAX_DIGITS, (MAX_DIGITS_IN_ALL >> task.bits) // len(task.inputs))
    draws, scale, largest = _LONGEST_EPISODE + 1, 1, 1
    of_noise = (len(task.context) + draws) * log10(task.noise.denominator)
    for x in task.inputs.values():
        scale, largest = lcm(scale, x.weight.denominator), max(largest, x.weight.numerator)
        if of_noise + draws * log10(scale * largest) > most:
            raise Refused(
                f"this task's probabilities run past {most:,} digits, too long to cross-check; "
                "use fewer examples, or a noise rate and weights with fewer digits"
            )


def instance_of(task: Task, seed: int = 0) -> Instance:
    """A user's task, with episodes of up to 3 examples, as many as can be listed quickly.

    >>> instance_of(worked_instance().task).length
    3
    """
    if task.bits > MAX_BITS:
        raise Refused(f"bits: {task.bits} is too many to cross-check; the limit is {MAX_BITS}")
    require_listable(task.bits, len(task.inputs), 0, MAX_EPISODES)
    longest = (MAX_LABELS >> task.bits) // max(len(task.queries), 1)
    if len(task.context) > longest:
        raise Refused(
            f"context: {len(task.context):,} examples are too many to cross-check; with "
            f"{task.bits} bits and {len(task.queries):,} queries the limit is {longest:,}"
        )
    _require_short_numbers(task)
    return Instance(task, _longest_episode(task, _EPISODES_OF_A_TASK), seed)


def small_classes() -> Iterator[Task]:
    """Every class with N ≤ 2 on one or two inputs, in one order, as a noiseless task.

    >>> len(list(small_classes())) == sum(n + n * (n + 1) // 2 for n in (2, 4, 16))
    True
    """
    for bits, names in product(range(3), ("a", "ab")):
        rules = [
            {"reads": list(range(bits)), "table": "".join(table)}
            for table in product("01", repeat=2**bits)
        ]
        for chosen in combinations_with_replacement(rules, len(names)):
            inputs = dict(zip(names, chosen, strict=True))
            yield Task.model_validate({"bits": bits, "noise": 0, "inputs": inputs})


def random_instance(seed: int) -> Instance:
    """A small random case, in which the corners of the definitions are common.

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
    return Instance(task, _longest_episode(task, _EPISODES_OF_A_RANDOM_CASE), seed)


def standard_cases(count: int, seed: int = 0) -> Iterator[Instance]:
    """The worked instance with and without noise, and then `count` random cases.

    >>> len(list(standard_cases(3)))
    5
    """
    yield worked_instance()
    yield worked_instance().noiseless
    random = Random(seed)
    for _ in range(count):
        yield random_instance(random.getrandbits(32))
