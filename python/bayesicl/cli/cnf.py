"""`bayesicl cnf`."""

from bayesicl.cli.job import read_options, running
from bayesicl.cli.output import say_lines
from bayesicl.cli.source import LoadProblem, read_context, takes
from bayesicl.limits import Options

_BYTES_PER_EXAMPLE = 160


@takes(read_context, read_options)
def cnf(load: LoadProblem, options: Options) -> None:
    """Print the formula of the task's context in the DIMACS format, for a model counter.

    Its solutions are the descriptions that make no error on the context, whatever the noise rate.
    Bit i is variable i+1.
    """
    from bayesicl.algorithms import dimacs_lines

    with running("Writing the formula", options) as budget:
        problem = load(budget)
        examples = problem.tabulated_examples(budget)
        budget.charge(memory=_BYTES_PER_EXAMPLE * len(examples), advice="Use fewer examples")
    say_lines(dimacs_lines(problem.bits, examples))
