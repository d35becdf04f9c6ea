"""A quick look at many formulas: would a tree rather split on one than on any of its columns?"""

from collections.abc import Sequence

import numpy as np

from granapp.engine.arrays import Floats, Mask
from granapp.engine.growing.greedy.grower import grow_greedy
from granapp.engine.growing.greedy.kernels.surveying import survey_node
from granapp.engine.growing.greedy.workspace import new_growth, new_root, new_scratches
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.predict import rows_at
from granapp.engine.model.rule import TIE, Rule
from granapp.engine.model.settings import Settings
from granapp.engine.model.target import target_for
from granapp.engine.runtime.job import Job
from granapp.engine.suggesting.pairs import Pair, with_columns, with_pairs

RULE = Rule(penalty=0.5)
_TOP = Settings(split="binary", max_depth=3, min_leaf=5)
_FEWEST_AT_A_NODE = 20
_CELLS_AT_A_TIME = 500_000


class Screen:
    """The top nodes of a tree of the dataset, and what each column gains at them."""

    def __init__(self, dataset: Dataset, job: Job) -> None:
        self._dataset, self._job = dataset, job
        self._target = target_for(dataset, _TOP, dataset.sample)
        tree = grow_greedy(dataset, _TOP, RULE, dataset.sample, job, self._target)
        nodes = [0, *np.flatnonzero(tree.n_rows[1:] >= _FEWEST_AT_A_NODE) + 1]
        self._nodes: list[Mask] = [rows_at(tree, dataset, int(node)) for node in nodes]
        self._gains = self._gains_of(dataset)

    def columns_by_merit(self) -> list[int]:
        return np.argsort(-self._gains.sum(axis=0), kind="stable").tolist()

    def best(self, pairs: Sequence[Pair], most: int) -> list[Pair]:
        """By their lead over the best column, summed over the nodes."""
        to_beat = self._gains.max(axis=1, keepdims=True) * (1 + TIE)
        leads, step = np.zeros(len(pairs)), _CELLS_AT_A_TIME // self._dataset.n_rows + 1
        n_columns = len(self._dataset.cells)
        for first in range(0, len(pairs), step):
            self._job.progress(first / len(pairs) / 2)
            widened = with_pairs(self._dataset, pairs[first : first + step])
            gains = self._gains_of(with_columns(widened, range(n_columns, len(widened.cells))))
            leads[first : first + step] = np.maximum(gains - to_beat, 0).sum(axis=0)
        order = np.argsort(-leads, kind="stable")[: np.count_nonzero(leads)]
        return [pairs[place] for place in order[:most]]

    def _gains_of(self, dataset: Dataset) -> Floats:
        """Nodes × columns: the impurity that the best split saves, beyond what chance would."""
        growth = new_growth(dataset, _TOP, RULE, dataset.sample, self._target, self._job)
        growth.is_survey = True
        scratch, deeper = new_scratches(growth, dataset.n_rows)
        gains = np.empty((len(self._nodes), len(dataset.cells)))
        for place, rows in enumerate(self._nodes):
            survey_node(scratch, deeper, new_root(growth, rows, self._job))
            self._job.check()
            costs, chance = (scratch.read(name, gains.shape[1]) for name in ("cost", "chance_gain"))
            gains[place] = np.maximum(scratch.node_cost - costs - chance, 0)
        return gains
