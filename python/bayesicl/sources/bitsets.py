"""Sets as binary digits: of Python's integers, or of columns of 64-bit words."""

from collections.abc import Sequence

import numpy as np

from bayesicl.sources.protocol import Array

_DIGITS = 1 << np.arange(63)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def pack(rows: Array) -> list[int]:
    """Return each row of 0s and 1s as an integer, with entry 0 as its lowest binary digit.

    >>> pack(np.array([[1, 0, 1], [0, 1, 1]]))
    [5, 6]
    """
    if rows.shape[1] <= len(_DIGITS):
        return rows.dot(_DIGITS[: rows.shape[1]]).tolist()  # type: ignore[no-any-return]
    packed = np.packbits(rows, axis=1, bitorder="little")
    return [int.from_bytes(row, "little") for row in map(bytes, packed)]


def unpack(numbers: Sequence[int], width: int) -> Array:
    """Undo `pack`, for rows of this width."""
    rows = _to_bytes(numbers, (width + 7) // 8)
    return np.unpackbits(rows, axis=1, count=width, bitorder="little")


def words(numbers: Sequence[int], width: int) -> Array:
    """Return a column of words, the lowest first, for each number of `width` binary digits."""
    return _to_bytes(numbers, 8 * -(-width // 64)).view("<u8").T.copy()


def _to_bytes(numbers: Sequence[int], each: int) -> Array:
    data = b"".join([number.to_bytes(each, "little") for number in numbers])
    return np.frombuffer(data, np.uint8).reshape(len(numbers), each)


def count_members(sets: Array) -> Array:
    """Return the size of each set, given as a column of words."""
    return np.bitwise_count(sets).sum(axis=0, dtype=np.uint32)  # type: ignore[no-any-return]


def membership(sets: Array, width: int) -> Array:
    """Return a row for each of `width` elements, with a 1 for each of the sets that hold it.

    >>> membership(words([5, 6], 3), 3).tolist()
    [[1, 0], [0, 1], [1, 1]]
    """
    octets = sets[:, :, None].view(np.uint8).transpose(0, 2, 1).reshape(8 * len(sets), -1)
    row, digit = np.divmod(np.arange(width), 8)
    return octets[row] >> digit.astype(np.uint8)[:, None] & 1


def merge(columns: Array, weights: Array) -> tuple[Array, Array]:
    """Return the distinct columns of integers, and the total weight of each.

    `weights` may have several rows. Columns are brought together by a hash, so once in a great
    while two equal ones stay apart. That changes no sum.
    """
    keys = np.zeros(columns.shape[1], np.uint64)
    for row in columns:
        keys ^= keys >> 32
        keys ^= row.view(np.uint64)
        keys *= _MIXER
    # Sorting numbers is far quicker than `argsort`, so each carries its index in its lowest digits.
    index = np.uint64((1 << len(keys).bit_length()) - 1)
    keys = keys & ~index | np.arange(len(keys), dtype=np.uint64)
    keys.sort()
    keys &= index
    order = keys.view(np.int64)
    columns = columns.take(order, 1)
    first = np.ones(len(keys), bool)
    first[1:] = (columns[:, 1:] != columns[:, :-1]).any(axis=0)
    starts = first.nonzero()[0]
    return columns.take(starts, 1), np.add.reduceat(weights.take(order, -1), starts, axis=-1)
