//! .xls and .xlsb files hold a formula as tokens in postfix order: `Ptg` in Microsoft's
//! specifications [MS-XLS] and [MS-XLSB]. This turns them back into text.

use super::bytes::Bytes;
use super::function_ids::function;
use super::numbering::Numbering;
use crate::files::draft::{Lost, Rebuilt};
use crate::syntax::{Cell, MAX_COLS, MAX_ROWS, SheetId, column_name, quote_sheet};
use crate::value::{Array, ErrorValue, Lang, Scalar, message, text};

/// A formula's tokens, and the data that follows them.
#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    pub code: Bytes<'a>,
    pub extra: Bytes<'a>,
}

/// Where a formula stands, which decides how its references are stored.
#[derive(Clone, Copy)]
pub enum Place {
    Cell(Cell),
    /// The first cell of a shared formula, whose references are distances.
    Shared(Cell),
    /// A name, whose references are distances too.
    Name(Option<SheetId>),
}

/// Each with how tightly it binds, in the order of their tokens.
const OPERATORS: [(&str, u8); 15] = [
    ("+", 3),
    ("-", 3),
    ("*", 4),
    ("/", 4),
    ("^", 5),
    ("&", 2),
    ("<", 1),
    ("<=", 1),
    ("=", 1),
    (">=", 1),
    (">", 1),
    ("<>", 1),
    (" ", 9),
    (",", UNION),
    (":", 10),
];
const PERCENT: u8 = 6;
const SIGN: u8 = 7;
const UNION: u8 = 8;
const ATOM: u8 = 11;

/// The tokens, by their first byte.
mod ptg {
    pub const FIRST_OPERATOR: u8 = 0x03;
    pub const LAST_OPERATOR: u8 = 0x11;
    pub const PLUS: u8 = 0x12;
    pub const MINUS: u8 = 0x13;
    pub const PERCENT: u8 = 0x14;
    pub const BRACKETS: u8 = 0x15;
    pub const OMITTED: u8 = 0x16;
    pub const TEXT: u8 = 0x17;
    pub const EXTENDED: u8 = 0x18;
    pub const ATTRIBUTE: u8 = 0x19;
    pub const ERROR: u8 = 0x1c;
    pub const BOOL: u8 = 0x1d;
    pub const INTEGER: u8 = 0x1e;
    pub const NUMBER: u8 = 0x1f;
    pub const ARRAY: u8 = 0x20;
    pub const FIXED_CALL: u8 = 0x21;
    pub const COUNTED_CALL: u8 = 0x22;
    pub const NAME: u8 = 0x23;
    pub const CELL: u8 = 0x24;
    pub const RANGE: u8 = 0x25;
    pub const DELETED_CELL: u8 = 0x2a;
    pub const DELETED_RANGE: u8 = 0x2b;
    pub const RELATIVE_CELL: u8 = 0x2c;
    pub const RELATIVE_RANGE: u8 = 0x2d;
    pub const LINKED_NAME: u8 = 0x39;
    pub const SHEETS_CELL: u8 = 0x3a;
    pub const SHEETS_DELETED_CELL: u8 = 0x3c;
    pub const SHEETS_DELETED_RANGE: u8 = 0x3d;
}

impl Numbering {
    pub fn text(&self, Tokens { code, extra }: Tokens, place: Place) -> Rebuilt {
        let mut decoder = Decoder { numbering: self, code, extra, place, stack: Vec::new() };
        let mut steps = 0;
        while let Some(token) = decoder.code.u8() {
            decoder.token(token).ok_or_else(|| {
                Lost::from(message!(
                    "foglio cannot read token {token:#04x} of the formula",
                    "foglio non sa leggere l'elemento {token:#04x} della formula"
                ))
            })?;
            // Joining texts copies them, so this bounds both the time and the memory.
            steps += decoder.stack.last().map_or(0, |top| top.0.len());
            if steps > 1 << 26 {
                return Err(message!("the formula is too long", "la formula è troppo lunga").into());
            }
        }
        match <[_; 1]>::try_from(decoder.stack) {
            Ok([(text, _)]) => Ok(text),
            Err(_) => Err(message!(
                "the formula's tokens are damaged",
                "gli elementi della formula sono danneggiati"
            )
            .into()),
        }
    }
}

/// The error value that both formats mean by a code.
pub fn error(code: u8) -> Option<ErrorValue> {
    let place = [0x00, 0x07, 0x0f, 0x17, 0x1d, 0x24, 0x2a, 0x2b].iter().position(|&c| c == code)?;
    ErrorValue::from_code(place + 1)
}

struct Decoder<'a> {
    numbering: &'a Numbering,
    code: Bytes<'a>,
    extra: Bytes<'a>,
    place: Place,
    /// Texts, each with how tightly its outermost operator binds.
    stack: Vec<(String, u8)>,
}

impl Decoder<'_> {
    fn size(&self, in_xls: usize, in_xlsb: usize) -> usize {
        if self.numbering.is_xlsb { in_xlsb } else { in_xls }
    }

    /// The latest operand, in brackets if it binds less tightly than `least`.
    fn pop(&mut self, least: u8) -> Option<String> {
        let (text, binding) = self.stack.pop()?;
        Some(if binding < least { format!("({text})") } else { text })
    }

    fn token(&mut self, token: u8) -> Option<()> {
        let literal = |value: Scalar| (value.literal(Lang::En), ATOM);
        let next = match token {
            ptg::FIRST_OPERATOR..=ptg::LAST_OPERATOR => {
                let (sign, binding) = OPERATORS[usize::from(token - ptg::FIRST_OPERATOR)];
                // Excel groups a row of unions or intersections either way.
                let right = self.pop(binding + u8::from(binding < UNION))?;
                (self.pop(binding)? + sign + &right, binding)
            }
            ptg::PLUS => (format!("+{}", self.pop(SIGN)?), SIGN),
            ptg::MINUS => (format!("-{}", self.pop(SIGN)?), SIGN),
            ptg::PERCENT => (self.pop(PERCENT)? + "%", PERCENT),
            ptg::BRACKETS => (format!("({})", self.pop(0)?), ATOM),
            ptg::OMITTED => (String::new(), ATOM),
            ptg::TEXT if self.numbering.is_xlsb => {
                literal(self.code.u16().and_then(|length| self.code.utf16(length.into()))?.into())
            }
            ptg::TEXT => literal(self.code.xls_short_text()?.into()),
            ptg::EXTENDED if self.numbering.is_xlsb && self.code.u8()? == 0x19 => {
                (self.table_part()?, ATOM)
            }
            ptg::ATTRIBUTE => match (self.code.u8()?, self.code.u16()?) {
                (0x10, _) => (self.call("SUM", 1)?, ATOM),
                // The rest are jumps and spaces.
                (0x04, jumps) => return self.code.skip(2 * usize::from(jumps) + 2).map(drop),
                _ => return Some(()),
            },
            ptg::ERROR => literal(error(self.code.u8()?)?.into()),
            ptg::BOOL => literal((self.code.u8()? != 0).into()),
            ptg::INTEGER => literal(f64::from(self.code.u16()?).into()),
            ptg::NUMBER => literal(self.code.f64()?.into()),
            // Two more bits tell how the operand is used, which follows from the text too.
            0x20..=0x7f => match token & 0x1f | 0x20 {
                // Excel's notes on the references that follow.
                0x26 => {
                    let count = if self.numbering.is_xlsb {
                        self.extra.u32()?
                    } else {
                        self.extra.u16()?.into()
                    };
                    self.extra.skip(self.size(8, 16).checked_mul(count as usize)?)?;
                    return self.code.skip(6).map(drop);
                }
                0x27 | 0x28 => return self.code.skip(6).map(drop),
                0x29 => return self.code.skip(2).map(drop),
                operand => (self.operand(operand)?, ATOM),
            },
            _ => return None,
        };
        self.stack.push(next);
        Some(())
    }

    fn operand(&mut self, token: u8) -> Option<String> {
        let relative = !matches!(self.place, Place::Cell(_));
        // References come in pairs: an even token for a cell, and the next for a range.
        let is_range = token % 2 == 1;
        match token {
            ptg::ARRAY => self.array(),
            ptg::FIXED_CALL => {
                function(self.code.u16()?).and_then(|(name, count)| self.call(name, count?))
            }
            ptg::COUNTED_CALL => match (
                self.code.u8()? & if self.numbering.is_xlsb { 0xff } else { 0x7f },
                self.code.u16()?,
            ) {
                // Any other function is named by its first argument.
                (count, 0xff) => {
                    let arguments = self.call("", usize::from(count).checked_sub(1)?)?;
                    Some(self.pop(ATOM)? + &arguments)
                }
                (count, id) => self.call(function(id)?.0, count.into()),
            },
            ptg::NAME => self.code.u32().and_then(|number| self.name(number)),
            ptg::CELL | ptg::RANGE => self.cells(is_range, relative),
            ptg::RELATIVE_CELL | ptg::RELATIVE_RANGE => self.cells(is_range, true),
            ptg::DELETED_CELL | ptg::DELETED_RANGE => {
                self.cells(is_range, false).map(|_| "#REF!".into())
            }
            ptg::LINKED_NAME => {
                let (link, number) = (self.span()?.0, self.code.u32()?);
                let link = &self.numbering.links[link];
                if link.is_own {
                    return self.name(number);
                }
                let name = link.names.get((number as usize).checked_sub(1)?)?;
                Some(link.file.map_or_else(|| name.clone(), |file| format!("[{file}]!{name}")))
            }
            ptg::SHEETS_CELL..=ptg::SHEETS_DELETED_RANGE => {
                let (sheets, cells) = (self.span()?.1, self.cells(is_range, relative)?);
                let sheets = sheets.filter(|_| token < ptg::SHEETS_DELETED_CELL);
                Some(sheets.map_or("#REF!".into(), |sheets| sheets + &cells))
            }
            _ => None,
        }
    }

    fn call(&mut self, name: &str, count: usize) -> Option<String> {
        let arguments = self.stack.drain(self.stack.len().checked_sub(count)?..);
        let argument = |(text, binding)| if binding == UNION { format!("({text})") } else { text };
        Some(format!("{name}({})", arguments.map(argument).collect::<Vec<_>>().join(",")))
    }

    /// A link, and what stands before a reference to some of its sheets unless one was deleted.
    fn span(&mut self) -> Option<(usize, Option<String>)> {
        let [place, first, last] = *self.numbering.spans.get(usize::from(self.code.u16()?))?;
        let link = self.numbering.links.get(place as usize)?;
        let sheets = if link.is_own { &self.numbering.sheets } else { &link.sheets };
        let file = link.file.map(|file| format!("[{file}]")).unwrap_or_default();
        let prefix = match (sheets.get(first as usize), sheets.get(last as usize)) {
            (Some(a), Some(_)) if first == last => Some(quote_sheet(&format!("{file}{a}")) + "!"),
            (Some(a), Some(b)) => Some(quote_sheet(&format!("{file}{a}:{b}")) + "!"),
            // A name's `!A1` is on whichever sheet uses it.
            _ if link.is_own && first as u16 == 0xfffe => Some(String::new()),
            _ => None,
        };
        Some((place as usize, prefix))
    }

    fn name(&self, number: u32) -> Option<String> {
        let (name, scope) = self.numbering.names.get((number as usize).checked_sub(1)?)?;
        let here = match self.place {
            Place::Cell(cell) | Place::Shared(cell) => Some(cell.sheet),
            Place::Name(scope) => scope,
        };
        let is_hidden = |sheet| self.numbering.local_names.contains(&(sheet, text::folded(name)));
        match *scope {
            None if here.is_some_and(is_hidden) => None,
            Some(sheet) if here != *scope && !name.starts_with("_xl") => Some(format!(
                "{}!{name}",
                quote_sheet(self.numbering.sheets.get(usize::from(sheet))?)
            )),
            _ => Some(name.clone()),
        }
    }

    /// A cell or a range. With `distances`, the parts without `$` count from the formula's cell.
    fn cells(&mut self, is_range: bool, distances: bool) -> Option<String> {
        let (is_xlsb, corners) = (self.numbering.is_xlsb, 1 + usize::from(is_range));
        let (mut rows, mut cols) = ([0; 2], [0; 2]);
        for row in &mut rows[..corners] {
            *row = if is_xlsb { self.code.u32()? } else { self.code.u16()?.into() };
        }
        for col in &mut cols[..corners] {
            *col = self.code.u16()?;
        }
        let (from, sheet_rows, sheet_cols) = match self.place {
            Place::Cell(at) | Place::Shared(at) if !is_xlsb => (at, 1 << 16, 1 << 8),
            Place::Cell(at) | Place::Shared(at) => (at, MAX_ROWS, MAX_COLS),
            Place::Name(_) => (Cell::default(), MAX_ROWS, MAX_COLS),
        };
        let corner = |corner: usize| {
            let (mut row, mut col) = (rows[corner], u32::from(cols[corner] & 0x3fff));
            let (row_moves, col_moves) = (cols[corner] & 0x8000 != 0, cols[corner] & 0x4000 != 0);
            if row_moves && distances {
                row = from.row.wrapping_add(if is_xlsb { row } else { row as i16 as u32 });
            }
            if col_moves && distances {
                col =
                    u32::from(from.col).wrapping_add(if is_xlsb { col } else { col as i8 as u32 });
            }
            let dollar = |moves| if moves { "" } else { "$" };
            let (row, col) = (row % sheet_rows, col % sheet_cols);
            let col_text = format!("{}{}", dollar(col_moves), column_name(col as u16));
            (col_text, format!("{}{}", dollar(row_moves), row + 1))
        };
        let ((left, top), (right, bottom)) = (corner(0), corner(1));
        Some(match (rows, cols.map(|col| col & 0x3fff)) {
            _ if !is_range => left + &top,
            ([0, 0xf_ffff], _) if !distances || cols[1] & 0x8000 == 0 => format!("{left}:{right}"),
            (_, [0, 0x3fff]) if is_xlsb && (!distances || cols[1] & 0x4000 == 0) => {
                format!("{top}:{bottom}")
            }
            _ => format!("{left}{top}:{right}{bottom}"),
        })
    }

    fn array(&mut self) -> Option<String> {
        self.code.skip(self.size(7, 14))?;
        let (is_xlsb, data) = (self.numbering.is_xlsb, &mut self.extra);
        let (rows, cols) = if is_xlsb {
            (data.u32()? as usize, data.u32()? as usize)
        } else {
            let cols = usize::from(data.u8()?) + 1;
            (usize::from(data.u16()?) + 1, cols)
        };
        let value = |_| {
            Some(match (is_xlsb, data.u8()?) {
                (true, 0) | (false, 1) => data.f64()?.into(),
                (true, 1) => data.u16().and_then(|length| data.utf16(length.into()))?.into(),
                (true, 2) => (data.u8()? != 0).into(),
                (true, 4) => error(data.take(4)?[0])?.into(),
                (false, 2) => data.xls_text()?.into(),
                (false, 4) => (data.take(8)?[0] != 0).into(),
                (false, 0x10) => error(data.take(8)?[0])?.into(),
                _ => return None,
            })
        };
        let values: Vec<Scalar> = (0..rows.checked_mul(cols)?).map(value).collect::<Option<_>>()?;
        (!values.is_empty()).then(|| Array::new(cols, values).literal(Lang::En))
    }

    /// A structured reference.
    fn table_part(&mut self) -> Option<String> {
        let (flags, id) = (self.code.skip(2)?.u16()?, self.code.u32()?);
        let ends = [self.code.u16()?, self.code.u16()?];
        match flags >> 12 & 3 {
            0 => {}
            1 => return Some("#REF!".into()),
            _ => return None,
        }
        let (name, columns) = self.numbering.tables.get(&id)?;
        let items = ["[#All]", "[#Headers]", "[#Data]", "[#Totals]", "[#This Row]"];
        let items = items.iter().zip(2..).filter(|(_, bit)| flags >> bit & 1 == 1);
        let mut parts: Vec<_> = items.map(|(item, _)| item.to_string()).collect();
        let column = |&end: &u16| {
            let escape = |c| "[]#'@".contains(c).then_some('\'').into_iter().chain([c]);
            let name: String = columns.get(usize::from(end))?.chars().flat_map(escape).collect();
            Some(format!("[{name}]"))
        };
        let ends = ends.get(..usize::from(flags & 3))?.iter().map(column);
        let ends = ends.collect::<Option<Vec<_>>>()?;
        if !ends.is_empty() {
            parts.push(ends.join(":"));
        }
        Some(format!("{name}[{}]", parts.join(",")))
    }
}
