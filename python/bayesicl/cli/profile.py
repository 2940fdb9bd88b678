"""`bayesicl profile`."""

from fractions import Fraction

from bayesicl.cli.arguments import JsonFlag
from bayesicl.cli.limits import (
    DEFAULT_MEMORY,
    DEFAULT_SECONDS,
    Memory,
    Threads,
    TimeLimit,
    engine_options,
)
from bayesicl.cli.output import print_json, say
from bayesicl.cli.source import read_context, takes
from bayesicl.exact import format_fraction
from bayesicl.experiments.problems import Problem


@takes(read_context)
def profile(
    problem: Problem,
    as_json: JsonFlag = False,
    memory: Memory = DEFAULT_MEMORY,
    time_limit: TimeLimit = DEFAULT_SECONDS,
    threads: Threads = None,
) -> None:
    """Count the descriptions that make 0, 1, ..., m errors on the task's context.

    The counts are exact, add up to 2^N and do not depend on the noise rate. The context may be
    contradictory.
    """
    from bayesicl import engine

    with engine_options("Counting", memory, time_limit, threads) as options:
        counts = engine.profile(problem.bits, problem.examples, options)
    if as_json:
        print_json({"profile": [Fraction(count) for count in counts]})
        return
    # A table would fold a long count over several lines.
    say("errors   descriptions")
    for errors, count in enumerate(counts):
        say(f"{errors:<6}   {format_fraction(count)}")
