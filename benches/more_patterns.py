"""Write further formula patterns, as patterns.py does: more_patterns.py DIR [--scale X] [NAME...]

The first four stand for the kinds that were slowest among public workbooks.
"""

from bisect import bisect_left, bisect_right, insort
from collections import Counter, defaultdict
from datetime import date, timedelta
from itertools import accumulate
from random import Random
from statistics import median

from patterns import Check, Pattern, cents, days, fill, first_found, keys, main, put, put_data_table, totals
from xlsxwriter import Workbook  # type: ignore[import-untyped]
from xlsxwriter.utility import xl_col_to_name as col  # type: ignore[import-untyped]

PATTERNS: dict[str, Pattern] = {}


def pattern(write: Pattern) -> Pattern:
    PATTERNS[write.__name__] = write
    return write


def grouped(groups: list[str], amounts: list[float]) -> dict[str, list[float]]:
    members: dict[str, list[float]] = defaultdict(list)
    for group, amount in zip(groups, amounts, strict=True):
        members[group].append(amount)
    return members


@pattern
def wide_data_table(book: Workbook, rng: Random, n: int) -> Check:
    """99 rates by 99 payments, over a chain of two formulas a period."""
    sheet, periods = book.add_worksheet("Data"), n // 40
    rates, payments = [k / 1e5 for k in range(1, 100)], list(range(1, 100))
    put(sheet, 1, 0, [0.01, 10, 1000, None, f"=C{periods + 1}", *rates])
    for r in range(2, periods + 2):
        put(sheet, r, 1, [f"=C{r - 1}*$A$1", f"=MAX(0,C{r - 1}+B{r}-$B$1/20)"])
    sheet.write_column(1, 4, payments)
    put_data_table(sheet, f"F2:{col(103)}100", 'dt2D="1" dtr="1" r1="A1" r2="B1"')
    total = 0.0
    for rate in rates:
        for payment in payments:
            balance = 1000.0
            for _ in range(periods):
                balance = max(0, balance + balance * rate - payment / 20)
            total += balance
    return f"=SUM(Data!F2:{col(103)}100)", total


@pattern
def wildcard_sumifs(book: Workbook, rng: Random, n: int) -> Check:
    """A report of 300 accounts by 12 months, which finds each account in the ledger's texts."""
    facts, report = book.add_worksheet("Facts"), book.add_worksheet("Report")
    amounts = cents(rng, n)
    for r, amount in enumerate(amounts, 1):
        text = f"{rng.choice(['Sales', 'Rent', 'Travel'])} {4000 + rng.randrange(300)}/ {rng.randrange(99)}"
        put(facts, r, 0, [text, rng.randint(1, 12), amount])
    put(report, 1, 1, range(1, 13))
    for r in range(2, 302):
        formula = '=SUMIFS(Facts!$C:$C,Facts!$A:$A,"*"&$A{}&"/*",Facts!$B:$B,{}$1)'
        put(report, r, 0, [3998 + r, *(formula.format(r, col(c)) for c in range(1, 13))])
    return "=SUM(Report!B2:M301)", sum(amounts)


@pattern
def named_lambdas(book: Workbook, rng: Random, n: int) -> Check:
    """Named functions that call each other and themselves, on a different number in each row."""
    functions = {
        "Digits": "{n},IF({n}<10,{n},MOD({n},10)+Digits(INT({n}/10)))",
        "Halvings": "{n},IF({n}<=1,0,1+Halvings(IF(MOD({n},2)=0,{n}/2,3*{n}+1)))",
        "Score": "{n},Digits({n})+Halvings({n})",
    }
    for name, text in functions.items():
        book.define_name(name, f"=_xlfn.LAMBDA({text.format(n='_xlpm.n')})")
    a, total = [rng.randint(1, 10**6) for _ in range(n)], 0
    for x in a:
        total += sum(map(int, str(x)))
        while x > 1:
            x, total = 3 * x + 1 if x % 2 else x // 2, total + 1
    return fill(book, [a], "=Score(A{r})"), total


@pattern
def text_of_range(book: Workbook, rng: Random, n: int) -> Check:
    """300 cells, no two of one shape, that each compare the months of all dates with their own."""
    facts, report = book.add_worksheet("Facts"), book.add_worksheet("Report")
    a, b = days(rng, n), cents(rng, n)
    facts.write_column(0, 0, a)
    facts.write_column(0, 1, b)
    months = totals(((date(1899, 12, 30) + timedelta(day)).strftime("%Y-%m") for day in a), b)
    wanted = [rng.choice(sorted(map(str, months))) for _ in range(300)]
    for r, month in enumerate(wanted, 1):
        formula = f'=SUMPRODUCT((TEXT(Facts!$A$1:$A${n},"yyyy-mm")="{month}")*Facts!$B$1:$B${n})+{r}'
        put(report, r, 0, [formula])
    return "=SUM(Report!A:A)", sum(months[month] + r for r, month in enumerate(wanted, 1))


@pattern
def rank_in_group(book: Workbook, rng: Random, n: int) -> Check:
    a, b = keys(rng, n, 10), cents(rng, n)
    members = {group: sorted(amounts) for group, amounts in grouped(a, b).items()}
    above = sum(len(members[k]) - bisect_right(members[k], x) for k, x in zip(a, b, strict=True))
    return fill(book, [a, b], '=COUNTIFS(A:A,A{r},B:B,">"&B{r})'), above


@pattern
def rank_by_sumproduct(book: Workbook, rng: Random, n: int) -> Check:
    a = cents(rng, n)
    ranked = sorted(a)
    ranks = sum(n - bisect_right(ranked, x) + 1 for x in a)
    return fill(book, [a], "=SUMPRODUCT(--($A$1:$A${n}>A{r}))+1"), ranks


@pattern
def filter_between(book: Workbook, rng: Random, n: int) -> Check:
    """The amounts of the ten minutes from each row's own."""
    a, b = [rng.randrange(n) for _ in range(n)], cents(rng, n)
    by_minute = totals(a, b)
    formula = "~=SUM(_xlfn._xlws.FILTER($B$1:$B${n},($A$1:$A${n}>=A{r})*($A$1:$A${n}<A{r}+10)))"
    return fill(book, [a, b], formula), sum(by_minute[x + k] for x in a for k in range(10))


@pattern
def open_on_day(book: Workbook, rng: Random, n: int) -> Check:
    """How many contracts run on the day on which each row's own starts."""
    a = days(rng, n)
    b = [day + rng.randrange(300) for day in a]
    starts, ends = sorted(a), sorted(b)
    running = sum(bisect_right(starts, day) - bisect_left(ends, day) for day in a)
    return fill(book, [a, b], '=COUNTIFS(A:A,"<="&A{r},B:B,">="&A{r})'), running


@pattern
def match_through_index(book: Workbook, rng: Random, n: int) -> Check:
    """A lookup on two keys, as written without an array formula."""
    a, b = keys(rng, n, n // 10), keys(rng, n, 5)
    formula = "=MATCH(1,INDEX(($A$1:$A${n}=A{r})*($B$1:$B${n}=B{r}),0),0)"
    return fill(book, [a, b], formula), first_found(list(zip(a, b, strict=True)), range(1, n + 1))


@pattern
def others_countif(book: Workbook, rng: Random, n: int) -> Check:
    a = keys(rng, n, n // 10)
    return fill(book, [a], '=COUNTIF($A$1:$A${n},"<>"&A{r})'), sum(k * (n - k) for k in Counter(a).values())


@pattern
def max_if(book: Workbook, rng: Random, n: int) -> Check:
    a, b = keys(rng, n, n // 10), cents(rng, n)
    total = sum(max(amounts) * len(amounts) for amounts in grouped(a, b).values())
    return fill(book, [a, b], "{=MAX(IF($A$1:$A${n}=A{r},$B$1:$B${n}))}"), total


@pattern
def last_match(book: Workbook, rng: Random, n: int) -> Check:
    a, b = keys(rng, n, n // 10), cents(rng, n)
    return fill(book, [a, b], "=LOOKUP(2,1/($A$1:$A${n}=A{r}),$B$1:$B${n})"), first_found(a[::-1], b[::-1])


@pattern
def filter_each_row(book: Workbook, rng: Random, n: int) -> Check:
    a, b = keys(rng, n, n // 10), cents(rng, n)
    total = sum(len(xs) * sum(x > 500 for x in xs) for xs in grouped(a, b).values())
    return fill(book, [a, b], '~=COUNT(_xlfn._xlws.FILTER(B:B,(A:A=A{r})*(B:B>500),""))'), total


@pattern
def extract_rows(book: Workbook, rng: Random, n: int) -> Check:
    """The rows that pass a test, one under another, as written before FILTER."""
    a = cents(rng, n)
    rows = "IF($A$1:$A${n}>500,ROW($A$1:$A${n}))"
    return fill(book, [a], f"{{=IFERROR(INDEX(A:A,SMALL({rows},ROW())),0)}}"), sum(x for x in a if x > 500)


@pattern
def vlookup_choose(book: Workbook, rng: Random, n: int) -> Check:
    """A lookup to the left, in a table that the formula puts together."""
    a, b = cents(rng, n), keys(rng, n, n // 2)
    formula = "{=VLOOKUP(B{r},CHOOSE({1,2},$B$1:$B${n},$A$1:$A${n}),2,FALSE)}"
    return fill(book, [a, b], formula), first_found(b, a)


@pattern
def wildcard_lookup(book: Workbook, rng: Random, n: int) -> Check:
    a, b = keys(rng, n, n // 2), cents(rng, n)
    texts = [f"order {key} paid" for key in a]
    return fill(book, [texts, b, a], '=VLOOKUP("*"&C{r}&"*",A:B,2,FALSE)'), first_found(a, b)


@pattern
def lookup_along_row(book: Workbook, rng: Random, n: int) -> Check:
    sheet, width = book.add_worksheet("Wide"), n // 10
    put(sheet, 1, 0, [f"K{c:06}" for c in range(width)])
    a = keys(rng, n, width)
    return fill(book, [a], "=MATCH(A{r},Wide!$1:$1,0)"), sum(int(key[1:]) + 1 for key in a)


@pattern
def running_largest(book: Workbook, rng: Random, n: int) -> Check:
    a, total = cents(rng, n), 0.0
    seen: list[float] = []
    for x in a:
        insort(seen, x)
        total += seen[-3] if len(seen) > 2 else 0
    return fill(book, [a], "=LARGE($A$1:A{r},3)", 3), total


@pattern
def running_weighted(book: Workbook, rng: Random, n: int) -> Check:
    a, b = cents(rng, n), cents(rng, n)
    products = accumulate(x * y for x, y in zip(a, b, strict=True))
    return fill(book, [a, b], "=SUMPRODUCT($A$1:A{r},$B$1:B{r})"), sum(products)


@pattern
def extract_few_rows(book: Workbook, rng: Random, n: int) -> Check:
    """The rows of one category out of eight, one under another."""
    a = keys(rng, n, 8)
    formula = "=IFERROR(_xlfn.AGGREGATE(15,6,ROW($A$1:$A${n})/($A$1:$A${n}=$A$1),ROW()),0)"
    return fill(book, [a], formula), sum(r for r, key in enumerate(a, 1) if key == a[0])


@pattern
def median_of_category(book: Workbook, rng: Random, n: int) -> Check:
    a, b = keys(rng, n, 8), cents(rng, n)
    total = sum(median(amounts) * len(amounts) for amounts in grouped(a, b).values())
    return fill(book, [a, b], "{=MEDIAN(IF($A$1:$A${n}=A{r},$B$1:$B${n}))}"), total


@pattern
def search_in_notes(book: Workbook, rng: Random, n: int) -> Check:
    a, named = keys(rng, n, n // 10), keys(rng, n, n // 10)
    notes, mentions = [f"paid {key}, slip {rng.randrange(9999)}" for key in named], Counter(named)
    formula = "=SUMPRODUCT(--ISNUMBER(SEARCH(A{r},$B$1:$B${n})))"
    return fill(book, [a, notes], formula), sum(mentions[key] for key in a)


@pattern
def named_mask(book: Workbook, rng: Random, n: int) -> Check:
    """The spread of a row's group, whose comparison is written once."""
    a, b = keys(rng, n, n // 10), cents(rng, n)
    amounts = "IF(_xlpm.mine,$B$1:$B${n})"
    formula = f"{{=_xlfn.LET(_xlpm.mine,$A$1:$A${{n}}=A{{r}},MAX({amounts})-MIN({amounts}))}}"
    total = sum((max(group) - min(group)) * len(group) for group in grouped(a, b).values())
    return fill(book, [a, b], formula), total


@pattern
def last_filled(book: Workbook, rng: Random, n: int) -> Check:
    """Gaps are filled with the last value above them."""
    a = cents(rng, (n + 4) // 5)
    with_gaps = [None if r % 5 else a[r // 5] for r in range(n)]
    return fill(book, [with_gaps], '=LOOKUP(2,1/(A$1:A{r}<>""),A$1:A{r})'), sum(a[r // 5] for r in range(n))


if __name__ == "__main__":
    main(PATTERNS, __doc__)
