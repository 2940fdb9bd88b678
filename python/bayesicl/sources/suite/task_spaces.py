"""The published tasks as the sampler of `bracket` sees them."""

import numpy as np

from bayesicl.sources.protocol import Array
from bayesicl.sources.suite.priors import Prior, Subset
from bayesicl.sources.suite.tasks import AnyTerm, Definition, Sum
from bayesicl.sources.task_space import TaskSpace

_SHORT_CHAINS, _LONG_CHAINS = 2_400, 20_000


def task_space(task: Definition, prior: Prior) -> TaskSpace:
    """Describe a task of the suite with this prior."""
    rule, every = task.rule, (0, *prior.values)
    values = [range(min(every), max(every) + 1)] * prior.n
    odds = [1.0 if isinstance(prior, Subset) else prior.each / prior.absent] * prior.n
    has_offset = isinstance(rule, Sum) and len(rule.offsets) > 1
    if isinstance(rule, Sum) and has_offset:
        values, odds = [*values, range(min(rule.offsets), max(rule.offsets) + 1)], [*odds, 1.0]
    terms = rule.terms if isinstance(rule, AnyTerm) else 1
    # Chains mix slowly among several terms, and among sums whose weights have signs.
    slow = terms > 1 or (isinstance(rule, Sum) and min(every) < 0)
    return TaskSpace(
        rule="terms" if isinstance(rule, AnyTerm) else "parity" if rule.parity else "sum",
        values=values,
        odds=odds,
        size=prior.k if isinstance(prior, Subset) else None,
        terms=terms,
        planting=float(task.planting),
        negated=task.dual,
        features=np.logical_not if task.dual else _with_constant if has_offset else np.asarray,
        rounds=_LONG_CHAINS if slow else _SHORT_CHAINS,
    )


def _with_constant(X: Array) -> Array:
    """The inputs with one more entry that is always 1, whose weight is the offset."""
    return np.insert(X, X.shape[1], 1, axis=1)
