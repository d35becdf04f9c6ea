"""Formulas that wrap between their terms, with the results in bold."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from granapp.engine.messages import tr
from granapp.text.explanation.notation import Formula, Notation, rounding_note
from granapp.text.explanation.second_level import SecondLevel
from granapp.ui.widgets import theme

ON_SCREEN = Notation(most_terms=6)
_LONGEST_NAME, _LONGEST_COLUMN, _LONGEST_BRANCH = 36, 14, 8


class FormulaView(QLabel):
    def __init__(self) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.setAccessibleName(tr("Working"))
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.formulas: Sequence[Formula] = ()

    def show_formulas(self, formulas: Sequence[Formula]) -> None:
        self.formulas = formulas
        text = "".join(map(_paragraph, formulas))
        if note := rounding_note(formulas):
            style = f"margin: 3px 0 0 0; color: {theme.colours().muted}"
            text += f'<p style="{style}"><small>{escape(note)}</small></p>'
        self.setText(text)


class SecondLevelView(QLabel):
    def __init__(self) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.setAccessibleName(tr("The E of each column in each branch"))
        self.setToolTip(self.accessibleName())
        self.table: SecondLevel | None = None

    def show_table(self, table: SecondLevel | None) -> None:
        self.table = table
        self.setVisible(table is not None)
        if table is None:
            return
        lines, shaded = [], f' bgcolor="{theme.colours().accent_soft}"'
        for row, texts in enumerate(table.rows):
            is_edge, cells = row in (0, len(table.rows) - 1), []
            for place, text in enumerate(texts):
                longest = _LONGEST_BRANCH if place and not row else _LONGEST_COLUMN
                words = escape(text if len(text) <= longest else text[: longest - 1] + "…")
                words = f"<b>{words}</b>" if is_edge or (row, place) in table.lowest else words
                cells.append(f'<td align="{"right" if place else "left"}">{words}</td>')
            lines.append(f"<tr{shaded * is_edge}>{''.join(cells)}</tr>")
        self.setText(
            f'<table width="100%" cellspacing="0" cellpadding="1">{"".join(lines)}</table>'
        )


def _paragraph(formula: Formula) -> str:
    name = formula.name
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME - 2] + "…" + name[-1]
    # A line breaks between terms, never inside a product or a fraction.
    worked = escape(formula.expression).replace(" × ", "&nbsp;×&nbsp;").replace("/", "/&#8288;")
    worked = worked.replace("+ ", "+&nbsp;").replace("− ", "−&nbsp;").replace("= ", "=&nbsp;")
    worked += (" =&nbsp;" if formula.adds_up else " ≈&nbsp;") if worked else ""
    line = f"{escape(name)} =&nbsp;{worked}<b>{escape(formula.result)}</b>"
    return f'<p style="margin: 3px 0 0 14px; text-indent: -14px">{line}</p>'
