"""GranApp: decision trees on bitset granules."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from granapp.estimator import TreeClassifier, TreeRegressor
    from granapp.estimator.suggesting import suggest_formulas
    from granapp.tables.reading import read_table

__version__ = "0.3.0"
__all__ = ["TreeClassifier", "TreeRegressor", "read_table", "suggest_formulas"]

# Imported on first use, so that the window can appear before pandas and numba load.
_HOMES = {
    "TreeClassifier": "granapp.estimator",
    "TreeRegressor": "granapp.estimator",
    "read_table": "granapp.tables.reading",
    "suggest_formulas": "granapp.estimator.suggesting",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'granapp' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
