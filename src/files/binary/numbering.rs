//! The sheets, links, names and tables that a formula's tokens call by their numbers.

use rustc_hash::{FxHashMap, FxHashSet};

use super::bytes::cell;
use super::tokens::{Place, Tokens};
use crate::files::draft::{Draft, Formula, unlike_a_cell};
use crate::syntax::{Cell, SheetId};
use crate::value::text;

/// A workbook that formulas refer to.
#[derive(Default)]
pub struct LinkedBook {
    /// Its number, if it is another file and not this one or the add-ins.
    pub file: Option<usize>,
    pub is_own: bool,
    pub sheets: Vec<String>,
    pub names: Vec<String>,
}

/// What the numbers in a workbook's tokens stand for.
#[derive(Default)]
pub struct Numbering {
    /// The file is an .xlsb one, whose fields are wider.
    pub(super) is_xlsb: bool,
    pub sheets: Vec<String>,
    pub links: Vec<LinkedBook>,
    /// The place of a link, and those of the first and the last of some of its sheets.
    pub spans: Vec<[u32; 3]>,
    pub(super) names: Vec<(String, Option<SheetId>)>,
    /// The names of one sheet, folded: each hides the workbook's name of that spelling.
    pub(super) local_names: FxHashSet<(SheetId, String)>,
    /// The name and the columns of each table, by its number.
    pub tables: FxHashMap<u32, (String, Vec<String>)>,
}

impl Numbering {
    pub fn for_xlsb() -> Self {
        Self { is_xlsb: true, ..Self::default() }
    }

    pub fn add_link(&mut self, is_own: bool, is_file: bool, sheets: Vec<String>) {
        let files = self.links.iter().rev().find_map(|link| link.file).unwrap_or(0);
        let file = is_file.then_some(files + 1);
        self.links.push(LinkedBook { file, is_own, sheets, names: Vec::new() });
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
        // These two tokens only point to the first cell of a shared formula, an array or a table.
        let Some(1 | 2) = tokens.code.0.first() else {
            return Formula::Own(self.text(tokens, Place::Cell(at)));
        };
        let mut first = || match tokens.code.skip(1)? {
            code if self.is_xlsb => cell(at.sheet, code.u32()?, tokens.extra.u32()?),
            code => cell(at.sheet, code.u16()?, code.u16()?),
        };
        Formula::SharedWith(first().unwrap_or(at))
    }
}
