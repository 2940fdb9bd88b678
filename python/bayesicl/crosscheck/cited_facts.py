"""Compares machines, the simulator, the unrankings and the adder with Lean's."""

from functools import partial
from operator import mod
from random import Random

from bayesicl import algorithms, spec
from bayesicl.algorithms.machines import COUNT_DOWN, COUNT_SOLUTIONS, REVERSE
from bayesicl.crosscheck.mirrors import Calls, mirror
from bayesicl.steps.cited_facts import CONSTANT, small_formula, small_task, some_level
from bayesicl.steps.comparison import at
from bayesicl.steps.instance import Instance
from bayesicl.steps.registry import require_fit

_ROUNDS = 5
_RANKS = 4


def _random_machine(random: Random) -> spec.Machine:
    """A machine with every kind of block. It need not halt."""
    stacks, symbols, labels, states = (random.randint(1, 3) for _ in range(4))

    def table(values: int, width: int = 1) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(random.choices(range(values), k=width)) for _ in range(states))

    def block(depth: int) -> spec.Block:
        if not depth:
            return random.choice([spec.Block("halt"), *[spec.Block("jump", 0, table(labels))] * 2])
        stack = random.randrange(stacks)
        rest = (block(depth - 1),)
        blocks = [
            spec.Block("push", stack, table(symbols), rest),
            spec.Block("peek", stack, table(states, symbols + 1), rest),
            spec.Block("pop", stack, table(states, symbols + 1), rest),
            spec.Block("change", 0, table(states), rest),
            spec.Block("branch", 0, table(2), (*rest, block(0))),
        ]
        return random.choice(blocks)

    below = random.randrange
    return spec.Machine(
        stacks,
        symbols,
        labels,
        states,
        tuple(block(below(5)) for _ in range(labels)),
        below(labels),
        below(states),
        below(stacks),
        below(stacks),
        (below(symbols), below(symbols)),
        tuple(random.random() < 0.5 for _ in range(symbols)),
    )


def _word(i: Instance) -> tuple[bool, ...]:
    return spec.low_bits(i.seed % 6, Random(i.seed).getrandbits(5))


@mirror("after")
def _after(i: Instance) -> Calls:
    machine = _random_machine(Random(i.seed))
    word = _word(i)
    steps = i.seed % 7
    last = machine.after(word, steps)
    yield (last.label, ((last.state,), *last.contents)), at(machine=machine, word=word, steps=steps)


@mirror("formulaWord")
def _formula_word(i: Instance) -> Calls:
    task = small_task(i)
    k = task.locality
    formula = algorithms.build_formula(task.bits, task.examples)
    yield spec.formula_word(k, task.bits, formula), {"k": k, "N": task.bits, "formula": formula}


@mirror("simulate")
def _simulate(i: Instance) -> Calls:
    word = _word(i)
    random = _random_machine(Random(i.seed))
    runs = [(REVERSE, 3), (COUNT_DOWN, 40)]
    if random.after(word, 2**_ROUNDS - 1).label is None:
        runs.append((random, _ROUNDS))
    for machine, rounds in runs:
        output = algorithms.simulate(machine, word, rounds)
        yield output, at(machine=machine, word=word, rounds=rounds)


@mirror("countByMachine")
def _count_by_machine(i: Instance) -> Calls:
    formula = small_formula(i)
    count = algorithms.count_by_machine(COUNT_SOLUTIONS, CONSTANT)(4, formula)
    yield count, {"machine": COUNT_SOLUTIONS, "C": CONSTANT, "N": 4, "formula": formula}


@mirror("versionSampler")
def _version_sampler(i: Instance) -> Calls:
    sample = algorithms.version_sampler(algorithms.enumerate_versions)
    task = small_task(i)
    require_fit(task)
    for rank in range(i.seed, i.seed + _RANKS):
        yield sample(task.bits, task.examples, partial(mod, rank)), at(task=task, draws=[rank])


@mirror("levelSampler")
def _level_sampler(i: Instance) -> Calls:
    sample = algorithms.level_sampler(algorithms.enumerate_profile)
    task = small_task(i)
    j = some_level(task, i.seed)
    w = sample(task.bits, task.examples, j, lambda n: i.seed % n)
    yield w, at(task=task, j=j, draws=[i.seed])


@mirror("levelContext")
def _level_context(i: Instance) -> Calls:
    task = small_task(i)
    j = i.seed % (len(task.context) + 1)
    bits, S = algorithms.level_context(task.bits, task.examples, j)
    listed = tuple(((rule.reads, rule.table), y) for rule, y in S)
    yield (tuple(range(bits)), listed), at(task=task, j=j)


@mirror("profileByAdder")
def _profile_by_adder(i: Instance) -> Calls:
    profiler = algorithms.profile_by_adder(algorithms.search_versions)
    task = small_task(i).replace(context=i.context[:1])
    yield tuple(profiler(task.bits, task.examples)), at(task=task)
