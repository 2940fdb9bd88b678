"""How the kernels are compiled, and the few machine operations that Numba has no name for."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from inspect import getfile
from pathlib import Path
from typing import Any

import numba
from numba import extending
from numba.core import caching, event
from numba.cpython.unsafe import numbers

from bayesicl.engine.native.threads import told_to_stop

types: Any = numba.types
_njit: Any = numba.njit
_jitable: Any = extending.register_jitable
_method: Any = extending.overload_method
intrinsic: Callable[[Callable[..., Any]], Any] = extending.intrinsic
trailing_zeros: Any = numbers.trailing_zeros
_leading_zeros: Any = numbers.leading_zeros


class _Cache(caching.FunctionCache):
    """Numba's cache of compiled code, in which a damaged file or a full disk only costs time."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        # Numba would notice a change only to the kernel's own file, and not to those it calls.
        folders = Path(getfile(function)).parent, Path(__file__).parent
        sources = [path.read_bytes() for folder in folders for path in sorted(folder.glob("*.py"))]
        self._sources = sha256(b"".join(sources)).digest()

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        return super()._index_key(sig, codegen), self._sources  # type: ignore[no-untyped-call]

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)  # type: ignore[no-untyped-call]
        except Exception:
            with suppress(OSError):
                self.flush()  # type: ignore[no-untyped-call]
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]


class _Brake(event.Listener):
    """Ends a compilation that nobody waits for, between two of the compiler's passes."""

    def on_start(self, _: Any) -> None:
        if told_to_stop():
            raise KeyboardInterrupt

    def on_end(self, _: Any) -> None:
        pass


event.register("numba:run_pass", _Brake())  # type: ignore[no-untyped-call]


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first use, keep the code on disk, and run without the interpreter's lock.

    Numba keeps the code beside the source or, if that is read-only, in the user's cache folder.
    """
    compiled = _njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    # If no folder can be written, each process compiles for itself.
    with suppress(RuntimeError, OSError):
        compiled._cache = _Cache(function)
    return compiled


def helper(function: Callable[..., Any]) -> Any:
    """Compile a function that only kernels call."""
    # Unlike a dispatcher, this is not compiled again for each constant that it is called with.
    return _jitable(error_model="numpy", no_cfunc_wrapper=True)(function)


@intrinsic
def count_ones(typing: Any, value: Any) -> Any:
    """Count the binary digits that are 1."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), build


# With these two methods, a function on sets of bits can run both compiled and as plain Python.
_method(types.Integer, "bit_count")(lambda value: lambda value: count_ones(value))
_method(types.Integer, "bit_length")(lambda value: lambda value: 64 - _leading_zeros(value))
