"""`bayesicl crosscheck` fails when a Python definition is wrong."""

import inspect
import json
import textwrap

import pytest

from bayesicl import algorithms, spec

# The function, its text before and after, and checks that must then fail. Where one is a step, the
# bug breaks the mathematics, and would be caught without Lean.
BUGS = {
    "ties go to 0": (spec.bayes, ">= Fraction(1, 2)", "> Fraction(1, 2)", ["bayes", "mistakes"]),
    "Bayes answers the opposite": (
        spec.bayes,
        ">= Fraction(1, 2)",
        "< Fraction(1, 2)",
        ["bayes", "lem:bayesrule/2", "lem:bayesrule/3", "thm:risk/2", "thm:risk/2.4"]
        + ["thm:risk/3", "thm:risk/3.2", "thm:risk/3.3", "thm:risk/4.4", "thm:risk/7"],
    ),
    "the odds are inverted": (
        spec.noise_odds,
        "Fraction(noise, 1 - noise)",
        "Fraction(1 - noise, noise)",
        ["noiseOdds", "lem:bayesrule/1", "thm:risk/2.1", "thm:risk/4.1", "thm:risk/4.3"],
    ),
    "m + 1 examples are seen": (
        spec.episode,
        "independent(example, m)",
        "independent(example, m + 1)",
        ["episode", "bayesRisk"],
    ),
    "m examples are drawn for m + 1": (
        spec.episode,
        "example.map(lambda last: Outcome(w, S, *last))",
        "example.map(lambda last: Outcome(w, S, *(last, *S)[-1]))",
        ["episode", "bayesRisk", "thm:risk/1"],
    ),
    "Gibbs adds noise": (
        spec.gibbs,
        ".map(lambda v: h(v, x))",
        ".bind(lambda v: Dist([(h(v, x), 1 - noise), (not h(v, x), noise)]))",
        ["gibbs", "gibbsRisk"],
    ),
    "Gibbs answers the opposite": (
        spec.gibbs_learner,
        "lambda answer: answer",
        "lambda answer: not answer",
        ["gibbsLearner", "thm:risk/6"],
    ),
    "the target has no noise": (
        spec.episode,
        "Outcome(w, S, *last)",
        "Outcome(w, S, last[0], h(w, last[0]))",
        ["episode", "lem:bayesrule/1", "thm:risk/4.5"],
    ),
    "the predictive probability lacks its 2": (
        spec.predictive,
        "(1 - 2 * noise)",
        "(1 - noise)",
        ["predictive", "lem:bayesrule/1", "thm:risk/4.1"],
    ),
    "a repeated example counts once": (
        spec.errors,
        "for x, y in S",
        "for x, y in set(S)",
        ["errors", "lem:bayesrule/1"],
    ),
    "the version space forgets": (
        spec.version_space,
        "errors(h, S, w) == 0",
        "errors(h, S[-1:], w) == 0",
        ["versionSpace", "thm:risk/3.1"],
    ),
    "the history is the latest examples": (
        spec.Outcome.view,
        "self.context[:t]",
        "self.context[::-1][:t]",
        ["Episode.view"],
    ),
    "q is taken one example early": (
        spec.target_prob,
        "lambda other: other.target",
        "lambda other: other.round(max(t - 1, 0)).target",
        ["targetProb", "thm:risk/2.2"],
    ),
    "a table is read from its high bit": (
        spec.Rule.row,
        "enumerate(self.reads)",
        "enumerate(reversed(self.reads))",
        ["localClass"],
    ),
    "the weights of inputs are ignored": (
        spec.draw_example,
        "return D.bind",
        "return uniform(D.outcomes).bind",
        ["drawExample", "bayesRisk"],
    ),
    "a telescoping term is not conditioned": (
        spec.likelihood_ratio,
        "(after / before)",
        "after",
        ["likelihoodRatio", "thm:risk/4.2"],
    ),
    "the divergence is reversed": (
        spec.divergence,
        "binary_kl(truth, predictive(h, noise, e.context, e.query))",
        "binary_kl(predictive(h, noise, e.context, e.query), truth)",
        ["divergence"],
    ),
    "the entropy has the wrong sign": (
        spec.binary_entropy,
        "-_times_log2(p, p) - ",
        "_times_log2(p, p) + ",
        ["binaryEntropy"],
    ),
    "the posterior ignores the prior": (
        spec.prior_posterior,
        "prior.outcomes[v] * ",
        "",
        ["priorPosterior", "priorBayesRisk", "beyond/prior/1"],
    ),
    "the query is no evidence": (
        spec.evidence,
        "chances.get(x, 0) * ",
        "",
        ["evidence", "dependentPredictive", "dependentGibbsRisk", "beyond/dependent-inputs/1"]
        + ["beyond/bayes/1", "beyond/gibbs/4", "beyond/log-loss/2", "beyond/log-loss/3"],
    ),
    "the inputs of the context are no evidence": (
        spec.evidence,
        "inputs * ",
        "",
        ["evidence", "dependentPosterior", "bayesLogLoss", "beyond/dependent-inputs/1"],
    ),
    "a loss is finite whatever is ruled out": (
        spec.has_finite_loss,
        "<= 0",
        "< 0",
        ["HasFiniteLoss", "beyond/log-loss/1"],
    ),
    "an iterated expectation forgets the earlier examples": (
        spec.expect_context,
        "f((*S, ex))",
        "f((ex,))",
        ["generalGibbsRisk", "beyond/any-distribution/1", "beyond/any-distribution/6"],
    ),
    "the entropy of a prior ignores its weights": (
        spec.entropy,
        "-p * log2(p)",
        "p * log2(len(prior.outcomes))",
        ["entropy"],
    ),
    "the sharper bound is too small": (
        spec.sharper_bound,
        "2 * (1 - binary_entropy(noise))",
        "20 * (1 - binary_entropy(noise))",
        ["sharperBound", "beyond/bayes", "beyond/bayes/4", "beyond/gibbs", "beyond/gibbs/6"],
    ),
    "every dictator reads bit 0": (
        spec.dictators,
        'w >> whole_number("input", i) & 1',
        "w & 1",
        ["dictators", "beyond/tight-constant", "beyond/tight-constant/1", "beyond/tight-halving"],
    ),
    "the longer context ends in the label 0": (
        spec.with_positive,
        "(x, True))",
        "(x, False))",
        ["withPositive", "countBoth", "thm:bayesalg/1", "thm:bayesalg/2.1", "thm:bayesalg/3.1"],
    ),
    "s is a sum": (
        spec.size_parameter,
        "max(4 * locality * (m + 1), m + 2, locality**2)",
        "4 * locality * (m + 1) + m + 2 + locality**2",
        ["sizeParameter"],
    ),
    "a clause has the wrong signs": (
        spec.exclude_row,
        "& 1 == 0",
        "& 1 == 1",
        ["contextFormula", "buildFormula"],
    ),
    "the recurrence forgets b": (
        algorithms.recover_positives,
        "c_plus[j] - negative",
        "c_plus[j]",
        ["noisyMean", "thm:bayesalg/3.2"],
    ),
    "the odds are a/b": (algorithms.level_weights, "(b - a) **", "b **", ["noisyMean"]),
    "unused bits are not counted": (
        algorithms.reduce_context,
        "1 << (bits - used)",
        "1",
        ["reduceContext", "fromCount"],
    ),
    "ties go to 0 under another prior": (
        spec.prior_bayes_learner,
        ">= Fraction(1, 2)",
        "> Fraction(1, 2)",
        ["priorBayesLearner"],
    ),
    "ties go to 0 where inputs depend on the task": (
        spec.dependent_bayes_learner,
        ">= Fraction(1, 2)",
        "> Fraction(1, 2)",
        ["dependentBayesLearner"],
    ),
    "the noisy exponent has ln for log2": (
        spec.noisy_exponent,
        "ln(n) / ln(2)",
        "ln(n)",
        ["noisyExponent", "widthExponent"],
    ),
    "g lacks its log log": (
        spec.noiseless_exponent,
        " * (log.ctx.log(log) / ln(2))",
        "",
        ["noiselessExponent"],
    ),
    "g is not sublinear": (
        spec.noiseless_exponent,
        " / log.ctx.sqrt(log)",
        "",
        ["noiselessExponent", "thm:bayesalg/2.4"],
    ),
    "the algorithms send ties to 0": (
        algorithms.bayes_from,
        "denominator <= 2",
        "denominator < 2",
        ["noiselessBayes", "noisyBayes"],
    ),
    "the counter's result is lost": (
        algorithms.count_versions,
        "counter(used, formula) if",
        "0 * counter(used, formula) if",
        ["fromCount"],
    ),
}
# The fixed cases alone must catch each bug. Without one they pass, as tests/cli shows.
ARGUMENTS = ["crosscheck", "--cases", 0]


def plant(monkeypatch, function, right, wrong):
    """Replaces the function's code, so that the bug reaches every module that imported it."""
    function = inspect.unwrap(function)
    source = textwrap.dedent(inspect.getsource(function))
    assert source.count(right) == 1
    namespace = dict(function.__globals__)
    exec(source.replace(right, wrong), namespace)
    monkeypatch.setattr(function, "__code__", namespace[function.__name__].__code__)


def only(checks):
    return [f"--only={check}" for check in checks]


def failed(result):
    report = json.loads(result.stdout)
    return {row["id"] for row in report["steps"] + report["definitions"] if row["failure"]}


@pytest.mark.parametrize("bug", BUGS)
def test_the_cross_check_catches(cli, monkeypatch, bug):
    function, right, wrong, catchers = BUGS[bug]
    plant(monkeypatch, function, right, wrong)
    result = cli(*ARGUMENTS, "--json", *only(catchers))
    assert (result.exit_code, failed(result)) == (1, set(catchers))


def test_a_failure_shows_both_sides_and_a_task_that_repeats_it(cli, monkeypatch, tmp_path):
    plant(monkeypatch, *BUGS["ties go to 0"][:3])
    shown = cli(*ARGUMENTS, "--only", "bayes").stdout.splitlines()
    assert shown[:2] == ["bayes failed: Python = Lean", "  left: 0   right: 1"]
    task = tmp_path / "task.json"
    task.write_text(shown[4].removeprefix("  on the task "))
    assert "bayes" in failed(cli("crosscheck", task, "--json", "--only", "bayes"))
