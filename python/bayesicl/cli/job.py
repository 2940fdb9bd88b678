"""The limits of a command. One budget covers all of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated

import typer
from pydantic import ByteSize, TypeAdapter, ValidationError

from bayesicl.arguments import positive
from bayesicl.cli.output import shown_progress
from bayesicl.errors import InvalidInput
from bayesicl.limits import DEFAULT_MEMORY, DEFAULT_SECONDS, Budget, Options


def read_options(
    memory: Annotated[
        str | None,
        typer.Option(
            metavar="SIZE",
            help=f"Refuse a job that needs more. [default: {DEFAULT_MEMORY / 10**9:g}GB]",
        ),
    ] = None,
    time_limit: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS",
            help="Refuse a job whose estimate for one core is longer. "
            f"[default: {DEFAULT_SECONDS:g}]",
        ),
    ] = None,
    threads: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Use at most N cores. [default: all]")
    ] = None,
) -> Options:
    """Read the limits that were given. `@takes(read_options)` adds these options to a command."""
    return Options(
        None if memory is None else _bytes(memory),
        None if time_limit is None else positive("--time-limit", time_limit),
        threads,
    )


@contextmanager
def running(
    description: str,
    options: Options,
    *libraries: str,
    seconds: float = DEFAULT_SECONDS,
    workers: int = 1,
) -> Iterator[Budget]:
    """Open the command's budget, and show progress until the block ends. Print results after it.

    The libraries are charged first, so import within the block whatever loads them.
    """
    with shown_progress(description) as progress:
        shown = replace(options, progress=progress)
        budget = Budget.of(shown, seconds=seconds, memory=DEFAULT_MEMORY * workers)
        libraries += ("joblib",) * (workers > 1)
        budget.charge(libraries=libraries, what="loading this command's libraries")
        yield budget


def _bytes(size: str) -> int:
    try:
        value = int(TypeAdapter(ByteSize).validate_python(size))
    except (ValidationError, OverflowError):
        value = 0
    if value <= 0 or not size.rstrip()[-1].isalpha():
        raise InvalidInput(f"--memory: give a size with its unit, such as 8GB, not {size!r}")
    return value
