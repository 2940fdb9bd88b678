"""Runs the programs that the time steps are about, in Lean's interpreter."""

from typing import Any

from bayesicl.lean.oracle import ask
from bayesicl.steps.comparison import Comparison, Latex, Point, at
from bayesicl.steps.instance import Instance
from bayesicl.steps.registry import require
from bayesicl.task import Task

MAX_STEPS = 2**17
"""The largest (m + 2)²·(2^N·(N + 2^κ) + the 64-bit words of b^m) at which programs are run."""

_ENUMERATION = {"T(m)": Latex(r"400 (N + m + 2)^4 2^\kappa 2^N")}
_NOISELESS = r"T(m + 1) + T(m) + 200 (N + m + 2)^3 2^\kappa"
_NOISY = r"T(m + 1) + T(m) + 600 (N + m + \lfloor \log b \rfloor + 2)^6 2^\kappa"
BOUNDS: dict[str, tuple[str, dict[str, Latex]]] = {
    "countBoth": (_NOISELESS, _ENUMERATION),
    "noiselessBayes": (_NOISELESS, _ENUMERATION),
    "noiselessGibbs": (r"T(m) + 40 (N + m + 2)^3 2^\kappa", _ENUMERATION),
    "noisyMean": (_NOISY, _ENUMERATION),
    "noisyBayes": (_NOISY, _ENUMERATION),
    "noisyGibbs": (r"2 T(m) + 500 (N + m + \lfloor \log b \rfloor + 2)^7 2^\kappa", _ENUMERATION),
    "fairBitGibbs": (f"80 (k + 1) ({_NOISY})", _ENUMERATION),
    "buildFormula": (r"90 (N + m + 2)^3 2^\kappa", {}),
    "fromCount": (
        r"2 T(N, (m + 1) 2^\kappa) + 40000 (N + m + 2)^4 2^\kappa",
        {"T(N, M)": Latex(r"120 (\kappa + N + M + 2)^3 2^N")},
    ),
}
"""For each program, the bound on its cost that Lean proves, and the time T of the counter in it.

These formulas are only shown. The numbers come from Lean, and a test compares the two.
"""


def require_interpretable(task: Task) -> None:
    """End a check unless the programs, whose counters enumerate, finish in seconds on this task."""
    m = len(task.context)
    labelling = (task.bits + (1 << task.locality)) << task.bits
    arithmetic = m * task.noise.denominator.bit_length() // 64
    steps = (m + 2) ** 2 * (labelling + arithmetic)
    require(steps <= MAX_STEPS, "The task is too large to run the program in Lean's interpreter.")


def interpreted_query(instance: Instance) -> str:
    """Return the query to run a program on, chosen by the seed.

    >>> from bayesicl.steps import worked_instance
    >>> interpreted_query(worked_instance())
    'b'
    """
    require_interpretable(instance.task)
    require(instance.queries, "The task has no query.")
    return instance.some(instance.queries, 1)[0]


class Run:
    """Runs a program of `Oracle/Programs.lean`, on every random draw that `draws` does not fix.

    `law` is the law of its result, and `label` names that in LaTeX. `cost` is the most that a run
    took, and `bound` is what Lean proves of the cost.

    >>> from bayesicl.steps import worked_instance
    >>> counted = Run("countBoth", worked_instance().task, x="b")
    >>> counted.result, 0 < counted.cost <= counted.bound
    ((4, 6), True)
    """

    def __init__(self, program: str, task: Task, **arguments: object) -> None:
        self.program, self.task = program, task
        self.label = rf"\text{{result of {program}}}"
        runs, self.bound = ask(program, task=task, locality=task.locality, costs=True, **arguments)
        self.law = runs.map(lambda outcome: outcome[0])
        self.cost = max(cost for _, cost in runs.outcomes)

    @property
    def result(self) -> Any:
        """The result of a program that draws nothing."""
        (result,) = self.law.outcomes
        return result

    def within_bound(self, where: Point) -> Comparison:
        """Compare the cost with its bound, and list the quantities in the bound's formula."""
        task = self.task
        (formula, times) = BOUNDS[self.program]
        where = at(N=task.bits, κ=task.locality, m=len(task.context)) | where
        if r"\log b" in formula:
            where["b"] = task.noise.denominator
        return Comparison(
            rf"\text{{cost of {self.program}}}", self.cost, "<=", formula, self.bound, where | times
        )
