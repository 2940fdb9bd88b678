"""`bayesicl sample`."""

from typing import Annotated

import typer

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
from bayesicl.exact import format_description
from bayesicl.experiments.problems import Problem

_MAX_COUNT = 10**9


@takes(read_context)
def sample(
    problem: Problem,
    count: Annotated[
        int, typer.Option(min=0, max=_MAX_COUNT, metavar="K", help="Descriptions to draw.")
    ] = 1,
    seed: Annotated[int, typer.Option(min=0, metavar="S", help="Seeds the draws.")] = 0,
    as_json: JsonFlag = False,
    memory: Memory = DEFAULT_MEMORY,
    time_limit: TimeLimit = DEFAULT_SECONDS,
    threads: Threads = None,
) -> None:
    """Draw independent descriptions from the exact posterior, after the task's context.

    Each is printed on a line, bit 0 first. The same task, seed and version of bayesicl give the
    same draws, and a larger count extends them.
    """
    from bayesicl import engine

    with engine_options("Sampling", memory, time_limit, threads) as options:
        draws = engine.sample(problem.bits, problem.noise, problem.examples, count, seed, options)
    descriptions = [format_description(problem.bits, w) for w in draws]
    if as_json:
        print_json({"descriptions": descriptions})
    elif descriptions:
        say("\n".join(descriptions))
