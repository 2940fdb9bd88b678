"""Who can do each job. Every solver takes the number of bits and the examples."""

from fractions import Fraction

from bayesicl import engine
from bayesicl.engine.examples import factors_of
from bayesicl.engine.jobs import NOISELESS, Job
from bayesicl.engine.methods.diagram.order import variable_order
from bayesicl.limits import Budget
from bayesicl.spec import Rule
from benchmarks import peers
from benchmarks.instances import Examples, planted

TENTH = Fraction(1, 10)
ONE_CORE = engine.Options(threads=1)

SOLVERS = {
    "posterior": {
        "engine": lambda bits, examples: engine.posterior_means(
            bits, TENTH, examples[:-1], [examples[-1][0]], ONE_CORE
        )[0],
        "field": peers.pyagrum_field_posterior,
        "network": peers.pyagrum_network_posterior,
        "Ganak": peers.ganak_posterior,
    },
    "profile": {
        "engine": lambda bits, examples: engine.profile(bits, examples, ONE_CORE),
        "two threads": lambda bits, examples: engine.profile(
            bits, examples, engine.Options(threads=2)
        ),
        "NumPy": peers.numpy_profile,
        "growing NumPy": peers.growing_numpy_profile,
        "Ganak": peers.ganak_profile,
        "OxiDD": peers.oxidd_profile,
    },
    "episode": {
        "engine": lambda bits, examples: engine.episode_means(bits, TENTH, examples, ONE_CORE),
        "Ganak": peers.ganak_episode,
    },
    "noiseless count": {
        "engine": lambda bits, examples: engine.count(bits, examples, ONE_CORE),
        "Ganak": peers.ganak_noiseless_count,
        "OxiDD": peers.oxidd_noiseless_count,
    },
    "noiseless episode": {
        "engine": lambda bits, examples: engine.episode_means(
            bits, Fraction(0), examples, ONE_CORE
        ),
        "Ganak": peers.ganak_noiseless_episode,
        "OxiDD": peers.oxidd_noiseless_episode,
    },
}


def examples_for(job: str, solver: str, bits: int, length: int, window: int | None, seed: int):
    """The instance. Without noise, OxiDD gets its bits in a good order, free of charge."""
    noise = Fraction(0) if job.startswith("noiseless") else TENTH
    examples = planted(bits, length + (job == "posterior"), noise, seed, window)
    return _in_diagram_order(bits, examples) if solver == "OxiDD" and not noise else examples


def _in_diagram_order(bits: int, examples: Examples) -> Examples:
    order = variable_order(
        Job(bits, factors_of(bits, examples, (), Budget.of(None))[0], NOISELESS, 0)
    )
    return [(Rule(tuple(map(order.index, rule.reads)), rule.table), y) for rule, y in examples]


def warm_up(job: str, solver: str) -> None:
    """Load what the solver needs, on another instance than the one timed."""
    if solver in ("engine", "two threads") and job != "noiseless count":
        for method, bits in ("enumeration", 12), ("elimination", 12), ("elimination", 80):
            engine.profile(
                bits, planted(bits, 3 * bits, TENTH, 0, 4), engine.Options(method=method)
            )
        engine.episode_means(
            12, 0, planted(12, 8, Fraction(0), 0), engine.Options(method="enumeration")
        )
    SOLVERS[job][solver](14, examples_for(job, solver, 14, 14, None, 0))
