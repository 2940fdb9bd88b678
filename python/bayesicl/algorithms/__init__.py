"""The algorithms of `thm:bayesalg` and `cor:fromcount`, as in Lean's `Programs`, step for step.

Each algorithm calls a counter or a sampler, which may be any callable. The counters and samplers
here try every description, and `bayesicl.engine` has fast ones.
"""

from bayesicl.algorithms.adder import level_context, profile_by_adder
from bayesicl.algorithms.dimacs import dimacs_lines, dimacs_literals
from bayesicl.algorithms.enumeration import (
    enumerate_profile,
    enumerate_versions,
    sample_level,
    sample_version,
    search_versions,
)
from bayesicl.algorithms.interfaces import (
    Draw,
    Examples,
    LevelSampler,
    ModelCounter,
    Profiler,
    VersionCounter,
    VersionSampler,
)
from bayesicl.algorithms.predictors import (
    bayes_from,
    count_both,
    draw_level,
    draw_posterior,
    fair_bit_gibbs,
    level_weights,
    noiseless_gibbs,
    noiseless_mean,
    noisy_gibbs,
    noisy_mean,
    profile_quotient,
    recover_positives,
)
from bayesicl.algorithms.reduction import (
    build_formula,
    count_versions,
    drop_repeated,
    drop_unused,
    reduce_context,
)
from bayesicl.algorithms.simulator import count_by_machine, simulate
from bayesicl.algorithms.unranking import level_sampler, version_sampler
from bayesicl.spec.validation import validate_exports

__all__ = validate_exports(globals())
