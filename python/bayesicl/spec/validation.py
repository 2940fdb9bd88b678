"""Validates the arguments of the exported functions, so that the definitions can stay plain.

The types here tell pydantic how to turn an argument into one of Python's own numbers, since NumPy's
wrap round at 64 bits. The definitions call one another directly, so each value is validated once.
pydantic is imported at the first call, because a program may need only the classes of `spec`.
"""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial, wraps
from numbers import Rational
from types import GenericAlias
from typing import Annotated, Any, TypeAlias, TypeVar, cast, get_args

from bayesicl.arguments import invalid, items, label, labels, number, quote, whole_number

A = TypeVar("A")
Function = TypeVar("Function", bound=Callable[..., Any])

_CONFIG: Any = {"arbitrary_types_allowed": True}


def rational(name: str, value: object) -> Fraction:
    """Read a number as `arguments.number` does, and a truth value as 0 or 1."""
    return Fraction(bool(value)) if _is_truth_value(value) else number(name, value)


def _is_truth_value(value: object) -> bool:
    return type(value).__name__ == "bool"  # NumPy's has that name too, and is no `int`.


def _probability(name: str, value: object) -> Fraction:
    probability = number(name, value)
    if not 0 <= probability.numerator <= probability.denominator:
        raise invalid(name, f"must be from 0 to 1, not {quote(value)}")
    return probability


def _unrounded(name: str, value: object) -> Fraction:
    # A float that was computed has been rounded, unlike one that was typed.
    if isinstance(value, (int, Fraction, Rational)) or _is_truth_value(value):
        return rational(name, value)
    raise invalid(name, f"must be a bool, an int or a Fraction, not {quote(value)}")


def _naturals(name: str, values: object) -> tuple[int, ...]:
    return tuple(whole_number(name, value) for value in items(name, values))


@dataclass(frozen=True)
class _ReadBy:
    """Tells pydantic to validate with `read(name, value)`. The name is added to an error later."""

    read: Callable[[str, Any], object]

    def __get_pydantic_core_schema__(self, kind: Any, handler: Any) -> Any:
        from pydantic_core import core_schema

        return core_schema.no_info_plain_validator_function(partial(self.read, ""))


class ValidatedResult:
    """Tells pydantic to validate all that a callable argument returns, as its type says."""

    @staticmethod
    def __get_pydantic_core_schema__(kind: Any, handler: Any) -> Any:
        from pydantic import TypeAdapter, ValidationError
        from pydantic_core import core_schema

        # pydantic takes no configuration for a dataclass, unless that is inside another type.
        in_a_tuple: Any = GenericAlias(tuple, get_args(kind)[1])
        validate = TypeAdapter(in_a_tuple, config=_CONFIG).validator.validate_python

        def call(name: str | None, function: Callable[..., Any], *values: Any) -> Any:
            result = function(*values)
            try:
                return validate((result,))[0]
            except ValidationError as error:
                raise invalid(f"the result of {name}", _problem(error.errors()[0])) from None

        return core_schema.with_info_after_validator_function(
            lambda function, info: partial(call, info.field_name, function), handler(kind)
        )


Natural: TypeAlias = Annotated[int, _ReadBy(whole_number)]
Integer: TypeAlias = Annotated[int, _ReadBy(partial(whole_number, least=None))]
Naturals: TypeAlias = Annotated[Sequence[int], _ReadBy(_naturals)]
Label: TypeAlias = Annotated[bool, _ReadBy(label)]
Labels: TypeAlias = Annotated[Sequence[bool], _ReadBy(labels)]
Exact: TypeAlias = Annotated[Fraction, _ReadBy(rational)]
Number: TypeAlias = Annotated[Fraction | int, _ReadBy(rational)]
Noise: TypeAlias = Annotated[Fraction, _ReadBy(_probability)]
Computed: TypeAlias = Annotated[Fraction | int, _ReadBy(_unrounded)]
"""A number that a callable argument returns. It may not be a float."""

ExactFunction: TypeAlias = Annotated[Callable[[A], Computed], ValidatedResult]


def _problem(error: Any) -> str:
    if error["type"] == "value_error":
        return str(error["ctx"]["error"])
    return f"{error['msg'].replace('Input should', 'must')}, not {quote(error['input'])}"


def validated(function: Function) -> Function:
    """Wrap a function in pydantic's `validate_call`, whose errors become `InvalidInput`.

    >>> def double(noise: Noise, m: Natural) -> Fraction:
    ...     return 2 * noise * m
    >>> validated(double)(0.1, m=3)
    Fraction(3, 5)
    """

    @cache
    def validating() -> tuple[Function, Any]:
        from pydantic import ValidationError, validate_call

        return validate_call(config=_CONFIG)(function), ValidationError

    @wraps(function)
    def call(*values: Any, **named: Any) -> Any:
        checked, invalid_arguments = validating()
        try:
            return checked(*values, **named)
        except invalid_arguments as error:
            # A missing or unknown argument is a TypeError, as it is for any function.
            names = list(inspect.signature(function).bind(*values, **named).arguments)
            first = error.errors()[0]
            place = first["loc"][0]
            raise invalid(names[place] if type(place) is int else place, _problem(first)) from None

    return cast(Function, call)


def validate_exports(package: dict[str, Any]) -> list[str]:
    """Wrap each function that a package has imported with `validated`, and return its `__all__`."""
    names = [name for name, value in package.items() if callable(value) and name[0] != "_"]
    names.remove("validate_exports")
    for name in names:
        if inspect.isfunction(function := package[name]):
            package[name] = function.validated = validated(function)  # type: ignore[attr-defined]
            package[name].__qualname__ += ".validated"  # This is where pickle looks for it.
    return names
