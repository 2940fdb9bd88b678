"""What each kind of work costs, in seconds on one core of a server processor.

Estimates are made from these and from sizes, never from a clock. `python -m benchmarks.costs`
measures them on your machine.
"""

from math import log2

# How patient the engine is. These are choices, and not measurements.
HEARTBEAT = 0.1
"""Between two reports of progress, and the length of a thread's share of work."""
LONGEST_STEP = 0.7
"""The longest call that Ctrl-C may have to wait for."""
WORTH_A_THREAD = 4e-3
WORTH_PLANNING = 4e-4
"""A plan that is quicker is taken without a look at others."""
WORTH_A_DIAGRAM = 0.2
LONG_SHOT = 2.0
"""The trial of a diagram that is unlikely to fit."""
LONGEST_SEARCH = 1.0
"""For an order of the bits."""
SAMPLING_DIAGRAM = 30.0
LOADING_KERNELS = 1.0
CACHE_BYTES = 1 << 20
"""Elimination tries to keep its tables within this."""
CACHE_MISSES = 0.12
"""The share of more time that it accepts, for each halving of tables that are larger."""

# The engine: taking in a job, and FLINT's long numbers.
FACTOR_BYTE = 5e-9
"""Checking, splitting and renaming factors, for each byte that they are charged."""
COUNT = 2e-7
"""Weighing one count of a profile."""
LONG_PRODUCT_BIT = 1.2e-10
"""For each bit of a product, times the logarithm of its length."""
LONG_DIVISOR_BIT = 2e-10
"""For each bit of a fraction to reduce, times the square of that logarithm."""

# The engine's methods.
BITSET_OPERATION = 7e-8
BITSET_DIGIT = 3e-11
NUMPY_TABLE = 2e-5
NUMPY_ROW = 2e-7
ORDERED_BIT = 1e-5
"""One bit of one order."""
KERNEL_CALL = 2e-4
"""Laying a small job out, and reading its results."""
PROGRAM_FACTOR = 2e-6
SEARCHED_BIT = 1e-7
RESIDUE_PRODUCT = 2e-9
"""Modulo eight numbers at once."""
RECOVERED_RESIDUE = 1e-6
SWEEP_STATE = 2e-9
"""Counting one value of the bits that are not closed."""
SWEEP_UPDATE = 5e-11
"""Adding one entry of a pattern."""
SIEVE_ENTRY = 2e-11
DIAGRAM_OPERATION = 1e-6
DIAGRAM_NODE = 6e-7
"""Making one node."""
DIAGRAM_VISIT = 2e-8
"""For each node that lives while a set is cut or counted."""
EQUATION = 1e-7
"""Adding one equation to another."""
EQUATION_DIGIT = 1.5e-11
SUM_STATE = 2e-7

# Drawing descriptions.
DRAWN_ROW = 5e-6
"""The uniform numbers of one bit."""
DRAWN_BIT = 2e-8
LOGARITHM_ROW = 6e-8

# Reading a task file, and printing a result.
READ_BYTE = 1e-8
READ_VALUE = 8e-7
READ_DIGIT = 4e-7
READ_INPUT = 3e-5
TABLE_ROW = 5e-8
PRINTED_NUMBER = 1e-5
PRINTED_BIT = 1.5e-9
"""For each bit of a long number, times the logarithm of its length."""
PRINTED_LITERAL = 2e-8
PRINTED_CLAUSE = 1e-6

# Python's own integers and fractions, in which the exact risk curves are computed.
SHORT_SUM = 4e-8
SUM_BIT = 1e-10
KARATSUBA_DIGIT = 4e-9
LONG_BIT_PAIR = 2.2e-12
"""For each pair of a bit of one number and a bit of another, in a long division."""
FRACTION = 2e-6
CURVE_STEP = 2e-7
"""One move of a chain, or one row of a table."""
CURVE_INPUT = 4e-5

# Sources, and batches of episodes.
EPISODE = 3e-5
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
    """The time to make a product of this length from two halves."""
    return LONG_PRODUCT_BIT * bits * log2(bits + 2)


def long_divisor(bits: float) -> float:
    """The time for `exact.ratio` to reduce a fraction with terms of this length."""
    return FRACTION + LONG_DIVISOR_BIT * bits * log2(bits + 2) ** 2


def product_seconds(bits: float) -> float:
    """The time for Python to make a product of this length from two halves."""
    return float(SHORT_SUM + KARATSUBA_DIGIT * (bits / 30) ** 1.585)


def integer_bytes(bits: float) -> float:
    """The memory of a Python integer of this length, and of a reference to it."""
    return 56 + bits / 7
