"""`bayesicl cnf`."""

from bayesicl.cli.job import LimitOptions
from bayesicl.cli.output import say_lines
from bayesicl.cli.source import ProblemOptions

_BYTES_PER_EXAMPLE = 160


def cnf(task: ProblemOptions, limits: LimitOptions) -> None:
    """Print the formula of the task's context in the DIMACS format, for a model counter.

    Its solutions are the descriptions that make no error on the context, whatever the noise rate.
    Bit i is variable i+1.
    """
    from bayesicl.algorithms import dimacs_lines

    with limits.running("Writing the formula") as budget:
        problem = task.load(budget)
        examples = problem.tabulated_examples(budget)
        budget.charge(memory=_BYTES_PER_EXAMPLE * len(examples), advice="Use fewer examples")
    say_lines(dimacs_lines(problem.bits, examples))
