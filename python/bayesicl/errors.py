"""The errors that a user can act on. The command line prints their message and no traceback."""


class BayesiclError(Exception):
    """An error whose message names the cause."""

    exit_status = 2


class InvalidInput(BayesiclError, ValueError):
    """The input is wrong, or the value asked for is undefined."""


class Refused(BayesiclError):
    """The input is valid, but the job is past a stated limit or lacks a tool."""


class CheckFailed(BayesiclError):
    """A proof, an audit or a cross-check did not pass."""

    exit_status = 1
