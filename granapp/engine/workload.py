"""Small tasks that between them call every kernel, so that running them compiles them all.

As a program, this is the process that `runtime.background` starts.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from granapp.engine.growing.auto.imitation import Imitation
from granapp.engine.growing.auto.sizes import Sizes
from granapp.engine.growing.catalogue import STRATEGIES, settings_for
from granapp.engine.growing.greedy import granules, measures
from granapp.engine.growing.greedy.kernels.growing import grow_stack, run_column_task
from granapp.engine.growing.greedy.survey import survey
from granapp.engine.growing.grow import grow
from granapp.engine.model.building import Node, tree_from_nodes
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.encode import encode
from granapp.engine.model.folds import Deck
from granapp.engine.model.predict import recounted, rows_at
from granapp.engine.model.rule import Rule
from granapp.engine.model.settings import OPTIONS, Settings
from granapp.engine.model.target import target_for
from granapp.engine.model.tree import Split
from granapp.engine.runtime import background
from granapp.engine.runtime.job import Job
from granapp.engine.runtime.linking import compile_as_annotated, link_parts
from granapp.engine.spans import append_spans, spell_decimals


def _datasets() -> tuple[Dataset, Dataset]:
    """One with classes, and one with numbers as its target."""
    random = np.random.default_rng(0)
    colour, size = random.choice(["red", "green", "blue"], 300), random.normal(size=300)
    labels = ((colour == "red") ^ (size > 0) ^ (random.random(300) < 0.1)).astype(str)
    dataset = encode(pd.DataFrame({"colour": colour, "size": size}), labels)
    numeric = replace(dataset.schema, target=dataset.schema.columns[1])
    return dataset, replace(dataset, schema=numeric, targets=size)


def use_every_kernel() -> None:
    """Those that users are likely to need sooner come first."""
    # The window is compiling the growing loop too, and starts at the other end.
    compile_as_annotated(grow_stack)
    link_parts(from_the_back=True)
    dataset, numeric = _datasets()
    _use_autos_kernels(dataset)
    _use_whys_kernels(dataset, numeric)
    _use_the_other_kernels(dataset, numeric)


def _use_autos_kernels(dataset: Dataset) -> None:
    """Also from the other end, as the window may be growing Auto's tree by now."""
    settings, sample = Settings(), dataset.sample
    Imitation(dataset, Deck(dataset, sample, 0).folds(2), settings, Job())
    nodes = [Node(-1, Split(1, ((), ()), 0.0)), Node(0), Node(0)]
    stump = tree_from_nodes(dataset.schema, nodes, target_for(dataset, settings, sample))
    Sizes.of(recounted(stump, dataset, sample)).estimates(1)


def _use_whys_kernels(dataset: Dataset, numeric: Dataset) -> None:
    for each in (dataset, numeric):
        survey(each, Settings(), Rule(), each.sample.within(np.arange(each.n_rows) > 30))
    repeating = pd.DataFrame(np.arange(5000) % 7)  # which is sorted by counting
    survey(encode(repeating, repeating[0]), Settings(), Rule())
    measures.impurity([1, 2])
    measures.rescaled(0.5, 0, 1)
    measures.lookahead_value([0.1, 0.2, 0.3], 0.5)


def _use_the_other_kernels(dataset: Dataset, numeric: Dataset) -> None:
    id3 = settings_for("id3")
    compile_as_annotated(run_column_task)  # which only several threads on a large table call
    granules.popcount(granules.pack(rows_at(grow(dataset, id3), dataset, 1)))
    grow(replace(dataset, weights=numeric.targets**2), id3)
    grow(numeric, id3)
    for method, _ in OPTIONS["prune"].choices:
        grow(dataset, settings_for("id3", prune=method))
    octets, places = np.zeros(0, np.uint8), np.zeros(0, np.int64)
    append_spans(octets, places, places, 0, octets, places)
    spell_decimals(np.zeros(0), octets, places)
    for name, strategy in STRATEGIES.items():
        settings = settings_for(name, budget=0.5)
        grow(dataset, settings, dataset.sample.within(np.arange(dataset.n_rows) > 30))
        if strategy.rule:
            survey(dataset, settings, strategy.rule)


if __name__ == "__main__":
    use_every_kernel()
    background.mark_complete()
