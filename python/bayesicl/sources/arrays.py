"""The door for arrays: lists, NumPy arrays, DataFrames and tensors all come out as NumPy's."""

from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bayesicl.arguments import quote
from bayesicl.errors import InvalidInput


def as_array(name: str, value: Any) -> NDArray[Any]:
    """The value as an array of any dtype, which may share its memory."""
    if hasattr(value, "detach") and hasattr(value, "is_floating_point"):
        # A PyTorch tensor may carry a gradient, lie on a GPU, or have a dtype that NumPy lacks.
        value = value.detach().cpu()
        value = value.float() if value.is_floating_point() and value.element_size() < 4 else value
    if isinstance(value, np.ma.MaskedArray) and np.ma.is_masked(value):
        raise InvalidInput(f"{name}: has masked entries; leave those examples out")
    # An array of NumPy's own strings would give every name the room of the longest.
    text = isinstance(value, list | tuple) and len(value) and isinstance(value[0], str)
    try:
        array = np.asarray(value, object if text else None)
    except ValueError:
        raise InvalidInput(f"{name}: its rows differ in length") from None
    except (TypeError, RuntimeError) as error:
        raise InvalidInput(f"{name}: cannot be read as one array ({error})") from None
    # NumPy's own strings drop a final NUL, and turn the numbers among them into text.
    return np.array(value, dtype=object) if array.dtype.kind == "U" else array


def numbers(name: str, value: object, wanted: str = "numbers") -> NDArray[Any]:
    """The value as an array of booleans, integers or floats."""
    array = as_array(name, value)
    if array.dtype.kind in "biuf":
        return array
    if array.dtype.kind != "O":
        raise InvalidInput(f"{name}: must hold {wanted}, but its dtype is {array.dtype}")
    # A DataFrame with mixed or nullable columns arrives as objects.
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


def column_names(value: object) -> list[object] | None:
    """The names along the last axis of a DataFrame, of one of its rows, or of a list of either."""
    if isinstance(value, list | tuple):
        flat = not value or isinstance(value[0], str | Real)
        return None if flat else next(filter(None, map(column_names, value)), None)
    return _names(value, "columns") if hasattr(value, "columns") else _names(value, "index")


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
    if any(names == list(range(len(names))) for names in (own, columns)):
        return value
    odd = [column for column in own + columns if (column in places) != (column in columns)]
    problem = f"{quote(odd[0])} is in only one" if odd else "a name is repeated"
    raise InvalidInput(f"{name}: its columns must be those of the other inputs, but {problem}")


def require_same_order(
    name: str, value: object, other: object, axes: tuple[str, str] = ("index", "index")
) -> None:
    """Raise `InvalidInput` if pandas would pair these two axes otherwise than by position."""
    if isinstance(value, list | tuple) and isinstance(other, list | tuple):
        if value and _names(value[0], axes[0]):  # A batch, with a Series for each episode.
            for part, beside in zip(value, other, strict=False):
                require_same_order(name, part, beside, axes)
        return
    own, theirs = _names(value, axes[0]), _names(other, axes[1])
    if own and theirs and own != theirs and set(own) == set(theirs):
        problem = "its index has the same rows" if axes[0] == "index" else "has the same columns"
        raise InvalidInput(
            f"{name}: {problem} as the other's in another order; "
            f"sort both by index, or pass {name}.to_numpy() to pair them by position"
        )


def _names(value: object, axis: str) -> list[object] | None:
    names = getattr(value, axis, None)
    return None if names is None or callable(names) else list(names)
