import io
import zipfile
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xlsxwriter
from arro3.core import Array, DataType
from arro3.core import Table as ArrowTable
from arro3.io import write_parquet

from granapp import read_table
from granapp.engine.errors import InputError
from granapp.project.table_store import dump_table, load_table
from granapp.tables.reading import ReadOptions, open_table
from granapp.tables.table import Role
from tests.tables.tables import cells_of, contents, table_of

ARFF = r"""% a comment
@RELATION 'odd things'
@attribute 'the size' REAL
@attribute colour{red,'dark, blue',
   "it's"}
@attribute remark string
@attribute seen date "dd/MM/yyyy HH:mm"
@attribute class {yes, no, never}
@DATA
1.5 , 'dark, blue', 'a \'b\' c', "02/01/1970 00:00", no
% another
?,"it's",?,?,yes % and one more
{1 'dark, blue', 2 x, 4 no}
{0 2}, {3}
"""


def written(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / name


def test_arff_has_quoted_sparse_string_and_date_attributes(tmp_path):
    table = open_table(written(tmp_path, "t.arff", ARFF))
    assert cells_of(table, "the size") == [1.5, None, 0, 2]
    assert cells_of(table, "colour") == ["dark, blue", "it's", "dark, blue", "red"]
    assert cells_of(table, "remark") == ["a 'b' c", None, "x", None]
    assert cells_of(table, "seen") == [86400, None, None, None]
    assert table.target_column.values == ("yes", "no")
    assert cells_of(table, "weight") == [1, 1, 1, 3]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("{0 2}", "{9 2}", "Line 14"), ("REAL", "relational", "Line 3"), ("@DATA", "", "no @data")],
)
def test_a_damaged_arff_file_gets_its_line(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=cause):
        open_table(written(tmp_path, "t.arff", ARFF.replace(old, new)))


def test_orange_declares_kinds_orders_and_the_class(tmp_path):
    text = "y\tx\tgrade\tnote\nd\td\tvery\\ low high\ts\nclass\t\t\tmeta\n"
    text += "a\t2\thigh\tp\nb\t1\tvery low\n"
    table = open_table(written(tmp_path, "t.tab", text))
    assert [c.role for c in table.columns] == ["target", "feature", "feature", "ignored"]
    assert [c.values for c in table.features] == [("1", "2"), ("very low", "high")]
    flagged = table_of("cD#y,C#x,mS#note / 1,2,p / 0,3,q")
    assert (flagged.target, [c.name for c in flagged.features]) == ("y", ["x"])


def test_a_names_file_describes_its_data_file_unless_it_is_prose(tmp_path):
    data = written(tmp_path, "t.data", "|1x2\n007, b, x1, -.\n12, a, x2, +.\n")
    written(
        tmp_path, "t.names", "+, -. | classes\n\nsize: continuous.\nsort: a,\n b.\nkey: ignore.\n"
    )
    table = open_table(data)
    assert (cells_of(table, "size"), cells_of(table, "class")) == ([7, 12], ["-", "+"])
    assert (table.column("sort").values, table.column("key").role) == (("a", "b"), "ignored")
    written(tmp_path, "t.names", "1. Title: Things\n2. Source: a survey. It was short.\n")
    assert open_table(data).columns[0].name == "column 1"


@pytest.fixture
def workbook(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        book.add_worksheet("About").write_column(0, 0, ["Notes", "on the", "data"])
        sheet = book.add_worksheet("Data")
        sheet.write(1, 1, "A title")
        sheet.write_row(3, 1, ["shop", "day", "code", "mass", "y"])
        sheet.merge_range(4, 1, 5, 1, "north")
        sheet.write(6, 1, "south")
        for row, cells in enumerate([["007", 1.234, True], ["7", 0.1, False], ["7", 3, True]], 4):
            sheet.write_row(row, 3, cells)
            sheet.write(row, 2, date(1970, 1, row), book.add_format({"num_format": "d/m/yy"}))
        sheet.write_formula(6, 4, "=1/0", None, "#DIV/0!")
    return tmp_path / "t.xlsx"


def test_a_workbook_opens_at_the_sheet_with_the_data(workbook):
    table = open_table(workbook)
    assert [cells for *_, cells in contents(table)] == [
        ["north", "north", "south"],
        [3 * 86400, 4 * 86400, 5 * 86400],
        ["007", "7", "7"],
        [1.234, 0.1, None],
        ["TRUE", "FALSE", "TRUE"],
    ]
    assert (table.origin.sheets, table.origin.assumed.skip_rows) == (("About", "Data"), 3)
    assert open_table(workbook, ReadOptions(sheet="About")).target == "Notes"
    with pytest.raises(InputError, match="“About”, “Data”"):
        open_table(workbook, ReadOptions(sheet="Other"))


def test_a_stray_cell_in_the_far_corner_is_refused_before_memory_runs_out(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "x")
        sheet.write("XFD1048576", 1)
    with pytest.raises(InputError, match="XFD1048576"):
        open_table(tmp_path / "t.xlsx")


def ods_row(*texts):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    return f"<table:table-row>{''.join(map(cell.format, texts))}</table:table-row>"


def ods_file(tmp_path, rows):
    with zipfile.ZipFile(tmp_path / "t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="S">{rows}</table:table>')
    return tmp_path / "t.ods"


def test_an_opendocument_sheet_opens(tmp_path):
    path = ods_file(tmp_path, ods_row("x", "y") + ods_row("1.5", "a") + ods_row("2.5", "b"))
    assert contents(open_table(path)) == contents(table_of("x,y / 1.5,a / 2.5,b"))


@pytest.mark.parametrize("n_columns", [10, 16_000])
def test_a_stray_far_cell_in_an_opendocument_sheet_is_named_as_the_cause(tmp_path, n_columns):
    below = '<table:table-row table:number-rows-repeated="1000000"><table:table-cell/>'
    beside = f'<table:table-row><table:table-cell table:number-columns-repeated="{n_columns}"/>'
    far = ods_row("z").replace("<table:table-row>", beside)
    with pytest.raises(InputError, match="cell far from the others"):
        open_table(ods_file(tmp_path, f"{ods_row('x', 'y')}{below}</table:table-row>{far}"))


def test_an_old_excel_file_opens():
    same = "city,mass,seen,zip,y / Zürich,1.5,2024-01-31,007,1 / 北京,,2024-02-01,7,0"
    table = open_table(Path(__file__).with_name("old-excel.xls"))
    assert contents(table) == contents(table_of(same + " / Zürich,3,2024-03-01,007,1"))


@pytest.mark.parametrize(
    "header",
    [
        "y|n|x / || / class|meta|",
        "y|n|x / d|s|c / c|m|a=b",
        "y|n|x / d|basket|c / class||",
        "c#y|m#n|x",
    ],
)
def test_orange_headers_are_known_in_each_of_their_forms(tmp_path, header):
    text = f"{header} / u|k|1.5 / v|l|2.5".replace("|", "\t").replace(" / ", "\n")
    assert contents(open_table(written(tmp_path, "t.tab", text))) == [
        ("y", "nominal", "target", ["u", "v"]),
        ("n", "nominal", "ignored", ["k", "l"]),
        ("x", "numeric", "feature", [1.5, 2.5]),
    ]


def test_a_tilde_is_missing_in_an_orange_file(tmp_path):
    path = written(tmp_path, "t.tab", "a\ty\nd\td\n\tclass\np\tu\n~\tv\n")
    assert cells_of(open_table(path), "a") == ["p", None]


def test_braces_in_an_arff_comment_or_in_quotes_do_not_end_the_values(tmp_path):
    text = "@attribute a {'}',2,1} % of {1,2}\n@attribute y {p}\n@data\n1,p\n2,p\n'}',p\n"
    table = open_table(written(tmp_path, "t.arff", text))
    assert (table.column("a").values, table.notes) == (("}", "2", "1"), ())


def test_parquet_keeps_numbers_long_keys_and_gaps(tmp_path):
    columns = {
        "mass": Array([0.1, None, 3.0], DataType.float64()),
        "key": Array([2**60 + 1, 2**60, 2**60], DataType.int64()),
        "day": Array([1, 2, None], DataType.int32()).cast(DataType.date32()),
        "y": Array(["a", None, "b"], DataType.string()),
    }
    write_parquet(ArrowTable.from_pydict(columns), str(tmp_path / "t.parquet"))
    assert [cells for *_, cells in contents(open_table(tmp_path / "t.parquet"))] == [
        [0.1, None, 3.0],
        [str(2**60 + 1), str(2**60), str(2**60)],
        [86400, 2 * 86400, None],
        ["a", None, "b"],
    ]


def test_read_table_gives_categories_numbers_and_dates(tmp_path):
    text = "id,c,x,day,y\n1,NA,1.5,2024-01-31,1\n2,EU,?,,0\n3,,2,2024-02-01,1\n"
    frame = read_table(written(tmp_path, "t.csv", text))
    assert frame["c"].cat.categories.tolist() == ["NA", "EU"]
    assert frame.isna().sum().tolist() == [0, 1, 1, 1, 0]
    assert (frame["x"].dtype, frame["day"][0]) == (np.float64, pd.Timestamp("2024-01-31"))
    assert frame["y"].tolist() == ["1", "0", "1"]
    assert (frame.attrs["features"], frame.attrs["target"]) == (["c", "x", "day"], "y")


def test_a_saved_table_comes_back_with_its_choices():
    table = table_of("n,c,x,z / 1,b,1.5,p / 2,A x,2.5,q / 3,a X,3.5,p", missing=("q",))
    table = table.with_target("x").with_class_cuts([2]).with_order("c", ["A x", "b"])
    table = table.with_role("n", Role.IGNORED)
    with zipfile.ZipFile(io.BytesIO(), "w") as archive:
        dump_table(table, archive)
        loaded = load_table(archive)
    assert (contents(loaded), loaded.origin) == (contents(table), table.origin)
    assert loaded.dataset().schema == table.dataset().schema


def test_a_saved_table_with_codes_out_of_range_is_refused():
    table = table_of("c,y / p,a / q,b")
    table.columns[0].source.codes[1] = 9
    with zipfile.ZipFile(io.BytesIO(), "w") as archive:
        dump_table(table, archive)
        with pytest.raises(InputError, match="damaged"):
            load_table(archive)


@pytest.mark.parametrize("missing", ["-999", -999, [-999], ("-999",)])
def test_read_table_takes_missing_markers_as_pandas_users_give_them(tmp_path, missing):
    frame = read_table(written(tmp_path, "t.csv", "x,y\n-999,a\n9,b\n1.5,a\n"), missing=missing)
    assert frame["x"].isna().tolist() == [True, False, False]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"delimiter": "::"}, "one character"),
        ({"skip_rows": -1}, "negative"),
        ({"decimal_mark": "comma"}, "decimal mark"),
    ],
)
def test_read_table_refuses_an_option_that_means_nothing(tmp_path, options, cause):
    with pytest.raises(InputError, match=cause):
        read_table(written(tmp_path, "t.csv", "x,y\n1,a\n2,b\n"), **options)
