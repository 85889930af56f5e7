"""Write further workloads for the race: more_workloads.py DIR [--scale X] [NAME...]

No formula carries a saved result. Check!A1 depends on every formula of its workbook; the value
that it must have is worked out here in plain Python and written to DIR/NAME.expect. All values
are whole numbers, so every engine can match it exactly. Needs XlsxWriter.
"""

import argparse
import bisect
import random
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import xlsxwriter  # type: ignore[import-untyped]
from xlsxwriter.utility import xl_col_to_name as letter  # type: ignore[import-untyped]

Check = tuple[str, int]


def fill(sheet: Any, rows: Sequence[Sequence[int | str]]) -> None:
    """Write rows from A1. A text that starts with = is a formula."""
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            if isinstance(cell, str) and cell.startswith("="):
                sheet.write_formula(r, c, cell, None, "")
            else:
                sheet.write(r, c, cell)


def columns(book: Any, rng: random.Random, scale: float) -> Check:
    """Every row compares itself with totals of whole columns."""
    values = [rng.randint(1, 9000) for _ in range(int(40_000 * scale))]
    fill(
        book.add_worksheet("Data"),
        [
            [v, f"=MAX(A:A)-A{r}", f"=IF(A{r}>AVERAGE(A:A),1,0)", f"=SUM(A:A)-COUNT(A:A)*A{r}"]
            for r, v in enumerate(values, 1)
        ],
    )
    top, total = max(values), sum(values)
    return "=SUM(Data!B:D)", sum(top - v + (v * len(values) > total) for v in values)


def join(book: Any, rng: random.Random, scale: float) -> Check:
    """Orders joined to prices on another sheet, by a text key made of two parts, and to bands."""
    products, count = int(4_000 * scale), int(40_000 * scale)
    regions = ["North", "South", "East"]
    prices = {f"{g}|P{p}": rng.randint(1, 500) for g in regions for p in range(products)}
    bands = sorted(rng.sample(range(1, 500), 200))
    fill(book.add_worksheet("Prices"), rng.sample(list(prices.items()), len(prices)))
    fill(book.add_worksheet("Bands"), [[edge, n] for n, edge in enumerate([0, *bands])])
    orders = [(rng.choice(regions), f"P{rng.randrange(products)}") for _ in range(count)]
    fill(
        book.add_worksheet("Orders"),
        [
            [
                *order,
                f'=INDEX(Prices!$B:$B,MATCH(A{r}&"|"&B{r},Prices!$A:$A,0))',
                f"=INDEX(Bands!$B$1:$B$201,MATCH(C{r},Bands!$A$1:$A$201,1))",
            ]
            for r, order in enumerate(orders, 1)
        ],
    )
    paid = [prices["|".join(order)] for order in orders]
    return "=SUM(Orders!C:D)", sum(p + bisect.bisect_right(bands, p) for p in paid)


def sumproduct(book: Any, rng: random.Random, scale: float) -> Check:
    """A report in which each cell multiplies masks over all the facts."""
    n = int(10_000 * scale)
    facts = [[rng.randint(1, 30), rng.randint(1, 12), rng.randint(1, 99)] for _ in range(n)]
    fill(book.add_worksheet("Facts"), facts)
    a, b, c = (f"Facts!${x}$1:${x}${n}" for x in "ABC")
    rows: list[list[int | str]] = [["shop", *range(1, 13)]]
    for shop in range(1, 31):
        months = [f"=SUMPRODUCT(({a}=$A{shop + 1})*({b}<={letter(m)}$1)*{c})" for m in range(1, 13)]
        rows.append([shop, *months])
    fill(book.add_worksheet("Report"), rows)
    return "=SUM(Report!B2:M31)", sum((13 - month) * amount for _, month, amount in facts)


def text(book: Any, rng: random.Random, scale: float) -> Check:
    """Addresses cleaned, split into keys, and counted."""
    people = [f" User{rng.randrange(9000)}@Site{rng.randrange(40)}.it " for _ in range(int(30_000 * scale))]
    fill(
        book.add_worksheet("Data"),
        [
            [
                person,
                f"=LOWER(TRIM(A{r}))",
                f'=MID(B{r},FIND("@",B{r})+1,99)',
                f'=SUBSTITUTE(LEFT(B{r},FIND("@",B{r})-1),"user","u")',
                f"=COUNTIF(C:C,C{r})+LEN(D{r})",
            ]
            for r, person in enumerate(people, 1)
        ],
    )
    parts = [person.strip().lower().split("@") for person in people]
    sites = Counter(site for _, site in parts)
    return "=SUM(Data!E:E)", sum(sites[site] + len(user) - 3 for user, site in parts)


def spills(book: Any, rng: random.Random, scale: float) -> Check:
    """Dynamic arrays: a sorted list of keys, and for each key the sorted values that it filters."""
    n = int(20_000 * scale)
    facts = [(rng.randint(1, 100), rng.randint(1, 5000)) for _ in range(n)]
    fill(book.add_worksheet("Facts"), facts)
    keys, values = f"Facts!$A$1:$A${n}", f"Facts!$B$1:$B${n}"
    sheet = book.add_worksheet("Lists")
    sheet.write_dynamic_array_formula(0, 0, 0, 0, f"=SORT(UNIQUE({keys}))", None, "")
    for key in range(1, 101):
        formula = f"=SORT(UNIQUE(FILTER({values},{keys}={key},0)))"
        sheet.write_dynamic_array_formula(0, key, 0, key, formula, None, "")
    distinct = sum({key for key, _ in facts}) + sum(value for _, value in set(facts))
    return f"=SUM(Lists!A1:{letter(100)}{n})", distinct


def wide(book: Any, rng: random.Random, scale: float) -> Check:
    """A model in which hardly two formulas have one shape."""
    width, height = 400, int(150 * scale)
    values = [[rng.randint(1, 999) for _ in range(width)]]
    rows: list[Sequence[int | str]] = [values[0]]
    for r in range(1, height):
        picks = [(rng.randrange(width), rng.randrange(width), rng.randint(2, 99)) for _ in range(width)]
        above = values[-1]
        values.append([(above[a] * k + max(above[b], k)) % 1009 for a, b, k in picks])
        rows.append([f"=MOD({letter(a)}{r}*{k}+MAX({letter(b)}{r},{k}),1009)" for a, b, k in picks])
    fill(book.add_worksheet("Model"), rows)
    return f"=SUM(Model!A1:{letter(width - 1)}{height})", sum(map(sum, values))


def upward(book: Any, rng: random.Random, scale: float) -> Check:
    """A sheet calculated from the bottom up, with totals of all that is below each row."""
    values = [rng.randint(1, 999) for _ in range(int(30_000 * scale))]
    n = len(values)
    fill(
        book.add_worksheet("Data"),
        [
            [v, f"=MOD(A{r}+B{r + 1},997)", f"=SUM(B{r}:B${n})", f"=MAX(A{r}:A${n})"]
            for r, v in enumerate(values, 1)
        ],
    )
    carried = below = top = total = 0
    for v in reversed(values):
        carried, top = (v + carried) % 997, max(top, v)
        below += carried
        total += below + top
    return f"=SUM(Data!C1:D{n})", total


WORKLOADS: dict[str, Callable[[Any, random.Random, float], Check]] = {
    write.__name__: write for write in (columns, join, sumproduct, text, spills, wide, upward)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dir", type=Path)
    parser.add_argument("names", nargs="*", default=list(WORKLOADS))
    parser.add_argument("--scale", type=float, default=1)
    args = parser.parse_intermixed_args()
    args.dir.mkdir(parents=True, exist_ok=True)
    for name in args.names:
        with xlsxwriter.Workbook(args.dir / f"{name}.xlsx") as book:
            check = book.add_worksheet("Check")
            formula, expected = WORKLOADS[name](book, random.Random(1), args.scale)
            fill(check, [[formula]])
        (args.dir / f"{name}.expect").write_text(f"{expected}\n")


if __name__ == "__main__":
    main()
