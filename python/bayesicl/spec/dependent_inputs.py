"""Inputs that depend on the task: `Spec/DependentInputs.lean`.

In the examples the task is one bit, which is also the label of every input. The task 0 shows "a"
or "b", and the task 1 always shows "a".
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, TypeAlias

from bayesicl.errors import InvalidInput
from bayesicl.spec.distributions import Dist, prob, product, proportional, pure, uniform
from bayesicl.spec.episodes import Learner, Outcome, episode, error_rate
from bayesicl.spec.limits import require_listable
from bayesicl.spec.online import likelihood
from bayesicl.spec.posteriors import Class, Context, Description, X
from bayesicl.spec.priors import require_prior
from bayesicl.spec.validation import (
    Natural,
    Noise,
    ValidatedResult,
)

InputLaws: TypeAlias = Annotated[Callable[[Description], Dist[X]], ValidatedResult]
"""The law D_w of an input, for each task w. Only tasks that the prior allows are asked for."""


def _law(D: InputLaws[X], w: Description) -> Dist[X]:
    law = D(w)
    if not law.is_probability():
        raise InvalidInput(f"D({w}): its weights must add up to 1, and none may be negative")
    return law


def dependent_episode(
    h: Class[X], prior: Dist[Description], D: InputLaws[X], noise: Noise, m: Natural
) -> Dist[Outcome[X]]:
    """The joint law: a task w from the prior, then m + 1 examples of it with inputs from D(w).

    >>> prob(dependent_episode(*_example(), 0), lambda e: e.query == "a")
    Fraction(3, 4)
    """
    require_prior(h, prior)
    laws = {w: _law(D, w) for w in prior.outcomes}
    require_listable(h.bits, max(len(law.outcomes) for law in laws.values()), m)
    return prior.bind(lambda w: episode(h, pure(w), laws[w], noise, m))


def dependent_risk(
    h: Class[X], prior: Dist[Description], D: InputLaws[X], noise: Noise, m: Natural, A: Learner[X]
) -> Fraction:
    """The exact probability under that law that A's answer is not the target.

    >>> dependent_risk(*_example(), 0, lambda S, x: x == "a")
    Fraction(1, 4)
    """
    return error_rate(dependent_episode(h, prior, D, noise, m), A)


def evidence(
    h: Class[X], D: InputLaws[X], noise: Noise, S: Context[X], x: X, w: Description
) -> Fraction:
    """The probability that the task w shows the context S and then the query x.

    >>> h, _, D, noise = _example()
    >>> evidence(h, D, noise, (("a", False),), "b", 0)
    Fraction(1, 4)
    """
    chances = _law(D, w).outcomes
    inputs = product(S, lambda example: chances.get(example[0], 0))
    return inputs * chances.get(x, 0) * likelihood(h, noise, S, w)


def dependent_posterior(
    h: Class[X], prior: Dist[Description], D: InputLaws[X], noise: Noise, S: Context[X], x: X
) -> Dist[Description]:
    """The posterior after S and x. If no episode shows them, this raises `InvalidInput`.

    >>> dependent_posterior(*_example(), (), "a").outcomes
    {0: Fraction(1, 3), 1: Fraction(2, 3)}
    """
    require_prior(h, prior)
    weights = {v: p * evidence(h, D, noise, S, x, v) for v, p in prior.outcomes.items()}
    if not any(weights.values()):
        raise InvalidInput(
            "context: no task shows these examples and this query, so the posterior is undefined"
        )
    return proportional(weights, weights.__getitem__)


def dependent_mean(
    h: Class[X], prior: Dist[Description], D: InputLaws[X], noise: Noise, S: Context[X], x: X
) -> Fraction:
    """Compute p_S(x) where the inputs, too, are evidence about the task.

    Parameters
    ----------
    h : Class
        The class of tasks. `h(w, x)` is the label that the description w gives the input x.
    prior : Dist
        The law of the description.
    D : callable
        `D(w)` is the `Dist` of an input under the task w.
    noise : Fraction
        The probability η that a label is flipped.
    S : sequence of m pairs (input, label)
        The context.
    x : hashable
        The query.

    Returns
    -------
    Fraction
        The posterior probability that h_w(x) = 1.

    Examples
    --------
    >>> dependent_mean(*_example(), (), "a"), dependent_mean(*_example(), (), "b")
    (Fraction(2, 3), Fraction(0, 1))
    """
    return prob(dependent_posterior(h, prior, D, noise, S, x), lambda w: h(w, x))


def dependent_predictive(
    h: Class[X], prior: Dist[Description], D: InputLaws[X], noise: Noise, S: Context[X], x: X
) -> Fraction:
    """The probability that the noisy label of x is 1: η + (1 − 2η)·p_S(x).

    >>> dependent_predictive(*_example(noise=Fraction(1, 4)), (), "a")
    Fraction(7, 12)
    """
    return noise + (1 - 2 * noise) * dependent_mean(h, prior, D, noise, S, x)


def dependent_bayes_learner(
    h: Class[X], prior: Dist[Description], D: InputLaws[X], noise: Noise
) -> Learner[X]:
    """The Bayes predictor, as a learner. Ties go to 1.

    >>> dependent_bayes_learner(*_example())((), "b")
    Fraction(0, 1)
    """
    return lambda S, x: Fraction(dependent_mean(h, prior, D, noise, S, x) >= Fraction(1, 2))


def dependent_gibbs_learner(
    h: Class[X], prior: Dist[Description], D: InputLaws[X], noise: Noise
) -> Learner[X]:
    """The Gibbs predictor, as a learner: it draws v from the posterior and answers h_v(x).

    >>> dependent_gibbs_learner(*_example())((), "a")
    Fraction(2, 3)
    """
    return lambda S, x: prob(
        dependent_posterior(h, prior, D, noise, S, x).map(lambda v: h(v, x)), bool
    )


def dependent_bayes_risk(
    h: Class[X], prior: Dist[Description], D: InputLaws[X], noise: Noise, m: Natural
) -> Fraction:
    """R*_m, of a predictor that knows the prior and every D(w), by listing every episode.

    >>> dependent_bayes_risk(*_example(), 0)
    Fraction(1, 4)
    """
    return dependent_risk(h, prior, D, noise, m, dependent_bayes_learner(h, prior, D, noise))


def dependent_gibbs_risk(
    h: Class[X], prior: Dist[Description], D: InputLaws[X], noise: Noise, m: Natural
) -> Fraction:
    """G_m, of a predictor that knows the prior and every D(w), by listing every episode.

    >>> dependent_gibbs_risk(*_example(), 0)
    Fraction(1, 3)
    """
    return dependent_risk(h, prior, D, noise, m, dependent_gibbs_learner(h, prior, D, noise))


def _example(
    noise: Fraction = Fraction(0),
) -> tuple[Class[str], Dist[Description], InputLaws[str], Fraction]:
    laws = [uniform("ab"), pure("a")]
    return Class(1, lambda w, x: w), uniform([0, 1]), laws.__getitem__, noise
