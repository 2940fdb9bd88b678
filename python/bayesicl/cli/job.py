"""The limits of a command. One budget covers all of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated

import typer
from pydantic import ByteSize, TypeAdapter, ValidationError

from bayesicl.arguments import positive
from bayesicl.cli.output import shown_progress
from bayesicl.errors import InvalidInput
from bayesicl.limits import DEFAULT_MEMORY, DEFAULT_SECONDS, Budget, Options


@dataclass
class LimitOptions:
    """The options that limit a command's memory, time and cores."""

    memory: Annotated[
        str | None,
        typer.Option(
            metavar="SIZE",
            help=f"Refuse a job that needs more. [default: {DEFAULT_MEMORY / 10**9:g}GB]",
        ),
    ] = None
    time_limit: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS",
            help="Refuse a job whose estimate for one core is longer. "
            f"[default: {DEFAULT_SECONDS:g}]",
        ),
    ] = None
    threads: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Use at most N cores. [default: all]")
    ] = None

    @contextmanager
    def running(
        self, description: str, *libraries: str, seconds: float = DEFAULT_SECONDS, workers: int = 1
    ) -> Iterator[Budget]:
        """Open the command's budget, and show progress until the block ends. Print after it.

        The memory of the `libraries` is charged first, so import them only within the block.
        """
        memory = None if self.memory is None else _bytes(self.memory)
        limit = None if self.time_limit is None else positive("--time-limit", self.time_limit)
        with shown_progress(description) as progress:
            options = Options(memory, limit, self.threads, progress)
            budget = Budget.of(options, seconds=seconds, memory=DEFAULT_MEMORY * workers)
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
