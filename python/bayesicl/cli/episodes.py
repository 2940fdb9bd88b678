"""`bayesicl episodes`."""

from pathlib import Path
from typing import Annotated

import typer

from bayesicl.cli.arguments import JsonFlag
from bayesicl.cli.job import LimitOptions
from bayesicl.cli.output import print_json, say
from bayesicl.cli.source import SourceOptions


def episodes(
    task: SourceOptions,
    limits: LimitOptions,
    length: Annotated[int, typer.Option(min=1, metavar="L", help="The examples in an episode.")],
    count: Annotated[int, typer.Option(min=1, metavar="E", help="How many episodes to draw.")],
    out: Annotated[Path, typer.Option(metavar="FILE.npz", help="The file to write.")],
    seed: Annotated[int, typer.Option(metavar="S", help="The seed of the episodes.")] = 0,
    bracket: Annotated[
        bool, typer.Option("--bracket", help="Bound Bayes by sampling, where it is out of reach.")
    ] = False,
    effort: Annotated[
        float, typer.Option(metavar="F", help="Take F times as long, for a narrower bracket.")
    ] = 1,
    workers: Annotated[int, typer.Option(min=1, metavar="W", help="Compute in W processes.")] = 1,
    as_json: JsonFlag = False,
) -> None:
    """Draw episodes, and write them with Bayes's probabilities to a NumPy file.

    Run your model on its arrays X and y, and give the forecasts to `bayesicl score`.
    """
    with limits.running("Episodes", "numpy", workers=workers) as budget:
        from bayesicl.baseline.stored import save_episodes

        save_episodes(
            out,
            task.load(budget),
            length,
            count,
            seed,
            bracket=bracket,
            effort=effort,
            workers=workers,
            options=budget,
        )
    if as_json:
        print_json({"file": str(out), "episodes": count, "length": length, "seed": seed})
    else:
        say(f"Wrote {count:,} episodes of {length:,} examples, with seed {seed}, to {out}")
