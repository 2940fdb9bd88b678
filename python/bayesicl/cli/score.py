"""`bayesicl score`."""

import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bayesicl.baseline.summaries import cell
from bayesicl.cli.arguments import JsonFlag
from bayesicl.cli.job import LimitOptions
from bayesicl.cli.output import estimate_as_json, note, print_json, print_table, say, say_lines
from bayesicl.cli.plot import prepare_plot

if TYPE_CHECKING:
    from bayesicl.baseline.scores import Score

_HEADERS = {
    "accuracy": "Accuracy",
    "bayes_accuracy": "Bayes's accuracy",
    "gap": "Gap",
    "log_loss": "Log loss",
    "kl": "KL from Bayes",
}


def score(
    limits: LimitOptions,
    episodes: Annotated[
        Path, typer.Argument(metavar="EPISODES.npz", help="A file from `bayesicl episodes`.")
    ],
    forecasts: Annotated[
        Path | None,
        typer.Argument(
            metavar="FORECASTS",
            help="An .npy or .npz file with the probability that each label is 1. "
            '[default: the array "forecasts" in the first file]',
        ),
    ] = None,
    logits: Annotated[bool, typer.Option("--logits", help="The forecasts are log-odds.")] = False,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the accuracy in a .png, .svg or .pdf.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Score a model's forecasts against Bayes, at each position of the episodes.

    The gap is Bayes's accuracy less the model's. Losses are in nats.
    """
    with limits.running("Scoring", "numpy") as budget, warnings.catch_warnings():
        from bayesicl.baseline import scores, stored
        from bayesicl.baseline.mismatch import SourceMismatch

        warnings.simplefilter("ignore", SourceMismatch)
        prepare_plot(plot, budget)
        source, X, y, given, bayes = stored.load(episodes, forecasts, budget)
        found = scores.score(source, X, y, given, logits=logits, bayes=bayes, options=budget)
    if as_json:
        print_json(_as_json(found))
    else:
        _print_score(found)
    if found.mismatch:  # The table's notes have it too, but standard output may go to a file.
        note(f"warning: {found.mismatch}")
    if plot is not None:
        from bayesicl.baseline.plots import plot_risk

        plot_risk(found, plot, show="accuracy")


def _as_json(found: "Score") -> dict[str, object]:
    return {
        "episodes": found.episodes,
        "confidence": found.confidence,
        **{name: estimate_as_json(getattr(found, name)) for name in found.methods},
        "overall": {name: estimate_as_json(estimate) for name, estimate in found.overall.items()},
        "methods": found.methods,
        "bracketed": found.bracket is not None,
        "mismatch": found.mismatch,
    }


def _print_score(found: "Score") -> None:
    columns = [
        map(cell, [*zip(*getattr(found, name), strict=True), found.overall[name]])
        for name in _HEADERS
    ]
    positions = [*map(str, range(len(found.accuracy.mean))), "all"]
    title = f"Means of {found.episodes:,} episodes, each with its {found.confidence:.0%} interval"
    headers = [
        header + " (bounds)" * (not hasattr(getattr(found, name), "mean"))
        for name, header in _HEADERS.items()
    ]
    print_table(["m", *headers], zip(positions, *columns, strict=True), title)
    say("\nThe gap is Bayes's accuracy less the model's. Losses are in nats.")
    say_lines(found.notes())
