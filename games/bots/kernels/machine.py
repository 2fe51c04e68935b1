"""What the kernels ask of the compiler and the processor."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from games.bots import kernel_cache

F = TypeVar("F", bound=Callable[..., Any])
Array = NDArray[Any]
Record = Any  # one element of a structured array; numba passes it as a bare pointer

_numba: Any = numba  # its type hints leave out its settings
_cgutils: Any = cgutils  # which has none

# A kernel makes no arrays, so it needn't count references to them, which is slow.
PLAIN = {"error_model": "numpy", "_nrt": False}

# An index known to be unsigned spares numba's test for counting from the end.
at = np.uint64


def kernel(function: F) -> F:
    """Called from Python, and kept on disk."""
    usual, _numba.config.CACHE_DIR = _numba.config.CACHE_DIR, str(kernel_cache.folder())
    try:
        return cast(F, _numba.njit(cache=True, nogil=True, **PLAIN)(function))
    finally:
        _numba.config.CACHE_DIR = usual


def inner(function: F) -> F:
    """Called from kernels only, and compiled into them."""
    options = {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, _numba.njit(**PLAIN, **options)(function))


def trainer(function: F) -> F:
    """Compiled afresh for each run of learning, and free to make arrays."""
    return cast(F, _numba.njit(function))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_context: Any, _bits: Any) -> Any:
        return numba.int64(numba.int64), lambda _c, builder, _s, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(typed))


# The places of the lowest and highest set bits, of which there must be one; and how many are set.
lowest = _instruction(lambda b, bits: b.cttz(bits, cgutils.true_bit))
highest = _instruction(lambda b, bits: b.xor(b.ctlz(bits, cgutils.true_bit), bits.type(63)))
headroom = _instruction(lambda b, bits: b.ctlz(bits, cgutils.false_bit))  # zeros on top, to 64
count = _instruction(lambda b, bits: b.ctpop(bits))


def _either(_context: Any, _test: Any, _yes: Any, _no: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        choice = builder.select(*args)
        choice.set_metadata("unpredictable", builder.module.add_metadata([]))
        return choice

    return numba.int64(numba.boolean, numba.int64, numba.int64), emit


# `yes if test else no` without a jump. Cards are random, so a jump would often be mispredicted.
either = cast(Callable[[bool, int, int], int], intrinsic(_either))


def _respond(_context: Any, weights: Any, features: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        units = ir.VectorType(ir.IntType(16), UNITS)
        data = context.make_array(signature.args[0])(context, builder, args[0]).data
        rows = builder.bitcast(data, units.as_pointer())
        total = nothing = units(None)
        for place, value in enumerate(_cgutils.unpack_tuple(builder, args[1])):
            row = builder.add(builder.and_(value, value.type(255)), value.type(256 * place))
            total = builder.add(total, builder.load(builder.gep(rows, [row]), align=2))
        active = builder.select(builder.icmp_signed(">", total, nothing), total, nothing)
        signed = builder.mul(active, units(SIGNS.tolist()))
        wide = builder.sext(signed, ir.VectorType(ir.IntType(32), UNITS))
        add_up = _cgutils.get_or_insert_function(
            builder.module,
            ir.FunctionType(ir.IntType(32), [wide.type]),
            f"llvm.vector.reduce.add.v{UNITS}i32",
        )
        return builder.sext(builder.call(add_up, [wide]), ir.IntType(64))

    return numba.int64(weights, features), emit


# A network with one hidden layer, in vector instructions, which numba wouldn't choose by itself:
# `SIGNS @ maximum(sum(weights[place, value] for place, value in enumerate(features)), 0)`.
# The weights are 16-bit integers, so that every processor gets the same answer.
UNITS = 64
SIGNS = np.repeat([1, -1], UNITS // 2)
respond = cast(Callable[[Array, tuple[int, ...]], int], intrinsic(_respond))


def aligned(array: Array) -> Array:
    """A copy in which no row of weights straddles two of the processor's cache lines."""
    room = np.empty(array.nbytes + 64, np.uint8)
    copy = np.ndarray(array.shape, array.dtype, room, -room.ctypes.data % 64)
    copy[...] = array
    return copy


def dice(seed: int) -> Array:
    return np.array([seed], np.uint64)


@inner
def roll(dice: Array, sides: int) -> int:
    """0 to sides - 1, by SplitMix64."""
    dice[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = dice[0]
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((bits >> np.uint64(32)) * np.uint64(sides) >> np.uint64(32)))


@inner
def chance(dice: Array) -> float:
    return roll(dice, 1 << 30) / (1 << 30)
