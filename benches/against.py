"""Times this foglio against another build of it: against.py OTHER DIR [--model FILE] [NAME...]

Both calculate the workbooks that a script beside this wrote in DIR, and must be right. With --model,
which names lifelib's basic_term_sample.xlsx, both also run 1,500 scenarios through that on one thread,
and must print the same. A time is processor time, and the best of nine.
"""

import argparse
from pathlib import Path

from race import expected_of, is_right
from timing import processor_time

TURNS = 9
SCENARIOS = (
    "--sheet prot_model B11 --vary F5=1000..900000 --vary F6=20..56 --vary F7=10,15,20 "
    "--trials 1500 --seed 1 --threads 1"
).split()


def compare(name: str, binaries: list[str], arguments: list[str]) -> list[str]:
    """Prints the two times and their ratio, and gives the two outputs."""
    # They take turns, so that a slow minute of the machine is slow for both.
    turns = [[processor_time([one, *arguments], runs=1) for one in binaries] for _ in range(TURNS)]
    (other, its_output), (own, output) = (min(runs) for runs in zip(*turns, strict=True))
    print(f"{name:20} {other:7.3f} s {own:7.3f} s {other / own:6.1f} times as fast", flush=True)
    return [its_output, output]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other")
    parser.add_argument("dir", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--foglio", default="target/release/foglio")
    parser.add_argument("--model")
    args = parser.parse_intermixed_args()
    binaries = [args.other, args.foglio]
    for book in [args.dir / f"{name}.xlsx" for name in args.names] or sorted(args.dir.glob("*.xlsx")):
        outputs = compare(book.stem, binaries, ["eval", "--json", "-f", str(book), "=Check!A1"])
        assert all(is_right(output, expected_of(book)) for output in outputs), outputs
    if args.model:
        its_output, output = compare("scenarios", binaries, ["sweep", "-f", args.model, *SCENARIOS])
        assert its_output == output and output.count("\n") > 1500, "the scenarios differ"


if __name__ == "__main__":
    main()
