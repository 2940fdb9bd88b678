"""What the compiled kernels share: the compiler, the layout of a job, and threads."""

KERNELS = frozenset({"numba", "numpy"})
"""The libraries of a plan that runs a kernel."""
