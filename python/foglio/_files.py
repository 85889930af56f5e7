"""What is done to a whole file in one call."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _foglio
from ._errors import warn
from ._options import path_or_bytes
from ._workbook import Workbook

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import Options, Source, Target
    from ._reports import Finding, Info, Verification


def recalc(source: Source, target: Target, **options: Unpack[Options]) -> list[Finding]:
    """Write a workbook with fresh results, and all else as it was. The target may be the source.

    Returns the cells in which an error value is born and those that were not calculated, so an empty
    list means that all is well. A cycle raises, and nothing is written, unless `keep_going=True`.
    """
    book = Workbook.open(source, **options)
    book.save(target)
    return book.errors()


def verify(source: Source, **options: Unpack[Options]) -> Verification:
    """Calculate a file from scratch, and compare with the results that are saved in it."""
    verification, warnings = _foglio.verify(path_or_bytes(source), options)
    warn(warnings)
    return verification


def check(source: Source, **options: Unpack[Options]) -> list[Finding]:
    """What is wrong or suspect in a file: `Workbook.check`."""
    return Workbook.open(source, **options).check()


def info(source: Source, **options: Unpack[Options]) -> Info:
    """What is in a file: `Workbook.info`."""
    return Workbook.open(source, **options).info()
