//! Slips in sums and averages.

use super::criteria::Conditions;
use super::formula::Formula;
use super::sizes::range_in;
use super::survey::Holds;
use crate::calc::Criterion;
use crate::syntax::{Area, Call, Cell, Expr, ExprKind, Op};
use crate::teach::cells::Axis;
use crate::teach::parts::{
    as_call, as_chain, as_constant, chain, is_comparison, name_of, node, spelt, unbracketed,
};
use crate::value::{Message, Scalar, message};

/// The most cells of a range that a rule looks at one by one.
const MOST_TRIED: usize = 20;

pub fn number_as_text(formula: &Formula, part: &Expr) -> Option<Message> {
    let call = as_call(part)?;
    let cell = match call.signature.name {
        "SUM" | "AVERAGE" | "COUNT" | "MIN" | "MAX" | "MEDIAN" | "PRODUCT" | "SUMPRODUCT"
        | "SUBTOTAL" => call.args.iter().find_map(|arg| {
            texts_among_numbers(formula, formula.named_area(arg)?).first().copied()
        })?,
        _ => text_that_meets_criteria(formula, call)?,
    };
    let place = formula.place(cell);
    let cure = match formula.book.shape(cell) {
        Some(_) => message!(
            "Make its formula give a number: without quotes, or inside VALUE.",
            "Fai dare un numero alla sua formula: senza virgolette, o dentro VALORE."
        ),
        None => message!(
            "Type it again as a number, in a cell that is not formatted as text.",
            "Riscrivilo come numero, in una cella che non abbia il formato testo."
        ),
    };
    Some(message!(
        "{} skips {} in {place}: it looks like a number, but it is text. {}",
        "{} salta {} in {place}: sembra un numero, ma è un testo. {}",
        name_of(call),
        spelt(formula.book.value(cell)),
        cure
    ))
}

/// The numbers stored as text in a range, but for a year that heads it.
fn texts_among_numbers(formula: &Formula, area: Area) -> Vec<Cell> {
    let is_heading = |cell: &Cell| {
        let Scalar::Text(text) = formula.book.value(*cell) else { return false };
        let is_year = text.trim().parse().is_ok_and(|year: u32| (1900..2100).contains(&year));
        is_year && area.rows() > 1 && cell.row == area.top
    };
    let mut cells = formula.survey.cells(area, Holds::NumberAsText, MOST_TRIED);
    cells.retain(|cell| !is_heading(cell));
    cells
}

fn text_that_meets_criteria(formula: &Formula, call: &Call) -> Option<Cell> {
    let Conditions { pairs, values } = Conditions::of(call)?;
    let area = formula.named_area(values?)?;
    let meets = |cell: Cell, [range, criterion]: &[Expr; 2]| {
        let range = formula.named_area(range)?;
        let (row, col) = ((cell.row - area.top) as usize, usize::from(cell.col - area.left));
        if row >= range.rows() || col >= range.cols() {
            return None;
        }
        let criterion = Criterion::new(&formula.value(criterion)?, formula.locale());
        Some(criterion.matches(formula.book.done(range.cell(row, col))?))
    };
    let mut cells = texts_among_numbers(formula, area).into_iter();
    cells.find(|&cell| pairs.iter().all(|pair| meets(cell, pair) == Some(true)))
}

pub fn booleans(formula: &Formula, part: &Expr) -> Option<Message> {
    let call = as_call(part)?;
    call.args.iter().find_map(|arg| {
        let test = unbracketed(arg);
        if is_comparison(test) && range_in(formula, test).is_some() {
            return Some(message!(
                "{0} skips the TRUE and FALSE that {1} gives: only LibreOffice adds TRUE as 1. \
                 Make them numbers with --({1}).",
                "{0} salta i VERO e i FALSO che dà {1}: solo LibreOffice somma VERO come 1. \
                 Trasformali in numeri con --({1}).",
                name_of(call),
                formula.text(test)
            ));
        }
        let cell = *formula.survey.cells(formula.named_area(arg)?, Holds::True, 1).first()?;
        let place = formula.place(cell);
        Some(message!(
            "{} skips the TRUE in {place}, as Excel does: only LibreOffice adds TRUE as 1. Count \
             them with COUNTIF({1},TRUE), or make the cells give 1 and 0.",
            "{} salta il VERO in {place}, come fa Excel: solo LibreOffice somma VERO come 1. \
             Contali con CONTA.SE({1};VERO), oppure fai dare 1 e 0 alle celle.",
            name_of(call),
            formula.text(arg)
        ))
    })
}

/// The cell of a reference that is written as one, and not as a name.
fn written_cell(formula: &Formula, part: &Expr) -> Option<Cell> {
    if let ExprKind::Ref(_) = part.kind { formula.named_cell(part) } else { None }
}

pub fn ends_for_range(formula: &Formula, part: &Expr) -> Option<Message> {
    let call = as_call(part)?;
    let [a, b] = &call.args[..] else { return None };
    let (first, last) = (written_cell(formula, a)?, written_cell(formula, b)?);
    let (area, book) = (Area::from(first).around(last.into()), formula.book);
    let axis = Axis::of(area);
    // The two must be the very ends of a list of at least four typed numbers. With fewer, or with
    // formulas such as subtotals, two of them may well be meant.
    let is_typed_number =
        |cell: Cell| book.shape(cell).is_none() && book.value(cell).as_number().is_some();
    let is_list = first.sheet == last.sheet
        && first < last
        && area.rows().min(area.cols()) == 1
        && area.size() >= 4
        && !axis.beside(first, -1).is_some_and(is_typed_number)
        && !axis.beside(last, 1).is_some_and(is_typed_number)
        && formula.survey.count(area, Holds::Number) as u64 == area.size()
        && area.cells().take(MOST_TRIED).chain([last]).all(is_typed_number);
    if !is_list {
        return None;
    }
    let (between, range) = (area.size() - 2, formula.place(area));
    Some(message!(
        "{0} takes only those two cells, and not the {between} between them. For all of them, \
         write {1}({range}).",
        "{0} prende solo quelle due celle, e non le {between} in mezzo. Per prenderle tutte, \
         scrivi {1}({range}).",
        formula.text(part),
        name_of(call)
    ))
}

pub fn plus_for_list(formula: &Formula, part: &Expr) -> Option<Message> {
    // A `SUM` around a sum is needless, but right.
    let call = as_call(part).filter(|call| call.signature.name != "SUM")?;
    let [sum] = &call.args[..] else { return None };
    let only_adds = as_chain(sum)?.1.iter().all(|(op, _)| *op == Op::Add);
    if !only_adds || sum.children().any(|term| formula.named_cell(term).is_none()) {
        return None;
    }
    let cure = formula.call(call.signature.name, sum.children().cloned().collect())?;
    Some(message!(
        "{} is added up first, so {} gets only one number. Write {}.",
        "{} viene sommato prima, così {} riceve un solo numero. Scrivi {}.",
        formula.text(sum),
        name_of(call),
        formula.text(&cure)
    ))
}

pub fn bare_average(formula: &Formula, part: &Expr) -> Option<Message> {
    let (first, [others @ .., (Op::Add, quotient)]) = as_chain(part)? else { return None };
    let (last, [division @ (Op::Divide, divisor)]) = as_chain(quotient)? else { return None };
    let count = others.len() + 2;
    if as_constant(divisor)? != &Scalar::from(count) || others.iter().any(|(op, _)| *op != Op::Add)
    {
        return None;
    }
    let terms = [first].into_iter().chain(others.iter().map(|(_, term)| term)).chain([last]);
    let cells: Vec<_> = terms.map(|term| written_cell(formula, term)).collect::<Option<_>>()?;
    let area = cells.iter().map(|&cell| Area::from(cell)).reduce(Area::around)?;
    // `A1+B1/2` is often meant, as wins and half the draws. Two marks are alike in size.
    let number = |cell| formula.book.done(cell)?.as_number();
    let are_alike = || Some((0.5..=2.0).contains(&(number(cells[0])? / number(cells[1])?)));
    if count == 2 && (area.size() != 2 || !are_alike()?) {
        return None;
    }
    let sum = chain(first, &[others, &[(Op::Add, last.clone())]].concat());
    let cure = chain(&node(ExprKind::Brackets(Box::new(sum))), std::slice::from_ref(division));
    Some(message!(
        "Division comes before addition, so only {} is divided by {count}. For the average, write {}.",
        "La divisione viene prima dell'addizione, quindi solo {} è diviso per {count}. Per la \
         media, scrivi {}.",
        formula.text(last),
        formula.text(&cure)
    ))
}
