"""`bayesicl predict`."""

import shlex
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import Annotated

import typer

from bayesicl.cli.arguments import JsonFlag
from bayesicl.cli.limits import (
    DEFAULT_MEMORY,
    DEFAULT_SECONDS,
    Memory,
    Threads,
    TimeLimit,
    engine_options,
)
from bayesicl.cli.output import note, print_json, print_table
from bayesicl.cli.source import items, only_with, read_context, takes
from bayesicl.errors import InvalidInput
from bayesicl.experiments.problems import Prediction, Problem


@takes(read_context)
def predict(
    problem: Problem,
    query: Annotated[
        list[str] | None,
        typer.Option(metavar="X,...", help="The family's queries. [default: the next one drawn]"),
    ] = None,
    certificate: Annotated[
        Path | None,
        typer.Option(metavar="FILE.lean", help="Also write the answers as a Lean theorem."),
    ] = None,
    as_json: JsonFlag = False,
    memory: Memory = DEFAULT_MEMORY,
    time_limit: TimeLimit = DEFAULT_SECONDS,
    threads: Threads = None,
) -> None:
    """Give the exact Bayes prediction for each query, after the task's context.

    p is the posterior probability that the clean label is 1, and p_hat that the noisy label is.
    Bayes answers 1 when p is at least 1/2.
    """
    if problem.family is None:
        only_with("--family", query=query)
    elif queries := items(query or ()) or problem.queries:
        problem = Problem.of_family(problem.family, problem.context, queries)
    else:
        raise InvalidInput("--family needs --query, or --examples to draw a context and a query")
    with engine_options("Predicting", memory, time_limit, threads) as options:
        if certificate is None:
            predictions = problem.predictions(options)
        else:
            from bayesicl.lean.certificate import write_certificate

            predictions = write_certificate(problem, certificate, options)
    if certificate is not None:
        note(f"To check it: bayesicl verify --certificate {shlex.quote(str(certificate))}")
    print_predictions(predictions, as_json)


def print_predictions(rows: Iterable[tuple[str, Fraction, Fraction, int]], as_json: bool) -> None:
    """Print each query with its p, p_hat and Bayes answer."""
    fields = Prediction._fields
    if as_json:
        print_json({"predictions": [dict(zip(fields, row, strict=True)) for row in rows]})
    else:
        print_table(fields, rows)
