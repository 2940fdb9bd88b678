"""The errors that a user can act on. The command line prints their message and no traceback."""


class BayesiclError(Exception):
    """An error whose message names the cause."""

    exit_status = 2


class InvalidInput(BayesiclError, ValueError):
    """The input is wrong, or the value asked for is undefined."""


class Refused(BayesiclError):
    """The input is valid, but the job is past a stated limit or lacks a tool."""


class TooSlow(Refused):
    """The job's estimate is past its time limit."""


class CheckFailed(BayesiclError):
    """A proof, an audit or a cross-check did not pass."""

    exit_status = 1


class Impossible(InvalidInput):
    """No task can give the examples up to the one at `position`, which counts from 0."""

    def __init__(self, position: int, message: str = "") -> None:
        super().__init__(position, message)
        self.position, self.message = position, message

    def __str__(self) -> str:
        return self.message or (
            f"no task can give the examples up to position {self.position} (counting from 0), "
            "so the posterior is undefined"
        )
