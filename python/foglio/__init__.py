"""A small, fast spreadsheet formula engine that gives Excel's answers.

>>> import foglio
>>> book = foglio.Workbook()
>>> book["A1:A3"] = [1, 2, 3]
>>> book.enter("B1", "=SUM(A1:A3)")
>>> book["B1"]
6.0

`Workbook` reads, edits, calculates and saves. `recalc`, `verify`, `check` and `info` take a file.
"""

from ._errors import Error, FileError, InputError, WorkbookWarning
from ._files import check, info, recalc, verify
from ._foglio import VERSION
from ._options import Options
from ._reports import (
    Difference,
    Explanation,
    Finding,
    Goal,
    Info,
    KeyCell,
    Name,
    Sheet,
    Slip,
    Step,
    Summary,
    Table,
    Verification,
)
from ._values import ErrorValue
from ._workbook import Workbook

__version__ = VERSION
__all__ = [
    "Difference",
    "Error",
    "ErrorValue",
    "Explanation",
    "FileError",
    "Finding",
    "Goal",
    "Info",
    "InputError",
    "KeyCell",
    "Name",
    "Options",
    "Sheet",
    "Slip",
    "Step",
    "Summary",
    "Table",
    "Verification",
    "Workbook",
    "WorkbookWarning",
    "check",
    "info",
    "recalc",
    "verify",
]

# Tracebacks, `help` and pickles then use the public names.
for _name in __all__:
    globals()[_name].__module__ = __name__
