"""The command line: it parses arguments and prints, with one module for each command."""

import io
import os
import sys
from typing import Any

from bayesicl.cli import supervisor


def main() -> None:
    """Run the command in `sys.argv`, and exit with its status."""
    _prepare_streams()
    tell_of_draft = supervisor.split()
    sys.set_int_max_str_digits(0)
    # After a stop, joblib would warn of each semaphore that it then frees.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")

    # Imported only here, so that the supervisor stays small and a stop during start-up is quiet.
    from bayesicl import files
    from bayesicl.cli.app import app, reporting_errors

    files.draft_watchers.append(tell_of_draft)
    with reporting_errors():
        app(prog_name="bayesicl")


class _BestEffort(io.FileIO):
    """Standard error, whose failures are ignored so that they cannot lose the result."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data) or len(data)
        except OSError:
            return len(data)


def _prepare_streams() -> None:
    # A closed stream's number would otherwise go to the next file that is opened.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(spare, True)
    os.close(spare)
    encoding = getattr(sys.stderr, "encoding", None)
    sys.stderr = io.TextIOWrapper(
        _BestEffort(2, "w", closefd=False), encoding, "backslashreplace", write_through=True
    )
    if not isinstance(sys.stdout, io.TextIOWrapper):
        print("error: standard output is closed, so the result has nowhere to go", file=sys.stderr)
        sys.exit(2)
    sys.stdout.reconfigure(errors="backslashreplace")
