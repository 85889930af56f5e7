"""Times `foglio check` against `foglio verify`: check.py FOLDER... [--binary PATH]

    cargo build --release && python3 benches/workloads.py target/race
    python3 benches/check.py target/race

Each .xlsx file of a folder is first given its results with `recalc`, so that `verify` has no
difference to trace. A time is processor time on one thread, and the best of three.
"""

import argparse
import resource
import subprocess
import tempfile
from pathlib import Path


def seconds(command: list[str]) -> float:
    """The processor time of a command that may find something, but must not fail."""

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = spent()
    ran = subprocess.run(command, capture_output=True, check=False)
    assert ran.returncode in (0, 1), ran.stderr
    return spent() - start


def best(*command: str) -> float:
    return min(seconds([*command, "--threads", "1"]) for _ in range(3))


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
                seconds([args.binary, "recalc", str(file), "-o", copy, "--keep-going"])
                verify, check = (best(args.binary, name, copy) for name in ("verify", "check"))
            rows.append((file.stem, verify, check))
        _, verifies, checks = zip(*rows, strict=True)
        rows.append((f"all of {folder.name}", sum(verifies), sum(checks)))
        for name, verify, check in rows:
            print(f"{name:32.32} {verify:8.3f} {check:8.3f} {check / verify:5.2f}")


if __name__ == "__main__":
    main()
