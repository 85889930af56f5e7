"""Race the Python package against Formualizer inside one process: from_python.py DIR

Each opens the workbooks that workloads.py wrote in DIR, calculates them and reads Check!A1. Then each
goes round loops that set an input and read a result. A wrong value ends the race. The two take turns,
and the best of --runs counts, by the clock and in processor time, which counts every thread.
Needs `pip install ./python formualizer xlsxwriter`.
"""

import argparse
import math
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import foglio
import formualizer
import xlsxwriter  # type: ignore[import-untyped]

# What is timed. It gives the value to check, and the workbook, so that freeing that is not timed.
Job = Callable[[], tuple[float, object]]
MONTHS = 360


@dataclass
class Loop:
    """A sheet whose input is A1, whose result is B1, and whose other formulas fill column C."""

    name: str
    turns: int
    result: str
    column: list[str]
    expected: Callable[[float], float]


def balance(rate: float) -> float:
    owed = 200_000.0
    for _ in range(MONTHS):
        owed = owed * (1 + rate / 12) - 1000
    return owed


LOOPS = [
    Loop("one formula", 20_000, "=A1*2+1", [], lambda x: x * 2 + 1),
    Loop(
        f"a loan of {MONTHS} months",
        1_000,
        f"=C{MONTHS + 1}",
        ["=200000", *(f"=C{row}*(1+$A$1/12)-1000" for row in range(1, MONTHS + 1))],
        balance,
    ),
    Loop(
        "a sum of 10,000 formulas",
        100,
        "=SUM(C1:C10000)",
        ["=MAX(0,ROW()*$A$1-100)"] * 10_000,
        lambda x: sum(max(0, row * x - 100) for row in range(1, 10_001)),
    ),
]


def load_in_foglio(path: Path) -> tuple[float, object]:
    book = foglio.Workbook.open(path)
    return book["Check!A1"], book


def load_in_formualizer(path: Path) -> tuple[float, object]:
    book = formualizer.load_workbook(str(path))
    book.evaluate_all()
    return book.get_value("Check", 1, 1) or math.nan, book


def loop_in_foglio(book: foglio.Workbook, inputs: list[float]) -> tuple[float, object]:
    total = 0.0
    for value in inputs:
        book["A1"] = value
        total += book["B1"]
    return total, book


def loop_in_formualizer(book: formualizer.Workbook, inputs: list[float]) -> tuple[float, object]:
    total = 0.0
    for value in inputs:
        book.set_value("Sheet1", 1, 1, value)
        total += book.evaluate_cell("Sheet1", 1, 2)
    return total, book


def measure(job: Job, expected: float) -> tuple[float, float]:
    """Seconds by the clock, and of processor time."""
    clock, processor = time.perf_counter(), time.process_time()
    value, _book = job()
    times = time.perf_counter() - clock, time.process_time() - processor
    if not math.isclose(value, expected, rel_tol=1e-9):
        raise SystemExit(f"{job} gives {value}, not {expected}")
    return times


def race(name: str, own: Job, peer: Job, expected: float, runs: int, turns: int = 1) -> None:
    rounds = [(*measure(own, expected), *measure(peer, expected)) for _ in range(runs)]
    own_clock, own_processor, peer_clock, peer_processor = map(min, zip(*rounds, strict=True))
    scale, unit = (1e3, "ms") if turns == 1 else (1e6 / turns, "µs")
    print(
        f"| {name} | {own_clock * scale:,.1f} {unit} | {peer_clock * scale:,.1f} {unit} "
        f"| {peer_clock / own_clock:.1f} | {peer_processor / own_processor:.1f} |",
        flush=True,
    )


def race_loop(loop: Loop, path: Path, runs: int) -> None:
    with xlsxwriter.Workbook(path) as file:
        sheet = file.add_worksheet()
        sheet.write_row("A1", [0, loop.result])
        sheet.write_column("C1", loop.column)
    own, peer = foglio.Workbook.open(path), formualizer.load_workbook(str(path))
    # Keeping the edits for undo would only slow it down.
    peer.set_changelog_enabled(False)
    inputs = [0.01 + 0.05 * turn / loop.turns for turn in range(loop.turns)]
    jobs = partial(loop_in_foglio, own, inputs), partial(loop_in_formualizer, peer, inputs)
    race(loop.name, *jobs, sum(map(loop.expected, inputs)), runs, loop.turns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dir", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    print("| Work | foglio | Formualizer | Times as fast | In processor time |\n|---|---|---|---|---|")
    for path in sorted(args.dir.glob("*.xlsx")):
        expected = float(path.with_suffix(".expect").read_text())
        race(
            path.stem, partial(load_in_foglio, path), partial(load_in_formualizer, path), expected, args.runs
        )
    with tempfile.TemporaryDirectory() as scratch:
        for loop in LOOPS:
            race_loop(loop, Path(scratch, "loop.xlsx"), args.runs)


if __name__ == "__main__":
    main()
