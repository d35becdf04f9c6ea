"""A study as lines of text, JSON, CSV, a workbook and LaTeX."""

import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from granapp.engine.errors import InputError
from granapp.engine.messages import QT_TR_NOOP, tr
from granapp.exports.atomic import replacing, write_text
from granapp.exports.scoreboard import BYTE_ORDER_MARK, aligned, column_names, csv_text, flattened
from granapp.text import latex
from granapp.text.scoreboard.headings import Record, metric_title
from granapp.text.scoreboard.study import Grid, TableScores, metrics_of

KINDS = {
    ".csv": QT_TR_NOOP("CSV table"),
    ".xlsx": QT_TR_NOOP("Excel workbook"),
    ".tex": QT_TR_NOOP("LaTeX table"),
}
_LATEX_ROWS = 28  # that fit on a page under a caption, even with the line spacing of ctex


def _grids(tables: Sequence[TableScores], metric: str | None) -> list[Grid]:
    grids = (Grid.of(tables, each) for each in metrics_of(tables, metric))
    return [grid for grid in grids if grid.tables]


def _ranked_entries(
    tables: Sequence[TableScores], metric: str | None
) -> Iterator[tuple[TableScores, Record]]:
    ranks = {
        (table, name): {"ranked_by": grid.metric, "mean_rank": float(rank)}
        for grid in _grids(tables, metric)
        if grid.ranking
        for table in grid.tables
        for name, rank in zip(grid.names, grid.ranking.mean_ranks, strict=True)
    }
    for table in tables:
        for entry in table.entries:
            yield table, {"table": table.name} | entry | ranks.get((table, entry["name"]), {})


def study_entries(tables: Sequence[TableScores], metric: str | None) -> list[Record]:
    """One for each table and strategy."""
    return [entry for _, entry in _ranked_entries(tables, metric)]


def study_rows(tables: Sequence[TableScores], metric: str | None) -> list[Record]:
    """With all that is needed to repeat each, and then the tables that have no scores."""
    rows = [flattened(entry) | table.recipe for table, entry in _ranked_entries(tables, metric)]
    return rows + [{"table": each.name, "problem": each.problem} for each in tables if each.problem]


def study_lines(tables: Sequence[TableScores], metric: str | None) -> Iterator[str]:
    for place, grid in enumerate(_grids(tables, metric)):
        yield "\n" * bool(place) + metric_title(grid.metric)
        for lines in (
            [grid.titles(), *grid.cells(), *grid.totals()],
            [grid.pair_titles(), *grid.pair_cells()],
        ):
            if len(lines) > 1:
                yield from aligned(lines, [column > 0 for column in range(len(lines[0]))])
                yield ""
        yield grid.conclusion()


def check_ending(path: Path) -> None:
    if path.suffix.lower() not in KINDS:
        message = tr("Cannot write {path}: the name must end in {endings}.")
        raise InputError(message.format(path=path, endings=", ".join(KINDS)))


def save_study(tables: Sequence[TableScores], metric: str | None, path: Path) -> None:
    check_ending(path)
    sources = (Path(table.recipe["file"]) for table in tables if "file" in table.recipe)
    if path.exists() and any(each.exists() and path.samefile(each) for each in sources):
        raise InputError(tr("Cannot write {path}: it is the table itself.").format(path=path))
    if path.suffix.lower() == ".csv":
        write_text(path, BYTE_ORDER_MARK + csv_text(study_rows(tables, metric)))
    elif path.suffix.lower() == ".tex":
        lines = [line for grid in _grids(tables, metric) for line in _latex_lines(grid)]
        write_text(path, "\n".join([_latex_needs("".join(lines)), *lines]))
    else:
        with replacing(path) as scratch:
            _write_workbook(tables, metric, scratch)


def _latex_needs(source: str) -> str:
    packages = ["booktabs", *["graphicx"] * (r"\resizebox" in source)]
    packages += ["ctex"] * latex.has_chinese(source)
    engine = " and XeLaTeX" * latex.needs_xelatex(source)
    return rf"% It needs \usepackage{{{','.join(packages)}}}{engine}."


def _latex_lines(grid: Grid) -> Iterator[str]:
    def escaped(lines: Iterable[Sequence[str]]) -> list[list[str]]:
        return [[latex.escaped(cell) for cell in line] for line in lines]

    cells = escaped(grid.cells())
    for row, column in zip(*grid.is_best.nonzero(), strict=True):
        cells[row][column + 1] = rf"\textbf{{{cells[row][column + 1]}}}"
    caption = f"{metric_title(grid.metric)}. {grid.conclusion() if grid.ranking else ''}".strip()
    yield from _latex_table(caption, grid.titles(), grid.cells(), cells, escaped(grid.totals()))
    if grid.ranking:
        pairs = grid.pair_cells()
        caption = tr("Wilcoxon's signed-rank tests, with Holm's adjustment.")
        yield from _latex_table(caption, grid.pair_titles(), pairs, escaped(pairs), [])


def _latex_table(
    caption: str,
    titles: Sequence[str],
    texts: Sequence[Sequence[str]],
    rows: list[list[str]],
    totals: list[list[str]],
) -> Iterator[str]:
    """`rows` are `texts` in LaTeX. A wide table is scaled down, and a long one is continued."""
    columns = zip(titles, *texts, strict=True)
    is_wide = (
        sum(12 + 1.15 * max(map(latex.width_of, cells)) for cells in columns) > latex.PAGE_WIDTH
    )
    for start in range(0, len(rows), _LATEX_ROWS):
        end = start + _LATEX_ROWS
        parts = [[list(map(latex.escaped, titles))], rows[start:end], totals * (end >= len(rows))]
        words = tr("Continued.") if start else caption
        yield from (r"\begin{table}", r"\centering", rf"\caption{{{latex.escaped(words)}}}")
        if is_wide:  # It never enlarges.
            yield r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"
        yield rf"\begin{{tabular}}{{l{'r' * (len(titles) - 1)}}}"
        for place, part in enumerate(filter(None, parts)):
            yield r"\midrule" if place else r"\toprule"
            yield from (" & ".join(line) + r" \\" for line in part)
        yield from (r"\bottomrule", r"\end{tabular}" + "}" * is_wide, r"\end{table}", "")


def _sheet_lines(grid: Grid) -> Iterator[Sequence[object]]:
    yield grid.titles()
    for table, values, baseline in zip(grid.tables, grid.values, grid.baselines, strict=True):
        yield [table.name, *values.tolist(), baseline]
    if grid.ranking:
        yield [tr("Mean rank"), *grid.ranking.mean_ranks.tolist()]
        yield from ([], grid.pair_titles(), *grid.pairs())
    yield from ([], [grid.conclusion()])


def _write_workbook(tables: Sequence[TableScores], metric: str | None, path: Path) -> None:
    rows = study_rows(tables, metric)
    names = column_names(rows)
    sheets = {grid.metric: list(_sheet_lines(grid)) for grid in _grids(tables, metric)}
    sheets["details"] = [names, *([row.get(name) for name in names] for row in rows)]
    try:
        with xlsxwriter.Workbook(path) as book:
            bold = book.add_format({"bold": True})
            for title, lines in sheets.items():
                sheet = book.add_worksheet(title)
                sheet.freeze_panes(1, 1)
                sheet.set_column(0, 0, 36)
                for row, line in enumerate(lines):
                    for column, cell in enumerate(line):
                        if isinstance(cell, str):  # `write` would take some text for a formula
                            sheet.write_string(row, column, cell, None if row else bold)
                        elif isinstance(cell, int | float) and math.isfinite(cell):
                            sheet.write(row, column, cell)
    except FileCreateError as error:
        raise error.args[0] from error
