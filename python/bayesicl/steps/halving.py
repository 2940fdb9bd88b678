"""Step 3 of `thm:risk`: without noise, Bayes makes at most N mistakes.

The claim is about every infinite input sequence. It is checked on the first 2N + 2 rounds of a few
descriptions and sequences, in which inputs of weight 0 appear too. Rounds count from 1.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from bayesicl import spec
from bayesicl.steps.comparison import Comparison, Point, at
from bayesicl.steps.instance import Context, Instance
from bayesicl.steps.registry import check

_DESCRIPTIONS = 4


@dataclass(frozen=True)
class _Run:
    instance: Instance
    w: spec.Description
    inputs: list[str]

    def context(self, t: int) -> Context:
        return spec.noiseless_context(self.instance.h, self.w, self.inputs.__getitem__, t)

    def version_space(self, t: int) -> frozenset[str]:
        fitting = spec.version_space(self.instance.h, self.context(t))
        return frozenset(map(self.instance.bits_of, fitting))

    def where(self, **values: object) -> Point:
        return at(η=0, w=self.instance.bits_of(self.w), **values)


def _runs(instance: Instance) -> Iterator[_Run]:
    random, names = Random(instance.seed), list(instance.task.inputs)
    for w in instance.some(spec.descriptions(instance.h.bits), _DESCRIPTIONS):
        yield _Run(instance, w, random.choices(names, k=2 * instance.h.bits + 2))


@check("thm:risk/3.1")
def version_space_shrinks_around_task(instance: Instance) -> Iterator[Comparison]:
    """The version space starts with every description, never grows, and keeps the task."""
    N, start = instance.h.bits, len(spec.version_space(instance.h, ()))
    yield Comparison(r"|\mathrm{VS}(S_0)|", start, "=", "2^N", 2**N, at(N=N))
    for run in _runs(instance):
        task = frozenset([instance.bits_of(run.w)])
        spaces = [run.version_space(t) for t in range(len(run.inputs) + 1)]
        for t, space in enumerate(spaces):
            label, where = r"\mathrm{VS}(S_t)", run.where(t=t, S_t=run.context(t))
            if t > 0:
                before = r"\mathrm{VS}(S_{t-1})"
                yield Comparison(label, space, "subset", before, spaces[t - 1], where)
            yield Comparison(r"\{w\}", task, "subset", label, space, where)


@check("thm:risk/3.2")
def mistake_halves_version_space(instance: Instance) -> Iterator[Comparison]:
    """A mistake removes at least half of the version space."""
    for run in _runs(instance):
        for t, x in enumerate(run.inputs, start=1):
            S, y = run.context(t - 1), instance.h(run.w, x)
            if (answer := instance.noiseless.bayes(S, x)) != y:
                before, after = len(run.version_space(t - 1)), len(run.version_space(t))
                where = run.where(t=t) | {"S_{t-1}": S, "x_t": x, r"\hat y_t": answer, "y_t": y}
                left, right = r"|\mathrm{VS}(S_t)|", r"|\mathrm{VS}(S_{t-1})| / 2"
                yield Comparison(left, after, "<=", right, Fraction(before, 2), where)


@check("thm:risk/3")
@check("thm:risk/3.3")
def bayes_makes_at_most_n_mistakes(instance: Instance) -> Iterator[Comparison]:
    """Bayes is wrong in at most N rounds."""
    for run in _runs(instance):
        T, where = len(run.inputs), run.where(inputs=run.inputs)
        wrong = spec.mistakes(instance.h, run.w, run.inputs.__getitem__, T)
        yield Comparison(r"\text{mistakes}", wrong, "<=", "N", instance.h.bits, where)
