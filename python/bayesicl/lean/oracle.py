"""Talks to the oracle: a program, compiled from the Lean definitions, that evaluates them."""

import atexit
import dataclasses
import json
import subprocess
import sysconfig
import threading
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import IO, Any, cast

from bayesicl import spec
from bayesicl.errors import CheckFailed
from bayesicl.exact import format_fraction, parse_fraction
from bayesicl.lean.project import Project
from bayesicl.progress import Log
from bayesicl.task import Task

_DECODERS: dict[str, Callable[[Any], object]] = {
    "fraction": parse_fraction,
    "law": spec.Dist,
    "enclosure": lambda ends: spec.Enclosure(*ends),
    "episode": lambda fields: spec.Outcome(*fields),
}


class OracleError(CheckFailed):
    """The oracle gave no value for a request."""


def _encode(value: Any) -> object:
    if isinstance(value, Fraction):
        return format_fraction(value)
    if isinstance(value, Task):
        return value.to_json()
    if isinstance(value, spec.Dist):
        return list(value.outcomes.items())
    return dataclasses.asdict(value)


def _decode(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_decode, value))
    if isinstance(value, dict):
        ((kind, content),) = value.items()
        return _DECODERS[kind](_decode(content))
    return value


class Oracle:
    """A running copy of the executable that `Bayesicl/Oracle` compiles to."""

    def __init__(self, executable: Path) -> None:
        self._process = subprocess.Popen(
            [executable], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )
        self._requests = cast(IO[str], self._process.stdin)
        self._replies = cast(IO[str], self._process.stdout)
        self._turn = threading.Lock()

    @property
    def running(self) -> bool:
        """Whether it can still be asked."""
        return self._process.poll() is None

    def ask(self, name: str, /, **arguments: object) -> Any:
        """Evaluate a Lean definition. The result has `spec`'s types, and tuples for lists."""
        line = self._exchange(json.dumps({"name": name, **arguments}, default=_encode))
        if not line.endswith("\n"):
            self.close()
            raise OracleError(f"the Lean oracle stopped while it evaluated {name}")
        reply = json.loads(line, parse_int=lambda digits: int(Decimal(digits)))
        if "error" in reply:
            raise OracleError(f"the Lean oracle cannot evaluate {name}: {reply['error']}")
        return _decode(reply["value"])

    def _exchange(self, request: str) -> str:
        with self._turn:
            if not self.running:
                return ""
            try:
                print(request, file=self._requests, flush=True)
                return self._replies.readline()
            except BrokenPipeError:
                return ""
            except BaseException:
                # After an interruption, the next request would get the reply to this one.
                self.close()
                raise

    def close(self) -> None:
        """Stop the process, even in the middle of a request."""
        self._process.kill()
        self._process.wait()
        self._replies.close()
        with suppress(BrokenPipeError):
            self._requests.close()


_shared: Oracle | None = None


def shared_oracle() -> Oracle:
    """Return this process's oracle, built and started if need be. It stops when Python does."""
    global _shared
    if _shared is None or not _shared.running:
        project = Project.locate()
        project.build("oracle", progress=Log())
        _shared = Oracle(project.root / f".lake/build/bin/oracle{sysconfig.get_config_var('EXE')}")
        atexit.register(_shared.close)
    return _shared


def ask(name: str, /, **arguments: object) -> Any:
    """Evaluate a Lean definition with the shared oracle. Without Lean this raises `Refused`.

    >>> task = Task(bits=1, noise="1/10", inputs={"a": {"reads": [0], "table": "01"}})
    >>> ask("predictive", task=task.replace(context=[("a", 1)]), x="a")
    Fraction(41, 50)
    """
    return shared_oracle().ask(name, **arguments)
