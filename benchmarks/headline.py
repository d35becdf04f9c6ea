"""The headline figures, each beside what it is compared with, in one run.

    python -m benchmarks.headline DATA [--executable FOLDER] [--only PART]

It needs a display (`xvfb-run` will do), the `benchmark` extra and an otherwise idle machine. DATA
holds uci/nursery.arff and uci/adult-train.csv. FOLDER is where the build left its archive, such as
dist. Each part runs in a process of its own, and the window's single figures go to the standard
error.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.measuring import milliseconds, print_table

Row = tuple[str, str, str, str]  # what, GranApp's figure, the other side's, and their ratio


def _beside(what: str, ours: float, other: str, theirs: float) -> Row:
    times = f"{milliseconds(ours)} ms", f"{other}, {milliseconds(theirs)} ms"
    return what, *times, f"{theirs / ours:.{1 if theirs > 2 * ours else 2}f}×"


def _alone(what: str, figures: str) -> Row:
    return what, figures, "–", "–"


def predicting(args: argparse.Namespace) -> Iterator[Row]:
    from benchmarks.predicting import SHAPES, deep_times, file_times

    ours, theirs = file_times(shape := next(iter(SHAPES)))
    yield _beside(f"`granapp predict` on {shape}", ours, "pandas reading and writing", theirs)
    for interface, (ours, growing) in deep_times().items():
        yield _beside(f"`predict`, 2,000 levels deep, {interface}", ours, "growing it", growing)


def fitting(args: argparse.Namespace) -> Iterator[Row]:
    from benchmarks import workloads
    from benchmarks.fitting import PEERS, own_time, peer_times

    for name, make, depths in (
        ("N", workloads.nominal, (8, None)),
        ("F", workloads.numeric, (8, None)),
        ("90% missing", workloads.mostly_missing, (8,)),
    ):
        X, y = make()
        for depth in depths:
            ours, peers = own_time(X, y, depth), zip(peer_times(X, y, depth), PEERS, strict=True)
            theirs, fastest = min(peer for peer in peers if peer[0])
            yield _beside(f"ID3 on {name}, depth {depth or 'unlimited'}", ours, fastest, theirs)


def launching(args: argparse.Namespace) -> Iterator[Row]:
    from benchmarks.launching import launches

    first, later = launches()
    yield _alone(
        "From source with an empty kernel cache: first tree / Why / score / all kernels",
        " / ".join(f"{first[name]:.1f}" for name in ("tree", "why", "score", "all")) + " s",
    )
    figures = "{window:.2f} / {tree:.2f} s".format(**later)
    yield _alone("From source, later: window / first tree", figures)


def window(args: argparse.Namespace) -> Iterator[Row]:
    from benchmarks.window import measure

    figures: dict[str, list[tuple[float, str]]] = {}
    for kind, what, taken in measure(args.data, ("auto", "sliders", "large")):
        print(f"{kind}, {what}: {taken:,.0f} ms", file=sys.stderr)
        figures.setdefault(kind, []).append((taken, what))
    auto = " / ".join(f"{taken / 1000:.2f}" for taken, _ in figures["Auto"])
    yield _alone("Auto's tree / its score in the window, on adult", f"{auto} s")
    for kind, title in (("Slider", "Slider to repaint"), ("Stall", "Stall"), ("Cancel", "Cancel")):
        taken, what = max(figures[kind])
        yield _alone(f"{title}, the worst of {len(figures[kind])}", f"{taken:,.0f} ms ({what})")


def executable(args: argparse.Namespace) -> Iterator[Row]:
    from benchmarks.executable import measure

    if args.archive:
        figures = "{download:.0f} MB / {window:.2f} s / {tree:.2f} s".format(
            **measure(args.archive)
        )
        yield _alone("The executable: download / window / first tree", figures)


PARTS = {part.__name__: part for part in (predicting, fitting, window, launching, executable)}


def _listed(part: Callable[..., Iterator[Row]], args: argparse.Namespace) -> list[Row]:
    return list(part(args))


def _rows(args: argparse.Namespace) -> Iterator[Row]:
    for name in args.only or PARTS:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            yield from process.submit(_listed, PARTS[name], args).result()


def main() -> None:
    from bundling.archive import archive_name

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--executable", type=Path, metavar="FOLDER")
    parser.add_argument("--only", action="extend", nargs="+", choices=PARTS)
    args = parser.parse_args()
    args.archive = args.executable and args.executable / archive_name()
    if args.archive and not args.archive.is_file():
        parser.error(f"there is no {args.archive}")
    if "executable" in (args.only or ()) and not args.archive:
        parser.error("--only executable needs --executable")
    print_table("Side by side", ("What", "GranApp", "Beside", "Times as fast"), _rows(args))


if __name__ == "__main__":
    main()
