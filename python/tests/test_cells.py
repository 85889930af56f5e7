import copy
import math
import pickle
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from fractions import Fraction

import openpyxl
import pytest

import foglio
from foglio import ErrorValue

MOMENTS = [
    date(2026, 1, 31),
    date(1900, 1, 1),
    date(9999, 12, 31),
    datetime(2026, 1, 31),
    datetime(2026, 1, 31, 23, 59, 59, 999_000),
    time(0),
    time(6, 30, 15),
    timedelta(hours=6),
    timedelta(days=-3, seconds=1),
]


@pytest.mark.parametrize("value", [1.5, True, None, "", "007", "=A2", "#N/A", "è 😀", *ErrorValue, *MOMENTS])
def test_a_value_comes_back_as_it_was_set(book, value):
    book["A1"] = value
    book["B2"] = [[1, value]]
    for got in book["A1"], book["B2:C2"][0][1]:
        assert (got, type(got)) == (value, type(value))


@pytest.mark.parametrize("value", [3, Decimal("3.0"), Fraction(6, 2)])
def test_any_number_becomes_a_float(book, value):
    book["A1"] = value
    assert repr(book["A1"]) == "3.0"


@pytest.mark.parametrize("value", [math.nan, math.inf])
def test_what_is_no_number_is_an_error_value(book, value):
    book["A1"] = value
    assert book["A1"] is ErrorValue.NUM


def test_a_flat_list_runs_the_way_of_its_range(book):
    book["A1"] = (1, 2)
    book["A2:A3"] = range(3, 5)
    book["B2:B3"] = "x"
    assert book["A1:B3"] == book.rows() == [[1, 2], [3, "x"], [4, "x"]]


endless = []
endless.append(endless)


@pytest.mark.parametrize(
    ("value", "error", "words"),
    [
        ({"a": 1}, TypeError, "dict"),
        (b"ab", TypeError, "bytes"),
        (1j, TypeError, "complex"),
        (endless, TypeError, "list"),
        (2**53 + 1, ValueError, "more digits"),
        (datetime(2026, 1, 31, tzinfo=timezone.utc), ValueError, "time zone"),
        ([5, date(1899, 12, 31)], foglio.InputError, "1899-12-31"),
        ([[5, 2], [3]], foglio.InputError, "equal length"),
        ([], foglio.InputError, "array"),
        ([5, 2, 3], foglio.InputError, "does not fit"),
    ],
)
def test_what_cells_cannot_hold_is_refused_and_changes_nothing(book, value, error, words):
    book["A1"] = 1
    with pytest.raises(error, match=words):
        book["A1:B2"] = value
    assert book.rows() == [[1]]


def test_formulas_see_a_date_as_its_number(book):
    book["A1"] = datetime(2026, 1, 31, 12)
    assert book.get("A1", dates=False) == book.eval("A1") == 46053.5
    assert book.to_datetime(book.eval("EDATE(A1,1)")) == datetime(2026, 2, 28)
    with pytest.raises(foglio.InputError):
        book.to_datetime(-1)


def test_dates_follow_a_workbook_that_counts_from_1904(write):
    book = foglio.Workbook.open(write({"A1": date(2026, 1, 31)}, date_1904=True))
    book["A2"] = date(2026, 2, 1)
    book.register("March", lambda: date(2026, 3, 1))
    assert book["A1"] == date(2026, 1, 31)
    assert book.eval("HSTACK(A1,A2-A1,March()-A2)") == [[46053 - 1462, 1, 28]]


def test_a_new_file_shows_its_dates_to_another_reader(book, tmp_path):
    book["A1"] = [date(2026, 1, 31), time(6, 30), timedelta(hours=36)]
    book.save(tmp_path / "dates.xlsx")
    row = next(openpyxl.load_workbook(tmp_path / "dates.xlsx").active.values)
    assert row == (datetime(2026, 1, 31), time(6, 30), timedelta(hours=36))


def test_an_edit_reaches_what_depends_on_it(model):
    assert model["B1"] == 45
    model["rate"] = 0
    assert (model["B1"], model.formula("B1"), model.formula("A1")) == (30, "=Price*Units*(1+Rate)", None)


def test_text_is_what_a_cell_displays(write):
    assert foglio.Workbook.open(write({"A1": date(2026, 1, 31)})).text("A1") == "31/01/2026"


def test_sheets_and_names(model):
    model.add_sheet("My data")
    assert model.rows("My data") == []
    model.sheet = "My data"
    model.enter("B2", "=SEQUENCE(2)*Price")
    assert (model.sheets, model.sheet, model.rows()) == (["Sheet1", "My data"], "My data", [[10], [20]])
    assert foglio.Name(name="Price", formula="=Sheet1!$A$1", sheet=None) in model.names


@pytest.mark.parametrize("duplicate", [foglio.Workbook.copy, copy.copy, copy.deepcopy])
def test_a_copy_goes_its_own_way(model, duplicate):
    other = duplicate(model)
    other["Price"] = 20
    assert (model["B1"], other["B1"]) == (45, 90)


def test_options_reach_the_workbook():
    assert foglio.Workbook(lang="it").eval("SOMMA(1,5;2)") == 3.5
    assert foglio.Workbook(locale="de").eval('"1.000,5"+0') == 1000.5
    assert foglio.Workbook(now=datetime(2026, 1, 31, 12)).eval("NOW()") == 46053.5
    draws = [foglio.Workbook(seed=seed, threads=None, plain=True).eval("RAND()") for seed in (1, 1, 2)]
    assert draws[0] == draws[1] != draws[2]


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"sed": 1}, TypeError),
        ({"seed": "1"}, TypeError),
        ({"now": 5}, TypeError),
        ({"seed": -1}, ValueError),
        ({"lang": "fr"}, ValueError),
        ({"locale": "xx"}, ValueError),
        ({"limits": {"wrok": 1}}, ValueError),
        ({"limits": {"work": -1}}, ValueError),
    ],
)
def test_a_wrong_option_is_named(options, error):
    with pytest.raises(error, match=f"option {next(iter(options))}"):
        foglio.Workbook(**options)


@pytest.mark.parametrize(
    ("formula", "error", "kind", "cell", "words"),
    [
        ("1+", foglio.InputError, "syntax", None, "character"),
        ("SOMMA(1;2)", foglio.InputError, "syntax", None, 'try lang="it"'),
        ("A1", foglio.Error, "cycle", "Sheet1!A1", "circular"),
        ("A2", foglio.Error, "limit", "Sheet1!A2", 'limits={"array"'),
    ],
)
def test_an_error_has_a_kind_and_a_cell_also_in_another_process(formula, error, kind, cell, words):
    book = foglio.Workbook(limits={"array": 1e3})
    book.enter("A1", "=A1+1")
    book.enter("A2", "=SUM(SEQUENCE(2000))")
    with pytest.raises(foglio.Error) as caught:
        book.eval(formula)
    for raised in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert (type(raised), raised.kind, raised.cell) == (error, kind, cell)
        assert words in str(raised)
    assert book.eval("1/0") is ErrorValue.DIV0


@pytest.mark.parametrize("read", [foglio.Workbook.text, foglio.Workbook.get, lambda book, _: book.rows()])
def test_no_way_of_reading_passes_over_a_cycle(book, read):
    book.enter("A1", "=A1+1")
    with pytest.raises(foglio.Error, match="circular"):
        read(book, "A1")
