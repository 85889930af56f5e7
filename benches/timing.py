"""What the benchmarks that count processor time share."""

import resource
import subprocess
from collections.abc import Sequence
from pathlib import Path


def processor_time(command: Sequence[str | Path], runs: int = 3) -> tuple[float, str]:
    """The best of some runs in seconds, all threads counted, and what the command printed.

    Status 1 is no failure: it is how `check` and `verify` say that they found something.
    """

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    times = []
    for _ in range(runs):
        start = spent()
        ran = subprocess.run(command, capture_output=True, check=False, text=True)
        if ran.returncode != 1:
            ran.check_returncode()
        times.append(spent() - start)
    return min(times), ran.stdout
