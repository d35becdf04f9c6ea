import numpy as np
import pytest

from granapp.engine.runtime.struct import address_of, new_room


@pytest.mark.parametrize("dtype", [np.int32, np.float64])
@pytest.mark.parametrize(("count", "alignment"), [(3, 4), (5000, 64), (300_001, 1 << 21)])
def test_room_is_as_long_as_asked_and_aligned_by_its_size(dtype, count, alignment):
    room = new_room(count, dtype)
    assert (room.shape, room.dtype) == ((count,), dtype)
    assert address_of(room) % alignment == 0
