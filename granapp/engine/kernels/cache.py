"""Keeps compiled kernels on disk.

numba's own cache misses a change to a kernel that the cached one calls, and raises where no folder
is writable. Here a file's name holds everything that its code depends on, and any miss, damage or
failure to write just means compiling in memory.
"""

import hashlib
import os
import pickle
import re
import secrets
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

_KERNELS = Path(__file__).parent
# An executable carries its kernels here, compiled when it was built.
SHIPPED_FOLDER = _KERNELS / "compiled"
_IMPORT = re.compile(rb"^from granapp\.engine\.([\w.]+) import", re.MULTILINE)


def user_folder() -> Path:
    chosen = os.environ.get("GRANAPP_KERNEL_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("GranApp", False) / "kernels"


@cache
def _source_stamp(module: str) -> str:
    """A hash of an engine module and, if it holds kernels, of the engine modules it imports."""
    path = _KERNELS.parent.joinpath(*module.split("."))
    source = (path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).read_bytes()
    imported = _IMPORT.findall(source) if module.startswith("kernels.") else []
    stamps = "".join(_source_stamp(name.decode()) for name in imported)
    return hashlib.sha256(source + stamps.encode()).hexdigest()


class KernelCache(NullCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        self._module = function.__module__.removeprefix("granapp.engine.")
        self._name = function.__name__

    def file_name(self, signature: Any, codegen: Any) -> str:
        key = (
            self._module,  # compiled code imports its module by name
            _source_stamp(self._module),
            str(signature),
            codegen.magic_tuple(),  # the CPU and its features
            numba.__version__,
            sys.version_info[:2],
        )
        return f"{self._name}-{hashlib.sha256(repr(key).encode()).hexdigest()[:20]}.bin"

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba would load its whole compiler here. Code that allocates nothing needs none of it.
        name = self.file_name(signature, context.codegen())
        for folder in (SHIPPED_FOLDER, user_folder()):
            # zlib's checksum finds damage. These are GranApp's own files, never ones a user opens.
            with suppress(OSError, zlib.error):
                parts = pickle.loads(zlib.decompress((folder / name).read_bytes()))
                return CompileResult._rebuild(context, *parts)
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        path = user_folder() / self.file_name(signature, compiled.codegen)
        scratch = path.with_suffix(f".{secrets.token_hex(4)}")
        with suppress(OSError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            scratch.write_bytes(zlib.compress(numba.core.serialize.dumps(compiled._reduce())))
            scratch.replace(path)
