import numpy as np
import pandas as pd
import pytest

from granapp.engine.growing.catalogue import STRATEGIES, settings_for
from granapp.engine.growing.greedy.measures import thresholds_between
from granapp.engine.growing.grow import grow
from granapp.engine.model.encode import encode
from granapp.engine.model.schema import Column, Kind
from granapp.text.wording import condition_text
from tests.engine.oracle import plain_threshold


def conditions(cells):
    labels = ["a"] + ["b"] * (len(cells) - 1)
    tree = grow(encode(pd.DataFrame({"x": cells}), labels), settings_for("id3"))
    return [condition_text(tree, node, short=True) for node in (1, 2)]


@pytest.mark.parametrize(
    ("cells", "shown"),
    [
        ([1472.4830224868984, 1473.5], "1473"),
        ([1.9, 3.0], "2.45"),
        ([0.1, 0.2], "0.15"),
        ([5, 6], "5"),
        ([5, 8], "6"),
        ([-3, -2], "-3"),
        ([5, 6, 6.5], "5.5"),
        ([12.3, 12.4], "12.3"),
        ([-0.5, 0.5], "0"),
        ([10_000, 20_001], "15000"),
        ([1.2345678, 1.2345679], "1.2345678"),
        ([0.29999999999999993, 0.3], "0.29999999999999993"),
        ([1e-40, 2e-40], "1.5e-40"),
        (pd.to_datetime(["2024-03-05", "2024-03-06"]), "2024-03-05"),
        (pd.to_datetime(["2024-03-05 17:03:11", "2024-03-07 02:00:59"]), "2024-03-06 00:00"),
        (pd.to_datetime(["2024-03-05 17:03:11", "2024-03-05 17:20:58"]), "2024-03-05 17:12"),
        (pd.to_timedelta(["09:30:00", "09:31:00"]), "09:30"),
        (pd.to_timedelta(["09:30:07", "09:50:12"]), "09:40"),
        (pd.to_timedelta(["00:01:23.2", "00:01:23.9"]), "00:01:23.5"),
    ],
)
def test_thresholds_are_plain(cells, shown):
    assert conditions(cells) == [f"x ≤ {shown}", f"x > {shown}"]


def test_a_column_of_0_and_1_reads_as_0_and_1():
    assert conditions([0, 1, np.nan]) == ["x = 0", "x = 1 or missing"]
    assert conditions([0, *[1] * 20, 2]) == ["x ≤ 0", "x > 0"]


@pytest.mark.parametrize("step", [0, 1])
def test_thresholds_of_any_size_equal_the_oracles(step):
    random = np.random.default_rng(step)
    low = random.normal(size=3000) * 10.0 ** random.integers(
        *((0, 12) if step else (-200, 200)), 3000
    )
    high = low + np.abs(low) * 10 ** random.uniform(-9, 1, 3000)
    low, high = (np.floor(low), np.floor(high) + 1) if step else (low, high)
    found = thresholds_between(Column("x", Kind.NUMERIC, step=step), low, high)
    assert found.tolist() == list(map(plain_threshold, low.tolist(), high.tolist(), [step] * 3000))


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_strategy_shows_the_short_threshold_that_it_uses(strategy):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"x": random.normal(1500, 300, 300), "n": random.integers(0, 20, 300)})
    labels = frame.x / 300 + frame.n / 6 + random.normal(size=300) / 2 > 6.5
    tree = grow(encode(frame, labels), settings_for(strategy, max_depth=3, budget=0.02))
    assert tree.used_columns == [0, 1]
    for node in np.flatnonzero(~tree.is_leaf):
        shown = condition_text(tree, tree.child_start[node], short=True).split(" ≤ ")[1]
        assert float(shown) == tree.threshold[node]
        assert shown.isdecimal() if tree.column[node] else len(shown) <= 7
