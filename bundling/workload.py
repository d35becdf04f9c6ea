"""`python -m bundling.workload FOLDER` runs every kernel, and copies the compiled ones there."""

import pkgutil
import shutil
import sys
import tempfile
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import pandas as pd

from granapp import engine
from granapp.engine.growing.catalogue import STRATEGIES, settings_for
from granapp.engine.growing.greedy import granules, measures
from granapp.engine.growing.greedy.survey import survey
from granapp.engine.growing.grow import grow
from granapp.engine.model.encode import encode
from granapp.engine.model.predict import rows_at
from granapp.engine.model.settings import OPTIONS
from granapp.engine.runtime import threads
from granapp.engine.runtime.job import Job
from granapp.engine.runtime.kernel_cache import KernelCache, user_folder
from granapp.exports.sheets import Listed, Sheet, save_sheets


def use_every_kernel() -> None:
    random = np.random.default_rng(0)
    colour, size = random.choice(["red", "green", "blue"], 300), random.normal(size=300)
    labels = ((colour == "red") ^ (size > 0) ^ (random.random(300) < 0.1)).astype(str)
    dataset = encode(pd.DataFrame({"colour": colour, "size": size}), labels)
    for name, strategy in STRATEGIES.items():
        settings = settings_for(name, budget=0.5)
        grow(dataset, settings, dataset.sample.within(np.arange(300) > 30))
        if strategy.rule:
            survey(dataset, settings, strategy.rule)
    for method, _ in OPTIONS["prune"].choices:
        grow(dataset, settings_for("id3", prune=method))
    # Only threads that share a large node run column tasks.
    with mock.patch.object(threads, "_CORES", 2):
        large = pd.DataFrame(random.normal(size=(100_000, 5)))
        grow(encode(large, large[0] > 0), settings_for("id3"))
    granules.popcount(granules.pack(rows_at(grow(dataset, settings_for("id3")), dataset, 1)))
    grow(replace(dataset, weights=size**2), settings_for("id3"))
    numeric = replace(dataset.schema, target=dataset.schema.columns[1])
    grow(replace(dataset, schema=numeric, targets=size), settings_for("id3"))
    measures.impurity([1, 2])
    with tempfile.TemporaryDirectory() as folder:
        save_sheets([Sheet("", [("x", Listed(["a"]))], 1)], Path(folder, "x.csv"), Job(), None)
    measures.rescaled(0.5, 0, 1)
    measures.lookahead_value([0.1, 0.2, 0.3], 0.5)


def all_kernels() -> dict[str, Any]:
    found = {}
    for module in pkgutil.walk_packages(engine.__path__, f"{engine.__name__}."):
        for value in vars(import_module(module.name)).values():
            if isinstance(getattr(value, "_cache", None), KernelCache):
                found[f"{value.__module__}.{value.__name__}"] = value
    return found


def copy_kernels(folder: Path) -> None:
    found = all_kernels()
    if unused := [name for name, kernel in found.items() if not kernel.signatures]:
        sys.exit(f"{__file__} must call these kernels, or users would wait for them: {unused}")
    for kernel in found.values():
        for signature in kernel.signatures:
            name = kernel._cache.file_name(signature, kernel.targetctx.codegen())
            shutil.copy(user_folder() / name, folder)


if __name__ == "__main__":
    use_every_kernel()
    copy_kernels(Path(sys.argv[1]))
