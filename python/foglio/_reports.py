"""What foglio tells of a workbook. `pandas.DataFrame` takes a list of any of these.

Cells are written as in a formula: "Sheet1!B2". Dates are the numbers that formulas see.
"""

from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Finding:
    """Something wrong or suspect in a cell, or in `count` like cells of a `range` that starts there."""

    cell: str
    kind: str
    severity: Literal["error", "warning"]
    message: str
    range: str
    count: int

    def __str__(self) -> str:
        return f"{self.cell}: {self.message}"


@dataclass(frozen=True)
class Difference:
    """A cell whose `saved` result is not foglio's `value`.

    If foglio has no value, `cause` says why. A `root` is one whose own inputs all agree.
    """

    cell: str
    formula: str
    saved: Any
    value: Any
    cause: str | None
    root: bool


@dataclass(frozen=True)
class Verification:
    """How a file's saved results compare with foglio's. It is true if there is no difference.

    `equal` counts the formulas that agree. `differences` has the root causes first. `skipped` maps
    each cell that cannot be compared to the reason, such as chance or a macro.
    """

    equal: int
    differences: list[Difference]
    skipped: dict[str, str]
    has_saved_results: bool

    def __bool__(self) -> bool:
        return not self.differences


@dataclass(frozen=True)
class Sheet:
    """A sheet, the range that holds all that is on it, and how many values and formulas that is."""

    name: str
    range: str | None
    values: int
    formulas: int


@dataclass(frozen=True)
class Name:
    """A defined name. It has a `sheet` if it belongs to one, and not to the whole workbook."""

    name: str
    formula: str
    sheet: str | None


@dataclass(frozen=True)
class Table:
    """A range whose columns formulas can name, as in Sales[Price]."""

    name: str
    range: str
    columns: list[str]


@dataclass(frozen=True)
class KeyCell:
    """A likely input or output, with its defined name and the label beside it if it has them."""

    cell: str
    name: str | None
    label: str | None
    value: Any


@dataclass(frozen=True)
class Info:
    """What a workbook holds, and what it needs from outside.

    `functions`, `unsupported` and `macros` map a function's name to how many formulas call it: those
    that foglio has, those of Excel's that it lacks, and those that only a macro can define.
    """

    sheets: list[Sheet]
    names: list[Name]
    tables: list[Table]
    inputs: list[KeyCell]
    outputs: list[KeyCell]
    functions: dict[str, int]
    unsupported: dict[str, int]
    macros: dict[str, int]
    has_macros: bool
    links: list[str]
    iterates: bool


@dataclass(frozen=True)
class Slip:
    """A likely mistake in a formula."""

    kind: str
    message: str


@dataclass(frozen=True)
class Step:
    """A part of a formula, written in English, and its value."""

    expression: str
    value: Any
    slips: list[Slip]


@dataclass(frozen=True)
class Explanation:
    """A formula's way to its value. Print it, or write `html` to a file for a page that steps through it.

    `steps` has the innermost first, and the whole formula last. Of more than 1,000, those from the
    1,000th to the last but one are left out.
    """

    steps: list[Step]
    text: str = field(repr=False)
    html: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Goal:
    """What a search came to. It is true if it `found` an `input` that gives the wanted `value`.

    If not, those two are the nearest that it came, and `reason` says why.
    """

    found: bool
    input: float
    value: Any
    reason: str | None

    def __bool__(self) -> bool:
        return self.found


@dataclass(frozen=True)
class Summary:
    """The `count` numbers that a formula gave in many trials. `others` counts the trials left out.

    True counts as 1 and False as 0. `percentiles` has the keys 5, 25, 50, 75 and 95.
    """

    count: int
    others: int
    mean: float | None
    stdev: float | None
    min: float | None
    max: float | None
    percentiles: dict[int, float | None]
