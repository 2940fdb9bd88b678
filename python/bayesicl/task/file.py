"""Reads a task from JSON, with no number rounded and no repeated key overlooked."""

import json
import os
import re
from math import inf
from pathlib import Path
from typing import Any

from bayesicl import costs
from bayesicl.arguments import MAX_DIGITS, Numeral, invalid, quote
from bayesicl.errors import InvalidInput, Refused
from bayesicl.limits import Budget, Limits
from bayesicl.task.messages import REPEATED
from bayesicl.task.model import Task

MAX_FILE_MEGABYTES = 64

_READING = "reading the task"
_ADVICE = "Use a smaller task"
_BYTES_PER_LIST = 160
_BYTES_PER_OBJECT = 250
_BYTES_PER_VALUE = 50
_BYTES_PER_INPUT = 1000
_BYTES_PER_ROW = 10
_BLOCK = 2**20


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        fields[key] = REPEATED if key in fields else value
    return fields


def _integer(text: str) -> int | Numeral:
    return int(text) if len(text) < 20 else Numeral(text)


def parse_task(text: str | bytes, options: Limits = None) -> Task:
    """The task that a JSON text holds. Anything else raises `InvalidInput`.

    >>> text = '{"bits": 1, "noise": 0.1, "inputs": {"a": {"reads": [0], "table": "01"}}}'
    >>> parse_task(text).noise
    Fraction(1, 10)
    """
    if not isinstance(text, str | bytes):
        raise invalid("text", f"must be a str or bytes, not {quote(text)}")
    budget = Budget.of(options, seconds=inf, memory=inf)
    _charge_for_text(text if isinstance(text, bytes) else text.encode(errors="replace"), budget)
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
    _charge_for_inputs(fields.get("inputs"), budget)
    return Task(**fields)


def _charge_for_text(content: bytes, budget: Budget) -> None:
    """Every value follows one of these signs. A sign within a string only adds to the estimate."""
    lists, objects, commas, quotes = (content.count(sign) for sign in b'[{,"')
    decimals = content.count(b".") + content.count(b"e") + content.count(b"N")
    narrow = content.isascii() and b"\\u" not in content
    budget.charge(
        costs.READ_BYTE * len(content) + costs.READ_VALUE * (lists + objects + commas + quotes / 2),
        len(content) * (3 if narrow else 9)
        + _BYTES_PER_LIST * lists
        + _BYTES_PER_OBJECT * objects
        + _BYTES_PER_VALUE * (commas - lists + quotes / 2 + 2 * min(decimals, commas)),
        what=_READING,
        advice=_ADVICE,
    )


def _charge_for_inputs(inputs: object, budget: Budget) -> None:
    """A table takes more room as a rule than as text, and so does a weight such as 1e9999."""
    if not isinstance(inputs, dict):
        return
    rows = digits = 0
    for x in inputs.values():
        if isinstance(x, dict):
            table, weight = x.get("table"), x.get("weight")
            rows += len(table) if isinstance(table, str) else 0
            if isinstance(weight, Numeral | str):
                spelling = weight.text if isinstance(weight, Numeral) else weight
                exponents = re.findall(r"[eE][+-]?0*([0-9]{1,5})", spelling[: 3 * MAX_DIGITS])
                digits += len(spelling) + sum(min(int(e), MAX_DIGITS) for e in exponents[:2])
    budget.charge(
        costs.READ_INPUT * len(inputs) + costs.TABLE_ROW * rows + costs.READ_DIGIT * digits,
        _BYTES_PER_INPUT * len(inputs) + _BYTES_PER_ROW * rows + digits,
        what=_READING,
        advice=_ADVICE,
    )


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
    """The task in a file of at most `MAX_FILE_MEGABYTES`. An error names the file and the field.

    With `options`, a file that would take more than their limits to read raises `Refused`.

    >>> load_task("no-such-task.json")
    Traceback (most recent call last):
    bayesicl.errors.InvalidInput: no-such-task.json: No such file or directory
    """
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise invalid("path", f"must be the name of a task file, not {quote(path)}")
    budget = Budget.of(options, seconds=inf, memory=inf)
    try:
        return parse_task(_read(Path(path), budget), budget)
    except OSError as error:
        raise InvalidInput(f"{path}: {error.strerror}") from None
    except InvalidInput as error:
        raise InvalidInput(f"{path}: {error}") from None


def _read(path: Path, budget: Budget) -> bytes:
    """Read in blocks, since a pipe does not tell its size."""
    blocks: list[bytes] = []
    size = 0
    with path.open("rb") as file:
        stated = os.fstat(file.fileno()).st_size
        while block := file.read(_BLOCK):
            size += len(block)
            if max(size, stated) > MAX_FILE_MEGABYTES * 10**6:
                raise Refused(f"{path}: the file is past the limit of {MAX_FILE_MEGABYTES} MB")
            budget.require(memory=3 * max(size, stated), what=_READING, advice=_ADVICE)
            blocks.append(block)
    return b"".join(blocks)
