"""Warns when no installed font can draw a picture's text."""

import unicodedata
from collections.abc import Sequence

from PySide6.QtGui import QFontMetricsF

from granapp.engine.messages import tr
from granapp.ui.canvas.icicle import Icicle
from granapp.ui.canvas.lettering import Face, font
from granapp.ui.pictures.picture import Picture

_CJK_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL")
_MOST_SHOWN = 8


def missing_font_notes(pictures: Sequence[Picture]) -> list[str]:
    letters: set[str] = set()
    for picture in pictures:
        letters.update(*picture.texts)
        for scene in (figure.scene for figure in picture.figures):
            nodes = scene.nodes
            if isinstance(scene, Icicle):
                nodes = nodes[[label.item for label in scene.labels]]
            for node in nodes.tolist():
                letters.update(scene.cards.summary.title(node), scene.cards.condition(node))
            letters.update(*scene.cards.details(scene.root))
    return notes_on_letters(letters)


def notes_on_letters(letters: set[str]) -> list[str]:
    metrics = QFontMetricsF(font(Face.LABEL))
    missing = sorted(
        letter
        for letter in letters
        if unicodedata.category(letter)[0] in "LNPS" and not metrics.inFontUcs4(ord(letter))
    )
    if not missing:
        return []
    is_cjk = any(unicodedata.name(letter, "").startswith(_CJK_SCRIPTS) for letter in missing)
    name, package = ("Noto Sans CJK", "fonts-noto-cjk") if is_cjk else ("Noto Sans", "fonts-noto")
    text = tr(
        "No installed font can draw {letters}. Install {font} (on Debian and Ubuntu, {package}) "
        "and export again."
    )
    return [text.format(letters=" ".join(missing[:_MOST_SHOWN]), font=name, package=package)]
