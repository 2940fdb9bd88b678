"""What each kind of work costs, in seconds on one core of the benchmark machine.

Estimates are made from these and from sizes, never from a clock.
"""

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

# The published tasks (sources/suite). `python -m benchmarks.suite reach` sets times beside these.
SUITE_EXAMPLE = 3e-6
SUITE_POSITION = 3e-5
SUITE_SET = 3e-7
SUITE_BIT = 3e-11
SUITE_SCORE = 3e-9
SUITE_GROUP = 1.5e-8
SUITE_EXACT_GROUP = 3e-6
SUITE_EXTENT = 6e-7
SUITE_SUM = 3e-10
SUITE_SORT = 5e-8
SUITE_SORT_ROW = 2e-9
SUITE_KERNEL_START = 5e-3
SUITE_TABLE_ROW = 5e-6
SUITE_TABLE_ENTRY = 1e-10
SUITE_STEP = 3e-9
SUITE_MERGE = 3e-8
SUITE_PAIR = 2e-9
SUITE_TRIPLE = 4e-9
SUITE_OBJECT_FACTOR = 20
SUITE_INTEGER_BYTES = 100
SUITE_GROUP_BYTES = 120
SUITE_EXTENT_BYTES = 400
SUITE_CACHE_BYTES = 2 * 10**7
SUITE_NUMBA_BYTES = 3 * 10**8
