import io
import os
import warnings
from datetime import date
from pathlib import Path

import openpyxl
import pytest

import foglio

SUM = {"A1": 2, "A2": 3, "A3": ("=A1+A2", 0)}


@pytest.mark.parametrize("form", [str, Path, Path.read_bytes, lambda path: io.BytesIO(path.read_bytes())])
def test_a_workbook_is_read_from_a_path_bytes_or_a_file_object(write, form):
    assert foglio.Workbook.open(form(write(SUM)))["A3"] == 5


def test_csv_is_read_from_text_and_written(tmp_path):
    book = foglio.Workbook.open(io.StringIO("day;price\n31/01/2026;1,5\n"))
    assert book.rows() == [["day", "price"], [date(2026, 1, 31), 1.5]]
    book.save(tmp_path / "out.csv")
    assert book.to_bytes("csv") == (tmp_path / "out.csv").read_bytes() == b"day,price\n2026-01-31,1.5\n"


def test_a_workbook_is_saved_to_a_file_object_with_its_edits(write):
    book, file = foglio.Workbook.open(write(SUM)), io.BytesIO()
    book["A1"] = 10
    book.save(file)
    assert openpyxl.load_workbook(file, data_only=True).active["A3"].value == 13


@pytest.mark.parametrize("source", ["missing.xlsx", b"PK\x03\x04 and no more"])
def test_a_file_that_cannot_be_read_is_an_os_error(source):
    for call in foglio.Workbook.open, foglio.verify, foglio.check, foglio.info:
        with pytest.raises(OSError) as caught:
            call(source)
        assert caught.value.kind == "file"


def test_what_is_no_file_is_a_type_error():
    with pytest.raises(TypeError, match="not NoneType"):
        foglio.Workbook.open(None)


def test_recalc_writes_in_place_and_lists_the_errors(write):
    path = write({**SUM, "B1": ("=1/C1", 0), "B2": ("=B1", 0)})
    (finding,) = foglio.recalc(path, path)
    assert (finding.cell, finding.kind, finding.severity) == ("Sheet1!B1", "error", "error")
    assert str(finding) == "Sheet1!B1: =1/C1 gives #DIV/0!"
    assert openpyxl.load_workbook(path, data_only=True).active["A3"].value == 5


def test_recalc_leaves_a_file_with_a_cycle_alone_unless_told(write):
    path = write({"A1": ("=A1+1", 7)})
    before = path.read_bytes()
    with pytest.raises(foglio.Error, match="circular"):
        foglio.recalc(path, path)
    assert path.read_bytes() == before
    with pytest.warns(foglio.WorkbookWarning, match="A1"):
        assert [found.kind for found in foglio.recalc(path, path, keep_going=True)] == ["cycle"]


def test_verify_finds_where_a_difference_starts(write):
    cells = {"A1": ("=1+1", 3), "A2": ("=A1*2", 6), "A3": ("=2*2", 4), "A4": ("=RAND()", 0.5)}
    verification = foglio.verify(write(cells))
    assert not verification
    assert (verification.equal, verification.has_saved_results) == (1, True)
    assert verification.skipped == {"Sheet1!A4": "depends on chance"}
    assert verification.differences == [
        foglio.Difference(cell="Sheet1!A1", formula="=1+1", saved=3, value=2, cause=None, root=True),
        foglio.Difference(cell="Sheet1!A2", formula="=A1*2", saved=6, value=4, cause=None, root=False),
    ]
    assert foglio.verify(write({"A1": ("=1+1", 2)}))


def test_check_finds_a_typed_value_among_formulas(write):
    cells = {f"A{row}": row for row in range(1, 8)} | {f"B{row}": f"=A{row}*2" for row in range(1, 8)}
    (finding,) = foglio.check(write(cells | {"B4": 9}))
    assert (finding.cell, finding.kind, finding.severity) == ("Sheet1!B4", "overwritten", "warning")
    assert (finding.range, finding.count) == ("Sheet1!B4", 1)


def test_info_tells_what_is_in_a_file(write):
    info = foglio.info(write({"A1": "Price", "B1": 4, "A2": "Total", "B2": "=ROUND(B1,0)"}))
    assert info.sheets == [foglio.Sheet(name="Sheet1", range="Sheet1!A1:B2", values=3, formulas=1)]
    assert info.inputs == [foglio.KeyCell(cell="Sheet1!B1", name=None, label="Price", value=4)]
    assert [output.cell for output in info.outputs] == ["Sheet1!B2"]
    assert (info.functions, info.macros, info.links, info.has_macros) == ({"ROUND": 1}, {}, [], False)


def test_a_kept_value_is_warned_of_once_at_the_line_that_read_it(write):
    book = foglio.Workbook.open(write({"A1": ("=Macro(B1)", 7)}))
    with pytest.warns(foglio.WorkbookWarning) as told:
        for number in range(3):
            book["B1"] = number
            assert book["A1"] == 7
    (only,) = told
    assert (only.message.kind, only.message.cell, only.filename) == (
        "kept_saved_value",
        "Sheet1!A1",
        __file__,
    )


def test_of_many_warnings_the_first_are_issued_and_all_are_listed(write):
    book = foglio.Workbook.open(write({f"A{row}": ("=Macro()", 7) for row in range(1, 51)}))
    with pytest.warns(foglio.WorkbookWarning) as told:
        assert sum(book[f"A{row}"] for row in range(1, 51)) == 350
    assert [one.message.kind for one in told] == ["kept_saved_value"] * 20 + ["more"]
    assert len(book.warnings) == 50


def test_a_warning_that_is_made_an_error_is_raised_every_time(write):
    book = foglio.Workbook.open(write({"A1": ("=Macro()", 7)}))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for _ in range(2):
            with pytest.raises(foglio.WorkbookWarning):
                book["A1"]


def test_what_a_file_cannot_take_is_warned_of(book):
    book.add_sheet("Other")
    with pytest.warns(foglio.WorkbookWarning, match="only the sheet Sheet1"):
        book.to_bytes("csv")


def test_a_warning_names_the_option_that_helps(write):
    path = write({"A1": 1, "A2": 2, "B1": "=SUM(A1:A2*2)"})
    with pytest.warns(foglio.WorkbookWarning, match="dynamic=True"):
        assert foglio.Workbook.open(path)["B1"] == 2
    assert foglio.Workbook.open(path, dynamic=True)["B1"] == 6


@pytest.mark.skipif("FOGLIO_TEST_DATA" not in os.environ, reason="needs the public workbooks")
def test_a_real_model_gives_the_results_that_excel_saved():
    path = Path(os.environ["FOGLIO_TEST_DATA"], "workbooks/lifelib/basic_term_sample.xlsx")
    saved = openpyxl.load_workbook(path, data_only=True)["prot_model"]["B11"].value
    book = foglio.Workbook.open(path)
    assert book["B11"] == pytest.approx(saved, rel=1e-12)
    for trial in book.scenarios("B11", vary={"F6": [30, 47], "F7": [10, 20]}):
        fresh = foglio.Workbook.open(path)
        fresh["F6:F7"] = [trial["F6"], trial["F7"]]
        assert fresh["B11"] == trial["B11"]
