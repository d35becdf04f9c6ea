"""Warns when no installed font can draw a picture's text."""

import unicodedata

from PySide6.QtGui import QFontMetricsF

from granapp.engine.messages import tr
from granapp.ui.canvas.lettering import Face, font
from granapp.ui.pictures.picture import Picture

_CJK_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL")
_MOST_SHOWN = 8


def missing_font_notes(picture: Picture) -> list[str]:
    letters = {letter for _, text, _ in picture.texts for letter in text}
    for part in picture.parts:
        scene, target = part.scene, part.scene.tree.schema.target
        letters.update(target.name, *target.values)
        for node in part.nodes.tolist():
            card = scene.cards[node]
            letters.update(card.title, *card.details, *card.label)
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
