import gc
import sys
import threading
import weakref
from datetime import date

import pytest

import foglio
from foglio import ErrorValue


def test_a_function_is_given_plain_values(book):
    calls = []
    book.register("Note", lambda *arguments: calls.append(arguments))
    book["A1"] = [[1, "x"], [True, None]]
    book.eval("Note(A1:B2,A1,,NA())")
    assert calls[-1] == ([[1, "x"], [True, None]], 1, None, ErrorValue.NA)


def test_what_a_function_returns_spills(book):
    book.register("Things", lambda: [date(2026, 1, 31), "x", ErrorValue.NA])
    book.enter("A1", "=Things()")
    assert book["A1:C1"] == [[46053, "x", ErrorValue.NA]]


def test_a_function_stands_in_for_a_macro_and_can_be_replaced(write):
    book = foglio.Workbook.open(write({"A1": 4, "B1": ("=Scale(A1)", 99)}))
    book.register("Scale", lambda x: 2 * x)
    copy = book.copy()
    assert book["B1"] == 8
    book.register("SCALE", lambda x: 3 * x)
    assert (book["B1"], copy["B1"]) == (12, 8)


def test_an_exception_names_the_cell_and_is_not_swallowed(book):
    book.register("Inverse", lambda x: 1 / x)
    book["A1:A2"] = [0, 4]
    book.enter("B1:B2", "=IFERROR(Inverse(A1),0)")
    for _ in range(2):
        with pytest.raises(foglio.Error, match="Inverse failed: ZeroDivisionError") as caught:
            book.eval("SUM(B1:B2)")
        assert (caught.value.kind, caught.value.cell) == ("function", "Sheet1!B1")
        assert isinstance(caught.value.__cause__, ZeroDivisionError)
        assert caught.value.__cause__.__traceback__.tb_frame.f_code.co_name == "<lambda>"
    assert book["B2"] == 0.25
    assert [(found.cell, found.kind) for found in book.errors()] == [("Sheet1!B1", "uncalculated")]
    book["A1"] = 2
    assert book["B1"] == 0.5


@pytest.mark.parametrize(("result", "words"), [({1}, "type set"), (date(1800, 1, 1), "1800")])
def test_a_result_that_no_cell_holds_is_an_error(book, result, words):
    book.register("Strange", lambda: result)
    with pytest.raises(foglio.Error, match=words):
        book.eval("Strange()")


@pytest.mark.parametrize("exception", [KeyboardInterrupt, SystemExit])
def test_an_exception_for_the_program_passes_through_and_leaves_no_mark(book, exception):
    calls = []

    def once(number):
        calls.append(number)
        if len(calls) == 100:
            raise exception
        return number

    book.register("Once", once)
    book.enter("A1:A500", "=Once(ROW())")
    with pytest.raises(exception):
        book.calculate()
    assert len(calls) == 100
    assert book.eval("SUM(A1:A500)") == 500 * 501 / 2


def test_a_function_that_reads_its_own_workbook_is_an_error_and_no_deadlock(book):
    book.register("Peek", lambda: book["A1"])
    with pytest.raises(foglio.Error, match="as arguments"):
        book.eval("Peek()")
    with pytest.raises(foglio.Error, match="as arguments"):
        book.scenarios("Peek()", vary={"A1": [1]})


def test_a_function_may_use_another_workbook_and_the_calendar(model):
    book = foglio.Workbook()
    book.register("Other", lambda serial: model["B1"] + book.to_datetime(serial).year)
    assert book.eval("Other(DATE(2000,1,1))") == 2045


def test_functions_run_on_the_thread_that_asks():
    book, threads = foglio.Workbook(threads=4), set()
    book.register("Where", lambda _: threads.add(threading.get_ident()))
    book.enter("B1:B5000", "=SUM(Where(A1))")
    book.calculate()
    book.scenarios("B1", vary={"A1": range(50)})
    assert threads == {threading.get_ident()}


def test_a_workbook_whose_function_refers_to_it_is_freed():
    class Owner:
        def __init__(self):
            self.book = foglio.Workbook()
            self.book.register("Own", self.own)

        def own(self):
            return 1

    owner = Owner()
    gc.collect()
    assert owner.book.eval("Own()") == 1
    gone = weakref.ref(owner)
    del owner
    gc.collect()
    assert gone() is None


def test_a_name_that_is_taken_or_what_is_no_function_is_refused(book):
    with pytest.raises(foglio.InputError):
        book.register("SUM", sum)
    with pytest.raises(TypeError):
        book.register("Version", sys.version)
