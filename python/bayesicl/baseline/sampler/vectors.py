"""A vector of `LANES` numbers as a Numba type, on which each operator is a vector instruction.

Numba vectorises plain loops by itself, but keeps their running totals in memory, which is several
times slower for loops as short as the sampler's.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending

from bayesicl.engine.native.compiler import intrinsic, types

LANES = 32

_numba: Any = extending
_INDEX = ir.IntType(32)
_ARITHMETIC = {
    operator.add: "add",
    operator.iadd: "add",
    operator.sub: "sub",
    operator.mul: "mul",
    operator.and_: "and_",
    operator.or_: "or_",
}
_COMPARISONS = {operator.gt: ">", operator.lt: "<", operator.eq: "==", operator.ne: "!="}


class Vector(types.Type):  # type: ignore[misc]
    """The type of `LANES` numbers of one type."""

    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Vector({dtype})")


@_numba.register_model(Vector)
class _Model(_numba.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, models: Any, vector: Vector) -> None:
        entry = models.lookup(vector.dtype).get_value_type()
        super().__init__(models, vector, ir.VectorType(entry, LANES))


def _as_vector(context: Any, builder: Any, value: Any, given: Any, vector: Vector) -> Any:
    """The value if it is a vector, and otherwise that number in every lane."""
    if isinstance(given, Vector):
        return value
    zeros = context.get_value_type(vector)(None)
    first = builder.insert_element(
        zeros, context.cast(builder, value, given, vector.dtype), _INDEX(0)
    )
    return builder.shuffle_vector(first, zeros, ir.VectorType(_INDEX, LANES)(None))


def _define(operation: Callable[..., Any]) -> None:
    """Let an operator take a vector on the left, and a vector or a number on the right."""

    def result(left: Any, right: Any) -> Any:
        if not isinstance(left, Vector) or (isinstance(right, Vector) and right != left):
            return None
        return Vector(types.boolean) if operation in _COMPARISONS else left

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, given = signature.args
        operands = arguments[0], _as_vector(context, builder, arguments[1], given, vector)
        real = isinstance(vector.dtype, types.Float)
        if operation in _COMPARISONS:
            compare = builder.fcmp_ordered if real else builder.icmp_signed
            return compare(_COMPARISONS[operation], *operands)
        return getattr(builder, "f" * real + _ARITHMETIC[operation])(*operands)

    _numba.type_callable(operation)(lambda _: result)
    _numba.lower_builtin(operation, Vector, types.Any)(build)


for _operation in (*_ARITHMETIC, *_COMPARISONS):
    _define(_operation)


def _row(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """The address of the vector that starts at an index of an array's first axis."""
    kind = signature.args[0]
    start = context.make_array(kind)(context, builder, arguments[0]).data
    offset = builder.mul(arguments[1], arguments[1].type(LANES ** (kind.ndim - 1)))
    pointer = context.get_value_type(Vector(kind.dtype)).as_pointer()
    return builder.bitcast(builder.gep(start, [offset]), pointer)


@intrinsic
def load(typing: Any, array: Any, index: Any) -> Any:
    """A row of a table with `LANES` columns, or `LANES` entries of a list from an index on."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_row(context, builder, signature, arguments), align=1)

    return Vector(array.dtype)(array, types.int64), build


@intrinsic
def store(typing: Any, array: Any, index: Any, vector: Any) -> Any:
    """Write a vector where `load` would read it."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _row(context, builder, signature, arguments), align=1)

    return types.none(array, types.int64, Vector(array.dtype)), build


@intrinsic
def where(typing: Any, condition: Any, yes: Any, no: Any) -> Any:
    """As NumPy's `where`. One of the two choices may be a number."""
    vector = yes if isinstance(yes, Vector) else no

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        choices = zip(arguments[1:], signature.args[1:], strict=True)
        return builder.select(
            arguments[0], *(_as_vector(context, builder, *choice, vector) for choice in choices)
        )

    return vector(condition, yes, no), build


@intrinsic
def floats(typing: Any, integers: Any) -> Any:
    """A vector of integers as float32."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.sitofp(arguments[0], context.get_value_type(signature.return_type))

    return Vector(types.float32)(integers), build
