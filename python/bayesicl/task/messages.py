"""Turns what pydantic found into one message that names the field."""

import re

from pydantic import ValidationError

from bayesicl.arguments import quote
from bayesicl.errors import InvalidInput

Location = tuple[str | int, ...]

REPEATED = object()
"""Stands for the value of a key that a file gives twice, so that validation finds where."""


class InvalidField(InvalidInput):
    """What is wrong with one field.

    >>> print(InvalidField(("inputs", "a b", "reads", 0), "is wrong"))
    inputs["a b"].reads[0]: is wrong
    """

    def __init__(self, location: Location, problem: str) -> None:
        super().__init__(location, problem)
        self.location = location
        self.problem = problem

    def __str__(self) -> str:
        return f"{''.join(map(_step, self.location)).removeprefix('.')}: {self.problem}"


def _step(key: str | int) -> str:
    plain = isinstance(key, str) and re.fullmatch(r"\w{1,40}", key)
    return f".{key}" if plain else f"[{quote(key)}]"


def first_problem(error: ValidationError) -> InvalidField:
    """Return the first problem that pydantic found, in our own words."""
    found = error.errors()[0]
    location, cause = found["loc"], found.get("ctx", {}).get("error")
    if isinstance(cause, InvalidField):
        return InvalidField(location + cause.location, cause.problem)
    match found["type"]:
        case _ if found["input"] is REPEATED:
            problem = "this key is repeated"
        case "missing":
            problem = "this key is missing"
        case "tuple_type":
            problem = f"must be a list in [...], not {quote(found['input'])}"
        case "dict_type" | "model_type":
            problem = f"must be an object in {{...}}, not {quote(found['input'])}"
        case _:
            problem = str(cause or found["msg"])
    return InvalidField(location, problem)
