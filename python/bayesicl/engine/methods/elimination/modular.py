"""Exact arithmetic modulo eight numbers under 2^49 at once, in vectors of doubles.

A residue is an integer of either sign whose size is at most the modulus p. A sum V of up to four
products of residues, and one more residue, is reduced at once:

- The products are added to 1.5·2^101. Their sizes add up to under 2^100, so the running sum stays
  where doubles are the multiples of 2^49. A fused multiply-add gives what each rounding dropped,
  which is at most 2^48. So V = H + L exactly, where H is what the sum gained and |L| < 2^51.
- Let q be the integer nearest to the product of the rounded H + L and the rounded 1/p. As
  |V/p| ≤ 4p + 1 < 2^51, those two roundings move it by under 1/2, and so |V/p − q| < 1.
- So V − qp = (H − qp) + L is a residue. The bracket is an integer under 2^53, so it is exact too.

LLVM maps these vectors to what the processor has: one AVX-512 register, two of AVX2, four of NEON.
"""

from functools import reduce
from typing import Any

from llvmlite import ir
from numba import extending
from numba.core import cgutils

from bayesicl.engine.methods.elimination.residues import LANES
from bayesicl.engine.native.compiler import intrinsic, types

_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_COARSE = _VECTOR([1.5 * 2**101] * LANES)
_WHOLE = _VECTOR([1.5 * 2**52] * LANES)  # Within 2^51 of this, the doubles are the integers.


class VectorType(types.Type):  # type: ignore[misc]
    """Numba's name for eight doubles in registers."""

    def __init__(self) -> None:
        super().__init__(name="bayesicl.Vector")


_vector = VectorType()
_extending: Any = extending
_cgutils: Any = cgutils
_extending.register_model(VectorType)(
    lambda manager, kind: _extending.models.PrimitiveModel(manager, kind, _VECTOR)
)


def _fused(builder: Any, a: Any, b: Any, c: Any) -> Any:
    """Return ab + c, rounded once."""
    kind = ir.FunctionType(_VECTOR, [_VECTOR] * 3)
    fma = _cgutils.get_or_insert_function(builder.module, kind, f"llvm.fma.v{LANES}f64")
    return builder.call(fma, [a, b, c])


def _address(context: Any, builder: Any, kind: Any, array: Any, row: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [row])


@intrinsic
def load(typing: Any, array: Any, row: Any) -> Any:
    """Read the eight doubles from index 8·row of a contiguous array."""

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
def sum_of_products(typing: Any, p: Any, inverse: Any, operands: Any) -> Any:
    """Return the residue of ab + cd + …, where `inverse` is the rounded 1/p.

    The operands are a tuple of up to four pairs to multiply, and then perhaps a residue to add.
    """

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        modulus, reciprocal, packed = arguments
        terms = _cgutils.unpack_tuple(builder, packed)
        running, dropped = _COARSE, terms[len(terms) & ~1 :]
        for a, b in zip(terms[::2], terms[1::2], strict=False):
            before, running = running, _fused(builder, a, b, running)
            dropped.append(_fused(builder, a, b, builder.fsub(before, running)))
        high, low = builder.fsub(running, _COARSE), reduce(builder.fadd, dropped)
        shifted = _fused(builder, builder.fadd(high, low), reciprocal, _WHOLE)
        return builder.fadd(_fused(builder, builder.fsub(_WHOLE, shifted), modulus, high), low)

    return _vector(_vector, _vector, operands), build
