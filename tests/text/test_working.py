"""The worked sheet is checked by doing its arithmetic as it is printed."""

import math
import re
from dataclasses import replace
from decimal import Decimal

import pytest

from granapp.engine.explain.column import study
from granapp.engine.explain.node import explain
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.edits.actions import Edits
from granapp.engine.growing.edits.steered import grow_with_edits
from granapp.engine.runtime.job import Job
from granapp.text.explanation.formulas import rule_formulas
from granapp.text.explanation.latex import Latex
from granapp.text.explanation.notation import Formula, Notation
from granapp.text.explanation.ranking import standing
from granapp.text.explanation.sheet import worked_sheet
from tests.engine.random_tables import random_dataset, with_numbers, with_weights

SIGNS = {"−": "-", "×": "*", "·log₂": "*log2", "√": "sqrt", "²": "**2", "³": "**3"}


def sheet_of(dataset, strategy, notation=None):
    tree = grow_with_edits(dataset, settings_for(strategy, max_depth=2, eta=1), Edits())
    return worked_sheet(notation or Notation(), explain(tree, 0, dataset, Edits(), Job()))


def assert_adds_up(sheet, rounding=0):
    checked = 0
    working, _, note = sheet.partition("\n\n≈ marks")
    for line in working.split("\n\n")[-1].splitlines():
        *steps, result = re.split(" [=≈] ", line.translate({ord("−"): "-"}))[1:]
        for step in (step for step in steps if "Σ" not in step and "I(" not in step):
            code = re.sub("|".join(SIGNS), lambda sign: SIGNS[sign[0]], step)
            redone, last_place = eval(code, vars(math)), 10.0 ** Decimal(result).as_tuple().exponent
            assert redone == pytest.approx(float(result), rel=0.03, abs=rounding)
            assert abs(redone - float(result)) <= 0.501 * last_place or ("≈" in line and note), line
            checked += 1
    assert checked >= 6


@pytest.mark.parametrize("strategy", ["id3", "kendall", "lookahead"])
@pytest.mark.parametrize("size", [1e-6, 1, 1e12])
@pytest.mark.parametrize("is_weighted", [False, True])
def test_the_arithmetic_of_variances_adds_up_at_any_size(strategy, size, is_weighted):
    dataset = with_numbers(random_dataset(4, 120, n_columns=3), 4)
    dataset = replace(dataset, targets=dataset.targets * size)
    sheet = sheet_of(with_weights(dataset, 4) if is_weighted else dataset, strategy)
    assert_adds_up(sheet)
    assert ("Σw(y" in sheet, "weights w" in sheet) == (is_weighted, is_weighted)
    assert not re.search(r"\d{11}|ties with|gains anything", sheet)


@pytest.mark.parametrize("strategy", ["id3", "cart", "kendall"])
def test_the_arithmetic_of_weighted_classes_adds_up(strategy):
    dataset = with_weights(random_dataset(4, 120, n_columns=3, n_classes=2), 4)
    assert_adds_up(sheet_of(dataset, strategy), rounding=0.001)


@pytest.mark.parametrize("strategy", ["id3", "c45", "kendall", "lookahead", "auto"])
def test_an_equals_sign_holds_to_the_last_digit(strategy):
    sheets = [
        sheet_of(random_dataset(seed, 60, ("some", "fine"), 3), strategy) for seed in range(8)
    ]
    for sheet in sheets:
        assert_adds_up(sheet, rounding=0.002)
    assert {"≈" in sheet for sheet in sheets} == {True, False}


def test_latex_writes_powers_of_ten_and_only_ascii():
    dataset = with_numbers(random_dataset(4, 120, n_columns=3), 4)
    sheet = sheet_of(replace(dataset, targets=dataset.targets * 1e6), "id3", Latex())
    assert r"\cdot 10^{12}" in sheet
    assert sheet.isascii()


def test_latex_wraps_the_cells_of_a_table_that_would_overflow_the_line():
    head = ("Column", "Value one level down (lowest wins)", "Working")
    text = Latex().table([head, ("credit_rating", "–", "E = 0.892, rescaled 0.913: not below η")])
    widths = list(map(int, re.findall(r"\\parbox\[t\]\{(\d+)pt\}", text)))
    assert len(widths) == 2
    assert sum(widths) < 255
    assert "parbox" not in Latex().table([("Column", "Gain", "Working"), ("age", "0.2", "E = 0.7")])


def test_latex_continues_a_table_of_many_branches_below():
    branches = [f"branch {number}" for number in range(12)]
    text = Latex().table([["E", *branches], ["age", *["0.971"] * 12]], is_numeric=True)
    assert text.count(r"\begin{tabular}") == text.count("age &") == 3
    assert re.findall(r"branch \d+", text) == branches


def test_latex_aligns_no_sum_with_a_long_name():
    names = ("I", "E", r"\text{Penalty for choosing a threshold}")
    text = Latex().formulas([Formula(name, "", "1") for name in names])
    assert [block.count("&=") for block in text.split(r"\begin{align*}")] == [0, 2, 1]


@pytest.mark.parametrize("strategy", ["id3", "kendall", "kendall-plus", "lookahead", "c45", "cart"])
def test_a_node_where_no_column_gains_enough_is_explained(strategy):
    dataset = random_dataset(3, 200, n_columns=4)
    tree = grow_with_edits(dataset, settings_for(strategy, min_gain=5), Edits())
    explanation = explain(tree, 0, dataset, Edits(), Job())
    assert explanation.rivals
    for rival in explanation.rivals:
        assert "less than Min gain" in standing(explanation, rival).calculation
        analysis = study(explanation, rival.column)
        assert "nan" not in str(rule_formulas(Notation(), explanation, analysis))
    assert "nan" not in worked_sheet(Notation(), explanation)
