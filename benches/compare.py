"""Times `foglio compare` against a Python loop over Formualizer, per pair of secret and guess.

    pip install formualizer && cargo build --release
    python3 benches/compare.py [target/release/foglio]

Both compare the same two formulas for Mastermind's misplaced pegs, on the pairs in the same order,
and set only the cells that change. foglio's time is that of the whole process over all 1,679,616
pairs. The loop's is that of its first pairs alone, without its start-up, in the faster of
Formualizer's two modes. Each is processor time, so threads earn nothing, and the best of three.
"""

import itertools
import json
import sys
import time

import formualizer
from timing import processor_time

COUNTS = [(f"COUNTIF(A1:D1,{colour})", f"COUNTIF(A2:D2,{colour})") for colour in range(1, 7)]
EXACT = "(A1=A2)-(B1=B2)-(C1=C2)-(D1=D2)"
FORMULAS = [
    "=" + "+".join(f"MIN({a},{b})" for a, b in COUNTS) + "-" + EXACT,
    "=4-(" + "+".join(f"ABS({a}-{b})" for a, b in COUNTS) + ")/2-" + EXACT,
]
PAIRS = 6**8
LOOPED = 10_000


def foglio(binary: str) -> float:
    """Seconds a pair."""
    command = [binary, "compare", *FORMULAS, "--vary", "A1:D2=1..6", "--json"]
    seconds, output = processor_time(command)
    verdict = json.loads(output)
    assert verdict["equal"] and verdict["tried"] == PAIRS
    return seconds / PAIRS


def loop(mode: formualizer.WorkbookMode) -> float:
    """Seconds a pair."""
    book = formualizer.Workbook(mode=mode)
    book.add_sheet("S")
    book.set_changelog_enabled(False)
    for col, formula in enumerate(FORMULAS, 1):
        book.set_formula("S", 4, col, formula)
    held: tuple[int, ...] = (0,) * 8
    answers = set()
    start = time.process_time()
    for pair in itertools.islice(itertools.product(range(1, 7), repeat=8), LOOPED):
        for place, colour in enumerate(pair):
            if colour != held[place]:
                book.set_value("S", place // 4 + 1, place % 4 + 1, colour)
        held = pair
        first, second = book.evaluate_cells([("S", 4, 1), ("S", 4, 2)])
        assert first == second
        answers.add(first)
    seconds = time.process_time() - start
    assert answers == {0, 1, 2, 3, 4}, "the loop does not recalculate"
    return seconds / LOOPED


def main() -> None:
    binary = sys.argv[1] if len(sys.argv) > 1 else "target/release/foglio"
    modes = (formualizer.WorkbookMode.Interactive, formualizer.WorkbookMode.Ephemeral)
    peer = min(loop(mode) for mode in modes * 3)
    ours = foglio(binary)
    print(f"loop over Formualizer {peer * 1e6:8.2f} µs a pair")
    print(f"foglio compare        {ours * 1e6:8.2f} µs a pair, {peer / ours:.0f} times as fast")


if __name__ == "__main__":
    main()
