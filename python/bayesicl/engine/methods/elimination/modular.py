"""Exact arithmetic modulo eight numbers under 2^50 at once, in vectors of doubles.

A residue is an integer of either sign whose size is at most the modulus p. For a product, let h be
the rounded value of ab; a fused multiply-add gives ab − h exactly. With q the integer nearest to
the rounded h/p, |ab/p − q| ≤ 1/2 + 3p/2^53 < 7/8. So ab − qp = (h − qp) + (ab − h) is again a
residue, and both brackets are integers under 2^53, which doubles hold exactly. So they
hold a sum of up to eight residues, too.

LLVM maps these vectors to what the processor has: one AVX-512 register, two of AVX2, four of NEON.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending
from numba.core import cgutils

from bayesicl.engine.methods.elimination.residues import LANES
from bayesicl.engine.native.compiler import intrinsic, types

_VECTOR = ir.VectorType(ir.DoubleType(), LANES)


class VectorType(types.Type):  # type: ignore[misc]
    """Numba's name for eight doubles in registers."""

    def __init__(self) -> None:
        super().__init__(name="bayesicl.Vector")


_vector = VectorType()
_extending: Any = extending
_extending.register_model(VectorType)(
    lambda manager, kind: _extending.models.PrimitiveModel(manager, kind, _VECTOR)
)


def _call(builder: Any, name: str, *operands: Any) -> Any:
    kind = ir.FunctionType(_VECTOR, [_VECTOR] * len(operands))
    declare: Any = cgutils.get_or_insert_function
    return builder.call(declare(builder.module, kind, f"llvm.{name}.v{LANES}f64"), operands)


def _nearest_remainder(builder: Any, value: Any, modulus: Any, inverse: Any) -> Any:
    quotient = _call(builder, "rint", builder.fmul(value, inverse))
    return _call(builder, "fma", builder.fneg(quotient), modulus, value)


def _on_vectors(count: int, build: Callable[..., Any]) -> Any:
    return _vector(*[_vector] * count), lambda _, builder, __, operands: build(builder, *operands)


def _address(context: Any, builder: Any, kind: Any, array: Any, row: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [row])


@intrinsic
def load(typing: Any, array: Any, row: Any) -> Any:
    """The eight doubles from index 8·row of a contiguous array."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, array, *arguments), align=8)

    return _vector(array, types.int64), build


@intrinsic
def store(typing: Any, array: Any, row: Any, value: Any) -> Any:
    """Write eight doubles from index 8·row of a contiguous array."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(context, builder, array, *arguments[:2]), align=8)
        return context.get_dummy_value()

    return types.void(array, types.int64, _vector), build


@intrinsic
def spread(typing: Any, value: Any) -> Any:
    """The same number in every lane."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = _VECTOR(ir.Undefined)
        for lane in range(LANES):
            vector = builder.insert_element(vector, arguments[0], ir.IntType(32)(lane))
        return vector

    return _vector(types.float64), build


@intrinsic
def reciprocal(typing: Any, modulus: Any) -> Any:
    """The rounded 1/p, which `residue` and `multiply` take."""
    return _on_vectors(1, lambda builder, p: builder.fdiv(_VECTOR([1.0] * LANES), p))


@intrinsic
def plus(typing: Any, a: Any, b: Any) -> Any:
    """a + b, which may be too large for a residue."""
    return _on_vectors(2, lambda builder, a, b: builder.fadd(a, b))


@intrinsic
def residue(typing: Any, total: Any, modulus: Any, inverse: Any) -> Any:
    """The residue of a sum of up to eight residues."""
    return _on_vectors(3, _nearest_remainder)


@intrinsic
def multiply(typing: Any, a: Any, b: Any, modulus: Any, inverse: Any) -> Any:
    """The residue of ab."""

    def build(builder: Any, a: Any, b: Any, modulus: Any, inverse: Any) -> Any:
        high = builder.fmul(a, b)
        low = _call(builder, "fma", a, b, builder.fneg(high))
        return builder.fadd(_nearest_remainder(builder, high, modulus, inverse), low)

    return _on_vectors(4, build)
