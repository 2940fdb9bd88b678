"""`bayesicl risk`."""

from typing import Annotated

import typer

from bayesicl.cli.arguments import JsonFlag, TaskFile
from bayesicl.cli.output import print_json, print_table, progress


def risk(
    task_file: TaskFile,
    up_to: Annotated[int, typer.Option(min=0, metavar="M", help="The longest context.")],
    as_json: JsonFlag = False,
) -> None:
    """Give the exact Bayes and Gibbs risks after 0 to M random examples.

    The task's own context and queries play no part.
    """
    from bayesicl import spec
    from bayesicl.spec.limits import require_listable
    from bayesicl.task import load_task

    task = load_task(task_file)
    require_listable(task.bits, len(task.distribution.outcomes), up_to)
    bayes, gibbs = [], []
    with progress("Listing episodes") as report:
        for m in range(up_to + 1):
            bayes.append(spec.bayes_risk(task.h, task.distribution, task.noise, m))
            gibbs.append(spec.gibbs_risk(task.h, task.distribution, task.noise, m))
            report(m + 1, up_to + 1)
    if as_json:
        print_json({"bayes": bayes, "gibbs": gibbs})
    else:
        rows = zip(range(up_to + 1), bayes, gibbs, strict=True)
        print_table(["m", "Bayes risk", "Gibbs risk"], rows)
