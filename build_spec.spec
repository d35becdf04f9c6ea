"""PyInstaller's recipe for the app and its archive: `python3 run.py build [--one-file]`."""

import argparse
import shutil
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF

sys.path.insert(0, CONF["specpath"])
from bundling import ROOT, archive, branding, contents, kernels, notices
from granapp import __version__

parser = argparse.ArgumentParser("run.py build")
parser.add_argument("--one-file", action="store_true", help="a single file, slower to start")
is_one_file = parser.parse_args().one_file
work, dist = Path(CONF["workpath"]), Path(CONF["distpath"])

print("Compiling the kernels", flush=True)
compiled = kernels.precompile(work)

print("Collecting the app", flush=True)
analysis = Analysis(
    [str(ROOT / "bundling" / "entry.py")],
    pathex=[str(ROOT)],
    hiddenimports=contents.own_modules(),
    excludes=contents.excluded_modules(),
    datas=contents.data_files(compiled),
)
files = contents.trimmed(analysis.binaries + analysis.datas)
notice = notices.write_notices(work, files)
files.append((notice.name, str(notice), "DATA"))
icon = branding.write_icon(work)
modules = PYZ(analysis.pure)

folder = dist / ("GranApp-one-file" if is_one_file else "GranApp")
is_app = sys.platform == "darwin" and not is_one_file
has_console = {archive.WINDOW_PROGRAM: False, archive.COMMAND_PROGRAM: not is_app}
programs = [
    EXE(
        modules,
        analysis.scripts,
        files if is_one_file else [],
        exclude_binaries=not is_one_file,
        name=name,
        console=console,
        icon=icon,
        version=branding.windows_version(),
    )
    for name, console in has_console.items()
]
if is_one_file:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for program in programs:
        shutil.move(program.name, folder)
else:
    collected = COLLECT(*programs, files, name=folder.name)
if is_app:
    folder = folder.with_suffix(".app")
    BUNDLE(collected, name=folder.name, icon=icon, version=__version__, info_plist=branding.mac_info())
else:
    shutil.copy(notice, folder)

download = dist / archive.archive_name(is_one_file)
print("Packing", flush=True)
archive.pack(folder, download)
print(f"Built {folder} and {download.name}, {download.stat().st_size / 1e6:.0f} MB")
