"""How glibc's malloc trades memory for time. Elsewhere than on Linux, nothing is set."""

import ctypes
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def set_malloc_limits(largest_from_heap: int, most_kept: int, most_heaps: int = 0) -> None:
    """Larger blocks are mapped, and go back to the system as soon as they are freed."""
    if sys.platform == "linux":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, largest_from_heap)
        mallopt(_M_TRIM_THRESHOLD, most_kept)
        if most_heaps:
            mallopt(_M_ARENA_MAX, most_heaps)
