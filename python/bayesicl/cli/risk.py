"""`bayesicl risk`."""

from fractions import Fraction
from itertools import accumulate, count
from math import log, sqrt
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import typer

from bayesicl.baseline.bounds import Bounds, risk_bounds, rounded_up
from bayesicl.baseline.curves import ExactRisk, exact_risk
from bayesicl.baseline.summaries import cell
from bayesicl.cli.arguments import JsonFlag
from bayesicl.cli.job import LimitOptions
from bayesicl.cli.output import estimate_as_json, print_json, print_table, say
from bayesicl.cli.plot import prepare_plot
from bayesicl.cli.source import SourceOptions, only_with
from bayesicl.engine.curves import EXACT_SECONDS
from bayesicl.limits import DEFAULT_SECONDS
from bayesicl.sources.protocol import MAX_EXAMPLES

if TYPE_CHECKING:
    from bayesicl.baseline.estimates import EstimatedRisk
    from bayesicl.baseline.intervals import Estimate

Curves: TypeAlias = "ExactRisk | EstimatedRisk"

_BYTES_PER_ROW = 800


def risk(
    task: SourceOptions,
    limits: LimitOptions,
    up_to: Annotated[int, typer.Option(min=0, metavar="M", help="The longest context.")],
    episodes: Annotated[
        int | None, typer.Option(min=1, metavar="E", help="Estimate the risks from E episodes.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="The seed of the episodes. [default: 0]")
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(min=1, metavar="W", help="Run the episodes in W processes. [default: 1]"),
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the curves in a .png, .svg or .pdf.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Give the Bayes and Gibbs risks after 0 to M random examples, beside their proved bounds.

    The risks are exact, or with --episodes they are estimates with 95% confidence intervals.
    The time limit of exact risks is 60 seconds by default. The task's own context and queries play
    no part.
    """
    if episodes is None:
        only_with("--episodes", seed=seed, workers=workers)
    curves: Curves
    seconds = DEFAULT_SECONDS if episodes else EXACT_SECONDS
    description = "Running episodes" if episodes else "Exact risks"
    libraries = ["mpmath", "numpy"] if episodes else ["mpmath"]
    with limits.running(description, *libraries, seconds=seconds, workers=workers or 1) as budget:
        prepare_plot(plot, budget)
        budget.charge(
            memory=_BYTES_PER_ROW * min(up_to, MAX_EXAMPLES), advice="Use a smaller --up-to"
        )
        source = task.load(budget)
        if episodes is None:
            curves = exact_risk(source, up_to, options=budget)
        else:
            from bayesicl.baseline.estimates import estimate_risk

            curves = estimate_risk(
                source,
                up_to,
                episodes,
                seed=seed or 0,
                workers=workers,
                options=budget,
            )
    bounds = risk_bounds(source, up_to)
    # The sharper bound at m = 0 is η plus the bound on the sum.
    sum_bound = rounded_up(Fraction(bounds.sharper[0]) - source.noise)
    columns: dict[str, Any] = {"bayes": curves.bayes, "gibbs": curves.gibbs}
    columns["summed_excess"] = _summed_excess(curves, source.noise)
    if as_json:
        extra = {"bounds": bounds._asdict(), "summed_excess_bound": sum_bound}
        print_json(_as_json(curves, columns) | extra)
    else:
        _print_curves(curves, columns, bounds, sum_bound)
    if plot is not None:
        from bayesicl.baseline.plots import plot_risk

        plot_risk(curves, plot)


def _summed_excess(curves: Curves, noise: Fraction) -> "list[Fraction] | Estimate":
    """Return Σ_{t≤m} (Bayes risk at t − η) for each m, which is what the proofs bound."""
    if isinstance(curves, ExactRisk):
        return list(accumulate(risk - noise for risk in curves.bayes))
    import numpy as np

    total = np.cumsum(curves.bayes.mean - float(noise))
    # Each episode's own sum lies between 0 and `most`, so Hoeffding's inequality applies.
    most = np.arange(1, len(total) + 1) * float(1 - 2 * noise) / 2
    error = most * sqrt(log(2 / (1 - curves.confidence)) / (2 * curves.episodes))
    return type(curves.bayes)(*np.clip([total, total - error, total + error], 0, most))


def _as_json(curves: Curves, columns: dict[str, Any]) -> dict[str, object]:
    if isinstance(curves, ExactRisk):
        return columns
    settings = {"episodes": curves.episodes, "seed": curves.seed, "confidence": curves.confidence}
    estimates = {name: estimate_as_json(estimate) for name, estimate in columns.items()}
    return {"estimates": settings | estimates}


def _print_curves(curves: Curves, columns: dict[str, Any], bounds: Bounds, most: float) -> None:
    kind, title, values = "risk", None, list(columns.values())
    if not isinstance(curves, ExactRisk):
        kind, values = "estimate", [estimate.rows() for estimate in values]
        title = (
            f"Estimates from {curves.episodes:,} episodes with seed {curves.seed}, "
            f"each with its {curves.confidence:.0%} confidence interval"
        )
    headers = ["m", f"Bayes {kind}", f"Gibbs {kind}", "Appendix bound", "Sharper bound"]
    rows = zip(count(), *values[:2], *bounds, values[2])
    print_table([*headers, f"Summed excess ≤ {cell(most)}"], ([*map(cell, r)] for r in rows), title)
    say(
        "\nThe appendix bounds the Bayes risk, and the sharper bound holds for both.\n"
        "The summed excess adds up Bayes's risk less the noise, over the lengths from 0 to m.\n"
        "Its bound is the sharper one; the appendix's is twice that.\n"
        "Bounds are rounded up. No risk exceeds 1/2."
    )
