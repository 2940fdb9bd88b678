"""What each kind of work on a source takes, in seconds on one core of a server processor.

Estimates are made from these and from sizes, never from a clock. `python -m benchmarks.costs`
measures them on your machine.
"""

EXAMPLE = 1e-5
"""Handling one example in Python, as when its rule is made for the engine."""
USER_CALL = 2e-6
"""One call of a user's function for a label or a weight."""
NUMPY_CALLS = 2e-5
"""Some twenty calls of NumPy on short arrays."""
ARRAY_ENTRY = 1.5e-9
"""One entry of a long array, in one call of NumPy."""
MERGED_COLUMN = 2.5e-8
"""One column in `bitsets.merge`."""

FILTER_STEP = 1e-9
"""Taking one task through one example, in the filter."""
WEIGHT_ENTRY = 1e-11
"""One weight of one listed task, when its label is computed."""
SAMPLED_EXAMPLE = 2e-9
"""Trying one move on one example, in a group of the chains of `bracket`."""

HALVES_STEP = 3e-9
"""Taking a block of tasks through one example without noise, in `suite.halves`."""
HALVES_NOISY_STEP = 1e-8
"""The same with noise, for each number of errors."""
HALVES_TABLE_ENTRY = 1e-10
"""One task of a block at one example and one sum, in the table that those steps read."""
COVER_GROUP = 1.5e-5
"""One position of a noiseless DNF, for each group of terms to the power 0.7."""
