"""What the classifier and the regressor share."""

import inspect
import os
import warnings
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from granapp.engine.arrays import Floats, Ints, Longs
from granapp.engine.errors import InputError
from granapp.engine.evaluation.interest import with_interest
from granapp.engine.evaluation.moves import moves_of, without_targets
from granapp.engine.evaluation.segments import Basis, segment_numbers, segments_at, segments_of
from granapp.engine.evaluation.tree_statistics import TreeStatistics
from granapp.engine.growing.catalogue import (
    DEFAULT_STRATEGY,
    STRATEGIES,
    idle_options,
    settings_for,
)
from granapp.engine.growing.grow import grow
from granapp.engine.messages import tr
from granapp.engine.model.costs import DECISION_OPTIONS
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.encode import numeric_target, target_of
from granapp.engine.model.predict import route
from granapp.engine.model.settings import OPTIONS
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.forking import wait_for_compiler_on_fork
from granapp.engine.runtime.job import Job
from granapp.estimator.inputs import (
    NotFittedError,
    also_scikit_learns,
    as_frame,
    as_vector,
    with_rows,
)
from granapp.estimator.labels import by_class_name, class_of
from granapp.exports.formats import DEFAULT_DIALECT, SQL_DIALECTS, format_of
from granapp.tables.frames import codes_in, frame_cells, with_conventions

# A child that is forked while another thread imports or compiles would wait for that thread for
# ever. So the strategies are imported now, and a fork waits for the compiler.
wait_for_compiler_on_fork()
for _strategy in STRATEGIES.values():
    if _strategy.rule is None:
        import_module(f"granapp.engine.growing.{_strategy.module}")


class TreeEstimator:
    """One decision tree. An option left at None takes the strategy's own default."""

    tree_: Tree

    def __init__(
        self,
        strategy: str = DEFAULT_STRATEGY,
        *,
        eta: float | None = None,
        base: float | None = None,
        split: str | None = None,
        max_depth: int | None = None,
        min_leaf: int | None = None,
        min_gain: float | None = None,
        prune: str | None = None,
        confidence: float | None = None,
        ccp_alpha: float | None = None,
        merge_leaves: bool | None = None,
        class_weight: str | None = None,
        leaf_price: float | None = None,
        max_leaves: int | None = None,
        thresholds: int | None = None,
        budget: float | None = None,
        seed: int | None = None,
        costs: Mapping[tuple[Any, Any], float] | None = None,
        priors: Mapping[Any, float] | None = None,
        cutoff: tuple[Any, float] | None = None,
        positive: Any = None,
    ) -> None:
        self.strategy = strategy
        self.eta = eta
        self.base = base
        self.split = split
        self.max_depth = max_depth
        self.min_leaf = min_leaf
        self.min_gain = min_gain
        self.prune = prune
        self.confidence = confidence
        self.ccp_alpha = ccp_alpha
        self.merge_leaves = merge_leaves
        self.class_weight = class_weight
        self.leaf_price = leaf_price
        self.max_leaves = max_leaves
        self.thresholds = thresholds
        self.budget = budget
        self.seed = seed
        self.costs = costs
        self.priors = priors
        self.cutoff = cutoff
        self.positive = positive

    def _fit(self, X: Any, y: Any, weights: Any, counted: bool | None, groups: Any) -> Dataset:
        options = self.get_params()
        positive = options.pop("positive")
        decision = {name: x for name in DECISION_OPTIONS if (x := options.pop(name)) is not None}
        settings = settings_for(**options)
        given = [name for name in OPTIONS if options.get(name) is not None]
        # Not an error, so that one grid can cover several strategies.
        for sentence in idle_options(given, [settings]):
            warnings.warn(sentence, stacklevel=3)
        frame, has_names = as_frame(X)
        if not len(frame.columns):
            # scikit-learn's checks look for these words, so they are not translated.
            raise InputError(
                f"X has 0 feature(s) (shape={frame.shape}) while a minimum of 1 is required."
            )
        dataset = self._encode(frame, as_vector(y))
        if frame.attrs:
            dataset = replace(dataset, schema=with_conventions(dataset.schema, frame))
        dataset = with_rows(dataset, weights, counted, groups)
        self.weights_are_counts_ = dataset.weights_are_counts
        name = None if positive is None else class_of(dataset.schema, positive)
        if decision:
            named = {key: by_class_name(dataset.schema, x) for key, x in decision.items()}
            settings = settings_for(**options, **named)
        self.tree_ = with_interest(grow(dataset, settings), name)
        self.n_features_in_ = len(dataset.cells)
        self._has_names = has_names
        return dataset

    def _encode(self, frame: pd.DataFrame, y: Any) -> Dataset:
        raise NotImplementedError

    def segments(self, X: Any = None, y: Any = None, sample_weight: Any = None) -> pd.DataFrame:
        """The leaves by falling rate or mean, with the figures of X and y, or else of training."""
        # Only this method needs the readers and the writers, which take a while to import.
        from granapp.exports.segments import places_of, segment_columns

        tree = self._fitted()
        if X is None and y is None:
            segments = segments_of(tree)
        else:
            ends = self._ends(X)
            tested = self._new_rows(len(ends), y, sample_weight)
            sample = tested.sample
            segments = segments_at(tree, ends[sample.rows], tested, sample, Basis.FILE)
        return pd.DataFrame(segment_columns(segments, places_of(segments, None), Job()))

    def moves(self, X: Any, y: Any = None, sample_weight: Any = None) -> pd.DataFrame:
        """Each segment's size and rate in training and in X, and whether it moved beyond noise."""
        from granapp.exports.moves import move_columns

        tree, ends = self._fitted(), self._ends(X)
        if y is None:
            rows = without_targets(tree.schema, len(ends))
            rows = with_rows(rows, sample_weight, self.weights_are_counts_, None)
        else:
            rows = self._new_rows(len(ends), y, sample_weight)
        return pd.DataFrame(move_columns(moves_of(tree, None, rows, ends, Job()), Job()))

    def export(
        self, path: str | os.PathLike[str], sql: str = DEFAULT_DIALECT, **picture: Any
    ) -> None:
        """Write the tree as `granapp grow -o` does. The keywords are those of `PictureOptions`."""
        from granapp.exports.picture_options import PictureOptions
        from granapp.exports.writing import write_export

        tree, path, options = self._fitted(), Path(path), PictureOptions.of(**picture)
        if sql not in SQL_DIALECTS:
            raise ValueError(f"sql must be one of {', '.join(SQL_DIALECTS)}, not {sql!r}.")
        if format_of(path).is_drawn:
            from granapp.exports.report import Subject
            from granapp.ui.pictures.writing import start_without_window, write_any

            start_without_window()
            notes = write_any(Subject(tree), path, Job(), options)
        elif picture:
            raise ValueError(f"{path.name} is no picture, so it takes no {', '.join(picture)}.")
        else:
            notes = write_export(tree, path, dialect=sql)
        for note in notes:
            warnings.warn(note, stacklevel=2)

    def _new_rows(self, n_rows: int, y: Any, sample_weight: Any) -> Dataset:
        schema = self._fitted().schema
        _, given = target_of(as_vector(y), n_rows)
        if schema.target.is_nominal:
            targets = codes_in(schema.target, given, schema.missing_markers)
        else:
            _, targets = numeric_target("y", given)
        rows = Dataset(schema, (), targets)
        return with_rows(rows, sample_weight, self.weights_are_counts_, None)

    def predict_segment(self, X: Any) -> Longs:
        """The number of each row's segment, or 0 if it matches no branch."""
        return segment_numbers(self._fitted())[self._ends(X)]

    @property
    def n_leaves_(self) -> int:
        return self._fitted().n_leaves

    @property
    def mean_depth_(self) -> float:
        return self._fitted().mean_depth

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of what the tree's splits gain."""
        return TreeStatistics.of(self._fitted()).importance

    @property
    def feature_names_in_(self) -> NDArray[np.object_]:
        columns = self._fitted().schema.columns
        if not self._has_names:
            raise AttributeError(tr("X had no column names."))
        return np.array([column.name for column in columns], object)

    @classmethod
    @cache
    def _parameters(cls) -> tuple[str, ...]:
        return tuple(inspect.signature(cls).parameters)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._parameters()}

    def set_params(self, **parameters: Any) -> Self:
        for name, value in parameters.items():
            if name not in self._parameters():
                raise InputError(tr("There is no option {name!r}.").format(name=name))
            setattr(self, name, value)
        return self

    def __repr__(self) -> str:
        given = (f"{k}={v!r}" for k, v in self.get_params().items() if v is not None)
        return f"{type(self).__name__}({', '.join(given)})"

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so it is there to import.
        from sklearn.utils import InputTags, Tags, TargetTags

        inputs = InputTags(allow_nan=True, categorical=True, string=True)
        return Tags(estimator_type=None, target_tags=TargetTags(required=True), input_tags=inputs)

    def _fitted(self) -> Tree:
        if not hasattr(self, "tree_"):
            raise also_scikit_learns(NotFittedError)(tr("Call fit first."))
        return self.tree_

    def _ends(self, X: Any) -> Ints:
        """The node at which each row ends."""
        tree, (frame, has_names) = self._fitted(), as_frame(X)
        # Frames whose columns are numbered are matched by those numbers.
        by_name = isinstance(X, pd.DataFrame) and not has_names and not self._has_names
        by_name |= has_names and self._has_names
        if not by_name and len(frame.columns) != self.n_features_in_:
            # scikit-learn's checks look for these words, so they are not translated.
            raise InputError(
                f"X has {len(frame.columns)} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input."
            )
        notes: list[str] = []
        cells = frame_cells(tree, frame, by_name, notes)
        for note in notes:
            warnings.warn(note, stacklevel=3)
        return route(tree, cells, len(frame))
