"""A record of numbers and buffers that a kernel receives as one pointer.

    class Sums(Struct):
        n: int
        values: Floats

Python sets arrays as fields and the struct keeps them alive. A kernel sees each as a bare pointer:
it can index it, flat and unchecked, but has no length or slices (pass booleans as uint8). Both
sides can read and set the numbers. This compiles and calls far faster than dozens of arrays.
"""

import ctypes
import typing
from typing import Any, ClassVar

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import (
    NativeValue,
    intrinsic,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    unbox,
)

_SLOTS = ir.IntType(64).as_pointer()
_CACHE_LINE, _HUGE_PAGE = 64, 1 << 21
_FEWEST_ALIGNED = 1 << 12
_PLAIN_TYPES = {int: types.int64, float: types.float64, None: types.none}


class _StructType(types.Type):
    def __init__(self, name: str, fields: dict[str, Any]) -> None:
        self.fields = fields
        super().__init__(name)


register_model(_StructType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _SLOTS))


@infer_getattr
class _Fields(AttributeTemplate):
    key = _StructType

    def generic_resolve(self, struct_type: _StructType, name: str) -> Any:
        return struct_type.fields.get(name)


def _slot(context: Any, builder: Any, struct_type: _StructType, struct: Any, name: str) -> Any:
    slot = builder.gep(struct, [ir.IntType(64)(list(struct_type.fields).index(name))])
    return builder.bitcast(slot, context.get_value_type(struct_type.fields[name]).as_pointer())


@lower_getattr_generic(_StructType)
def _get_field(context: Any, builder: Any, struct_type: Any, struct: Any, name: str) -> Any:
    return builder.load(_slot(context, builder, struct_type, struct, name))


@lower_setattr_generic(_StructType)
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    struct_type, value_type = signature.args
    value = context.cast(builder, args[1], value_type, struct_type.fields[name])
    builder.store(value, _slot(context, builder, struct_type, args[0], name))


@unbox(_StructType)
def _unbox(struct_type: Any, struct: Any, c: Any) -> Any:
    address = c.pyapi.object_getattr_string(struct, "address")
    slots = c.builder.bitcast(c.pyapi.long_as_voidptr(address), _SLOTS)
    c.pyapi.decref(address)
    return NativeValue(slots)


def address_of(array: np.ndarray) -> int:
    if array.size and array.flags.writeable:
        # Three times as fast as `array.ctypes`, which matters on small tables.
        return ctypes.addressof(ctypes.c_char.from_buffer(array))  # type: ignore[arg-type]
    assert array.flags.c_contiguous
    return array.ctypes.data


def new_room(count: int, dtype: type = np.int64) -> np.ndarray:
    """Uninitialised items. Many begin on a cache line, so that no lanes straddle two, and very many
    on a huge page, which NumPy asks Linux for: one page fault then does the work of 512."""
    if count < _FEWEST_ALIGNED:
        return np.empty(count, dtype)
    item = np.dtype(dtype).itemsize
    unit = _HUGE_PAGE if count * item >= _HUGE_PAGE // 2 else _CACHE_LINE
    room: np.ndarray = np.empty(count + 2 * unit // item, dtype)
    return room[-address_of(room) % unit // item :][:count]


def compiled_type(annotation: Any) -> Any:
    """numba's type for the annotation of a field or a parameter. An array is a bare pointer."""
    members = typing.get_args(annotation)
    if not members:
        return _PLAIN_TYPES.get(annotation) or annotation._numba_type_
    if typing.get_origin(annotation) is tuple:
        return types.Tuple.from_types([compiled_type(member) for member in members])
    item = (typing.get_args(members[-1]) or members)[-1]  # np.int32 for NDArray[np.int32]
    return types.CPointer(numba.from_dtype(np.dtype(item)))


class _Number:
    def __init__(self, slot: int, view: str) -> None:
        self._slot, self._view = slot, view

    def __get__(self, struct: "Struct", owner: type) -> Any:
        return struct.__dict__[self._view][self._slot]

    def __set__(self, struct: "Struct", value: Any) -> None:
        struct.__dict__[self._view][self._slot] = value


class _Reference:
    """A field that holds an array or a struct. With no `__get__`, Python reads back the object."""

    def __init__(self, slot: int, name: str, dtype: np.dtype | None) -> None:
        self._slot, self._name, self._dtype = slot, name, dtype

    def __set__(self, struct: "Struct", value: Any) -> None:
        if self._dtype is None:
            address = value.address
        else:
            assert value.dtype == self._dtype, self._name
            address = address_of(value)
        struct.__dict__[self._name] = value
        struct.slots[self._slot] = address


class Struct:
    size: ClassVar[int]  # in int64 slots
    _slot_of: ClassVar[dict[str, int]]
    _int_fields: ClassVar[set[str]]
    _numba_type_: ClassVar[_StructType]

    def __init_subclass__(cls) -> None:
        fields: dict[str, Any] = {}
        for slot, (name, annotation) in enumerate(cls.__annotations__.items()):
            field: _Number | _Reference
            fields[name] = kind = compiled_type(annotation)
            if annotation in (int, float):
                field = _Number(slot, "slots" if annotation is int else "_floats")
            else:
                is_array = isinstance(kind, types.CPointer)
                field = _Reference(slot, name, np.dtype(kind.dtype.name) if is_array else None)
            setattr(cls, name, field)
        cls.size = len(fields)
        cls._slot_of = {name: slot for slot, name in enumerate(fields)}
        cls._int_fields = {name for name, kind in fields.items() if kind == types.int64}
        cls._numba_type_ = _StructType(f"{cls.__module__}.{cls.__name__}", fields)

    def __init__(self, **fields: Any) -> None:
        """Fields that are not given start as 0."""
        memory = (ctypes.c_int64 * self.size)()
        self.address = ctypes.addressof(memory)
        view = memoryview(memory).cast("B")
        self.slots, self._floats = slots, _ = view.cast("q"), view.cast("d")
        int_fields, slot_of = self._int_fields, self._slot_of
        for name, value in fields.items():
            if name in int_fields:  # most are, and on a small table each call counts
                slots[slot_of[name]] = value
            else:
                assert name in slot_of, name
                setattr(self, name, value)

    def allocate(self, **lengths: int) -> None:
        """Give array fields uninitialised room in one allocation, each on its own cache line.

        Lengths count 8 bytes each, whatever the field's type. Python cannot read these fields
        back, except through `read`.
        """
        memory = new_room(sum(lengths.values()) + 8 * len(lengths))
        address = address_of(memory)
        self.keep(memory)
        for name, length in lengths.items():
            address += -address % 64
            self.slots[self._slot_of[name]] = address
            address += 8 * length

    def read(self, name: str, length: int) -> np.ndarray:
        """A copy of the first items that an array field points at."""
        dtype = np.dtype(self._numba_type_.fields[name].dtype.name)
        items = ctypes.string_at(self.slots[self._slot_of[name]], length * dtype.itemsize)
        return np.frombuffer(items, dtype)

    def keep(self, owner: object) -> None:
        """Keep alive something that a field only holds the address of."""
        self.__dict__.setdefault("_kept", []).append(owner)

    @classmethod
    def slot(cls, name: str) -> int:
        return cls._slot_of[name]

    @classmethod
    def stacked(cls) -> Any:
        """A function for kernels: `at(buffer, i)` is the i-th such struct in an int64 buffer."""

        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return builder.gep(args[0], [builder.mul(args[1], ir.IntType(64)(cls.size))])

        @intrinsic
        def at(_: Any, buffer: Any, place: Any) -> Any:
            return cls._numba_type_(buffer, types.int64), generate

        return at
