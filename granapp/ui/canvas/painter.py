"""The one painter of trees: for the screen, PNG, SVG and PDF."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from granapp.engine.runtime.job import Job
from granapp.ui.canvas.card_drawing import CardDrawing
from granapp.ui.canvas.card_scene import CardScene
from granapp.ui.canvas.emphasis import Emphasis
from granapp.ui.canvas.icicle import Icicle
from granapp.ui.canvas.icicle_drawing import IcicleDrawing
from granapp.ui.canvas.inks import Inks
from granapp.ui.canvas.outline import Outline
from granapp.ui.canvas.outline_drawing import OutlineDrawing
from granapp.ui.canvas.scene import Scene

_DRAWINGS: dict[type[Scene], type[CardDrawing | OutlineDrawing | IcicleDrawing]] = {
    CardScene: CardDrawing,
    Outline: OutlineDrawing,
    Icicle: IcicleDrawing,
}


def paint_scene(
    painter: QPainter,
    scene: Scene,
    area: QRectF,
    inks: Inks,
    emphasis: Emphasis | None = None,
    scale: float = 1.0,
    job: Job | None = None,
) -> None:
    """Paint what reaches into `area`, in the scene's coordinates. `scale` decides the detail."""
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    drawing = _DRAWINGS[type(scene)]
    drawing(painter, scene, inks, emphasis or Emphasis(), scale, job).paint(area)  # type: ignore[arg-type]
