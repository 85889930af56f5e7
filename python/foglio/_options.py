"""How a workbook is read and calculated, and from where."""

import os
from collections.abc import Mapping
from datetime import date
from typing import Literal, Protocol, TypedDict


class Options(TypedDict, total=False):
    """The keyword arguments of `Workbook`, `Workbook.open` and the functions that take a file.

    lang           the edition of Excel to act as: function names, separators and messages
    locale         how text reads as a number or a date: en-US, en-GB, it, de, fr, es or pt-BR
    seed           fixes the random functions
    now            fixes the clock
    threads        the most threads that calculate at once; by default, one a core
    plain          turns every speed-up off
    dynamic        takes a file's plain formulas as typed in Excel 365, so that they spill
    keep_going     lets the cells of a cycle keep their saved value, or get 0, with a warning
    limits         changes limits by name, as in {"work": 1e9}
    csv_delimiter, csv_decimal, csv_day_first, csv_encoding
                   how a CSV file is read, where its content does not tell
    csv_formulas   takes a CSV field that starts with = for a formula
    """

    lang: Literal["en", "it"]
    locale: str | None
    seed: int | None
    now: date | None
    threads: int | None
    plain: bool
    dynamic: bool
    keep_going: bool
    limits: Mapping[str, float] | None
    csv_delimiter: str | None
    csv_decimal: Literal[".", ","] | None
    csv_day_first: bool | None
    csv_encoding: str | None
    csv_formulas: bool


class Readable(Protocol):
    def read(self) -> bytes | str: ...


class Writable(Protocol):
    def write(self, content: bytes, /) -> object: ...


Source = str | os.PathLike[str] | bytes | bytearray | memoryview | Readable
Target = str | os.PathLike[str] | Writable


def path_or_bytes(source: Source) -> str | bytes:
    if isinstance(source, str | os.PathLike):
        return os.fsdecode(source)
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if not hasattr(source, "read"):
        raise TypeError(f"give a path, bytes or a file object, not {type(source).__name__}")
    content = source.read()
    return content.encode() if isinstance(content, str) else content
