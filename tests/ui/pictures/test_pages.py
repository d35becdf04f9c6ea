import re
from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage

from granapp import TreeClassifier, read_table
from granapp.cli import main
from granapp.engine.errors import InputError
from granapp.engine.evaluation.held_out import with_test_figures
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.grow import grow
from granapp.engine.model.schema import Kind
from granapp.engine.runtime.job import Job
from granapp.exports.picture_options import PictureOptions
from granapp.resource_files import resource
from granapp.tables.hold_out import HoldOut
from granapp.tables.reading import open_table
from granapp.text.summary import summary_of
from granapp.text.wording import branch_text
from granapp.ui.canvas.card_scene import CardScene
from granapp.ui.canvas.grey_inks import GreyInks
from granapp.ui.canvas.icicle import Icicle
from granapp.ui.canvas.outline import Outline
from granapp.ui.pictures import devices
from granapp.ui.pictures.panel import Panel
from granapp.ui.pictures.picture import size_of
from granapp.ui.pictures.sheets import sheet_for
from tests.exports.awkward_trees import awkward_tree, full_tree, tree_of
from tests.ui.pictures.test_export import svg_texts

pytestmark = pytest.mark.usefixtures("qapp")
TIC_TAC_TOE = resource("samples", "tic-tac-toe.arff")
CM = 96 / 2.54


@pytest.fixture(scope="module")
def tic_tac_toe():
    return grow(open_table(TIC_TAC_TOE).dataset(), settings_for("id3"))


def pages_of(tree, ending=".pdf", **options):
    return sheet_for([Panel(tree)], ending, PictureOptions.of(**options)).pages


def texts_of(pages):
    return [text for page in pages for text in svg_texts(devices.svg_of(page, Job()))]


def leaves_drawn(pages):
    scenes = [figure.scene for page in pages for figure in page.figures]
    return Counter(node for scene in scenes for node in scene.nodes if scene.tree.is_leaf[node])


def smallest_points(page):
    """From the SVG, whose groups each hold their whole transform."""
    sizes = []
    for group in devices.svg_of(page, Job()).split("<g ")[1:]:
        for size in re.findall(r'<text [^>]*font-size="(\d+)"', group):
            a, b = map(float, re.search(r"matrix\(([^,]*),([^,]*),", group).groups())
            sizes.append(int(size) * np.hypot(a, b) * 0.75)
    return min(sizes)


def assert_whole_and_legible(tree, pages):
    assert leaves_drawn(pages) == Counter(np.flatnonzero(tree.is_leaf))
    for page in pages:
        boxes = [QRectF(corner, size_of(block)) for corner, block in page.blocks]
        boxes = [box.adjusted(0.1, 0.1, -0.1, -0.1) for box in boxes if not box.isEmpty()]
        assert all(QRectF(QPointF(), page.size).contains(box) for box in boxes)
        assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
    assert min(map(smallest_points, pages[:3])) >= 5.999


def test_tic_tac_toes_218_leaves_print_on_three_a4_pages_and_as_one_icicle(tic_tac_toe):
    pages = pages_of(tic_tac_toe, page="a4")
    assert tic_tac_toe.n_leaves == 218
    assert len(pages) <= 3
    assert (pages[0].size / CM).toTuple() == pytest.approx((21, 29.7))
    assert_whole_and_legible(tic_tac_toe, pages)
    assert "↓ continues on page 2" in pages[0].texts
    assert "↑ continued from page 1" in pages[1].texts
    (page,) = pages_of(tic_tac_toe, page="a4", style="icicle")
    assert_whole_and_legible(tic_tac_toe, [page])
    assert len(page.figures[0].scene.drawn) == 343


def test_it_does_so_with_ucis_long_names_and_a_class_of_interest(tmp_path, capsys):
    squares = product(("top", "middle", "bottom"), ("left", "middle", "right"))
    header = ",".join([*(f"{row}-{column}-square" for row, column in squares), "Class"])
    rows = read_table(TIC_TAC_TOE).to_csv(header=False, index=False)
    table = tmp_path / "game.csv"
    table.write_text(f"{header}\n" + rows.replace("yes", "positive").replace("no", "negative"))
    options = ["--strategy", "id3", "--positive", "positive", "--page", "a4", "-q"]
    assert main(["grow", str(table), "-o", str(tmp_path / "t.pdf"), *options]) == 0
    assert "takes 3 pages" in capsys.readouterr().err


@pytest.mark.parametrize("ending", [".png", ".pdf"])
def test_the_default_picture_is_the_whole_tree_and_no_wider_than_a4(tic_tac_toe, ending):
    pages = pages_of(tic_tac_toe, ending)
    assert_whole_and_legible(tic_tac_toe, pages)
    assert pages[0].size.width() < 29.8 * CM
    assert len(pages) == 1 or ending == ".pdf"


def test_the_form_follows_the_size_of_the_tree():
    forms = [
        type(pages_of(full_tree(depth), page="a4")[0].figures[0].scene) for depth in (2, 6, 12)
    ]
    assert forms == [CardScene, Outline, Icicle]


@pytest.mark.parametrize("style", ["cards", "compact"])
@pytest.mark.parametrize(
    ("seed", "kind", "options"),
    [
        (0, Kind.NOMINAL, {"page": "slide", "figures": "entropy"}),
        (1, Kind.NOMINAL, {"page": "letter", "landscape": False, "font_size": 11}),
        (2, Kind.NUMERIC, {"page": "a4", "left_right": True, "greyscale": True}),
        (1, Kind.DATE, {"width": 12, "title": "A long title " * 9, "caption": "Two\nlines"}),
    ],
)
def test_every_leaf_is_drawn_once_and_each_mark_leads_to_its_branch(style, seed, kind, options):
    tree = awkward_tree(seed, 90, kind)
    pages = pages_of(tree, style=style, **options)
    assert_whole_and_legible(tree, pages)
    for number, page in enumerate(pages, 1):
        for figure in page.figures:
            for node in figure.scene.nodes[figure.scene.hidden_leaves > 0]:
                name, goal = re.fullmatch(
                    r"→ (\w+)(?:, p. (\d+))?", figure.emphasis.onward[node]
                ).groups()
                onward = pages[int(goal or number) - 1]
                assert node in [each.scene.root for each in onward.figures]
                assert {name, f"{name}, from page {number}"} & set(onward.texts)


@pytest.mark.parametrize("style", ["cards", "compact"])
@pytest.mark.parametrize("n_values", [14, 300])
def test_a_group_of_values_is_written_out_in_full(style, n_values):
    rows = [f"value no. {i},{'ab'[i % 2]}" for i in range(n_values)] * 3
    tree = tree_of(" / ".join(["x,y", *rows]), split="binary")
    written = "".join(texts_of(pages_of(tree, page="a4", style=style))).replace(" ", "")
    for child in (1, 2):
        assert branch_text(tree, child).count(",") == n_values / 2 - 1
        assert branch_text(tree, child).replace(" ", "") in written


def test_a_depth_folds_what_is_below_it_and_the_key_says_so(tic_tac_toe):
    texts = texts_of(pages_of(tic_tac_toe, depth=1, title="Top", caption="Figure 1"))
    assert sum(int(text[1:-7]) for text in texts if text.endswith(" leaves")) == 218
    assert {"Top", "Figure 1", "has branches that are not drawn"} <= set(texts)


@pytest.mark.parametrize("style", ["cards", "compact", "icicle"])
def test_a_font_size_is_kept_and_greyscale_has_no_colour(style):
    (page,) = pages_of(awkward_tree(0, 12), page="slide", style=style, font_size=8, greyscale=True)
    assert page.figures[0].scale * 7.5 == pytest.approx(8)
    for colour in set(re.findall(r"#[0-9a-f]{6}\b", devices.svg_of(page, Job()))):
        assert colour[1:3] == colour[3:5] == colour[5:7]


def test_26_classes_differ_in_grey():
    summary = summary_of(tree_of(" / ".join(["x,y", *[f"v{i},class {i}" for i in range(26)] * 3])))

    class Swatch:
        size = QRectF(0, 0, 11, 11).size()

        def paint(self, painter, job):
            GreyInks(summary).fill(painter, QRectF(0, 0, 11, 11), colour)

    swatches = set()
    for colour in summary.colours:  # noqa: B007
        image = devices.image_of(Swatch(), 300, Job())
        swatches.add(bytes(image.constBits()))
    assert len(swatches) == 26


def test_a_page_that_is_too_small_is_refused(tic_tac_toe):
    with pytest.raises(InputError, match="too small"):
        pages_of(tic_tac_toe, width=5, style="compact", font_size=30)


def test_the_command_line_writes_one_pdf_and_numbered_bitmaps(tmp_path, capsys):
    outputs = ["-o", str(tmp_path / "t.pdf"), "-o", str(tmp_path / "t.png")]
    options = ["--strategy", "id3", "-q", "--page", "letter", "--style", "compact", "--dpi", "100"]
    assert main(["grow", str(TIC_TAC_TOE), *outputs, *options]) == 0
    assert "t-1.png to t-3.png" in capsys.readouterr().err
    assert len(re.findall(rb"/MediaBox \[0 0 612\S* 792", (tmp_path / "t.pdf").read_bytes())) == 3
    assert QImage(str(tmp_path / "t-3.png")).size().toTuple() == (850, 1100)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-o t.pdf --font-size 5", "from 6"),
        ("-o t.pdf --width nan", "--width"),
        ("-o t.pdf --page a4 --width 9", "not both"),
        ("-o t.pdf --page slide --portrait", "portrait"),
        ("--page a4", "--page needs a picture"),
    ],
)
def test_the_command_line_refuses_options_that_make_no_picture(options, cause, capsys):
    assert main(["grow", str(TIC_TAC_TOE), *options.split()]) == 2
    assert cause in capsys.readouterr().err


def test_python_saves_a_models_picture(tmp_path):
    frame = read_table(resource("samples", "iris.csv"))
    model = TreeClassifier("id3", max_depth=2)
    model.fit(frame.drop(columns="species"), frame["species"])
    model.export(path := tmp_path / "t.svg", style="compact", title="Iris")
    assert {"Iris", "petal_length ≤ 2.45", "setosa"} <= set(svg_texts(path.read_bytes()))
    with pytest.raises(ValueError, match="one of slide"):
        model.export(path, page="a3")
    with pytest.raises(ValueError, match="no picture"):
        model.export(tmp_path / "t.sql", page="a4")
    model.export(tmp_path / "t.html")
    assert "image/svg+xml" in (tmp_path / "t.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("width", [8.5, 10])
def test_an_outline_with_test_figures_fits_a_journals_column(width):
    table = open_table(resource("samples", "iris.csv")).with_target("petal_length")
    dataset = table.with_hold_out(HoldOut()).dataset()
    tree = grow(dataset, settings_for("cart", max_depth=3, prune="none"))
    tree = with_test_figures(tree, dataset)
    pages = pages_of(tree, width=width, style="compact")
    assert_whole_and_legible(tree, pages)
    assert sum("test:" in text for text in texts_of(pages)) >= tree.n_leaves - 1
