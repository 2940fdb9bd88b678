"""Exact curves against the plain definitions, the Lean oracle and closed forms."""

import math
from fractions import Fraction
from random import Random

import pytest

from bayesicl import Family, Options, Refused, Task, exact_risk, risk_bounds, spec
from bayesicl.lean.oracle import ask
from bayesicl.sources.families import NAMES
from bayesicl.sources.problems import tabulated


def random_task(seed):
    random = Random(seed)
    bits, inputs = random.randint(0, 4), {}
    for name in "abc"[: random.randint(1, 3)]:
        reads = random.sample(range(bits), random.randint(0, min(bits, 2)))
        table = "".join(random.choices("01", k=2 ** len(reads)))
        weight = random.choice([1, 2, "1/3"] if name == "a" else [0, 1, 1, 5])
        inputs[name] = {"reads": reads, "table": table, "weight": weight}
    return Task(bits=bits, noise=random.choice([0, 0, "1/10", "2/7", "49/100"]), inputs=inputs)


def as_task(family):
    inputs = {}
    for x, chance in family.inputs():
        rule = tabulated(family.rule(x))
        table = "".join("01"[y] for y in rule.table)
        inputs[x] = {"reads": rule.reads, "table": table, "weight": chance}
    return Task(bits=family.bits, noise=family.noise, inputs=inputs)


def assert_agrees_with_spec(source, task, up_to):
    found = exact_risk(source, up_to)
    for curve, risk in ((found.bayes, spec.bayes_risk), (found.gibbs, spec.gibbs_risk)):
        plain = [risk(task.h, task.distribution, task.noise, m) for m in range(up_to + 1)]
        assert list(curve) == plain


@pytest.mark.parametrize("seed", range(40))
def test_random_tasks_agree_with_spec(seed):
    assert_agrees_with_spec(random_task(seed), random_task(seed), 2)


@pytest.mark.parametrize("seed", range(100, 160))
@pytest.mark.slow
def test_random_tasks_agree_with_lean(seed):
    task = random_task(seed)
    found = exact_risk(task, 3)
    assert found.bayes[3] == ask("bayesRisk", task=task, m=3)
    assert found.gibbs[3] == ask("gibbsRisk", task=task, m=3)


@pytest.mark.parametrize("noise", [0, "2/7"])
@pytest.mark.parametrize("name", NAMES)
def test_families_agree_with_spec(name, noise):
    family = Family(name, 2, noise)
    assert_agrees_with_spec(family, as_task(family), 1 if name == "local-tables" else 2)


def test_known_values():
    parities = exact_risk(Family("parities", 3), 3)
    known = tuple(map(Fraction, ["7/16", "49/128", "301/1024", "1477/8192"]))
    assert parities.bayes == parities.gibbs == known
    coin = exact_risk(Family("dictators", 1, "1/4"), 5)
    assert [*map(str, coin.bayes)] == ["1/2", "3/8", "3/8", "21/64", "21/64", "309/1024"]
    assert [*map(str, coin.gibbs[:3])] == ["1/2", "7/16", "2/5"]


@pytest.mark.parametrize("source", [Family("dictators", 10_000), as_task(Family("dictators", 70))])
def test_noiseless_dictators_have_their_closed_form(source):
    found = exact_risk(source, 150)
    closed = tuple((1 - Fraction(1, source.bits)) ** m / 2 for m in range(151))
    assert found.bayes == found.gibbs == closed


def test_one_noisy_bit_is_a_majority_vote():
    noise, m = Fraction(2, 5), 61
    wrong = sum(math.comb(m, k) * noise**k * (1 - noise) ** (m - k) for k in range(31, m + 1))
    assert exact_risk(Family("dictators", 1, noise), m).bayes[m] == noise + (1 - 2 * noise) * wrong


@pytest.mark.parametrize(
    "family",
    [Family("parities", 4), Family("parities", 4, density="1/3"), Family("dictators", 5, "1/10")],
)
def test_shortcuts_agree_with_the_general_method(family):
    short, general = exact_risk(family, 25), exact_risk(as_task(family), 25)
    assert (short.bayes, short.gibbs) == (general.bayes, general.gibbs)


@pytest.mark.parametrize(
    ("family", "up_to"),
    [(Family("parities", 30), 100), (Family("majorities", 2, 0.1), 14)],
)
def test_long_curves_fall_and_keep_below_the_bounds(family, up_to):
    found, bounds = exact_risk(family, up_to), risk_bounds(family, up_to)
    assert list(found.gibbs) == sorted(found.gibbs, reverse=True)
    for bayes, gibbs, sharper, appendix in zip(
        found.bayes, found.gibbs, bounds.sharper, bounds.appendix, strict=True
    ):
        assert family.noise < bayes <= gibbs <= sharper < appendix


def test_bounds_have_their_formula_and_stay_finite():
    capacity = 1 + 0.1 * math.log2(0.1) + 0.9 * math.log2(0.9)
    bounds = risk_bounds(Family("parities", 7, 0.1), 9)
    assert bounds.appendix[9] == pytest.approx(0.1 + 0.8 * 7 / (10 * capacity))
    assert bounds.sharper[9] == pytest.approx(0.1 + 0.4 * 7 / (10 * capacity))
    almost_half = Fraction(1, 2) - Fraction(1, 10**400)
    assert math.isfinite(risk_bounds(Family("parities", 7, almost_half), 0).appendix[0])


@pytest.mark.parametrize(
    "family",
    [Family("majorities", 10_000), Family("local-tables", 40), Family("parities", 16, 0.1)],
)
def test_a_large_class_is_refused_with_the_way_out(family):
    with pytest.raises(Refused, match="--episodes"):
        exact_risk(family, 1)


def test_a_refusal_names_a_length_that_is_in_reach():
    family = Family("parities", 6, 0.1)
    with pytest.raises(Refused, match="past m = 2 "):
        exact_risk(family, 50)
    assert len(exact_risk(family, 2).bayes) == 3


def test_a_limit_left_unset_keeps_its_default_and_progress_is_shown():
    with pytest.raises(Refused, match="the limit is 60 seconds"):
        exact_risk(Family("dictators", 100, 0.1), 10_000, options=Options(memory=10**12))
    seen = []
    exact_risk(Family("majorities", 3, 0.1), 4, options=Options(progress=seen.append))
    assert len(set(seen)) > 4 and seen == sorted(seen) and seen[-1] == 1


def test_long_weights_count_against_the_limit():
    inputs = {
        str(i): {"reads": [0], "table": "01", "weight": Fraction(1, 10**90 + i)}
        for i in range(2000)
    }
    with pytest.raises(Refused, match="common denominator .* --time-limit"):
        exact_risk(Task(bits=1, noise=0, inputs=inputs), 1, options=Options(seconds=1))
