"""The kinds of file that a tree can be exported as. It imports nothing heavy."""

from dataclasses import dataclass
from pathlib import Path

from granapp.engine.errors import InputError
from granapp.engine.messages import QT_TR_NOOP, tr

SCREEN_DPI = 96
DEFAULT_DPI = 300
FINEST_DPI = 1200
SQL_DIALECTS = {
    "sqlite": "SQLite",
    "postgresql": "PostgreSQL",
    "duckdb": "DuckDB",
    "mysql": "MySQL, MariaDB",
    "sqlserver": "SQL Server",
}
DEFAULT_DIALECT = "sqlite"


@dataclass(frozen=True, slots=True)
class ExportFormat:
    ending: str
    title: str  # show with `tr`
    is_drawn: bool = False  # it needs the painter, and so Qt


FORMATS = {
    entry.ending: entry
    for entry in (
        ExportFormat(".png", QT_TR_NOOP("PNG picture"), is_drawn=True),
        ExportFormat(".svg", QT_TR_NOOP("SVG drawing"), is_drawn=True),
        ExportFormat(".pdf", QT_TR_NOOP("PDF document"), is_drawn=True),
        ExportFormat(".html", QT_TR_NOOP("HTML report"), is_drawn=True),
        ExportFormat(".json", QT_TR_NOOP("Tree as JSON")),
        ExportFormat(".txt", QT_TR_NOOP("Rules as text")),
        ExportFormat(".dot", QT_TR_NOOP("Graphviz DOT")),
        ExportFormat(".tex", QT_TR_NOOP("TikZ for LaTeX")),
        ExportFormat(".py", QT_TR_NOOP("Python function")),
        ExportFormat(".sql", QT_TR_NOOP("SQL query")),
    )
}
PREDICTING_ENDINGS = (".json", ".py", ".sql")  # these hold a numeric prediction's range too
PICTURE_ENDINGS = (".png", ".svg", ".pdf")


def format_of(path: Path) -> ExportFormat:
    if path.suffix.lower() not in FORMATS:
        raise InputError(
            tr("Cannot tell what to write to {name}. Use one of the endings {endings}.").format(
                name=path.name, endings=" ".join(FORMATS)
            )
        )
    return FORMATS[path.suffix.lower()]
