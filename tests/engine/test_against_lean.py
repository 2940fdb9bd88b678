"""Every method against the compiled Lean definitions."""

from fractions import Fraction

import pytest

from bayesicl import engine
from bayesicl.lean.oracle import ask
from bayesicl.spec import Rule
from bayesicl.task import Input, Task
from benchmarks.instances import planted


def as_parity(rule):
    return Rule(rule.reads, tuple(row.bit_count() % 2 == 1 for row in range(len(rule.table))))


@pytest.mark.slow
@pytest.mark.parametrize("method", [None, *engine.METHODS])
def test_method_gives_leans_values(method):
    options = engine.Options(method=method)
    for seed in range(24):
        bits = 4 + seed % 4
        noise = Fraction(0 if method == "linear" else seed % 3, 7)
        examples = planted(bits, 2 + seed % 7, noise, seed, reads=1 + seed % 3)
        if method in ("linear", "dual"):
            examples = [(as_parity(x), as_parity(x).label(seed)) for x, _ in examples]
        rules = {f"x{t}": rule for t, (rule, _) in enumerate(examples)}
        inputs = {
            name: Input(reads=rule.reads, table="".join(str(int(y)) for y in rule.table))
            for name, rule in rules.items()
        }
        context = [(name, label) for name, (_, label) in zip(rules, examples, strict=True)]
        task = Task(bits=bits, noise=noise, inputs=inputs, context=context)

        means = engine.posterior_means(bits, noise, examples, rules.values(), options)
        assert means == [ask("posteriorMean", task=task, x=name) for name in rules]
        assert engine.episode_means(bits, noise, examples, options) == [
            ask("posteriorMean", task=task.replace(context=context[:t]), x=name)
            for t, name in enumerate(rules)
        ]
        assert engine.total_weight(bits, noise, examples, options) == ask("totalWeight", task=task)
        assert engine.count(bits, examples, options) == len(ask("versionSpace", task=task))
        if method != "linear":
            counts = [ask("profile", task=task, j=j) for j in range(len(examples) + 1)]
            assert engine.profile(bits, examples, options) == counts
