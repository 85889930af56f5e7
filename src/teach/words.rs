//! Cells and values as a learner reads them: in their language, and never too long.

use crate::calc::Operand;
use crate::syntax::{Area, Cell, SheetId};
use crate::value::format::Format;
use crate::value::{Scalar, date};
use crate::{Lang, Workbook};

/// The most values in a list.
const LISTED: usize = 12;
/// The most rows, and the most columns, in a table.
const TABLE: usize = 9;

#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub workbook: &'a Workbook,
    /// The sheet that goes without saying.
    pub sheet: SheetId,
}

/// A text without line breaks or other control characters.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A text on one line, cut in the middle if too long.
pub fn abridged(text: &str, most: usize) -> String {
    let length = text.chars().count();
    if length <= most {
        return one_line(text);
    }
    let kept = text.chars().take(most * 2 / 3).chain(['…']);
    let kept = kept.chain(text.chars().skip(length - most / 3));
    one_line(&kept.collect::<String>())
}

/// The top left of a range.
pub fn corner(area: Area, rows: usize, cols: usize) -> Area {
    area.part(0..rows.min(area.rows()), 0..cols.min(area.cols()))
}

impl<'a> Words<'a> {
    pub fn lang(self) -> Lang {
        self.workbook.lang()
    }

    /// `B2`, `B2:C5` or `Data!B2`
    pub fn place(self, area: impl Into<Area>) -> String {
        let area = area.into();
        let own = area.sheet == self.sheet;
        abridged(&if own { area.to_string() } else { self.workbook.address(area) }, 100)
    }

    /// A cell's value, unless it could not be calculated.
    pub fn held(self, cell: Cell) -> Option<&'a Scalar> {
        self.workbook.book().done(cell)
    }

    /// As a formula spells it, but with the digits that a cell shows.
    pub fn value(self, value: &Scalar) -> String {
        match value {
            Scalar::Blank => self.lang().pick("empty", "vuota").into(),
            Scalar::Text(_) => abridged(&value.literal(self.lang()), 40),
            _ => value.display(self.lang()),
        }
    }

    fn value_if_any(self, value: Option<&Scalar>) -> String {
        value.map_or("?".into(), |value| self.value(value))
    }

    /// A value in a sentence, where a text could be taken for a number.
    pub fn described(self, value: &Scalar) -> String {
        let lang = self.lang();
        match value {
            Scalar::Blank => lang.pick("an empty value", "un valore vuoto").into(),
            Scalar::Text(text) if text.is_empty() => {
                lang.pick("the empty text \"\"", "il testo vuoto \"\"").into()
            }
            Scalar::Text(_) => {
                format!("{} {}", lang.pick("the text", "il testo"), self.value(value))
            }
            Scalar::Error(_) => {
                format!("{} {}", lang.pick("the error", "l'errore"), self.value(value))
            }
            _ => self.value(value),
        }
    }

    /// A number as a date, with its time if it has one. English puts the year first, so that no
    /// reader takes the day for the month.
    fn date(self, value: &Scalar) -> Option<String> {
        let serial = value.as_number().filter(|serial| *serial >= 1.0)?;
        let day = self.lang().pick("yyyy-mm-dd", "dd\\/mm\\/yyyy");
        let time = if serial.fract() == 0.0 { "" } else { " hh:mm" };
        Format::parse(&format!("{day}{time}"), Lang::En)?
            .apply(value, self.workbook.engine.locale())
    }

    /// The date in a cell whose format shows one, or in which one was typed.
    pub fn date_in(self, cell: Cell) -> Option<String> {
        if self.workbook.holds_date(cell) { self.date(self.held(cell)?) } else { None }
    }

    /// A date in a sentence, with the number that it is.
    pub fn described_date(self, value: &Scalar) -> Option<String> {
        let (date, number) = (self.date(value)?, self.value(value));
        Some(self.lang().pick(
            format!("the date {date} (the number {number})"),
            format!("la data {date} (il numero {number})"),
        ))
    }

    /// A date as it can stand in a formula, where `2026-12-25` would be a subtraction.
    pub fn date_formula(self, value: &Scalar) -> String {
        let Some(serial) =
            value.as_number().filter(|n| n.fract() == 0.0 && self.date(value).is_some())
        else {
            return self.value(value);
        };
        let (year, month, day) = date::civil(serial as i64, self.workbook.book().date1904);
        self.lang()
            .pick(format!("DATE({year},{month},{day})"), format!("DATA({year};{month};{day})"))
    }

    /// `a, b, c`, with `…` for those after the first few.
    pub fn list(self, mut items: impl Iterator<Item = String>) -> String {
        let mut listed: Vec<_> = items.by_ref().take(LISTED).collect();
        if items.next().is_some() {
            listed.push("…".into());
        }
        listed.join(self.lang().pick(", ", "; "))
    }

    /// `{1,2;3,4}`, with `…` after `most` values.
    fn braces<'v>(
        self,
        (rows, cols): (usize, usize),
        most: usize,
        get: impl Fn(usize, usize) -> Option<&'v Scalar>,
    ) -> String {
        let mut text = String::new();
        for place in 0..rows.saturating_mul(cols).min(most + 1) {
            let (row, col) = (place / cols, place % cols);
            text += if place == 0 {
                "{"
            } else if col == 0 {
                ";"
            } else {
                self.lang().pick(",", "\\")
            };
            text += &if place == most { "…".into() } else { self.value_if_any(get(row, col)) };
        }
        text + "}"
    }

    /// Values as they could stand in a formula.
    pub fn operand(self, operand: &Operand) -> Option<String> {
        match operand {
            Operand::One(value) => Some(self.value(value)),
            Operand::Range(area) if area.is_cell() => {
                Some(self.value_if_any(self.held(area.first())))
            }
            Operand::Range(area) => {
                Some(self.braces(operand.size(), 9, |r, c| self.held(area.cell(r, c))))
            }
            Operand::Array(array) => {
                Some(self.braces(operand.size(), 9, |r, c| Some(array.get(r, c))))
            }
            _ => None,
        }
    }

    /// A formula's result, which is abridged less than its steps.
    pub fn result(self, result: &Operand) -> String {
        match result {
            Operand::One(text @ Scalar::Text(_)) => abridged(&text.literal(self.lang()), 1000),
            Operand::Array(array) => self.braces(result.size(), 50, |r, c| Some(array.get(r, c))),
            _ => self.operand(result).unwrap_or_default(),
        }
    }

    /// The ranges of a union, or of an array of ranges.
    pub fn ranges(self, operand: &Operand) -> String {
        let one =
            |item: &Operand| item.area().map(|a| self.place(a)).or_else(|| self.operand(item));
        match operand {
            Operand::Ranges(_, items) => self.list(items.iter().filter_map(one)),
            _ => self.list(operand.areas().unwrap_or(&[]).iter().map(|area| self.place(*area))),
        }
    }

    /// Ends a sentence with a row or a column of values, or announces a table of them.
    pub fn values(
        self,
        (rows, cols): (usize, usize),
        value: impl Fn(usize, usize) -> String,
    ) -> (String, Option<Vec<Vec<String>>>) {
        let lang = self.lang();
        if rows == 1 || cols == 1 {
            let (count, values) = (rows * cols, lang.pick("values", "valori"));
            let list = self.list((0..count).map(|place| value(place / cols, place % cols)));
            let stop = if list.ends_with('…') { "" } else { "." };
            return (format!("{count} {values}: {list}{stop}"), None);
        }
        let text = |r, c| if r == TABLE || c == TABLE { "…".into() } else { value(r, c) };
        let shown = |count: usize| 0..count.min(TABLE + 1);
        let line = |r| shown(cols).map(|c| text(r, c)).collect();
        let size = lang.pick(
            format!("{rows} rows of {cols} values:"),
            format!("{rows} righe di {cols} valori:"),
        );
        (size, Some(shown(rows).map(line).collect()))
    }

    /// Says what is in a cell or a range, which is called `name`.
    pub fn holds(self, name: &str, area: Area) -> (String, Option<Vec<Vec<String>>>) {
        let lang = self.lang();
        let holds = lang.pick("holds", "contiene");
        if !area.is_cell() {
            let shown =
                |cell| self.date_in(cell).unwrap_or_else(|| self.value_if_any(self.held(cell)));
            let (values, table) =
                self.values((area.rows(), area.cols()), |r, c| shown(area.cell(r, c)));
            return (format!("{name} {holds} {values}"), table);
        }
        if self.workbook.holds_date(area.first())
            && let Some(date) = self.held(area.first()).and_then(|value| self.described_date(value))
        {
            return (format!("{name} {holds} {date}."), None);
        }
        let rest = match self.held(area.first()) {
            None => lang.pick("has no value", "non ha un valore").into(),
            Some(Scalar::Blank) => lang.pick("is empty", "è vuota").into(),
            Some(value) => format!("{holds} {}", self.described(value)),
        };
        let shown = self.formatted(area.first()).map(|shown| {
            format!(" ({} {})", lang.pick("shown as", "mostrato come"), abridged(&shown, 40))
        });
        (format!("{name} {rest}{}.", shown.unwrap_or_default()), None)
    }

    /// How a cell's number looks on the sheet, if its format changes it: to a time, say.
    fn formatted(self, cell: Cell) -> Option<String> {
        let value = self.held(cell).filter(|value| value.as_number().is_some())?;
        let view = self.workbook.view(cell);
        if view.number_format() == "General" {
            return None;
        }
        let shown = view.formatted(self.lang())?;
        Some(shown.trim().to_string()).filter(|text| !text.is_empty() && *text != self.value(value))
    }
}
