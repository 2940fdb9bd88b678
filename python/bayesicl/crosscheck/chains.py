"""Compares `spec` with Lean on unbiased estimates and Markov chains."""

from fractions import Fraction

from bayesicl import spec
from bayesicl.crosscheck.mirrors import Cases, Forms, namesakes
from bayesicl.crosscheck.priors import seeded_prior
from bayesicl.steps.bracket import usual_steps
from bayesicl.steps.dependent import dependent
from bayesicl.steps.instance import Instance


def _table(law: spec.Dist[int], step: spec.Step[int]) -> list[object]:
    return [(w, step(w)) for w in law.outcomes]


@namesakes("IsUnbiased")
def _right_and_wrong_mean(i: Instance) -> Cases:
    # A description above 2 puts the estimate out of range.
    estimate = dependent(i).prior.map(lambda w: Fraction(w, 2))
    for p in (spec.expect(estimate, Fraction), i.noise):
        yield {"estimate": estimate, "p": p}


@namesakes("chainAverage")
def _two_stages(i: Instance) -> Cases:
    law = dependent(i).prior
    _, metropolis, gibbs = usual_steps(law)
    stages = [(metropolis, gibbs), (gibbs, spec.pure)]
    tables = [(_table(law, step), _table(law, look)) for step, look in stages]
    yield {"stages": Forms(stages, tables), "f": Forms(Fraction), "start": min(law.outcomes)}


@namesakes("Keeps", "IsReversible", "metropolis")
def _each_step(i: Instance) -> Cases:
    law = dependent(i).prior
    propose, metropolis, gibbs = usual_steps(law)
    # Two reversible steps in turn keep the law, but need not be reversible.
    for step in (propose, metropolis, gibbs, lambda w: metropolis(w).bind(gibbs)):
        both = Forms(step, _table(law, step))
        yield {"law": seeded_prior(i), "step": both, "propose": both, "w": min(law.outcomes)}
