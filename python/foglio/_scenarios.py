"""The arguments of `Workbook.scenarios` and `Workbook.statistics`, in the form that the library takes."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ._errors import InputError, warn
from ._foglio import Book
from ._options import path_or_bytes
from ._values import is_a, rows_of_frame

Formulas = str | Iterable[str] | Mapping[str, str]


class Plan:
    """`src/scenarios.rs` reads its attributes by name."""

    def __init__(
        self,
        formulas: Formulas,
        map: Mapping[str, str] | None,
        vary: Mapping[str, object] | None,
        trials: int | None,
    ) -> None:
        if isinstance(formulas, Mapping):
            self.names, self.formulas = list(formulas), list(formulas.values())
        else:
            self.names = self.formulas = [formulas] if isinstance(formulas, str) else list(formulas)
        self.table: Book | None = None
        self.map = list((map or {}).items())
        self.vary = [(reference, _flat(values)) for reference, values in (vary or {}).items()]
        self.trials = trials

    def take_rows(self, rows: Any, options: Mapping[str, object], is_address: Callable[[str], bool]) -> None:
        """Put the table of scenarios on a sheet, whatever form it comes in."""
        if isinstance(rows, str | os.PathLike | bytes | bytearray | memoryview) or _is_file(rows):
            self.table = Book(path_or_bytes(rows), options)
            return
        is_frame = is_a(rows, "pandas", "DataFrame")
        rows = rows_of_frame(rows) if is_frame else _rows_of_dicts(list(rows))
        mapped = {heading.casefold() for heading, _ in self.map}
        for key in map(str, rows[0]):
            if key.casefold() in mapped or not is_address(key):
                continue
            # A heading such as Q1 or FY2026 is a cell only by chance.
            if is_frame and "!" not in key:
                advice = f'to set that cell, give map={{"{key}": "{key}"}}'
                warn([(f"the column {key} only passes through: {advice}", "guessed", None)])
            else:
                self.map.append((key, key))
        self.table = Book(None, options)
        self.table.set("A1", rows)

    def check(self) -> None:
        if self.map and self.table is None:
            raise InputError("map says where the columns of rows go: give rows too", "argument")
        if self.table is None and not self.vary and self.trials is None:
            raise InputError("nothing varies: give rows, vary or trials", "argument")
        if self.trials is not None and self.trials < 1:
            raise InputError("trials must be at least 1", "argument")

    def keys(self, labels: list[str]) -> list[str]:
        """The keys of a trial's dict, of which none may hide another."""
        keys = [*labels, *self.names]
        for key in self.names:
            if keys.count(key) > 1:
                advice = 'name the results, as in {"result": "B1"}'
                raise InputError(f"two columns would be called {key}: {advice}", "argument")
        return keys


def _is_file(rows: object) -> bool:
    """A data frame has an attribute for each column, and so may have one called `read`."""
    return callable(getattr(rows, "read", None))


def _flat(values: Any) -> object:
    return list(values) if is_a(values, "pandas", "Series", "Index") else values


def _rows_of_dicts(dicts: list[Any]) -> list[list[Any]]:
    """A header and rows. A missing key would clear its input, so all the dicts must have the same keys."""
    if not dicts or not all(isinstance(row, Mapping) for row in dicts):
        raise InputError("rows must be a file, a data frame, or one dict or more", "argument")
    for number, row in enumerate(dicts):
        if row.keys() != dicts[0].keys():
            odd = ", ".join(sorted(map(str, row.keys() ^ dicts[0].keys())))
            raise InputError(f"rows[{number}] and rows[0] differ in their keys: {odd}", "argument")
    return [[str(key) for key in dicts[0]], *([row[key] for key in dicts[0]] for row in dicts)]
