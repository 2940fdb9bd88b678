"""The checks of the cross-validation, on far more instances. Without Lean these tests fail."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product

import pytest

from bayesicl import spec
from bayesicl.crosscheck import MIRRORS, random_instance, tally
from bayesicl.steps import CHECKS, Instance
from bayesicl.task import Task

pytestmark = pytest.mark.slow

RANDOM_CASES = 5000
NOISES = [Fraction(0), Fraction(1, 3)]
APPENDIX = {step: CHECKS[step] for step in CHECKS if step.startswith(("lem:bayesrule", "thm:risk"))}


# These meet every case. The definitions that are built on them take turns.
POSTERIOR = {name: MIRRORS[name] for name in ("versionSpace", "posterior", "predictive", "bayes")}


def assert_all_hold(checks, instances):
    tallies = tally(checks, instances)
    assert {name: found.failure for name, found in tallies.items() if found.failure} == {}


def in_turns(checks, instances, turns):
    """Each check meets one in `turns` of the instances, and each instance some of the checks."""
    for turn in range(turns):
        assert_all_hold(dict(list(checks.items())[turn::turns]), instances[turn::turns])


@cache
def random_cases():
    return [random_instance(seed) for seed in range(RANDOM_CASES)]


def test_the_posterior_on_seeded_random_cases():
    assert_all_hold(POSTERIOR, random_cases())


def test_every_definition_on_seeded_random_cases():
    in_turns(MIRRORS, random_cases(), 25)


def test_every_step_holds_on_random_cases():
    in_turns(CHECKS, random_cases(), 50)


def corners(instance):
    task, h, noise = instance.task, instance.h, instance.noise
    defined = spec.total_weight(h, noise, task.context) > 0
    functions = {tuple(h(w, x) for x in task.inputs) for w in spec.descriptions(task.bits)}
    means = [spec.posterior_mean(h, noise, task.context, x) for x in task.queries if defined]
    return {
        "a tie after some examples": bool(task.context) and Fraction(1, 2) in means,
        "no noise": noise == 0,
        "noise near 1/2": Fraction(1, 2) - noise < Fraction(1, 10**20),
        "no bits": task.bits == 0,
        "an empty context": not task.context,
        "episodes of length 0": instance.length == 0,
        "episodes of length 2 or more": instance.length >= 2,
        "an input of weight zero": any(x.weight == 0 for x in task.inputs.values()),
        "two descriptions of one function": len(functions) < 2**task.bits,
        "a contradictory context, with noise": noise > 0
        and not spec.version_space(h, task.context),
        "a contradictory context, without": not defined,
    }


def test_the_random_cases_reach_every_corner():
    reached = Counter()
    for instance in random_cases()[:1000]:
        reached.update(corners(instance))
    assert min(reached.values()) >= 20, reached


def small_classes():
    """Every class with N ≤ 2 on one or two inputs, as a noiseless task."""
    for bits, names in product(range(3), ("a", "ab")):
        tables = map("".join, product("01", repeat=2**bits))
        rules = [{"reads": list(range(bits)), "table": table} for table in tables]
        for chosen in combinations_with_replacement(rules, len(names)):
            yield Task(bits=bits, noise=0, inputs=dict(zip(names, chosen, strict=True)))


@pytest.mark.parametrize("noise", NOISES, ids=str)
def test_every_small_class(noise):
    instances = [Instance(task.replace(noise=noise), length=1) for task in small_classes()]
    risks = {name: MIRRORS[name] for name in ("episode", "bayesRisk", "gibbsRisk")}
    assert_all_hold(risks | APPENDIX, instances)


@pytest.mark.parametrize("noise", NOISES, ids=str)
def test_every_small_class_after_every_short_context(noise):
    instances = (
        Instance(task.replace(noise=noise, context=context), length=0)
        for task, m in product(small_classes(), (0, 1, 2))
        for context in product(product(task.inputs, (0, 1)), repeat=m)
    )
    assert_all_hold(POSTERIOR, instances)
