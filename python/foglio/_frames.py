"""Rows of values as a pandas data frame. Nothing else needs pandas to be installed."""

from datetime import date
from typing import Any

import pandas


def frame_of(rows: list[list[Any]], header: bool) -> pandas.DataFrame:
    first = 1 if header else 0
    # A whole column ends in a million empty cells.
    while len(rows) > first and all(value is None for value in rows[-1]):
        rows.pop()
    frame = pandas.DataFrame(rows[first:], columns=rows[0] if header and rows else None)
    for place, (_, column) in enumerate(frame.items()):
        filled = column.dropna()
        if column.dtype == object and len(filled) and all(isinstance(value, date) for value in filled):
            frame.isetitem(place, column.astype("datetime64[us]").array)
    return frame
