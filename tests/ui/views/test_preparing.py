"""Preparing a table through the window."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from granapp.engine.growing.catalogue import settings_for
from granapp.engine.model.predict import route, rows_at
from granapp.engine.model.schema import Kind
from granapp.engine.model.steps import Bands, Filter, Formula, Recode, Rename
from granapp.engine.runtime.job import Job
from granapp.exports.report import Subject, report_lines
from granapp.exports.text import outline_lines, rule_lines
from granapp.exports.writing import write_export
from granapp.project.project_file import save_project
from granapp.tables.hold_out import HoldOut
from granapp.ui.canvas.node_menu import node_menu
from granapp.ui.views.data.columns_panel import ColumnsPanel
from granapp.ui.views.data.moves_dialog import MovesDialog
from granapp.ui.views.data.preparing.filter_chip import FilterChip
from granapp.ui.views.data.preparing.step_dialog import StepDialog
from granapp.ui.views.data.replacer import Replacer
from tests.ui.driving import open_file, open_sample, settle
from tests.ui.views.test_data import choose_in_menu

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key
NAME, AGE, REGION, DEBT, INCOME, GRADE = range(6)


def people(n=300, seed=0):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "name": [f"{rng.choice(['Mr', 'Dr'])}. Lee {row}" for row in range(n)],
            "age": np.where(rng.random(n) < 0.1, 999, rng.integers(18, 80, n)),
            "region": rng.choice(["EU", "UK", "<b>US</b>", "Peru", None], n),
            "debt": np.where(rng.random(n) < 0.1, np.nan, rng.integers(1, 900, n)),
            "net income": rng.integers(100, 900, n),
            "grade": rng.integers(1, 4, n),
        }
    )
    risk = (frame.debt > frame["net income"]) ^ frame.region.isin(["EU", "UK"]) ^ (frame.age < 30)
    return frame.assign(late=np.where(risk ^ frame.name.str.startswith("Dr"), "bad", "good"))


PEOPLE = people()
STEPS = (
    Rename("net income", "income"),
    Recode("region", (("UK", "EU"),)),
    Recode("age", (("999", None),)),
    Bands("age", (29.0, 50.0)),
    Formula("ratio", "debt / income"),
    Formula("title", "IF(name LIKE 'Dr.%', 'doctor', 'other')"),
    Filter("grade > 1"),
)


@pytest.fixture
def opened(qtbot, window, tmp_path):
    PEOPLE.to_csv(tmp_path / "people.csv", index=False)
    open_file(qtbot, window, tmp_path / "people.csv")
    window.state.change_table(lambda table: table.with_target("late"))
    window.state.set_settings(settings_for("cart", prune="none", max_depth=7))
    settle(qtbot, window.state)
    return window


@pytest.fixture
def prepared(qtbot, opened):
    opened.state.change_table(lambda table: table.with_steps(STEPS))
    settle(qtbot, opened.state)
    return opened


def dialog_of(qtbot, window):
    settle(qtbot, window.state)
    return next((each for each in window.findChildren(StepDialog) if each.isVisible()), None)


def from_column(qtbot, window, place, text):
    choose_in_menu(qtbot, window, place, text)
    return dialog_of(qtbot, window)


def from_data_menu(qtbot, window, text):
    next(a for a in window.menus.data.actions() if a.text().replace("&", "") == text).trigger()
    return dialog_of(qtbot, window)


def apply(qtbot, window, dialog):
    settle(qtbot, window.state)
    qtbot.mouseClick(dialog.ok, LEFT)
    assert dialog_of(qtbot, window) is None, dialog.message.text()
    assert window.state.messages == []


def type_name(qtbot, names, text):
    if names.focusWidget() in (None, names):
        qtbot.keyClick(names, text[0])
        text = text[1:]
    qtbot.keyClicks(names.focusWidget(), text)
    qtbot.keyClick(names.focusWidget(), Key.Key_Return)
    qtbot.waitUntil(lambda: names.state() != names.State.EditingState)


def select(names, *values):
    flags = QItemSelectionModel.SelectionFlag
    names.go_to(names.names.shown.index(values[0]))
    for value in values[1:]:
        index = names.names.index(names.names.shown.index(value), 0)
        names.selectionModel().select(index, flags.Select | flags.Rows)


def test_columns_are_named_one_after_another_or_pasted_as_one_undo_step(qtbot, opened):
    state = opened.state
    dialog = from_column(qtbot, opened, AGE, "Rename…\tF2")
    type_name(qtbot, dialog.list, "years")
    type_name(qtbot, dialog.list, "debt")
    assert not dialog.ok.isEnabled()
    assert "already a column “debt”" in dialog.message.text()
    QApplication.clipboard().setText("region\nincome\n")
    qtbot.keyClick(dialog.list, Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    apply(qtbot, opened, dialog)
    assert [c.name for c in state.table.columns[1:5]] == ["years", "debt", "region", "income"]
    assert state.table.column("debt").kind is Kind.NOMINAL
    state.undo()
    assert state.table.steps == ()


def test_a_name_counts_after_an_arrow_key_or_a_click_on_apply(qtbot, opened):
    dialog = from_column(qtbot, opened, AGE, "Rename…\tF2")
    qtbot.keyClicks(dialog.focusWidget(), "years")
    qtbot.keyClick(dialog.focusWidget(), Key.Key_Down)
    qtbot.keyClick(dialog.list, "a")
    qtbot.keyClicks(dialog.focusWidget(), "rea")
    opened.state.change_table(lambda table: table.with_step(Filter("grade > 1")))
    dialog.ok.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    apply(qtbot, opened, dialog)
    assert opened.state.table.steps[1:] == (Rename("age", "years"), Rename("region", "area"))


def test_values_are_merged_and_made_missing_and_the_dialog_remembers(qtbot, opened):
    dialog = from_column(qtbot, opened, REGION, "Recode values…")
    select(dialog.list, "EU", "UK")
    qtbot.mouseClick(dialog.merge, LEFT)
    type_name(qtbot, dialog.list, "Europe")
    select(dialog.list, "Peru")
    qtbot.mouseClick(dialog.missing, LEFT)
    n_missing = (PEOPLE.region.isna() | (PEOPLE.region == "Peru")).sum()
    assert dialog.message.text() == f"Values: 4 before, 2 after. Missing cells: {n_missing}."
    apply(qtbot, opened, dialog)
    region = opened.state.table.column("region")
    assert (set(region.values), region.missing) == ({"Europe", "<b>US</b>"}, n_missing)
    dialog = from_column(qtbot, opened, REGION, "Recode values…")
    select(dialog.list, "Peru")
    qtbot.mouseClick(dialog.keep, LEFT)
    apply(qtbot, opened, dialog)
    [step] = opened.state.table.steps
    assert dict(step.changes) == {"EU": "Europe", "UK": "Europe"}


def test_a_code_is_offered_and_a_few_numbers_get_names(qtbot, opened):
    state = opened.state
    dialog = from_column(qtbot, opened, AGE, "Recode values…")
    assert ": 999." in dialog.offer.text()
    qtbot.mouseClick(dialog.offer, LEFT)
    apply(qtbot, opened, dialog)
    age = state.table.column("age")
    assert (age.kind, age.missing) == (Kind.NUMERIC, (PEOPLE.age == 999).sum())
    dialog = from_column(qtbot, opened, GRADE, "Recode values…")
    assert not dialog.offer.isVisible()
    for name in ("low", "mid", "high"):
        type_name(qtbot, dialog.list, name)
    apply(qtbot, opened, dialog)
    assert state.table.column("grade").values == ("low", "mid", "high")
    state.undo()
    assert (state.table.column("grade").kind, len(state.table.steps)) == (Kind.NUMERIC, 1)


def test_bands_are_filled_equally_from_the_training_rows_or_typed(qtbot, opened):
    state = opened.state
    state.change_table(lambda table: table.with_hold_out(HoldOut(where='"net income" > 500')))
    settle(qtbot, state)
    dialog = from_column(qtbot, opened, INCOME, "Cut into bands…")
    counts = [int(dialog.bands.index(line, 1).data()) for line in range(4)]
    assert sum(counts) == (PEOPLE["net income"] <= 500).sum()
    assert max(counts) - min(counts) <= 3
    dialog.reject()
    dialog = from_column(qtbot, opened, DEBT, "Cut into bands…")
    dialog.cuts.selectAll()
    qtbot.keyClicks(dialog.cuts, "100; x")
    settle(qtbot, state)
    assert not dialog.ok.isEnabled()
    qtbot.keyClick(dialog.cuts, Key.Key_Backspace)
    qtbot.keyClicks(dialog.cuts, "50")
    apply(qtbot, opened, dialog)
    assert state.table.column("debt").values == ("<= 50", "(50, 100]", "> 100")
    assert from_column(qtbot, opened, DEBT, "Change the bands…").cuts.text() == "50; 100"


def test_a_ticked_filter_is_always_in_view_and_rows_keep_their_numbers(qtbot, opened):
    state, chip = opened.state, opened.findChild(FilterChip)
    assert not chip.isVisible()
    dialog = from_column(qtbot, opened, REGION, "Filter rows…")
    assert not dialog.ok.isEnabled()
    ticks = dialog.condition.list
    line = ticks.ticks.index(ticks.ticks.shown.index("UK"), 0)
    qtbot.mouseClick(ticks.viewport(), LEFT, pos=ticks.visualRect(line).center())
    dialog.condition.missing.click()
    assert dialog.condition.text() == "region = 'UK' OR region IS NULL"
    size = opened.view("tree").canvas.size()
    apply(qtbot, opened, dialog)
    kept = PEOPLE.index[PEOPLE.region.isna() | (PEOPLE.region == "UK")]
    assert chip.count.text() == f"{len(kept)} of 300 rows"
    assert opened.view("tree").canvas.size() == size
    cells = opened.view("data").grid.cells
    settle(qtbot, state)
    assert [int(cells.headerData(n, Qt.Orientation.Vertical)) - 1 for n in range(9)] == [*kept[:9]]
    opened.view("compare")
    opened.workspace.toggle_all()
    qtbot.mouseClick(chip.count, LEFT)
    dialog = dialog_of(qtbot, opened)
    assert (dialog.condition.list.ticks.ticked, chip.isVisible()) == ({"UK"}, True)
    assert dialog.condition.missing.isChecked()
    dialog.reject()
    opened.resize(900, 600)
    qtbot.waitUntil(lambda: opened.status_bar.isAncestorOf(chip) and chip.isVisible())
    qtbot.mouseClick(chip.remove, LEFT)
    settle(qtbot, state)
    assert (state.table.n_rows, chip.isVisible()) == (300, False)


def test_a_range_is_picked_and_a_filter_that_keeps_nothing_is_refused(qtbot, opened):
    dialog = from_column(qtbot, opened, INCOME, "Filter rows…")
    condition = dialog.condition
    qtbot.keyClicks(condition.low, "2000")
    settle(qtbot, opened.state)
    assert (dialog.message.text(), dialog.ok.isEnabled()) == ("The filter keeps no row.", False)
    condition.expression.set_text('"net income" BETWEEN 200 AND 30')
    qtbot.keyClicks(condition.high, "0")
    settle(qtbot, opened.state)
    in_bars = condition.chart.bars.kept(condition.chart.pick).sum()
    apply(qtbot, opened, dialog)
    assert opened.state.table.n_rows == in_bars == PEOPLE["net income"].between(200, 300).sum()


def test_a_cell_leaves_out_its_value_and_no_other_row(qtbot, opened):
    grid = opened.view("data").grid
    settle(qtbot, opened.state)
    row = int(PEOPLE.index[PEOPLE.region == "<b>US</b>"][0])
    grid.scrollTo(index := grid.cells.index(row, REGION))
    grid.customContextMenuRequested.emit(grid.visualRect(index).center())
    menu = QApplication.activePopupWidget()
    assert menu.actions()[1].text() == "Leave out rows with “<b>US</b>”"
    menu.actions()[1].trigger()
    menu.close()
    settle(qtbot, opened.state)
    assert opened.state.table.n_rows == (PEOPLE.region != "<b>US</b>").sum()


def test_only_these_rows_keeps_exactly_the_rows_of_a_node(qtbot, prepared):
    state = prepared.state
    for node in (1, 4, 9, state.tree.n_nodes - 1):
        wanted = state.table.file_rows[rows_at(state.tree, state.dataset, node)]
        menu = node_menu(state, prepared.view("tree").canvas, node)
        next(a for a in menu.findChildren(QAction) if a.text() == "Only these rows").trigger()
        settle(qtbot, state)
        assert state.messages == []
        assert state.table.file_rows.tolist() == wanted.tolist()
        state.undo()
        settle(qtbot, state)


def test_the_formula_editor_completes_previews_and_underlines(qtbot, opened):
    state = opened.state
    dialog = from_data_menu(qtbot, opened, "Add a formula column…")
    qtbot.keyClicks(dialog.name, "ratio")
    field = dialog.expression.field
    for typed in ("rou", "deb", " / net i"):
        qtbot.keyClicks(field, typed)
        qtbot.keyClick(field.popup, Key.Key_Tab)
    assert dialog.expression.help.text().startswith("ROUND(x, 2)")
    qtbot.keyClicks(field, ", 2) + IF(region = 'p")
    qtbot.keyClick(field.popup, Key.Key_Return)
    field.insertPlainText(" OR name = '😀', 1, zzz)")
    settle(qtbot, state)
    assert dialog.expression.text().startswith(
        "ROUND(debt / \"net income\", 2) + IF(region = 'Peru'"
    )
    [mark] = field.extraSelections()
    assert (mark.cursor.selectedText(), dialog.ok.isEnabled()) == ("zzz", False)
    dialog.expression.set_text('debt / "net income"')
    settle(qtbot, state)
    assert dialog.message.text().endswith(f"{PEOPLE.debt.isna().sum()} missing")
    assert [c.title for c in dialog.grid.cells.columns] == ["ratio", "debt", "net income"]
    qtbot.keyClick(field, Key.Key_Return)
    assert dialog_of(qtbot, opened) is None
    ratio = state.table.column("ratio").meaning.cells()
    np.testing.assert_array_equal(ratio, PEOPLE.debt / PEOPLE["net income"])
    columns = opened.findChild(ColumnsPanel).columns
    assert "ratio = debt / " in columns.index(7).data(Qt.ItemDataRole.ToolTipRole)


def test_each_step_opens_its_dialog_and_applying_it_unchanged_changes_nothing(qtbot, prepared):
    steps = prepared.view("steps")
    for place in range(len(STEPS)):
        steps.list.setCurrentRow(place)
        steps.edit.click()
        apply(qtbot, prepared, dialog_of(qtbot, prepared))
        assert prepared.state.table.steps == STEPS


def test_a_step_that_is_needed_stays_and_says_why(qtbot, prepared):
    state, steps = prepared.state, prepared.view("steps")

    def remove(place):
        steps.list.setCurrentRow(place)
        qtbot.keyClick(steps.list, Key.Key_Delete)
        settle(qtbot, state)
        return state.messages.pop() if state.messages else ""

    more = (Recode("title", (("doctor", "Dr"),)), Filter("title <> 'Dr' OR ratio > 1"))
    state.change_table(lambda table: table.with_steps((*STEPS, *more)))
    settle(qtbot, state)
    assert "A later step depends on this one: “Only rows where title" in remove(4)
    assert "has no value “Dr”" in remove(7)
    assert [remove(8), remove(0)] == ["", ""]
    assert state.table.steps[3] == Formula("ratio", 'debt / "net income"')
    state.change_table(lambda table: table.with_target("ratio"))
    settle(qtbot, state)
    assert "is the target" in remove(3)


def test_the_steps_tab_is_there_only_with_steps(qtbot, prepared):
    tabs = prepared.workspace.strip.tabs
    assert tabs.isTabVisible(tabs.count() - 1)
    prepared.state.undo()
    settle(qtbot, prepared.state)
    assert not tabs.isTabVisible(tabs.count() - 1)


def test_a_project_and_another_language_keep_the_steps_and_the_filter(qtbot, prepared, tmp_path):
    state = prepared.state
    save_project(tmp_path / "work.granapp", state.document)
    prepared.files.after_asking = lambda go_on, *_: go_on()
    open_sample(qtbot, prepared, "iris")
    assert not prepared.findChild(FilterChip).isVisible()
    open_file(qtbot, prepared, tmp_path / "work.granapp")
    prepared.set_language("zh_CN")
    settle(qtbot, state)
    assert prepared.view("steps").list.count() == len(STEPS)
    assert prepared.findChild(FilterChip).isVisible()


def test_reports_list_the_steps_and_replace_data_follows_them(qtbot, prepared, tmp_path):
    state = prepared.state
    report = "".join(report_lines(Subject(state.tree, state.table), "<svg/>", Job()))
    assert "<li>Only rows where grade &gt; 1</li>" in report
    for lines in (outline_lines, rule_lines):
        assert "  5. ratio = debt / income" in lines(state.tree)
    (new := people(200, 1)).to_csv(tmp_path / "new.csv", index=False)
    prepared.findChild(Replacer).read(tmp_path / "new.csv")
    settle(qtbot, state)
    prepared.findChild(MovesDialog).ok.click()
    settle(qtbot, state)
    assert (state.table.steps, state.messages) == (STEPS, [])
    assert prepared.findChild(FilterChip).count.text() == f"{(new.grade > 1).sum()} of 200 rows"


def fields_of(what_if):
    return {editor.accessibleName(): editor for editor in what_if.editors.values()}


def test_what_if_copies_a_rows_raw_values_and_ends_where_the_row_does(qtbot, prepared):
    state, what_if = prepared.state, prepared.view("what-if")
    ends = route(state.tree, state.dataset.cells, state.dataset.n_rows)
    for row in range(0, state.table.n_rows, 9):
        state.select_row(row)
        settle(qtbot, state)
        fields, raw = fields_of(what_if), PEOPLE.iloc[state.table.file_rows[row]]
        assert (fields["age"].text(), fields["name"].text()) == (str(raw.age), raw["name"])
        assert fields["region"].currentText() == (
            "(missing)" if pd.isna(raw.region) else raw.region
        )
        state.light_path(None)
        fields["name"].textEdited.emit(raw["name"])
        settle(qtbot, state)
        assert state.lit_node == ends[row]


def test_a_tree_from_json_shows_its_steps_and_takes_raw_values(qtbot, prepared, tmp_path):
    state = prepared.state
    write_export(state.tree, tmp_path / "tree.json")
    prepared.files.after_asking = lambda go_on, *_: go_on()
    open_file(qtbot, prepared, tmp_path / "tree.json")
    assert state.table is None
    steps = prepared.view("steps")
    assert (steps.list.count(), steps.edit.isVisible()) == (len(STEPS), False)
    what_if = prepared.view("what-if")
    settle(qtbot, state)
    fields = fields_of(what_if)
    for name, text in {"debt": "30", "income": "120", "age": "999", "name": "Dr. No"}.items():
        fields[name].selectAll()
        qtbot.keyClicks(fields[name], text)
    settle(qtbot, state)
    made = [fields[name] for name in ("ratio", "age, in bands", "title")]
    assert [each.text() for each in made] == ["0.25", "(missing)", "doctor"]
    assert all(each.isReadOnly() for each in made)
