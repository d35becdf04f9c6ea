import numpy as np
import pytest

from granapp.cli import main
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.grow import grow
from granapp.engine.model.schema import Column, Kind
from granapp.resource_files import resource
from granapp.text.conditions import Condition
from granapp.text.wording import condition_text, first_alike
from tests.engine.random_tables import random_dataset, with_orders

SAMPLE = str(resource("samples", "allelectronics.csv"))


def condition_on(value):
    return Condition(Column("age", Kind.NOMINAL, (value, "other")), (0,))


@pytest.mark.parametrize("value", ["<=30", ">40", "> 60", "≥65", "<1 year"])
def test_a_value_with_its_own_sign_needs_no_equals_sign(value):
    assert condition_on(value).text() == f"age {value}"
    assert condition_on(value).text(literal=True) == f"age = {value}"


@pytest.mark.parametrize("value", ["31…40", "<none>", "<", ">=", "<>", "0<=X<200"])
def test_other_values_keep_it(value):
    assert condition_on(value).text() == f"age = {value}"


def test_pictures_leave_it_out_and_files_for_scripts_keep_it(tmp_path, capsys, qapp):
    picture, query, tree = (tmp_path / name for name in ("t.svg", "t.sql", "t.json"))
    outputs = [word for path in (picture, query, tree) for word in ("-o", str(path))]
    assert main(["grow", SAMPLE, "--strategy", "id3", "--style", "compact", *outputs]) == 0
    assert "age &lt;=30" in picture.read_text(encoding="utf-8")
    assert "-- age = <=30" in query.read_text(encoding="utf-8")
    assert "age = <=30" in capsys.readouterr().out
    assert main(["segments", str(tree), "--json"]) == 0
    assert "age = <=30 AND" in capsys.readouterr().out
    rows = tmp_path / "rows.csv"
    assert main(["predict", str(tree), SAMPLE, "-o", str(rows)]) == 0
    assert "age = <=30 AND" in rows.read_text(encoding="utf-8")


@pytest.mark.parametrize("split", ["binary", "multiway"])
def test_nodes_that_share_their_wording_have_the_same_condition(split):
    n_shared = 0
    for seed in range(10):
        tree = grow(with_orders(random_dataset(seed, 300), seed), settings_for("id3", split=split))
        for node, first in enumerate(first_alike(tree, np.arange(tree.n_nodes))):
            assert condition_text(tree, node) == condition_text(tree, first)
            n_shared += first != node
    assert n_shared
