"""LLVM intrinsics: bit counts, and sums of whole rows of floats.

A vector is one LLVM value of WIDTH floats. LLVM maps it to whatever SIMD registers the machine
has, and a running sum stays in them, which it does not in a loop over an array. What that gains
is shown by tests/benchmarks/doudizhu/compiled_code.py. numba's version is capped for this module.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

from cards_core.doudizhu.bots.engine.bits import count_bits, lowest_bit
from cards_core.doudizhu.bots.engine.layout import WIDTH

_FLOATS = ir.VectorType(ir.FloatType(), WIDTH)
_ZEROS = ir.Constant(_FLOATS, None)
_INT32 = ir.IntType(32)


class VectorType(types.Type):
    def __init__(self) -> None:
        super().__init__(name=f"float32x{WIDTH}")


@register_model(VectorType)
class VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _FLOATS)


_VECTOR = VectorType()


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Where a row starts, given a C-ordered table and the row's number as the first arguments."""
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.gep(builder.bitcast(data, _FLOATS.as_pointer()), [args[1]])


@intrinsic
def load(_typing: Any, table: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=4, typ=_FLOATS)

    return _VECTOR(table, types.int64), emit


@intrinsic
def store(_typing: Any, table: Any, row: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args), align=4)

    return types.void(table, types.int64, _VECTOR), emit


@intrinsic
def zeros(_typing: Any) -> Any:
    return _VECTOR(), lambda *_: _ZEROS


@intrinsic
def add_scaled(_typing: Any, total: Any, scale: Any, vector: Any) -> Any:
    """``total + scale * vector``"""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        first = builder.insert_element(_ZEROS, args[1], _INT32(0))
        everywhere = ir.Constant(ir.VectorType(_INT32, WIDTH), None)
        scales = builder.shuffle_vector(first, _ZEROS, everywhere)
        product = builder.fmul(scales, args[2], flags=["contract"])
        return builder.fadd(args[0], product, flags=["contract"])

    return _VECTOR(_VECTOR, types.float32, _VECTOR), emit


@intrinsic
def where_positive(_typing: Any, gate: Any, vector: Any) -> Any:
    """``vector`` where ``gate`` is above zero, and zero elsewhere."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[0], _ZEROS), args[1], _ZEROS)

    return _VECTOR(_VECTOR, _VECTOR), emit


@intrinsic
def positive_bits(_typing: Any, vector: Any, start: Any) -> Any:
    """A bit for each of the 64 floats from ``start`` on, set if it is above zero."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        every = ir.IntType(WIDTH)
        flags = builder.bitcast(builder.fcmp_ordered(">", args[0], _ZEROS), every)
        return builder.trunc(builder.lshr(flags, builder.zext(args[1], every)), ir.IntType(64))

    return types.int64(_VECTOR, types.int64), emit


@intrinsic
def dot(_typing: Any, left: Any, right: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), _FLOATS])
        name = f"llvm.vector.reduce.fadd.v{WIDTH}f32"
        add_up = builder.module.declare_intrinsic(name, fnty=kind)
        products = builder.fmul(*args, flags=["fast"])
        return builder.call(add_up, [ir.FloatType()(0), products], fastmath=["fast"])

    return types.float32(_VECTOR, _VECTOR), emit


@intrinsic
def _count_ones(_typing: Any, number: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.int64), emit


@intrinsic
def _count_trailing_zeros(_typing: Any, number: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], ir.IntType(1)(0))

    return types.int64(types.int64), emit


@overload(count_bits, strict=False)
def _count_bits(bits: Any) -> Any:
    return lambda bits: _count_ones(bits)


@overload(lowest_bit, strict=False)
def _lowest_bit(bits: Any) -> Any:
    return lambda bits: _count_trailing_zeros(bits)
