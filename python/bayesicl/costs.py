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

EPISODE = 3e-5
"""Handing one episode of a batch to its function, and collecting the result."""

# LEFTOVERS, until sources/ and baseline/ no longer use them.
FRACTION = 2e-6
READ_BYTE = 1e-8
TABLE_ROW = 5e-8
SHORT_SUM = 4e-8
# Sources, and batches of episodes.
EXAMPLE = 1e-5
ARRAY_STEP = 2e-5
"""A few calls of NumPy on short arrays."""
ARRAY_ENTRY = 2e-8
EXACT_ENTRY = 5e-8
"""One entry of an array of Python's integers."""
DRAWN_EXAMPLE = 3e-6
TOSS = 6e-7
TOSS_BIT = 4e-10
"""For each bit of the denominator of a coin's bias."""
RULE = 5e-6
RULE_FEATURE = 3e-8
RULE_ENTRY = 2e-7
LISTED_RULE = 1e-6
GIVEN_WEIGHT = 3e-7
DISTINCT_WEIGHT = 1e-5
WEIGHT_BIT_PAIR = 5e-13
LEVEL_BITS = 3e-11
"""Weighing the tasks with one number of errors, times the result's bits to the power 1.6."""
USER_CALL = 3e-6
"""What a call of the user's function is taken to cost."""
LEARNER_CALL = 5e-6
LEARNER_ENTRY = 5e-10
SCORED_LABEL = 3e-7
SCORED_POSITION = 2e-4

# The published tasks (sources/suite). `python -m benchmarks.suite reach` sets times beside these.
SUITE_EXAMPLE = 3e-6
SUITE_POSITION = 3e-5
SUITE_SET = 3e-7
SUITE_BIT = 3e-11
SUITE_SCORE = 3e-9
SUITE_GROUP = 1.5e-8
SUITE_EXACT_GROUP = 3e-6
SUITE_EXTENT = 1.5e-7
SUITE_SUM = 3e-10
SUITE_SORT = 5e-8
SUITE_SORT_ROW = 2e-9
SUITE_KERNEL_START = 1.5e-2
SUITE_TABLE_ROW = 5e-6
SUITE_TABLE_ENTRY = 1e-10
SUITE_STEP = 5e-9
SUITE_NOISY_STEP = 2e-8
SUITE_COVER = 1.5e-5
SUITE_MERGE = 2.5e-8
SUITE_PAIR = 1.5e-9
SUITE_TRIPLE = 4e-9
SUITE_OBJECT_FACTOR = 20
SUITE_INTEGER_BYTES = 100
SUITE_GROUP_BYTES = 120
SUITE_EXTENT_BYTES = 220
SUITE_CACHE_BYTES = 2 * 10**7
SUITE_NUMBA_BYTES = 3 * 10**8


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
