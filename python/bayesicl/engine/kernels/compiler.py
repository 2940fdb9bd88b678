"""How the kernels are compiled, and the few machine operations that Numba has no name for."""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba import extending

types: Any = numba.types
_njit: Any = numba.njit
intrinsic: Callable[[Callable[..., Any]], Any] = extending.intrinsic


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first use, keep the code on disk, and run without the interpreter's lock.

    Numba keeps the code beside the source or, if that is read-only, in the user's cache folder.
    """
    try:
        return _njit(cache=True, nogil=True, error_model="numpy")(function)
    except RuntimeError:
        # No folder can be written, so each process compiles for itself.
        return _njit(nogil=True, error_model="numpy")(function)


def helper(function: Callable[..., Any]) -> Any:
    """Compile a function that only kernels call."""
    return _njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)(function)


@intrinsic
def trailing_zeros(typing: Any, value: Any) -> Any:
    """How many of the lowest binary digits are 0."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(0))

    return types.int64(types.int64), build


@intrinsic
def count_ones(typing: Any, value: Any) -> Any:
    """How many binary digits are 1."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), build
