"""Makes Qt's SVG look right where the fonts that it was measured with are not installed."""

import re
from html import escape, unescape

from PySide6.QtGui import QFontInfo

from granapp.ui.canvas.lettering import Face, font, text_width

_FALLBACKS = "Helvetica, Arial, 'Noto Sans CJK SC', 'Microsoft YaHei', 'PingFang SC', sans-serif"
_GROUP_FONT = re.compile(r"\nfont-family=[^>]*>")
_EMPTY_GROUP = re.compile(r"<g [^>]*>\s*</g>\s*")
_TEXT = re.compile(r"<text ([^>]*)>([^<]*)</text>")
_ATTRIBUTE = re.compile(r'([\w:-]+)="([^"]*)"')
_FACES = {face.value: face for face in Face}
_CHUNK = 200_000  # characters; a search holds the GIL, and with it the window, until it returns


def portable(svg: str) -> str:
    """Name fallback fonts, centre each text where it was, and drop what draws nothing."""
    family = escape(QFontInfo(font(Face.LABEL)).family())
    chunks, start = [], 0
    while start < len(svg):
        stop = svg.find("<g ", start + _CHUNK) % (len(svg) + 1)
        chunk = _EMPTY_GROUP.sub("", _GROUP_FONT.sub(">", svg[start:stop]))
        chunks.append(_TEXT.sub(_centred, chunk))
        start = stop
    chunks[0] = chunks[0].replace("<g ", f"<g font-family=\"'{family}', {_FALLBACKS}\" ", 1)
    return "".join(chunks)


def _centred(element: re.Match[str]) -> str:
    given, content = dict(_ATTRIBUTE.findall(element[1])), element[2]
    size = given["font-size"]
    face = _FACES[int(size), given["font-weight"] == "700"]
    middle = float(given["x"]) + text_width(unescape(content), face) / 2
    return (
        f'<text x="{middle:.2f}" y="{given["y"]}" text-anchor="middle" fill="{given["fill"]}" '
        f'stroke="none" font-size="{size}" font-weight="{given["font-weight"]}" '
        f'xml:space="preserve">{content}</text>'
    )
