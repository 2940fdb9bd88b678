"""The command line: it parses arguments and prints, with one module for each command."""

import io
import os
import sys

_INTERRUPTED = 130


def main() -> None:
    """Run the command in `sys.argv`, and exit with its status."""
    sys.set_int_max_str_digits(0)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        # Imported here so that Ctrl-C during start-up is as quiet as it is later.
        from bayesicl.cli.app import app

        app(prog_name="bayesicl")
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except SystemExit as ending:
        if ending.code == _INTERRUPTED:
            _leave_the_engine_behind()
        raise


def _leave_the_engine_behind() -> None:
    """Python would wait for the engine's threads, and one step of OxiDD can take seconds."""
    from bayesicl.engine.threads import winding_down

    if winding_down():
        sys.stderr.flush()
        os._exit(_INTERRUPTED)
