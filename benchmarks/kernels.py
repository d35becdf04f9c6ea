"""The kernels against the machine: instructions, bandwidth, older CPUs, 10M rows, compile time.

python -m benchmarks.kernels
"""

import os
import re
import resource
import subprocess
import sys
import tempfile
from collections import Counter

import numba
import numpy as np

from benchmarks import workloads
from benchmarks.measuring import best_time, seconds
from granapp import TreeClassifier
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.greedy.kernels.splitting import enter_node
from granapp.engine.growing.greedy.workspace import new_growth, new_root, new_scratch
from granapp.engine.model.encode import encode
from granapp.engine.model.rule import Rule
from granapp.engine.model.target import target_for
from granapp.engine.runtime.job import Job
from granapp.engine.runtime.linking import PARTS

COUNTING_INSTRUCTIONS = r"^\s+(vpopcntq|popcntq|v?pshufb|v?psadbw|cnt)\s"


def fit_time(X, y):
    model = TreeClassifier("id3", max_depth=8).fit(X, y)
    return best_time(lambda: model.fit(X, y))


def one_cpu():
    """Run with an empty cache, so that it compiles."""
    nominal, numeric = workloads.nominal(), workloads.numeric()
    compiling = seconds(lambda: TreeClassifier("id3").fit(*workloads.mixed(100)))
    assembly = "".join(code for part in PARTS for code in part.kernel.inspect_asm().values())
    found = Counter(re.findall(COUNTING_INSTRUCTIONS, assembly, re.MULTILINE))
    print(
        f"| {os.environ.get('NUMBA_CPU_NAME', 'this one')} | {', '.join(sorted(found))} "
        f"| {compiling:.1f} s | {fit_time(*nominal) * 1000:.0f} | {fit_time(*numeric) * 1000:.0f} |"
    )


def report_cpus():
    print("| Compiled for | Counts bits with | Compiling | N, depth 8 | F, depth 8 |")
    print("|---|---|--:|--:|--:|", flush=True)
    older = ["x86-64-v3", "x86-64-v2"] if os.uname().machine == "x86_64" else []
    for name in [None, *older]:
        chosen = {"NUMBA_CPU_NAME": name, "NUMBA_CPU_FEATURES": ""} if name else {}
        with tempfile.TemporaryDirectory() as cache:
            environment = os.environ | chosen | {"GRANAPP_KERNEL_CACHE": cache}
            subprocess.run(
                [sys.executable, "-m", __spec__.name, "one-cpu"], env=environment, check=True
            )


def peak_bytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


def report_scale():
    """First, so that no earlier peak hides this one."""
    small = workloads.nominal()
    small_time = fit_time(*small)
    X, y = workloads.nominal(10_000_000)
    with open("/proc/self/statm") as status:
        before = int(status.read().split()[1]) * resource.getpagesize()
    large_time = fit_time(X, y)
    print(
        f"N at 10M rows, depth 8: {large_time * 1000:.0f} ms, {large_time / small_time:.1f}× the "
        f"time at 1M; peak memory {(peak_bytes() - before) / 1e6:.0f} MB above the input.\n"
    )
    return X, y


def report_bandwidth(X, y):
    dataset = encode(X, y)
    settings, sample = settings_for("id3"), dataset.sample
    target = target_for(dataset, settings, sample)
    growth = new_growth(dataset, settings, Rule(), sample, target, Job())
    root = new_root(growth, sample.rows, Job())
    scratch = new_scratch(growth, root.n_rows)
    count = numba.njit(lambda scratch, root: enter_node(scratch, root))
    count(scratch, root)
    # The root reads each word of its block once for each class that has a row in it.
    n_bytes = root.n_pieces * growth.index.width * 8
    words = np.ones(n_bytes // 8, np.int64)
    counting = n_bytes / best_time(lambda: count(scratch, root)) / 1e9
    summing = n_bytes / best_time(words.sum) / 1e9
    print(
        f"One core counts that table's root at {counting:.0f} GB/s, and sums as many bytes of "
        f"plain integers from memory at {summing:.0f} GB/s.\n"
    )


if __name__ == "__main__":
    if sys.argv[1:] == ["one-cpu"]:
        one_cpu()
    else:
        report_bandwidth(*report_scale())
        report_cpus()
