"""The tasks that Hypothesis draws, and the search for a small one on which a check fails."""

from fractions import Fraction
from random import Random

from hypothesis import HealthCheck, Phase, find, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample

from bayesicl import spec
from bayesicl.crosscheck import tally
from bayesicl.crosscheck.cases import quick_instance
from bayesicl.task import Task

_TRIES_TO_FAIL = 200
_TINY = Fraction(1, 10**30)
_NOISES = st.one_of(
    st.just(Fraction(0)),
    st.integers(3, 10).map(lambda n: Fraction(1, n)),
    st.fractions(0, Fraction(1, 2), max_denominator=40).filter(spec.is_noise_rate),
    st.sampled_from([_TINY, Fraction(1, 2) - _TINY]),
)


@st.composite
def tasks(draw):
    """Any task with up to 4 bits, 3 inputs and 6 examples."""
    bits = draw(st.integers(0, 4))
    names = "abc"[: draw(st.integers(1, 3))]
    inputs = {}
    for name in names:
        # Hypothesis favours small numbers, and a rule that reads no bit shows little.
        reads = draw(st.permutations(range(bits)))[draw(st.integers(0, bits)) :]
        table = draw(st.text("01", min_size=2 ** len(reads), max_size=2 ** len(reads)))
        weight = 1 if name == "a" else draw(st.sampled_from([1, 2, 3, 0]))
        inputs[name] = {"reads": reads, "table": table, "weight": weight}
    context = draw(st.lists(st.tuples(st.sampled_from(names), st.booleans()), max_size=6))
    return Task(bits=bits, noise=draw(_NOISES), inputs=inputs, context=context)


def _smallest_task(condition, tries, seed):
    """Return a small task that meets the condition, or None. A seed always gives the same draws."""
    search = settings(
        max_examples=tries,
        database=None,
        deadline=None,
        phases=[Phase.generate, Phase.shrink],
        suppress_health_check=list(HealthCheck),
    )
    try:
        return find(tasks(), condition, settings=search, random=Random(seed))
    except NoSuchExample:
        return None


def drawn_instances(count, seed):
    """Draw the tasks once, so that all checks share the laws that are computed for them."""
    drawn = []
    if count > 0:
        _smallest_task(drawn.append, count, seed)
    return [quick_instance(task, seed + number) for number, task in enumerate(drawn)]


def shrunk(check, failure, seed):
    """Return a failure of the same check on a small task, or else the failure that was given."""

    def search(instance_seed):
        def failure_on(task):
            return tally({"": check}, [quick_instance(task, instance_seed)])[""].failure

        task = _smallest_task(failure_on, _TRIES_TO_FAIL, seed)
        return task and failure_on(task)

    # The seed 0 is tried first, since `bayesicl crosscheck TASK` then needs no option to replay it.
    return search(0) or search(failure.instance.seed) or failure
