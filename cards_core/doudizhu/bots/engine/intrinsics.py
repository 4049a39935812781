"""LLVM intrinsics: bit counts, and sums of whole rows of numbers.

A vector is one LLVM value of WIDTH numbers. LLVM maps it to whatever SIMD registers the machine
has, and a running sum stays in them, which it does not in a loop over an array. The networks run
on 16-bit integers, and learn in floats. numba's version is capped for this module.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

from cards_core.doudizhu.bots.engine.bits import count_bits, lowest_bit
from cards_core.doudizhu.bots.engine.layout import WIDTH

_INT32 = ir.IntType(32)
_WIDE, _FLOATS = ir.VectorType(_INT32, WIDTH), ir.VectorType(ir.FloatType(), WIDTH)


class VectorType(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(name=f"{dtype}x{WIDTH}")


@register_model(VectorType)
class VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: VectorType) -> None:
        number = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(number, WIDTH))


_SHORT, _FLOAT = VectorType(types.int16), VectorType(types.float32)


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Where a row starts, given a C-ordered table and the row's number as the first arguments."""
    table = signature.args[0]
    data = context.make_array(table)(context, builder, args[0]).data
    row = context.get_value_type(VectorType(table.dtype))
    return builder.gep(builder.bitcast(data, row.as_pointer()), [args[1]])


def _everywhere(builder: Any, number: Any) -> Any:
    empty = ir.Constant(ir.VectorType(number.type, WIDTH), None)
    first = builder.insert_element(empty, number, _INT32(0))
    return builder.shuffle_vector(first, empty, _WIDE(None))


def _products(builder: Any, left: Any, right: Any) -> Any:
    return builder.mul(builder.sext(left, _WIDE), builder.sext(right, _WIDE))


@intrinsic
def load(_typing: Any, table: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = context.get_value_type(signature.return_type)
        return builder.load(_address(context, builder, signature, args), align=2, typ=kind)

    return VectorType(table.dtype)(table, types.int64), emit


@intrinsic
def store(_typing: Any, table: Any, row: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args), align=2)

    return types.void(table, types.int64, VectorType(table.dtype)), emit


@intrinsic
def filled(_typing: Any, number: Any) -> Any:
    """With a float, a vector of floats; with an integer, one of 16-bit integers."""
    vector = _FLOAT if isinstance(number, types.Float) else _SHORT
    return vector(vector.dtype), lambda _context, builder, _, args: _everywhere(builder, *args)


@intrinsic
def add(_typing: Any, total: Any, vector: Any) -> Any:
    return _SHORT(_SHORT, _SHORT), lambda _context, builder, _, args: builder.add(*args)


@intrinsic
def high_product(_typing: Any, scale: Any, vector: Any) -> Any:
    """``scale * vector >> 16``"""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        products = _products(builder, _everywhere(builder, args[0]), args[1])
        return builder.trunc(builder.ashr(products, _WIDE(16)), args[1].type)

    return _SHORT(types.int16, _SHORT), emit


@intrinsic
def activate(_typing: Any, vector: Any) -> Any:
    """Four times ``vector``, kept between zero and the most that fits."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        result, kind = args[0], args[0].type
        for beyond, limit in ("<", kind(0)), (">", kind(2**13 - 1)):
            result = builder.select(builder.icmp_signed(beyond, result, limit), limit, result)
        return builder.shl(result, kind(2))

    return _SHORT(_SHORT), emit


@intrinsic
def positive_bits(_typing: Any, vector: Any, start: Any) -> Any:
    """A bit for each of the 64 integers from ``start`` on, set if it is above zero."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        every = ir.IntType(WIDTH)
        flags = builder.bitcast(builder.icmp_signed(">", args[0], args[0].type(0)), every)
        return builder.trunc(builder.lshr(flags, builder.zext(args[1], every)), ir.IntType(64))

    return types.int64(_SHORT, types.int64), emit


@intrinsic
def dot(_typing: Any, left: Any, right: Any) -> Any:
    def of_integers(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        kind, name = ir.FunctionType(_INT32, [_WIDE]), f"llvm.vector.reduce.add.v{WIDTH}i32"
        add_up = builder.module.declare_intrinsic(name, fnty=kind)
        return builder.call(add_up, [_products(builder, *args)])

    def of_floats(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), _FLOATS])
        name = f"llvm.vector.reduce.fadd.v{WIDTH}f32"
        add_up = builder.module.declare_intrinsic(name, fnty=kind)
        products = builder.fmul(*args, flags=["fast"])
        return builder.call(add_up, [ir.FloatType()(0), products], fastmath=["fast"])

    if left == _SHORT:
        return types.int32(_SHORT, _SHORT), of_integers
    return types.float32(_FLOAT, _FLOAT), of_floats


@intrinsic
def as_floats(_typing: Any, vector: Any) -> Any:
    return _FLOAT(_SHORT), lambda _context, builder, _, args: builder.sitofp(*args, _FLOATS)


@intrinsic
def add_scaled(_typing: Any, total: Any, scale: Any, vector: Any) -> Any:
    """``total + scale * vector``"""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        product = builder.fmul(_everywhere(builder, args[1]), args[2], flags=["contract"])
        return builder.fadd(args[0], product, flags=["contract"])

    return _FLOAT(_FLOAT, types.float32, _FLOAT), emit


@intrinsic
def where_positive(_typing: Any, gate: Any, vector: Any) -> Any:
    """``vector`` where ``gate`` is above zero, and zero elsewhere."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        zeros = _FLOATS(None)
        return builder.select(builder.fcmp_ordered(">", args[0], zeros), args[1], zeros)

    return _FLOAT(_FLOAT, _FLOAT), emit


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
