"""Reads a task from JSON, with no number rounded and no repeated key overlooked."""

import json
import os
import re
from math import inf
from pathlib import Path
from typing import Any

from bayesicl.arguments import MAX_DIGITS, Numeral, invalid, quote
from bayesicl.errors import InvalidInput, Refused
from bayesicl.limits import Budget, Limits
from bayesicl.task.messages import REPEATED
from bayesicl.task.model import Task

MAX_FILE_MEGABYTES = 64

_READING = "reading the task"
_ADVICE = "Use a smaller task"


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        fields[key] = REPEATED if key in fields else value
    return fields


def _integer(text: str) -> int | Numeral:
    return int(text) if len(text) < 20 else Numeral(text)


def parse_task(text: str | bytes, options: Limits = None) -> Task:
    """Read a task from JSON text.

    Parameters
    ----------
    text : str or bytes
        The content of a task file.
    options : Options, optional
        A text that would take more memory than these allow raises `Refused`.

    Returns
    -------
    Task
        The task. Any text that is not a task raises `InvalidInput`, which names the field.

    Examples
    --------
    >>> text = '{"bits": 1, "noise": 0.1, "inputs": {"a": {"reads": [0], "table": "01"}}}'
    >>> parse_task(text).noise
    Fraction(1, 10)
    """
    if not isinstance(text, str | bytes):
        raise invalid("text", f"must be a str or bytes, not {quote(text)}")
    memory = _bytes_to_read(text if isinstance(text, bytes) else text.encode(errors="replace"))
    Budget.of(options, memory=inf).charge(memory=memory, what=_READING, advice=_ADVICE)
    try:
        fields = json.loads(
            text,
            object_pairs_hook=_object,
            parse_constant=Numeral,
            parse_float=Numeral,
            parse_int=_integer,
        )
    except json.JSONDecodeError as error:
        raise InvalidInput(_syntax_error(error)) from None
    except UnicodeDecodeError:
        raise InvalidInput("this is not Unicode text; save the file as UTF-8") from None
    except RecursionError:
        raise InvalidInput("lists or objects are nested too deeply for a task") from None
    if not isinstance(fields, dict):
        raise InvalidInput(f"a task must be an object in {{...}}, not {quote(fields)}")
    return Task(**fields)


def _bytes_to_read(content: bytes) -> float:
    """Bound the memory of the task in a JSON text, from the signs that start or separate values.

    A sign within a string only adds to the bound.
    """
    lists, objects, commas, quotes, zeros, ones, *marks = map(content.count, b'[{,"01.eN')
    copies = 3 if content.isascii() and b"\\u" not in content else 9
    values = commas - lists + quotes / 2 + 2 * min(sum(marks), commas)
    # A number such as 1e9999 is short to write, and long to hold.
    powers = len(re.findall(rb"[eE](?<=[0-9.].)[+-]?[0-9]{3}", content))
    # A row of a table is a reference in a tuple, and on Python 3.14 in a list before that.
    rows = zeros + ones
    return (
        copies * len(content) + 160 * lists + 1250 * objects + 50 * values + 17 * rows
    ) + MAX_DIGITS * powers


def _syntax_error(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "the task is empty"
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if before.endswith(",") and rest.startswith(("}", "]")):
        cause = "remove the comma before it"
    elif rest.startswith(("//", "/*", "#")):
        cause = "JSON has no comments"
    elif rest.startswith("```"):
        cause = "remove the lines of backticks that Markdown puts around code"
    elif rest.startswith(("'", "“", "”", "‘", "„")):
        cause = 'JSON needs straight double quotes, as in "bits"'
    elif rest.startswith("/"):
        cause = 'a fraction needs quotes, as in "1/10"'
    else:
        cause = error.msg.removesuffix(" at")
    near = quote(rest.splitlines()[0]) if rest else "the end of the text"
    return f"line {error.lineno}, column {error.colno}: not valid JSON at {near}: {cause}"


def load_task(path: Path | str, options: Limits = None) -> Task:
    """Read a task file, of at most 64 MB.

    Parameters
    ----------
    path : Path or str
        The file.
    options : Options, optional
        A file that would take more memory than these allow raises `Refused`.

    Returns
    -------
    Task
        The task. Any file that is not a task raises `InvalidInput`, which names the field.

    Examples
    --------
    >>> load_task("no-such-task.json")
    Traceback (most recent call last):
    bayesicl.errors.InvalidInput: no-such-task.json: No such file or directory
    """
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise invalid("path", f"must be the name of a task file, not {quote(path)}")
    budget = Budget.of(options, memory=inf)
    try:
        return parse_task(_read(Path(path), budget), budget)
    except OSError as error:
        raise InvalidInput(f"{path}: {error.strerror}") from None
    except InvalidInput as error:
        raise InvalidInput(f"{path}: {error}") from None


def _read(path: Path, budget: Budget) -> bytes:
    """Read no more than the limits allow, since a pipe does not tell its size."""
    most = MAX_FILE_MEGABYTES * 10**6
    with path.open("rb") as file:
        content = file.read(int(min(most, budget.memory_left / 3)) + 1)
        size = max(len(content), os.fstat(file.fileno()).st_size)
    if size > most:
        raise Refused(f"{path}: the file is past the limit of {MAX_FILE_MEGABYTES} MB")
    budget.require(memory=3 * size, what=_READING, advice=_ADVICE)
    return content
