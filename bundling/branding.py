"""The icon, the version and the kinds of file, in the forms that Windows and macOS want."""

import sys
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from granapp import __version__
from granapp.project.document import PROJECT_SUFFIX
from granapp.resource_files import resource
from granapp.tables.origin import TABLE_ENDINGS

ICON = resource("icons", "granapp.svg")


def write_icon(folder: Path) -> str | None:
    """A Linux executable holds no icon; there the window sets it."""
    ending = {"win32": ".ico", "darwin": ".icns"}.get(sys.platform)
    if ending is None:
        return None
    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(256, 256))
    path = str(folder / f"granapp{ending}")
    if not reader.read().save(path):
        sys.exit(f"Cannot write {path}.")
    return path


def mac_info() -> dict[str, Any]:
    """What Info.plist tells Finder: GranApp owns its projects, and can also open tables."""

    def kind(name: str, role: str, rank: str, endings: tuple[str, ...]) -> dict[str, Any]:
        return {
            "CFBundleTypeName": name,
            "CFBundleTypeRole": role,
            "LSHandlerRank": rank,
            "CFBundleTypeExtensions": [ending.removeprefix(".") for ending in endings],
        }

    return {
        "CFBundleDocumentTypes": [
            kind("GranApp project", "Editor", "Owner", (PROJECT_SUFFIX,)),
            kind("Table or tree", "Viewer", "Alternate", TABLE_ENDINGS),
        ]
    }


def windows_version() -> Any:
    """What Explorer shows under Properties."""
    if sys.platform != "win32":
        return None
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")[:3]), 0)
    texts = {
        "ProductName": "GranApp",
        "FileDescription": "GranApp",
        "ProductVersion": __version__,
        "FileVersion": __version__,
    }
    strings = [info.StringStruct(name, text) for name, text in texts.items()]
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [
            # US English, Unicode
            info.StringFileInfo([info.StringTable("040904B0", strings)]),
            info.VarFileInfo([info.VarStruct("Translation", [0x0409, 1200])]),
        ],
    )
