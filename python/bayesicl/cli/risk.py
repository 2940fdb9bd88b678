"""`bayesicl risk`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bayesicl.baseline.bounds import Bounds, risk_bounds
from bayesicl.baseline.curves import ExactRisk, exact_risk
from bayesicl.baseline.summaries import cell
from bayesicl.cli.arguments import JsonFlag
from bayesicl.cli.job import read_options, running
from bayesicl.cli.output import Cell, print_json, print_table, say
from bayesicl.cli.plot import prepare_plot
from bayesicl.cli.source import LoadAnySource, only_with, read_any_source, takes
from bayesicl.engine.curves import EXACT_SECONDS
from bayesicl.limits import DEFAULT_SECONDS, Options
from bayesicl.sources.protocol import MAX_EXAMPLES

if TYPE_CHECKING:
    from bayesicl.baseline.estimates import EstimatedRisk

_BYTES_PER_ROW = 800


@takes(read_any_source, read_options)
def risk(
    load: LoadAnySource,
    options: Options,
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
    curves: ExactRisk | EstimatedRisk
    seconds = DEFAULT_SECONDS if episodes else EXACT_SECONDS
    description = "Running episodes" if episodes else "Exact risks"
    libraries = ["mpmath", "numpy"] if episodes else ["mpmath"]
    with running(description, options, *libraries, seconds=seconds, workers=workers or 1) as budget:
        prepare_plot(plot, budget)
        budget.charge(
            memory=_BYTES_PER_ROW * min(up_to, MAX_EXAMPLES), advice="Use a smaller --up-to"
        )
        source = load(budget)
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
    if as_json:
        print_json(_as_json(curves) | {"bounds": bounds._asdict()})
    else:
        _print_curves(curves, bounds)
    if plot is not None:
        from bayesicl.baseline.plots import plot_risk

        plot_risk(curves, plot)


def _as_json(curves: "ExactRisk | EstimatedRisk") -> dict[str, object]:
    if isinstance(curves, ExactRisk):
        return {"bayes": curves.bayes, "gibbs": curves.gibbs}
    settings = {"episodes": curves.episodes, "seed": curves.seed, "confidence": curves.confidence}
    estimates = {
        name: {part: values.tolist() for part, values in estimate._asdict().items()}
        for name, estimate in (("bayes", curves.bayes), ("gibbs", curves.gibbs))
    }
    return {"estimates": settings | estimates}


def _print_curves(curves: "ExactRisk | EstimatedRisk", bounds: Bounds) -> None:
    columns: list[tuple[Cell, ...]]
    if isinstance(curves, ExactRisk):
        kind, title, columns = "risk", None, [curves.bayes, curves.gibbs]
    else:
        kind, columns = (
            "estimate",
            [tuple(map(cell, estimate.rows())) for estimate in (curves.bayes, curves.gibbs)],
        )
        title = (
            f"Estimates from {curves.episodes:,} episodes with seed {curves.seed}, "
            f"each with its {curves.confidence:.0%} confidence interval"
        )
    columns += [tuple(map(cell, bound)) for bound in bounds]
    headers = ["m", f"Bayes {kind}", f"Gibbs {kind}", "Appendix bound", "Sharper bound"]
    print_table(headers, zip(range(len(bounds.sharper)), *columns, strict=True), title)
    say("\nThe appendix bounds the Bayes risk, and the sharper bound holds for both.")
    say("Bounds are rounded up. No risk exceeds 1/2.")
