"""Reading and writing the members of a project's archive. No size that it states is trusted."""

import json
import math
import zipfile
from typing import Any

import numpy as np

from granapp.tables.limits import check_unpacked_size

_PATHS = ("path", "location")  # a file's name need not be valid Unicode


def check_sizes(archive: zipfile.ZipFile) -> None:
    members = archive.infolist()
    check_unpacked_size(max(member.file_size for member in members))
    if any(member.header_offset + member.compress_size > archive.start_dir for member in members):
        raise zipfile.BadZipFile


def parsed(content: bytes) -> Any:
    """JSON can spell half of a surrogate pair, which could never be written out again."""
    document = json.loads(content)
    return _mended(document) if b"\\ud" in content.lower() or not content.isascii() else document


def _mended(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: x if key in _PATHS else _mended(x) for key, x in value.items()}
    if isinstance(value, list):
        return list(map(_mended, value))
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def write_array(archive: zipfile.ZipFile, name: str, array: np.ndarray) -> None:
    with archive.open(name, "w", force_zip64=True) as member:
        np.lib.format.write_array(member, array, (1, 0), allow_pickle=False)


def read_array(archive: zipfile.ZipFile, name: str) -> np.ndarray:
    with archive.open(name) as member:
        np.lib.format.read_magic(member)
        shape, _, dtype = np.lib.format.read_array_header_1_0(member)
        if math.prod(shape) * max(dtype.itemsize, 1) > archive.getinfo(name).file_size:
            raise EOFError(name)
        member.seek(0)
        return np.lib.format.read_array(member, allow_pickle=False)
