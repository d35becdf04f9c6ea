import re

import numpy as np
import pytest

from granapp import TreeClassifier
from granapp.engine.errors import InputError
from granapp.exports.tikz import document, tikz_document
from granapp.text.latex import escaped
from granapp.text.wording import condition_text
from tests.exports.awkward_trees import awkward_tree, tree_of

SMALL = "a_b,y\n" + "".join(f"{i},{'R&D' if i < 5 else '50%'}\n" for i in range(10))
DEEP = "x,y\n" + "".join(f"{i + 0.5},{'ab'[i % 2]}\n" for i in range(60))


def many_values(count):
    return "v,y\n" + "".join(f"value {i % count},{'pq'[i % count % 2]}\n" for i in range(3 * count))


def source_of(tree):
    lines, notes = tikz_document(tree)
    return "\n".join(lines), notes


def parts_of(source):
    """Each forest as (depth, text) for its nodes, read as forest reads them."""
    parts = []
    for body in re.findall(r"\\begin\{forest\}(.*?)\\end\{forest\}", source, re.DOTALL):
        braces, depth, nodes = 0, 0, []
        for token in re.findall(r"\\.|.", body, re.DOTALL):
            braces += (token == "{") - (token == "}")
            assert braces >= 0
            assert token not in "%$&^_" or not nodes
            if token in "[]" and not braces:
                depth += 1 if token == "[" else -1
                nodes += [[depth, ""]] * (token == "[")
            elif nodes:
                nodes[-1][1] += token
        assert (braces, depth) == (0, 0)
        parts.append([(at, text.replace(r"\allowbreak{}", "")) for at, text in nodes])
    return parts


def test_a_small_tree_is_drawn_from_the_top_down():
    source, notes = source_of(tree_of(SMALL))
    ((root, *others),) = parts_of(source)
    assert (r"\textbf{a\_b}" in root[1], notes, source.isascii()) == (True, [], True)
    assert [depth for depth, _ in others] == [2, 3, 2, 3]
    assert [text in source for text in (r"R\&D", r"50\%", r"\ensuremath{\le} 4")] == [True] * 3


@pytest.mark.parametrize("table", [None, DEEP, many_values(120)], ids=["odd", "deep", "wide"])
def test_a_larger_tree_is_in_parts_that_hold_every_condition_in_its_place(table):
    tree = tree_of(table) if table else awkward_tree(1)
    parts, numbered = parts_of(source_of(tree)[0]), {}
    for (_, head), *nodes in parts:
        assert len(nodes) <= 45
        assert max(depth for depth, _ in nodes) <= 10
        number = re.search(r"Part (\d+)", head)
        numbered.setdefault(int(number[1]) if number else 1, []).extend(nodes)
    read, waiting = [], [(depth - 1, text) for depth, text in reversed(numbered.pop(1))]
    while waiting:
        read.append(node := waiting.pop())
        if sequel := re.search(r"see part (\d+)", node[1]):
            waiting += [(node[0] + at - 1, t) for at, t in reversed(numbered.pop(int(sequel[1])))]
    order, waiting = [], list(reversed(tree.children(0)))
    while waiting:
        order.append(node := waiting.pop())
        waiting += reversed(tree.children(node))
    assert (len(parts) > 1, numbered) == (True, {})
    assert [depth for depth, _ in read] == tree.depth[order].tolist()
    for node, (_, text) in zip(order, read, strict=True):
        if (condition := condition_text(tree, node)).isprintable():
            assert text.startswith("{" + escaped(condition))


def test_text_stays_text():
    assert escaped(r"\input{x} #1 $&^_~%") == (
        r"\textbackslash{}input\{x\} \#1 \$\&\textasciicircum{}\_\textasciitilde{}\%"
    )
    assert escaped("a--b\n\n[c] !`") == r"a-{}-b  {[}c{]} !\textasciigrave{}"


def test_the_preamble_suits_the_letters():
    chinese, notes = source_of(tree_of(SMALL.replace("a_b", "纹理")))
    assert ("{ctex}" in chinese, notes) == (True, ["Compile it with XeLaTeX."])
    assert "setmainfont" in source_of(tree_of(SMALL.replace("a_b", "Да")))[0]
    assert "pdflatex" in source_of(tree_of(SMALL.replace("a_b", "Größe")))[0]


def test_a_tree_too_large_for_tex_is_cut_at_a_stated_depth_or_refused(monkeypatch):
    monkeypatch.setattr(document, "MOST_NODES", 20)
    source, (note,) = source_of(tree_of(DEEP))
    assert ("drawn to depth 9" in note, escaped(note) in source) == (True, True)
    assert sum(len(part) - 1 for part in parts_of(source)) == 18
    with pytest.raises(InputError, match="at most 20 nodes, and this tree has 31"):
        tikz_document(tree_of(many_values(30)))


def test_python_exports_by_the_ending(tmp_path):
    model = TreeClassifier("id3").fit(np.arange(10).reshape(-1, 1), ["是"] * 5 + ["否"] * 5)
    with pytest.warns(UserWarning, match="XeLaTeX"):
        model.export(tmp_path / "tree.tex")
    assert len(parts_of((tmp_path / "tree.tex").read_text("utf-8"))[0]) == 5
