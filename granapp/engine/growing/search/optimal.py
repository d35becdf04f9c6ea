"""The tree with the fewest training errors and, of those, the fewest leaves.

The `Prover` improves on ID3's tree with a list of splits. If that list lacks thresholds, the
`Refiner` goes on from its tree with all of them. A tree costs errors · error_cost + leaves.
"""

from dataclasses import replace

import numpy as np

from granapp.engine.arrays import Mask
from granapp.engine.growing.progress import Point
from granapp.engine.growing.reporter import Reporter
from granapp.engine.growing.search.integer_weights import IntegerWeights
from granapp.engine.growing.search.limits import depth_limit, step_limit
from granapp.engine.growing.search.orderings import can_order
from granapp.engine.growing.search.prover import Prover
from granapp.engine.growing.search.refiner import Refiner
from granapp.engine.growing.search.seeds import greedy_seed
from granapp.engine.growing.search.space import Space
from granapp.engine.messages import tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.rule import Rule
from granapp.engine.model.sample import Sample
from granapp.engine.model.settings import Settings
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job

_FEWEST_FIRST_STEPS = 5_000_000  # fewer would not repay making the bitsets


def search(dataset: Dataset, settings: Settings, sample: Sample, job: Job) -> Tree:
    tree = greedy_seed(dataset, settings, Rule(), sample, job)
    weights = IntegerWeights(dataset, sample, tree.target, settings.min_leaf)
    errors = weights.errors(tree)
    reporter = Reporter(job, tr("Searching for the best tree"))
    reporter.report(0, weights.point(tree.n_leaves, errors), lambda: tree)

    space = Space(dataset, settings, sample, weights, [tree], job)
    depth = depth_limit(settings)
    is_unavoidable = np.zeros(len(weights.rows), bool)
    if errors and depth > 3:  # shallower trees seldom come near this bound
        is_unavoidable = _unavoidable_errors(space, job)
    cost, lower, spent = errors * space.error_cost + tree.n_leaves, 0, 0
    budget = step_limit(settings)

    def run(stage: Prover | Refiner, steps: int) -> tuple[Tree, int, int, int]:
        def report() -> None:
            reporter.report((spent + stage.work) / budget, _point(space, stage.cost), stage.tree)

        stage.run(steps, report)
        return stage.tree(), stage.cost, stage.lower, spent + stage.work

    candidates = space.candidates
    refines = candidates.lack_thresholds and can_order(space)
    if steps := _first_steps(space, depth, budget) if refines else budget:
        tree, cost, lower, spent = run(Prover(space, tree, cost, is_unavoidable), steps)
    if refines:
        refiner = Refiner(space, tree, cost, is_unavoidable, job)
        tree, cost, lower, spent = run(refiner, budget - spent)

    has_ended = lower >= cost
    if depth and (candidates.lack_groups_or_columns or candidates.lack_thresholds != refines):
        lower = 0  # it holds only for the splits that were considered
    lower = max(lower, _floor(space, is_unavoidable))
    verdict = _verdict(space, cost, lower, has_ended, spent >= budget)
    is_proven = lower >= cost and weights.is_exact
    notes = (verdict, *candidates.notes(of_thresholds=not refines))
    tree = replace(tree, notes=notes, is_proven=is_proven)
    job.partial(reporter.progress(tree))
    return tree


def _point(space: Space, cost: int) -> Point:
    errors, leaves = divmod(cost, space.error_cost)
    return space.weights.point(leaves, errors)


def _first_steps(space: Space, depth: int, budget: int) -> int:
    """The listed splits get about a tenth of what all thresholds will take, within the budget."""
    n_rows, n_columns = len(space.sample.numbers), len(space.dataset.cells)
    steps = n_rows * n_columns * (5 * n_columns) ** max(depth - 1, 0) // 10
    steps *= 1 + n_rows // 50_000  # long columns take more cuts, and outgrow the CPU's caches
    if depth <= 2 or steps < _FEWEST_FIRST_STEPS:
        return 0
    return min(steps, budget // 2)


def _floor(space: Space, is_unavoidable: Mask) -> int:
    """No tree at all is cheaper. One without errors needs a leaf for each class."""
    weights = space.weights
    if errors := int(weights.weights[is_unavoidable].sum()):
        return min(errors * space.error_cost + 2, weights.errors(None) * space.error_cost + 1)
    return int(np.count_nonzero(np.bincount(weights.labels, weights.weights)))


def _verdict(space: Space, cost: int, lower: int, has_ended: bool, is_spent: bool) -> str:
    if lower >= cost and space.weights.is_exact:
        return tr(
            "Proven optimal: within these limits, no tree has fewer training errors, "
            "or as few with fewer leaves."
        )
    if lower >= cost:
        return tr(
            "The search finished, but on rounded weights, so a tree may exist whose errors "
            "weigh very slightly less."
        )
    if has_ended:
        reason = tr(
            "Not proven optimal: it is the best tree with the splits that were tried, but not "
            "every split was."
        )
    elif is_spent:
        reason = tr(
            "Not proven optimal: the budget ran out, and this is the best tree found. Try a lower "
            "max depth or a higher budget."
        )
    else:
        reason = tr(
            "Not proven optimal: memory ran out, and this is the best tree found. Try a lower max "
            "depth."
        )
    found, bound = _point(space, cost), _point(space, lower)
    if lower // space.error_cost < cost // space.error_cost:
        gap = tr("Training errors: {errors:,}; no tree has fewer than {bound:,}.")
        return f"{reason} {gap.format(errors=found.errors, bound=bound.errors)}"
    gap = tr(
        "No tree has fewer training errors. Leaves: {leaves:,}; "
        "none with as few errors has fewer than {bound:,}."
    )
    return f"{reason} {gap.format(leaves=found.leaves, bound=max(bound.leaves, 1))}"


def _unavoidable_errors(space: Space, job: Job) -> Mask:
    """In each group of `weights.rows` with the same cells, those outside its heaviest class."""
    weights = space.weights
    # Equal hashes of unequal rows would spoil the proof: one chance in 10^7 at a million rows.
    hashes = np.zeros(len(weights.rows), np.uint64)
    for column in space.dataset.cells:
        job.check()
        cells = column[weights.rows]
        bits = cells.view(np.uint64) if cells.dtype.kind == "f" else cells.astype(np.uint64)
        hashes = (hashes ^ bits ^ (bits >> 32)) * 0xBF58476D1CE4E5B9
        hashes ^= hashes >> 29
    group = np.unique(hashes, return_inverse=True)[1]
    job.check()
    n_classes = len(weights.class_weights)
    pairs, pair_of = np.unique(group * n_classes + weights.labels, return_inverse=True)
    pairs = pairs[np.argsort(np.bincount(pair_of, weights.weights), kind="stable")]
    largest = np.empty(len(group), np.int64)
    largest[pairs // n_classes] = pairs % n_classes  # the last one written wins
    return weights.labels != largest[group]
