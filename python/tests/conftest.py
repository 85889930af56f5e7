import pytest
import xlsxwriter

import foglio


@pytest.fixture
def book():
    return foglio.Workbook(seed=1)


@pytest.fixture
def model(book):
    """Price times Units, with Rate on top."""
    book["A1:A3"] = [10, 3, 0.5]
    for row, name in enumerate(["Price", "Units", "Rate"], 1):
        book.define(name, f"Sheet1!$A${row}")
    book.enter("B1", "=Price*Units*(1+Rate)")
    return book


@pytest.fixture
def write(tmp_path):
    """Writes a file as a script would. A cell holds a value, or a formula and its saved result."""

    def write(cells, **options):
        path = tmp_path / "written.xlsx"
        with xlsxwriter.Workbook(path, {"default_date_format": "dd/mm/yyyy", **options}) as file:
            sheet = file.add_worksheet()
            for cell, content in cells.items():
                if isinstance(content, tuple):
                    sheet.write_formula(cell, content[0], None, content[1])
                else:
                    sheet.write(cell, content)
        return path

    return write
