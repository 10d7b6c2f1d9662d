"""Packs of neighbouring floats, which kernels work on with one vector instruction.

The proof's loops run over some 25 columns and take minima. LLVM leaves such loops scalar, or spends longer entering
and leaving them than inside. With rows padded to whole packs, neither happens. Each operation is given twice: in
numpy, which says what it means, and as portable LLVM vector code, which is what kernels get.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.core.datamodel import default_manager
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model
from numpy.typing import DTypeLike, NDArray

from kbopt.search.inlining import inner
from kbopt.search.problem import Floats

PACK = 8
_CACHE_LINE = 64

type Pack = Floats


def padded(length: int) -> int:
    """The length of a row that holds whole packs."""
    return -(-length // PACK) * PACK


@inner
def packs_in(length: int) -> int:
    return (length + PACK - 1) // PACK


def aligned(*shape: int, dtype: DTypeLike = np.float64) -> NDArray[Any]:
    """Zeros that begin at a cache line, so that no pack lies across two."""
    length = math.prod(shape)
    room = np.zeros(length + _CACHE_LINE, dtype)
    start = -room.ctypes.data % _CACHE_LINE // room.itemsize
    return room[start : start + length].reshape(shape)


def load(array: Floats, *index: int) -> Pack:
    """The pack that begins at this index. In a kernel, nothing checks that it lies within the array."""
    return np.array(array[index[:-1]][index[-1] : index[-1] + PACK])


def store(pack: Pack, array: NDArray[Any], *index: int) -> None:
    """An array of 16-bit integers gets the whole parts, which must fit."""
    array[index[:-1]][index[-1] : index[-1] + PACK] = pack


def spread(value: float) -> Pack:
    return np.full(PACK, value)


def where_less(a: Pack, b: Pack, then: Pack, otherwise: Pack) -> Pack:
    return np.where(a < b, then, otherwise)


def where_equal(a: Pack, b: Pack, then: Pack, otherwise: Pack) -> Pack:
    return np.where(a == b, then, otherwise)


def lesser(a: Pack, b: Pack) -> Pack:
    """Where either is NaN, `b`."""
    return where_less(a, b, a, b)


def greater(a: Pack, b: Pack) -> Pack:
    return where_less(b, a, a, b)


def equal_bits(a: Pack, b: Pack) -> int:
    """A bit for each index at which they are equal."""
    return int((a == b) @ (1 << np.arange(PACK)))


def lowest_bit(bits: int) -> int:
    """The index of the lowest bit that is set. There must be one."""
    return (int(bits) & -int(bits)).bit_length() - 1


def least_of(pack: Pack) -> float:
    return float(pack.min())


def sum_of(pack: Pack) -> float:
    return float(pack.sum())


_VECTOR = ir.VectorType(ir.DoubleType(), PACK)
_INDEX = ir.IntType(32)


class _PackType(types.Type):  # type: ignore[misc]
    pass


@register_model(_PackType)
class _PackModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, pack_type: _PackType) -> None:
        super().__init__(manager, pack_type, _VECTOR)


_pack = _PackType("Pack")


def _define(function: Callable[..., Any], result: Any, arguments: tuple[Any, ...], emit: Callable[..., Any]) -> None:
    """Let kernels call `function` with these types. `emit` takes an LLVM builder and the arguments' values."""

    @infer_global(function)
    class Typing(AbstractTemplate):  # type: ignore[misc]
        def generic(self, given: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
            return result(*arguments) if tuple(map(types.unliteral, given)) == arguments else None

    @lower_builtin(function, *arguments)  # type: ignore[untyped-decorator]
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        # Loops over packs are short. Unrolling them only takes longer to compile.
        builder.function.attributes.add("optsize")
        return emit(builder, *values)


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_INDEX, len(order)), order))


def _spread(builder: Any, value: Any) -> Any:
    return _shuffle(builder, builder.insert_element(_VECTOR(ir.Undefined), value, _INDEX(0)), [0] * PACK)


def _where_less(builder: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", a, b), then, otherwise)


def _where_equal(builder: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered("==", a, b), then, otherwise)


def _lesser(builder: Any, a: Any, b: Any) -> Any:
    return _where_less(builder, a, b, a, b)


def _equal_bits(builder: Any, a: Any, b: Any) -> Any:
    return builder.zext(builder.bitcast(builder.fcmp_ordered("==", a, b), ir.IntType(PACK)), ir.IntType(64))


def across(builder: Any, combine: Callable[[Any, Any, Any], Any], vector: Any) -> Any:
    """Emit code that combines all the entries of a vector, and leaves the outcome in each."""
    half = length = vector.type.count
    while half := half // 2:
        vector = combine(builder, vector, _shuffle(builder, vector, [index ^ half for index in range(length)]))
    return vector


def _reduction(combine: Callable[[Any, Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda builder, vector: builder.extract_element(across(builder, combine, vector), _INDEX(0))


def _define_access(element: Any, dimensions: int) -> None:
    array_type = types.Array(element, dimensions, "C")
    located = (array_type, *[types.int64] * dimensions)
    stored = ir.VectorType(default_manager[element].get_data_type(), PACK)

    def address(builder: Any, array: Any, *index: Any) -> Any:
        model = default_manager[array_type]
        data, shape = model.get(builder, array, "data"), model.get(builder, array, "shape")
        offset = index[0]
        for axis in range(1, dimensions):
            offset = builder.add(builder.mul(offset, builder.extract_value(shape, axis)), index[axis])
        return builder.bitcast(builder.gep(data, [offset]), stored.as_pointer())

    def write(builder: Any, vector: Any, *location: Any) -> Any:
        if stored != _VECTOR:
            vector = builder.fptoui(vector, stored)
        builder.store(vector, address(builder, *location), align=element.bitwidth // 8)
        return cgutils.voidptr_t(None)

    _define(store, types.none, (_pack, *located), write)
    if stored == _VECTOR:
        _define(load, _pack, located, lambda builder, *location: builder.load(address(builder, *location), align=8))


for _dimensions in (1, 2, 3):
    _define_access(types.float64, _dimensions)
_define_access(types.uint16, 3)
_define(spread, _pack, (types.float64,), _spread)
_define(operator.add, _pack, (_pack, _pack), ir.IRBuilder.fadd)
_define(operator.sub, _pack, (_pack, _pack), ir.IRBuilder.fsub)
_define(operator.mul, _pack, (_pack, _pack), ir.IRBuilder.fmul)
_define(where_less, _pack, (_pack,) * 4, _where_less)
_define(where_equal, _pack, (_pack,) * 4, _where_equal)
_define(lesser, _pack, (_pack, _pack), _lesser)
_define(greater, _pack, (_pack, _pack), lambda builder, a, b: _where_less(builder, b, a, a, b))
_define(equal_bits, types.int64, (_pack, _pack), _equal_bits)
_define(lowest_bit, types.int64, (types.int64,), lambda builder, bits: builder.cttz(bits, ir.IntType(1)(1)))
_define(least_of, types.float64, (_pack,), _reduction(_lesser))
_define(sum_of, types.float64, (_pack,), _reduction(ir.IRBuilder.fadd))
