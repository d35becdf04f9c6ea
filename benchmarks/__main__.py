"""Runs every benchmark behind docs/performance.md, each in a process of its own.

    python -m benchmarks DATA

It needs Linux, a display (`xvfb-run` will do), the `benchmark` extra and an otherwise idle machine.
"""

import argparse
import subprocess
import sys

ALL = (
    "fitting",
    "predicting",
    "features",
    "kernels",
    "reading",
    "preparing",
    "comparing",
    "launching",
    "window",
    "canvas",
    "accuracy",
    "quality",
    "optimal",
    "suggesting",
    "costs",
)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data")
data = parser.parse_args().data
for name in ALL:
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", data], check=True)
