"""The user's choice of validation method: cross-validation, a hold-out or a test file."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from granapp import __version__
from granapp.engine.evaluation import trials
from granapp.engine.evaluation.metrics import METRICS
from granapp.engine.evaluation.trials import DEFAULT_FOLDS, MAX_FOLDS, MAX_REPEATS, Method, Trials
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.groups import prepare_dealing
from granapp.engine.model.settings import OPTIONS
from granapp.engine.runtime.job import Job
from granapp.tables.matching import dataset_for
from granapp.tables.preparing.wording import step_text
from granapp.tables.table import Table


@dataclass(frozen=True, slots=True)
class Testing:
    method: Method = Method.FOLDS
    n_folds: int = DEFAULT_FOLDS
    share: float = 0.3  # of the rows, for a hold-out
    seed: int = 0
    path: Path | None = None  # of the test file
    repeats: int | None = None  # of cross-validation; None for as many as the work budget allows
    metric: str | None = None  # None for the one that suits the target

    def is_like(self, other: "Testing") -> bool:
        """Whether it gives the same scores. The metric only says which of them ranks."""
        return replace(self, metric=None) == replace(other, metric=None)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"path": self.path and str(self.path)}

    @classmethod
    def from_dict(cls, entry: Any) -> "Testing":
        """Invert `to_dict`. Invalid input raises ValueError, TypeError or KeyError."""
        method, n_folds, share = Method(entry["method"]), entry["n_folds"], entry["share"]
        if type(n_folds) is not int or not (2 <= n_folds <= MAX_FOLDS and 0 < share < 1):
            raise ValueError(entry)
        path = Path(entry["path"]) if method is Method.TEST_FILE else None
        repeats, metric = entry.get("repeats"), entry.get("metric")
        if repeats is not None and (type(repeats) is not int or not 1 <= repeats <= MAX_REPEATS):
            raise ValueError(entry)
        if metric is not None and metric not in METRICS:
            raise ValueError(entry)
        seed = OPTIONS["seed"].checked(entry["seed"])
        return cls(method, n_folds, share, seed, path, repeats, metric)

    def recipe(self, table: Table) -> dict[str, Any]:
        """All that it takes to test on this table again, apart from the trees' own settings."""
        design: dict[Method, dict[str, Any]] = {
            Method.FOLDS: {"folds": self.n_folds, "seed": self.seed},
            Method.HOLD_OUT: {"hold_out": self.share, "seed": self.seed},
            Method.TEST_FILE: {"test_file": str(self.path)},
        }
        options = asdict(table.origin.assumed).items()
        details = {
            "reading": {name: value for name, value in options if value not in (None, ())},
            "columns": {each.name: f"{each.role} {each.kind}" for each in table.columns},
            "value_orders": {c.name: c.choices.order for c in table.columns if c.choices.order},
            "steps": list(map(step_text, table.steps)),
            "test_rows": table.hold_out and table.hold_out.text,
            "cuts": table.target_column.class_cuts,
        }
        return {
            "method": str(self.method),
            **({} if table.hold_out and self.method is Method.HOLD_OUT else design[self.method]),
            "file": str(table.path or table.name),
            "rows": table.n_rows,
            "target": table.target,
            **{name: json.dumps(x, ensure_ascii=False) for name, x in details.items() if x},
            "version": __version__,
        }

    def trials(self, dataset: Dataset, job: Job) -> Trials:
        if self.path:
            return trials.on_test_file(dataset, *dataset_for(dataset.schema, self.path, job))
        if self.method is Method.HOLD_OUT and dataset.test:
            return trials.on_test_rows(dataset)
        prepare_dealing(dataset, job)
        if self.method is Method.HOLD_OUT:
            return trials.hold_out(dataset, self.share, self.seed)
        return trials.cross_validation(dataset, self.n_folds, self.seed, repeats=self.repeats)
