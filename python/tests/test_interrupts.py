"""Other threads, and Ctrl-C. The work that is stopped here would take hours."""

import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import foglio

SLOW = "=SUMPRODUCT(SIN(SEQUENCE(1000000)*$B$1*ROW()))"
unix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and named pipes")


@pytest.fixture(scope="module")
def slow():
    book = foglio.Workbook(threads=2)
    book.enter("A1:A20000", SLOW)
    book.enter("C1", "=SUM(A:A)")
    return book


def interrupt(call):
    """The signal comes from a Python thread, which can run only if the call lets it."""
    timer = threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            call()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, before)


@unix
@pytest.mark.parametrize(
    "call",
    [
        lambda book: book["C1"],
        lambda book: book.eval("C1"),
        lambda book: book.text("C1"),
        lambda book: book.explain("C1"),
        lambda book: book.seek("C1", to=1, by="B1"),
        lambda book: book.scenarios("C1", vary={"B1": [1, 2]}),
        lambda book: book.scenarios("SUMPRODUCT(SEQUENCE(B1))", vary={"B1": "100000..1e7"}),
        lambda book: book.statistics("C1", trials=2),
        foglio.Workbook.rows,
        foglio.Workbook.check,
        foglio.Workbook.info,
        foglio.Workbook.to_bytes,
    ],
)
def test_ctrl_c_stops_it_and_the_workbook_stays_usable(slow, call):
    book = slow.copy()
    interrupt(lambda: call(book))
    book["A1:A20000"] = 2
    assert book["C1"] == 40_000


@unix
def test_ctrl_c_stops_the_calls_on_a_file_and_leaves_it_as_it_was(write):
    path = write({f"A{row}": "=SUMPRODUCT(SIN(ROW($B:$B)*ROW()))" for row in range(1, 20_000)})
    before = path.read_bytes()
    interrupt(lambda: foglio.verify(path))
    interrupt(lambda: foglio.recalc(path, path))
    assert path.read_bytes() == before


@unix
def test_ctrl_c_stops_the_reading_of_a_file(tmp_path):
    os.mkfifo(tmp_path / "pipe.csv")
    interrupt(lambda: foglio.Workbook.open(tmp_path / "pipe.csv"))
    (tmp_path / "pipe.csv").write_text("the end")


@unix
def test_what_another_signal_s_handler_raises_comes_through(slow):
    def time_out(*_):
        raise TimeoutError

    before = signal.signal(signal.SIGALRM, time_out)
    book = slow.copy()
    signal.setitimer(signal.ITIMER_REAL, 0.3)
    with pytest.raises(TimeoutError):
        book["C1"]
    signal.signal(signal.SIGALRM, before)


@unix
def test_ctrl_c_ends_the_wait_for_another_thread_s_turn(book):
    started, finish = threading.Event(), threading.Event()
    book.register("Hold", lambda: started.set() or finish.wait())
    other = threading.Thread(target=book.eval, args=["Hold()"], daemon=True)
    other.start()
    started.wait()
    interrupt(lambda: book["A1"])
    finish.set()
    other.join()


def test_threads_that_share_a_workbook_take_turns(book):
    book.enter("B1:B200", "=SUM(SEQUENCE(A1))")

    def total(row):
        book[f"A{row}"] = row
        return book[f"B{row}"]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(total, range(1, 201))) == [n * (n + 1) / 2 for n in range(1, 201)]
