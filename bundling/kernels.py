"""Compiles the kernels for each tier, so that a first launch compiles nothing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from bundling import ROOT
from bundling.tiers import TIERS, environment_for


def precompile(work: Path) -> Path:
    """Return a folder of compiled kernels. A later build reuses those that have not changed."""
    shipped = work / "compiled"
    shutil.rmtree(shipped, ignore_errors=True)
    shipped.mkdir(parents=True)
    cache = {"GRANAPP_KERNEL_CACHE": str(work / "kernel-cache")}
    processes = [
        subprocess.Popen(
            [sys.executable, "-m", "bundling.workload", shipped],
            cwd=ROOT,
            env=os.environ | cache | environment_for(tier),
        )
        for tier in TIERS
    ]
    statuses = [process.wait() for process in processes]
    if any(statuses):
        sys.exit("The kernels could not be compiled.")
    return shipped
