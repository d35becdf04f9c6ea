import threading
from dataclasses import replace

import pytest

from granapp.engine.errors import InputError
from granapp.engine.evaluation.configuration import Configuration
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.grow import grow
from granapp.project import growing
from granapp.project.document import Document
from granapp.project.lineup import Lineup
from granapp.resource_files import resource
from granapp.tables.reading import open_table
from tests.ui.driving import load, settle


@pytest.fixture
def game(qtbot, state):
    load(qtbot, state, open_table(resource("samples", "tic-tac-toe.arff")))
    return state


@pytest.fixture
def endless(monkeypatch):
    """Makes Kendall a search that never ends. With a depth limit, it first hands over a tree."""

    def search(dataset, settings, edits, job):
        if settings.strategy != "kendall":
            return grow(dataset, settings, job=job)
        if settings.max_depth:
            job.partial(grow(dataset, settings))
        while True:
            job.check()
            threading.Event().wait(0.001)

    monkeypatch.setattr(growing, "grow_with_edits", search)


def test_the_old_tree_stays_up_under_its_own_settings(qtbot, game):
    old = game.tree
    game.set_settings(settings_for("lookahead"))
    assert (game.tree, game.tree_settings.strategy, game.is_tree_current) == (old, "id3", False)
    settle(qtbot, game)
    assert (game.tree.n_leaves, game.is_tree_current, game.is_growing) == (185, True, False)


def test_undo_and_redo_cover_settings_table_and_configurations(qtbot, game):
    def look():
        settle(qtbot, game)
        return game.tree.n_leaves, game.tree.schema.target.name, game.configurations

    seen = [look()]
    for change in (
        lambda: game.set_settings(settings_for("kendall")),
        lambda: game.change_table(lambda table: table.with_target("centre")),
        lambda: game.set_lineup(
            Lineup.of(game.document).extended([Configuration("Mine", settings_for("c45"))])
        ),
    ):
        change()
        seen.append(look())
    assert len(set(seen)) == 4
    for expected in seen[-2::-1]:
        game.undo()
        assert look() == expected
    assert not game.history.can_undo
    for expected in seen[1:]:
        game.redo()
        assert look() == expected


def test_one_drag_is_one_undo_step(qtbot, game):
    drag = object()
    for eta in (0.1, 0.3, 0.5):
        game.set_settings(settings_for("lookahead", eta=eta), drag)
    settle(qtbot, game)
    assert game.tree.settings.eta == 0.5
    game.undo()
    assert game.settings == settings_for("id3")


def test_cancelling_returns_to_the_settings_of_the_tree_on_show(qtbot, game, endless):
    old = game.tree
    game.set_settings(settings_for("kendall"))
    game.stop()
    settle(qtbot, game)
    assert (game.tree, game.settings, game.is_tree_current) == (old, settings_for("id3"), True)
    assert not game.is_growing
    game.undo()
    assert game.settings == settings_for("kendall")


def test_stopping_a_search_keeps_its_best_tree_and_says_so(qtbot, game, endless):
    game.set_settings(settings_for("kendall", max_depth=1))
    qtbot.waitUntil(lambda: game.partial is not None)
    assert (game.tree.n_leaves, game.is_growing, game.is_tree_current) == (3, True, False)
    game.stop()
    settle(qtbot, game)
    assert game.document.kept_tree.parent is game.tree.parent
    assert (game.tree.n_leaves, game.settings.strategy, game.can_regrow) == (3, "kendall", True)
    assert "stopped early" in game.tree.notes[-1]


def test_a_kept_tree_lasts_until_the_settings_change(qtbot, game):
    stump = grow(game.dataset, replace(game.settings, max_depth=1))
    game.open(replace(game.document, kept_tree=stump), game.dataset)
    game.set_lineup(Lineup.of(game.document).extended([Configuration("Mine", game.settings)]))
    assert game.tree.parent is stump.parent
    game.set_settings(settings_for("kendall"))
    settle(qtbot, game)
    assert game.tree.n_leaves == 245
    game.undo()
    assert game.tree.parent is stump.parent


def test_quick_changes_of_the_table_all_apply(qtbot, game):
    seen = []
    game.change_table(lambda table: table.with_target("centre"))
    game.change_table(lambda table: seen.append(table.target) or table)
    settle(qtbot, game)
    assert (seen[-1], game.table.target) == ("centre", "centre")


def test_a_refused_change_of_the_table_loses_nothing(qtbot, game):
    def refuse(table):
        raise InputError("Not so.")

    document, tree = game.document, game.tree
    game.change_table(refuse)
    settle(qtbot, game)
    assert (game.document, game.tree, game.messages) == (document, tree, ["Not so."])


def test_the_selection_and_its_rows_follow_a_regrown_tree(qtbot, game):
    child = game.tree.children(0)[1]
    game.select_node(game.tree.children(child)[0])
    game.select_row(5)
    game.set_settings(settings_for("id3", max_depth=1))
    settle(qtbot, game)
    assert game.node == child
    assert game.shown_rows.sum() == game.tree.n_rows[child]
    assert game.tree.is_leaf[game.lit_node]


def test_closing_the_document_clears_everything(qtbot, game):
    game.select_node(1)
    game.set_settings(settings_for("kendall"))
    game.open(Document(), None)
    settle(qtbot, game)
    assert (game.tree, game.shown_rows, game.is_open, game.is_growing) == (None, None, False, False)
