"""The split's tables of 16-bit costs, and the vector code that adds them.

A table has a row for each zone and a column for each item. It is cut into blocks of a constant width, so that the
code for one block has no loop.
"""

from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

# Enough to tell eight fingers apart, or three rows on each of two hands.
ZONES = 8
WIDTH = 32
# Sums stop here, so it also stands for a zone that an item cannot take.
MOST = 2**16 - 1

type Units = NDArray[np.uint16]


def blocks_in(items: int) -> int:
    return -(-items // WIDTH)


def in_blocks(table: NDArray[Any]) -> NDArray[Any]:
    """[..., zone, item] as [..., block, zone, item in the block], padded with zeros."""
    *outer, items = table.shape
    padded = np.pad(table, [(0, 0)] * len(outer) + [(0, -items % WIDTH)])
    return padded.reshape(*outer, blocks_in(items), WIDTH).swapaxes(-2, -3)


@intrinsic  # type: ignore[untyped-decorator]
def add_fares(typing: Any, one: Any, other: Any, result: Any) -> Any:
    """In a kernel: fill the block `result` with `one + other`, and return the sum of each column's least entry."""
    row = ir.VectorType(ir.IntType(16), WIDTH)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def operation(name: str) -> Any:
            kind = ir.FunctionType(row, [row, row])
            function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{WIDTH}i16")
            return lambda a, b: builder.call(function, [a, b])

        add, lesser = operation("uadd.sat"), operation("umin")
        starts = [context.make_array(result)(context, builder, value).data for value in values]
        sums = []
        for zone in range(ZONES):
            a, b, to = (builder.gep(builder.bitcast(at, row.as_pointer()), [cgutils.int32_t(zone)]) for at in starts)
            sums.append(add(builder.load(a, align=2), builder.load(b, align=2)))
            builder.store(sums[-1], to, align=2)
        total, half = reduce(lesser, sums), WIDTH
        while half := half // 2:
            order = ir.VectorType(cgutils.int32_t, WIDTH)([index ^ half for index in range(WIDTH)])
            total = add(total, builder.shuffle_vector(total, total, order))
        return builder.zext(builder.extract_element(total, cgutils.int32_t(0)), ir.IntType(64))

    return types.int64(one, other, result), emit
