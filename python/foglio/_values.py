"""Error values, and the objects that stand for a cell's value without being one."""

import enum
import sys
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from numbers import Integral, Real
from typing import Any


class ErrorValue(enum.Enum):
    """An error value of Excel's. It is a result like any other: `ErrorValue("#N/A") is ErrorValue.NA`."""

    NULL = "#NULL!"
    DIV0 = "#DIV/0!"
    VALUE = "#VALUE!"
    REF = "#REF!"
    NAME = "#NAME?"
    NUM = "#NUM!"
    NA = "#N/A"
    GETTING_DATA = "#GETTING_DATA"
    SPILL = "#SPILL!"
    CONNECT = "#CONNECT!"
    BLOCKED = "#BLOCKED!"
    UNKNOWN = "#UNKNOWN!"
    FIELD = "#FIELD!"
    CALC = "#CALC!"

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return f"ErrorValue.{self.name}"


def is_a(value: object, module: str, *classes: str) -> bool:
    """`isinstance` without importing the module: if nobody has, the value is none of its classes."""
    loaded = sys.modules.get(module)
    return loaded is not None and isinstance(value, tuple(getattr(loaded, name) for name in classes))


def to_builtin(value: Any) -> object:
    """What a value of another type stands for: a built-in value, or a list of values or of rows."""
    if is_a(value, "pandas", "DataFrame"):
        return rows_of_frame(value)
    if is_a(value, "pandas", "Series", "Index"):
        return [[item] for item in _column(value)]
    if is_a(value, "pandas.api.typing", "NAType", "NaTType"):
        return None
    if is_a(value, "numpy", "ndarray", "generic"):
        return _from_numpy(value)
    if isinstance(value, datetime):
        return datetime.combine(value.date(), value.timetz())
    if isinstance(value, date):
        return date(value.year, value.month, value.day)
    if isinstance(value, time):
        return time(value.hour, value.minute, value.second, value.microsecond, value.tzinfo)
    if isinstance(value, timedelta):
        return timedelta(value.days, value.seconds, value.microseconds)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real) or is_a(value, "decimal", "Decimal"):
        return float(value)
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray | memoryview):
        return list(value)
    raise TypeError(f"a cell cannot hold a value of type {type(value).__name__}")


def _from_numpy(array: Any) -> object:
    """`tolist` keeps a long double as it is, and makes an int of a moment that `datetime` cannot hold."""
    types = {"M": "datetime64[us]", "m": "timedelta64[us]", "f": "float64", "c": "complex128"}
    array = array.astype(types.get(array.dtype.kind, array.dtype))
    if array.dtype.kind == "M":
        first, last = map(sys.modules["numpy"].datetime64, [datetime.min, datetime.max])
        if (array < first).any() or (array > last).any():
            raise ValueError("a cell cannot hold a date before the year 1900 or after 9999")
    return array.tolist()


def rows_of_frame(frame: Any) -> list[list[object]]:
    """A data frame's header and rows. Its index is among the columns only if it has a name."""
    if any(name is not None for name in frame.index.names):
        frame = frame.reset_index()
    columns = (_column(values) for _, values in frame.items())
    return [list(frame.columns), *map(list, zip(*columns, strict=True))]


def _column(values: Any) -> list[object]:
    """A missing value becomes None. pandas has no type for dates, so a column of midnights becomes them."""
    items = [None if gap else item for item, gap in zip(values.tolist(), values.isna(), strict=True)]
    if values.dtype.kind == "M" and all(item is None or _is_plain_day(item) for item in items):
        return [None if item is None else item.date() for item in items]
    return items


def _is_plain_day(moment: datetime) -> bool:
    return moment.tzinfo is None and moment.time() == time()
