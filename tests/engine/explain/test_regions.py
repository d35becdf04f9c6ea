import numpy as np
import pytest

from granapp.engine.explain import regions
from granapp.engine.explain.regions import decision_map
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.grow import grow
from granapp.engine.model.predict import route
from granapp.engine.runtime.job import Job
from granapp.tables.reading import table_from_text


def grown(seed, is_numeric, strategy, depth):
    random, lines = np.random.default_rng(seed), ["a,b,c,d,y"]
    for _ in range(200):
        a, b, c, d = random.random(), random.integers(5), random.integers(9), random.integers(4)
        score = 3 * a + b % 3 + (c > 4) * (d > 1) + random.normal(0, 0.3)
        cells = [f"{a:.3f}", "vwxyz"[b], f"2024-03-{c + 1:02}", "pqrs"[d]]
        cells = ["" if random.random() < 0.05 else cell for cell in cells]
        lines.append(",".join([*cells, f"{score:.3f}" if is_numeric else f"k{int(score) % 3}"]))
    dataset = table_from_text("\n".join(lines), "table").dataset(Job())
    return grow(dataset, settings_for(strategy, max_depth=depth)), dataset


def ends_in(found, region, random):
    """Where the table's rows end, when each is moved to a random place in the region."""
    cells, n_rows = list(found.dataset.cells), found.dataset.n_rows
    for side, slots in zip(found.sides, region.slots, strict=True):
        slot = random.integers(slots.start, slots.stop, n_rows)
        cells[side.index] = side.cells[slot]
        if not side.column.is_nominal:
            cells[side.index] -= random.random(n_rows) * 0.999 * np.diff(side.bounds)[slot]
    return route(found.tree, cells, n_rows)


@pytest.mark.parametrize("seed", range(12))
def test_regions_tile_the_plane_and_say_what_the_tree_does(seed, monkeypatch):
    if seed % 4 == 3:
        monkeypatch.setattr(regions, "MOST_SPLITS", 4)
        monkeypatch.setattr(regions, "MOST_REGIONS", 6)
    random, kinds = np.random.default_rng(seed), set()
    tree, dataset = grown(seed, seed % 2, ("id3", "cart", "id3")[seed % 3], 2 + seed % 4)
    for columns in ((0, 1), (2, 0), (1, 3)):
        found = decision_map(tree, dataset, columns, Job())
        covered = np.zeros([len(side.cells) for side in found.sides], int)
        for region in found.regions:
            covered[np.ix_(*region.slots)] += 1
            own, ends = found.ends[region.rows], ends_in(found, region, random)
            kinds.add(region.is_mixed)
            if not region.is_mixed:
                assert {*ends, *own} == {region.node}
                assert region.prediction == tree.prediction[region.node]
            elif not len(own):
                assert all(region.node in tree.path(end) for end in set(ends))
            elif tree.target.is_numeric:
                assert region.prediction == pytest.approx(tree.prediction[own].mean())
                assert (own == region.node).sum() == np.bincount(own).max()
            else:
                assert region.prediction == np.bincount(tree.prediction[own]).argmax()
                assert tree.prediction[region.node] == region.prediction
        assert (covered == 1).all()
        assert sorted(np.concatenate([r.rows for r in found.regions])) == list(range(200))
        if set(tree.used_columns) <= set(columns) and not found.is_simplified:
            assert not any(region.is_mixed for region in found.regions)
    assert True in kinds


def test_a_large_table_is_sampled(monkeypatch):
    monkeypatch.setattr(regions, "MOST_ROWS", 50)
    tree, dataset = grown(0, True, "id3", 3)
    found = decision_map(tree, dataset, (0, 1), Job())
    assert (len(set(found.rows)), found.n_rows) == (50, 200)
