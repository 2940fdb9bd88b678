"""What each kind of work costs, in seconds on one core of a server processor.

Estimates are made from these and from sizes, never from a clock. They exist only for work that can
grow faster than its input. `python -m benchmarks.costs` measures each on your machine.
"""

from math import log2

# Python and its own integers.
PYTHON_STEP = 2e-7
"""One turn of a short loop, such as an update of a dict."""
INTEGER_OPERATION = 7e-8
"""One operation on short integers."""
LOGICAL_BIT = 3e-11
"""Each bit of an AND, OR or XOR."""
SUM_BIT = 1e-10
"""Each bit of a sum."""
KARATSUBA_DIGIT = 4e-9
"""The factor in `product_seconds`."""
LONG_BIT_PAIR = 2.2e-12
"""Each pair of a bit of one number and a bit of another, in a division or a common divisor."""

# FLINT's long integers.
LONG_PRODUCT_BIT = 1.2e-10
"""The factor in `long_product`."""
LONG_DIVISOR_BIT = 2e-10
"""The factor in `long_divisor`."""

# Summing bits out of tables.
ORDERED_BIT = 1e-5
"""Finding the place of one bit in an order, in Python."""
SEARCHED_BIT = 1e-7
"""The same in compiled code."""
NUMPY_TABLE = 2e-5
"""The calls of NumPy for one small table."""
LOGARITHM_ROW = 6e-8
"""One row of a table of logarithms, for drawing from the posterior."""
RESIDUE_PRODUCT = 2e-9
"""One product modulo eight numbers at once."""

# Compiled kernels.
LOADING_KERNELS = 1.0
"""Importing Numba, and loading the kernels from their cache."""
KERNEL_CALL = 2e-4
"""Laying a small job out as arrays, and reading its results."""
KERNEL_FACTOR = 2e-6
"""Laying one more example or query out."""
SWEEP_STATE = 2e-9
"""Counting one description in enumeration."""
SWEEP_UPDATE = 5e-11
"""Updating one description's errors for one example."""
SIEVE_ENTRY = 2e-11
"""Testing one description against one example, without noise."""

# Decision diagrams.
DIAGRAM_NODE = 6e-7
"""Making one node."""
DIAGRAM_VISIT = 2e-8
"""Each node that is alive while a set is intersected or counted."""

EPISODE = 5e-6
"""Handing one episode of a batch to its function, and collecting the result."""


def long_product(bits: float) -> float:
    """Estimate FLINT's time to make a product of this length from two halves."""
    return LONG_PRODUCT_BIT * bits * log2(bits + 2)


def long_divisor(bits: float) -> float:
    """Estimate the time for `exact.ratio` to reduce a fraction with terms of this length."""
    return 10 * PYTHON_STEP + LONG_DIVISOR_BIT * bits * log2(bits + 2) ** 2


def sum_seconds(bits: float) -> float:
    """Estimate Python's time to add two integers of this length."""
    return INTEGER_OPERATION + SUM_BIT * bits


def product_seconds(bits: float) -> float:
    """Estimate Python's time to make a product of this length from two halves."""
    return float(INTEGER_OPERATION + KARATSUBA_DIGIT * (bits / 30) ** 1.585)


def fraction_seconds(bits: float) -> float:
    """Estimate Python's time to reduce a fraction with terms of this length."""
    return 10 * PYTHON_STEP + LONG_BIT_PAIR * bits**2


def integer_bytes(bits: float) -> float:
    """Bound the memory of a Python integer of this length, with a reference to it."""
    return 56 + bits / 7
