"""The document around the drawing, and what its reader must know."""

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.tree import Tree
from granapp.exports.text import one_line
from granapp.exports.tikz.folders import Folders
from granapp.exports.tikz.top_down import fits_top_down, top_down_lines
from granapp.text import latex, wording
from granapp.text.summary import summary_of

MOST_NODES = 2000  # TeX takes about a minute for so many


def tikz_document(tree: Tree) -> tuple[list[str], list[str]]:
    """Its lines, and notes for the user."""
    summary, notes = summary_of(tree), []
    depth = sum(level.stop <= MOST_NODES for level in tree.levels) - 1
    if depth < tree.max_depth:
        words = tr("LaTeX gets at most {most:,} nodes, and this tree has {count:,}.")
        excess = words.format(most=MOST_NODES, count=tree.n_nodes)
        if not depth:
            raise InputError(excess + " " + tr("Export the rules instead."))
        cut = tr("It is drawn to depth {depth}, and … marks the branches that go on.")
        notes.append(f"{excess} {cut.format(depth=depth)}")
    is_small = tree.n_nodes == 1 or (not notes and fits_top_down(summary))
    target, about = (
        latex.escaped(one_line(text))
        for text in (tree.schema.target.name, wording.tree_summary(tree))
    )
    body = [
        rf"\textbf{{{target}}}: {about}\par",
        *(
            rf"{{\footnotesize {latex.escaped(note)}\par}}"
            for note in (*summary.reading_notes(), *notes)
        ),
        r"\nopagebreak\medskip",
        *(top_down_lines(summary) if is_small else Folders(summary, depth).lines()),
    ]
    source = "".join(body)
    if latex.has_other_script(source):
        notes.append(tr("Compile it with XeLaTeX. If a letter is missing, change \\setmainfont."))
    elif latex.has_chinese(source):
        notes.append(tr("Compile it with XeLaTeX."))
    return [*_preamble(source), r"\begin{document}", *body, r"\end{document}"], notes


def _preamble(source: str) -> list[str]:
    fonts = [r"\usepackage[T1]{fontenc}", r"\usepackage{lmodern}"]
    if is_unicode := latex.needs_xelatex(source):
        fonts = [
            r"\usepackage[scheme=plain]{ctex}"
            if latex.has_chinese(source)
            else r"\usepackage{fontspec}"
        ]
    if latex.has_other_script(source):
        fonts += [
            r"\IfFontExistsTF{DejaVu Serif}{\setmainfont{DejaVu Serif}[Scale=0.85]}{}",
            r"\IfFontExistsTF{Times New Roman}{\setmainfont{Times New Roman}}{}",
        ]
    return [
        f"% !TEX program = {'xelatex' if is_unicode else 'pdflatex'}",
        "% The body can be copied into any document that loads forest as this one does.",
        r"\documentclass{article}",
        *fonts,
        r"\usepackage[edges]{forest}",
        r"\tracinglostchars=3 % A letter that the font lacks is then an error.",
        r"\setlength{\parindent}{0pt}",
    ]
