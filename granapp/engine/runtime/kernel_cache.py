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
import time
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
from numba.core.registry import cpu_target

_ENGINE = Path(__file__).parent.parent
# An executable carries its kernels here, compiled when it was built.
SHIPPED_FOLDER = _ENGINE / "runtime" / "compiled"
_IMPORT = re.compile(r"^from granapp\.engine\.?([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
# A kernel, or the scratch file of one. The user may have chosen a folder that holds other files.
_OWN_FILE = re.compile(r"\w+-[0-9a-f]{20}\.(bin|[0-9a-f]{8})")
# Several installations, or CPUs that share a home folder, each need their own version of a kernel.
_MOST_VERSIONS = 8
_UNUSED_SECONDS = 60 * 24 * 3600


def user_folder() -> Path:
    chosen = os.environ.get("GRANAPP_KERNEL_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("GranApp", False) / "kernels"


def _source_file(module: str) -> Path:
    path = _ENGINE.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


@cache
def _hash_and_imports(module: str) -> tuple[str, list[str]]:
    source = _source_file(module).read_text(encoding="utf-8")
    imported = []
    for origin, names in _IMPORT.findall(source):
        submodules = (f"{origin}.{name}" for name in re.findall(r"\w+", names))
        is_package = _source_file(origin).name == "__init__.py"
        imported += [origin, *(m for m in submodules if is_package and _source_file(m).exists())]
    return hashlib.sha256(source.encode()).hexdigest(), imported


def _source_stamp(module: str) -> list[str]:
    """The hashes of an engine module and of all that it imports from the engine, at any remove."""
    hashes, waiting = {}, [module]
    while waiting:
        if (name := waiting.pop()) not in hashes:
            hashes[name], imported = _hash_and_imports(name)
            waiting += imported
    return sorted(hashes.values())


def _file_name(name: str, key: object, codegen: Any) -> str:
    machine = codegen.magic_tuple(), numba.__version__, sys.version_info[:2]  # with the CPU
    return f"{name}-{hashlib.sha256(repr((key, machine)).encode()).hexdigest()[:20]}.bin"


def completion_mark() -> Path:
    """A file that is there once every kernel of this source is cached for this machine."""
    sources = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(_ENGINE.rglob("*.py"))))
    codegen = cpu_target.target_context.codegen()
    return user_folder() / _file_name("complete", sources.hexdigest(), codegen)


def _evict(folder: Path, kernel: str) -> None:
    """Delete the oldest versions of a kernel, and every kernel that has long been unused."""
    used = {p: p.stat().st_mtime for p in folder.iterdir() if _OWN_FILE.fullmatch(p.name)}
    versions = sorted((p for p in used if p.match(f"{kernel}-*.bin")), key=used.__getitem__)
    unused = [path for path, when in used.items() if when < time.time() - _UNUSED_SECONDS]
    for path in (*versions[:-_MOST_VERSIONS], *unused):
        path.unlink(missing_ok=True)


class KernelCache(NullCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        self._module = function.__module__.removeprefix("granapp.engine.")
        self._name = function.__name__

    def file_name(self, signature: Any, codegen: Any) -> str:
        arguments = getattr(signature, "args", signature)  # it may name the result's type too
        # Compiled code imports its module by name.
        key = self._module, _source_stamp(self._module), str(arguments)
        return _file_name(self._name, key, codegen)

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba would load its whole compiler here. Code that allocates nothing needs none of it.
        name = self.file_name(signature, context.codegen())
        for folder in (SHIPPED_FOLDER, user_folder()):
            # zlib's checksum finds damage. These are GranApp's own files, never ones a user opens.
            with suppress(OSError, zlib.error):
                parts = pickle.loads(zlib.decompress((folder / name).read_bytes()))
                with suppress(OSError):
                    os.utime(user_folder() / name)  # marks it as used
                return CompileResult._rebuild(context, *parts)
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        path = user_folder() / self.file_name(signature, compiled.codegen)
        scratch = path.with_suffix(f".{secrets.token_hex(4)}")
        with suppress(OSError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            scratch.write_bytes(zlib.compress(numba.core.serialize.dumps(compiled._reduce())))
            scratch.replace(path)
            _evict(path.parent, self._name)
