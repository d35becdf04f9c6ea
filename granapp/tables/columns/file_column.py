"""What a reader hands over for each column."""

from dataclasses import dataclass

from granapp.engine.model.schema import Kind
from granapp.tables.columns.cells import FileCells


@dataclass(frozen=True)
class FileColumn:
    """A column as a reader hands it over, with whatever the file declares about it."""

    name: str
    cells: FileCells
    kind: Kind | None = None
    order: tuple[str, ...] = ()
    date_format: str = ""
    is_ignored: bool = False
    header: str | None = None  # the name as typed, where it may be blank or repeated
    is_weight: bool = False  # the file declares that it holds the weight of each row
    is_ordered: bool = False  # the file declares that `order` is a scale
