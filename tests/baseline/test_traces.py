"""`trace` against the Lean definitions, on large tasks, and as a command."""

import json
import math
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bayesicl
from bayesicl import Family, FiniteClass, InvalidInput, Options, Refused, Task, engine, spec, trace
from bayesicl.exact import format_description
from bayesicl.lean.oracle import ask
from bayesicl.task import parse_task
from cross_validation.drawn import tasks

NOISY = "examples/thresholds-noisy.json"


def close(value):
    return pytest.approx(float(value), abs=1e-12)


def as_number(bits):
    return int(bits[::-1] or "0", 2)


def as_finite_class(task, prior):
    """The task's class with this prior, and its context with each input as a number."""
    names = list(task.inputs)
    table = [[task.h(w, x) for x in names] for w in range(2**task.bits)]
    source = FiniteClass(table, [[i] for i in range(len(names))], prior=prior, noise=task.noise)
    return source, [[names.index(x)] for x, _ in task.context], [y for _, y in task.context]


def assert_is_leans(found, task, prior, w):
    """Compare every field of every round with Lean's value. `prior` lists (task, probability)."""
    allowed, wrong, product = {v for v, p in prior if p}, 0, 1
    assert found.tasks == len(allowed)
    assert found.bound == close(-math.log2(dict(prior)[w]))
    assert found.impossible == (ask("mixture", task=task, prior=prior) == 0)
    assert len(found.rounds) == len(task.context) or found.impossible
    for t, (got, (x, y)) in enumerate(zip(found.rounds, task.context, strict=False)):
        before, after = (task.replace(context=task.context[:n]) for n in (t, t + 1))
        p = ask("priorMean", task=before, prior=prior, x=x)
        bayes = ask("priorBayesLearner", task=before, prior=prior, x=x)
        wrong += bayes != y
        assert got.p_hat == task.noise + (1 - 2 * task.noise) * p
        assert (got.bayes, got.label, got.mistake, got.mistakes) == (bayes, y, bayes != y, wrong)
        assert got.version_space == len(allowed & {*ask("versionSpace", task=after)})
        assert got.mixture == ask("mixture", task=after, prior=prior)
        assert got.clean_label == ask("localClass", task=task, w=w, x=x)
        if not got.mixture:
            assert got is found.rounds[-1]
            assert got.term is got.total is got.kl is None
            continue
        e = spec.Outcome(w, before.context, x, y)
        quotient = ask("likelihoodRatio", task=task, prior=prior, e=e)
        product *= quotient
        assert (got.term, got.total) == (close(math.log2(quotient)), close(math.log2(product)))
        assert got.total <= found.bound
        assert task.noise or got.mistakes <= found.bound
        if bayes == got.clean_label:
            assert got.kl is None
        else:
            q = ask("labelProb", task=task, w=w, x=x, y=True)
            assert got.kl == close(ask("binaryKL", q=q, p=got.p_hat, precision=300).lower)


def assert_is_a_best_fit(found, task, allowed, w):
    context = task.context[: len(found.rounds) - found.impossible]
    errors = {v: spec.errors(task.h, context, v) for v in allowed}
    assert errors[w] == min(errors.values())


@pytest.mark.slow
@pytest.mark.parametrize("noisy", [False, True])
@settings(max_examples=60, derandomize=True)
@given(task=tasks(), chosen=st.integers(0, 15))
def test_a_drawn_task_gives_leans_values(noisy, task, chosen):
    task = task.replace(noise=(task.noise or "1/7") if noisy else 0)
    everything = range(2**task.bits)
    prior = [(v, Fraction(1, len(everything))) for v in everything]
    found = trace(task)
    assert_is_leans(found, task, prior, as_number(found.w))
    assert_is_a_best_fit(found, task, everything, as_number(found.w))
    for t, got in enumerate(found.rounds):
        before = task.replace(context=task.context[:t])
        assert got.p_hat == ask("predictive", task=before, x=got.input)
        assert got.bayes == ask("bayes", task=before, x=got.input)
    w = chosen % len(everything)
    if noisy:
        assert_is_leans(trace(task, w=format_description(task.bits, w)), task, prior, w)
    elif task.context:
        inputs, T = [x for x, _ in task.context], len(task.context)
        labelled = task.replace(context=[(x, task.h(w, x)) for x in inputs])
        found = trace(labelled, w=format_description(task.bits, w))
        assert_is_leans(found, labelled, prior, w)
        wrong = ask("mistakes", task=task, w=w, inputs=inputs, t=T, T=T)
        assert found.rounds[-1].mistakes == wrong


@pytest.mark.slow
@settings(max_examples=60, derandomize=True)
@given(task=tasks(), seed=st.integers(0, 99))
def test_a_finite_class_with_a_drawn_prior_gives_leans_values(task, seed):
    weights = [1, *Random(seed).choices([0, 1, 2, 9], k=2**task.bits - 1)]
    prior = [(v, Fraction(weight, sum(weights))) for v, weight in enumerate(weights)]
    found = trace(*as_finite_class(task, weights))
    assert_is_leans(found, task, prior, found.w)
    assert_is_a_best_fit(found, task, [v for v, p in prior if p], found.w)


@pytest.mark.parametrize(
    "family",
    [
        Family("parities", 300),
        Family("dictators", 400, "1/5"),
        Family("parities", 16, "1/10"),
        Family("majorities", 12, "1/10"),
    ],
    ids=repr,
)
def test_a_large_family_ends_at_the_engines_totals(family):
    X, y, _ = bayesicl.draw_episode(family, 320)
    examples = [(family.rule(x), bool(label)) for x, label in zip(X, y, strict=True)]
    found, bits, noise = trace(family, X, y), family.bits, family.noise
    last = found.rounds[-1]
    weight = engine.total_weight(bits, noise, examples)
    assert last.mixture == weight * (1 - noise) ** len(y) / 2**bits
    assert last.version_space == engine.count(bits, examples)
    assert last.total <= bits
    if noise:
        fewest = next(j for j, count in enumerate(engine.profile(bits, examples)) if count)
        assert sum(r.clean_label != r.label for r in found.rounds) == fewest


@pytest.mark.parametrize(("bits", "length"), [(4, 9), (12, 16), (60, 70)])
@pytest.mark.parametrize("seed", range(3))
def test_noisy_parities_get_a_best_fit_even_at_a_tie(bits, length, seed):
    family = Family("parities", bits, "1/3")
    X, y, _ = bayesicl.draw_episode(family, length, seed=seed)
    counts = engine.profile(bits, zip(map(family.rule, X), y, strict=True))
    errors = sum(r.clean_label != r.label for r in trace(family, X, y).rounds)
    assert counts[errors]
    assert not any(counts[:errors])


def test_the_sum_stays_at_its_bound_long_after_floats_would_underflow():
    task = Task(bits=1, noise="1/10", inputs={"a": {"reads": [0], "table": "01"}})
    totals = [r.total for r in trace(task, ["a"] * 1500, [1] * 1500).rounds]
    assert max(totals) == totals[-1] == 1


def test_w_is_text_or_the_row_of_an_episode():
    family = Family("majorities", 5, "1/10")
    X, y, w = bayesicl.draw_episode(family, 6)
    assert trace(family, X, y, w=w) == trace(family, X, y, w="".join(map(str, w)))


def test_a_tasks_dense_parities_are_counted_and_not_sampled():
    rng = Random(0)
    table = "".join(str(row.bit_count() % 2) for row in range(2**9))
    inputs = {str(t): {"reads": rng.sample(range(60), 9), "table": table} for t in range(70)}
    context = [[name, rng.getrandbits(1)] for name in inputs]
    task = parse_task(json.dumps({"bits": 60, "noise": 0.1, "inputs": inputs, "context": context}))
    found = trace(task, options=Options(seconds=10))
    profile = engine.profile(60, [(task.rules[x], y) for x, y in task.context])
    fewest = next(j for j, count in enumerate(profile) if count)
    assert sum(r.clean_label != r.label for r in found.rounds) == fewest > 0


@pytest.mark.parametrize("w", ["11", "1111", "1 1", "012", 7, [1, 1, 2]])
def test_a_w_of_the_wrong_form_is_invalid(w):
    with pytest.raises(InvalidInput, match="^w"):
        trace(bayesicl.load_task(NOISY), w=w)


def test_without_noise_w_must_fit():
    with pytest.raises(InvalidInput, match="errs in round 3"):
        trace(bayesicl.load_task("examples/thresholds.json"), w="101")


@pytest.mark.parametrize("w", [1, 2, -1, "0"])
def test_w_must_be_a_hypothesis_that_the_prior_allows(w):
    with pytest.raises(InvalidInput, match="^w"):
        trace(FiniteClass([[0, 1], [1, 1]], 1, prior=[1, 0]), [[1]], [1], w=w)


@pytest.mark.parametrize(
    "source", [FiniteClass([[0, 1], [1, 1]], 1, law=[[1, 2], [2, 1]]), bayesicl.suite("parity", 1)]
)
def test_other_sources_are_refused(source):
    with pytest.raises(Refused, match="one law"):
        trace(source, [[1]], [1])


def test_exact_numbers_past_the_memory_limit_are_refused():
    family = Family("dictators", 200, "1e-60")
    X, y, _ = bayesicl.draw_episode(family, 2000)
    with pytest.raises(Refused, match="mixture"):
        trace(family, X, y, options=Options(memory=10**8))


def test_the_json_has_exact_numbers_as_strings(cli):
    found = json.loads(cli("trace", NOISY, "--json", "--w", "001").stdout)
    assert (found["w"], found["impossible"], len(found["rounds"])) == ("001", False, 8)
    third = {"p_hat": "17/40", "bayes": 0, "mistake": True, "version_space": "1"}
    assert found["rounds"][2].items() >= (third | {"mixture": "153/1000"}).items()


def test_a_context_that_nothing_fits_is_shown_up_to_that_round(cli):
    options = "--family", "parities", "--bits", 1, "--context", "1:1,1:0,1:1"
    result = cli("trace", *options, "--json")
    found = json.loads(result.stdout)
    assert [(r["version_space"], r["mixture"]) for r in found["rounds"]] == [
        ("1", "1/2"),
        ("0", "0"),
    ]
    assert (result.exit_code, found["impossible"], found["w"]) == (0, True, "1")
    assert "no description fits" in result.stderr


def test_the_tables_fit_a_terminal(cli):
    options = "--family", "majorities", "--bits", 16, "--noise", "1e-6", "--examples", 150
    assert max(map(len, cli("trace", *options).stdout.splitlines())) <= 80


def test_names_stay_text(cli, tmp_path):
    name, path = "a\n\x1b[2J", tmp_path / "task.json"
    inputs = {name: {"reads": [], "table": "1"}}
    path.write_text(json.dumps({"bits": 0, "noise": 0, "inputs": inputs, "context": [[name, 1]]}))
    assert r"a\n\x1b[2J" in cli("trace", path).stdout


@pytest.mark.parametrize("name", ["thresholds", "contradictory", "parities"])
def test_the_plot_is_written(cli, tmp_path, name):
    assert cli("trace", f"examples/{name}.json", "--plot", tmp_path / "t.svg").exit_code == 0
    assert "Telescoping" in (tmp_path / "t.svg").read_text(encoding="utf-8")


def test_the_plot_draws_the_rounds():
    found = trace(bayesicl.load_task("examples/thresholds.json"))
    halving, telescoping = bayesicl.plot_trace(found).axes
    drawn = [list(line.get_ydata()) for line in halving.lines + telescoping.lines]
    rising = [0, 1, 1, 2, 2, 3]
    assert drawn == [[3, 2, 2, 1, 1, 0], rising, [3, 3], rising, [3, 3]]
