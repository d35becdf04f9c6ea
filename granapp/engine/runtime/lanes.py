"""Eight 64-bit words as one value, so that a kernel handles eight granules in each step.

Lanes take `& | ^ + << >>` with other lanes or with an integer; `>>` shifts zeros in. LLVM turns
them into AVX-512, AVX2, SSE or NEON instructions, whichever the CPU has.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

from granapp.engine.runtime.machine import broadcast

LANES = 8
_VECTOR = ir.VectorType(ir.IntType(64), LANES)


class _LanesType(types.Type):
    pass


_lanes = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


class _Operation(AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        if args[0] != _lanes:
            return None
        return _lanes(_lanes, _lanes if args[1] == _lanes else types.int64)


def _define(function: Any, instruction: str) -> None:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        right = args[1] if signature.args[1] == _lanes else broadcast(builder, args[1], LANES)
        return getattr(builder, instruction)(args[0], right)

    infer_global(function)(_Operation)
    lower_builtin(function, _LanesType, _LanesType)(generate)
    lower_builtin(function, _LanesType, types.Integer)(generate)


_define(operator.and_, "and_")
_define(operator.or_, "or_")
_define(operator.xor, "xor")
_define(operator.add, "add")
_define(operator.lshift, "shl")
_define(operator.rshift, "lshr")


def _vector_at(builder: Any, words: Any, place: Any) -> Any:
    return builder.bitcast(builder.gep(words, [place]), _VECTOR.as_pointer())


@intrinsic
def load_lanes(_: Any, words: Any, place: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_vector_at(builder, *args), align=8)

    return _lanes(words, types.int64), generate


@intrinsic
def store_lanes(_: Any, words: Any, place: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _vector_at(builder, args[0], args[1]), align=8)

    return types.void(words, types.int64, _lanes), generate


@intrinsic
def popcount_lanes(_: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        function_type = ir.FunctionType(_VECTOR, [_VECTOR])
        name = f"llvm.ctpop.v{LANES}i64"
        return builder.call(
            cgutils.get_or_insert_function(builder.module, function_type, name), args
        )

    return _lanes(_lanes), generate


@intrinsic
def nonzero_lanes(_: Any, lanes: Any) -> Any:
    """A number whose bit i says whether lane i is other than 0."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        flags = builder.icmp_signed("!=", args[0], _VECTOR(None))
        return builder.zext(builder.bitcast(flags, ir.IntType(LANES)), ir.IntType(64))

    return types.int64(_lanes), generate


@intrinsic
def add_pair(_: Any, pairs: Any, place: Any, first: Any, second: Any) -> Any:
    """Add to both words of the pair at a place, in one instruction."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pair_type = ir.VectorType(ir.IntType(64), 2)
        address = builder.gep(builder.bitcast(args[0], pair_type.as_pointer()), [args[1]])
        added = builder.insert_element(broadcast(builder, args[2], 2), args[3], ir.IntType(32)(1))
        builder.store(builder.add(builder.load(address, align=8), added), address, align=8)

    return types.void(pairs, types.int64, types.int64, types.int64), generate
