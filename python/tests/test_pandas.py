import subprocess
import sys
from datetime import date, datetime, timedelta

import numpy
import pandas
import pytest
import xlsxwriter

import foglio


def test_a_frame_goes_in_with_its_header_and_comes_back(book):
    frame = pandas.DataFrame(
        {
            "item": ["=A1", None, "007"],
            "price": [1.5, numpy.nan, 3],
            "day": pandas.to_datetime(["2026-01-31", None, "2026-02-01"]).as_unit("us"),
            "wait": pandas.to_timedelta(["1h", "30h", None]),
            "paid": [True, False, True],
        }
    )
    book["B2"] = frame
    assert book["B3:F4"] == [
        ["=A1", 1.5, date(2026, 1, 31), timedelta(hours=1), True],
        [None, None, None, timedelta(hours=30), False],
    ]
    for read in book.frame(), book.frame("sheet1"), book.frame("B2:F99"):
        pandas.testing.assert_frame_equal(read, frame, check_dtype=False)
        assert [dtype.kind for dtype in read.dtypes] == ["O", "f", "M", "m", "b"]
    assert book.frame("C2:C3", header=False).to_numpy().tolist() == [["price"], [1.5]]


def test_an_index_is_written_only_if_it_has_a_name(book):
    book["A1"] = pandas.DataFrame({"k": ["a", "a"], "n": [1, 2]}).groupby("k").sum()
    assert book.rows() == [["k", "n"], ["a", 3]]


@pytest.mark.parametrize(
    ("value", "rows"),
    [
        (pandas.Series([1, None], dtype="Int64"), [[1], [None]]),
        (pandas.Series(["a", None], dtype="category"), [["a"], [None]]),
        (pandas.Timestamp("2026-01-31 12:00"), [[datetime(2026, 1, 31, 12)], [None]]),
        ([[pandas.NaT], [pandas.NA]], [[None], [None]]),
        (numpy.array([[1], [2]]), [[1], [2]]),
        ([[numpy.bool_(True)], [numpy.longdouble(0.5)]], [[True], [0.5]]),
        (numpy.array([["2026-01-31"], ["NaT"]], "datetime64[ns]"), [[datetime(2026, 1, 31)], [None]]),
    ],
)
def test_the_types_of_pandas_and_numpy_are_values(book, value, rows):
    book["A1"] = value
    assert book["A1:A2"] == rows


@pytest.mark.parametrize(
    ("value", "error", "words"),
    [
        (numpy.clongdouble(1), TypeError, "complex"),
        (numpy.datetime64("10000-01-01"), ValueError, "after 9999"),
        (numpy.array(["2026-01-31", "0000-12-31"], "datetime64[D]"), ValueError, "before the year"),
    ],
)
def test_what_numpy_has_and_cells_cannot_hold_is_refused(book, value, error, words):
    with pytest.raises(error, match=words):
        book["A1"] = value


def test_a_table_is_a_frame(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "table.xlsx") as file:
        columns = [{"header": "Item"}, {"header": "Price"}]
        file.add_worksheet().add_table(
            "B2:C4", {"name": "Sales", "columns": columns, "data": [["a", 1], ["b", 2]]}
        )
    book = foglio.Workbook.open(tmp_path / "table.xlsx")
    assert book.tables == [foglio.Table(name="Sales", range="Sheet1!B2:C4", columns=["Item", "Price"])]
    book["Sales[Price]"] = book.frame("Sales")["Price"] * 10
    assert book.frame("sales").to_dict("list") == {"Item": ["a", "b"], "Price": [10, 20]}
    with pytest.raises(foglio.InputError, match="without a header"):
        book["Sales"] = book.frame("Sales").head(1)


def test_an_empty_sheet_is_an_empty_frame(book):
    assert book.frame().empty


def test_scenarios_come_from_a_frame(model):
    cases = pandas.DataFrame(
        {"read": ["low", "high"], "price": [1, 2], "when": pandas.to_datetime(["2026-01-31"] * 2)}
    )
    trials = model.scenarios({"total": "B1"}, cases, vary={"Units": pandas.Series([2])})
    assert trials[1] == {"read": "high", "price": 2, "when": date(2026, 1, 31), "A2": 2, "total": 6}


def test_a_heading_that_may_be_a_cell_by_chance_passes_through_with_a_warning(model):
    with pytest.warns(foglio.WorkbookWarning, match="column A2 only passes through"):
        (trial,) = model.scenarios("B1", pandas.DataFrame({"Sheet1!A1": [2], "A2": [100]}))
    assert trial["B1"] == 2 * 3 * 1.5


def test_nothing_else_imports_pandas():
    script = "import sys, foglio; foglio.Workbook()['A1'] = (1, 2); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"foglio", "pandas", "numpy"} & set(modules) == {"foglio"}
