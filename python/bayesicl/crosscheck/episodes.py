"""Compares `spec` with Lean on episodes: their law, risks, rounds and logarithms."""

from fractions import Fraction
from functools import partial
from random import Random

from bayesicl import spec
from bayesicl.crosscheck.mirrors import PRECISION, Calls, Cases, Forms, mirror, namesakes
from bayesicl.crosscheck.posteriors import some_descriptions
from bayesicl.steps.instance import Instance, Outcome, listable_lengths

_DRAWN_EXAMPLES = 4
"""A drawn episode needs no joint law, so it can be longer than the instance's."""

_MOST_VISITS = 2**20
_MOST_ITERATED_VISITS = 2**12
"""Limits on 2^N times the number of episodes: Lean visits every description for each episode."""


def random_learner(i: Instance, law: spec.Dist[Outcome]) -> Forms:
    """Return the instance's random learner. Lean gets its table on all that `law` can show it."""
    seen = {(e.context, e.query) for e in law.outcomes}
    return Forms(i.random_learner, [(view, i.random_learner(*view)) for view in seen])


def _skewed_prior(i: Instance) -> spec.Dist[spec.Description]:
    """Return a prior that is not uniform, and rules some descriptions out."""
    return spec.proportional(spec.descriptions(i.bits), lambda w: (w + 1) % 3)


def _drawn_episode(i: Instance) -> Outcome:
    return spec.seeded_episode(i.h, i.distribution, i.noise, _DRAWN_EXAMPLES, i.seed)


def _lengths(i: Instance, most_visits: int) -> list[int]:
    return listable_lengths(2 * i.bits, len(i.task.inputs), i.length, most_visits)


@namesakes("episode", "risk")
def _under_a_skewed_prior(i: Instance) -> Cases:
    yield {"prior": _skewed_prior(i), "m": i.length, "A": random_learner(i, i.law(i.length))}


@namesakes("bayesRisk", "gibbsRisk")
def _each_length(i: Instance) -> Cases:
    for m in _lengths(i, _MOST_VISITS):
        yield {"m": m}


@namesakes("generalRisk", "generalBayesRisk", "generalGibbsRisk")
def _law_as_expectations(i: Instance) -> Cases:
    D = Forms(partial(spec.expect, i.distribution))
    for m in _lengths(i, _MOST_ITERATED_VISITS)[-1:]:
        yield {"D": D, "m": m, "A": random_learner(i, i.law(m))}


@mirror("Episode.view")
def _view(i: Instance) -> Calls:
    e = _drawn_episode(i)
    for t in range(_DRAWN_EXAMPLES + 2):
        yield e.view(t), {"e": e, "t": t}


@mirror("Episode.round")
def _round(i: Instance) -> Calls:
    e = _drawn_episode(i)
    for t in range(_DRAWN_EXAMPLES + 2):
        yield e.round(t), {"e": e, "t": t}


@namesakes("targetProb")
def _each_round(i: Instance) -> Cases:
    e = _drawn_episode(i).round(i.length)
    m = i.length
    for t in range(m + 1):
        yield {"law": Forms(i.law(m)), "prior": i.prior, "m": m, "t": t, "e": e}


@namesakes("noiselessContext", "mistakes")
def _input_sequences(i: Instance) -> Cases:
    T = i.bits + 2
    inputs = Random(i.seed).choices(list(i.task.inputs), k=T)
    for case in some_descriptions(i):
        yield case | {"inputs": Forms(inputs.__getitem__, inputs), "t": T, "T": T}


@namesakes("labelProb")
def _each_label(i: Instance) -> Cases:
    e = _drawn_episode(i)
    for y in (False, True):
        yield {"w": e.task, "x": e.query, "y": y}


@namesakes("mixture")
def _two_priors(i: Instance) -> Cases:
    return {"prior": i.prior}, {"prior": _skewed_prior(i)}


@namesakes("likelihoodRatio")
def _two_rounds(i: Instance) -> Cases:
    for e in map(_drawn_episode(i).round, (i.length, _DRAWN_EXAMPLES)):
        yield {"prior": i.prior, "e": e}


@namesakes("divergence")
def _uncertain_rounds(i: Instance) -> Cases:
    for case in _two_rounds(i):
        # Lean's enclosure is proved only for these predictive probabilities.
        if 0 < i.predictive(case["e"].context, case["e"].query) < 1:
            yield case


def _positive_number(i: Instance) -> Fraction:
    return (1 + i.seed % 97) * (1 - i.noise) / (1 + i.bits)


@mirror("ln")
def _ln(i: Instance) -> Calls:
    x = _positive_number(i)
    yield spec.Enclosure.of(spec.ln(x, 2 * PRECISION)), {"x": x}


@namesakes("binaryEntropy")
def _noise_rate(i: Instance) -> Cases:
    yield {"p": i.noise}


@namesakes("log2", "binaryKL")
def _some_numbers(i: Instance) -> Cases:
    x = _positive_number(i)
    yield {"x": x, "q": i.noise, "p": 1 / (1 + x)}
