"""`bayesicl profile`."""

from fractions import Fraction

from bayesicl.cli.arguments import JsonFlag
from bayesicl.cli.job import LimitOptions
from bayesicl.cli.output import print_json, say, say_lines
from bayesicl.cli.source import ProblemOptions
from bayesicl.exact import format_fraction


def profile(
    task: ProblemOptions,
    limits: LimitOptions,
    as_json: JsonFlag = False,
) -> None:
    """Count the descriptions that make 0, 1, ..., m errors on the task's context.

    The counts are exact, add up to 2^N and do not depend on the noise rate. The context may be
    contradictory.
    """
    from bayesicl import engine

    with limits.running("Counting") as budget:
        problem = task.load(budget)
        counts = engine.profile(problem.bits, problem.examples, budget)
    if as_json:
        print_json({"profile": [Fraction(count) for count in counts]})
        return
    # A table would fold a long count over several lines.
    say("errors   descriptions")
    say_lines(f"{errors:<6}   {format_fraction(count)}" for errors, count in enumerate(counts))
