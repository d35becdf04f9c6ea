"""What goes into the executable, and what stays out."""

import re
import sys
import tomllib
from importlib import metadata
from pathlib import Path, PurePath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bundling import ROOT
from granapp.exports.embedding import SOURCES

Entry = tuple[str, str, str]  # A PyInstaller TOC entry: destination, source and type.

_UNUSED_MODULES = (
    *("_hashlib", "_ssl", "curses", "readline", "sqlite3", "tkinter"),
    *("numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool", "PySide6.QtNetwork"),
)
_UNUSED_FILES = re.compile(
    r"""
    /plugins/(egldeviceintegrations|generic|networkinformation|tls)/
    | /plugins/imageformats/(?!(lib)?qsvg)
    | /plugins/platforms/(?!(lib)?q(cocoa|offscreen|wayland|windows|xcb))
    | Qt6?(EglFS|EglFs|Network|Pdf|Qml|Quick|VirtualKeyboard) | virtualkeyboard | opengl32sw
    | PySide6/(Qt/)?translations/(?!qtbase_zh_CN)
    | ^pyqtgraph/examples/
    """,
    re.VERBOSE,
)
# Of Linux's own libraries, those that a desktop may lack. Copies of the others (GL, fontconfig,
# GLib, the C++ runtime) would clash with the user's drivers, fonts and themes.
_CARRIED_LIBRARIES = re.compile(r"lib(bz2|expat|ffi|lzma|python|xcb-|xkbcommon)")


def dependencies() -> dict[str, metadata.Distribution]:
    """The installed packages that GranApp needs in order to run, directly or not."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    found: dict[str, metadata.Distribution] = {}
    waiting = list(project["dependencies"])
    while waiting:
        wanted = Requirement(waiting.pop())
        name = canonicalize_name(wanted.name)
        if name not in found and (not wanted.marker or wanted.marker.evaluate({"extra": ""})):
            found[name] = metadata.distribution(name)
            waiting += found[name].requires or ()
    return dict(sorted(found.items()))


def own_modules() -> list[str]:
    """List every GranApp module, because commands, strategies and views are imported by name."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in (ROOT / "granapp").rglob("*.py"))
    return sorted(".".join(path.parts).removesuffix(".__init__") for path in paths)


def excluded_modules() -> list[str]:
    """pandas and numba would pull in SciPy and the like, just because they are installed."""
    needed = {*dependencies(), "granapp"}
    strangers = [
        module
        for module, packages in metadata.packages_distributions().items()
        if module.isidentifier() and needed.isdisjoint(map(canonicalize_name, packages))
    ]
    return sorted({*strangers, *_UNUSED_MODULES} - {"__pycache__"})


def data_files(kernels: Path) -> list[tuple[str, str]]:
    # The kernel cache is keyed by a hash of the source, so the source files are bundled too.
    # Exported Python copies from the source of the cell readers.
    sources = sorted({*(ROOT / "granapp" / "engine").rglob("*.py"), *SOURCES})
    return [
        (str(ROOT / "docs"), "granapp/docs"),
        (str(ROOT / "resources"), "granapp/resources"),
        (str(kernels), "granapp/engine/runtime/compiled"),
        *((str(path), str(path.parent.relative_to(ROOT))) for path in sources),
    ]


def is_system_library(entry: Entry) -> bool:
    place, source, kind = entry
    is_outside = source.startswith(("/lib", "/usr/lib")) and "/" not in place
    return sys.platform == "linux" and kind == "BINARY" and is_outside


def trimmed(entries: list[Entry]) -> list[Entry]:
    def is_wanted(entry: Entry) -> bool:
        if is_system_library(entry):
            return bool(_CARRIED_LIBRARIES.match(entry[0]))
        return not _UNUSED_FILES.search(PurePath(entry[0]).as_posix())

    return list(filter(is_wanted, entries))
