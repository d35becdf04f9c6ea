"""How a greedy rule sees one node: the growing loop's own numbers for every column."""

from dataclasses import dataclass

import numpy as np

from granapp.engine.arrays import Floats
from granapp.engine.growing.greedy.kernels.layout import OpenNode, Scratch
from granapp.engine.growing.greedy.kernels.surveying import survey_column, survey_node
from granapp.engine.growing.greedy.workspace import (
    most_branches,
    new_growth,
    new_root,
    new_scratches,
)
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.neighbours import with_whole_scale
from granapp.engine.model.rule import Ranking, Rule
from granapp.engine.model.sample import Sample
from granapp.engine.model.schema import MISSING
from granapp.engine.model.settings import Settings
from granapp.engine.model.target import Target, target_for
from granapp.engine.model.tree import Split, Stop
from granapp.engine.runtime.job import Job


@dataclass(frozen=True, eq=False)
class ColumnScore:
    """A column that is not usable has no split, and NaN for every number."""

    column: int
    split: Split | None = None
    expected: float = np.nan  # E
    gain: float = np.nan
    # Taken off the gain before ranking: C4.5's charge, or a rule's penalty.
    chance_gain: float = np.nan
    # What the rule ranks by; higher is better, so lookahead's is minus its value. NaN if the column
    # is out of the running: below the minimum or (C4.5) average gain, or no lookahead candidate.
    score: float = np.nan
    tied: bool = False  # with the best, so that only a tie-break parts them
    tau: float = np.nan
    concordant: float = 0
    discordant: float = 0
    untied_pairs: tuple[float, float] = (0, 0)  # in different branches; with different targets
    split_info: float = np.nan
    n_filled: int = 0  # the branches of more than one row
    rescaled: float = np.nan
    is_candidate: bool = False
    lookahead_value: float = np.nan
    # For a candidate: branch × usable column, in the table's order. Each row's highest is dropped.
    child_entropies: Floats | None = None


@dataclass(frozen=True, eq=False)
class Survey:
    impurity: float
    columns: list[ColumnScore]
    chosen: int | None  # None if growth stops here
    stop: Stop  # the maximum depth counts from this node


def survey(
    dataset: Dataset,
    settings: Settings,
    rule: Rule,
    sample: Sample | None = None,
    target: Target | None = None,
    job: Job | None = None,
) -> Survey:
    job = job or Job()
    sample = sample or dataset.sample
    target = target or target_for(dataset, settings, sample)
    growth = new_growth(dataset, settings, rule, sample, target, job)
    growth.is_survey = True
    node = new_root(growth, sample.rows, job)
    scratch, deeper = new_scratches(growth, node.n_rows)
    best, stop = survey_node(scratch, deeper, node)
    job.check()
    columns = _column_scores(dataset, scratch, deeper, node, best, job)
    impurity = max(scratch.node_cost, 0) / scratch.node_weight
    return Survey(impurity, columns, None if stop else best, Stop(stop))


def _column_scores(
    dataset: Dataset, scratch: Scratch, deeper: Scratch, node: OpenNode, best: int, job: Job
) -> list[ColumnScore]:
    index = scratch.growth.index
    costs, chance_gains, corrections, scores = (
        scratch.read(name, index.n_columns)
        for name in ("cost", "chance_gain", "correction", "score")
    )
    is_tied = np.abs(scores - (scores[best] if best >= 0 else np.nan)) <= scratch.tie
    is_tied &= is_tied.sum() > 1
    looks_ahead = scratch.growth.ranking == Ranking.LOOKAHEAD and best >= 0
    n_usable, n_values = int(np.isfinite(costs).sum()), most_branches(index, node.n_rows)
    columns = []
    for column in range(index.n_columns):
        if not np.isfinite(costs[column]):
            columns.append(ColumnScore(column))
            continue
        is_candidate = looks_ahead and not np.isnan(scores[column])
        kept = np.zeros((n_values if is_candidate else 0, n_usable))
        threshold, (split_info, n_filled), tau, pairs = survey_column(
            scratch, deeper, node, column, kept.reshape(-1)
        )
        job.check()
        split = Split(column, _branches(scratch, dataset, column), threshold)
        columns.append(
            ColumnScore(
                column,
                with_whole_scale(split, dataset.schema.columns[column]),
                expected=max(float(costs[column]), 0) / scratch.node_weight,
                gain=max(scratch.node_cost - float(costs[column]), 0) / scratch.node_weight,
                chance_gain=float(chance_gains[column]) / scratch.node_weight,
                score=float(scores[column]),
                tied=bool(is_tied[column]),
                tau=tau,
                concordant=pairs[0],
                discordant=pairs[1],
                untied_pairs=pairs[2:],
                split_info=split_info,
                n_filled=n_filled,
                rescaled=float(corrections[column]) if looks_ahead else np.nan,
                is_candidate=is_candidate,
                lookahead_value=-float(scores[column]) if is_candidate else np.nan,
                child_entropies=kept[: scratch.n_branches].copy() if is_candidate else None,
            )
        )
    return columns


def _branches(scratch: Scratch, dataset: Dataset, column: int) -> tuple[tuple[int, ...], ...]:
    if not dataset.schema.columns[column].is_nominal:
        return tuple((MISSING,) if side == scratch.missing_branch else () for side in (0, 1))
    branches: list[list[int]] = [[] for _ in range(scratch.n_branches)]
    branch_of = scratch.read("branch_of", scratch.n_values).tolist()
    codes = scratch.read("value_code", scratch.n_values).tolist()
    for branch, code in zip(branch_of, codes, strict=True):
        if branch >= 0:
            branches[branch].append(code)
    return tuple(map(tuple, branches))
