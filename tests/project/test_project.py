import json
import random
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from granapp.engine.errors import Cancelled, InputError
from granapp.engine.evaluation.configuration import Configuration
from granapp.engine.evaluation.trials import Method
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.edits.actions import Edit, Edits, Question
from granapp.engine.growing.edits.steered import grow_with_edits
from granapp.engine.model.schema import Kind
from granapp.engine.runtime.job import Job
from granapp.exports.tree_json import tree_to_dict
from granapp.project import testing as ways
from granapp.project.document import Document
from granapp.project.project_file import VERSION, load_project, save_project
from granapp.tables.reading import table_from_text
from granapp.tables.table import Role

TEXT = """\
天气,wind,note,play
sun,1.5,a,no
sun,7,b,no
rain,,a,yes
rain,2.25,b,yes
<fog>,9,a,no
sun,0.5,b,yes
"""


def example():
    """What each file in projects/ holds."""
    table = table_from_text(TEXT, "weather")
    table = table.with_role("note", Role.IGNORED).with_order("play", ["yes", "no"])
    settings = settings_for("lookahead", eta=0.35, max_depth=4)
    edits = Edits((Edit((), Question("wind", Kind.NUMERIC, ((None,), ()), 5.0)),))
    configurations = (
        Configuration("Plain", settings_for("c45")),
        Configuration("我的", settings, edits),
    )
    tree = grow_with_edits(table.dataset(), settings, edits, Job())
    testing = ways.Testing(Method.HOLD_OUT, 5, 0.25, 7)
    return Document(table, settings, edits, configurations, tree, frozenset([settings]), testing)


def contents(document):
    table = document.table
    cells = [[table.columns[c].source.text(row) for c in range(4)] for row in range(table.n_rows)]
    work = (document.settings, document.edits, document.configurations, document.tuned)
    work += (document.testing,)
    schema = table.dataset().schema
    columns = [(c.name, c.kind, c.values) for c in (*schema.columns, schema.target)]
    return cells, columns, work, tree_to_dict(document.kept_tree)["nodes"]


@pytest.fixture
def saved(tmp_path):
    save_project(tmp_path / "work.granapp", example())
    return tmp_path / "work.granapp"


def with_index(path, **changes):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members["project.json"] = json.dumps(json.loads(members["project.json"]) | changes)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


def test_a_project_reopens_as_it_was_saved(saved):
    assert contents(load_project(saved)) == contents(example())
    assert load_project(saved).table.dataset().schema == example().table.dataset().schema


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_file_of_each_format_version_still_opens(version):
    path = Path(__file__).parent / "projects" / f"version-{version}.granapp"
    assert contents(load_project(path)) == contents(example())


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": VERSION + 1}, "newer GranApp"),
        ({"format": "other"}, "not a GranApp project"),
        ({"settings": {"strategy": "lookahead", "eta": 7}}, "eta must be"),
        ({"configurations": [3]}, "damaged"),
        ({"testing": ways.Testing(n_folds=1).to_dict()}, "damaged"),
        ({"has_table": False, "has_tree": False}, "neither"),
    ],
)
def test_a_project_that_cannot_be_used_is_refused_with_the_cause(saved, changes, cause):
    with pytest.raises(InputError, match=f"work.granapp.*{cause}"):
        load_project(with_index(saved, **changes))


def test_a_tree_of_another_table_is_refused(saved):
    document = example()
    save_project(saved, replace(document, table=document.table.with_target("note")))
    with pytest.raises(InputError, match="not grown from its table"):
        load_project(saved)


def test_damage_gives_a_message_or_changes_nothing(saved):
    whole, expected, chance = saved.read_bytes(), contents(example()), random.Random(0)
    for _ in range(200):
        place = chance.randrange(len(whole))
        rest = chance.choice([b"", bytes([chance.randrange(256)]) + whole[place + 1 :]])
        saved.write_bytes(whole[:place] + rest)
        with suppress(InputError):
            assert contents(load_project(saved)) == expected


def test_a_cancelled_save_leaves_the_old_file(saved):
    before, job = saved.read_bytes(), Job()
    job.cancel()
    with pytest.raises(Cancelled):
        save_project(saved, example(), job)
    assert (saved.read_bytes(), list(saved.parent.iterdir())) == (before, [saved])


@pytest.mark.parametrize(
    ("member", "old", "new"),
    [
        ("table/0.npy", b"(6,), }" + b" " * 12, b"(6" + b"0" * 12 + b",), }"),
        ("table/table.json", b'"wind"', b'"\\ud800"'),
    ],
)
def test_stated_sizes_and_broken_text_do_no_harm(tmp_path, member, old, new):
    save_project(tmp_path / "a.granapp", replace(example(), kept_tree=None))
    with (
        zipfile.ZipFile(tmp_path / "a.granapp") as good,
        zipfile.ZipFile(tmp_path / "b.granapp", "w") as bad,
    ):
        assert old in good.read(member)
        for name in good.namelist():
            bad.writestr(name, good.read(name).replace(old, new if name == member else old))
    if member.endswith(".npy"):
        with pytest.raises(InputError, match="damaged"):
            load_project(tmp_path / "b.granapp")
    else:
        assert load_project(tmp_path / "b.granapp").table.columns[1].name == "?"


def test_two_saved_columns_of_one_name_are_refused(tmp_path):
    document = replace(example(), kept_tree=None)
    first, second = (f'"name": "{column.name}"'.encode() for column in document.table.columns[:2])
    save_project(tmp_path / "a.granapp", document)
    with (
        zipfile.ZipFile(tmp_path / "a.granapp") as good,
        zipfile.ZipFile(tmp_path / "b.granapp", "w") as bad,
    ):
        for name in good.namelist():
            bad.writestr(name, good.read(name).replace(second, first))
    with pytest.raises(InputError, match="same name"):
        load_project(tmp_path / "b.granapp")
