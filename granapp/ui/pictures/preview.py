"""Shows a picture as large as fits."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from granapp.engine.messages import tr
from granapp.ui.widgets import theme

_MARGIN = 12


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image: QImage | None = None
        self.setMinimumSize(320, 240)
        self.setAccessibleName(tr("Preview"))

    def show_image(self, image: QImage | None) -> None:
        self.image = image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.colours().border))
            if self.image is not None:
                room = self.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
                scaled = self.image.scaled(
                    room.size() * self.devicePixelRatio(),
                    Qt.AspectRatioMode.KeepAspectRatio,
                    Qt.TransformationMode.SmoothTransformation,
                )
                place = QRect(room.topLeft(), scaled.size() / self.devicePixelRatio())
                place.moveCenter(room.center())
                painter.drawImage(place, scaled)
