"""Where episodes run. All use of joblib is here, and a job in one process does not load it."""

import os
import sys
import warnings
from collections.abc import Callable, Generator, Iterable
from typing import Any, TypeVar

from bayesicl.arguments import whole_number
from bayesicl.errors import InvalidInput
from bayesicl.interruptible import end_with_parent

Result = TypeVar("Result")


def pool_of(workers: int | None) -> tuple[int, bool]:
    """Return how many workers there may be, and whether they have machines of their own.

    Both follow the user's `workers`, and the `joblib.parallel_config` that is in force.
    """
    if workers is not None and (workers := whole_number("workers", workers, least=-1)) == 0:
        raise InvalidInput("workers: must be at least 1, or -1 for every core")
    if workers in (None, 1) and "joblib" not in sys.modules:
        return 1, False
    import joblib

    backend, configured = joblib.parallel.get_active_backend()
    local = tuple(joblib.parallel.BACKENDS[name] for name in ("loky", "threading", "sequential"))
    return (
        backend.effective_n_jobs(workers or configured or backend.default_n_jobs),
        not isinstance(backend, local),
    )


def spread(
    function: Callable[..., Result], calls: Iterable[tuple[Any, ...]], workers: int
) -> Generator[Result, None, None]:
    """Yield the results of the calls, in order. Closing the generator stops the workers."""
    import joblib

    backend, _ = joblib.parallel.get_active_backend()
    loky = isinstance(backend, joblib.parallel.LokyBackend)
    watch = {"initializer": end_with_parent, "initargs": (os.getpid(),)} if loky else {}
    parallel = joblib.Parallel(workers, return_as="generator", **watch)
    results = parallel(joblib.delayed(function)(*arguments) for arguments in calls)
    try:
        for result in results:  # noqa: UP028, since `yield from` would close it before we can.
            yield result
    finally:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # joblib's remark that it cancels the rest
            results.close()
