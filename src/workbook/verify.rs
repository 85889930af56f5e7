//! Compares a calculation from scratch with the results saved in the file.

use std::collections::{BTreeMap, BTreeSet};

use super::Workbook;
use crate::book::Book;
use crate::calc::Influence;
use crate::syntax::{Area, Cell};
use crate::value::{Lang, Scalar};

pub struct Difference {
    pub cell: Cell,
    pub saved: Scalar,
    /// foglio's value, or why there is none.
    pub value: Result<Scalar, String>,
    /// All its inputs agree.
    pub root: bool,
}

/// A formula that fills several cells counts once.
#[derive(Default)]
pub struct Verdict {
    pub formulas: usize,
    /// Root causes first.
    pub differences: Vec<Difference>,
    pub skipped: BTreeMap<Cell, String>,
}

impl Verdict {
    pub fn equal(&self) -> usize {
        self.formulas - self.differences.len() - self.skipped.len()
    }
}

fn agree(saved: &Scalar, value: &Scalar) -> bool {
    match (saved, value) {
        (Scalar::Number(a), Scalar::Number(b)) => {
            (a - b).abs() <= (1e-9 * a.abs().max(b.abs())).max(1e-12)
        }
        // Some writers save empty text as no value at all.
        (Scalar::Blank, Scalar::Text(text)) => text.is_empty(),
        _ => saved == value,
    }
}

/// The first of `cells`, in column order, that is in `area`.
fn first_in(cells: &BTreeSet<Cell>, area: Area) -> Option<Cell> {
    let mut from = area.first();
    loop {
        let next =
            *cells.range(from..).next().filter(|c| c.sheet == area.sheet && c.col <= area.right)?;
        if area.contains(next) {
            return Some(next);
        }
        from = Cell { col: next.col + u16::from(next.row > area.bottom), row: area.top, ..next };
    }
}

impl Workbook {
    /// For a workbook in which nothing has been calculated yet.
    pub(crate) fn verify(&mut self) -> Verdict {
        let saved = self.book().clone();
        self.engine.order = Some(Vec::new());
        let _each_fault_is_a_difference = self.engine.calculate_all();
        let order = self.engine.order.take().unwrap_or_default();
        let mut verdict =
            Verdict { skipped: self.beyond_comparison(&saved, order), ..Verdict::default() };
        let mut differing = BTreeSet::new();
        for anchor in saved.own_sheets().flat_map(|sheet| saved.sheet(sheet).formula_cells(sheet)) {
            verdict.formulas += 1;
            if verdict.skipped.contains_key(&anchor) {
                continue;
            }
            let mut cells = self
                .extent(&saved, anchor)
                .filter(|&c| !agree(saved.value(c), self.book().value(c)))
                .peekable();
            let fault =
                self.engine.fault(anchor).map(|fault| self.explain_fault(fault).to_string());
            let (cell, value) = match (
                fault.or_else(|| {
                    self.engine.kept.get(&anchor).map(|cause| cause.in_lang(Lang::En).to_string())
                }),
                cells.peek(),
            ) {
                (Some(cause), _) => (anchor, Err(cause)),
                (None, Some(&cell)) => (cell, Ok(self.book().value(cell).clone())),
                (None, None) => continue,
            };
            differing.extend(cells.chain(self.engine.fault(anchor).map(|_| anchor)));
            verdict.differences.push(Difference {
                cell,
                saved: saved.value(cell).clone(),
                value,
                root: true,
            });
        }
        for difference in &mut verdict.differences {
            let anchor = saved.anchor(difference.cell);
            difference.root = match self.engine.fault(anchor) {
                Some(fault) => fault.cell == Some(anchor),
                None => self
                    .engine
                    .reads(anchor)
                    .into_iter()
                    .all(|area| first_in(&differing, area).is_none()),
            };
        }
        verdict
            .differences
            .sort_by_key(|d| (!d.root, d.value.is_err(), d.cell.sheet, d.cell.row, d.cell.col));
        verdict
    }

    /// The cells that a formula fills now, and those that it filled in the file.
    fn extent(&self, saved: &Book, anchor: Cell) -> impl Iterator<Item = Cell> + use<> {
        let [now, before] =
            [self.book(), saved].map(|book| book.block(anchor).unwrap_or(anchor.into()));
        now.cells().chain(before.cells().filter(move |&cell| !now.contains(cell)))
    }

    /// The formulas whose saved result came from more than the file holds, each with its reason.
    fn beyond_comparison(&self, saved: &Book, order: Vec<Cell>) -> BTreeMap<Cell, String> {
        let (mut reasons, mut cells) = (BTreeMap::<Cell, String>::new(), BTreeSet::new());
        let links = self.book().own_sheets().count() < self.book().sheets.len();
        for anchor in order.into_iter().filter(|&cell| self.book().shape(cell).is_some()) {
            let own = self.engine.influenced.get(&anchor).map(|influence| match influence {
                Influence::Chance => "depends on chance".into(),
                Influence::Clock => "depends on the clock".into(),
                Influence::Machine => "depends on the machine".into(),
                Influence::Outside => self
                    .engine
                    .kept
                    .get(&anchor)
                    .map(|cause| cause.in_lang(Lang::En).to_string())
                    .unwrap_or_default(),
            });
            let through = |area: Area| match self.book().directory.is_external(area.sheet) {
                true => Some("depends on another file".into()),
                false => first_in(&cells, area).and_then(|cell| {
                    reasons
                        .get(&self.book().anchor(cell))
                        .or_else(|| reasons.get(&saved.anchor(cell)))
                        .cloned()
                }),
            };
            let inherited = || {
                (links || !cells.is_empty())
                    .then(|| self.engine.reads(anchor).into_iter().find_map(through))?
            };
            if let Some(reason) = own.or_else(inherited) {
                cells.extend(self.extent(saved, anchor));
                reasons.insert(anchor, reason);
            }
        }
        reasons
    }
}
