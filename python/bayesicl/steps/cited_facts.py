"""The steps that derive the cited facts. They need Lean.

Each runs its program in Lean's interpreter, around a counter or a machine that tries everything.
Their costs are proved polynomial with no explicit exponent, so only results are compared.
"""

from collections.abc import Iterator
from random import Random

from bayesicl import algorithms, spec
from bayesicl.algorithms.machines import COUNT_DOWN, COUNT_SOLUTIONS
from bayesicl.lean.oracle import ask
from bayesicl.steps.comparison import Comparison, at, cnf_latex
from bayesicl.steps.counting import level_law
from bayesicl.steps.instance import Instance
from bayesicl.steps.interpreter import Run
from bayesicl.steps.registry import all_of, check, require, require_fit
from bayesicl.task import Task

CONSTANT = 16
"""A C for which `COUNT_SOLUTIONS` halts within 2^(C·k·M) steps on the formulas here."""

_MAX_BITS = 4
_MAX_EXAMPLES = 8
_MAX_LITERALS = 8
_SEEDS_PER_COUNT = 8


def small_task(instance: Instance) -> Task:
    """Return the task with only its first few examples. It must have few bits."""
    task = instance.task
    require(task.bits <= _MAX_BITS, f"This program is run only on tasks of up to {_MAX_BITS} bits.")
    return task.replace(context=task.context[:_MAX_EXAMPLES])


def small_formula(instance: Instance) -> spec.Formula:
    """Return a random formula in normal form on 4 variables, but only for one seed in several."""
    require(
        instance.seed % _SEEDS_PER_COUNT == 0,
        f"Counting by machine is slow, so the seed must be a multiple of {_SEEDS_PER_COUNT}.",
    )
    random = Random(instance.seed)
    literals = [(i, random.random() < 0.5) for i in random.sample(range(4), 4)]
    cut = random.randint(1, 3)
    return tuple(literals[:cut]), tuple(literals[cut:])


def some_level(task: Task, seed: int) -> int:
    """Return a number of errors that some description makes on the task's context."""
    return spec.errors(task.h, task.context, seed % 2**task.bits)


@check("facts/vs/1")
def simulator_runs_a_machine(instance: Instance) -> Iterator[Comparison]:
    """The simulator follows a machine that counts down from a number, and writes it in unary."""
    number = (instance.seed + 5) % 32
    word = spec.low_bits(5, number)
    yield Comparison(
        r"\text{result of simulate}",
        ask("simulate", machine=COUNT_DOWN, word=word, rounds=12),
        "=",
        r"\text{the number in unary}",
        (True,) * number,
        at(machine="binary to unary", number=number, word=word, r=12),
    )


@check("facts/vs/2")
def machine_counts_formula(instance: Instance) -> Iterator[Comparison]:
    """A machine that counts from the word gives the number of solutions."""
    formula = small_formula(instance)
    yield Comparison(
        r"\text{result of countByMachine}",
        ask("countByMachine", machine=COUNT_SOLUTIONS, C=CONSTANT, N=4, formula=formula),
        "=",
        r"\#\Gamma",
        spec.model_count(4, formula),
        at(n=4) | {r"\Gamma": cnf_latex(formula)},
    )


@check("facts/vs/3")
def machine_counts_version_space(instance: Instance) -> Iterator[Comparison]:
    """The reduction to normal form, around that machine, counts the version space."""
    task = small_task(instance)
    (used, formula), _ = algorithms.reduce_context(task.bits, task.examples)
    is_short = used < 4 or len(formula) * task.locality <= _MAX_LITERALS
    require(is_short, "The task's formula is too long to count by machine.")
    count = Run("countVersionsByMachine", task, machine=COUNT_SOLUTIONS, C=CONSTANT)
    yield Comparison(
        count.label,
        count.result,
        "=",
        r"|\mathrm{VS}(S)|",
        len(spec.version_space(task.h, task.context)),
        at(S=task.context),
    )


@check("facts/vs/4")
def unranking_samples_version_space(instance: Instance) -> Iterator[Comparison]:
    """Over all ranks, the sampler's result is uniform on the version space."""
    task = small_task(instance)
    require_fit(task)
    fits = spec.version_space(task.h, task.context)
    drawn = Run("versionSampler", task)
    yield Comparison(
        drawn.label,
        drawn.law.map(instance.bits_of),
        "=",
        r"\mathrm{Uniform}(\mathrm{VS}(S))",
        spec.uniform(map(instance.bits_of, fits)),
        at(S=task.context),
    )


@check("facts/vs")
def version_spaces_are_counted_and_sampled(instance: Instance) -> Iterator[Comparison]:
    """Both halves of `fact:vs`."""
    return all_of(instance, machine_counts_version_space, unranking_samples_version_space)


@check("facts/profile-fixed-width/1")
def adder_makes_level_a_version_space(instance: Instance) -> Iterator[Comparison]:
    """The context of a level is small, and its version space has c_j members."""
    task = small_task(instance)
    j = some_level(task, instance.seed)
    m = len(task.context)
    positions, listed = Run("levelContext", task, j=j).result
    S = tuple((spec.Rule(*rule), y) for rule, y in listed)
    where = at(N=task.bits, κ=task.locality, m=m, S=task.context, j=j)
    yield Comparison(
        r"|\mathrm{VS}(S')|",
        algorithms.search_versions(len(positions), S),
        "=",
        "c_j",
        spec.profile(task.h, task.context, j),
        where,
    )
    width = max((len(rule.reads) for rule, _ in S), default=0)
    yield Comparison(r"\kappa'", width, "<=", r"\kappa + 4", task.locality + 4, where)
    yield Comparison("N'", len(positions), "<=", "N + 7m", task.bits + 7 * m, where)
    yield Comparison("m'", len(S), "<=", "8m", 8 * m, where)


@check("facts/profile-fixed-width/3")
@check("facts/profile-fixed-width/2")
def counting_gives_profile(instance: Instance) -> Iterator[Comparison]:
    """Counting the version space of each level's context gives the profile.

    Only the first example is used, since the counter enumerates every wire of the adder.
    """
    task = small_task(instance)
    S = task.context[:1]
    found = Run("profileByAdder", task.replace(context=S))
    yield Comparison(
        found.label,
        found.result,
        "=",
        r"(c_0, \dots, c_m)",
        tuple(spec.profile(task.h, S, j) for j in range(len(S) + 1)),
        at(S=S),
    )


@check("facts/expmech")
@check("facts/expmech/1")
def unranking_samples_level(instance: Instance) -> Iterator[Comparison]:
    """Over all ranks, the sampler's result is uniform on the descriptions with j errors."""
    task = small_task(instance)
    j = some_level(task, instance.seed)
    drawn = Run("levelSampler", task, j=j)
    yield Comparison(
        drawn.label,
        drawn.law.map(instance.bits_of),
        "=",
        r"\mathrm{Uniform}\{w : e_S(w) = j\}",
        level_law(task, j).map(instance.bits_of),
        at(S=task.context, j=j),
    )


@check("facts/profile-fixed-width")
def profile_and_levels(instance: Instance) -> Iterator[Comparison]:
    """The two programs that the noisy predictors are built around."""
    return all_of(instance, counting_gives_profile, unranking_samples_level)
