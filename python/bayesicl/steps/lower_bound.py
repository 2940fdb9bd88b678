"""`beyond/lower-bound`: dictators with rare inputs come within a factor 8 of our upper bound."""

from collections.abc import Iterator
from functools import lru_cache

from bayesicl import spec
from bayesicl.steps.comparison import Comparison, at
from bayesicl.steps.instance import Instance
from bayesicl.steps.registry import check

_LENGTH = 2


@lru_cache(maxsize=64)
class _RareDictators:
    """The class and the law of step 3, with as many bits as episodes of length 2 allow."""

    def __init__(self, instance: Instance) -> None:
        # With more noise, no episode that is short enough to list meets the condition on m.
        self.noise = instance.noise / 4
        self.margin = 1 - 2 * self.noise
        self.p = 1 / (self.margin**2 * (_LENGTH + 1))
        self.N = N = int(1 / self.p)
        self.D = spec.Dist([(N, 1 - N * self.p), *((i, self.p) for i in range(N))])
        self.decay = (1 - self.p * self.margin**2) ** _LENGTH
        self.excess = spec.bayes_risk(spec.dictators(N), self.D, self.noise, _LENGTH) - self.noise
        self.where = at(N=N, m=_LENGTH, η=self.noise, D=self.D)


@check("beyond/lower-bound/1")
def neighbours_are_hard_to_tell_apart(instance: Instance) -> Iterator[Comparison]:
    """The errors of the best test between the dictators 0 and 1: it names the likelier one."""
    rare = _RareDictators(instance)
    h = spec.dictators(rare.N)
    one, other = (
        spec.independent(spec.draw_example(h, rare.D, rare.noise, w), _LENGTH).outcomes
        for w in (0, 1)
    )
    errors = spec.sum(one.keys() & other.keys(), lambda S: min(one[S], other[S]))
    label = r"\frac{1}{2} (1 - D(i) (1-2\eta)^2)^m"
    yield Comparison(r"\text{errors}", errors, ">=", label, rare.decay / 2, rare.where)


@check("beyond/lower-bound/2")
def each_bit_adds_to_the_risk(instance: Instance) -> Iterator[Comparison]:
    """The excess risk under the joint law, against the sum over the bits."""
    rare = _RareDictators(instance)
    bound = rare.margin / 4 * rare.N * rare.p * rare.decay
    label = r"\frac{1-2\eta}{4} \sum_{i<N} D(i) (1 - D(i) (1-2\eta)^2)^m"
    yield Comparison(r"R^*_m - \eta", rare.excess, ">=", label, bound, rare.where)


@check("beyond/lower-bound/3")
def rare_inputs_keep_the_risk_high(instance: Instance) -> Iterator[Comparison]:
    """The same excess risk, against the lower bound."""
    rare = _RareDictators(instance)
    bound = rare.N / (11 * rare.margin * (_LENGTH + 1))
    label = r"\frac{N}{11 (1-2\eta)(m+1)}"
    yield Comparison(r"R^*_m - \eta", rare.excess, ">=", label, bound, rare.where)


@check("beyond/lower-bound/4")
def pinsker_for_a_coin(instance: Instance) -> Iterator[Comparison]:
    """Both sides of Pinsker's inequality."""
    noise = instance.noise
    # The sides differ by about (1 − 2η)⁴, which takes many bits to see near η = 1/2.
    ln2 = spec.Enclosure.of(spec.ln(2, 64 + 4 * noise.denominator.bit_length()))
    bound = (1 - 2 * noise) ** 2 / (2 * ln2.lower)
    label = r"\frac{(1-2\eta)^2}{2 \ln 2}"
    yield Comparison(
        label, bound, "<=", r"1 - H(\eta)", 1 - spec.binary_entropy(noise), at(η=noise)
    )


@check("beyond/lower-bound/5")
def excess_risk_le_ln_two(instance: Instance) -> Iterator[Comparison]:
    """The excess risk of the instance's own class, against the upper bound."""
    N, m, noise = instance.h.bits, instance.length, instance.noise
    bound = spec.Enclosure.of(spec.ln(2) * spec.interval_of(N / ((1 - 2 * noise) * (m + 1))))
    label = r"\frac{N \ln 2}{(1-2\eta)(m+1)}"
    yield Comparison(
        r"R^*_m - \eta", instance.bayes_risk(m) - noise, "<=", label, bound, at(N=N, m=m, η=noise)
    )


@check("beyond/lower-bound")
def rate_is_the_best(instance: Instance) -> Iterator[Comparison]:
    """Both bounds, and their ratio."""
    yield from rare_inputs_keep_the_risk_high(instance)
    yield from excess_risk_le_ln_two(instance)
    yield Comparison(r"11 \ln 2", spec.Enclosure.of(11 * spec.ln(2)), "<=", "8", 8)
