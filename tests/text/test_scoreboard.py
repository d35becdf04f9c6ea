from dataclasses import replace

import numpy as np

from granapp.engine.evaluation.comparison import compare
from granapp.engine.evaluation.trials import cross_validation
from granapp.engine.growing.catalogue import settings_for
from granapp.text.scoreboard.headings import OTHERS, cell_text
from granapp.text.scoreboard.records import configurations_for, records
from tests.engine.random_tables import random_dataset


def test_weighted_errors_from_the_optimal_tree_are_rounded():
    dataset = replace(random_dataset(1, 60, ("few", "some"), 3, 2), weights=1.0 + np.arange(60) % 7)
    limits = (("id3", 1), ("id3", 2), ("optimal", 2))
    trees = configurations_for([settings_for(name, max_depth=depth) for name, depth in limits])
    rows = records(compare(cross_validation(dataset, 2), [each.learner for each in trees]), trees)
    [heading] = (each for each in OTHERS if each.key == "from_optimal")
    assert [cell_text(row, heading) for row in rows[:3]] == [
        "errors +13.33, leaves -13",
        "errors +0, leaves +2",
        "Proven (multiway)",
    ]
