"""The workbook."""

from __future__ import annotations

import os
import weakref
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from ._errors import Error, InputError, WorkbookWarning, warn
from ._foglio import Book
from ._options import path_or_bytes
from ._scenarios import Plan

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from datetime import date, datetime

    import pandas
    from typing_extensions import Self, Unpack

    from ._options import Options, Source, Target
    from ._reports import Explanation, Finding, Goal, Info, Name, Summary, Table
    from ._scenarios import Formulas

    _Rows = Source | pandas.DataFrame | Iterable[Mapping[str, object]]


class Workbook:
    """A workbook that calculates on demand: an edit calculates nothing, and a read only what it needs.

    A reference is a cell, a range or a defined name, as a formula would write it: "B2", "Rate",
    "'My data'!A1:C9", "Sales[Price]". Without a sheet it is on the selected `sheet`.

    A value is a float, a str, a bool, None for an empty cell, or an `ErrorValue`. A range is a list of rows.

    Other threads run while it calculates, and Ctrl-C stops it. Threads that share one take turns.
    """

    def __init__(self, **options: Unpack[Options]) -> None:
        """A workbook of one empty sheet, Sheet1. See `Options`."""
        self._adopt(Book(None, options), options, {})

    @classmethod
    def open(cls, source: Source, **options: Unpack[Options]) -> Self:
        """Read an .xlsx, .xlsm, .xlsb, .xls, .ods or CSV file, from a path, bytes or a file object."""
        self = cls.__new__(cls)
        self._adopt(Book(path_or_bytes(source), options), options, {})
        return self

    def _adopt(self, book: Book, options: Options, functions: dict[str, Callable[..., object]]) -> None:
        self._book, self._options, self._functions = book, options, functions

    def __repr__(self) -> str:
        return f"<foglio.Workbook {self.sheets}>"

    def copy(self) -> Self:
        """A workbook of its own, with the same cells, results and functions."""
        other = type(self).__new__(type(self))
        other._adopt(self._book.copy(), self._options, dict(self._functions))
        return other

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    # Cells

    def __getitem__(self, reference: str) -> Any:
        """The value of a cell, or the rows of a range.

        A number that is formatted as a date or a time is a date, datetime, time or timedelta.
        """
        return self._book.get(reference, True)

    def get(self, reference: str, *, dates: bool = True) -> Any:
        """`book[reference]`. With `dates=False`, dates and times stay the numbers that formulas see."""
        return self._book.get(reference, dates)

    def __setitem__(self, reference: str, value: object) -> None:
        """Put a value in a cell, or in every cell of a range. Text stays text: for a formula see `enter`.

        Rows, a NumPy array or a data frame with its header are laid from the top left cell.
        A flat list is a row, unless the range is a column.
        """
        is_frame = hasattr(value, "columns")
        if is_frame and self._table(reference):
            advice = "give frame.to_numpy(), or set its columns one by one"
            raise InputError(f"{reference} is a table's rows, without a header: {advice}", "argument")
        self._book.set(reference, value)

    # Python would otherwise try book[0], book[1] and so on.
    __iter__ = None

    def enter(self, reference: str, typed: str) -> None:
        """Type in a cell or a range: "=A1*2", "12%", "2026-01-31". A formula is filled across a range."""
        self._book.enter(reference, typed)

    def eval(self, formula: str) -> Any:
        """The value of a formula that is in no cell, with or without its =. An array is a list of rows."""
        return self._book.eval(formula)

    def formula(self, reference: str) -> str | None:
        """The formula in a cell, with its =, or None. Of a range, that of its top left cell."""
        return self._book.formula(reference)

    def text(self, reference: str) -> str:
        """What a cell displays, in its number format."""
        return self._book.text(reference)

    def to_datetime(self, serial: float) -> datetime:
        """The moment that a number stands for, such as one from `eval`, or a function's argument."""
        moment = self._book.moment(serial)
        if moment is None:
            raise InputError(f"{serial} is the number of no date", "argument")
        return moment

    def rows(self, sheet: str | None = None) -> list[list[Any]]:
        """The values of a sheet, from its first filled row and column to its last."""
        used = self._book.used_range(self.sheet if sheet is None else sheet)
        return [] if used is None else _as_rows(self[used])

    def frame(self, reference: str | None = None, *, header: bool = True) -> pandas.DataFrame:
        """A range, a table or a sheet as a pandas data frame; by default the selected sheet.

        With `header`, the first row names the columns. Empty rows at the end are left out.
        """
        from ._frames import frame_of

        if reference is not None and (table := self._table(reference)):
            rows = _as_rows(self[reference])
            return frame_of([table.columns, *rows] if header else rows, header)
        if reference is None or reference.casefold() in map(str.casefold, self.sheets):
            return frame_of(self.rows(reference), header)
        return frame_of(_as_rows(self[reference]), header)

    def _table(self, name: str) -> Table | None:
        return next((table for table in self.tables if table.name.casefold() == name.casefold()), None)

    def calculate(self) -> None:
        """Calculate every cell now. One that fails does not stop the others, and is raised at the end."""
        self._book.calculate()

    # Sheets, names and functions

    @property
    def sheets(self) -> list[str]:
        """The names of the sheets, in order."""
        return self._book.sheets()

    @property
    def sheet(self) -> str:
        """The sheet of references that name none, at first the first. It can be set."""
        return self._book.selected_sheet()

    @sheet.setter
    def sheet(self, name: str) -> None:
        self._book.select_sheet(name)

    def add_sheet(self, name: str) -> None:
        """Add an empty sheet after the others."""
        self._book.add_sheet(name)

    @property
    def names(self) -> list[Name]:
        """The defined names."""
        return self._book.names()

    @property
    def tables(self) -> list[Table]:
        """The tables of all sheets."""
        return self._book.tables()

    def define(self, name: str, formula: str) -> None:
        """Define a name, or give it a new formula, such as "Sheet1!$B$1" or "LAMBDA(x,2*x)"."""
        self._book.define(name, formula)

    def register(self, name: str, function: Callable[..., object]) -> None:
        """Let formulas call a Python function by `name`, in place of a macro or an add-in.

        It is given values as `eval` gives them, error values too, and returns what a cell can be set
        to. Rows spill. It may be called more than once for a cell, and cannot use this workbook's cells.
        If it raises, its cell has no value until the next edit: reading that is an `Error` of the kind
        "function", whose `__cause__` is the exception.

        From now on the workbook calculates on the calling thread alone.
        """
        if not callable(function):
            raise TypeError(f"give a function, not {type(function).__name__}")
        # The garbage collector cannot look inside the compiled workbook, so that holds only a weak
        # reference: a function that refers to its workbook would otherwise keep both alive for ever.
        own = partial(function)
        self._book.register(name, weakref.proxy(own))
        self._functions[name.casefold()] = own

    # Saving

    def save(self, target: Target) -> None:
        """Calculate, and write to a path or a binary file object.

        An .xlsx or .xlsm file is written as it was read, with the edits and fresh results. A path that
        ends in .csv or .tsv gets the values of the selected sheet. A file is replaced in one step.
        """
        if isinstance(target, str | os.PathLike):
            warn(self._book.save(os.fsdecode(target)))
        else:
            target.write(self.to_bytes())

    def to_bytes(self, format: Literal["xlsx", "csv"] = "xlsx") -> bytes:
        """What `save` would write."""
        if format not in ("xlsx", "csv"):
            raise InputError(f'the format is "xlsx" or "csv", not {format!r}', "argument")
        content, notes = self._book.write(format == "csv")
        warn(notes)
        return content

    # Understanding it

    @property
    def warnings(self) -> list[WorkbookWarning]:
        """All of them so far. The first 20 are also issued through Python's `warnings`, as they arise."""
        return [WorkbookWarning(*parts) for parts in self._book.warnings()]

    def errors(self) -> list[Finding]:
        """The cycles, the cells that cannot be calculated, and those in which an error value is born."""
        return self._book.errors()

    def check(self) -> list[Finding]:
        """The `errors`, and then what is only suspect, such as a typed value among filled-down formulas."""
        return self._book.check()

    def info(self) -> Info:
        """Its sheets, names and tables, its likely inputs and outputs, and the macros and links it needs."""
        return self._book.info()

    def explain(self, formula: str) -> Explanation:
        """A formula's evaluation step by step. A lone cell stands for the formula in it."""
        return self._book.explain(formula)

    # Trying inputs

    def seek(self, formula: str, *, to: float | date, by: str) -> Goal:
        """Goal Seek: change the cell `by`, from its present value, until a formula gives `to`.

        The cell keeps the solution. If there is none, it is as it was.
        """
        return self._book.seek(formula, to, by)

    def scenarios(
        self,
        formulas: Formulas,
        rows: _Rows | None = None,
        *,
        map: Mapping[str, str] | None = None,
        vary: Mapping[str, object] | None = None,
        trials: int | None = None,
    ) -> list[dict[str, Any]]:
        """Evaluate formulas with many inputs, on a copy and on all cores: a dict for each trial.

        formulas  one, a list, or a dict that names each
        rows      a trial in each row: dicts whose keys are references, or a data frame or a file whose
                  headings are defined names. Other keys and columns pass through
        map       says which reference a heading stands for: {"rate": "Inputs!B2"}
        vary      the values that each cell goes through, in every combination: {"B2": [1, 2, 5]}.
                  A str is read as the command reads it: "0..1 by 0.1"
        trials    tries so many random combinations in place of all. RAND is drawn anew in each

        A formula that fails in any trial raises, with that trial's inputs in the message.
        """
        plan = self._plan(Plan(formulas, map, vary, trials), rows)
        labels, results = self._book.scenarios(plan)
        keys = plan.keys(labels)
        return [dict(zip(keys, values, strict=True)) for values in results]

    def statistics(
        self,
        formulas: Formulas,
        rows: _Rows | None = None,
        *,
        map: Mapping[str, str] | None = None,
        vary: Mapping[str, object] | None = None,
        trials: int | None = None,
    ) -> dict[str, Summary]:
        """The mean, spread and percentiles of what each formula gives in those `scenarios`."""
        plan = self._plan(Plan(formulas, map, vary, trials), rows)
        summaries = self._book.statistics(plan)
        return dict(zip(plan.names, summaries, strict=True))

    def _plan(self, plan: Plan, rows: _Rows | None) -> Plan:
        if rows is not None:
            plan.take_rows(rows, self._options, self._is_address)
        plan.check()
        return plan

    def _is_address(self, key: str) -> bool:
        """Whether a key spells out a cell or a range. The library finds defined names by itself."""
        try:
            self._book.resolve(key)
        except Error:
            # A heading with ! was meant as a reference, so its sheet or its cell is misspelt.
            if "!" in key:
                raise
            return False
        return not self._table(key) and all(name.name.casefold() != key.casefold() for name in self.names)


def _as_rows(value: Any) -> list[list[Any]]:
    return value if isinstance(value, list) else [[value]]
