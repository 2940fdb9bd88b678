"""Follows 2,048 tasks at once through an episode, one binary digit for each.

A task is a low half and a high half. For a block of low halves, `right[t, v]` marks those that get
label t right when the high half's sum on input t is v. `levels[e + 1]` marks the tasks with e
errors so far, and `tally[t, e]` counts them before example t.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils

from bayesicl.engine.native.compiler import intrinsic, kernel, types


@intrinsic
def _advance(typing: Any, levels: Any, old: Any, new: Any, right: Any, row: Any) -> Any:
    """Take one level past an example, and return how many tasks it then has.

    Level `new` gets the tasks of level `old` that are right, and those of the level below that are
    wrong. It is written in LLVM's terms, since the compiler would not use vectors of this length.
    """

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = ir.IntType(64)
        block = ir.VectorType(word, 32)

        def address(argument: int, index: Any) -> Any:
            array = context.make_array(signature.args[argument])
            data = array(context, builder, arguments[argument]).data
            return builder.gep(builder.bitcast(data, block.as_pointer()), [index])

        def call(name: str, result: Any, operand: Any) -> Any:
            declare: Any = cgutils.get_or_insert_function
            function = declare(builder.module, ir.FunctionType(result, [block]), f"{name}.v32i64")
            return builder.call(function, [operand])

        same = builder.load(address(0, arguments[1]), align=8)
        below = builder.load(address(0, builder.sub(arguments[1], word(1))), align=8)
        mask = builder.load(address(3, arguments[4]), align=8)
        level = builder.or_(builder.and_(same, mask), builder.and_(below, builder.not_(mask)))
        builder.store(level, address(0, arguments[2]), align=8)
        return call("llvm.vector.reduce.add", word, call("llvm.ctpop", block, level))

    return types.int64(levels, types.int64, types.int64, right, types.int64), build


@kernel
def count_errors(
    right: Any, highs: Any, ends: Any, high: int, quota: int, levels: Any, tally: Any
) -> tuple[int, int]:
    """Tally the high halves from `high` on, for about `quota` steps.

    Returns the first that is not yet done, and the steps taken.
    The last of `levels` marks the whole block, and the others are empty.
    """
    length, values, words = right.shape
    steps = 0
    while high < highs.shape[1] and steps < quota:
        for word in range(words):
            levels[1, word] = levels[-1, word]
        least = most = 0
        for t in range(length):
            row = t * values + highs[t, high]
            top = _advance(levels, most + 2, most + 2, right, row)
            tally[t + 1, most + 1] += top
            count = 0
            for errors in range(most, least - 1, -1):
                count = _advance(levels, errors + 1, errors + 1, right, row)
                tally[t + 1, errors] += count
            steps += most - least + 2
            least += count == 0
            most += top != 0
        for level in range(least + 1, most + 2):
            for word in range(words):
                levels[level, word] = 0
        high += 1
    return high, steps


@kernel
def count_survivors(
    right: Any, highs: Any, ends: Any, high: int, quota: int, levels: Any, tally: Any
) -> tuple[int, int]:
    """Do as `count_errors` does, but only for tasks with no error, which soon run out.

    The high halves from this one up to `ends[t, high]` have the same sums up to input t. If no task
    gets past that input they all fare alike, and are tallied together.
    """
    length, values, _ = right.shape
    counts = np.empty(length, np.int64)
    steps = 0
    while high < highs.shape[1] and steps < quota:
        t, level = 0, len(levels) - 1
        while t < length:
            counts[t] = _advance(levels, level, 1, right, t * values + highs[t, high])
            if counts[t] == 0:
                break
            t, level = t + 1, 1
        alike = ends[t, high] - high if t < len(ends) else 1
        for passed in range(t):
            tally[passed + 1, 0] += counts[passed] * alike
        steps += t + 4
        high += alike
    return high, steps
