"""`bayesicl predict`."""

import shlex
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import Annotated

import typer

from bayesicl.cli.arguments import JsonFlag
from bayesicl.cli.job import LimitOptions
from bayesicl.cli.output import note, print_json, print_table
from bayesicl.cli.source import ProblemOptions, items, only_with
from bayesicl.errors import InvalidInput
from bayesicl.files import check_output, write_output
from bayesicl.limits import Limits
from bayesicl.sources.problems import Prediction, Problem, tabulated

_BYTES_PER_OBJECT = 220


def predict(
    task: ProblemOptions,
    limits: LimitOptions,
    query: Annotated[
        list[str] | None,
        typer.Option(metavar="X,...", help="The family's queries. [default: the next one drawn]"),
    ] = None,
    certificate: Annotated[
        Path | None,
        typer.Option(metavar="FILE.lean", help="Also write the answers as a Lean theorem."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Give the exact Bayes prediction for each query, after the task's context.

    p is the posterior probability that the clean label is 1, and p_hat that the noisy label is.
    Bayes answers 1 when p is at least 1/2.
    """
    with limits.running("Predicting") as budget:
        problem = task.load(budget)
        if problem.family is None:
            only_with("--family", query=query)
        elif queries := items(query or ()) or problem.queries:
            problem = problem.asking(queries, budget)
        else:
            raise InvalidInput(
                "--family needs --query, or --examples to draw a context and a query"
            )
        if certificate is None:
            predictions = problem.predictions(budget)
        else:
            predictions = certified_predictions(problem, certificate, budget)
        if as_json:
            budget.charge(memory=_BYTES_PER_OBJECT * len(predictions), advice="Ask fewer queries")
    if certificate is not None:
        note(f"To check it: bayesicl verify --certificate {shlex.quote(str(certificate))}")
    print_predictions(predictions, as_json)


def certified_predictions(problem: Problem, path: Path, options: Limits = None) -> list[Prediction]:
    """Compute the predictions, and write them to a certificate at `path`.

    A problem too large for Lean to check, or a place that is taken, is refused before any work.
    """
    from bayesicl.lean.certificate.sizes import require_checkable
    from bayesicl.lean.certificate.text import Answer, Certificate, render

    bits, noise, context, queries = problem.bits, problem.noise, problem.context, problem.queries
    rules = {x: problem.rules[x] for x in [*dict(context), *queries]}
    widths = [len(rule.reads) for rule in rules.values()]
    require_checkable(bits, noise, widths, len(context), len(queries))
    check_output(path)
    predictions = problem.predictions(options)
    number = {x: i for i, x in enumerate(rules)}
    certificate = Certificate(
        bits,
        noise,
        tuple(map(tabulated, rules.values())),
        tuple((number[x], y) for x, y in context),
        tuple(Answer(number[x], p, p_hat, bool(y)) for x, p, p_hat, y in predictions),
    )
    write_output(path, render(certificate, list(rules)), "lean")
    return predictions


def print_predictions(rows: Iterable[tuple[str, Fraction, Fraction, int]], as_json: bool) -> None:
    """Print each query with its p, p_hat and Bayes answer."""
    fields = Prediction._fields
    if as_json:
        print_json({"predictions": [dict(zip(fields, row, strict=True)) for row in rows]})
    else:
        print_table(fields, rows)
