"""Python agrees with the compiled Lean definitions. Without Lean these tests fail."""

from collections import Counter
from fractions import Fraction
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st
from joblib import Parallel, delayed

from bayesicl import crosscheck, spec, steps
from bayesicl.crosscheck import MIRRORS, random_instance, small_classes, tally
from bayesicl.steps import CHECKS, Instance
from bayesicl.task import Task

RANDOM_CASES = 5000
NOISES = [Fraction(0), Fraction(1, 3)]
APPENDIX = {step: CHECKS[step] for step in CHECKS if step.startswith(("lem:bayesrule", "thm:risk"))}


def assert_all_hold(checks, instances_of, parts):
    """Runs these checks on the instances of each part, in two processes with an oracle each."""
    names = list(checks)  # A check cannot be pickled, so each process looks it up.

    def failures(part):
        known = crosscheck.MIRRORS | steps.CHECKS
        tallies = tally({name: known[name] for name in names}, instances_of(part))
        return [(name, repr(found.failure)) for name, found in tallies.items() if found.failure]

    assert Parallel(n_jobs=2)(map(delayed(failures), parts)) == [[] for _ in parts]


def test_seeded_random_cases():
    halves = [range(0, RANDOM_CASES, 2), range(1, RANDOM_CASES, 2)]
    assert_all_hold(MIRRORS, lambda seeds: map(random_instance, seeds), halves)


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
    for seed in range(RANDOM_CASES):
        reached.update(corners(random_instance(seed)))
    assert min(reached.values()) >= 100, reached


def test_every_small_class():
    def instances(noise):
        return (Instance(task.replace(noise=noise), length=1) for task in small_classes())

    assert_all_hold(MIRRORS | APPENDIX, instances, NOISES)


def test_every_small_class_after_every_short_context():
    def instances(noise):
        for task, m in product(small_classes(), (1, 2)):
            for context in product(product(task.inputs, (0, 1)), repeat=m):
                yield Instance(task.replace(noise=noise, context=context), length=0)

    names = ["versionSpace", "posterior", "predictive", "bayes"]
    assert_all_hold(names, instances, NOISES)


def test_every_step_holds_on_random_cases():
    halves = [range(0, 300, 2), range(1, 300, 2)]
    assert_all_hold(CHECKS, lambda seeds: map(random_instance, seeds), halves)


@st.composite
def any_instance(draw):
    bits = draw(st.integers(0, 4))
    names = draw(st.lists(st.text(max_size=3), min_size=1, max_size=3, unique=True))
    inputs = {}
    for name in names:
        reads = draw(st.permutations(range(bits)))[: draw(st.integers(0, bits))]
        table = draw(st.text("01", min_size=2 ** len(reads), max_size=2 ** len(reads)))
        weight = draw(st.fractions(0, 5)) + (name == names[0])
        inputs[name] = {"reads": reads, "table": table, "weight": weight}
    task = Task(
        bits=bits,
        noise=draw(st.fractions(0, Fraction(1, 2)).filter(spec.is_noise_rate)),
        inputs=inputs,
        context=draw(st.lists(st.tuples(st.sampled_from(names), st.booleans()), max_size=8)),
    )
    length = draw(st.integers(0, 2 if bits + len(names) <= 4 else 1))
    return Instance(task, length, seed=draw(st.integers(0, 1000)))


@settings(max_examples=100, deadline=None)
@given(any_instance())
def test_any_instance(instance):
    tallies = tally(MIRRORS | APPENDIX, [instance])
    assert {name: found.failure for name, found in tallies.items() if found.failure} == {}
