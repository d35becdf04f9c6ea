"""Text for LaTeX, in which nothing acts as a command, and the room that it takes."""

import re
import unicodedata

# In points, the text block of the standard `article` class, which few documents undercut.
PAGE_WIDTH, PAGE_HEIGHT = 345.0, 520.0

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "varsigma sigma tau upsilon phi chi psi omega"
)
_MATH = {
    **{sign: sign for sign in "<>|"},
    **{chr(ord("α") + at): "\\" + name for at, name in enumerate(_GREEK.split()) if at != 14},
    **{"≤": r"\le", "≥": r"\ge", "≠": r"\ne", "≈": r"\approx", "×": r"\times", "−": "-"},
    **{"·": r"\cdot", "∞": r"\infty", "±": r"\pm", "→": r"\rightarrow", "Δ": r"\Delta"},
    "Ω": r"\Omega",
}
_SIGNS = str.maketrans(
    {
        **{sign: "\\" + sign for sign in "&%$#_{}"},
        **{sign: f"\\ensuremath{{{name}}}" for sign, name in _MATH.items()},
        **{sign: f"{{{sign}}}" for sign in "[]*"},  # which `\\` would take for its own arguments
        **{chr(code): " " for code in (*range(32), *range(127, 160), 0x2028, 0x2029)},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",  # TeX's own text fonts lack it, and babel makes it a command
        "…": r"\ldots{}",
        "²": r"\textsuperscript{2}",
    }
)
_LIGATURE = re.compile(r"([-',])(?=\1)")
# What pdfLaTeX can set with T1 fonts: most of Latin-1 and Latin Extended-A, and some punctuation.
_BEYOND_PDFLATEX = re.compile(r"[^\x00-\u017e–—‘’“”•€]|[ĦħĸĿŀŉŦŧ]")
_CHINESE = re.compile(r"[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]")


def escaped(text: str) -> str:
    return _LIGATURE.sub(r"\1{}", unicodedata.normalize("NFC", text).translate(_SIGNS))


def has_chinese(source: str) -> bool:
    return bool(_CHINESE.search(source))


def needs_xelatex(source: str) -> bool:
    return bool(_BEYOND_PDFLATEX.search(source))


def has_other_script(source: str) -> bool:
    """Whether it has letters that neither LaTeX's own fonts nor those of ctex can set."""
    return needs_xelatex(_CHINESE.sub("", source))


def width_of(text: str) -> float:
    """A generous estimate in points, at the size of footnotes."""
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 9.0
    if letter in "mwMW@%&≤<>=+±→":
        return 8.0
    return 3.0 if letter in " .,:;()'fijlt" else 6.8 if letter.isupper() else 4.7
