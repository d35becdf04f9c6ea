import numpy as np
import pytest

from granapp.engine.arrays import Longs
from granapp.engine.runtime import kernel_cache, linking
from granapp.engine.runtime.jit import kernel
from granapp.engine.runtime.machine import shift


@pytest.fixture
def define(tmp_path, monkeypatch):
    """Gives a kernel and its part, as a new process would define them."""
    monkeypatch.setenv("GRANAPP_KERNEL_CACHE", str(tmp_path))
    monkeypatch.setattr(kernel_cache, "_source_stamp", lambda module: [])
    monkeypatch.setattr(linking, "PARTS", [])

    def define():
        @linking.linked
        def scaled_ends(numbers: Longs, count: int, factor: float) -> tuple[float, float]:
            return factor * numbers[0], factor * numbers[count - 1]

        @kernel
        def doubled_ends(numbers):
            return scaled_ends(shift(numbers, 0), len(numbers), 2)

        return doubled_ends, linking.PARTS[-1]

    return define


def test_a_kernel_and_its_part_find_each_other_compiled_in_either_order_or_cached(define):
    numbers = np.array([3, 5, 7], np.int64)
    caller, part = define()
    caller.compile((caller.typeof_pyval(numbers),))
    assert not part.kernel.signatures
    linking.link_parts()
    assert caller(numbers) == (6.0, 14.0)

    caller, part = define()
    linking.link_parts()
    assert caller(numbers) == (6.0, 14.0)
    assert caller.stats.cache_hits
    assert part.kernel.stats.cache_hits
