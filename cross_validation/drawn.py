"""The tasks that Hypothesis draws, and the search for a small one on which a check fails."""

from fractions import Fraction
from random import Random

from hypothesis import HealthCheck, Phase, find, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample

from bayesicl import spec
from bayesicl.crosscheck import tally
from bayesicl.crosscheck.cases import longest_episode
from bayesicl.steps import Instance
from bayesicl.task import Task

_STRIDE = 4
_EPISODES = 2**8
_TRIES_TO_FAIL = 300
_TINY = Fraction(1, 10**30)
_NOISES = st.one_of(
    st.just(Fraction(0)),
    st.integers(3, 10).map(lambda n: Fraction(1, n)),
    st.fractions(0, Fraction(1, 2), max_denominator=40).filter(spec.is_noise_rate),
    st.sampled_from([_TINY, Fraction(1, 2) - _TINY]),
)
# A task with fewer bits has longer episodes, so the high bits are made rare.
_READS = st.lists(st.sampled_from([0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3]), unique=True, max_size=3)
_ROWS = st.lists(st.sampled_from("01"), min_size=16, max_size=16)
_WEIGHTS = st.sampled_from([1, 2, 3, 0])


@st.composite
def tasks(draw):
    """Any task with up to 4 bits, 3 inputs and 6 examples.

    No draw depends on an earlier one, so Hypothesis can shrink each without spoiling the others.
    """
    rules = draw(st.lists(st.tuples(_READS, _ROWS, _WEIGHTS), min_size=1, max_size=3))
    inputs = {
        name: {"reads": reads, "table": "".join(rows[: 2 ** len(reads)]), "weight": weight}
        for name, (reads, rows, weight) in zip("abc", rules, strict=False)
    }
    inputs["a"]["weight"] = inputs["a"]["weight"] or 1
    bits = max((bit + 1 for reads, *_ in rules for bit in reads), default=0)
    examples = draw(st.lists(st.tuples(st.integers(0, 2), st.booleans()), max_size=6))
    context = [("abc"[number % len(inputs)], label) for number, label in examples]
    return Task(bits=bits, noise=draw(_NOISES), inputs=inputs, context=context)


def _instance(task, seed):
    return Instance(task, longest_episode(task, _EPISODES), seed)


def _find(condition, tries, seed, phases):
    """Return a task that meets the condition, or None. A seed always gives the same draws."""
    search = settings(
        max_examples=tries,
        database=None,
        deadline=None,
        phases=phases,
        suppress_health_check=list(HealthCheck),
    )
    try:
        return find(tasks(), condition, settings=search, random=Random(seed))
    except NoSuchExample:
        return None


def drawn_instances(count, seed):
    """Draw the tasks once, so that all checks share the laws that are computed for them.

    Hypothesis follows each new task by several that differ little from it, and likes classes in
    which every description gives the same labels. Both are passed over here.
    """
    drawn = []

    def has_enough(task):
        if any(len(set(x.table)) > 1 for x in task.inputs.values()):
            drawn.append(task)
        return len(drawn) >= _STRIDE * count

    _find(has_enough, 10 * _STRIDE * count + 1, seed, [Phase.generate])
    chosen = drawn[::_STRIDE][:count]
    return [_instance(task, seed + number) for number, task in enumerate(chosen)]


def shrunk(check, failure, seed):
    """Return a failure of the same check on a small task, or else the failure that was given."""

    def search(instance_seed):
        def failure_on(task):
            return tally({"": check}, [_instance(task, instance_seed)])[""].failure

        task = _find(failure_on, _TRIES_TO_FAIL, seed, [Phase.generate, Phase.shrink])
        return task and failure_on(task)

    # The seed 0 is tried first, since `bayesicl crosscheck TASK` then needs no option to replay it.
    return search(0) or search(failure.instance.seed) or failure
