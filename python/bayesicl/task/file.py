"""Reads a task from JSON, with no number rounded and no repeated key overlooked."""

import json
from pathlib import Path
from typing import Any

from bayesicl.errors import InvalidInput, Refused
from bayesicl.task.messages import REPEATED
from bayesicl.task.model import Task
from bayesicl.task.values import Numeral, quote

MAX_FILE_MEGABYTES = 64


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        fields[key] = REPEATED if key in fields else value
    return fields


def parse_task(text: str | bytes) -> Task:
    """The task that a JSON text holds. Anything else raises `InvalidInput`.

    >>> text = '{"bits": 1, "noise": 0.1, "inputs": {"a": {"reads": [0], "table": "01"}}}'
    >>> parse_task(text).noise
    Fraction(1, 10)
    """
    try:
        fields = json.loads(
            text,
            object_pairs_hook=_object,
            parse_constant=Numeral,
            parse_float=Numeral,
            parse_int=Numeral,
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


def _syntax_error(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "the task is empty"
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if before.endswith(",") and rest.startswith(("}", "]")):
        cause = "remove the comma before it"
    elif rest.startswith(("//", "/*", "#")):
        cause = "JSON has no comments"
    elif rest.startswith("/"):
        cause = 'a fraction needs quotes, as in "1/10"'
    else:
        cause = error.msg.removesuffix(" at")
    near = quote(rest.splitlines()[0]) if rest else "the end of the text"
    return f"line {error.lineno}, column {error.colno}: not valid JSON at {near}: {cause}"


def load_task(path: Path | str) -> Task:
    """The task in a file of at most `MAX_FILE_MEGABYTES`. An error names the file and the field.

    >>> load_task("no-such-task.json")
    Traceback (most recent call last):
    bayesicl.errors.InvalidInput: no-such-task.json: No such file or directory
    """
    limit = MAX_FILE_MEGABYTES * 10**6
    try:
        with Path(path).open("rb") as file:
            content = file.read(limit + 1)
        if len(content) > limit:
            raise Refused(f"{path}: the file is past the limit of {MAX_FILE_MEGABYTES} MB")
        return parse_task(content)
    except OSError as error:
        raise InvalidInput(f"{path}: {error.strerror}") from None
    except InvalidInput as error:
        raise InvalidInput(f"{path}: {error}") from None
