"""Chooses the configuration that a tab is about."""

from granapp.engine.messages import tr
from granapp.ui.views.compare import series
from granapp.ui.views.compare.model import CompareModel
from granapp.ui.widgets.boxes import NarrowBox


class Picker(NarrowBox):
    def __init__(self, model: CompareModel) -> None:
        super().__init__(12, tr("Tree"))
        self._model = model
        self.activated.connect(model.select)
        model.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        names = [each.name for each in self._model.configurations]
        if names != [self.itemText(index) for index in range(self.count())]:
            self.clear()
            for index, name in enumerate(names):
                self.addItem(series.marker(index), name)
        self.setCurrentIndex(self._model.current)
