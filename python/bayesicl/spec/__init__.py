"""The Lean specification again, name for name, in exact fractions: plain and slow.

A name is Lean's in snake_case, with the same arguments in the same order, except that Lean's type
`Episode` is `Outcome` here. Where Lean's `x / 0 = 0` gives a value that means nothing, these
functions raise `InvalidInput`. Those that enumerate raise `Refused` past the sizes in
`bayesicl.spec.limits`.

The functions share their parameters, which are named as in the paper:

h : Class
    The class of tasks. `h(w, x)` is the label that the description w gives the input x.
w : int
    A description of N = `h.bits` bits. Its bit i is `w >> i & 1`.
x : any hashable value
    An input.
S : sequence of m pairs (input, label)
    The context, with its oldest example first. A label is 0 or 1.
noise : Fraction, or a number or text that stands for one
    The probability η that a label is flipped.
prior, D : Dist
    The law of the description, and the law of an input.
m : int
    The number of examples in the context of a random episode.
A, F : callable
    A learner or a forecaster. `A(S, x)` is the exact probability that it gives to the label 1.
"""

from bayesicl.spec.any_distribution import (
    Functional,
    expect_context,
    expect_episode,
    expect_example,
    general_bayes_risk,
    general_gibbs_risk,
    general_risk,
)
from bayesicl.spec.chains import Step, chain_average, is_reversible, is_unbiased, keeps, metropolis
from bayesicl.spec.counting import (
    fact_parameter,
    recover_split,
    size_parameter,
    split_profile,
    with_positive,
)
from bayesicl.spec.dependent_inputs import (
    InputLaws,
    dependent_bayes_learner,
    dependent_bayes_risk,
    dependent_episode,
    dependent_gibbs_learner,
    dependent_gibbs_risk,
    dependent_mean,
    dependent_posterior,
    dependent_predictive,
    dependent_risk,
    evidence,
)
from bayesicl.spec.distances import fair_bits, same_law, statistical_distance, within_distance
from bayesicl.spec.distributions import (
    Dist,
    bernoulli,
    expect,
    independent,
    prob,
    product,
    proportional,
    pure,
    sum,
    uniform,
)
from bayesicl.spec.episodes import (
    Learner,
    Outcome,
    bayes_learner,
    bayes_risk,
    draw_example,
    episode,
    gibbs_learner,
    gibbs_risk,
    is_learner,
    is_noise_rate,
    play,
    risk,
    uniform_prior,
)
from bayesicl.spec.exponents import noiseless_exponent, noisy_exponent, width_exponent
from bayesicl.spec.formulas import (
    Clause,
    Formula,
    context_formula,
    exclude_row,
    is_cnf,
    is_normal_form,
    model_count,
    satisfies,
)
from bayesicl.spec.halving import mistakes, noiseless_context
from bayesicl.spec.intervals import Enclosure, interval_of
from bayesicl.spec.locality import Rule, local_class
from bayesicl.spec.log_losses import bayes_log_loss, has_finite_loss, log_loss, target_forecast
from bayesicl.spec.logarithms import binary_entropy, binary_kl, ln, log2
from bayesicl.spec.logsums import LogNumber, LogQuotient, LogSum
from bayesicl.spec.machine import Block, Machine, Snapshot, formula_word, low_bits
from bayesicl.spec.online import (
    divergence,
    label_prob,
    likelihood,
    likelihood_ratio,
    mixture,
    target_prob,
)
from bayesicl.spec.posteriors import (
    Class,
    Context,
    Description,
    bayes,
    descriptions,
    errors,
    gibbs,
    noise_odds,
    posterior,
    posterior_mean,
    predictive,
    profile,
    total_weight,
    version_space,
    weight,
)
from bayesicl.spec.priors import (
    dictators,
    entropy,
    prior_bayes_learner,
    prior_bayes_risk,
    prior_gibbs_learner,
    prior_gibbs_risk,
    prior_mean,
    prior_posterior,
    sharper_bound,
)
from bayesicl.spec.sampling import draw, seeded_episode
from bayesicl.spec.validation import validate_exports

__all__ = validate_exports(globals())
