"""Saving the comparison: as one picture, or its scoreboard as CSV."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from granapp.engine.text import tr
from granapp.io.atomic import write_text
from granapp.io.scoreboard.writing import csv_text
from granapp.ui.compare.model import CompareModel
from granapp.ui.compare.trees_panel import TreesPanel
from granapp.ui.shell.menus import add_action

_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel does not read UTF-8


class ExportMenu(QMenu):
    def __init__(self, model: CompareModel, trees: TreesPanel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model, self._trees = model, trees
        self.csv_action = add_action(self, tr("Scoreboard as CSV…"), self._save_csv)

    def _save_csv(self) -> None:
        assert self._model.comparison is not None
        text = _BYTE_ORDER_MARK + csv_text(self._model.comparison, self._model.records())
        self._save({".csv": tr("CSV table")}, lambda path: write_text(path, text))

    def _save(self, kinds: dict[str, str], write: Callable[[Path], None]) -> None:
        state, table = self._model.state, self._model.state.table
        assert table is not None
        filters = {f"{title} (*{ending})": ending for ending, title in kinds.items()}
        folder = table.path.parent if table.path else Path.home()
        suggested = folder / f"{Path(table.name).stem}-comparison{next(iter(kinds))}"
        chosen, kind = QFileDialog.getSaveFileName(
            self.parentWidget(), tr("Export the comparison"), str(suggested), ";;".join(filters)
        )
        if not chosen:
            return
        path = Path(chosen if Path(chosen).suffix.lower() in kinds else chosen + filters[kind])
        state.worker.submit(
            f"compare.export.{path}",
            lambda _: write(path),
            lambda _: state.notify(tr("Saved {name}.").format(name=path.name)),
            label=tr("Exporting"),
        )
