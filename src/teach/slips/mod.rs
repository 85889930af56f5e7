//! The mistakes that learners make, each told with its cause and its cure.
//!
//! `rules` is the one table of them. A rule looks at one part of a formula and at the values that
//! are really there, and keeps quiet when in doubt: a right formula is to get no slip.

mod comparisons;
mod copies;
mod criteria;
mod formula;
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

use super::cells::Axis;
use super::explain::Explained;
use super::parts::is_within;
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
    slips.extract_if(.., |slip| is_within(slip.span, part)).collect()
}

/// The slips of a formula, innermost first; given a lone cell or its name, those of the formula in
/// that cell.
///
/// It fails where [`Workbook::eval`] does, except that an Italian formula which would parse with
/// semicolons for its commas gets that as its slip.
pub fn slips(workbook: &mut Workbook, formula_or_cell: &str) -> Result<Vec<Slip>> {
    let (resolver, limits) = (&workbook.book().directory, &workbook.engine.settings().limits);
    let (lang, at) = (workbook.lang(), workbook.origin());
    let source = Source::typed(resolver, lang, at, limits);
    if let Some(mended) = syntax::with_semicolons(formula_or_cell, source) {
        let message = typing::use_semicolons(&mended);
        return Ok(vec![Slip {
            kind: SlipKind::CommaForSemicolon,
            message,
            span: Span::default(),
        }]);
    }
    Ok(Explained::new(workbook, formula_or_cell)?.slips(workbook))
}

/// So many copies in a row show what a rule says of them all, unless it is about values.
const SAMPLE: i32 = 4;

/// Runs the rules on the formulas of a calculated workbook. Keep one for all its cells: it goes
/// through each column once, and picks the rules once for all the copies of a formula.
pub(crate) struct Inspector<'a> {
    workbook: &'a Workbook,
    survey: Survey<'a>,
    /// By the tree that the copies of a formula share.
    checks: FxHashMap<*const Expr, Vec<Check<'a>>>,
}

/// A rule, and a part of a formula that it applies to.
struct Check<'a> {
    rule: &'static Rule,
    part: &'a Expr,
    /// Whether `IF` or one of its kin may do without the part.
    is_in_branch: bool,
    /// Whether the rule has found anything in any copy.
    has_spoken: bool,
    /// What it said of the latest.
    said: Option<Message>,
}

impl<'a> Inspector<'a> {
    pub fn new(workbook: &'a Workbook) -> Self {
        Self { workbook, survey: Survey::new(&workbook.engine), checks: FxHashMap::default() }
    }

    /// The slips of the formula in a cell. One that was not calculated has none.
    pub fn slips_in(&mut self, cell: Cell) -> Vec<Slip> {
        self.slips_at(cell, None)
    }

    /// [`Inspector::slips_in`] for a caller that goes through every formula, column by column, and
    /// reports a run once. A slip that goes on down a column may have the words of a copy above.
    pub fn slips_in_turn(&mut self, cell: Cell) -> Vec<Slip> {
        let book = self.workbook.book();
        let is_far = |axis: &Axis| {
            let is_copy = |other| book.slot(other) == book.slot(cell);
            (1..=SAMPLE).all(|by| axis.beside(cell, -by).is_some_and(is_copy))
        };
        self.slips_at(cell, Axis::BOTH.into_iter().find(is_far))
    }

    /// `far_along` is the axis, if any, on which [`SAMPLE`] copies come just before this cell.
    fn slips_at(&mut self, cell: Cell, far_along: Option<Axis>) -> Vec<Slip> {
        let book = self.workbook.book();
        let calculated = !book.is_pending(cell) && !self.workbook.engine.kept.contains_key(&cell);
        match book.shape(cell) {
            Some(shape) if calculated => self.run(&shape.expr, Some(cell), far_along),
            _ => Vec::new(),
        }
    }

    /// The slips of a formula that is in no cell, and was the last to be evaluated.
    pub fn slips_of(&mut self, expr: &'a Expr) -> Vec<Slip> {
        self.run(expr, None, None)
    }

    fn run(&mut self, expr: &'a Expr, cell: Option<Cell>, far_along: Option<Axis>) -> Vec<Slip> {
        let checks = self.checks.entry(expr).or_insert_with(|| {
            let mut checks = Vec::new();
            add_checks(expr, false, &mut checks);
            checks
        });
        let formula = Formula::new(self.workbook, &self.survey, expr, cell);
        let mut slips = Vec::<Slip>::new();
        for Check { rule, part, is_in_branch, has_spoken, said } in checks {
            // Far along a run, a rule that has been silent stays so, and a slip in the writing is
            // the same as in the cell above.
            let is_known = match (rule.is_about, far_along) {
                (Topic::Values, _) | (_, None) => false,
                (Topic::Writing, Some(Axis::Down)) if said.is_some() => true,
                _ => !*has_spoken,
            };
            if !is_known {
                *said = (rule.find)(&formula, part);
            }
            let Some(message) = said.clone() else { continue };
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
    checks.extend(rules.map(|rule| Check {
        rule,
        part,
        is_in_branch,
        has_spoken: false,
        said: None,
    }));
}
