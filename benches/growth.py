"""Shows how foglio's time grows with a workbook: growth.py SMALL LARGE [NAME...]

SMALL and LARGE are folders that a script beside this wrote at two values of --scale. Each result must
be right. A time is processor time, and the best of three unless it is long.
"""

import argparse
from pathlib import Path
from subprocess import CalledProcessError

from race import expected_of, is_right
from timing import processor_time

LONG_SECONDS = 3


def seconds(foglio: list[str], book: Path) -> float | None:
    """None for a result that is wrong or refused."""
    command = [*foglio, "--json", "-f", str(book), "=Check!A1"]
    try:
        first, output = processor_time(command, runs=1)
    except CalledProcessError:
        return None
    if not is_right(output, expected_of(book)):
        return None
    return first if first > LONG_SECONDS else min(first, processor_time(command, runs=2)[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("small", type=Path)
    parser.add_argument("large", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--foglio", default="target/release/foglio")
    parser.add_argument("--limit", action="append", default=[], help="passed on to foglio")
    args = parser.parse_intermixed_args()
    foglio = [args.foglio, "eval", *(f"--limit={limit}" for limit in args.limit)]
    for name in args.names or sorted(book.stem for book in args.large.glob("*.xlsx")):
        small, large = (seconds(foglio, folder / f"{name}.xlsx") for folder in (args.small, args.large))
        if small is None or large is None:
            print(f"{name:20} wrong or refused", flush=True)
        else:
            print(f"{name:20} {small:7.3f} s {large:7.3f} s {large / small:6.1f} times as long", flush=True)


if __name__ == "__main__":
    main()
