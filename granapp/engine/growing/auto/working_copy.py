"""The rows that Auto works on, in an order of their own, so that a file's order changes no tree."""

from dataclasses import replace

import numpy as np

from granapp.engine.arrays import Cells, Floats
from granapp.engine.growing.pruning.reduced_error import with_true_stops
from granapp.engine.model.canonical import recoded, sorted_by_name
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.folds import Deck
from granapp.engine.model.groups import Groups, content_order, groups_of, prepare_dealing
from granapp.engine.model.predict import recounted
from granapp.engine.model.sample import Sample
from granapp.engine.model.schema import MISSING, missing_last
from granapp.engine.model.settings import Settings
from granapp.engine.model.target import target_for
from granapp.engine.model.tree import Split, Tree
from granapp.engine.runtime.job import Job

_FEWEST_UNITS = 10


class WorkingCopy:
    """At most `most_rows` of a sample, with counts written out and class weights as row weights.

    A numeric target is centred. Values and classes are numbered by name.
    """

    def __init__(
        self, dataset: Dataset, sample: Sample, settings: Settings, most_rows: int, job: Job
    ) -> None:
        self._schema, self._target = dataset.schema, target_for(dataset, settings, sample)
        prepare_dealing(dataset, job)
        if sample.size > most_rows:
            deck = Deck(dataset, sample, settings.seed)
            count = min(max(len(deck) * most_rows // sample.size, _FEWEST_UNITS), len(deck))
            sample = deck.held_out(np.arange(count) * len(deck) // count).test(0)
        rows, weights = content_order(dataset), sample.weights
        rows = rows[sample.rows[rows]]
        if weights is not None and sample.are_counts:
            counts = weights[rows] / max(sample.weight / (2 * most_rows), 1)
            rows, weights = np.repeat(rows, np.ceil(counts).astype(np.int64)), None
        targets, weights = dataset.targets[rows], None if weights is None else weights[rows]
        if self._target.class_weights is not None:
            weights = self._target.row_weights(targets, weights)
        self._origin = float(np.sort(targets)[len(rows) // 2]) if self._target.is_numeric else 0
        renamed = []
        for column, cells in zip(dataset.schema.columns, dataset.cells, strict=True):
            job.check()
            renamed.append(sorted_by_name(column, cells[rows]))
        columns, all_cells, self._old_codes = zip(*renamed, strict=True)
        target, targets, self._old_classes = sorted_by_name(
            dataset.schema.target, targets - self._origin
        )
        schema = replace(dataset.schema, columns=columns, target=target)
        self.dataset = Dataset(schema, all_cells, targets, weights=weights)
        by_class = self._target.class_weights
        self.class_weights = None if by_class is None else by_class[self._old_classes]
        groups = groups_of(dataset).of_row
        self.dataset.derived.put("groups", Groups(None if groups is None else groups[rows]))

    def original_cells(self, column: int, cells: Cells) -> Cells:
        return recoded(cells, old) if len(old := self._old_codes[column]) else cells

    def original_split(self, split: Split) -> tuple[Split, list[int]]:
        """The split in the table's codes and branch order, and each branch's place before."""
        places = list(range(len(split.branches)))
        if not len(old := self._old_codes[split.column]):
            return split, places
        groups = [
            tuple(sorted(recoded(np.array(codes), old).tolist(), key=missing_last))
            for codes in split.branches
        ]
        places.sort(key=lambda place: missing_last(groups[place][0]))
        return replace(split, branches=tuple(groups[place] for place in places)), places

    def restored(self, tree: Tree, means: Floats, dataset: Dataset, sample: Sample) -> Tree:
        """A tree of this copy as one of the whole sample, with `means` as its estimates."""
        owner = np.repeat(np.arange(tree.n_nodes), np.diff(tree.code_start))
        asked, codes = tree.column[tree.parent[owner]], tree.codes.copy()
        for column in tree.used_columns:
            codes[asked == column] = recoded(codes[asked == column], self._old_codes[column])
        places = np.where(codes == MISSING, np.iinfo(np.int32).max, codes)
        first_place = np.full(tree.n_nodes, np.iinfo(np.int32).max)
        np.minimum.at(first_place, owner, places)
        # The sides of a threshold keep their order.
        first_place[~np.isnan(tree.threshold[tree.parent])] = 0
        codes = codes[np.lexsort((places, owner))]
        tree = replace(tree, schema=self._schema, codes=codes, target=self._target)
        tree = recounted(tree, dataset, sample)
        estimates = self._target.estimates(tree.values, self._original_means(means))
        return with_true_stops(replace(tree, estimates=estimates).with_siblings_by(first_place))

    def _original_means(self, means: Floats) -> Floats:
        if self._target.is_numeric:
            return means + self._origin
        means = means[:, np.argsort(self._old_classes)]
        if self._target.class_weights is not None:
            means = means / self._target.class_weights
        return means / means.sum(axis=1, keepdims=True)
