"""A tree as a LaTeX document, drawn with TikZ's `forest` package."""

from granapp.exports.tikz.document import tikz_document

__all__ = ["tikz_document"]
