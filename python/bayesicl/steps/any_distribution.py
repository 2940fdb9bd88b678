"""`beyond/any-distribution`: risks as iterated expectations.

Exact arithmetic needs finitely many inputs. So some inputs of the instance are split into two
copies each, which every task labels alike and a learner can tell apart.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache, partial
from random import Random

from bayesicl import spec
from bayesicl.steps.bayes_rule import least_error
from bayesicl.steps.comparison import Comparison, Latex, at
from bayesicl.steps.instance import Context, Instance, listable_lengths
from bayesicl.steps.registry import check
from bayesicl.steps.risk_curves import RiskCurve

_MOST_INPUTS = 2
_MOST_EPISODES = 2**9
_RIVAL = at(A=Latex(r"(1 + \text{last digit of } x + \text{labels 1 in } S) / (m + 3)"))


def _rival(S: Context, x: str) -> Fraction:
    """Return the chance of a 1 from a learner that tells the copies apart, as `_RIVAL` shows it."""
    return Fraction(1 + int(x[-1]) + sum(y for _, y in S), len(S) + 3)


@lru_cache(maxsize=64)
class _Copies:
    """A law on some inputs, and on their copies. A copy is the input's name followed by 0 or 1."""

    def __init__(self, instance: Instance) -> None:
        self.h = h = spec.Class[str](instance.bits, lambda w, copy: instance.h(w, copy[:-1]))
        chances = instance.distribution.outcomes
        inputs = instance.some(list(chances), _MOST_INPUTS)
        self.original = spec.proportional(inputs, chances.__getitem__)
        self.finite = self.original.bind(
            lambda x: spec.Dist([(x + "0", Fraction(1, 3)), (x + "1", Fraction(2, 3))])
        )
        self.D = partial(spec.expect, self.finite)
        self.m = max(
            listable_lengths(h.bits, 2 * len(inputs), instance.length, _MOST_EPISODES), default=0
        )
        self.setting = h, self.D, instance.noise
        self.shown = at(D=self.finite, η=instance.noise)
        self.where = at(m=self.m) | self.shown
        self.bayes_risk = cache(partial(spec.general_bayes_risk, *self.setting))
        self.gibbs_risk = cache(partial(spec.general_gibbs_risk, *self.setting))
        self.rival_risk = cache(partial(spec.general_risk, *self.setting, self.m, _rival))


@check("beyond/any-distribution/1")
def finite_law_is_an_instance(instance: Instance) -> Iterator[Comparison]:
    """A learner has one risk as an iterated expectation and under the joint law."""
    c = _Copies(instance)
    yield Comparison(
        r"\mathrm{risk}_{\mathrm{iterated}}(A)",
        c.rival_risk(),
        "=",
        r"\mathrm{risk}(A)",
        spec.risk(c.h, instance.prior, c.finite, instance.noise, c.m, _rival),
        _RIVAL | c.where,
    )


@check("beyond/any-distribution/2")
def episode_has_an_expectation(instance: Instance) -> Iterator[Comparison]:
    """The expectation over an episode is affine and monotone, for a function f of it."""
    c = _Copies(instance)
    expect = partial(spec.expect_episode, *c.setting, c.m)
    f = cache(lambda e: _rival(e.context, e.query) + e.target)
    mean = expect(f)
    label = r"\mathbb{E}[f]"
    where = at(f=Latex("A(S, x) + y")) | _RIVAL | c.where
    yield Comparison(
        r"\mathbb{E}[3f + 1]",
        expect(lambda e: 3 * f(e) + 1),
        "=",
        f"3 {label} + 1",
        3 * mean + 1,
        where,
    )
    yield Comparison(
        r"\mathbb{E}[y]", expect(lambda e: Fraction(e.target)), "<=", label, mean, where
    )


@check("beyond/any-distribution/3")
def bayes_misses_least_at_fixed_inputs(instance: Instance) -> Iterator[Comparison]:
    """At fixed inputs, no learner is less likely to miss the label than Bayes.

    That chance is linear in the learner's probability of answering 1, so 0 and 1 are enough to try.
    """
    h, noise = instance.h, instance.noise
    e = spec.seeded_episode(h, instance.distribution, noise, instance.length, instance.seed)
    S, x = e.context, e.query

    def missed(answer: bool) -> Fraction:
        return spec.mixture(h, instance.prior, noise, (*S, (x, not answer)))

    for answer in (False, True):
        yield Comparison(
            r"\mathrm{missed}(\mathrm{Bayes})",
            missed(instance.bayes(S, x)),
            "<=",
            r"\mathrm{missed}(A)",
            missed(answer),
            at(S=S, x=x, η=noise, A=f"always {answer:d}"),
        )


@check("beyond/any-distribution/4")
def bayes_is_optimal_for_any_law(instance: Instance) -> Iterator[Comparison]:
    """Bayes has no more risk than Gibbs, or than a learner that tells the copies apart."""
    c = _Copies(instance)
    for name, risk in ((_RIVAL["A"], c.rival_risk()), ("Gibbs", c.gibbs_risk(c.m))):
        yield Comparison(
            "R^*_m", c.bayes_risk(c.m), "<=", r"\mathrm{risk}(A)", risk, at(A=name) | c.where
        )


@check("beyond/any-distribution/5")
def stand_ins_have_a_finite_law(instance: Instance) -> Iterator[Comparison]:
    """Mapping each copy to its original gives the finite law on the original inputs."""
    c = _Copies(instance)
    random = Random(instance.seed)
    f = {x: Fraction(random.randint(0, 9)) for x in c.original.outcomes}
    yield Comparison(
        r"D(f \circ r)",
        c.D(lambda copy: f[copy[:-1]]),
        "=",
        r"\mathbb{E}_{D'}[f]",
        spec.expect(c.original, f.__getitem__),
        at(D=c.finite, f=list(f.items())) | {"D'": c.original},
    )


@check("beyond/any-distribution/6")
def risks_are_those_of_a_finite_law(instance: Instance) -> Iterator[Comparison]:
    """The risks on the copies equal those on the inputs that they copy."""
    c = _Copies(instance)
    where = c.where | {"D'": c.original}
    for label, general, plain in (
        ("R^*_m", c.bayes_risk, spec.bayes_risk),
        ("G_m", c.gibbs_risk, spec.gibbs_risk),
    ):
        yield Comparison(
            label + "(D)",
            general(c.m),
            "=",
            label + "(D')",
            plain(instance.h, c.original, instance.noise, c.m),
            where,
        )


@check("beyond/any-distribution")
def any_distribution(instance: Instance) -> Iterator[Comparison]:
    """Optimality, the formula for the Bayes risk, and the sharper bounds on both risks."""
    yield from bayes_is_optimal_for_any_law(instance)
    c = _Copies(instance)
    predictive = cache(partial(spec.predictive, c.h, instance.noise))
    yield Comparison(
        "R^*_m",
        c.bayes_risk(c.m),
        "=",
        r"\mathbb{E}\min\{\hat p, 1 - \hat p\}",
        spec.expect_episode(*c.setting, c.m, lambda e: least_error(predictive(*e.view(c.m)))),
        c.where,
    )
    short = Instance(instance.task, c.m, instance.seed)
    yield from RiskCurve(short, "R^*", c.bayes_risk, c.shown).all_claims()
    yield from RiskCurve(short, "G", c.gibbs_risk, c.shown).all_claims()
