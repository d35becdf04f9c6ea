"""Formats that declare their columns: ARFF, Orange, C5.0, Parquet, SPSS, Stata, SAS and JSON."""

import json
import struct
import uuid
from datetime import date, datetime, time, timedelta

import duckdb
import pandas as pd
import polars as pl
import pyreadstat
import pytest
from arro3.core import Array, DataType, Schema
from arro3.core import Table as ArrowTable
from arro3.io import write_parquet

from granapp import read_table
from granapp.engine.errors import Cancelled, InputError
from granapp.engine.growing.grow import grow
from granapp.engine.model.settings import Settings
from granapp.engine.runtime.job import Job
from granapp.exports.tree_json import tree_to_dict
from granapp.project.loading import load_file
from granapp.tables.origin import ReadOptions
from granapp.tables.reading import open_table
from granapp.tables.reading.formats import read_contents
from granapp.tables.reading.packing import open_source
from granapp.tables.reading.request import ReadRequest
from tests.tables.tables import cells_of, contents, notes_of, table_of
from tests.tables.test_awkward_files import names_of, texts_of
from tests.tables.test_formats import written

MOMENT = datetime(2024, 2, 1, 15, 4)


def weights_of(path):
    columns = read_contents(open_source(path, Job()), ReadRequest(ReadOptions(), Job())).columns
    [column] = [column for column in columns if column.is_weight]
    assert column.is_ignored
    return column.cells.numbers.tolist()


@pytest.mark.parametrize(
    ("pattern", "cell"),
    [
        ("dd/MM/yyyy hh:mm a", "01/02/2024 03:04 PM"),
        ("yyyy-MM-dd hh:mm a", "2024-02-01 03:04 PM"),
        ("yyyyMMddHHmmss", "20240201150400"),
        ("EEE, d MMM yy 'at' H.mm", "Thu, 1 Feb 24 at 15.04"),
        ("yyyy-MM-dd'T'HH:mm:ss", "2024-02-01T15:04:00"),
    ],
)
def test_arff_dates_follow_their_java_pattern(tmp_path, pattern, cell):
    text = f'@attribute at date "{pattern}" % when\n@attribute y {{a}}\n@data\n"{cell}",a\n'
    table = open_table(written(tmp_path, "t.arff", text))
    assert cells_of(table, "at") == [pd.Timestamp(MOMENT).timestamp()]


def test_arff_comments_weights_and_question_marks_are_read_as_weka_does(tmp_path):
    text = "@attribute x {'?','5%',it's}%note\n@attribute y {p,q} % {r}\n@data\n"
    text += "'?',p%note\n?,q {5}\n'5%',p,{0.5} % half\n{1 q} {2}\nit's '?'\n"
    path = written(tmp_path, "t.arff", text)
    table = open_table(path)
    assert cells_of(table, "x") == ["'?'", None, "5%", "'?'", "it's"]
    assert (table.target, cells_of(table, "y")) == ("y", ["p", "q", "p", "q", None])
    assert weights_of(path) == [1, 5, 0.5, 2, 1]


@pytest.mark.parametrize("header", ["Dc#y|N#x|D#c|w#n", "y|x|c|n / d|c|d|c / class|||weight"])
def test_orange_flags_and_missing_markers(tmp_path, header):
    text = f"{header} / 1|2|NA|3 / 0|.|u|? / 1|4|.|2".replace("|", "\t").replace(" / ", "\n")
    table = open_table(path := written(tmp_path, "t.tab", text))
    assert (table.target, names_of(table)) == ("y", ["y", "x", "c", "n"])
    assert (cells_of(table, "x"), cells_of(table, "c")) == ([2, None, 4], [None, "u", None])
    assert weights_of(path) == [3, 1, 2]


@pytest.mark.parametrize("selection", ["attributes excluded: c.", "attributes included: a, b."])
def test_c50_formulas_selections_and_weights(tmp_path, selection):
    data = written(tmp_path, "t.data", "1,p,u,2\n2,q,v,?\n3,p,v,1\n")
    names = "y.\na: continuous.\nb := a * 2.\ny: p, q.\nc: u, v.\ncase weight: continuous.\n"
    written(tmp_path, "t.names", names + selection)
    table = open_table(data)
    assert (table.target, [c.name for c in table.features]) == ("y", ["a"])
    assert "formula are left out: “b”" in notes_of(table)
    assert weights_of(data) == [2, 1, 1]
    written(tmp_path, "t.names", "b" + names[1:])
    with pytest.raises(InputError, match="target “b” by a formula"):
        open_table(data)
    written(tmp_path, "t.names", "p, q.\na: continuous.\n")
    assert "t.names is not used" in notes_of(open_table(data))


def test_a_named_parquet_index_is_set_aside(tmp_path):
    columns = {"x": [1, 2, 2], "y": [0, 1, 0], "site": [7, 7, 9]}
    table = ArrowTable.from_pydict({k: Array(v, DataType.int64()) for k, v in columns.items()})
    about = {"pandas": json.dumps({"index_columns": ["site"]})}
    table = table.with_schema(Schema(list(table.schema), metadata=about))
    write_parquet(table, str(tmp_path / "t.parquet"))
    read = open_table(tmp_path / "t.parquet")
    assert (read.target, read.column("site").role) == ("y", "ignored")


def test_parquet_keeps_orders_times_and_durations(tmp_path):
    columns = {
        "at": [time(13, 5), None, time(0, 0)],
        "took": [timedelta(hours=36.25), timedelta(seconds=-1.5), None],
        "size": pl.Series(["mid", "high", "low"], dtype=pl.Enum(["low", "mid", "high"])),
    }
    pl.DataFrame(columns).write_parquet(tmp_path / "t.parquet")
    table = open_table(tmp_path / "t.parquet").with_target("size")
    assert texts_of(table, "at") == ["13:05:00", "", "00:00:00"]
    assert texts_of(table, "took") == ["36:15:00", "-00:00:01.5", ""]
    assert table.column("size").values == ("low", "mid", "high")


def test_a_parquet_uuid_is_set_aside(tmp_path):
    key, path = uuid.UUID(int=2**127 + 255), tmp_path / "t.parquet"
    duckdb.sql(f"select range % 2 y, '{key}'::uuid id from range(4)").write_parquet(str(path))
    table = open_table(path)
    assert (table.column("id").role, texts_of(table, "id")[0]) == ("ignored", key.hex)


SURVEY = pd.DataFrame(
    {
        "town": ["Zürich", "A town with a long name", "", "Zürich"],
        "age": [31.5, 40, 99, 52],
        "born": [date(1950, 6, 15), None, date(2001, 1, 2), date(1970, 1, 1)],
        "seen": [MOMENT] * 4,
        "n": [2.0, 1, None, 3],
        "liking": [3, 1, 9, 2],
    }
)
LABELS = {"liking": {1: "low", 2: "mid", 3: "high", 9: "refused"}, "age": {99: "very old"}}


@pytest.mark.parametrize("ending", ["sav", "zsav", "dta", "old.dta"])
def test_spss_and_stata_files_have_labels_in_order_missing_codes_and_dates(tmp_path, ending):
    path = tmp_path / f"t.{ending}"
    if ending.endswith("dta"):
        frame = SURVEY.assign(liking=pd.Series([3, 1, "a", 2], dtype=object), town="Bern")
        options = {"missing_user_values": {"liking": ["a"]}, "version": 8 + 6 * (ending == "dta")}
        pyreadstat.write_dta(frame, path, variable_value_labels=LABELS, **options)
    else:
        options = {"missing_ranges": {"liking": [9]}, "compress": ending == "zsav"}
        pyreadstat.write_sav(SURVEY, path, variable_value_labels=LABELS, **options)
    table = open_table(path)
    assert cells_of(table, "liking") == ["high", "low", None, "mid"]
    assert table.column("liking").values == ("low", "mid", "high")
    assert "99 = very old" in notes_of(table)
    frame = read_table(path)
    assert frame["age"].tolist() == [31.5, 40, 99, 52]
    assert (frame["born"][0], frame["seen"][0]) == (pd.Timestamp("1950-06-15"), MOMENT)
    assert frame["born"].isna().tolist() == [False, True, False, False]
    path.write_bytes(path.read_bytes()[:300])
    with pytest.raises(InputError, match="damaged"):
        open_table(path)


def test_spss_weights_durations_and_partly_labelled_categories(tmp_path):
    path = tmp_path / "t.sav"
    pyreadstat.write_sav(
        SURVEY[["town", "liking", "n"]].assign(took=130_500.0),
        path,
        column_labels={"town": "Where?"},
        missing_ranges={"liking": [8]},
        variable_value_labels={"liking": {1: "same", 3: "same"}, "town": {"Zürich": "ZH"}},
        variable_measure={"liking": "nominal"},
        variable_format={"took": "TIME8"},
    )
    data = path.read_bytes()
    path.write_bytes(data[:76] + struct.pack("=i", 5) + data[80:])  # the town takes three slots
    assert weights_of(path) == [2, 1, 1, 3]
    table = open_table(path)
    assert table.column("liking").values == ("same (1)", "2", "same (3)", "9")
    assert (texts_of(table, "took")[0], texts_of(table, "town")[0]) == ("36:15:00", "ZH")


def test_stata_periods_become_their_first_days(tmp_path):
    frame = pd.DataFrame({"m": [121.0], "q": [-1.0], "w": [53.0]})
    formats = {name: f"%t{name}" for name in frame}
    pyreadstat.write_dta(frame, tmp_path / "t.dta", variable_format=formats)
    table = open_table(tmp_path / "t.dta")
    assert [texts_of(table, name)[0] for name in frame] == [
        *("1970-02-01", "1959-10-01", "1961-01-08")
    ]


def test_a_sas_file_opens(tmp_path):
    pyreadstat.write_sas7bdat(SURVEY, tmp_path / "t.sas7bdat")
    frame = read_table(tmp_path / "t.sas7bdat")
    assert (frame["town"][0], frame["age"][0]) == ("Zürich", 31.5)
    assert (frame["born"][0], frame["seen"][0]) == (pd.Timestamp("1950-06-15"), MOMENT)


def test_reading_an_spss_file_can_be_cancelled(tmp_path):
    pyreadstat.write_sav(pd.DataFrame({"x": range(80_000)}), tmp_path / "t.sav")
    seen = []
    job = Job(lambda fraction, _: (seen.append(fraction), job.cancel()))
    with pytest.raises(Cancelled):
        open_table(tmp_path / "t.sav", job=job)
    assert 0 < seen[0] < 1


PLAIN = "x,c,y / 1.234,é,a / ,NA,b / 3,,a"
FRAME = pd.DataFrame({"x": [1.234, None, 3], "c": ["é", "NA", None], "y": list("aba")})


@pytest.mark.parametrize(
    "text",
    [
        *(FRAME.to_json(orient=o) for o in ("records", "columns", "index", "split")),
        FRAME.to_json(orient="table", index=False),
        FRAME.to_json(orient="records", indent=2, force_ascii=False),
        FRAME.to_json(orient="records", lines=True),
        f"```json\n// exported\n{FRAME.to_json(orient='records', lines=True)}```\n",
        json.dumps(FRAME.to_dict("list")),
        '\ufeff{"x":1.234,"c":"é","y":"a"}\r\n\r\n{"y":"b","c":"NA"}\r\n{"x":3,"y":"a"}',
    ],
)
def test_json_gives_the_same_table_in_each_shape(tmp_path, text):
    table = load_file(written(tmp_path, "t.json", text), Job()).document.table
    assert contents(table) == contents(table_of(PLAIN))


def test_json_keeps_long_keys_and_sets_nested_values_aside(tmp_path):
    rows = [{"key": 2**60 + n, "y": bool(n), "tags": ["a"]} for n in range(2)]
    table = open_table(written(tmp_path, "t.jsonl", "\n".join(map(json.dumps, rows))))
    assert texts_of(table, "key") == [str(2**60), str(2**60 + 1)]
    assert (cells_of(table, "y"), table.column("tags").role) == (["false", "true"], "ignored")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[{"a": 1},\n{"a": 2}', "line 2"),
        ('{"a": 1}\n{"a": 2}\n{"a": ', "line 3"),
        ("[1, 2]", "not a table"),
        ('{"a": [1], "b": [1, 2]}', "not a table"),
    ],
)
def test_json_that_is_no_table_gets_its_cause(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        open_table(written(tmp_path, "t.json", text))


@pytest.mark.parametrize("sort_keys", [False, True])
def test_a_saved_tree_still_opens_as_a_tree(tmp_path, sort_keys):
    tree = grow(table_of(PLAIN).dataset(), Settings())
    path = written(tmp_path, "t.json", json.dumps(tree_to_dict(tree), sort_keys=sort_keys))
    assert load_file(path, Job()).document.kept_tree.n_leaves == tree.n_leaves
    with pytest.raises(InputError, match="saved tree"):
        open_table(path)


def test_a_comment_among_arff_rows_leaves_the_weights_in_their_places(tmp_path):
    text = "@attribute a real\n@attribute b real\n@attribute y {p,q}\n@data\n"
    text += "1,1,p,{2}\n# more\n2,1,q,{3}\n3,2,q,{4}\n"
    assert weights_of(written(tmp_path, "t.arff", text)) == [2, 3, 4]


def test_a_c45_file_of_comments_alone_is_refused(tmp_path):
    written(tmp_path, "t.names", "p, q.\na: continuous.\n")
    with pytest.raises(InputError, match="no rows"):
        open_table(written(tmp_path, "t.data", "|a,b\n|c,d\n"), ReadOptions(delimiter=","))
