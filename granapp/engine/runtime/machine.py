"""Single machine operations for kernels. LLVM picks the best instructions that the CPU has."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

WORD_BITS = 64
_INT64 = ir.IntType(64)


def _first_item(context: Any, builder: Any, buffer_type: Any, buffer: Any) -> Any:
    if isinstance(buffer_type, types.CPointer):
        return buffer
    return context.make_array(buffer_type)(context, builder, buffer).data


@intrinsic
def popcount(_: Any, word: Any) -> Any:
    """The number of set bits in a 64-bit word."""
    return types.int64(word), lambda context, builder, signature, args: builder.ctpop(args[0])


@intrinsic
def trailing_zeros(_: Any, word: Any) -> Any:
    """The place of the lowest set bit of a 64-bit word, which must not be 0."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.true_bit)

    return types.int64(word), generate


@intrinsic
def load_flag(_: Any, flag: Any) -> Any:
    """flag[0], an int64 that another thread sets. A plain read would be hoisted out of loops."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load_atomic(_first_item(context, builder, flag, args[0]), "monotonic", 8)

    return types.int64(flag), generate


@intrinsic
def fetch_add(_: Any, counter: Any, amount: Any) -> Any:
    """Add to counter[0] atomically, and return what it was."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = _first_item(context, builder, counter, args[0])
        return builder.atomic_rmw("add", first, args[1], "monotonic")

    return types.int64(counter, types.int64), generate


@intrinsic
def shift(_: Any, buffer: Any, items: Any) -> Any:
    """A pointer to buffer[items]: the kernels' `buffer[items:]`."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.gep(_first_item(context, builder, buffer, args[0]), [args[1]])

    return types.CPointer(buffer.dtype)(buffer, types.int64), generate


@intrinsic
def pointer(_: Any, address: Any, dtype: Any) -> Any:
    """An address, or another pointer, as a pointer to items of a numpy `dtype`."""
    result = types.CPointer(dtype.instance_type)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        convert = builder.bitcast if isinstance(address, types.CPointer) else builder.inttoptr
        return convert(args[0], context.get_value_type(result))

    return result(address, dtype), generate


@intrinsic
def is_same(_: Any, first: Any, second: Any) -> Any:
    """Whether two pointers of one type point at the same place."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.icmp_unsigned("==", *args)

    return types.boolean(first, first), generate


@intrinsic
def copy(_: Any, source: Any, destination: Any, items: Any) -> Any:
    """Copy between two pointers of one type. They may overlap."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        size = context.get_abi_sizeof(context.get_data_type(source.dtype))
        cgutils.raw_memmove(builder, args[1], args[0], args[2], size)

    return types.void(source, source, types.int64), generate


@intrinsic
def prefetch(_: Any, address: Any) -> Any:
    """Start to load a cache line. Any address or pointer will do."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        small = ir.IntType(32)
        function_type = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, small, small, small])
        function = cgutils.get_or_insert_function(builder.module, function_type, "llvm.prefetch.p0")
        for_reading, second_level, of_data = small(0), small(2), small(1)
        convert = builder.bitcast if isinstance(address, types.CPointer) else builder.inttoptr
        target = convert(args[0], cgutils.voidptr_t)
        builder.call(function, [target, for_reading, second_level, of_data])

    return types.void(address), generate


def broadcast(builder: Any, value: Any, count: int) -> Any:
    """For code generators: a vector of `count` copies of a value."""
    vector = ir.Constant(ir.VectorType(value.type, count), ir.Undefined)
    first = builder.insert_element(vector, value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, vector, ir.VectorType(ir.IntType(32), count)(None))


@intrinsic
def equal_bits(_: Any, cells: Any, value: Any) -> Any:
    """A word whose bit i says whether cells[i] == value, for 64 cells: one vector compare."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        item = context.get_data_type(cells.dtype)
        vector = ir.VectorType(item, WORD_BITS)
        loaded = builder.load(builder.bitcast(args[0], vector.as_pointer()), align=1)
        wanted = context.cast(builder, args[1], types.int64, cells.dtype)
        same = builder.icmp_signed("==", loaded, broadcast(builder, wanted, WORD_BITS))
        return builder.bitcast(same, _INT64)

    return types.int64(cells, types.int64), generate
