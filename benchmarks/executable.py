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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", nargs="?", type=Path, default=DEFAULT_ARCHIVE)
    archive = parser.parse_args().archive
    seconds: dict[str, list[float]] = {"window": [], "tree": []}
    with installed(archive) as app:
        files = [path for path in app.folder.rglob("*") if not path.is_dir()]
        unpacked = sum(path.lstat().st_size for path in files)
        for _ in range(LAUNCHES):
            start = time.time()
            for name, moment in app.self_check()["moments"].items():
                seconds[name].append(moment - start)
        assert not list(app.kernel_cache.iterdir())
    window, tree = (f"{statistics.median(times):.2f} s" for times in seconds.values())
    rows = [
        ("Download", f"{archive.stat().st_size / 1e6:.0f} MB", "150 MB"),
        ("Unpacked", f"{unpacked / 1e6:.0f} MB", ""),
        (f"Launch to window, median of {LAUNCHES}", window, "0.5 s"),
        (f"Launch to tic-tac-toe's tree, median of {LAUNCHES}", tree, "2 s"),
    ]
    print_table(archive.name, ("", "Measured", "Target"), rows)


if __name__ == "__main__":
    main()
