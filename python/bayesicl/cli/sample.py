"""`bayesicl sample`."""

from typing import Annotated

import typer

from bayesicl.cli.arguments import JsonFlag
from bayesicl.cli.job import LimitOptions
from bayesicl.cli.output import print_json, say_lines
from bayesicl.cli.source import ProblemOptions
from bayesicl.exact import format_description

_MAX_COUNT = 10**9


def sample(
    task: ProblemOptions,
    limits: LimitOptions,
    count: Annotated[
        int, typer.Option(min=0, max=_MAX_COUNT, metavar="K", help="Descriptions to draw.")
    ] = 1,
    seed: Annotated[int, typer.Option(min=0, metavar="S", help="Seeds the draws.")] = 0,
    as_json: JsonFlag = False,
) -> None:
    """Draw independent descriptions from the exact posterior, after the task's context.

    Each is printed on a line, bit 0 first. The same task, seed and version of bayesicl give the
    same draws, and a larger count extends them.
    """
    from bayesicl import engine

    with limits.running("Sampling", "numpy") as budget:
        problem = task.load(budget)
        # The lines are made one at a time, unless they must stand in a JSON list.
        budget.charge(
            memory=(count if as_json else 4) * (problem.bits + 64),
            what="with its output, this job",
            advice="Use a smaller --count",
        )
        draws = engine.sample(problem.bits, problem.noise, problem.examples, count, seed, budget)
    descriptions = (format_description(problem.bits, w) for w in draws)
    if as_json:
        print_json({"descriptions": list(descriptions)})
    else:
        say_lines(descriptions)
