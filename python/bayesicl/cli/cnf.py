"""`bayesicl cnf`."""

from itertools import islice

from bayesicl.cli.output import say
from bayesicl.cli.source import read_context, takes
from bayesicl.experiments.problems import Problem

_LINES_AT_ONCE = 4096


@takes(read_context)
def cnf(problem: Problem) -> None:
    """Print the formula of the task's context in the DIMACS format, for a model counter.

    Its solutions are the descriptions that make no error on the context, whatever the noise rate.
    Bit i is variable i+1.
    """
    from bayesicl.algorithms import dimacs_lines

    lines = dimacs_lines(problem.bits, problem.tabulated_examples())
    while block := list(islice(lines, _LINES_AT_ONCE)):
        say("\n".join(block))
