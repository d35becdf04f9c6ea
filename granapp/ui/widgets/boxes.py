"""Drop-down lists that several views use."""

from PySide6.QtWidgets import QComboBox

from granapp.engine.messages import tr
from granapp.text.scoreboard.headings import metric_title


class NarrowBox(QComboBox):
    """It asks for the width of so many characters, however long its items are."""

    def __init__(self, characters: int, name: str = "", most_shown: int = 10) -> None:
        super().__init__(minimumContentsLength=characters, maxVisibleItems=most_shown)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setAccessibleName(name)


class MetricBox(QComboBox):
    """Each item's data is a metric's key."""

    def __init__(self) -> None:
        super().__init__(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setAccessibleName(tr("The score that ranks and tests the trees"))

    def show_metrics(self, keys: list[str], chosen: str) -> None:
        if keys != [self.itemData(index) for index in range(self.count())]:
            self.clear()
            for key in keys:
                self.addItem(metric_title(key), key)
        self.setCurrentIndex(keys.index(chosen))
