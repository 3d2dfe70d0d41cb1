"""A numba type for 64 numbers that are worked on at once, as SIMD lanes.

numba vectorises plain loops only by luck, and keeps no sum in registers across them. LLVM splits these
vectors into whatever the processor has. All of this works inside kernels only.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import types
from numba.extending import intrinsic as untyped_intrinsic
from numba.extending import models, overload, register_jitable, register_model

LANES = 64
_CACHE_LINE = 64

Lanes = Any
intrinsic: Callable[[Callable[..., Any]], Callable[..., Lanes]] = untyped_intrinsic


class _Lanes(types.Type):
    """Of integers or of floats."""

    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"lanes({dtype})")


@register_model(_Lanes)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Lanes) -> None:
        super().__init__(manager, kind, ir.VectorType(manager.lookup(kind.dtype).get_value_type(), LANES))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Of a row, in an array whose last axis is the lanes. Rows count on across the other axes."""
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    rows = builder.bitcast(data, context.get_value_type(_Lanes(signature.args[0].dtype)).as_pointer())
    return builder.gep(rows, [arguments[1]])


@intrinsic
def load(_: Any, array: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=1)

    return (_Lanes(array.dtype)(array, types.intp), emit) if array.layout == "C" else None


@intrinsic
def load_from(_: Any, array: Any, first: Any) -> Any:
    """The numbers of a flat array from any position on."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        pointer = context.get_value_type(signature.return_type).as_pointer()
        return builder.load(builder.bitcast(builder.gep(data, [arguments[1]]), pointer), align=1)

    return (_Lanes(array.dtype)(array, types.intp), emit) if array.layout == "C" else None


@intrinsic
def store(_: Any, array: Any, row: Any, values: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=1)

    return (types.void(array, types.intp, _Lanes(array.dtype)), emit) if array.layout == "C" else None


@intrinsic
def filled(_: Any, like: Any, number: Any) -> Any:
    """The number in every lane, in the type of the array `like`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        empty, word = context.get_value_type(signature.return_type)(None), ir.IntType(32)
        first = builder.insert_element(empty, arguments[1], word(0))
        return builder.shuffle_vector(first, empty, ir.VectorType(word, LANES)(None))

    return _Lanes(like.dtype)(like, like.dtype), emit


@intrinsic
def widened(_: Any, like: Any, values: Any) -> Any:
    """In the type of the array `like`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        convert = builder.uitofp if isinstance(like.dtype, types.Float) else builder.zext
        target = context.get_value_type(signature.return_type)
        return arguments[1] if like.dtype == values.dtype else convert(arguments[1], target)

    return _Lanes(like.dtype)(like, values), emit


@intrinsic
def top_bit(_: Any, values: Any) -> Any:
    """1 or 0."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.lshr(arguments[0], arguments[0].type([values.dtype.bitwidth - 1] * LANES))

    return values(values), emit


def _define(operation: Callable[..., Any], on_integers: str, on_floats: str = "") -> None:
    @intrinsic
    def apply(_: Any, a: Any, b: Any) -> Any:
        name = on_floats if isinstance(a.dtype, types.Float) else on_integers
        return a(a, a), lambda context, builder, signature, arguments: getattr(builder, name)(*arguments)

    overload(operation)(lambda a, b: (lambda a, b: apply(a, b)) if isinstance(a, _Lanes) else None)


_define(operator.add, "add", "fadd")
_define(operator.sub, "sub", "fsub")
_define(operator.mul, "mul", "fmul")
_define(operator.truediv, "udiv", "fdiv")
_define(operator.and_, "and_")
_define(operator.or_, "or_")
_define(operator.xor, "xor")


@intrinsic
def where_equal(_: Any, a: Any, b: Any, values: Any) -> Any:
    """`values` in the lanes where `a` equals `b`, and 0 in the others."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        equal = builder.icmp_unsigned("==", *arguments[:2])
        return builder.select(equal, arguments[2], arguments[2].type(None))

    return values(a, a, values), emit


def _larger(builder: Any, dtype: Any, a: Any, b: Any) -> Any:
    compare = builder.fcmp_ordered if isinstance(dtype, types.Float) else builder.icmp_signed
    return builder.select(compare(">", a, b), a, b)


@intrinsic
def larger(_: Any, a: Any, b: Any) -> Any:
    """Of floats or signed integers, as are the next two."""
    return a(a, a), lambda context, builder, signature, arguments: _larger(builder, a.dtype, *arguments)


@intrinsic
def largest(_: Any, values: Any) -> Any:
    """The one number."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        [rest], word = arguments, ir.IntType(32)
        while half := rest.type.count // 2:
            places = (ir.VectorType(word, half)([*range(first, first + half)]) for first in (0, half))
            rest = _larger(builder, values.dtype, *(builder.shuffle_vector(rest, rest, at) for at in places))
        return builder.extract_element(rest, word(0))

    return values.dtype(values), emit


@intrinsic
def where_at_least(_: Any, a: Any, b: Any, values: Any) -> Any:
    """`values` in the lanes where `a` is at least `b`, and 0 in the others."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        passes = builder.icmp_signed(">=", *arguments[:2])
        return builder.select(passes, arguments[2], arguments[2].type(None))

    return values(a, a, values), emit


@register_jitable  # type: ignore[untyped-decorator]
def aligned_zeros(shape: tuple[int, ...], dtype: Any) -> Any:
    """An array that starts a cache line. In any other, each load and store of lanes may straddle two."""
    size = 1
    for length in shape:
        size *= length
    room = np.zeros(size + _CACHE_LINE, dtype)
    first = -np.intp(room.ctypes.data) % _CACHE_LINE // room.itemsize
    return room[first : first + size].reshape(shape)
