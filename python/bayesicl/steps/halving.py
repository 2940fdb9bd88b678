"""Step 3 of `thm:risk`: without noise, Bayes makes at most N mistakes.

The claim is about every infinite input sequence. It is checked on the first 2N + 2 rounds of a few
descriptions and sequences, in which inputs of weight 0 appear too. Rounds count from 1.
"""

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from bayesicl import spec
from bayesicl.steps.comparison import Comparison, Point, at
from bayesicl.steps.instance import Context, Instance
from bayesicl.steps.registry import check

_DESCRIPTIONS = 4


def _runs(instance: Instance) -> Iterator[tuple[spec.Description, list[str], Point]]:
    """Yield a few descriptions, each with a sequence of inputs and with the values to show."""
    random = Random(instance.seed)
    names = list(instance.task.inputs)
    for w in instance.some_descriptions(_DESCRIPTIONS):
        yield w, random.choices(names, k=2 * instance.bits + 2), at(η=0, w=instance.bits_of(w))


def _version_space(instance: Instance, S: Context) -> frozenset[str]:
    return frozenset(map(instance.bits_of, spec.version_space(instance.h, S)))


@check("thm:risk/3.1")
def version_space_shrinks_around_task(instance: Instance) -> Iterator[Comparison]:
    """The version space starts with every description, never grows, and keeps the task."""
    N, label = instance.bits, r"\mathrm{VS}(S_t)"
    yield Comparison(
        r"|\mathrm{VS}(S_0)|", len(_version_space(instance, ())), "=", "2^N", 2**N, at(N=N)
    )
    for w, inputs, shown in _runs(instance):
        before = None
        for t in range(len(inputs) + 1):
            S = spec.noiseless_context(instance.h, w, inputs.__getitem__, t)
            space = _version_space(instance, S)
            where = shown | at(t=t, S_t=S)
            if before is not None:
                yield Comparison(label, space, "subset", r"\mathrm{VS}(S_{t-1})", before, where)
            yield Comparison(
                r"\{w\}", frozenset([instance.bits_of(w)]), "subset", label, space, where
            )
            before = space


@check("thm:risk/3.2")
def mistake_halves_version_space(instance: Instance) -> Iterator[Comparison]:
    """A mistake removes at least half of the version space."""
    for w, inputs, shown in _runs(instance):
        S = spec.noiseless_context(instance.h, w, inputs.__getitem__, len(inputs))
        for t, (x, y) in enumerate(S, start=1):
            earlier = S[: t - 1]
            if (answer := instance.noiseless.bayes(earlier, x)) != y:
                yield Comparison(
                    r"|\mathrm{VS}(S_t)|",
                    len(_version_space(instance, S[:t])),
                    "<=",
                    r"|\mathrm{VS}(S_{t-1})| / 2",
                    Fraction(len(_version_space(instance, earlier)), 2),
                    shown | {"t": t, "S_{t-1}": earlier, "x_t": x, r"\hat y_t": answer, "y_t": y},
                )


@check("thm:risk/3")
@check("thm:risk/3.3")
def bayes_makes_at_most_n_mistakes(instance: Instance) -> Iterator[Comparison]:
    """Bayes is wrong in at most N rounds."""
    for w, inputs, shown in _runs(instance):
        yield Comparison(
            r"\text{mistakes}",
            spec.mistakes(instance.h, w, inputs.__getitem__, len(inputs)),
            "<=",
            "N",
            instance.bits,
            shown | at(inputs=inputs),
        )
