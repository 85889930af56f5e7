"""The `foglio` command, which is also `python -m foglio`."""

import signal
import sys

from ._foglio import run_command


def main() -> None:
    # Python's handler would only note Ctrl-C, for Python code that does not run until the end.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(run_command(["foglio", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
