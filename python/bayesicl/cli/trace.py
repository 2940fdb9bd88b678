"""`bayesicl trace`."""

from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Annotated

import typer

from bayesicl import spec
from bayesicl.baseline.summaries import Table
from bayesicl.baseline.traces import Round, Trace, trace_problem
from bayesicl.cli.arguments import JsonFlag
from bayesicl.cli.job import LimitOptions
from bayesicl.cli.output import note, print_json, printable, say_lines
from bayesicl.cli.plot import prepare_plot
from bayesicl.cli.source import ProblemOptions
from bayesicl.exact import approximate

_WIDEST_INPUT = 14
_SHORT = 10**6


def trace(
    task: ProblemOptions,
    limits: LimitOptions,
    w: Annotated[
        str | None,
        typer.Option(
            "--w", metavar="BITS", help="The description w, bit 0 first. [default: a best fit]"
        ),
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw both in a .png, .svg or .pdf.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Watch the halving and telescoping arguments work through the task's context.

    Each example is a round. The line under a table's headings names the step of thm:risk that each
    column shows. Without noise, the rounds end at the first example that no description fits.
    """
    with limits.running("Tracing", "mpmath") as budget:
        prepare_plot(plot, budget)
        found = trace_problem(task.load(budget), w, budget)
    if as_json:
        # As a Fraction, a count is printed as a string.
        rounds = [r._asdict() | {"version_space": Fraction(r.version_space)} for r in found.rounds]
        print_json({"rounds": rounds, "w": found.w, "impossible": found.impossible})
    else:
        say_lines([*_halving(found).lines(), "", *_telescoping(found).lines()])
    if found.impossible:
        note("The trace ends here: no description fits the last round, so no bound covers it.")
    elif not found.rounds:
        note("The context has no examples, so there is no round to show.")
    if plot is not None:
        from bayesicl.baseline.plots import plot_trace

        plot_trace(found, plot)


def _halving(found: Trace) -> Table:
    bound = "" if found.noise else f" ≤ {found.bound}"
    head = [
        ["t", "input", "p_hat", "Bayes", "label", "|VS|", f"mistakes{bound}"],
        ["step", "", "4.1", "3.2", "", "3.1, 3.2", "3.3"],
        ["0", "", "", "", "", _number(found.tasks), "0"],
    ]

    def row(r: Round) -> list[str]:
        x = printable(r.input)
        x = x if len(x) <= _WIDEST_INPUT else f"{x[: _WIDEST_INPUT - 1]}…"
        numbers = map(_number, [r.bayes, r.label, r.version_space])
        return [x, _number(r.p_hat), *numbers, f"{r.mistakes}{' *' * r.mistake}"]

    claim = (
        "With noise, step 3 does not apply: even w may be ruled out."
        if found.noise
        else "A mistake (*) removes at least half of them, so there are at most N mistakes."
    )
    notes = "|VS| counts the descriptions that fit every example so far.", claim
    return Table("Halving: thm:risk/3", head + _numbered(found, row), notes)


def _telescoping(found: Trace) -> Table:
    capacity = float(1 - spec.binary_entropy(found.noise))
    head = [
        ["t", "h_w(x)", "Q", "log(P_w/Q)", f"sum ≤ {found.bound}", f"KL ≥ {capacity:.4f}"],
        ["step", "", "4.1", "4.2", "4.2", "4.4"],
        ["0", "", "1", "", "0.0000", ""],
    ]

    def row(r: Round) -> list[str]:
        logs = ("" if value is None else f"{value:z.4f}" for value in (r.term, r.total, r.kl))
        return [str(r.clean_label), _number(r.mixture), *logs]

    notes = (
        "Q is the probability of the labels so far. Logarithms are in bits, and rounded.",
        "KL is shown where Bayes misses h_w(x), and is then at least 1 − H(η).",
    )
    return Table(
        f"Telescoping: thm:risk/4, with w = {found.w}", head + _numbered(found, row), notes
    )


def _numbered(found: Trace, row: Callable[[Round], list[str]]) -> list[list[str]]:
    return [[str(t), *row(r)] for t, r in enumerate(found.rounds, start=1)]


def _number(value: Fraction | int) -> str:
    short = value.numerator * value.denominator < _SHORT**2 // 100
    return str(value) if short else f"≈ {approximate(value)}"
