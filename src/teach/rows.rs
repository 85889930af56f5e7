//! A table of scenarios: a heading for each column, and a trial in each row.

use crate::book::Book;
use crate::files::{FormatKind, FormatKinds, Remark, WarningKind};
use crate::syntax::{Area, Cell, NameResolver, column_name};
use crate::value::{Lang, Scalar, date, message, suggest, text};
use crate::{Error, Remedy, Result, Workbook};

/// The headings are looked for in so many filled rows, since a title or notes may come first.
const MOST_ROWS_ABOVE: usize = 30;

pub struct InputRows {
    table: Book,
    kinds: FormatKinds,
    /// The rows under the headings that are not empty.
    rows: Vec<u32>,
    pub columns: Vec<InputColumn>,
    /// The days to add to the table's dates, if only one of it and the model counts from 1904.
    date_shift: f64,
}

pub struct InputColumn {
    pub heading: String,
    /// Where the heading is.
    at: Cell,
    /// The reference that takes its values, and where that is. Without one it only passes through.
    pub target: Option<(String, Area)>,
}

impl InputRows {
    /// Reads the selected sheet of `table`. `map` pairs headings with references in `model`.
    pub fn new(
        model: &mut Workbook,
        mut table: Workbook,
        map: &[(String, String)],
    ) -> Result<Self> {
        table.calculate_all()?;
        let (sheet, table) = (table.sheet, table.engine.book);
        let mut filled: Vec<_> = table.sheet(sheet).filled_cells(sheet).map(|c| c.row).collect();
        filled.sort_unstable();
        filled.dedup();
        let used = table
            .sheet(sheet)
            .used(sheet)
            .ok_or_else(|| Error::argument(message!("the table is empty", "la tabella è vuota")))?;
        let line = |row: u32| Area { top: row, bottom: row, ..used };
        // The header is the row that names the most inputs. That also finds it above rows of texts,
        // where the rule for a CSV file's table, which goes by looks alone, may not.
        let likeness = |&(_, &row): &(usize, &u32)| {
            let headings: Vec<_> = line(row).cells().filter_map(|c| heading(&table, c)).collect();
            let inputs = headings.iter().filter(|text| reference_of(text, map, model).is_some());
            (inputs.count(), headings.len(), std::cmp::Reverse(row))
        };
        let candidates = filled.iter().enumerate().take(MOST_ROWS_ABOVE);
        let place = candidates.max_by_key(likeness).map_or(0, |(place, _)| place);
        let (headings, rows) = (line(filled[place]), filled.split_off(place + 1));

        let systems = i8::from(table.date1904) - i8::from(model.book().date1904);
        let date_shift = f64::from(systems) * date::TO_1904 as f64;
        let mut input_rows =
            Self { kinds: FormatKinds::new(&table), table, rows, columns: Vec::new(), date_shift };
        headings.cells().try_for_each(|at| input_rows.add_column(at))?;
        input_rows.check_headings(map, model)?;
        input_rows.columns.iter_mut().try_for_each(|column| column.find_target(map, model))?;
        if input_rows.rows.is_empty() {
            return Err(Error::argument(message!(
                "the table has no rows under its headings",
                "la tabella non ha righe sotto le intestazioni"
            )));
        }
        Ok(input_rows)
    }

    /// A column with values but no heading is named by its letter.
    fn add_column(&mut self, at: Cell) -> Result<()> {
        let is_filled = |&row: &u32| !self.table.value(Cell { row, ..at }).is_blank();
        let heading = match heading(&self.table, at) {
            Some(heading) => heading,
            None if self.rows.iter().any(is_filled) => format!("({})", column_name(at.col)),
            None => return Ok(()),
        };
        if let Some(first) = self.column(&heading).map(|column| column.at) {
            return Err(Error::argument(message!(
                "{first} and {at} have the same heading, {heading}",
                "{first} e {at} hanno la stessa intestazione, {heading}"
            )));
        }
        self.columns.push(InputColumn { heading, at, target: None });
        Ok(())
    }

    fn column(&self, heading: &str) -> Option<&InputColumn> {
        self.columns.iter().find(|column| text::same_name(&column.heading, heading.trim()))
    }

    /// Each heading in the map must be there, and some column must be an input.
    fn check_headings(&self, map: &[(String, String)], model: &Workbook) -> Result<()> {
        let headings = || self.columns.iter().map(|column| column.heading.as_str());
        let listed = headings().take(20).collect::<Vec<_>>().join(", ");
        for (place, (wanted, _)) in map.iter().enumerate() {
            if map[..place].iter().any(|(other, _)| text::same_name(other.trim(), wanted.trim())) {
                return Err(Error::argument(message!(
                    "the column {wanted} is given two places",
                    "alla colonna {wanted} sono assegnati due posti"
                )));
            } else if self.column(wanted).is_none() {
                let hint = suggest::did_you_mean(wanted, headings())
                    .unwrap_or_else(|| message!("it has {listed}", "ha {listed}"));
                return Err(Error::argument(message!(
                    "the table has no column {wanted}; {}",
                    "la tabella non ha una colonna {wanted}; {}",
                    hint
                )));
            }
        }
        if headings().all(|heading| reference_of(heading, map, model).is_none()) {
            let cause = message!(
                "none of the headings ({listed}) is a defined name: say which cell a column goes in",
                "nessuna delle intestazioni ({listed}) è un nome definito: indica in quale cella va una colonna"
            );
            return Err(Error::argument(cause).with_remedy(Remedy::MapColumns));
        }
        Ok(())
    }

    pub fn count(&self) -> u64 {
        self.rows.len() as u64
    }

    /// A trial's row as its user counts it, from 1.
    pub fn row_number(&self, trial: u64) -> u32 {
        self.rows[trial as usize] + 1
    }

    fn cell(&self, trial: u64, column: &InputColumn) -> Cell {
        Cell { row: self.rows[trial as usize], ..column.at }
    }

    pub fn value(&self, trial: u64, column: &InputColumn) -> Scalar {
        let cell = self.cell(trial, column);
        let (value, kind) = (self.table.value(cell), self.kinds.of(&self.table, cell));
        match *value {
            // The zeros in front of a code such as 00123 are part of it.
            Scalar::Number(n)
                if column.target.is_none()
                    && n.fract() == 0.0
                    && let FormatKind::Digits(width) = kind =>
            {
                format!("{n:0width$}", width = width.min(255)).into()
            }
            Scalar::Number(n) if self.date_shift != 0.0 && kind.is_date() => {
                Scalar::number(n + self.date_shift)
            }
            _ => value.clone(),
        }
    }

    /// The number format of a column's first number.
    pub fn format(&self, column: &InputColumn) -> &str {
        let mut cells = (0..self.count()).map(|trial| self.cell(trial, column));
        let number = cells.find(|&cell| self.table.value(cell).as_number().is_some());
        number.map_or("General", |cell| self.table.format(cell))
    }
}

impl InputColumn {
    /// Finds the cells of the model that take this column's values, if it is an input.
    fn find_target(&mut self, map: &[(String, String)], model: &mut Workbook) -> Result<()> {
        let heading = &self.heading;
        let Some(reference) = reference_of(heading, map, model) else { return Ok(()) };
        let about_column =
            |error: Error| error.about(message!("column {heading}", "colonna {heading}"));
        let area = model.locate(&reference).map_err(about_column)?;
        let (address, is_by_name) = (model.address(area), mapped(heading, map).is_none());
        // A heading may have a name's spelling by chance, and must not wipe out a part of the model.
        if is_by_name && !area.is_cell() {
            let cause = message!(
                "the heading {heading} is the name of a whole range, {address}: change the heading, or say where the column goes",
                "l'intestazione {heading} è il nome di un intero intervallo, {address}: cambiala, o indica dove va la colonna"
            );
            return Err(Error::argument(cause).with_remedy(Remedy::MapColumns));
        } else if is_by_name && model.book().shape(area.first()).is_some() {
            let message = message!(
                "the column {heading} replaces the formula in {address}, which has that name",
                "la colonna {heading} sostituisce la formula in {address}, che ha quel nome"
            );
            model.remark(Remark::on_cell(WarningKind::Guessed, area.first(), message));
        }
        self.target = Some((reference, area));
        Ok(())
    }
}

fn heading(table: &Book, cell: Cell) -> Option<String> {
    Some(table.value(cell).display(Lang::En).trim().to_string()).filter(|text| !text.is_empty())
}

fn mapped<'a>(heading: &str, map: &'a [(String, String)]) -> Option<&'a str> {
    let pair = map.iter().find(|(wanted, _)| text::same_name(wanted.trim(), heading));
    pair.map(|(_, reference)| reference.as_str())
}

/// Where a column goes: as the map says, or else to the defined name that heads it.
fn reference_of(heading: &str, map: &[(String, String)], model: &Workbook) -> Option<String> {
    let is_name = || model.book().directory.name(model.sheet, heading).is_some();
    mapped(heading, map).or_else(|| is_name().then_some(heading)).map(String::from)
}
