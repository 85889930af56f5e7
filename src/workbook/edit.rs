//! Changing a workbook.

use super::{Value, Workbook};
use crate::calc::Content;
use crate::error::{Error, Result};
use crate::syntax::{Area, Cell, Expr, ExprKind, NameResolver};
use crate::value::{Array, typed};

impl Workbook {
    /// Puts a value in a cell, or in every cell of a range. An array fills the range from its top
    /// left corner. Text stays text, whatever it looks like.
    pub fn set(&mut self, reference: &str, value: impl Into<Value>) -> Result<()> {
        let (area, value) = (self.locate(reference)?, value.into());
        match (value.scalar(), value.array()) {
            (Some(value), _) => self.fill(area, &Content::Value(value)),
            (_, Some(array)) => self.lay(area, &array),
            _ => Err(Error::argument("an array needs rows of equal length, with no array inside")),
        }
    }

    /// Types in a cell, or in every cell of a range: `5`, `12%`, `2026-01-31`, `TRUE`, `text`,
    /// `'5` for text, nothing to clear it, `=A1*2`, or an array constant such as `{1,2;3,4}`.
    /// In a range a formula is that of the top left cell, and its references move with the others.
    pub fn enter(&mut self, reference: &str, typed: &str) -> Result<()> {
        let area = self.locate(reference)?;
        let is_formula = typed.len() > 1 && typed.starts_with('=') || typed.starts_with("{=");
        if !(is_formula || typed.starts_with('{') && typed.ends_with('}')) {
            return self.fill(area, &Content::Value(typed::value(typed, self.engine.locale())));
        }
        match self.parse_at(typed, area.first())? {
            Expr { kind: ExprKind::Array(array), .. } if !is_formula => self.lay(area, &array),
            expr => {
                let content = self.engine.content(expr, area.first());
                self.fill(area, &content)
            }
        }
    }

    /// Adds an empty sheet after the others.
    pub fn add_sheet(&mut self, name: &str) -> Result<()> {
        let quoted = name.starts_with('\'') || name.ends_with('\'');
        if !(1..=31).contains(&name.chars().count())
            || quoted
            || name.contains(['[', ']', ':', '*', '?', '/', '\\'])
        {
            return Err(Error::argument(format!("`{name}` cannot be the name of a sheet")));
        } else if self.book().directory.sheet(name).is_some() {
            return Err(Error::argument(format!("there is a sheet named {name} already")));
        }
        self.engine
            .book
            .add_sheet(name)
            .map(drop)
            .ok_or_else(|| Error::argument("the workbook has too many sheets"))
    }

    /// Defines a name for the whole workbook, or gives it a new formula, such as `Data!$A$1:$A$9`
    /// or `LAMBDA(x,x*2)`. As in Excel, a reference without `$` moves with the cell that uses the name.
    pub fn define_name(&mut self, name: &str, formula: &str) -> Result<()> {
        let plain = self.parse(name).is_ok_and(
            |expr| matches!(expr.kind, ExprKind::Name(n) if n.sheet.is_none() && n.text == name),
        );
        if !plain {
            return Err(Error::argument(format!("`{name}` cannot be a name")));
        }
        // The formula may call itself, so it is parsed in a copy that has the name.
        let mut directory = self.book().directory.clone();
        directory.define(name, None, self.parse("0")?);
        std::mem::swap(&mut directory, &mut self.engine.book.directory);
        let expr = self.parse(formula).inspect_err(|_| self.engine.book.directory = directory)?;
        self.located.clear();
        self.engine.define(name, expr);
        self.defined.insert(name.into());
        Ok(())
    }

    fn lay(&mut self, area: Area, array: &Array) -> Result<()> {
        let (rows, cols) = (array.rows(), array.cols());
        let fits = |target: &Area| area.is_cell() || area.overlap(*target) == Some(*target);
        let Some(target) = area.first().sized(rows, cols).filter(fits) else {
            return Err(Error::argument(format!(
                "an array of {rows} by {cols} does not fit in {}",
                self.address(area)
            )));
        };
        let values = target.cells().zip(array.stored());
        values
            .into_iter()
            .try_for_each(|(cell, value)| self.put(cell, Content::Value(value.clone())))
    }

    fn fill(&mut self, area: Area, content: &Content) -> Result<()> {
        self.check_size(area)?;
        area.cells().try_for_each(|cell| self.put(cell, content.clone()))
    }

    pub(crate) fn put(&mut self, cell: Cell, content: Content) -> Result<()> {
        let part =
            |array| format!("{cell} is part of the array formula in {array}: set its first cell");
        self.engine
            .set(cell, content)
            .map_err(|array| Error::argument(part(self.address(array))))?;
        self.edited.extend(self.file.is_some().then_some(cell));
        Ok(())
    }
}
