"""Checks the arguments of the exported functions, so that the definitions can stay plain.

Each value is read as its parameter's annotation says, and becomes one of Python's own numbers:
NumPy's wrap round at 64 bits. So does whatever a callable argument returns. The definitions call
one another directly, so this happens once.
"""

import inspect
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, partial, wraps
from itertools import chain
from numbers import Rational
from types import UnionType
from typing import Any, TypeAlias, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from bayesicl.arguments import invalid, items, label, number, quote, whole_number

Function = TypeVar("Function", bound=Callable[..., Any])
Reader: TypeAlias = Callable[[Any], Any]


def guard_exports(package: dict[str, Any]) -> None:
    """Put each function in a package's `__all__` behind the door."""
    for name in package["__all__"]:
        if inspect.isfunction(function := package[name]):
            package[name] = function.guarded = guarded(function)  # type: ignore[attr-defined]
            package[name].__qualname__ += ".guarded"  # This is where pickle looks for it.


def guarded(function: Function) -> Function:
    """The function, with its arguments checked. A predicate `is_…` judges their ranges itself.

    >>> def double(noise: Fraction, m: int) -> Fraction:
    ...     return 2 * noise * m
    >>> guarded(double)(0.1, m=3)
    Fraction(3, 5)
    """

    @cache
    def readers() -> dict[str, Reader]:
        hints, strict = get_type_hints(function), not function.__name__.startswith("is_")
        names = inspect.signature(function).parameters
        return {name: _reader(name, hints.get(name), strict) for name in names}

    @wraps(function)
    def call(*values: Any, **named: Any) -> Any:
        read = readers()
        plain = [reader(value) for reader, value in zip(read.values(), values, strict=False)]
        named = {name: read.get(name, _same)(value) for name, value in named.items()}
        return function(*plain, *values[len(plain) :], **named)

    return cast(Function, call)


def rational(name: str, value: object) -> Fraction:
    """A number as `arguments.number` reads it, or a truth value as 0 or 1."""
    if type(value) is Fraction and type(value.numerator) is type(value.denominator) is int:
        return value
    return Fraction(bool(value)) if _is_truth_value(value) else number(name, value)


def _is_truth_value(value: object) -> bool:
    return type(value).__name__ == "bool"  # NumPy's has that name too, and is no `int`.


def _same(value: Any) -> Any:
    return value


def _reader(name: str, kind: Any, strict: bool) -> Reader:
    origin, parts = get_origin(kind) or kind, get_args(kind)
    name = "learner" if name == "A" else name
    if kind is int:
        least = 0 if strict and name != "seed" else None
        return lambda n: n if type(n) is int and n >= 0 else whole_number(name, n, least)
    if kind is bool:
        return partial(label, name)
    if kind is Fraction:
        return partial(_chance if strict and name == "noise" else rational, name)
    if origin in (Union, UnionType):
        return _union_reader(name, parts, strict)
    if origin is Sequence or origin is tuple and parts[1:] == (...,):
        each = _reader(name, parts[0], strict)
        return lambda values: tuple(map(each, items(name, values)))
    if origin is tuple and len(parts) == 2:
        return partial(_pair, name, *(_reader(name, part, strict) for part in parts))
    if origin is Callable and parts:
        return partial(_callable, name, _result_reader(name, parts[1]) if strict else _same)
    if inspect.isclass(origin) and origin.__module__.startswith("bayesicl.spec."):
        return partial(_instance, name, origin)
    return _same


def _union_reader(name: str, kinds: tuple[Any, ...], strict: bool) -> Reader:
    numeric = Fraction if Fraction in kinds else int if int in kinds else None
    others = tuple(get_origin(kind) or kind for kind in kinds if kind is not numeric)
    if numeric is None or not all(map(inspect.isclass, others)):
        return _same
    read = _reader(name, numeric, strict)
    return lambda value: value if isinstance(value, others) else read(value)


def _result_reader(name: str, kind: Any) -> Reader:
    read = _reader(f"the result of {name}", kind, strict=True)
    if Fraction not in chain([kind], get_args(kind)):
        return read

    # A float that was computed has been rounded, unlike one that was typed.
    def exactly(value: object) -> Any:
        if isinstance(value, (int, Fraction, Rational)) or _is_truth_value(value):
            return read(value)
        raise invalid(name, f"must return a bool, an int or a Fraction, not {quote(value)}")

    return exactly


def _chance(name: str, value: object) -> Fraction:
    chance = number(name, value)
    if not 0 <= chance.numerator <= chance.denominator:
        raise invalid(name, f"must be from 0 to 1, not {quote(value)}")
    return chance


def _pair(name: str, first: Reader, second: Reader, value: Any) -> tuple[Any, Any]:
    try:
        a, b = value
    except (TypeError, ValueError):
        raise invalid(name, f"{quote(value)} stands where a pair belongs") from None
    return first(a), second(b)


def _callable(name: str, result: Reader, function: Any) -> Any:
    if not callable(function):
        raise invalid(name, f"must be a function, not {quote(function)}")
    return function if result is _same else partial(_call, result, function)


def _call(result: Reader, function: Callable[..., Any], *values: Any) -> Any:
    return result(function(*values))


def _instance(name: str, kind: type, value: object) -> object:
    if not isinstance(value, kind):
        raise invalid(name, f"must be a spec.{kind.__name__}, not {quote(value)}")
    return value
