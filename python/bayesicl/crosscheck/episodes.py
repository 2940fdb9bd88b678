"""Compares `spec` with Lean on episodes: their law, risks, rounds and logarithms."""

from fractions import Fraction
from random import Random

from bayesicl import spec
from bayesicl.crosscheck.mirrors import PRECISION, Calls, mirror
from bayesicl.crosscheck.posteriors import some_descriptions
from bayesicl.steps.instance import Instance, Outcome

_DRAWN_EXAMPLES = 4
"""A drawn episode needs no joint law, so it can be longer than the instance's."""

_MAX_RISK_WORK = 2**20
"""Lean's Bayes and Gibbs risks visit every description anew for each episode."""


def _skewed_prior(i: Instance) -> spec.Dist[spec.Description]:
    """A prior that is not uniform, and rules some descriptions out."""
    return spec.proportional(spec.descriptions(i.h.bits), lambda w: (w + 1) % 3)


def _episode(i: Instance) -> Outcome:
    return spec.seeded_episode(i.h, i.distribution, i.noise, _DRAWN_EXAMPLES, i.seed)


def _risk_lengths(i: Instance) -> list[int]:
    examples = 2 * len(i.task.inputs)
    return [m for m in range(i.length + 1) if examples ** (m + 1) * 4**i.h.bits <= _MAX_RISK_WORK]


def _inputs(i: Instance) -> list[str]:
    return Random(i.seed).choices(list(i.task.inputs), k=i.h.bits + 2)


@mirror("uniformPrior")
def _uniform_prior(i: Instance) -> Calls:
    yield spec.uniform_prior(i.h.bits), {}


@mirror("drawExample")
def _draw_example(i: Instance) -> Calls:
    for w in some_descriptions(i):
        yield spec.draw_example(i.h, i.distribution, i.noise, w), {"w": w}


@mirror("episode")
def _law(i: Instance) -> Calls:
    prior, m = _skewed_prior(i), i.length
    yield spec.episode(i.h, prior, i.distribution, i.noise, m), {"prior": prior, "m": m}


@mirror("risk")
def _risk(i: Instance) -> Calls:
    prior, m = _skewed_prior(i), i.length
    table = {view: i.random_learner(*view) for view in {e.view(m) for e in i.law(m).outcomes}}
    risk = spec.risk(i.h, prior, i.distribution, i.noise, m, lambda S, x: table[S, x])
    yield risk, {"prior": prior, "m": m, "A": list(table.items())}


@mirror("bayesRisk")
def _bayes_risk(i: Instance) -> Calls:
    for m in _risk_lengths(i):
        yield i.bayes_risk(m), {"m": m}


@mirror("gibbsRisk")
def _gibbs_risk(i: Instance) -> Calls:
    for m in _risk_lengths(i):
        yield i.gibbs_risk(m), {"m": m}


@mirror("Episode.view")
def _view(i: Instance) -> Calls:
    e = _episode(i)
    for t in range(_DRAWN_EXAMPLES + 2):
        yield e.view(t), {"e": e, "t": t}


@mirror("Episode.round")
def _round(i: Instance) -> Calls:
    e = _episode(i)
    for t in range(_DRAWN_EXAMPLES + 2):
        yield e.round(t), {"e": e, "t": t}


@mirror("targetProb")
def _target_prob(i: Instance) -> Calls:
    e, m = _episode(i).round(i.length), i.length
    for t in range(m + 1):
        yield spec.target_prob(i.law(m), t, e), {"prior": i.prior, "m": m, "t": t, "e": e}


@mirror("noiselessContext")
def _noiseless_context(i: Instance) -> Calls:
    w, inputs = _episode(i).task, _inputs(i)
    context = spec.noiseless_context(i.h, w, inputs.__getitem__, len(inputs))
    yield context, {"w": w, "inputs": inputs, "t": len(inputs)}


@mirror("mistakes")
def _mistakes(i: Instance) -> Calls:
    inputs = _inputs(i)
    for w in some_descriptions(i):
        wrong = spec.mistakes(i.h, w, inputs.__getitem__, len(inputs))
        yield wrong, {"w": w, "inputs": inputs, "t": len(inputs)}


@mirror("labelProb")
def _label_prob(i: Instance) -> Calls:
    e = _episode(i)
    for y in (False, True):
        yield spec.label_prob(i.h, i.noise, e.task, e.query, y), {"w": e.task, "x": e.query, "y": y}


@mirror("likelihood")
def _likelihood(i: Instance) -> Calls:
    for w in some_descriptions(i):
        yield spec.likelihood(i.h, i.noise, i.task.context, w), {"w": w}


@mirror("mixture")
def _mixture(i: Instance) -> Calls:
    for prior in (i.prior, _skewed_prior(i)):
        yield spec.mixture(i.h, prior, i.noise, i.task.context), {"prior": prior}


@mirror("likelihoodRatio")
def _likelihood_ratio(i: Instance) -> Calls:
    for e in map(_episode(i).round, (i.length, _DRAWN_EXAMPLES)):
        yield spec.likelihood_ratio(i.h, i.prior, i.noise, e), {"prior": i.prior, "e": e}


@mirror("divergence")
def _divergence(i: Instance) -> Calls:
    for e in map(_episode(i).round, (i.length, _DRAWN_EXAMPLES)):
        # Lean's enclosure is proved only for these predictive probabilities.
        if 0 < i.predictive(e.context, e.query) < 1:
            yield spec.divergence(i.h, i.noise, e), {"e": e}


def _positive_number(i: Instance) -> Fraction:
    return (1 + i.seed % 97) * (1 - i.noise) / (1 + i.h.bits)


@mirror("ln")
def _ln(i: Instance) -> Calls:
    x = _positive_number(i)
    yield spec.Enclosure.of(spec.ln(x, 2 * PRECISION)), {"x": x}


@mirror("log2")
def _log2(i: Instance) -> Calls:
    x = _positive_number(i)
    yield spec.log2(x), {"x": x}


@mirror("binaryEntropy")
def _binary_entropy(i: Instance) -> Calls:
    yield spec.binary_entropy(i.noise), {"p": i.noise}


@mirror("binaryKL")
def _binary_kl(i: Instance) -> Calls:
    p = 1 / (1 + _positive_number(i))
    yield spec.binary_kl(i.noise, p), {"q": i.noise, "p": p}
