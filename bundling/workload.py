"""`python -m bundling.workload FOLDER` runs every kernel, and copies the compiled ones there."""

import pkgutil
import shutil
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from granapp import engine
from granapp.engine import workload
from granapp.engine.runtime.kernel_cache import KernelCache, user_folder
from granapp.engine.runtime.linking import PARTS


def all_kernels() -> dict[str, Any]:
    found = {}
    for module in pkgutil.walk_packages(engine.__path__, f"{engine.__name__}."):
        for value in vars(import_module(module.name)).values():
            if isinstance(getattr(value, "_cache", None), KernelCache):
                found[f"{value.__module__}.{value.__name__}"] = value
    return found | {part.symbol: part.kernel for part in PARTS}


def copy_kernels(folder: Path) -> None:
    found = all_kernels()
    if unused := [name for name, kernel in found.items() if not kernel.signatures]:
        sys.exit(
            f"{workload.__file__} must call these kernels, or users would wait for them: {unused}"
        )
    for kernel in found.values():
        for signature in kernel.signatures:
            name = kernel._cache.file_name(signature, kernel.targetctx.codegen())
            shutil.copy(user_folder() / name, folder)


if __name__ == "__main__":
    workload.use_every_kernel()
    copy_kernels(Path(sys.argv[1]))
