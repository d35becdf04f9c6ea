#!/usr/bin/env bash
# Builds the Windows executable on Linux, under wine, and runs its smoke test there.
#
#     bash bundling/wine.sh [--one-file]
#
# It needs wine (64-bit), xvfb-run, ld, micromamba and a Python with pip. Its Windows Python is kept in
# WINE_WORK (default: build/wine).
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(realpath -m "${WINE_WORK:-build/wine}")
python=$work/python
export WINEPREFIX=$work/prefix WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe=" LC_ALL=C.UTF-8

if [ ! -e "$python/python.exe" ]; then
    micromamba create --yes --quiet --prefix "$python" --platform win-64 -c conda-forge python=3.11
    rm -rf "${python:?}/lib" "${python:?}/bin" # wine would confuse lib with Lib
fi

if [ ! -e "$WINEPREFIX" ]; then
    wineboot --init
    wine winecfg -v win10
    wineserver --wait
    # wine 8's own C runtime lacks functions that NumPy calls.
    cp "$python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32/"
    wine reg add 'HKCU\Software\Wine\DllOverrides' /v ucrtbase /d native,builtin /f
fi

# Rust code asks this part of Windows 10 for random bytes. wine 8 has the function by an older name.
random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [ ! -e "$random" ]; then
    printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$work/random.def"
    ld -m i386pep --dll --entry 0 "$work/random.def" -o "$random"
fi

if ! cmp --silent pyproject.toml "$work/installed.toml"; then
    python3 -c '
import tomllib
project = tomllib.load(open("pyproject.toml", "rb"))["project"]
print(*project["dependencies"], *project["optional-dependencies"]["build"], sep="\n")
' >"$work/requirements.txt"
    rm -rf "$python/Lib/site-packages"
    # pip reads markers for Linux, so what only Windows needs is named here. Later releases of Qt
    # need Windows' ICU library, which wine 8 lacks.
    python3 -m pip install --quiet --target "$python/Lib/site-packages" --only-binary :all: \
        --platform win_amd64 --python-version 3.11 --requirement "$work/requirements.txt" \
        colorama pefile pywin32-ctypes tzdata 'PySide6-Essentials==6.9.3'
    cp pyproject.toml "$work/installed.toml"
fi

# wine's desktop process inherits the pipes of whatever starts it, and whoever reads them would wait
# for ever. So Notepad starts it. Python under wine needs pipes for its own standard streams.
windows_python() {
    xvfb-run --auto-servernum --server-args="-screen 0 1366x768x24" bash -o pipefail -c '
        trap "wineserver --kill; wineserver --wait" EXIT
        wine notepad </dev/null &>/dev/null &
        sleep 5
        true | wine "$@" 2>&1 | cat
    ' - "$python/python.exe" -X utf8 "$@"
}
export WINEPATH="Z:$python/Library/bin"
windows_python -m PyInstaller --noconfirm --log-level WARN --workpath "Z:$work/build" \
    --distpath dist/windows build_spec.spec -- "$@"
archives=(dist/windows/*"$([ "${1:-}" = --one-file ] && echo one-file || echo x86_64)".zip)
windows_python -m bundling.smoke "${archives[-1]}"
