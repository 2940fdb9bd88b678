"""Turns whatever a user passes as an array into a NumPy array, and respects its labels."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import product
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bayesicl.arguments import quote
from bayesicl.errors import InvalidInput

# NumPy has no bfloat16. This dtype holds its values, and remembers how coarsely they were rounded.
_BFLOAT16 = np.dtype(np.float32, metadata={"digits": 8})
_SCALARS = (int, float, str, np.number, np.bool_)


def as_array(name: str, value: Any) -> NDArray[Any]:
    """The value as an array with the same values and dtype. The two may share memory.

    A float type that NumPy lacks becomes float32. Masked entries raise `InvalidInput`.
    """
    if type(value) is np.ndarray and value.dtype.kind in "biu":
        return value  # The usual case, in which the steps below are much of a short call's time.
    # An array of NumPy's own strings would give every name the room of the longest.
    text = isinstance(value, list | tuple) and len(value) and isinstance(value[0], str)
    try:
        value = _unwrapped(name, value)
        array = np.asarray(value, object if text else None)
    except InvalidInput:
        raise
    except ValueError:
        raise InvalidInput(f"{name}: its rows differ in length") from None
    except (TypeError, RuntimeError) as error:
        raise InvalidInput(f"{name}: cannot be read as one array ({error})") from None
    # NumPy's own strings drop a final NUL, and turn the numbers among them into text.
    return np.array(value, dtype=object) if array.dtype.kind == "U" else array


def _unwrapped(name: str, value: Any) -> Any:
    """The value with every array in it, at any depth of lists, as a plain NumPy array."""
    if isinstance(value, list | tuple):
        flat = all(issubclass(kind, _SCALARS) for kind in set(map(type, value)))
        return value if flat else [_unwrapped(name, part) for part in value]
    if not hasattr(value, "__array__"):
        return value
    try:
        array = np.asanyarray(value)
    except (TypeError, RuntimeError):
        if not hasattr(value, "detach"):
            raise
        # A tensor refuses if it carries a gradient, lies on a GPU, or has a dtype that NumPy lacks.
        value = value.detach().cpu()
        try:
            array = np.asarray(value)
        except TypeError:
            array = np.asarray(value.float()).view(_BFLOAT16)
    if np.ma.is_masked(array):
        raise InvalidInput(f"{name}: has masked entries; leave those examples out")
    from_other_library = array.dtype.isbuiltin == 2
    return array.astype(_BFLOAT16) if from_other_library else array


def binary_digits(dtype: np.dtype[Any]) -> int:
    """The precision of the floats that the user gave: 53 for float64, and 8 for bfloat16."""
    metadata: dict[str, Any] = dict(dtype.metadata or {})
    return int(metadata.get("digits", np.finfo(dtype).nmant + 1))


def rounded_to(values: NDArray[Any], dtype: np.dtype[Any]) -> NDArray[Any]:
    """The values as the user would have them in this float dtype, which `as_array` gave."""
    fractions, exponents = np.frexp(values.astype(dtype))
    scale = 2.0 ** binary_digits(dtype)
    return np.asarray(np.ldexp(np.rint(fractions * scale) / scale, exponents), dtype)


def numbers(name: str, value: object, wanted: str = "numbers") -> NDArray[Any]:
    """The value as an array of booleans, integers or floats."""
    array = as_array(name, value)
    if array.dtype.kind == "O" and array.size:
        # A DataFrame with mixed or nullable columns arrives as objects, as does a Series of rows.
        array = as_array(name, array.tolist())
    if array.dtype.kind in "biuf":
        return array
    if array.dtype.kind != "O":
        raise InvalidInput(f"{name}: must hold {wanted}, but its dtype is {array.dtype}")
    for entry in {type(entry): entry for entry in array.flat}.values():
        if not isinstance(entry, Real | Decimal | np.bool_):
            raise InvalidInput(f"{name}: must hold {wanted}, not {quote(entry)}")
    try:
        return array.astype(np.float64)
    except (OverflowError, ValueError) as error:
        raise InvalidInput(f"{name}: must hold {wanted} ({error})") from None


def binary(name: str, value: object) -> NDArray[Any]:
    """The value as uint8, if every entry is 0 or 1."""
    array = numbers(name, value, "the numbers 0 and 1")
    ones = np.asarray(array == 1)
    if np.count_nonzero(ones) == np.count_nonzero(array):
        return ones.view(np.uint8)
    if (ones | (array == -1)).all():
        # Learning theory writes 0 as -1, and Fourier analysis writes 1 as -1.
        raise InvalidInput(
            f"{name}: holds ±1, which has two readings; "
            f"pass `{name} > 0` if +1 stands for 1, or `{name} < 0` if -1 does"
        )
    stray = array.flat[np.argmax(~ones & (array != 0))]
    raise InvalidInput(f"{name}: must hold only 0 and 1, not {stray}")


def widened(array: NDArray[Any], bits: type = np.int64) -> NDArray[Any]:
    """Whole numbers as int64, which is signed and wide, so that a user's sums do not wrap."""
    if array.dtype == np.uint8 and array.max(initial=0) <= 1:
        return array.astype(bits)
    if array.dtype == np.uint64 and array.max(initial=0) >= 2**63:
        return array
    return array.astype(np.int64) if array.dtype.kind in "biu" else array


def squeezed(array: NDArray[Any], ndim: int) -> NDArray[Any]:
    """The array without a last axis of length 1, if that leaves it with `ndim` axes."""
    return array[..., 0] if array.shape[ndim:] == (1,) else array


def axis_labels(value: Any) -> list[list[object]]:
    """The labels along each axis, as pandas and xarray have them. An axis with none has []."""
    if isinstance(value, list | tuple):
        return [[], *axis_labels(value[0])] if value else []
    if hasattr(value, "indexes"):
        return [list(value.indexes.get(dim, ())) for dim in value.dims]
    if hasattr(value, "axes"):
        return [list(labels) for labels in value.axes]
    return [[], list(value.columns)] if hasattr(value, "columns") else []


def column_names(value: object) -> list[object] | None:
    """The labels along the last axis of an array, or of the first labelled array in a list."""
    if isinstance(value, list | tuple):
        flat = not value or isinstance(value[0], _SCALARS)
        return None if flat else next(filter(None, map(column_names, value)), None)
    labels = axis_labels(value)
    return (labels[-1] or None) if labels else None


def in_order(name: str, value: object, columns: list[object] | None) -> object:
    """The value with its named columns in the given order. Unnamed ones go by position."""
    own = column_names(value)
    if own and isinstance(value, list | tuple):
        return [in_order(name, part, columns or own) for part in value]
    if own is None or columns is None or own == columns:
        return value
    places = {column: place for place, column in enumerate(own)}
    if len(places) == len(own) == len(columns) and places.keys() == set(columns):
        return as_array(name, value)[..., [places[column] for column in columns]]
    if _numbered(own) or _numbered(columns):
        return value
    odd = [column for column in own + columns if (column in places) != (column in columns)]
    problem = f"{quote(odd[0])} is in only one" if odd else "a name is repeated"
    raise InvalidInput(f"{name}: its columns must be those of the other inputs, but {problem}")


def require_aligned(name: str, value: object, other: object) -> None:
    """Raise `InvalidInput` if names or labels forbid pairing two arrays by position.

    Axes are paired from the first on. Either array may be a list with an array for each episode.
    """
    if type(value) is np.ndarray:
        return
    ours, theirs = _layouts(value), _layouts(other)
    pairs = zip(ours, theirs, strict=True) if len(ours) == len(theirs) else product(ours, theirs)
    for (own_names, own_labels), (names, labels) in pairs:
        require_axes(name, own_names, names)
        for own, wanted in zip(own_labels, labels, strict=False):
            require_labels(name, own, wanted)


def require_axes(name: str, own: Sequence[object], wanted: Sequence[object]) -> None:
    """Raise `InvalidInput` if a named axis is not where the other array has it."""
    if _misplaced(own, wanted):
        raise InvalidInput(
            f"{name}: has its axes in the order {tuple(own)}, but they are paired with "
            f"{tuple(wanted)}; transpose it"
        )


def require_labels(name: str, own: Sequence[object], wanted: Sequence[object]) -> None:
    """Raise `InvalidInput` if a label along an axis is not where the other array has it.

    The default labels 0, 1, 2, … count only against the same numbers in another order.
    """
    if len(own) != len(wanted) or not (stray := _misplaced(own, wanted)):
        return
    if (_numbered(own) or _numbered(wanted)) and set(own) != set(wanted):
        return
    raise InvalidInput(
        f"{name}: has its labels, such as {quote(stray[0])}, in another order than what it is "
        f"paired with; reindex it, or pass {name}.to_numpy() to pair them by position"
    )


def _layouts(value: object) -> list[tuple[Sequence[object], list[list[object]]]]:
    """The names and labels of the axes: once, or for each of a list of labelled arrays."""
    if not isinstance(value, list | tuple):
        return [(getattr(value, "dims", ()), axis_labels(value))]
    parts = value if any(hasattr(part, "to_numpy") for part in value) else ()
    return [((None, *getattr(part, "dims", ())), axis_labels([part])) for part in parts]


def _misplaced(own: Sequence[object], wanted: Sequence[object]) -> list[object]:
    """The labels that both have, but not at the same place."""
    shared = {*own} & {*wanted} - {None}
    pairs = (pair for pair in zip(own, wanted, strict=False) if pair[0] != pair[1])
    return [label for pair in pairs for label in pair if label in shared]


def _numbered(labels: Sequence[object]) -> bool:
    return list(labels) == list(range(len(labels)))
