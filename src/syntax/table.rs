//! Tables, and the structured references to them.

use super::parse::{Attempt, Parser};
use super::{Area, ExprKind, Form, Ref, Sheets, SyntaxError, token};
use crate::value::{Lang, message, suggest, text};

/// A table of a workbook.
#[derive(Clone, Debug)]
pub struct Table {
    pub name: String,
    /// With its header and totals rows.
    pub area: Area,
    pub has_header: bool,
    pub has_totals: bool,
    pub columns: Vec<String>,
}

/// A structured reference, such as `Sales[[#Totals],[Price]]`.
#[derive(Clone, Debug, PartialEq)]
pub struct TableRef {
    pub table: String,
    /// None stands for the data.
    pub rows: Vec<TableRows>,
    /// None, one, or the first and the last.
    pub columns: Vec<String>,
    /// `None` when the table has no such rows.
    pub area: Option<Area>,
}

/// The rows of a table that have a name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TableRows {
    All,
    Headers,
    Data,
    Totals,
    ThisRow,
}

impl TableRows {
    pub fn name(self, lang: Lang) -> &'static str {
        match self {
            Self::All => lang.pick("#All", "#Tutti"),
            Self::Headers => lang.pick("#Headers", "#Intestazioni"),
            Self::Data => lang.pick("#Data", "#Dati"),
            Self::Totals => lang.pick("#Totals", "#Totali"),
            Self::ThisRow => lang.pick("#This Row", "#Questa riga"),
        }
    }

    fn named(name: &str, lang: Lang) -> Option<Self> {
        let all = [Self::All, Self::Headers, Self::Data, Self::Totals, Self::ThisRow];
        all.into_iter().find(|rows| name.trim().eq_ignore_ascii_case(rows.name(lang)))
    }
}

impl Table {
    /// The range that holds some rows and columns. "This row" stands for all the data, of which the
    /// evaluator takes the formula's row.
    fn part(&self, rows: &[TableRows], columns: &[usize]) -> Option<Area> {
        let all = self.area.rows();
        let data = usize::from(self.has_header)..all - usize::from(self.has_totals);
        let span = |rows: &TableRows| match rows {
            TableRows::All => 0..all,
            TableRows::Headers => 0..data.start,
            TableRows::Data | TableRows::ThisRow => data.clone(),
            TableRows::Totals => data.end..all,
        };
        let top = rows.iter().map(|rows| span(rows).start).min().unwrap_or(data.start);
        let end = rows.iter().map(|rows| span(rows).end).max().unwrap_or(data.end);
        let left = columns.iter().copied().min().unwrap_or(0);
        let right = columns.iter().max().map_or(self.area.cols(), |last| last + 1);
        (top < end).then(|| self.area.part(top..end, left..right))
    }
}

impl TableRef {
    pub fn is_this_row(&self) -> bool {
        self.rows == [TableRows::ThisRow]
    }

    /// The same cells as a plain reference, if there are any.
    pub fn as_reference(&self) -> Option<Ref> {
        let (area, moves) = (self.area?, self.is_this_row());
        Some(Ref {
            sheets: Sheets::One(area.sheet),
            form: if moves && area.cols() == 1 { Form::Cell } else { Form::Range },
            rows: if moves { [0; 2] } else { [area.top as i32, area.bottom as i32] },
            cols: [area.left as i16, area.right as i16],
            rows_move: [moves; 2],
            cols_move: [false; 2],
        })
    }
}

impl Parser<'_> {
    /// What follows a table's name, if it has one, in `Sales`, `Sales[Price]`, `[@Price]` or
    /// `Sales[[#Totals],[Price]:[Tax]]`.
    pub fn table(&mut self, start: u32, name: Option<&str>) -> Attempt<ExprKind> {
        let (rows, columns) = self.rows_and_columns()?;
        let Some(table) = self.source.resolver.table(name, self.source.at) else {
            let cause = match name {
                Some(name) => {
                    message!("there is no table named {name}", "non c'è una tabella di nome {name}")
                }
                None => message!("there is no table here", "qui non c'è una tabella"),
            };
            return self.fault(start, cause);
        };
        let places = columns.iter().map(|column| self.column_place(start, table, column));
        let area = table.part(&rows, &places.collect::<Attempt<Vec<_>>>()?);
        Ok(ExprKind::Table(Box::new(TableRef { table: table.name.clone(), rows, columns, area })))
    }

    /// What is named between square brackets, if they come next.
    fn rows_and_columns(&mut self) -> Attempt<(Vec<TableRows>, Vec<String>)> {
        let (mut rows, mut columns, lang) = (Vec::new(), Vec::new(), self.source.lang);
        if !self.rest.starts_with('[') {
            return Ok((rows, columns));
        }
        self.eat('[');
        if self.eat('@') {
            rows.push(TableRows::ThisRow);
        }
        let (is_list, mark) = (self.eat('['), lang.list_mark());
        loop {
            // A column whose name starts with `#` is written `'#`.
            let may_be_rows = self.rest.starts_with('#');
            let label = self.take(token::column_label).unwrap_or_default();
            match TableRows::named(&label, lang) {
                Some(named) if may_be_rows => rows.push(named),
                _ if label.is_empty() => {}
                _ => columns.push(label),
            }
            if !(is_list && self.eat(']') && (self.eat(mark) || self.eat(':')) && self.eat('[')) {
                break;
            }
        }
        if self.eat(']') { Ok((rows, columns)) } else { self.expected("`]`".into()) }
    }

    fn column_place(&self, start: u32, table: &Table, column: &str) -> Attempt<usize> {
        let find = |name: &str| table.columns.iter().position(|c| text::same_name(c, name));
        let place = find(column).or_else(|| find(column.trim()));
        place.filter(|&place| place < table.area.cols()).ok_or_else(|| {
            let name = &table.name;
            let cause =
                message!("{name} has no column {column}", "{name} non ha la colonna {column}");
            // A file's formulas are many, and nobody reads advice on them.
            let known = table.columns.iter().map(String::as_str);
            let help = if self.source.typed { suggest::did_you_mean(column, known) } else { None };
            Box::new(SyntaxError { help, ..self.error(start, cause) })
        })
    }
}
