//! One cell of a sheet's XML, brought up to date.

use super::markup::{attribute, attributes_except, escape};
use super::sheet::Patcher;
use super::{loadable, stored};
use crate::book::{Mode, Shape};
use crate::error::{Error, Result};
use crate::files::xlsx::cells::{RawCell, range};
use crate::files::xlsx::xml::{self, Attributes, Xml, whole};
use crate::syntax::{Area, Cell};
use crate::value::{ErrorValue, Lang, Message, Scalar, message};

/// Excel opens no file with a longer text in a cell.
const LONGEST_TEXT: usize = 32_767;

/// What becomes of a cell's `<f>`.
#[derive(Clone, Copy)]
pub enum FormulaChange<'a> {
    /// The cell has none, or loses it.
    None,
    /// It stays as the file has it.
    Same(Attributes<'a>, &'a [u8]),
    /// It stays, and fills another range.
    Resized(Attributes<'a>, &'a [u8], Area),
    /// It stays, but its text lacks prefixes, and so is written from the book.
    Respelt(Attributes<'a>, &'a Shape),
    /// It is written from the book.
    New(&'a Shape),
}

impl<'a> Patcher<'a, '_> {
    /// What to write for a cell of the file, or `None` to leave it as it is.
    #[inline]
    pub fn update<'r>(&mut self, raw: &RawCell<'r>, cell: Cell) -> Option<FormulaChange<'r>>
    where
        'a: 'r,
    {
        let (book, changes) = (self.book, self.changes);
        let (slot, value) = (book.slot(cell), book.value(cell));
        if changes.is_edited(cell) {
            return Some(self.as_typed(cell));
        } else if slot.shape().is_none() && slot.block().is_none() {
            // A constant that the file has and the book lacks was part of a spill that has shrunk.
            let was_filled = raw.inline.is_some()
                || raw.value.is_some_and(|text| !text.is_empty() || raw.kind == b"str");
            return (value.is_blank() && was_filled).then_some(FormulaChange::None);
        }
        let mut formula = FormulaChange::None;
        if let Some((attributes, text)) = raw.formula {
            formula = FormulaChange::Same(attributes, text);
            if let Some(shape) = book.shape(cell).filter(|shape| shape.mode == Mode::Dynamic)
                && attributes.get("t") != Some(b"array")
            {
                // The file has it as a plain formula, and it was taken as typed.
                return Some(FormulaChange::New(shape));
            }
            let doubted = slot.shape().filter(|&shape| self.prefixes_needed[shape] > 0);
            let lacks_prefixes = doubted.is_some_and(|shape| self.lacks_prefixes(shape, text));
            if (lacks_prefixes || !attributes.0.is_empty())
                && let Some(shape) = book.shape(cell)
            {
                if self.has_edits && self.lacks_master(attributes, text) {
                    return Some(FormulaChange::New(shape));
                } else if lacks_prefixes && shape.mode == Mode::Legacy {
                    return Some(FormulaChange::Respelt(attributes, shape));
                } else if lacks_prefixes {
                    return Some(FormulaChange::New(shape));
                } else if shape.mode == Mode::Dynamic {
                    let area = book.filled_by(cell);
                    if attributes.get("ref").and_then(|text| range(text, cell.sheet)) != Some(area)
                    {
                        return Some(FormulaChange::Resized(attributes, text, area));
                    }
                }
            }
        }
        // A formula that is kept without a saved result must not be left with its placeholder.
        let is_kept = !changes.kept.is_empty()
            && changes.kept.contains_key(&book.anchor(cell))
            && *value != ErrorValue::Name.into()
            && raw.value.is_some_and(|text| !text.is_empty());
        (!is_kept && !self.holds(raw, value)).then_some(formula)
    }

    pub fn as_typed(&self, cell: Cell) -> FormulaChange<'a> {
        let shape = self.book.shape(cell).filter(|_| !self.changes.as_values.contains(&cell));
        shape.map_or(FormulaChange::None, FormulaChange::New)
    }

    /// Whether a cell's text of a formula lacks some of the prefixes that its shape needs.
    fn lacks_prefixes(&mut self, shape: usize, text: &[u8]) -> bool {
        // The followers of a shared formula have no text.
        if text.is_empty() {
            return false;
        } else if stored::prefixes_in(text) < self.prefixes_needed[shape] {
            return true;
        }
        // The cells of a plain formula's shape are all spelt alike, so one speaks for the others.
        if self.book.sheet(self.sheet).shapes[shape].mode == Mode::Legacy {
            self.prefixes_needed[shape] = 0;
        }
        false
    }

    /// Whether this follows a shared formula whose first cell, which had the text, is overwritten.
    fn lacks_master(&mut self, attributes: Attributes, text: &[u8]) -> bool {
        let Some(index) = attributes.get("si").and_then(whole) else { return false };
        if !text.is_empty() {
            self.masters.insert(index);
        }
        attributes.get("t") == Some(b"shared") && !self.masters.contains(&index)
    }

    /// Whether the file's cell has this value already.
    #[inline]
    fn holds(&self, raw: &RawCell, value: &Scalar) -> bool {
        let Some(text) = raw.value else { return false };
        match (value, raw.kind) {
            (Scalar::Number(n), b"" | b"n") => {
                whole(text).map(|n| n as f64).or_else(|| fast_float2::parse(text).ok()) == Some(*n)
            }
            (Scalar::Text(new), b"str") => xml::text(text) == *new,
            (Scalar::Bool(b), b"b") => text == [b'0' + u8::from(*b)],
            (Scalar::Error(error), b"e") => match self.metadata.error(raw.rich_value) {
                Some(saved) => saved == *error,
                None => text == error.name(Lang::En).as_bytes(),
            },
            _ => false,
        }
    }

    /// Writes a cell of the file anew. `source` starts at its `<`.
    #[inline]
    pub fn rewrite(
        &mut self,
        raw: &RawCell,
        source: &[u8],
        cell: Cell,
        formula: FormulaChange,
    ) -> Result<()> {
        let old = Xml::new(source).tag().map(|tag| tag.attributes).unwrap_or_default();
        let stays = matches!(
            formula,
            FormulaChange::Same(..) | FormulaChange::Resized(..) | FormulaChange::Respelt(..)
        );
        let is_withdrawn =
            !stays && !self.changes.is_edited(cell) && self.book.value(cell).is_blank();
        self.reshaped |= is_withdrawn
            || !stays && raw.formula.is_some()
            || matches!(formula, FormulaChange::New(_));
        self.open(b"c");
        match (raw.kind, raw.rich_value, stays) {
            (b"", 0, true) => self.out.extend_from_slice(old.0),
            (_, _, true) => attributes_except(&mut self.out, old, &[b"t", b"vm"]),
            _ => attributes_except(&mut self.out, old, &[b"t", b"vm", b"cm"]),
        }
        self.complete(cell, formula)
    }

    /// Writes a cell that the file does not have.
    pub fn insert(&mut self, cell: Cell, style: u64) -> Result<()> {
        let formula = self.as_typed(cell);
        self.reshaped |= !matches!(formula, FormulaChange::None);
        self.open(b"c");
        attribute(&mut self.out, b"r", cell.to_string().as_bytes());
        if style != 0 {
            attribute(&mut self.out, b"s", itoa::Buffer::new().format(style).as_bytes());
        }
        self.complete(cell, formula)
    }

    /// Writes the rest of a cell whose tag is still open.
    #[inline]
    fn complete(&mut self, cell: Cell, formula: FormulaChange) -> Result<()> {
        let (book, value) = (self.book, self.book.value(cell));
        let is_result = !matches!(formula, FormulaChange::None)
            || book.anchor(cell) != cell && !self.changes.as_values.contains(&book.anchor(cell));
        let is_newer = |error: ErrorValue| error as u8 > ErrorValue::GettingData as u8;
        self.changed = true;
        self.out.extend_from_slice(match value {
            Scalar::Blank | Scalar::Number(_) => b"",
            Scalar::Text(_) if is_result => b" t=\"str\"",
            Scalar::Text(_) => b" t=\"inlineStr\"",
            Scalar::Bool(_) => b" t=\"b\"",
            Scalar::Error(_) => b" t=\"e\"",
        });
        if matches!(formula, FormulaChange::New(shape) if shape.mode == Mode::Dynamic) {
            let cm = self.metadata.spilling(self.draft)?;
            attribute(&mut self.out, b"cm", cm.to_string().as_bytes());
        }
        if let Scalar::Error(error) = *value
            && is_newer(error)
        {
            let vm = self.metadata.rich_error(self.draft, error)?;
            attribute(&mut self.out, b"vm", vm.to_string().as_bytes());
        }
        self.out.push(b'>');
        self.formula(cell, formula)?;
        match value {
            Scalar::Blank => {}
            Scalar::Number(n) if n.fract() == 0.0 && n.abs() < 1e15 => {
                self.value(itoa::Buffer::new().format(*n as i64));
            }
            Scalar::Number(n) => self.value(zmij::Buffer::new().format_finite(*n)),
            Scalar::Bool(b) => self.value(if *b { "1" } else { "0" }),
            Scalar::Error(error) if is_newer(*error) => {
                self.value(ErrorValue::Value.name(Lang::En))
            }
            Scalar::Error(error) => self.value(error.name(Lang::En)),
            Scalar::Text(text)
                if text.len() > LONGEST_TEXT && text.encode_utf16().count() > LONGEST_TEXT =>
            {
                let cause = message!(
                    "a file cannot hold a text of over {LONGEST_TEXT} characters",
                    "un file non può contenere un testo di oltre {LONGEST_TEXT} caratteri"
                );
                return Err(self.refusal(cell, cause));
            }
            Scalar::Text(text) if is_result => self.text(b"v", text),
            Scalar::Text(text) => {
                self.open(b"is>");
                self.text(b"t", text);
                self.close(b"is");
            }
        }
        self.close(b"c");
        Ok(())
    }

    #[inline]
    fn formula(&mut self, cell: Cell, formula: FormulaChange) -> Result<()> {
        let printed;
        let text = match formula {
            FormulaChange::None => return Ok(()),
            FormulaChange::Same(attributes, text) => {
                self.open(b"f");
                attributes_except(&mut self.out, attributes, &[]);
                text
            }
            FormulaChange::Resized(attributes, text, area) => {
                self.open(b"f");
                attributes_except(&mut self.out, attributes, &[b"ref"]);
                attribute(&mut self.out, b"ref", area.to_string().as_bytes());
                text
            }
            FormulaChange::Respelt(attributes, shape) => {
                self.open(b"f");
                attributes_except(&mut self.out, attributes, &[]);
                printed = self.stored(shape, cell)?;
                printed.as_bytes()
            }
            FormulaChange::New(Shape { original: Some(_), .. }) => {
                let cause = message!(
                    "its formula, which foglio cannot read, is stored in a cell that was set",
                    "la sua formula, che foglio non sa leggere, è salvata in una cella che è \
                     stata modificata"
                );
                return Err(self.refusal(cell, cause));
            }
            FormulaChange::New(shape) => {
                self.open(b"f");
                if shape.mode != Mode::Legacy {
                    let area = self.book.filled_by(cell);
                    attribute(&mut self.out, b"t", b"array");
                    attribute(&mut self.out, b"ref", area.to_string().as_bytes());
                }
                printed = self.stored(shape, cell)?;
                printed.as_bytes()
            }
        };
        if text.is_empty() {
            self.out.extend_from_slice(b"/>");
        } else {
            self.out.push(b'>');
            self.out.extend_from_slice(text);
            self.close(b"f");
        }
        Ok(())
    }

    /// A formula's text for the file. One that was typed must be one that Excel loads.
    fn stored(&self, shape: &Shape, cell: Cell) -> Result<String> {
        let refusal = |cause| self.refusal(cell, cause);
        let text = stored::formula(self.book, &shape.expr, cell).map_err(refusal)?;
        if self.changes.is_edited(cell) {
            loadable::check_formula(&shape.expr).map_err(refusal)?;
        }
        Ok(text)
    }

    #[inline]
    fn value(&mut self, text: &str) {
        self.open(b"v>");
        self.out.extend_from_slice(text.as_bytes());
        self.close(b"v");
    }

    fn text(&mut self, element: &[u8], text: &str) {
        self.open(element);
        if text.trim_ascii() != text || text.contains('\n') {
            attribute(&mut self.out, b"xml:space", b"preserve");
        }
        self.out.push(b'>');
        escape(&mut self.out, text);
        self.close(element);
    }

    fn refusal(&self, cell: Cell, cause: Message) -> Error {
        Error::file(cause).about(self.book.directory.address(cell))
    }
}
