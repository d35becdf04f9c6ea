"""Opens the dialog of a step, once the worker has made ready what it starts from."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QDialog, QWidget

from granapp.engine.model.schema import Kind
from granapp.engine.model.steps import Bands, Filter, Formula, Recode, Rename
from granapp.engine.runtime.job import Job
from granapp.tables.columns.counts import ValueCounts
from granapp.tables.drafts import Draft, with_step_at
from granapp.tables.formulas.picks import pick_of
from granapp.tables.formulas.writing import name_text
from granapp.tables.table import Role, Table, TableColumn
from granapp.ui.session.state import State
from granapp.ui.views.data.preparing.bands_dialog import BandsDialog
from granapp.ui.views.data.preparing.filter_dialog import FilterDialog
from granapp.ui.views.data.preparing.formula_dialog import FormulaDialog
from granapp.ui.views.data.preparing.recode_dialog import RecodeDialog
from granapp.ui.views.data.preparing.rename_dialog import RenameDialog

_LANE = "data.step.open"


def open_dialog(
    state: State,
    parent: QWidget,
    build: Callable[..., QDialog],
    place: int | None = None,
    more: Callable[[Draft], dict[str, Any]] = lambda _: {},
) -> None:
    """`more` runs on the worker, and gives the dialog's further arguments."""
    if (table := state.table) is None:
        return
    window = parent.window()

    def start(job: Job) -> tuple[Draft, dict[str, Any]]:
        draft = Draft.of(table, place, job)
        return draft, more(draft)

    def show(started: tuple[Draft, dict[str, Any]]) -> None:
        if state.table is table:
            build(state, started[0], window, **started[1]).open()
        elif place is None and state.table and _names(state.table) >= _names(table):
            open_dialog(state, parent, build, place, more)

    state.worker.submit(_LANE, start, show)


def rename(state: State, parent: QWidget, name: str | None, place: int | None = None) -> None:
    open_dialog(state, parent, partial(RenameDialog, name=name), place)


def recode(state: State, parent: QWidget, name: str) -> None:
    """It goes on with the column's last recoding, unless something builds on that."""
    place = step_of(state, name, Recode)
    if place is not None and state.table and state.table.prepared:
        stages = state.table.prepared.stages
        recipe, last = stages.recipe, stages.recipe.shown[name]
        programs = [*recipe.filters, *(each.program for each in recipe.definitions)]
        is_read = any(last in program.columns for program in programs if program)
        chosen, default = state.table.column(name).choices, stages.made[last].default
        is_reread = (chosen.kind, chosen.order) != (default.kind, default.order)
        if recipe.steps_of(name)[-1] == place and not (is_read or is_reread):
            edit_step(state, parent, place)
            return
    _recode(state, parent, name, None)


def cut(state: State, parent: QWidget, name: str) -> None:
    if (place := step_of(state, name, Bands)) is None:
        open_dialog(state, parent, partial(BandsDialog, name=name))
    else:
        edit_step(state, parent, place)


def add_formula(state: State, parent: QWidget, name: str | None = None) -> None:
    def build(*arguments: Any) -> FormulaDialog:
        dialog = FormulaDialog(*arguments)
        if name:
            dialog.expression.set_text(f"{name_text(name)} ")
            dialog.expression.setFocus()
        return dialog

    open_dialog(state, parent, build)


def filter_by(state: State, parent: QWidget, name: str | None) -> None:
    """A filter that was picked from this column's values is opened again."""
    place = None
    if state.table and state.table.prepared:
        recipe = state.table.prepared.stages.recipe
        for at, step in enumerate(recipe.steps):
            pick = pick_of(step.expression, recipe) if isinstance(step, Filter) else None
            if pick and pick.column.name == name and at > max(recipe.steps_of(name), default=-1):
                place = at
    open_dialog(state, parent, partial(FilterDialog, name=name), place)


def edit_step(state: State, parent: QWidget, place: int) -> None:
    assert state.table is not None
    match state.table.steps[place]:
        case Rename(column):
            rename(state, parent, column, place)
        case Recode(column):
            _recode(state, parent, column, place)
        case Bands(column):
            open_dialog(state, parent, partial(BandsDialog, name=column), place)
        case Formula():
            open_dialog(state, parent, FormulaDialog, place)
        case Filter():
            open_dialog(state, parent, partial(FilterDialog, name=None), place)


def remove_step(state: State, place: int) -> None:
    assert state.table is not None
    steps = state.table.steps
    # A second click may come before the first has taken effect.
    state.change_table(lambda t: with_step_at(t, place, None) if t.steps == steps else t)


def add_filter(state: State, expression: str) -> None:
    state.change_table(lambda table: table.with_step(Filter(expression)))


def remove_filters(state: State) -> None:
    state.change_table(lambda t: t.with_steps([s for s in t.steps if not isinstance(s, Filter)]))


def step_of(state: State, name: str, kind: type) -> int | None:
    """The place of the last step of this kind that made the column's cells."""
    if state.table is None or state.table.prepared is None:
        return None
    recipe = state.table.prepared.stages.recipe
    places = recipe.steps_of(name) if name in recipe.shown else []
    return next((at for at in reversed(places) if isinstance(recipe.steps[at], kind)), None)


def can_recode(column: TableColumn) -> bool:
    return not column.own_meaning.has_too_many_values


def can_cut(column: TableColumn) -> bool:
    return column.kind is not Kind.NOMINAL and column.role not in (Role.TARGET, Role.WEIGHT)


def _names(table: Table) -> set[str]:
    return {column.name for column in table.columns}


def _recode(state: State, parent: QWidget, name: str, place: int | None) -> None:
    def values(draft: Draft) -> dict[str, Any]:
        return {"values": ValueCounts.of(draft.column(name), draft.rows)}

    open_dialog(state, parent, RecodeDialog, place, values)
