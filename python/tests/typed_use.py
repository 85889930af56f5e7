"""For mypy, not to be run. It fails on an `ignore` that is not needed, so each one is a test."""

import io
from pathlib import Path

import pandas
from typing_extensions import assert_type

import foglio

book = foglio.Workbook.open(Path("model.xlsx"), lang="it", limits={"work": 1e9})
book.register("Twice", lambda x: 2 * x)
book.save(io.BytesIO())
assert_type(book.frame(), pandas.DataFrame)
assert_type(book.seek("B1", to=0, by="A1").input, float)
assert_type(foglio.recalc(io.BytesIO(), "out.xlsx", dynamic=True), list[foglio.Finding])
book.scenarios({"total": "B1"}, [{"A1": 1}], vary={"A2": range(3)})

foglio.Workbook(sed=1)  # type: ignore[call-arg]
foglio.Workbook(lang="fr")  # type: ignore[arg-type]
foglio.verify(5)  # type: ignore[arg-type]
book.enter("A1", 5)  # type: ignore[arg-type]
