"""Cards for a picture. It has no tooltips, so text wraps and is never shortened."""

from copy import copy

from granapp.engine.arrays import Longs
from granapp.engine.messages import tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.tree import Tree
from granapp.exports.picture_options import Figures
from granapp.text import wording
from granapp.ui.canvas.cards import CARD_PADDING, Cards
from granapp.ui.canvas.lettering import Face, broken, fitted, text_width

_LONGEST_IN_PLACE = 1100.0  # Longer text is written out in a note below the tree.


class PrintedCards(Cards):
    widest = 190.0
    label_room = 136.0
    is_printed = True

    def __init__(
        self,
        tree: Tree,
        figures: Figures,
        dataset: Dataset | None,
        nodes: Longs,
        notes: dict[str, int] | None,
    ) -> None:
        """For drawing `nodes`. Their texts that are too long go into `notes`, with a number."""
        super().__init__(tree, figures, dataset)
        self.prepare()
        self._notes = notes
        self._conditions: dict[int, str] = {}
        titles = set()
        for place, node in enumerate(nodes.tolist()):
            titles.add(self.lines(self.summary.title(node), Face.TITLE, self.widest - CARD_PADDING))
            if place:
                self.condition(node)
        self.title_lines = max(map(len, titles), default=1)

    def variant(self, label_room: float, narrowest_tab: float = 0.0) -> "PrintedCards":
        other = copy(self)
        other.label_room, other.narrowest_tab, other._made = label_room, narrowest_tab, {}
        return other

    def condition(self, node: int) -> str:
        if node not in self._conditions:
            text = wording.condition_text(self.tree, node)
            if text_width(text, Face.DETAIL) > _LONGEST_IN_PLACE:
                name = self.summary.title(int(self.tree.parent[node]))
                parts = [name, wording.branch_text(self.tree, node)]
                if (noted := list(map(self._noted, parts))) != parts:
                    text = ": ".join(noted)
            self._conditions[node] = text
        return self._conditions[node]

    def lines(self, text: str, face: Face, room: float) -> tuple[str, ...]:
        return broken(self._noted(text), face, room)

    def _noted(self, text: str) -> str:
        if self._notes is None or text_width(text, Face.DETAIL) <= _LONGEST_IN_PLACE:
            return text
        number = self._notes.setdefault(text, len(self._notes) + 1)
        return tr("see note {number}").format(number=number)

    def _detail(self, line: str) -> str:
        return fitted(line, Face.DETAIL, float("inf"))

    def _label(self, node: int) -> tuple[str, ...]:
        text = self._noted(wording.branch_text(self.tree, node))
        return broken(text, Face.LABEL, self.label_room, self.widest)
