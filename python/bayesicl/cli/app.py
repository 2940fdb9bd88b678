"""The list of commands, and how their errors become one message and an exit status."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, NoReturn

import typer

from bayesicl import __version__
from bayesicl.cli.audit import audit
from bayesicl.cli.book import book
from bayesicl.cli.cnf import cnf
from bayesicl.cli.crosscheck import crosscheck
from bayesicl.cli.episodes import episodes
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
    trace,
    predict,
    risk,
    episodes,
    score,
    profile,
    sample,
    cnf,
    book,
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


def _fail(error: BayesiclError) -> NoReturn:
    note(f"error: {error}")
    sys.exit(error.exit_status)


@contextmanager
def reporting_errors() -> Iterator[None]:
    """Turn each error that a user can act on into one message and an exit status."""
    try:
        yield
    except BayesiclError as error:
        _fail(error)
    except MemoryError:
        _fail(Refused("the machine ran out of memory"))
    except OSError as error:
        # If the error is standard output's, Python's last flush would meet it again.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(_PIPE_CLOSED)
        cause = error.strerror or error
        _fail(Refused(f"{error.filename}: {cause}" if error.filename else cause))


for _command in COMMANDS:
    # Left to itself, the list of commands would cut each summary short.
    _summary = str(_command.__doc__).partition("\n\n")[0]
    app.command(short_help=_summary)(reporting_errors()(_command))
