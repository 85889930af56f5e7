"""What is raised, and what is warned of."""

import sys
import warnings
from collections.abc import Iterable

from ._foglio import MOST_WARNINGS

# A warning's message, kind and cell.
WarningParts = tuple[str, str, str | None]


class Error(Exception):
    """A call has no result. An error value such as #N/A is a result: see `ErrorValue`.

    `kind` is "syntax", "argument", "file", "limit", "cycle", "unsupported" or "function".
    `cell` is where a calculation failed, such as "Sheet1!B2", or None.
    The workbook stays usable.
    """

    def __init__(self, message: str, kind: str = "other", cell: str | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.cell = cell


class InputError(Error, ValueError):
    """A formula does not parse, or an argument makes no sense: the kinds "syntax" and "argument"."""


class FileError(Error, OSError):
    """A file cannot be read or written, or is not a spreadsheet: the kind "file"."""


class WorkbookWarning(UserWarning):
    """Something to know about a call that succeeded, with a `kind` and perhaps a `cell`.

    The kinds are "kept_saved_value", "unknown_function", "dropped_values", "guessed", "odd_cell",
    "other_locale", "outside_table", "not_saved", and "more" when the rest are not told one by one.
    """

    def __init__(self, message: str, kind: str = "other", cell: str | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.cell = cell


def warn(all_parts: Iterable[WarningParts]) -> None:
    """Issue warnings, as coming from the nearest line outside this package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    for parts in all_parts:
        warnings.warn(WorkbookWarning(*parts), stacklevel=level)


class Teller:
    """Tells each of a workbook's warnings once, up to the most that anyone would read."""

    def __init__(self) -> None:
        self._told: set[WarningParts] = set()

    def tell(self, all_parts: Iterable[WarningParts]) -> bool:
        """Returns whether it has told enough."""
        more = ("there are more warnings: Workbook.warnings lists them", "more", None)
        for parts in all_parts:
            if parts not in self._told and len(self._told) <= MOST_WARNINGS:
                # If the program makes warnings errors, this raises, and will again at the next call.
                warn([parts if len(self._told) < MOST_WARNINGS else more])
                self._told.add(parts)
        return len(self._told) > MOST_WARNINGS
