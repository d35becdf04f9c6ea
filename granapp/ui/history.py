"""Undo and redo, as a list of immutable documents."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from granapp.io.document import Document

if TYPE_CHECKING:
    from granapp.engine.dataset import Dataset

MAX_STEPS = 200


@dataclass(frozen=True, eq=False)
class Step:
    document: Document
    dataset: Dataset | None = None  # the document's table, encoded
    gesture: object = None  # the steps of one gesture, such as a drag, are undone together


class History:
    def __init__(self, first: Step) -> None:
        self._steps = [first]
        self._place = 0

    @property
    def current(self) -> Step:
        return self._steps[self._place]

    @property
    def can_undo(self) -> bool:
        return self._place > 0

    @property
    def can_redo(self) -> bool:
        return self._place + 1 < len(self._steps)

    def push(self, step: Step) -> None:
        continues = step.gesture is not None and step.gesture == self.current.gesture
        kept = self._place if continues and not self.can_redo else self._place + 1
        self._steps = [*self._steps[:kept], step][-MAX_STEPS:]
        self._place = len(self._steps) - 1

    def amend(self, step: Step) -> None:
        self._steps[self._place] = step

    def move(self, steps: int) -> None:
        self._place = min(max(self._place + steps, 0), len(self._steps) - 1)
