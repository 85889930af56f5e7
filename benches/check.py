"""Times `foglio check` against `foglio verify`: check.py FOLDER... [--binary PATH]

    cargo build --release && python3 benches/workloads.py target/race
    python3 benches/check.py target/race

Each .xlsx file of a folder is first given its results with `recalc`, so that `verify` has no
difference to trace. A time is processor time on one thread, and the best of three.
"""

import argparse
import tempfile
from pathlib import Path

from timing import processor_time


def best(*command: str) -> float:
    return processor_time([*command, "--threads", "1"])[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--binary", default="target/release/foglio")
    args = parser.parse_args()
    print(f"{'':32} {'verify':>8} {'check':>8} ratio")
    for folder in args.folders:
        rows = []
        for file in sorted(folder.glob("*.xlsx")):
            with tempfile.TemporaryDirectory() as scratch:
                copy = f"{scratch}/calculated.xlsx"
                processor_time([args.binary, "recalc", file, "-o", copy, "--keep-going"], runs=1)
                verify, check = (best(args.binary, name, copy) for name in ("verify", "check"))
            rows.append((file.stem, verify, check))
        _, verifies, checks = zip(*rows, strict=True)
        rows.append((f"all of {folder.name}", sum(verifies), sum(checks)))
        for name, verify, check in rows:
            print(f"{name:32.32} {verify:8.3f} {check:8.3f} {check / verify:5.2f}")


if __name__ == "__main__":
    main()
