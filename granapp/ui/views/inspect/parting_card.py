"""Where compared trees part, their choices side by side."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QVBoxLayout

from granapp.engine.explain.node import explain
from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.text.explanation.parting import Side, sides
from granapp.ui.session.state import State
from granapp.ui.widgets import theme
from granapp.ui.widgets.painting import breakable

_LANE = "why.parting"
_ABREAST = 2
_GUTTER, _RULE = '<td width="6"></td>', '<td colspan="3"><hr></td>'


class PartingCard(QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.setObjectName("card")
        self._state = state
        self.sides: list[Side] = []
        self._table = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(10, 7, 10, 6)
        layout.setSpacing(2)
        layout.addWidget(theme.label("≠ " + tr("The trees differ here"), "heading"))
        layout.addWidget(self._table)
        self.hide()
        state.partingChanged.connect(self._follow)
        theme.signals.changed.connect(self._write)
        self._follow()

    def _follow(self) -> None:
        choices, dataset = self._state.parting, self._state.tree_dataset
        if not choices:
            self._state.worker.cancel(_LANE)
            self.sides = []
            self.hide()
            return

        def work(job: Job) -> list[Side]:
            found = [explain(each.tree, each.node, dataset, each.edits, job) for each in choices]
            return sides([each.name for each in choices], found)

        self._state.worker.submit(_LANE, work, self._take)

    def _take(self, found: list[Side]) -> None:
        self.sides = found
        self._write()
        self.show()

    def _write(self) -> None:
        rows = []
        for start in range(0, len(self.sides), _ABREAST):
            rows += [_RULE] if start else []
            cells = map(_cells, self.sides[start : start + _ABREAST])
            for line in zip(*cells, strict=True):
                rows.append(_GUTTER.join(f'<td width="49%">{cell}</td>' for cell in line))
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        self._table.setText(f'<table width="100%" cellspacing="2">{body}</table>')


def _text(words: str) -> str:
    return escape(breakable(words))


def _cells(side: Side) -> list[str]:
    colours = theme.colours()
    figures = "".join(
        f'<tr style="font-weight: {600 if is_taken else 400}"><td>{_text(name)}</td>'
        f'<td align="right">{escape(figure)}</td></tr>'
        for name, figure, is_taken in side.figures
    )
    return [
        f'{_text(side.name)}<br><b style="color: {colours.highlight}">{_text(side.choice)}</b>',
        f'<span style="color: {colours.muted}">{_text(side.basis)}</span>',
        f'<table width="100%" cellspacing="0">{figures}</table>' if figures else "",
    ]
