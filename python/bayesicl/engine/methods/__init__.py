"""The ways to answer a `Job`, a folder for each.

In each, `plan.py` has the function `plan(job, room)`, a `jobs.Method`. It estimates the cost from
sizes and loads no library. `kernel.py` does the work.
"""
