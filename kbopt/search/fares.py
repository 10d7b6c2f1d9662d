"""The split's tables of 16-bit costs, and the vector code that adds them.

A table has a row for each zone and a column for each item. It is cut into blocks of a constant width, so that the
code for one block has no loop.
"""

from functools import partial, reduce
from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from kbopt.search.packs import across

# Enough to tell eight fingers apart.
ZONES = 8
WIDTH = 32
# Sums stop here, so it also stands for a zone that an item cannot take.
MOST = 2**16 - 1

_ENTRY, _INDEX = ir.IntType(16), ir.IntType(64)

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

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        row = ir.VectorType(_ENTRY, WIDTH).as_pointer()
        starts = [builder.bitcast(context.make_array(result)(context, builder, block).data, row) for block in values]
        sums = []
        for zone in range(ZONES):
            a, b, to = (builder.gep(start, [_INDEX(zone)]) for start in starts)
            sums.append(_add(builder, builder.load(a, align=2), builder.load(b, align=2)))
            builder.store(sums[-1], to, align=2)
        total = across(builder, _add, reduce(partial(_lesser, builder), sums))
        return builder.zext(builder.extract_element(total, _INDEX(0)), _INDEX)

    return types.int64(one, other, result), emit


@intrinsic  # type: ignore[untyped-decorator]
def cheap_zones(typing: Any, block: Any, column: Any, margin: Any) -> Any:
    """In a kernel: a bit for each zone where a column is least, and for each where it is within `margin` of that."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        start = builder.gep(context.make_array(block)(context, builder, values[0]).data, [values[1]])
        fares = margins = ir.VectorType(_ENTRY, ZONES)(ir.Undefined)
        for zone in range(ZONES):
            fares = builder.insert_element(
                fares, builder.load(builder.gep(start, [_INDEX(zone * WIDTH)])), _INDEX(zone)
            )
            margins = builder.insert_element(margins, builder.trunc(values[2], _ENTRY), _INDEX(zone))
        above = builder.sub(fares, across(builder, _lesser, fares))
        tests = builder.icmp_unsigned("==", above, above.type(None)), builder.icmp_unsigned("<", above, margins)
        bits = [builder.zext(builder.bitcast(test, ir.IntType(ZONES)), _INDEX) for test in tests]
        return context.make_tuple(builder, signature.return_type, bits)

    return types.UniTuple(types.int64, 2)(block, column, margin), emit


def _operation(name: str, builder: Any, a: Any, b: Any) -> Any:
    kind = ir.FunctionType(a.type, [a.type, a.type])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{a.type.count}i16"), [a, b])


_add, _lesser = partial(_operation, "uadd.sat"), partial(_operation, "umin")
