"""What each kind of work costs, in seconds on one core of the benchmark machine.

Estimates are made from these and from sizes, never from a clock.
"""
