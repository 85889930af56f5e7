//! The mistakes that learners make, each told with its cause and its cure.
//!
//! `rules` is the one table of them. A rule looks at one part of a formula and at the values that
//! are really there, and keeps quiet when in doubt: a right formula is to get no slip.

mod comparisons;
mod copies;
mod criteria;
pub(crate) mod formula;
mod lookup_call;
mod lookups;
mod rules;
mod sizes;
pub(crate) mod survey;
#[cfg(test)]
mod tests;
mod totals;
mod typing;

use rustc_hash::FxHashMap;

pub use rules::SlipKind;

use super::explain::Subject;
use crate::syntax::{self, Cell, Expr, ExprKind, Returns, Source, Span};
use crate::{Lang, Message, Result, Workbook};
use formula::Formula;
use rules::{RULES, Rule, Topic};
use survey::Survey;

/// A likely mistake in a formula, or in the cells that it reads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slip {
    /// What to branch on.
    pub kind: SlipKind,
    /// The cause and the cure, in whole sentences.
    pub message: Message,
    /// The part of the formula that it belongs to.
    pub(crate) span: Span,
}

impl Slip {
    /// The message after a word that announces it, as a line among other sentences.
    pub fn in_lang(&self, lang: Lang) -> String {
        format!("{}: {}", lang.pick("Watch out", "Attenzione"), self.message.in_lang(lang))
    }
}

/// Takes out those of `slips` that are in a part of their formula. Asked for each step in turn, this
/// gives a slip to the first step that covers it, even if its own part is never evaluated.
pub(super) fn take_within(slips: &mut Vec<Slip>, part: Span) -> Vec<Slip> {
    slips
        .extract_if(.., |slip| part.start <= slip.span.start && slip.span.end <= part.end)
        .collect()
}

/// The slips of a formula, innermost first; given a lone cell or its name, those of the formula in
/// that cell.
///
/// It fails where [`Workbook::eval`] does, except that an Italian formula which would parse with
/// semicolons for its commas gets that as its slip.
pub fn slips(workbook: &mut Workbook, formula_or_cell: &str) -> Result<Vec<Slip>> {
    let (resolver, limits) = (&workbook.book().directory, &workbook.engine.settings().limits);
    let (lang, at) = (workbook.lang(), workbook.origin());
    let source = Source { resolver, lang, at, limits, typed: true, r1c1: false };
    if let Some(mended) = syntax::with_semicolons(formula_or_cell, source) {
        let message = typing::use_semicolons(&mended);
        return Ok(vec![Slip {
            kind: SlipKind::CommaForSemicolon,
            message,
            span: Span::default(),
        }]);
    }
    Ok(Subject::new(workbook, formula_or_cell)?.slips(workbook))
}

/// A rule that is not about values, and is quiet on so many copies down a column, is not asked
/// about the rest of them.
const SAMPLE: usize = 4;

/// Runs the rules on the formulas of a calculated workbook. Keep one for all its cells: it goes
/// through each column once, and picks the rules once for all the copies of a formula.
pub(crate) struct Inspector<'a> {
    workbook: &'a Workbook,
    survey: Survey<'a>,
    /// By the tree that the copies of a formula share.
    checks: FxHashMap<*const Expr, Vec<Check<'a>>>,
    /// The cell that was last asked about, and how many copies right above it were before it.
    latest: Option<(Cell, usize)>,
}

/// A rule, and a part of a formula that it applies to.
struct Check<'a> {
    rule: &'static Rule,
    part: &'a Expr,
    /// Whether `IF` or one of its kin may do without the part.
    is_in_branch: bool,
    /// Whether the rule has found anything in this run of copies.
    has_spoken: bool,
}

impl<'a> Inspector<'a> {
    pub fn new(workbook: &'a Workbook) -> Self {
        let survey = Survey::new(&workbook.engine);
        Self { workbook, survey, checks: FxHashMap::default(), latest: None }
    }

    /// The slips of the formula in a cell. One that was not calculated has none.
    pub fn slips_in(&mut self, cell: Cell) -> Vec<Slip> {
        let book = self.workbook.book();
        let calculated = !book.is_pending(cell) && !self.workbook.engine.kept.contains_key(&cell);
        let Some(shape) = book.shape(cell).filter(|_| calculated) else { return Vec::new() };
        let is_above = |&(above, _): &(Cell, usize)| {
            cell == Cell { row: above.row + 1, ..above } && book.slot(above) == book.slot(cell)
        };
        let copies_above = self.latest.filter(is_above).map_or(0, |(_, copies)| copies + 1);
        self.latest = Some((cell, copies_above));
        self.run(&shape.expr, Some(cell), copies_above)
    }

    /// The slips of a formula that is in no cell, and was the last to be evaluated.
    pub fn slips_of(&mut self, expr: &'a Expr) -> Vec<Slip> {
        self.run(expr, None, 0)
    }

    fn run(&mut self, expr: &'a Expr, cell: Option<Cell>, copies_above: usize) -> Vec<Slip> {
        let checks = self.checks.entry(expr).or_insert_with(|| {
            let mut checks = Vec::new();
            add_checks(expr, false, &mut checks);
            checks
        });
        let formula = Formula::new(self.workbook, &self.survey, expr, cell);
        let mut slips = Vec::<Slip>::new();
        for Check { rule, part, is_in_branch, has_spoken } in checks {
            *has_spoken &= copies_above > 0;
            if rule.is_about != Topic::Values && copies_above >= SAMPLE && !*has_spoken {
                continue;
            }
            let Some(message) = (rule.find)(&formula, part) else { continue };
            *has_spoken = true;
            // A branch that is not taken is often there to keep these very values out.
            let is_avoided =
                rule.is_about != Topic::Writing && *is_in_branch && !formula.reaches(part);
            if !is_avoided && slips.iter().all(|slip| slip.message != message) {
                slips.push(Slip { kind: rule.kind, message, span: part.span });
            }
        }
        slips
    }
}

fn add_checks<'a>(part: &'a Expr, is_in_branch: bool, checks: &mut Vec<Check<'a>>) {
    let chooses =
        matches!(&part.kind, ExprKind::Call(call) if call.signature.returns == Returns::Choice);
    for (index, child) in part.children().enumerate() {
        add_checks(child, is_in_branch || chooses && index > 0, checks);
    }
    let rules = RULES.iter().filter(|rule| rule.looks_at.includes(part));
    checks.extend(rules.map(|rule| Check { rule, part, is_in_branch, has_spoken: false }));
}
