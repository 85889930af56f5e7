//! The sheets, links, names and tables that a formula's tokens call by their numbers.

use rustc_hash::{FxHashMap, FxHashSet};

use super::bytes::cell;
use super::tokens::{Place, Tokens};
use crate::files::draft::{Draft, Formula, unlike_a_cell};
use crate::syntax::{Cell, SheetId};
use crate::value::text;

/// A workbook that formulas refer to.
#[derive(Default)]
pub struct Link {
    /// Its number, if it is another file and not this one or the add-ins.
    pub file: Option<usize>,
    pub is_own: bool,
    pub sheets: Vec<String>,
    pub names: Vec<String>,
}

/// What the numbers in a workbook's tokens stand for.
#[derive(Default)]
pub struct Tables {
    /// The file is an .xlsb one, whose fields are wider.
    pub(super) wide: bool,
    pub sheets: Vec<String>,
    pub links: Vec<Link>,
    /// A link, and the first and last of its sheets.
    pub spans: Vec<[u32; 3]>,
    pub(super) names: Vec<(String, Option<SheetId>)>,
    /// The names of one sheet, folded: each hides the workbook's name of that spelling.
    pub(super) local_names: FxHashSet<(SheetId, String)>,
    /// The name and the columns of each table, by its number.
    pub lists: FxHashMap<u32, (String, Vec<String>)>,
}

impl Tables {
    pub fn wide() -> Self {
        Self { wide: true, ..Self::default() }
    }

    pub fn add_link(&mut self, is_own: bool, is_file: bool, sheets: Vec<String>) {
        let files = self.links.iter().rev().find_map(|link| link.file).unwrap_or(0);
        let file = is_file.then_some(files + 1);
        self.links.push(Link { file, is_own, sheets, names: Vec::new() });
    }

    /// Gives the draft the workbook's names, which may use each other.
    pub fn define(&mut self, names: Vec<(String, Option<SheetId>, Tokens)>, draft: &mut Draft) {
        let taken: FxHashSet<_> = names.iter().map(|(name, ..)| text::folded(name)).collect();
        for (name, scope, _) in &names {
            let mut name = name.trim_start_matches("_xlnm.").to_string();
            if let Some(new) = unlike_a_cell(&name, |new| taken.contains(&text::folded(new))) {
                draft.renamed.push((std::mem::replace(&mut name, new.clone()), new));
            }
            self.local_names.extend(scope.map(|sheet| (sheet, text::folded(&name))));
            self.names.push((name, *scope));
        }
        for ((name, scope), (.., tokens)) in self.names.iter().zip(names) {
            // The others stand for macros, newer functions and the parameters of a LAMBDA.
            let is_formula = !tokens.code.0.is_empty() && !name.starts_with("_xl");
            if is_formula && scope.is_none_or(|sheet| usize::from(sheet) < self.sheets.len()) {
                draft.names.push((name.clone(), *scope, self.text(tokens, Place::Name(*scope))));
            }
        }
    }

    /// The formula in a cell's own record.
    pub fn formula(&self, mut tokens: Tokens, at: Cell) -> Formula {
        let Some(1 | 2) = tokens.code.0.first() else {
            return Formula::Own(self.text(tokens, Place::Cell(at)));
        };
        let mut first = || match tokens.code.skip(1)? {
            code if self.wide => cell(at.sheet, code.u32()?, tokens.extra.u32()?),
            code => cell(at.sheet, code.u16()?, code.u16()?),
        };
        Formula::SharedWith(first().unwrap_or(at))
    }
}
