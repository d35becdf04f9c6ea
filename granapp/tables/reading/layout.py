"""Finding the header among a table's first rows: below titles, above units, or absent."""

import re
from collections import Counter
from dataclasses import dataclass, field
from statistics import median_high

from granapp.engine.messages import tr
from granapp.tables.columns.spelling import find_name, is_no_number, quoted, tidy
from granapp.tables.reading.header_rows import (
    has_groups,
    holds_answer_labels,
    holds_import_ids,
    joined_names,
)
from granapp.tables.reading.header_votes import (
    COLUMNS_JUDGED,
    Rows,
    header_votes,
    is_header,
    is_typed,
    is_typed_column,
    judged_columns,
)
from granapp.tables.reading.request import ReadRequest

HEAD_ROWS = 300
_BODY_ROWS = 200
_GENERIC_NAME = re.compile(r"(?i)([a-z]|var|col|column|unnamed:)? ?[0-9]*(_[0-9]+)*")
_UNIT = re.compile(r"[(\[].*[)\]]")


@dataclass
class Layout:
    start: int  # rows above the header, or above the data if there is none
    data_start: int
    names: list[str] | None
    notes: list[str] = field(default_factory=list)


def usual_width(rows: Rows) -> int:
    """The most common number of cells; of equally common ones, the first above one."""
    widths = Counter(len(row) for row in rows if any(map(str.strip, row)) and not is_comment(row))
    return max(widths, key=lambda width: (widths[width], width > 1), default=1)


def n_filled(row: list[str]) -> int:
    return len(row) - list(map(str.strip, row)).count("")


def is_comment(row: list[str]) -> bool:
    return bool(row) and row[0].startswith(("#", "```", "%", "//")) and not row[0][1:2].isdigit()


def find_layout(rows: Rows, request: ReadRequest) -> Layout:
    options = request.options
    start = _skip_titles(rows) if options.skip_rows is None else options.skip_rows
    filled = [place for place in range(start, len(rows)) if n_filled(rows[place])]
    if not filled:
        return Layout(start, len(rows), None)
    if options.skip_rows is None and options.header is not False and _is_below_groups(rows, start):
        filled.insert(0, start - 1)
    start, below = filled[0], [rows[place] for place in filled[1:_BODY_ROWS]]
    # NumPy writes its header as a comment.
    above = rows[start - 1] if start and options.header is None else []
    if (
        above[:1] == ["#"]
        and len(above) == len(rows[start]) + 1
        and not is_header(rows[start], below)
    ):
        return Layout(start - 1, start, above[1:])
    notes = []
    if titles := [" ".join(row) for row in rows[:start] if n_filled(row)]:
        message = tr("Lines above the table are left out: {n}, starting with {text}.")
        notes.append(message.format(n=len(titles), text=quoted(titles[0])))
    first = rows[start]
    has_header = options.header
    if has_header is None:
        is_qualtrics = any(map(holds_import_ids, below[:2]))
        has_header = is_qualtrics or _is_expected(first, request) or is_header(first, below)
    if not has_header:
        return Layout(start, start, None, notes)
    layout = Layout(start, start + 1, first, notes)
    if below and holds_import_ids(below[0]):
        notes.append(tr("The row of Qualtrics import IDs is left out."))
        layout.data_start = filled[1] + 1
    elif below and options.skip_rows is None and len(below[0]) == len(first):
        _take_second_row(layout, first, below, filled, request)
    return layout


def _take_second_row(
    layout: Layout, first: list[str], below: Rows, places: list[int], request: ReadRequest
) -> None:
    """Use or leave out the row below the header, if it is no data. `places` are in the file."""
    second, body = below[0], below[1:]
    is_qualtrics = bool(body) and holds_import_ids(body[0])
    is_survey = holds_answer_labels(second, body)
    if not (is_qualtrics or is_survey or _is_second_header(first, below)):
        return
    layout.data_start = places[2 if is_qualtrics else 1] + 1
    lower = [low if low.strip() else high for high, low in zip(first, second, strict=True)]
    joined = joined_names(first, second)
    if is_qualtrics:
        names = first if _has_repeats(lower) else lower
    elif is_survey or (has_groups(first, second) and _has_repeats(second)):
        names = joined
    else:
        names = lower if _names_are_in_second(first, second) else first
    # A tree that is to predict these rows knows which of the names it was grown with.
    layout.names = max(names, first, lower, joined, key=lambda row: _n_expected(row, request))
    if is_qualtrics:
        message = tr("The header has three rows, as Qualtrics writes it; they are not data.")
    elif layout.names is first:
        message = tr("The row below the header is taken for units, and left out: {text}.")
    elif layout.names is lower:
        message = tr("The header has two rows; the lower one names the columns.")
        layout.start = places[1]
    else:
        message = tr("The header has two rows, which together name the columns.")
    layout.notes.append(message.format(text=quoted(" ".join(second))))


def _is_below_groups(rows: Rows, start: int) -> bool:
    """Whether a row that was taken for a title names the groups of the header below it."""
    if not start or n_filled(rows[start - 1]) < 2 or not _has_repeats(rows[start]):
        return False
    upper, below = rows[start - 1], [row for row in rows[start:_BODY_ROWS] if n_filled(row)]
    return has_groups(upper, rows[start]) and _is_second_header(upper, below)


def _has_repeats(row: list[str]) -> bool:
    return len({tidy(cell) for cell in row if cell.strip()}) < n_filled(row)


def _skip_titles(rows: Rows) -> int:
    width = usual_width(rows)
    sizes = [n_filled(row) for row in rows]
    usual = median_high([size for size in sizes[len(rows) // 3 :] if size] or [1])
    for place, row in enumerate(rows[:100]):
        size, rest = sizes[place], sizes[place + 1 : place + 21]
        if not size:
            continue
        if is_comment(row) and (len(row) != width or size == 1 < usual):
            continue
        if len(row) == 1 < width and any(rest):
            continue
        is_narrow = size < usual and (size <= max(2, usual / 2) or len(row) < width - 1)
        # Narrow rows are titles if a gap or the real header follows them.
        if is_narrow and (0 in rest or size <= 2):
            after = next((p for p in range(place + 1, len(rows)) if sizes[p] > size), None)
            if after is not None and after - place <= 20:
                has_gap = 0 in sizes[place:after]
                body = [r for r in rows[after + 1 : after + _BODY_ROWS] if n_filled(r)]
                if has_gap or header_votes(rows[after], body) >= (1 if size == 1 else 2):
                    continue
        return place
    return 0


def _is_expected(row: list[str], request: ReadRequest) -> bool:
    n_wanted = min(len(request.expected_names), COLUMNS_JUDGED)
    return 2 * _n_expected(row, request) >= min(n_wanted, len(row)) > 0


def _n_expected(row: list[str], request: ReadRequest) -> int:
    names = [tidy(cell) for cell in row]
    wanted = request.expected_names[:COLUMNS_JUDGED]
    return sum(find_name(name, names) is not None for name in wanted)


def _is_second_header(first: list[str], below: Rows) -> bool:
    second, body = below[0], below[1:]
    if len(body) < 3 or len(second) != len(first):
        return False
    columns = [(top, cells) for top, cells in judged_columns(second, body) if not is_no_number(top)]
    if {cell.strip() for cell in second} - {""} == {"-"}:
        return True  # a row of units in which no column has one
    if any(is_typed(top) or (top in cells and top != "y") for top, cells in columns):
        return False
    over_numbers = [top for top, cells in columns if is_typed_column(cells)]
    if len(set(over_numbers)) >= 2 or any(map(_UNIT.fullmatch, over_numbers)):
        return True
    if over_numbers and len(over_numbers) == len(columns) < len(second):
        return True  # units, with nothing above the categories
    if over_numbers and (has_groups(first, second) or any(c.endswith("?") for c in second)):
        return True  # names in groups, or a survey's questions below their numbers
    has_gaps = n_filled(first) <= 2 / 3 * len(first) and n_filled(second) == len(second)
    return has_gaps and header_votes(second, body) >= 2


def _names_are_in_second(first: list[str], second: list[str]) -> bool:
    def n_names(row: list[str]) -> int:
        cells = {tidy(cell) for cell in row}
        return sum(1 for c in cells if not (_GENERIC_NAME.fullmatch(c) or _UNIT.fullmatch(c)))

    named_below = [tidy(cell) for cell in second if cell.strip()]
    are_distinct = len(set(named_below)) == len(named_below) > len(second) / 2
    return are_distinct and (
        n_names(second) > n_names(first) + 1 or n_filled(first) < len(named_below)
    )
