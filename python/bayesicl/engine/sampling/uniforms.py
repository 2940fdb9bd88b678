"""The uniform real numbers that decide the bits, read only as far as a comparison needs."""

from collections.abc import Sequence
from hashlib import shake_256
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Draws: TypeAlias = NDArray[np.intp]
"""The numbers of some draws."""

Values: TypeAlias = NDArray[np.bool_]
"""A row for each bit and a column for each draw."""

DIGITS = 32


class Uniforms:
    """A number in [0, 1) for each of some bits and each draw, taken from SHAKE-256.

    `leading[j, k]` holds the first 32 binary digits of the number for `bits[j]` in draw k.
    """

    def __init__(self, seed: int, bits: Sequence[int], count: int) -> None:
        self.count = count
        self._names = [f"{seed:x} {bit}".encode() for bit in bits]
        self.leading = np.empty((len(bits), count), np.uint32)
        for row, name in zip(self.leading, self._names, strict=True):
            row[:] = np.frombuffer(shake_256(name).digest(4 * count), "<u4")

    def below_half(self) -> Values:
        """For every bit and draw, whether its number is less than 1/2."""
        return np.asarray(self.leading < 1 << DIGITS - 1)

    def below(self, j: int, draws: Draws, ones: int, total: int) -> NDArray[np.bool_]:
        """For these draws, whether the number for a bit is less than ones/total."""
        digits, rest = divmod(ones << DIGITS, total)
        leading = self.leading[j, draws].astype(np.int64)
        less = np.asarray(leading < digits)
        for tie in np.flatnonzero(leading == digits):
            less[tie] = self._rest_below(j, int(draws[tie]), rest, total)
        return less

    def _rest_below(self, j: int, draw: int, rest: int, total: int) -> bool:
        stream = shake_256(self._names[j] + f" {draw}".encode())
        read = 0
        while True:
            read += 1
            digit, rest = divmod(rest << 8, total)
            if (own := stream.digest(read)[-1]) != digit:
                return own < digit
