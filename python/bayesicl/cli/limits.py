"""The options of the commands that use the engine."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated

import typer
from pydantic import ByteSize, TypeAdapter, ValidationError

from bayesicl import limits as defaults
from bayesicl.cli.output import progress
from bayesicl.errors import InvalidInput
from bayesicl.limits import Options

DEFAULT_MEMORY = f"{defaults.DEFAULT_MEMORY / 10**9:g}GB"
DEFAULT_SECONDS = defaults.DEFAULT_SECONDS

Memory = Annotated[
    str,
    typer.Option("--memory", metavar="SIZE", help="Refuse a job that needs more, such as 8GB."),
]
TimeLimit = Annotated[
    float,
    typer.Option(
        "--time-limit",
        metavar="SECONDS",
        help="Refuse a job whose estimate for one core is longer.",
    ),
]
Threads = Annotated[
    int | None,
    typer.Option("--threads", min=1, metavar="N", help="Use at most N cores. [default: all]"),
]


def limits(memory: str, time_limit: float, threads: int | None) -> Options:
    """The engine's options, with no progress shown."""
    if not time_limit > 0:
        raise InvalidInput(f"--time-limit: must be positive, but is {time_limit:g}")
    return Options(_bytes(memory), time_limit, threads)


@contextmanager
def engine_options(
    description: str, memory: str, time_limit: float, threads: int | None
) -> Iterator[Options]:
    """The engine's options, with its progress shown on standard error."""
    options = limits(memory, time_limit, threads)
    with progress(description) as report:
        yield replace(options, progress=lambda fraction: report(fraction, 1))


def _bytes(size: str) -> int:
    try:
        value = int(TypeAdapter(ByteSize).validate_python(size))
    except ValidationError:
        value = 0
    if value <= 0 or not size.rstrip()[-1].isalpha():
        raise InvalidInput(f"--memory: give a size with its unit, such as 8GB, not {size!r}")
    return value
