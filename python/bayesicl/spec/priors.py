"""Other priors: `Spec/Prior.lean`, with `Spec/SharperBound.lean` and `Spec/Dictators.lean`."""

from __future__ import annotations

from fractions import Fraction

from bayesicl.arguments import whole_number
from bayesicl.errors import InvalidInput
from bayesicl.spec.distributions import Dist, prob, proportional
from bayesicl.spec.episodes import Learner, is_noise_rate, risk
from bayesicl.spec.logarithms import binary_entropy, log2
from bayesicl.spec.logsums import LogQuotient, LogSum
from bayesicl.spec.online import likelihood, mixture
from bayesicl.spec.posteriors import Class, Context, Description, X
from bayesicl.spec.validation import (
    Natural,
    Noise,
    Number,
)


def _require_probability(prior: Dist[Description]) -> None:
    if not prior.is_probability():
        raise InvalidInput("prior: its weights must add up to 1, and none may be negative")


def require_prior(h: Class[X], prior: Dist[Description]) -> None:
    """Raise `InvalidInput` unless this is a probability on the descriptions of the class."""
    _require_probability(prior)
    if any(v >> h.bits for v in prior.outcomes):
        raise InvalidInput(f"prior: a description must be from 0 to 2^{h.bits} - 1")


def prior_posterior(
    h: Class[X], prior: Dist[Description], noise: Noise, S: Context[X]
) -> Dist[Description]:
    """The posterior for this prior. If S has probability 0, this raises `InvalidInput`.

    >>> prior = Dist([(0, Fraction(3, 4)), (1, Fraction(1, 4))])
    >>> prior_posterior(Class(1, lambda w, x: w), prior, Fraction(1, 10), (("x", True),)).outcomes
    {0: Fraction(1, 4), 1: Fraction(3, 4)}
    """
    require_prior(h, prior)
    if mixture(h, prior, noise, S) == 0:
        raise InvalidInput(
            "context: these examples have probability 0 under the prior, "
            "so the posterior is undefined"
        )
    return proportional(prior.outcomes, lambda v: prior.outcomes[v] * likelihood(h, noise, S, v))


def prior_mean(
    h: Class[X], prior: Dist[Description], noise: Noise, S: Context[X], x: X
) -> Fraction:
    """Compute the posterior probability p_S(x) that h_w(x) = 1, under any prior.

    Parameters
    ----------
    h : Class
        The class of tasks. `h(w, x)` is the label that the description w gives the input x.
    prior : Dist
        The law of the description.
    noise : Fraction
        The probability η that a label is flipped.
    S : sequence of m pairs (input, label)
        The context.
    x : hashable
        The query.

    Returns
    -------
    Fraction
        p_S(x). If the prior rules S out, this raises `InvalidInput`.

    Examples
    --------
    >>> prior = Dist([(0, Fraction(3, 4)), (1, Fraction(1, 4))])
    >>> prior_mean(Class(1, lambda w, x: w), prior, Fraction(1, 10), (("x", True),), "x")
    Fraction(3, 4)
    """
    return prob(prior_posterior(h, prior, noise, S), lambda w: h(w, x))


def prior_bayes_learner(h: Class[X], prior: Dist[Description], noise: Noise) -> Learner[X]:
    """The Bayes predictor for this prior, as a learner. Ties go to 1.

    >>> prior = Dist([(0, Fraction(3, 4)), (1, Fraction(1, 4))])
    >>> prior_bayes_learner(Class(1, lambda w, x: w), prior, Fraction(1, 4))((("x", True),), "x")
    Fraction(1, 1)
    """
    return lambda S, x: Fraction(prior_mean(h, prior, noise, S, x) >= Fraction(1, 2))


def prior_gibbs_learner(h: Class[X], prior: Dist[Description], noise: Noise) -> Learner[X]:
    """The Gibbs predictor for this prior, as a learner: it draws v and answers h_v(x).

    >>> prior = Dist([(0, Fraction(3, 4)), (1, Fraction(1, 4))])
    >>> prior_gibbs_learner(Class(1, lambda w, x: w), prior, Fraction(1, 4))((("x", True),), "x")
    Fraction(1, 2)
    """
    return lambda S, x: prob(prior_posterior(h, prior, noise, S).map(lambda v: h(v, x)), bool)


def prior_bayes_risk(
    h: Class[X], prior: Dist[Description], D: Dist[X], noise: Noise, m: Natural
) -> Fraction:
    """R*_m when the task comes from this prior and Bayes knows it, by listing every episode.

    >>> prior = Dist([(0, Fraction(3, 4)), (1, Fraction(1, 4))])
    >>> prior_bayes_risk(Class(1, lambda w, x: w), prior, Dist([("x", 1)]), Fraction(0), 0)
    Fraction(1, 4)
    """
    _require_probability(prior)
    return risk(h, prior, D, noise, m, prior_bayes_learner(h, prior, noise))


def prior_gibbs_risk(
    h: Class[X], prior: Dist[Description], D: Dist[X], noise: Noise, m: Natural
) -> Fraction:
    """Compute the risk G_m of a Gibbs predictor that knows the prior.

    Parameters
    ----------
    h : Class
        The class of tasks. `h(w, x)` is the label that the description w gives the input x.
    prior : Dist
        The law of the description.
    D : Dist
        The law of an input.
    noise : Fraction
        The probability η that a label is flipped.
    m : int
        The number of examples in the context.

    Returns
    -------
    Fraction
        The risk, summed over every episode.

    Examples
    --------
    >>> prior = Dist([(0, Fraction(3, 4)), (1, Fraction(1, 4))])
    >>> prior_gibbs_risk(Class(1, lambda w, x: w), prior, Dist([("x", 1)]), Fraction(0), 0)
    Fraction(3, 8)
    """
    _require_probability(prior)
    return risk(h, prior, D, noise, m, prior_gibbs_learner(h, prior, noise))


def entropy(prior: Dist[Description]) -> LogSum:
    """Compute the entropy of a prior, in bits.

    Parameters
    ----------
    prior : Dist
        The law of the description.

    Returns
    -------
    LogSum
        An exact number. `float` rounds it.

    Examples
    --------
    >>> entropy(Dist([(0, Fraction(1, 4)), (1, Fraction(1, 2)), (0, Fraction(1, 4)), (2, 0)])) == 1
    True
    """
    _require_probability(prior)
    return LogSum.total(-p * log2(p) for p in prior.outcomes.values())


def sharper_bound(information: LogSum | Number, noise: Noise) -> LogQuotient:
    """Compute (1 − 2η)·I / (2(1 − H(η))), where I is N or the prior's entropy and 0 ≤ η < 1/2.

    It bounds the sum of the excess risks of Bayes, and of Gibbs, up to any m. Divided by m + 1, it
    bounds the excess risk at m.

    Parameters
    ----------
    information : Fraction, int or LogSum
        I, in bits.
    noise : Fraction
        The probability η that a label is flipped.

    Returns
    -------
    LogQuotient
        An exact number. `float` rounds it.

    Examples
    --------
    >>> round(float(sharper_bound(3, Fraction(1, 10))), 4), sharper_bound(4, Fraction(0)) == 2
    (2.2599, True)
    """
    if not is_noise_rate(noise):
        raise InvalidInput(f"noise: {noise} is not at least 0 and below 1/2")
    return LogQuotient((1 - 2 * noise) * LogSum.of(information), 2 * (1 - binary_entropy(noise)))


def dictators(bits: Natural) -> Class[int]:
    """Make the class of dictators: the label of the input i is the bit w_i, or 0 if i ≥ N.

    Parameters
    ----------
    bits : int
        The number N of bits in a description.

    Returns
    -------
    Class
        Its inputs are the whole numbers from 0.

    Examples
    --------
    >>> [dictators(2)(0b10, i) for i in range(3)]
    [False, True, False]
    """
    return Class(bits, lambda w, i: w >> whole_number("input", i) & 1)
