"""The executable's size, and how soon a very first launch shows its window and a tree.

    python -m benchmarks.executable [ARCHIVE]

Build it first. It needs a display; `xvfb-run` will do. Times are wall-clock. Every launch is a
first one, with no settings and no cached kernels, but the files are in the system's disk cache.
"""

import argparse
import statistics
import time
from pathlib import Path

from benchmarks.measuring import print_table
from bundling.archive import DEFAULT_ARCHIVE
from bundling.installation import installed

LAUNCHES = 5


def measure(archive: Path) -> dict[str, float]:
    """The download and the unpacked folder in MB, and the median seconds to the window and tree."""
    seconds: dict[str, list[float]] = {"window": [], "tree": []}
    with installed(archive) as app:
        files = [path for path in app.folder.rglob("*") if not path.is_dir()]
        unpacked = sum(path.lstat().st_size for path in files)
        for _ in range(LAUNCHES):
            start = time.time()
            for name, moment in app.self_check("--self-check-launch")["moments"].items():
                seconds[name].append(moment - start)
        assert not list(app.kernel_cache.iterdir())
    sizes = {"download": archive.stat().st_size / 1e6, "unpacked": unpacked / 1e6}
    return sizes | {name: statistics.median(times) for name, times in seconds.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", nargs="?", type=Path, default=DEFAULT_ARCHIVE)
    archive = parser.parse_args().archive
    figures = measure(archive)
    rows = [
        ("Download", f"{figures['download']:.0f} MB"),
        ("Unpacked", f"{figures['unpacked']:.0f} MB"),
        (f"Launch to window, median of {LAUNCHES}", f"{figures['window']:.2f} s"),
        (f"Launch to tic-tac-toe's tree, median of {LAUNCHES}", f"{figures['tree']:.2f} s"),
    ]
    print_table(archive.name, ("", "Measured"), rows)


if __name__ == "__main__":
    main()
