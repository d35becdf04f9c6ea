"""Formulas, lined up at their equals signs."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from granapp.engine.text import tr
from granapp.io.working.notation import Formula, Notation

ON_SCREEN = Notation(most_terms=6)
_LONGEST_NAME = 18


class FormulaView(QLabel):
    def __init__(self) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.setAccessibleName(tr("Working"))
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.formulas: Sequence[Formula] = ()

    def show_formulas(self, formulas: Sequence[Formula]) -> None:
        self.formulas = formulas
        self.setText(f'<table cellspacing="0">{"".join(map(_row, formulas))}</table>')


def _row(formula: Formula) -> str:
    name = formula.name
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME - 2] + "…" + name[-1]
    # A line breaks between terms, never inside a product or a fraction.
    worked = escape(formula.expression).replace(" × ", "&nbsp;×&nbsp;").replace("/", "/&#8288;")
    worked = worked.replace("+ ", "+&nbsp;").replace("− ", "−&nbsp;").replace("= ", "=&nbsp;")
    result = f"=&nbsp;<b>{escape(formula.result)}</b>"
    return (
        f'<tr><td align="right" style="white-space: pre; padding: 2px 4px 2px 0">{escape(name)}</td>'
        f'<td style="padding: 2px 0">{f"=&nbsp;{worked} " if worked else ""}{result}</td></tr>'
    )
