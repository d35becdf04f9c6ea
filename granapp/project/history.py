"""Undo and redo, as a list of immutable documents."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from granapp.project.document import Document

if TYPE_CHECKING:
    from granapp.tables.table import Table

MAX_STEPS = 200
MOST_FILTERED_CELLS = 10_000_000  # Each filter has its own copy of the cells that it keeps.


class History:
    def __init__(self, first: Document) -> None:
        self._documents = [first]
        self._place = 0
        self._gesture: object = None  # The gesture that made the newest document.

    @property
    def current(self) -> Document:
        return self._documents[self._place]

    @property
    def can_undo(self) -> bool:
        return self._place > 0

    @property
    def can_redo(self) -> bool:
        return self._place + 1 < len(self._documents)

    def push(self, document: Document, gesture: object = None) -> None:
        """Add a document.

        Consecutive documents of one gesture, such as a drag, are one undo step.
        """
        continues = gesture is not None and gesture == self._gesture
        kept = self._place if continues and not self.can_redo else self._place + 1
        self._documents = [*self._documents[:kept], document][-MAX_STEPS:]
        self._place, self._gesture = len(self._documents) - 1, gesture
        self._shelve()

    def amend(self, document: Document) -> None:
        self._documents[self._place] = document

    def amend_all(self, **changes: Any) -> None:
        """For what undo must not take back."""
        self._documents = [replace(document, **changes) for document in self._documents]

    def reachable(self, steps: int) -> int:
        """Clamp `steps` to the available undo (negative) or redo (positive) steps."""
        return min(max(steps, -self._place), len(self._documents) - 1 - self._place)

    def peek(self, steps: int) -> Document:
        """Its table may be shelved."""
        return self._documents[self._place + self.reachable(steps)]

    def move(self, steps: int, unshelved: Table | None = None) -> None:
        """Pass the table that is arrived at, if the document's own is shelved."""
        self._place += self.reachable(steps)
        if unshelved and (table := self.current.table) and table is not unshelved:
            self._swap({table: unshelved})
            self._shelve()

    def _shelve(self) -> None:
        """The two nearest filters keep their cells, and so do as many more as there is room for."""
        nearest = sorted(enumerate(self._documents), key=lambda each: abs(each[0] - self._place))
        tables = dict.fromkeys(document.table for _, document in nearest)
        kept: set[int] = set()
        room, shelved = MOST_FILTERED_CELLS, {}
        for table in filter(None, tables):
            if table.file_rows is None or id(table.file_rows) in kept:
                continue
            room -= table.n_rows * len(table.columns)
            if room < 0 and len(kept) >= 2:
                shelved[table] = table.shelved()
            else:
                kept.add(id(table.file_rows))
        self._swap(shelved)

    def _swap(self, tables: dict[Table, Table]) -> None:
        for place, document in enumerate(self._documents):
            if document.table and document.table in tables:
                self._documents[place] = replace(document, table=tables[document.table])
