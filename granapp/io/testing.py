"""How the user wants trees to be tested, before any rows are dealt."""

from dataclasses import dataclass
from pathlib import Path

from granapp.engine.dataset import Dataset
from granapp.engine.job import Job
from granapp.engine.validation import trials
from granapp.engine.validation.trials import DEFAULT_FOLDS, Method, Trials
from granapp.io.predicting.matching import dataset_for


@dataclass(frozen=True, slots=True)
class Testing:
    method: Method = Method.FOLDS
    n_folds: int = DEFAULT_FOLDS
    share: float = 0.3  # of the rows, for a hold-out
    seed: int = 0
    path: Path | None = None  # of the test file

    def trials(self, dataset: Dataset, job: Job) -> Trials:
        if self.path:
            return trials.on_test_file(dataset, *dataset_for(dataset.schema, self.path, job))
        if self.method is Method.HOLD_OUT:
            return trials.hold_out(dataset, self.share, self.seed)
        return trials.cross_validation(dataset, self.n_folds, self.seed)
