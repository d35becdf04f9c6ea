"""The lower part of the threshold plot: the target along a numeric column's values."""

from dataclasses import replace

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QColor, QFontMetrics

from granapp.engine.explain.column import Scatter, ThresholdCurve
from granapp.engine.explain.division import Parts
from granapp.engine.messages import tr
from granapp.text.number_scale import SCALE_COLOURS, NumberScale
from granapp.text.summary import Summary
from granapp.ui.charts.marks import ink
from granapp.ui.widgets import theme
from granapp.ui.widgets.painting import styled

_MOST_CLASSES = 12  # the rarer ones share one grey bar


def class_layers(parts: Parts, summary: Summary) -> list[tuple[str, str, np.ndarray]]:
    """The name, the colour and the weight in each part, of the commonest classes and the rest."""
    counts, classes = parts.values.dense(), summary.tree.schema.classes
    totals = counts.sum(axis=0)
    order = np.argsort(-totals, kind="stable")[: max(np.count_nonzero(totals), 1)]
    common, rare = sorted(order[:_MOST_CLASSES]), order[_MOST_CLASSES:]
    layers = [(classes[code], summary.colours[code], counts[:, code]) for code in common]
    if len(rare):
        more = tr("+{count} more").format(count=len(rare))
        layers.append((more, "border", counts[:, rare].sum(axis=1)))
    return layers


def layers_unit(summary: Summary) -> str:
    return tr("weight") if summary.is_weighted else tr("rows")


class ClassProfile:
    """A stacked histogram of the classes."""

    height, top = 170, 0.5  # of the plot in pixels, and the share of it that the profile takes

    def __init__(self, plot: pg.PlotWidget, edges: np.ndarray, bins: Parts, summary: Summary):
        self.caption = layers_unit(summary)
        layers = class_layers(bins, summary)
        scale = self.top / np.sum([counts for _, _, counts in layers], axis=0).max()
        foot, gap = np.zeros(len(edges) - 1), np.diff(edges) * 0.06
        for _, colour, counts in layers:
            top = foot + counts * scale
            sides = {"x0": edges[:-1] + gap, "x1": edges[1:] - gap, "y0": foot, "y1": top}
            plot.addItem(
                pg.BarGraphItem(**sides, brush=ink(colour, theme.colours()), pen=pg.mkPen(None))
            )
            foot = top

    def follow(self, place: int | None) -> None:
        """The histogram is the same at every threshold."""


class NumberProfile:
    """A scatter plot of the target, with its mean on each side of the threshold."""

    height, top = 240, 0.64
    _FOOT, _HEAD = 0.02, 0.05  # the latter is for the caption

    def __init__(
        self, plot: pg.PlotWidget, curve: ThresholdCurve, points: Scatter, scale: NumberScale
    ) -> None:
        self._curve, self._points, colours = curve, points, theme.colours()
        # The colours are the tree's, but the axis spans only this node's rows.
        self._axis = replace(scale, low=points.targets.min(), high=points.targets.max())
        self.caption, count = scale.column.name[:24], len(points.targets)
        if count < points.n_rows:
            text = tr("{name}, {count:,} random rows")
            self.caption = text.format(name=self.caption, count=count)
        ticks = [(float(self._heights(number)), text) for number, text in self._axis.ticks(4)]
        for y, _ in ticks:
            plot.addItem(pg.InfiniteLine(y, angle=0, pen=pg.mkPen(colours.border)))
        font, axis = styled(plot.font(), 0.88), plot.getAxis("left")
        axis.setStyle(tickFont=font, tickLength=0, tickTextOffset=2)
        axis.setTicks([ticks])
        widths = (QFontMetrics(font).horizontalAdvance(text) for _, text in ticks)
        axis.setWidth(max(widths, default=0) + 7)
        plot.showAxis("left")
        brushes = [pg.mkBrush(colour + "b0") for colour in SCALE_COLOURS]
        size = 6 if count < 100 else 4 if count < 600 else 3
        dots = pg.ScatterPlotItem(
            points.values,
            self._heights(points.targets),
            size=np.rint(size * np.clip(np.sqrt(points.weights / points.weights.mean()), 0.6, 3)),
            brush=[brushes[code] for code in scale.codes(points.targets).tolist()],
            pen=None,
        )
        plot.addItem(dots)
        self.means = pg.PlotCurveItem(pen=pg.mkPen(colours.text, width=2), connect="pairs")
        plot.addItem(self.means)
        self.labels = [add_caption(plot, "", colours.text, (0, 1), True) for _ in range(2)]

    def follow(self, place: int | None) -> None:
        for item in (self.means, *self.labels):
            item.setVisible(place is not None)
        if place is None:
            return
        edges, threshold = self._curve.edges, self._curve.thresholds[place]
        means = self._points.means[:, place]
        heights = self._heights(means)
        self.means.setData(np.array([edges[0], threshold, threshold, edges[-1]]), heights.repeat(2))
        middles = (edges[[0, -1]] + threshold) / 2
        for side, label in enumerate(self.labels):
            # The anchor slides, so no label is cut off. Of two close means, the lower hangs down.
            at = (middles[side] - edges[0]) / (edges[-1] - edges[0])
            hangs = side == means.argmin() and np.ptp(heights) < 0.07 < heights[side]
            label.setText(self._axis.text(means[side]))
            label.setAnchor((float(at), -0.05 if hangs else 1.05))
            label.setPos(middles[side], heights[side])

    def _heights(self, numbers: np.ndarray | float) -> np.ndarray:
        return self._FOOT + self._axis.places(numbers) * (self.top - self._FOOT - self._HEAD)


def add_profile(
    plot: pg.PlotWidget, curve: ThresholdCurve, summary: Summary
) -> ClassProfile | NumberProfile:
    if isinstance(curve.profile, Parts):
        return ClassProfile(plot, curve.edges, curve.profile, summary)
    assert summary.scale
    return NumberProfile(plot, curve, curve.profile, summary.scale)


def add_caption(
    plot: pg.PlotWidget, text: str, colour: str, anchor: tuple[float, float], is_bold: bool = False
) -> pg.TextItem:
    ground = QColor(theme.colours().base)
    ground.setAlphaF(0.8)  # a bar, a dot or the curve may lie behind it
    caption = pg.TextItem(text, colour, anchor=anchor, fill=ground)
    caption.setFont(styled(plot.font(), 0.88, is_bold))
    caption.textItem.document().setDocumentMargin(1)
    caption.setZValue(1)
    plot.addItem(caption)
    return caption
