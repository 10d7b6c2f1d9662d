import numpy as np
from numba import njit

from kbopt.search import packs
from kbopt.search.packs import (
    PACK,
    equal_bits,
    greater,
    least_of,
    lesser,
    load,
    spread,
    store,
    sum_of,
    where_equal,
    where_less,
)


def every_operation(given, out):
    a, b = load(given, 0, 0, 1), load(given, 1, 1, PACK)
    store(lesser(a, b), out, 0, 0)
    store(greater(a, b), out, 1, 0)
    store(where_less(a, b, a + b, a - b), out, 2, 0)
    store(where_equal(a, b, a * b, spread(7.0)), out, 3, 0)
    store(spread(float(equal_bits(a, b))), out, 5, 0)
    store(spread(least_of(a)) + spread(sum_of(a)) * a, out[4], 0)


def test_compiled_operations_equal_their_numpy_definitions():
    rng, compiled = np.random.default_rng(0), njit(every_operation)
    for _ in range(50):
        given = rng.integers(-3, 4, (2, 2, 2 * PACK)).astype(float)
        given[1, 1, PACK + rng.integers(PACK, size=2)] = np.nan, np.inf
        plain, fast = np.zeros((2, 6, PACK))
        with np.errstate(invalid="ignore"):
            every_operation(given, plain)
        compiled(given, fast)
        assert np.array_equal(plain, fast, equal_nan=True)


def test_aligned_arrays_begin_at_a_whole_pack():
    for rows in range(1, 20):
        array = packs.aligned(rows, packs.padded(rows))
        assert array.ctypes.data % (PACK * array.itemsize) == 0
        assert array.shape[1] % PACK == 0 and 0 <= array.shape[1] - rows < PACK
