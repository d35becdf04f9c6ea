"""Catches a kernel that writes past a buffer, or whose result depends on memory it never set."""

import sys
from contextlib import contextmanager

import numpy as np

from granapp.engine.runtime.struct import Struct

_GUARD = 256  # bytes on either side
_MARK = 0xA5
_MOST_POISONED = 1 << 20  # bytes; a larger buffer is mostly address space


class GuardedNumpy:
    def __init__(self):
        self.guards = []

    def __getattr__(self, name):
        return getattr(np, name)

    def zeros(self, shape, dtype=float):
        size = int(np.prod(shape)) * np.dtype(dtype).itemsize
        memory = np.zeros(size + 2 * _GUARD, np.uint8)
        for guard in (memory[:_GUARD], memory[-_GUARD:]):
            guard[:] = _MARK
            self.guards.append(guard)
        return memory[_GUARD:-_GUARD].view(dtype).reshape(shape)

    def empty(self, shape, dtype=float):
        array = self.zeros(shape, dtype)
        array.reshape(-1).view(np.uint8)[:_MOST_POISONED] = _MARK
        return array

    def new_room(self, count, dtype=np.int64):
        return self.empty(count, dtype)

    def empty_like(self, array):
        return self.empty(array.shape, array.dtype)


@contextmanager
def guarded_buffers(monkeypatch):
    guarded = GuardedNumpy()

    def allocate(struct, **lengths):
        for name, length in lengths.items():
            dtype = struct._numba_type_.fields[name].dtype.name
            setattr(struct, name, guarded.empty(length, np.int64).view(dtype))

    monkeypatch.setattr(Struct, "allocate", allocate)
    for name, module in list(sys.modules.items()):
        if name.startswith("granapp.engine.") and "kernels" not in name and ".runtime" not in name:
            for attribute, stand_in in (("np", guarded), ("new_room", guarded.new_room)):
                if hasattr(module, attribute):
                    monkeypatch.setattr(module, attribute, stand_in)
    yield
    assert all((guard == _MARK).all() for guard in guarded.guards)
