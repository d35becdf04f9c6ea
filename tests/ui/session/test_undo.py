"""Undo across changes of the table, whose datasets are not kept in the history."""

import gc
import random
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from granapp.engine.growing.catalogue import settings_for
from granapp.engine.model.steps import Filter, Rename
from granapp.resource_files import resource
from granapp.tables.encoding import encoded
from granapp.tables.hold_out import HoldOut
from granapp.tables.reading import open_table
from granapp.tables.table import Role, Table
from tests.ui.driving import load, settle

N_CHANGES = 6


def game():
    return open_table(resource("samples", "tic-tac-toe.arff"))


def ignore_a_column(table):
    return table.with_role(table.features[0].name, Role.IGNORED)


def look(qtbot, state):
    settle(qtbot, state)
    assert state.is_tree_current
    assert state.tree.schema == state.dataset.schema
    return state.table, len(state.dataset.cells), state.tree.n_leaves


@pytest.fixture
def steps(qtbot, state):
    """What each step of the history showed. The state is at the last."""
    load(qtbot, state, game())
    seen = [look(qtbot, state)]
    for _ in range(N_CHANGES):
        state.change_table(ignore_a_column)
        seen.append(look(qtbot, state))
    assert not any(table.cached_dataset for table, *_ in seen[:-2])
    return seen


def test_undo_and_redo_encode_evicted_tables_again(qtbot, state, steps):
    for move, expected in ((state.undo, steps[-2::-1]), (state.redo, steps[1:])):
        for step in expected:
            move()
            assert look(qtbot, state) == step


def test_every_quick_undo_and_redo_counts(qtbot, state, steps):
    chance, place = random.Random(0), N_CHANGES
    for _ in range(20):
        for _ in range(chance.randint(1, 8)):
            step = chance.choice((-1, 1))
            state.undo() if step < 0 else state.redo()
            place = min(max(place + step, 0), N_CHANGES)
            if chance.random() < 0.3:
                qtbot.wait(1)
        assert look(qtbot, state) == steps[place]


def test_one_undo_after_a_change_is_immediate(qtbot, state, steps):
    state.undo()
    settle(qtbot, state)
    state.change_table(lambda table: table.with_target("centre"))
    settle(qtbot, state)
    state.undo()
    assert state.table is steps[-2][0]


@pytest.mark.parametrize("changes_table", [False, True])
def test_a_change_cancels_a_pending_undo_and_applies_to_what_is_shown(
    qtbot, state, steps, changes_table
):
    for _ in range(4):
        state.undo()
    assert state.table is steps[-2][0]
    if changes_table:
        state.change_table(ignore_a_column)
    else:
        state.set_settings(settings_for("kendall"))
    assert look(qtbot, state)[1] == steps[-2][1] - changes_table
    assert not state.history.can_redo
    state.undo()
    assert look(qtbot, state) == steps[-2]


def test_undo_during_a_change_of_the_table_undoes_only_that_change(qtbot, state, steps):
    state.change_table(ignore_a_column)
    state.undo()
    assert look(qtbot, state) == steps[-1]


def test_an_undo_that_fails_is_reported_and_not_added_to_the_next(qtbot, state, steps, monkeypatch):
    def fail(table, job):
        raise MemoryError

    state.undo()
    with monkeypatch.context() as patch:
        patch.setattr(Table, "dataset", fail)
        state.undo()
        assert look(qtbot, state) == steps[-2]
    assert state.messages == ["There is not enough memory for this."]
    state.undo()
    assert look(qtbot, state) == steps[-3]


def test_the_window_frees_all_but_the_last_two_datasets(qtbot, window):
    state, datasets = window.state, []
    load(qtbot, state, game())
    for _ in range(N_CHANGES):
        datasets.append(weakref.ref(state.dataset))
        state.change_table(ignore_a_column)
        settle(qtbot, state)
    gc.collect()
    assert [each() for each in datasets[:-1]] == [None] * (N_CHANGES - 1)


def test_threads_that_encode_the_same_tables_get_the_same_datasets():
    tables, barrier = [game()], threading.Barrier(4)
    for _ in range(N_CHANGES):
        tables.append(ignore_a_column(tables[-1]))

    def encode(_):
        return [(barrier.wait(10), table.dataset())[1] for table in tables]

    with pytest.MonkeyPatch.context() as patch, ThreadPoolExecutor(4) as pool:
        # No thread adds its dataset until all have missed the cache.
        patch.setattr(
            "granapp.tables.base.encoded", lambda *given: (barrier.wait(10), encoded(*given))[1]
        )
        first, *others = pool.map(encode, range(4))
    assert others == [first] * 3
    assert [len(dataset.cells) for dataset in first] == [len(table.features) for table in tables]


def test_old_filters_give_up_their_cells_and_come_back_as_they_were(qtbot, state, monkeypatch):
    def shown():
        table = look(qtbot, state)[0]
        columns = [(c.name, c.choices, c.role, c.meaning.cells().tolist()) for c in table.columns]
        return columns, table.test_shares().tolist(), table.notes, state.tree.n_leaves

    monkeypatch.setattr("granapp.project.history.MOST_FILTERED_CELLS", 0)
    load(qtbot, state, open_table(resource("samples", "iris.csv")).with_hold_out(HoldOut()))
    seen, copies = [shown()], []
    for least in (4.6, 4.8, 5.0, 5.2, 5.4):
        steps = [Rename("species", "kind"), Filter(f"sepal_length > {least}")]
        state.change_table(lambda table, steps=steps: table.with_steps(steps))
        seen.append(shown())
        copies.append(weakref.ref(state.table.columns[0].source))
        state.change_table(lambda table: table.with_role("sepal_width", Role.IGNORED))
        seen.append(shown())
    for move, expected in ((state.undo, seen[-2::-1]), (state.redo, seen[1:])):
        gc.collect()
        assert sum(copy() is not None for copy in copies) <= 2
        for step in expected:
            move()
            assert shown() == step


def test_a_column_that_the_tree_no_longer_has_cannot_be_inspected(qtbot, state, steps):
    n_columns = len(state.tree.schema.columns)
    state.select_column(n_columns - 1)
    state.select_column(n_columns)
    assert state.column == n_columns - 1
