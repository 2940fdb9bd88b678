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
