import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QTextDocument
from scipy.stats import entropy

from granapp.engine.growing.catalogue import settings_for
from granapp.project.document import Document
from granapp.resource_files import resource
from granapp.text.explanation.latex import Latex
from granapp.text.explanation.sheet import worked_sheet
from tests.ui.driving import load, open_sample, settle


def why_of(qtbot, window, sample, strategy="id3", **options):
    open_sample(qtbot, window, sample)
    window.state.set_settings(settings_for(strategy, **options))
    panel = window.view("why")
    settle(qtbot, window.state)
    return panel


def why_of_text(qtbot, window, text, **options):
    load(qtbot, window.state, text.replace(" / ", "\n"), **options)
    panel = window.view("why")
    settle(qtbot, window.state)
    return panel


def bars(panel):
    model = panel.rivals.model()
    return [model.index(row).data().split("\n") for row in range(model.rowCount())]


def pick_bar(qtbot, panel, row):
    rivals = panel.rivals
    middle = rivals.visualRect(rivals.model().index(row)).center()
    qtbot.mouseClick(rivals.viewport(), Qt.LeftButton, pos=middle)
    settle(qtbot, panel.state)


def results(panel):
    return {formula.name: formula.result for formula in panel.card.calculation.formulas}


def test_kendall_shows_the_papers_table_and_what_the_others_would_take(qtbot, window):
    panel = why_of(qtbot, window, "watermelon", "kendall")
    assert [bar[:2] for bar in bars(panel)] == [
        ["脐部: 0.1451", "0.2892 × (1 − 0.4984)"],
        ["纹理: 0.1402", "0.3806 × (1 − 0.6317)"],
        ["根蒂: 0.0937", "0.1427 × (1 − 0.3431)"],
        ["敲声: 0.0926", "0.1408 × (1 − 0.3426)"],
        ["色泽: 0.0860", "0.1081 × (1 − 0.2045)"],
        ["触感: 0.0055", "0.0060 × (1 − 0.0913)"],
    ]
    assert "By plain gain, 纹理 would win." in panel.reasons.text()
    assert panel.others.text() == "ID3, Kendall+, Lookahead, C4.5, CART would take 纹理."
    assert (results(panel)["Concordant pairs"], results(panel)["Discordant pairs"]) == ("47", "6")
    pick_bar(qtbot, panel, 1)
    assert (panel.card.title.text(), results(panel)["τ"]) == ("纹理", "0.6317")


def test_lookahead_shows_its_candidates_and_their_second_level_sums(qtbot, window):
    panel = why_of(qtbot, window, "allelectronics", "lookahead", eta=0.5)
    assert [(bar[0], "not below η" in bar[1]) for bar in bars(panel)][2:] == [
        ("credit_rating: –", True),
        ("income: –", True),
    ]
    (value,) = panel.card.deciding.formulas
    assert bars(panel)[0][0] == f"age: {value.result}"
    rows = pd.read_csv(resource("samples", "allelectronics.csv"))
    head, *columns, sizes, _ = panel.card.second_level.table.rows
    assert sizes[1:] == ["5", "4", "5"]
    for name, *cells in columns:
        for branch, cell in zip(head[1:], cells, strict=True):
            groups = rows[rows.age == branch].groupby(name)[rows.columns[-1]]
            costs = [len(y) * entropy(y.value_counts(), base=2) for _, y in groups]
            assert float(cell.strip("()")) == pytest.approx(
                sum(costs) / groups.size().sum(), abs=1e-3
            )
    assert columns[0] == ["age", "(0.971)", "0", "(0.971)"]
    assert r"age & (0.971) & 0 & (0.971) \\" in worked_sheet(Latex(), panel.explanation)
    youth = panel.card.calculation.formulas[3]
    assert (youth.expression, youth.result) == ("0 + 0.400 × 0.5 + 0.951 × 0.5²", "0.438")


def test_a_tie_is_shown(qtbot, window):
    panel = why_of_text(qtbot, window, "a,b,y / p,p,no / q,q,yes / p,p,no")
    assert [bar[2:] for bar in bars(panel)] == [["chosen", "tie"], ["tie"]]
    assert "It ties with b, and wins as the earlier column." in panel.reasons.text()


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"max_depth": 0}, "Max depth"),
        ({"min_leaf": 4}, "Min leaf"),
        ({"min_gain": 0.5}, "Min gain"),
        ({"prune": "pessimistic"}, "Pruning"),
    ],
)
def test_a_leaf_names_the_setting_that_stopped_it(qtbot, window, options, reason):
    panel = why_of_text(qtbot, window, "x,y / p,n / p,n / p,n / q,n / q,n / q,y", **options)
    assert panel.headline.text() == "A leaf that predicts n"
    assert reason in panel.reasons.text()


def test_a_column_that_cannot_divide_the_node_is_shown_but_not_offered(qtbot, window):
    panel = why_of_text(qtbot, window, "k,a,b,y / z,p,p,n / z,p,q,y / z,q,p,y / z,q,q,n")
    assert "No column gains anything alone" in panel.reasons.text()
    window.state.select_node(1)
    window.state.select_column([each.name for each in window.state.tree.schema.columns].index("a"))
    settle(qtbot, window.state)
    assert (panel.card.title.text(), results(panel)["Gain"]) == ("a", "0")
    assert not panel.card.use.isVisible()


def test_no_rule_is_credited_with_a_searchs_split(qtbot, window):
    panel = why_of(qtbot, window, "allelectronics", "optimal")
    assert "judges whole trees" in panel.reasons.text()
    assert not [bar for bar in bars(panel) if "chosen" in bar]
    assert "ID3" in panel.others.text()


def test_autos_tree_of_a_tiny_table_is_explained_as_the_id3_tree_that_it_is(qtbot, window):
    panel = why_of(qtbot, window, "allelectronics", "auto")
    assert panel.headline.text() == "ID3 splits on age"
    assert bars(panel)[0] == ["age: 0.247", "E = 0.694", "chosen"]


def test_a_saved_tree_shows_what_its_counts_give_and_offers_no_steering(qtbot, window):
    panel, state = why_of(qtbot, window, "allelectronics"), window.state
    state.open(Document(kept_tree=state.tree), None)
    settle(qtbot, state)
    assert "no rows" in panel.reasons.text()
    assert results(panel) == {"E": "0.694", "Gain": "0.247"}
    assert not any(part.isVisible() for part in (panel.rivals, panel.card.adjust))
    assert not panel.steer.isEnabled()
    bits = window.view("bits")
    settle(qtbot, state)
    assert "no rows" in bits.message.text()


def test_stepping_reveals_the_tree_node_by_node(qtbot, window):
    panel, state = why_of(qtbot, window, "allelectronics"), window.state
    steps = []
    for button in (panel.step, *[panel.stepper.forward] * 3, panel.stepper.back):
        qtbot.mouseClick(button, Qt.LeftButton)
        settle(qtbot, state)
        steps.append((state.visible_nodes, panel.headline.text()))
    assert steps == [
        (4, "ID3 splits on age"),
        (6, "ID3 splits on student"),
        (6, "A leaf that predicts yes"),
        (8, "ID3 splits on credit_rating"),
        (6, "A leaf that predicts yes"),
    ]
    state.set_settings(settings_for("cart"))
    settle(qtbot, state)
    assert state.visible_nodes is None
    assert not panel.stepper.isVisible()


def copied(qtbot, panel, place):
    panel.copy.menu().actions()[place].trigger()
    settle(qtbot, panel.state)
    return QGuiApplication.clipboard().text()


def test_the_calculation_is_copied_as_text_and_as_latex(qtbot, window):
    panel = why_of(qtbot, window, "allelectronics")
    text = copied(qtbot, panel, 0)
    assert "I(3, 2) = −3/5·log₂(3/5) − 2/5·log₂(2/5) = 0.971" in text
    assert "E(age) = 5/14 × 0.971 + 4/14 × 0 + 5/14 × 0.971 = 0.694" in text
    latex = copied(qtbot, panel, 1)
    assert r"\text{Gain}(\text{age}) &= 0.940 - 0.694 \approx 0.247" in latex
    assert r"credit\_rating & 0.048" in latex
    assert latex.isascii()


def test_a_long_sum_is_folded_in_latex(qtbot, window):
    panel = why_of_text(qtbot, window, "x,y / p,a / q,b / r,c / s,d / p,a")
    assert "&\\quad + " + r"\tfrac{1}{5} \times 0 = 0" in copied(qtbot, panel, 1)


def test_names_stay_text_on_screen_and_in_latex(qtbot, window):
    text = r"<b>R&D,y / <i>5%,a / <i>5%,a / \end,b / \end,b"
    panel = why_of_text(qtbot, window, text, strategy="lookahead")
    shown = QTextDocument()
    shown.setHtml(panel.card.calculation.text())
    assert "V(<i>5%)" in shown.toPlainText()
    assert panel.headline.textFormat() == Qt.PlainText
    latex = copied(qtbot, panel, 1)
    assert r"R\&D" in latex
    assert r"5\%" in latex
    assert r"\textbackslash{}end" in latex


def test_a_hidden_panel_computes_nothing_and_catches_up_when_shown(qtbot, window):
    panel = why_of(qtbot, window, "allelectronics")
    window.view("bits")
    window.state.select_node(1)
    assert not window.state.worker.is_busy(panel.lane)
    window.view("why")
    settle(qtbot, window.state)
    assert panel.headline.text() == "ID3 splits on student"
