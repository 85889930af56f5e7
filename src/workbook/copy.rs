//! Copying and filling, and the text that a clipboard holds.

use super::Workbook;
use crate::book::{Mode, Shape};
use crate::calc::Content;
use crate::files::csv;
use crate::syntax::{Area, Cell, Expr, ExprKind, MAX_COLS, MAX_ROWS, Ref};
use crate::value::{ErrorValue, Scalar, message};
use crate::{Address, CsvStyle, Error, Result};

impl Workbook {
    /// Copies cells, and tells which it has filled. References without `$` move with the copy, and
    /// one that leaves the sheet becomes `#REF!`. Number formats stay where they are.
    ///
    /// The copy is repeated until it fills `to`, so this also fills down and across. Where `to` is
    /// smaller than `from`, it only says where the copy starts.
    ///
    /// ```
    /// let mut book = foglio::Workbook::new();
    /// book.enter("B1", "=A1*$D$1")?;
    /// book.copy("B1", "B2:B9")?;
    /// assert_eq!(book.entry("B9", foglio::Lang::En)?, "=A9*$D$1");
    /// # Ok::<(), foglio::Error>(())
    /// ```
    pub fn copy(&mut self, from: &str, to: &str) -> Result<Address> {
        let (from, to) = (self.locate(from)?, self.locate(to)?);
        let to =
            self.room_at(to.first(), to.rows().max(from.rows()), to.cols().max(from.cols()))?;
        // All is read before anything is written, since the two ranges may overlap.
        let mut copied = Vec::new();
        for cell in from.cells() {
            let is_date = self.typed_dates.contains(&cell);
            copied.push((self.content_to_copy(cell, from, to.first())?, is_date));
        }
        for cell in to.cells() {
            let (row, col) = ((cell.row - to.top) as usize, usize::from(cell.col - to.left));
            let (content, is_date) = &copied[row % from.rows() * from.cols() + col % from.cols()];
            self.put(cell, content.clone())?;
            self.cut_references_that_left(cell)?;
            if *is_date {
                self.typed_dates.insert(cell);
            }
        }
        Ok(self.address_of(to))
    }

    /// What the cells display, as spreadsheets put it on the clipboard: a line a row, with tabs.
    pub fn copy_text(&mut self, reference: &str) -> Result<String> {
        let area = self.locate(reference)?;
        self.check_size(area)?;
        self.calculate_what_can_be(area);
        let tabs = CsvStyle::new(self.lang()).with_tabs();
        let text = |cell| self.view(cell).text(self.lang()).unwrap_or_default();
        let line = |row| csv::line(area.part(row..row + 1, 0..area.cols()).cells().map(text), tabs);
        Ok((0..area.rows()).map(line).collect())
    }

    /// [Enters](Self::enter) each field of such a text, from the top left cell of `reference` on,
    /// and tells which cells that covers. A lone field goes in every cell of the range.
    pub fn paste_text(&mut self, reference: &str, text: &str) -> Result<Address> {
        let (target, fields) = (self.locate(reference)?, Vec::from_iter(csv::fields(text, b'\t')));
        let Some(last) = fields.last().filter(|_| fields.len() > 1) else {
            self.enter(reference, fields.first().map_or("", |field| &field.text))?;
            return Ok(self.address_of(target));
        };
        let cols = fields.iter().map(|field| field.col + 1).max().unwrap_or(1);
        let area = self.room_at(target.first(), last.row + 1, cols)?;
        for field in &fields {
            let cell = self.address_of(area.cell(field.row, field.col));
            self.enter(&cell, &field.text).map_err(|error| error.about(&cell))?;
        }
        Ok(self.address_of(area))
    }

    /// The range of this size that starts at `first`, if the sheet and the limits allow it.
    fn room_at(&self, first: Cell, rows: usize, cols: usize) -> Result<Area> {
        let area = first.sized(rows, cols).ok_or_else(|| {
            Error::argument(message!(
                "the sheet has no room for {rows} rows by {cols} columns from {first} on",
                "nel foglio non c'è posto per {rows} righe e {cols} colonne a partire da {first}"
            ))
        })?;
        self.check_size(area).map(|()| area)
    }

    fn content_to_copy(&mut self, cell: Cell, from: Area, to: Cell) -> Result<Content> {
        let anchor = self.book().anchor(cell);
        match self.book().shape(cell).cloned() {
            Some(Shape { original: Some(_), .. }) => {
                let cell = self.address(cell);
                Err(Error::argument(message!(
                    "foglio cannot read the formula in {cell}, and so cannot copy it",
                    "foglio non sa leggere la formula di {cell}, quindi non può copiarla"
                )))
            }
            Some(Shape { mode: Mode::Array, expr, .. }) => Ok(self.engine.content(expr, to)),
            Some(_) if cell.sheet == to.sheet => Ok(Content::Formula(self.book().slot(cell))),
            Some(shape) => {
                Ok(Content::Formula(self.engine.book.sheet_mut(to.sheet).add_shape(shape)))
            }
            // The copy of the formula will spill here by itself.
            None if anchor != cell && from.contains(anchor) => Ok(Content::Value(Scalar::Blank)),
            None => {
                self.require(&[cell.into()])?;
                Ok(Content::Value(self.book().value(cell).clone()))
            }
        }
    }

    /// Left alone, a reference that has moved off one edge would come back in at the other.
    fn cut_references_that_left(&mut self, cell: Cell) -> Result<()> {
        let Some(shape) = self.book().shape(cell) else { return Ok(()) };
        let lost = off_the_sheet(&shape.expr, cell);
        if lost.is_empty() {
            return Ok(());
        }
        // A printed formula has the same references in the same order, and parsing it finds their bytes.
        let mut text = self.book().formula(cell, self.lang()).unwrap_or_default();
        let printed = self.parse_at(&text, cell)?;
        let parts = references(&printed);
        for (part, _) in lost.iter().rev().filter_map(|&place| parts.get(place)) {
            text.replace_range(part.span.range(), ErrorValue::Ref.name(self.lang()));
        }
        let content = self.engine.content(self.parse_at(&text, cell)?, cell);
        self.put(cell, content)
    }
}

/// A formula's references, from left to right.
fn references(formula: &Expr) -> Vec<(&Expr, &Ref)> {
    let mut found = Vec::new();
    formula.walk(&mut |part| {
        if let ExprKind::Ref(reference) = &part.kind {
            found.push((part, reference));
        }
    });
    found
}

/// Which of a formula's [`references`] lead beyond an edge of the sheet, seen from `at`.
fn off_the_sheet(formula: &Expr, at: Cell) -> Vec<usize> {
    let leaves = |moves: bool, own: u32, offset: i32, end: u32| {
        moves && own.checked_add_signed(offset).is_none_or(|line| line >= end)
    };
    let is_off = |r: &Ref, corner: usize| {
        leaves(r.rows_move[corner], at.row, r.rows[corner], MAX_ROWS)
            || leaves(r.cols_move[corner], at.col.into(), r.cols[corner].into(), MAX_COLS)
    };
    let all = references(formula).into_iter().enumerate();
    all.filter(|(_, (_, r))| is_off(r, 0) || is_off(r, 1)).map(|(place, _)| place).collect()
}
