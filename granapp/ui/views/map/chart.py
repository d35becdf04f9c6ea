"""The map of decisions as a chart, for the screen and for exports alike."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from granapp.engine.arrays import Mask
from granapp.engine.explain.dimension import MOST_VALUES, Dimension
from granapp.engine.explain.regions import DecisionMap, Region
from granapp.engine.messages import tr
from granapp.engine.model.dataset import row_number
from granapp.engine.model.schema import MISSING
from granapp.text import wording
from granapp.text.conditions import value_text
from granapp.text.summary import Summary, summary_of
from granapp.ui.charts.chart import (
    FAINT,
    Axis,
    Box,
    Chart,
    Level,
    Look,
    Mark,
    Numbers,
    Plot,
    Ramp,
    Series,
    cells_of,
    sample_note,
)
from granapp.ui.charts.marks import SHAPES

_EDGE, _SELECTED = Look("base", 1), Look("text", 2.2)
_PLAIN, _MIXED = 0.26, 0.15  # the strength of a region's colour
_FADED = 0.16
_LAYERS = 6  # The classes take turns, so that none lies on top of all others.
_NOWHERE = ((0.0, 0.0), (0.0, 0.0))


def map_chart(found: DecisionMap, node: int) -> Chart:
    tree, (across, up), summary = found.tree, found.sides, summary_of(found.tree)
    marks: list[Mark] = [_box(found, region, summary) for region in found.regions]
    for side in found.sides:
        if side.has_missing:
            marks.append(Level(side.end_of_values, FAINT, is_upright=side is across))
    is_selected = found.rows_at(node)
    marks += _points(found, summary, ~is_selected, _FADED)
    marks += _points(found, summary, is_selected, 0.9)
    marks += _outlines(found, node)
    key = _key(found, summary)
    if any(region.is_mixed for region in found.regions):
        key.append(Box(*_NOWHERE, "muted", _MIXED, is_hatched=True, name=tr("Several leaves")))
    if node:
        key.append(Box(*_NOWHERE, outline=_SELECTED, name=tr("The selected node")))
    notes = [meaning(found)]
    if node:
        notes.append(tr("The selected node: {rule}").format(rule=wording.rule_text(tree, node)))
    title = tr("Map of decisions: {target}").format(target=tree.schema.target.name)
    plot = Plot(_axis(across), _axis(up), marks, 400)
    return Chart(title, [plot], _numbers(found), notes, key)


def meaning(found: DecisionMap) -> str:
    """What the regions stand for, and which rows are shown."""
    if not any(region.is_mixed for region in found.regions):
        words = [tr("Each region has the colour of its prediction, which no other column affects.")]
    elif found.tree.target.is_numeric:
        words = [
            tr("Hatched regions hold several leaves, and show the mean prediction for their rows.")
        ]
    else:
        words = [
            tr(
                "Hatched regions hold several leaves, and show the commonest prediction for their "
                "rows."
            )
        ]
    if found.is_simplified:
        words.append(tr("The smallest regions are joined."))
    words.append(sample_note(len(found.rows), found.n_rows))
    if n_left_out := np.isnan(found.sides[0].places + found.sides[1].places).sum():
        text = tr(
            "Rows left out: {count:,}. A side shows finite numbers, or its {most} commonest values."
        )
        words.append(text.format(count=n_left_out, most=MOST_VALUES))
    return " ".join(filter(None, words))


def region_text(found: DecisionMap, region: Region) -> str:
    tree, node, summary = found.tree, region.node, summary_of(found.tree)
    rule = f"{wording.rule_text(tree, node, short=True)} → {summary.prediction(node)}"
    if not region.is_mixed:
        return f"{rule} ({summary.detail(node)})"
    if not len(region.rows):
        return tr("Several leaves, and none of the rows shown.")
    words = tr(
        "Several leaves. Of the rows shown here, {some:,} of {count:,} reach this one: {rule}"
    )
    some = np.count_nonzero(found.ends[region.rows] == node)
    return words.format(some=some, count=len(region.rows), rule=rule)


def _axis(side: Dimension) -> Axis:
    column, (low, high) = side.column, side.span(range(len(side.cells)))
    if column.is_nominal:
        return Axis.of_names(column.name, [value_text(column, c) for c in side.cells])
    end = side.end_of_values
    ticks = list(Axis.between("", low, end, column).ticks)
    if column.step:
        ticks = [(at, text.removesuffix(".0")) for at, text in ticks if at % column.step == 0]
    if side.has_missing:
        ticks = [(at, text) for at, text in ticks if at < end - 0.2 * (high - end)]
        ticks.append(((end + high) / 2, value_text(column, MISSING)))
    return Axis(column.name, low, high, ticks)


def _box(found: DecisionMap, region: Region, summary: Summary) -> Box:
    x, y = (side.span(slots) for side, slots in zip(found.sides, region.slots, strict=True))
    box = Box(x, y, "base", outline=_EDGE, is_hatched=region.is_mixed)
    if math.isnan(said := region.prediction):
        return box
    if scale := summary.scale:
        colour, text = scale.colour(said), scale.text(said)
    else:
        colour, text = summary.colours[int(said)], found.tree.schema.classes[int(said)]
    strength, spot = _MIXED if region.is_mixed else _PLAIN, _emptiest_spot(found, region, box)
    return replace(box, colour=colour, strength=strength, text=text, text_at=spot)


def _emptiest_spot(found: DecisionMap, region: Region, box: Box) -> tuple[float, float]:
    """Of the middle, the sides and the corners, so that the label hides few rows."""
    x, y = (
        np.minimum(3 * (side.places[region.rows] - low) / (high - low), 2).astype(int)
        for side, (low, high) in zip(found.sides, (box.x, box.y), strict=True)
    )
    counts = np.bincount(3 * y + x, minlength=9).tolist()
    up, across = divmod(min((4, 7, 1, 3, 5, 6, 8, 0, 2), key=counts.__getitem__), 3)
    return across / 2, up / 2


def _codes(found: DecisionMap, summary: Summary) -> np.ndarray:
    """Each row's place in the summary's colours."""
    targets = found.dataset.targets[found.rows]
    return summary.scale.codes(targets) if summary.scale else targets


def _look(found: DecisionMap, summary: Summary, code: int) -> Look:
    """Classes differ in shape too, and numbers in size."""
    size = 8 if len(found.rows) < 300 else 6 if len(found.rows) < 1200 else 4.5
    if summary.scale:
        size *= 0.7 + 0.7 * code / len(summary.colours)
    return Look(
        summary.colours[code], shape=SHAPES[0 if summary.scale else code % len(SHAPES)], size=size
    )


def _points(found: DecisionMap, summary: Summary, rows: Mask, opacity: float) -> Iterator[Series]:
    codes, (across, up) = _codes(found, summary), found.sides
    for layer in np.array_split(np.flatnonzero(rows), _LAYERS):
        for code in np.unique(codes[layer]).tolist():
            own, look = layer[codes[layer] == code], _look(found, summary, code)
            yield Series(across.places[own], up.places[own], replace(look, opacity=opacity))


def _outlines(found: DecisionMap, node: int) -> list[Box]:
    """Around all the places from which a row can reach the node."""
    if not node:
        return []
    rule = {each.column.name: each for each in wording.rule_conditions(found.tree, node)}
    spans = [
        side.spans(own.codes, own.low, own.high)
        if (own := rule.get(side.column.name))
        else [side.span(range(len(side.cells)))]
        for side in found.sides
    ]
    return [Box(x, y, outline=_SELECTED) for x, y in product(*spans)]


def _key(found: DecisionMap, summary: Summary) -> list[Mark | Ramp]:
    schema = found.tree.schema
    if summary.scale:
        return [
            Ramp(
                tr("{name} (a larger dot is higher)").format(name=schema.target.name), summary.scale
            )
        ]
    codes, counts = np.unique(_codes(found, summary), return_counts=True)
    common = np.sort(codes[np.argsort(-counts, kind="stable")[: 2 * len(SHAPES)]]).tolist()
    key: list[Mark | Ramp] = [
        Series((), (), _look(found, summary, code), schema.classes[code]) for code in common
    ]
    if more := len(codes) - len(common):
        key.append(Series((), (), Look("muted"), tr("+{count} more").format(count=more)))
    return key


def _numbers(found: DecisionMap) -> Numbers:
    order, dataset, tree = np.argsort(found.rows), found.dataset, found.tree
    rows, target = found.rows[order], tree.schema.target
    return [
        (tr("Row"), row_number(rows, dataset.file_rows)),
        *((s.column.name, cells_of(s.column, dataset.cells[s.index][rows])) for s in found.sides),
        (target.name, cells_of(target, dataset.targets[rows])),
        (tr("Predicted"), cells_of(target, tree.prediction[found.ends[order]])),
    ]
