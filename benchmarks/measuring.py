"""Timing and printing, for every benchmark."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best_time(work: Callable[[], object], allowance: float = 1.5) -> float:
    """The best of as many runs, up to 25, as start within the allowance of seconds."""
    times = [seconds(work)]
    while sum(times) < allowance and len(times) < 25:
        times.append(seconds(work))
    return min(times)


def run_command(*arguments: object) -> None:
    command = [sys.executable, "-m", "granapp", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)


def resident_megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def milliseconds(taken: float) -> str:
    return f"{taken * 1000:,.0f}" if taken >= 0.01 else f"{taken * 1000:.2g}"


def markdown_lines(headings: Iterable[object], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    headings = list(headings)
    yield f"| {' | '.join(map(str, headings))} |"
    yield f"|{'---|' * len(headings)}"
    for row in rows:
        yield f"| {' | '.join(map(str, row))} |"


def print_table(title: str, headings: Iterable[object], rows: Iterable[Iterable[object]]) -> None:
    print(f"\n### {title}\n")
    for line in markdown_lines(headings, rows):
        print(line, flush=True)
