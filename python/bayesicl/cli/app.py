"""The list of commands, and how their errors become one message and an exit status."""

import functools
import inspect
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import fields, is_dataclass
from typing import Annotated, Any, NoReturn

import typer

from bayesicl import __version__
from bayesicl.cli.audit import audit
from bayesicl.cli.book import book
from bayesicl.cli.cnf import cnf
from bayesicl.cli.crosscheck import crosscheck
from bayesicl.cli.episodes import episodes
from bayesicl.cli.job import LimitOptions
from bayesicl.cli.output import note, say
from bayesicl.cli.predict import predict
from bayesicl.cli.profile import profile
from bayesicl.cli.report import artifact, report
from bayesicl.cli.risk import risk
from bayesicl.cli.sample import sample
from bayesicl.cli.score import score
from bayesicl.cli.trace import trace
from bayesicl.cli.verify import verify
from bayesicl.errors import BayesiclError, Refused

# In the order of `--help`: the companion, then the baseline, then the paper's tools.
COMMANDS: list[Callable[..., None]] = [
    verify,
    crosscheck,
    book,
    trace,
    predict,
    risk,
    episodes,
    score,
    profile,
    sample,
    cnf,
    audit,
    report,
    artifact,
]

_PIPE_CLOSED = 141  # what a shell reports for a program that SIGPIPE ended

app = typer.Typer(
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _print_version(wanted: bool) -> None:
    if wanted:
        say(f"bayesicl {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Machine-checked proofs and exact Bayes baselines for Bayesian in-context learning.

    Exit status: 0 done, 1 a check failed, 2 bad input or a refusal.
    """


def _fail(message: object, status: int = Refused.exit_status) -> NoReturn:
    note(f"error: {message}")
    sys.exit(status)


@contextmanager
def reporting_errors() -> Iterator[None]:
    """Turn each error that a user can act on into one message and an exit status."""
    try:
        yield
    except BayesiclError as error:
        _fail(error, error.exit_status)
    except MemoryError:
        _fail("the machine ran out of memory")
    except OSError as error:
        # If the error is standard output's, Python's last flush would meet it again.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(_PIPE_CLOSED)
        cause = error.strerror or error
        _fail(f"{error.filename}: {cause}" if error.filename else cause)


def _register(command: Callable[..., None]) -> None:
    """Add a command to the app.

    A parameter whose type is a dataclass stands for a group of options, one for each field.
    """
    groups: dict[str, Any] = {}
    parameters: list[inspect.Parameter] = []
    for name, parameter in inspect.signature(command).parameters.items():
        if is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
            parameters += inspect.signature(groups[name]).parameters.values()
        else:
            parameters.append(parameter)

    @functools.wraps(command)
    def run(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(*[given.pop(field.name) for field in fields(group)])
        with reporting_errors():
            command(**given)

    # Typer reads the options from the signature. `--help` is to show the limits last.
    parameters.sort(key=lambda p: hasattr(LimitOptions, p.name))
    vars(run)["__signature__"] = inspect.Signature(
        [p.replace(kind=p.KEYWORD_ONLY) for p in parameters]
    )
    run.__annotations__ = {p.name: p.annotation for p in parameters}
    # Left to itself, the list of commands would cut each summary short.
    app.command(short_help=str(command.__doc__).partition("\n\n")[0])(run)


for _command in COMMANDS:
    _register(_command)
