import random
from datetime import UTC, datetime
from fractions import Fraction

import pytest

from granapp.engine.errors import InputError
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.grow import grow
from granapp.engine.model.schema import Kind
from granapp.tables.columns.distribution import profile_of
from granapp.tables.table import Role
from tests.tables.tables import cells_of, notes_of, table_of


def column_of(*texts, **options):
    return table_of(" / ".join(["x|y", *(f"{text}|a" for text in texts)]), delimiter="|", **options)


def seconds(*parts):
    return datetime(*parts, tzinfo=UTC).timestamp()


def id3(table):
    return grow(table.dataset(), settings_for("id3"))


def test_a_real_category_is_not_taken_for_missing():
    region = table_of("region,y / NA,a / NA,a / EU,b / None,c").column("region")
    assert (region.values, region.missing) == (("NA", "EU", "None"), 0)


def test_a_missing_marker_leaves_a_column_numeric():
    table = table_of("x,y / 1.5,a / ?,a / NA,a / 2.5,b / 3.5,b")
    assert cells_of(table, "x") == [1.5, None, None, 2.5, 3.5]
    assert table.column("x").missing == 2


def test_a_decimal_comma_gives_a_cut_at_38():
    assert id3(table_of("t;y / 36,5;ok / 36,9;ok / 39,1;ill")).threshold[0] == 38


def test_codes_that_look_like_numbers_stay_as_typed():
    assert table_of("zip,y / 007,a / 7,b / 007,a / 7,b").column("zip").values == ("007", "7")


def test_integer_classes_have_no_decimals_and_come_in_numeric_order():
    assert table_of("x,y / p,0 / p,0 / q,1 / q,1").dataset().schema.classes == ("0", "1")
    table = table_of("x,y / p,10 / p,2.0 / q,2 / q,NA")
    assert cells_of(table, "y") == ["10", "2", "2", None]
    assert table.target_column.values == ("2", "10")
    assert "Rows without a class are left out: 1." in table.notes


def test_no_precision_is_lost():
    tree = id3(table_of("x,y / 16777216.5,a / 16777216.75,b"))
    assert (tree.n_leaves, tree.threshold[0]) == (2, 16777216.6)


@pytest.mark.parametrize("mark", ".,")
def test_numbers_are_correctly_rounded(mark):
    chance = random.Random(0)
    texts = [f"{chance.randrange(10**9)}.{chance.randrange(10**22):022}" for _ in range(300)]
    table = column_of(*(text.replace(".", mark) for text in texts))
    assert cells_of(table, "x") == [float(Fraction(text)) for text in texts]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1\xa0234,5", 1234.5),
        ("1'234.5", 1234.5),
        ("12,34,567", 1234567),
        ("(12.5)", -12.5),
        ("12.5-", -12.5),
        ("−3", -3),
        ("１２", 12),
        ("-$1,200.50", -1200.5),
        ("12 %", 12),
        ("1,5E-3", 0.0015),
        (".5e1", 5),
        ("#DIV/0!", None),
    ],
)
def test_numbers_are_read_as_people_type_them(text, number):
    assert cells_of(column_of(text, "7", "9"), "x") == [number, 7, 9]


@pytest.mark.parametrize("text", ["1_000", "10²", "1-2", "1,2,3", "1.2.3", "0x10", "5more", "+"])
def test_what_only_resembles_a_number_is_a_category(text):
    assert cells_of(column_of(text, "7", "9"), "x") == [text, "7", "9"]


def test_a_two_way_number_follows_the_file_or_gets_a_note():
    assert cells_of(table_of("a;b;y / 1.234;0,5;p / 2.500;1,5;q"), "a") == [1234, 2500]
    guessed = table_of('a,y / "1,234",p / "2,500",q')
    assert cells_of(guessed, "a") == [1234, 2500]
    assert "decimal comma would fit too" in notes_of(guessed)
    told = table_of('a,y / "1,234",p / "2,500",q', decimal_mark=",")
    assert (cells_of(told, "a"), told.notes) == ([1.234, 2.5], ())


def test_points_group_thousands_in_a_file_with_semicolons():
    salaries = table_of("a;y / " + " / ".join(f"{n}.250;p" for n in range(20, 60)) + " / 980;q")
    assert cells_of(salaries, "a")[-2:] == [59_250, 980]
    assert "decimal point would fit too" in notes_of(salaries)
    assert cells_of(table_of("a;b;y / 1.234;0.5;p / 2.500;1.5;q"), "a") == [1.234, 2.5]


def test_a_typing_error_in_a_measurement_is_missing_and_named():
    table = column_of(*(f"{n}.5" for n in range(20)), "about 3")
    assert cells_of(table, "x")[-2:] == [19.5, None]
    assert "“about 3” in row 21" in notes_of(table)


def test_the_user_can_name_more_missing_markers():
    assert cells_of(column_of("1", "-999", "5", missing=("-999",)), "x") == [1, None, 5]


@pytest.mark.parametrize(
    "texts",
    [
        ("2024-01-31", "2024-02-03"),
        ("2024/1/31", "2024/02/03"),
        ("31/01/2024", "03/02/2024"),
        ("1/31/24", "2/3/24"),
        ("31.01.2024", "3.2.2024"),
        ("31 Jan 2024", "3 Feb 2024"),
        ("January 31, 2024", "February 3, 2024"),
        ("2024年1月31日", "2024年2月3日"),
        ("2024-01-31T02:00:00+02:00", "2024-02-03 00:00"),
        ("1/31/2024 12:00 AM", "2/3/2024"),
    ],
)
def test_dates_are_read_in_their_usual_spellings(texts):
    table = column_of(*texts)
    assert table.column("x").kind is Kind.DATE
    assert cells_of(table, "x") == [seconds(2024, 1, 31), seconds(2024, 2, 3)]
    assert not table.notes


def test_a_two_way_date_follows_another_column_or_gets_a_note():
    assert "month first" in notes_of(column_of("01/02/2024", "03/04/2024"))
    told = column_of("01/02/2024", "03/04/2024", day_first=True)
    shown = table_of("x,z,y / 01/02/2024,25/02/2024,a / 03/04/2024,26/04/2024,b")
    for table in (told, shown):
        assert (cells_of(table, "x")[0], table.notes) == (seconds(2024, 2, 1), ())


def test_spellings_of_a_value_are_merged_visibly_and_reversibly():
    table = column_of("Yes", "yes", "YES ", "yes", "no")
    assert table.column("x").values == ("yes", "no")
    assert table.dataset().schema.columns[0].ignore_case
    assert "“Yes”, “yes”, “YES” count as one value" in notes_of(table)
    assert table.with_case_merged("x", False).column("x").values == ("Yes", "yes", "YES", "no")


def test_genotypes_keep_their_case():
    assert column_of("AA", "Aa", "aa", "Aa").column("x").values == ("AA", "Aa", "aa")


def test_what_names_a_row_is_set_aside_and_a_measurement_is_kept():
    rows = [
        f"{n + 1},C{n * 7:03},{n * 37 % 101 + 500},the note on row {n} is long,{n * 7 % 30},"
        f"{1990 + n},{n * 1.37:.2f},,{'ab'[n % 2]}"
        for n in range(30)
    ]
    table = table_of(" / ".join(["n,customer,user_id,note,rank,year,mass,blank,y", *rows]))
    reasons = [column.choices.aside for column in table.columns[:-1]]
    assert reasons == ["row number", "identifier", "identifier", "free text", *[None] * 3, "empty"]
    assert "n (row number)" in notes_of(table)
    assert table.with_role("n", Role.FEATURE).dataset().schema.columns[0].name == "n"


def test_a_counting_column_is_kept_if_it_is_the_only_one():
    table = table_of(" / ".join(["x,y", *(f"{n},{'ab'[n > 4]}" for n in range(1, 11))]))
    assert id3(table).threshold[0] == 4


def test_a_numeric_target_with_many_values_can_be_cut_into_ranges():
    table = table_of(" / ".join(["x,price", *(f"{'pq'[n % 2]},{n + 0.5}" for n in range(2000))]))
    assert table.dataset().targets.tolist() == [n + 0.5 for n in range(2000)]
    assert table.with_class_quantiles(2).target_column.values == ("<= 1000", "> 1000")
    cut = table.with_class_cuts([100.5, 10]).dataset()
    assert cut.schema.classes == ("<= 10", "(10, 100.5]", "> 100.5")
    assert (cut.schema.class_cuts, cut.class_counts().tolist()) == ((10, 100.5), [10, 91, 1899])
    with pytest.raises(InputError, match="limit of 1,000 classes"):
        table.with_class_cuts([]).dataset()
    assert table.with_target("x").column("price").kind is Kind.NUMERIC


def test_a_hundred_numbered_classes_stay_classes():
    table = table_of(" / ".join(["x,y", *(f"p,{n % 100}" for n in range(500))]))
    assert len(table.dataset().schema.classes) == 100


def test_kind_and_order_can_be_changed():
    table = table_of("x,c,y / 10,hi,a / 2,lo,b / 10,mid,a")
    assert table.with_kind("x", Kind.NOMINAL).column("x").values == ("2", "10")
    ordered = table.with_order("c", ["lo", "mid", "hi"]).with_order("y", ["b", "a"]).dataset()
    assert (ordered.cells[1].tolist(), ordered.labels.tolist()) == ([2, 0, 1], [1, 0, 1])
    with pytest.raises(InputError, match="holds no numbers"):
        table.with_kind("c", Kind.NUMERIC)
    with pytest.raises(InputError, match="no column “z”"):
        table.with_target("z")


def test_a_word_for_missing_leaves_a_measurement_numeric_however_often_it_occurs():
    table = column_of(*(f"{n}.5" for n in range(20)), *["unknown"] * 15)
    assert (table.column("x").kind, table.column("x").missing) == (Kind.NUMERIC, 15)


@pytest.mark.parametrize("text", ["45322", "20240131"])
def test_numbers_become_dates_only_on_request(text):
    table = column_of(text, text)
    assert table.column("x").kind is Kind.NUMERIC
    assert cells_of(table.with_kind("x", Kind.DATE), "x")[0] == seconds(2024, 1, 31)


@pytest.mark.parametrize(
    ("name", "is_first", "role"),
    [
        ("Day", True, "ignored"),
        ("X", True, "ignored"),
        ("hours", True, "feature"),
        ("x1", True, "feature"),
        ("rooms", False, "feature"),
    ],
)
def test_a_short_count_is_a_row_number_by_its_place_and_name(name, is_first, role):
    rows = [[name, "c"], *([str(n), "pq"[n % 2]] for n in range(1, 8))]
    lines = [",".join(row if is_first else row[::-1]) for row in rows]
    table = table_of(" / ".join([lines[0] + ",y", *(line + ",a" for line in lines[1:])]))
    assert table.column(name).role == role


@pytest.mark.parametrize("texts", ["Day D1 D2 D3 D4", "name cat dog hen owl"])
def test_a_few_names_or_serial_labels_are_set_aside(texts):
    rest = ["c,y", "p,a", "p,a", "q,b", "q,a"]
    table = table_of(" / ".join(map(",".join, zip(texts.split(), rest, strict=True))))
    assert [column.name for column in table.features] == ["c"]


def test_infinity_leaves_a_column_numeric_and_is_named():
    table = table_of("x,y / inf,a / 1.5,b / 2.5,a / -inf,b")
    assert cells_of(table, "x") == [None, 1.5, 2.5, None]
    assert "“inf” in row 1" in notes_of(table)


@pytest.mark.filterwarnings("error")
def test_the_largest_floats_are_read_and_profiled_without_overflow():
    table = table_of("x,y / 1.7e308,a / -1.7e308,b / 0,a")
    profile = profile_of(table.column("x").meaning, table.dataset().labels, 2)
    assert profile.bars[[0, -1]].tolist() == [[0, 1], [1, 0]]


def test_a_remark_in_the_margin_is_neither_the_target_nor_a_feature():
    table = table_of("x,y,, / p,a,, / q,b,,check this / p,a,,")
    assert (table.target, [column.name for column in table.features]) == ("y", ["x"])


def test_an_identifier_as_the_target_is_pointed_out():
    lines = ["y,id", *(f"{'ab'[n % 2]},{n}" for n in range(12))]
    assert "Is another column the target?" in notes_of(
        table_of(" / ".join(lines)).with_target("id")
    )
