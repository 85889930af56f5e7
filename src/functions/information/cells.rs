//! Facts about cells, sheets and the machine.

use super::format_code::FormatCode;
use crate::book::{Mode, filled};
use crate::calc::Influence;
use crate::functions::prelude::*;
use crate::syntax::{Cell, NameResolver, SheetId, column_name};
use crate::value::{Message, text};

/// What `CELL` can be asked, in English and in Italian. Every edition knows the English.
const QUESTIONS: [(&str, &str); 12] = [
    ("address", "indirizzo"),
    ("col", "col"),
    ("color", "colore"),
    ("contents", "contenuto"),
    ("filename", "nomefile"),
    ("format", "formato"),
    ("parentheses", "parentesi"),
    ("prefix", "prefisso"),
    ("protect", "proteggi"),
    ("row", "riga"),
    ("type", "tipo"),
    ("width", "larghezza"),
];

const MACHINE_QUESTIONS: [(&str, &str); 7] = [
    ("directory", "directory"),
    ("numfile", "numfile"),
    ("origin", "origine"),
    ("osversion", "versioneos"),
    ("recalc", "ricalcolo"),
    ("release", "versione"),
    ("system", "sistema"),
];

/// The English name of what is asked.
fn question(cx: &Cx, known: &[(&'static str, &str)], asked: &str) -> Res<&'static str> {
    let is_asked = |&&(english, italian): &&(&str, &str)| {
        text::equal(asked, english) || text::equal(asked, cx.locale.lang.pick(english, italian))
    };
    known.iter().find(is_asked).map(|known| known.0).ok_or(ErrorValue::Value)
}

fn needs_machine(cx: &Cx, what: Message) -> ErrorValue {
    cx.influenced_by(Influence::Machine);
    cx.unsupported(message!(
        "{} depends on the machine that the workbook is open on",
        "{} dipende dal computer su cui è aperta la cartella di lavoro",
        what
    ))
}

/// The folder of the workbook's file with a separator at its end, and its name in square brackets.
fn file_of(cx: &Cx) -> Res<(String, String)> {
    let path = cx.book.path.as_deref();
    let Some((folder, name)) = path.and_then(|path| path.parent().zip(path.file_name())) else {
        let what = message!("the file's name in CELL", "il nome del file in CELLA");
        return Err(needs_machine(cx, what));
    };
    cx.influenced_by(Influence::Machine);
    Ok((folder.join("").display().to_string(), format!("[{}]", name.display())))
}

/// Where the formula that a cell shows is written, and whether it is shown in braces. Each cell of
/// `{=...}` shows it, but only the first of a spill.
fn formula_cell(cx: &Cx, cell: Cell) -> Option<(Cell, bool)> {
    let anchor = cx.book.anchor(cell);
    let braces = matches!(cx.book.shape(anchor)?.mode, Mode::Array | Mode::Table(_));
    (braces || anchor == cell).then_some((anchor, braces))
}

/// `fact` of each cell of a range; in a legacy formula, of the first. No value is read, so a
/// formula may ask about its own cell.
fn of_each_cell(cx: &Cx, area: Area, fact: impl Fn(Cell) -> Scalar) -> Res<Array> {
    let (rows, cols) = if cx.arrays { (area.rows(), area.cols()) } else { (1, 1) };
    // One empty row stands for all those below the last stored cell.
    let stored = rows.min(filled(cx.book.columns(area), area).0 + 1);
    Ok(cx.array(stored, cols, |row, col| fact(area.cell(row, col)))?.stretched(rows))
}

fn sheet_number(cx: &Cx, sheet: SheetId) -> Res<usize> {
    cx.book.own_sheets().position(|own| own == sheet).map(|place| place + 1).ok_or(ErrorValue::NA)
}

/// The ranges of a reference. What is no reference is on no sheet.
fn ranges(reference: &Operand) -> Res<&[Area]> {
    match reference {
        Operand::One(value) => value.ok().and(Err(ErrorValue::NA)),
        _ => reference.areas().or(Err(ErrorValue::NA)),
    }
}

functions!(
    /// Whether a cell holds a formula.
    #[name("ISFORMULA", "VAL.FORMULA")]
    #[example("ISFORMULA(D1)", "FALSE")]
    #[arrays(reference)]
    fn isformula(cx: &Cx, reference: Area) -> Res<Array> {
        of_each_cell(cx, reference, |cell| formula_cell(cx, cell).is_some().into())
    }

    /// The formula in a cell, as a text; #N/A if it has none.
    #[name("FORMULATEXT", "TESTO.FORMULA")]
    #[example("FORMULATEXT(D1)", "#N/A")]
    #[arrays(reference)]
    fn formulatext(cx: &Cx, reference: Area) -> Res<Array> {
        let formula = |cell| {
            let (anchor, braces) = formula_cell(cx, cell)?;
            let text = cx.book.formula(anchor, cx.locale.lang)?;
            Some(if braces { format!("{{={text}}}") } else { format!("={text}") })
        };
        of_each_cell(cx, reference, |cell| formula(cell).ok_or(ErrorValue::NA).into())
    }

    /// The number of a sheet, given by a reference or by its name; or of the formula's own.
    #[name("SHEET", "FOGLIO")]
    #[example("SHEET(B2)", "1")]
    fn sheet(cx: &Cx, reference: Option<&Operand>) -> Res<usize> {
        let sheet = match reference {
            None => cx.at.sheet,
            Some(Operand::One(Scalar::Text(name))) => {
                cx.book.directory.sheet(name).ok_or(ErrorValue::NA)?
            }
            Some(reference) => ranges(reference)?[0].sheet,
        };
        sheet_number(cx, sheet)
    }

    /// How many sheets a reference spans, or the workbook has.
    #[name("SHEETS", "FOGLI")]
    #[example("SHEETS()", "1")]
    fn sheets(cx: &Cx, reference: Option<&Operand>) -> Res<usize> {
        let Some(reference) = reference else { return Ok(cx.book.own_sheets().count()) };
        Ok(ranges(reference)?.chunk_by(|a, b| a.sheet == b.sheet).count())
    }

    /// What a link shows: its label, or else its address. foglio follows no link.
    #[name("HYPERLINK", "COLLEG.IPERTESTUALE")]
    #[example("HYPERLINK(\"#A1\",\"Top\")", "\"Top\"")]
    fn hyperlink(_: &Cx, address: Text, label: OrBlank<Scalar>) -> Res<Scalar> {
        Ok(label.0.unwrap_or(address.into()))
    }

    /// A cell's "address", "filename", "row", "col", "contents", "type", "width", "format", "color" or "parentheses".
    #[name("CELL", "CELLA")]
    #[example("CELL(\"address\",B2:C3)", "\"$B$2\"")]
    fn cell(cx: &Cx, fact: Text, reference: Option<Area>) -> Res<Scalar> {
        let fact = question(cx, &QUESTIONS, &fact)?;
        // Without a reference Excel takes the cell that was last changed, which foglio cannot know.
        // But a file that a script has just written has none, and its name is still wanted.
        let cell = match reference {
            Some(reference) => reference.first(),
            None if fact == "filename" && !cx.has_saved_result() => cx.at,
            None => {
                let what = message!("CELL without a reference", "CELLA senza un riferimento");
                return Err(needs_machine(cx, what));
            }
        };
        let sheet = cx.book.directory.sheet_name(cell.sheet);
        let address = || format!("${}${}", column_name(cell.col), cell.row + 1);
        let format = || FormatCode::of(cx.book.format(cell));
        Ok(match fact {
            "address" if cell.sheet == cx.at.sheet => address().into(),
            "address" => {
                let inside = format!("{}{sheet}", file_of(cx)?.1).replace('\'', "''");
                let is_bare = inside.chars().all(|c| c.is_alphanumeric() || "[]._".contains(c));
                let quote = if is_bare { "" } else { "'" };
                format!("{quote}{inside}{quote}!{}", address()).into()
            }
            "filename" => {
                file_of(cx).map(|(folder, name)| format!("{folder}{name}{sheet}"))?.into()
            }
            "row" => (cell.row as usize + 1).into(),
            "col" => (usize::from(cell.col) + 1).into(),
            "contents" => cx.cell(cell).clone(),
            "type" => match cx.cell(cell) {
                Scalar::Blank => "b".into(),
                Scalar::Text(_) => "l".into(),
                _ => "v".into(),
            },
            "width" => {
                let mut widths = cx.book.sheet(cell.sheet).widths.iter();
                let given = widths.rfind(|(cols, _)| cols.contains(&cell.col));
                given.map_or(8.0, |(_, width)| f64::from(*width)).into()
            }
            "format" => format().code.into(),
            "color" => usize::from(format().colours_negatives).into(),
            "parentheses" => usize::from(format().brackets_positives).into(),
            _ => {
                return Err(cx.unsupported(message!(
                    "foglio does not hold a cell's {fact}",
                    "foglio non conserva l'informazione \"{fact}\" di una cella",
                )));
            }
        })
    }

    /// A fact about the machine. foglio tells none: a cell keeps the value that it was saved with.
    #[name("INFO", "AMBIENTE.INFO")]
    #[example("INFO(\"memavail\")", "#N/A")]
    fn info(cx: &Cx, fact: Text) -> Res<Scalar> {
        let retired = ["memavail", "memused", "totmem"].iter().any(|old| text::equal(old, &fact));
        require(!retired, ErrorValue::NA)?;
        let fact = question(cx, &MACHINE_QUESTIONS, &fact)?;
        Err(needs_machine(cx, message!("INFO(\"{fact}\")", "AMBIENTE.INFO(\"{fact}\")")))
    }
);
