"""The time steps of `thm:bayesalg` and `cor:fromcount`. They need Lean.

Each runs the program that its theorem is about, around counters and samplers that enumerate. The
result must be that of the specification, and the interpreter's cost at most the proved bound.
"""

import itertools
from collections.abc import Callable, Iterator
from fractions import Fraction

from bayesicl import algorithms, spec
from bayesicl.steps.comparison import Comparison, Side, at
from bayesicl.steps.counting import level_law, noisy_exponent_is_sublinear
from bayesicl.steps.instance import Instance
from bayesicl.steps.interpreter import Run, interpreted_query
from bayesicl.steps.registry import all_of, check, require_fit, require_noise

_FAIR_BITS = 5
_MAX_BRANCHES = 2**10
_LEVELS = 2
_MEAN, _BAYES, _GIBBS = "p_S(x)", r"\mathrm{Bayes}(S, x)", r"\mathrm{Gibbs}(S, x)"
_DEFINITIONS: dict[str, Callable[..., Side]] = {
    _MEAN: spec.posterior_mean,
    _BAYES: spec.bayes,
    _GIBBS: spec.gibbs,
}


def _without_noise(instance: Instance) -> Instance:
    require_fit(instance.task)
    return instance.noiseless


def _gives(program: str, label: str, instance: Instance) -> Iterator[Comparison]:
    """Check that a program gives the value that the label names, within its bound on the cost."""
    x = interpreted_query(instance)
    answer = Run(program, instance.task, x=x)
    got = answer.law if label == _GIBBS else answer.result
    # A program returns p_S(x) as a numerator and a denominator.
    got = Fraction(*got) if label == _MEAN else got
    yield Comparison(
        answer.label,
        got,
        "=",
        label,
        _DEFINITIONS[label](instance.h, instance.noise, instance.context, x),
        instance.at_query(x),
    )
    yield answer.within_bound({})


@check("thm:bayesalg/2.2")
def two_counts_give_mean_and_bayes(instance: Instance) -> Iterator[Comparison]:
    """Without noise, two calls of a counter give p_S(x) and the Bayes answer within the bound."""
    yield from _gives("countBoth", _MEAN, _without_noise(instance))
    yield from _gives("noiselessBayes", _BAYES, instance.noiseless)


@check("thm:bayesalg/2.3")
def one_sample_gives_gibbs(instance: Instance) -> Iterator[Comparison]:
    """Without noise, one call of a sampler gives the Gibbs answer, within the bound on any draw."""
    return _gives("noiselessGibbs", _GIBBS, _without_noise(instance))


@check("thm:bayesalg/2")
@check("thm:bayesalg/2.5")
def noiseless_predictors(instance: Instance) -> Iterator[Comparison]:
    """The noiseless half of the theorem."""
    return all_of(instance, two_counts_give_mean_and_bayes, one_sample_gives_gibbs)


@check("thm:bayesalg/3.4")
def two_profiles_give_mean_and_bayes(instance: Instance) -> Iterator[Comparison]:
    """With noise, two profiles give p_S(x) in short integers, and Bayes, within the bound."""
    require_noise(instance)
    task = instance.task
    x = interpreted_query(instance)
    S, locality, b = task.context, task.locality, task.noise.denominator
    s = spec.size_parameter(locality, len(S))
    sizes = at(κ=locality, m=len(S))
    yield Comparison(
        r"\text{parameter of } S^+",
        spec.fact_parameter(locality, len(spec.with_positive(S, x))),
        "=",
        "s",
        s,
        sizes,
    )
    yield Comparison(
        r"\text{parameter of } S", spec.fact_parameter(locality, len(S)), "<=", "s", s, sizes
    )
    yield from _gives("noisyMean", _MEAN, instance)
    yield from _gives("noisyBayes", _BAYES, instance)
    integers = Run("noisyMean", task, x=x).result
    yield Comparison(
        r"\text{bits of the two integers}",
        max(integers).bit_length(),
        "<=",
        r"N + m \cdot \mathrm{bits}(b) + 1",
        task.bits + len(S) * b.bit_length() + 1,
        at(N=task.bits, m=len(S), b=b, integers=integers),
    )


def _gibbs_by_level(instance: Instance, x: str, weights: tuple[int, ...]) -> Iterator[Comparison]:
    """Check Gibbs where the draw of a level has too many results to list.

    For some levels, fix that draw at the first and the last number that select the level.
    """
    ends = list(itertools.accumulate(weights))
    for j in instance.some([j for j, weight in enumerate(weights) if weight], _LEVELS):
        labels = level_law(instance.task, j).map(lambda w: instance.h(w, x))
        for r in (ends[j] - weights[j], ends[j] - 1):
            answer = Run("noisyGibbs", instance.task, x=x, draws=[r])
            where = at(x=x, j=j, draw=r)
            yield Comparison(
                answer.label, answer.law, "=", r"h_w(x) \mid e_S(w) = j", labels, where
            )
            yield answer.within_bound(where)


def _exponential_weights(instance: Instance) -> Iterator[Comparison]:
    """Check that λ = ln(1/μ) is positive and gives the weights, in logarithms to base 2."""
    h, noise, S = instance.h, instance.noise, instance.context
    rate = spec.log2(1 / spec.noise_odds(noise))
    yield Comparison(r"\lambda / \ln 2", rate, ">", "0", 0, at(η=noise))
    for w in instance.some_descriptions(_LEVELS):
        weight = spec.weight(h, noise, S, w)
        yield Comparison(
            r"\log e^{-\lambda e_S(w)}",
            -spec.errors(h, S, w) * rate,
            "=",
            r"\log \omega_S(w)",
            spec.log2(weight),
            at(η=noise, S=S, w=w),
        )


@check("thm:bayesalg/3.5")
def levels_or_fair_bits_give_gibbs(instance: Instance) -> Iterator[Comparison]:
    """With noise, exact draws give the Gibbs answer, and k fair bits come within 2^−k of it."""
    require_noise(instance)
    task = instance.task
    x = interpreted_query(instance)
    yield from _exponential_weights(instance)
    profile = algorithms.enumerate_profile(task.bits, task.examples)
    weights = algorithms.level_weights(profile, task.noise)
    if sum(weights) << task.bits <= _MAX_BRANCHES:
        yield from _gives("noisyGibbs", _GIBBS, instance)
    else:
        yield from _gibbs_by_level(instance, x, weights)
    answer = Run("fairBitGibbs", task, x=x, k=_FAIR_BITS)
    where = instance.at_query(x) | at(k=_FAIR_BITS)
    gibbs = spec.gibbs(task.h, task.noise, task.context, x)
    yield Comparison(
        r"\text{distance from Gibbs}",
        spec.statistical_distance(answer.law, gibbs),
        "<=",
        "2^{-k}",
        Fraction(1, 2**_FAIR_BITS),
        where,
    )
    yield answer.within_bound(where)


@check("thm:bayesalg/3")
@check("thm:bayesalg/3.7")
def noisy_predictors(instance: Instance) -> Iterator[Comparison]:
    """The noisy half of the theorem."""
    programs = two_profiles_give_mean_and_bayes, levels_or_fair_bits_give_gibbs
    return all_of(instance, *programs, noisy_exponent_is_sublinear)


@check("thm:bayesalg/4")
def all_predictors(instance: Instance) -> Iterator[Comparison]:
    """Both halves of the theorem."""
    return all_of(instance, noiseless_predictors, noisy_predictors)


@check("cor:fromcount/1")
def version_spaces_are_small_formulas(instance: Instance) -> Iterator[Comparison]:
    """The program builds, for S and S⁺, a small κ-CNF with as many solutions as fit the context."""
    task = instance.task
    x = interpreted_query(instance)
    for S in (task.context, spec.with_positive(task.context, x)):
        built = Run("buildFormula", task.replace(context=S))
        where = at(S=S, κ=task.locality)
        _, formula = built.result
        fits = spec.version_space(task.h, S)
        yield Comparison(
            r"\#\Gamma_S",
            spec.model_count(task.bits, formula),
            "=",
            r"|\mathrm{VS}(S)|",
            len(fits),
            where,
        )
        yield Comparison(
            r"\text{width}",
            max(map(len, formula), default=0),
            "<=",
            r"\kappa",
            task.locality,
            where,
        )
        yield Comparison(
            r"\text{clauses}",
            len(formula),
            "<=",
            r"(m + 1)\,2^\kappa",
            (len(task.context) + 1) << task.locality,
            at(m=len(task.context), κ=task.locality, examples=S),
        )
        yield built.within_bound(where)


@check("cor:fromcount/2")
def model_counter_gives_mean(instance: Instance) -> Iterator[Comparison]:
    """Without noise, a counter of formulas gives p_S(x) within the bound."""
    return _gives("fromCount", _MEAN, _without_noise(instance))
