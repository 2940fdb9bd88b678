"""`bayesicl cnf`."""

from itertools import islice

from bayesicl.cli.arguments import TaskFile
from bayesicl.cli.output import say

_LINES_AT_ONCE = 4096


def cnf(task_file: TaskFile) -> None:
    """Print the formula of the task's context in the DIMACS format, for a model counter.

    Its solutions are the descriptions that make no error on the context, whatever the noise rate.
    Bit i is variable i+1.
    """
    from bayesicl.algorithms import dimacs_lines
    from bayesicl.task import load_task

    task = load_task(task_file)
    lines = dimacs_lines(task.bits, task.examples)
    while block := list(islice(lines, _LINES_AT_ONCE)):
        say("\n".join(block))
