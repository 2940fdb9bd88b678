"""The ways to answer a `Job`, with a folder for each.

In each folder, `plan.py` has the function `plan(job, budget, rival)`, which is a `jobs.Method`. It
estimates the cost from sizes and loads no library. `kernel.py` does the work.
"""
