//! Facts about cells, sheets and the machine.

use crate::book::Mode;
use crate::calc::Influence;
use crate::functions::prelude::*;
use crate::syntax::{Cell, NameResolver, SheetId, column_name};
use crate::value::text;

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

fn question(cx: &Cx, known: &[(&'static str, &str)], asked: &str) -> Res<&'static str> {
    let is_asked = |&&(english, italian): &&(&str, &str)| {
        text::equal(asked, english) || text::equal(asked, cx.locale.lang.pick(english, italian))
    };
    known.iter().find(is_asked).map(|known| known.0).ok_or(ErrorValue::Value)
}

fn needs_machine(cx: &Cx, what: crate::value::Message) -> ErrorValue {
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
        return Err(needs_machine(
            cx,
            message!("the file's name in CELL", "il nome del file in CELLA"),
        ));
    };
    cx.influenced_by(Influence::Machine);
    Ok((folder.join("").display().to_string(), format!("[{}]", name.display())))
}

/// The formula that a cell shows, and where it is written: each cell of `{=...}` shows it.
fn formula_cell(cx: &Cx, cell: Cell) -> Option<(Cell, bool)> {
    let anchor = cx.book.anchor(cell);
    let braces = matches!(cx.book.shape(anchor)?.mode, Mode::Array | Mode::Table(_));
    (braces || anchor == cell).then_some((anchor, braces))
}

/// `fact` of each cell of a range; in a legacy formula, of the first. No value is read, so a
/// formula may ask about its own cell.
fn of_each_cell(cx: &Cx, area: Area, fact: impl Fn(Cell) -> Scalar) -> Res<Array> {
    let (rows, cols) = if cx.arrays { (area.rows(), area.cols()) } else { (1, 1) };
    let end = cx.book.columns(area).iter().map(|column| column.end()).max().unwrap_or(0);
    let stored = rows.min(end.saturating_sub(area.top) as usize + 1);
    Ok(cx.array(stored, cols, |row, col| fact(area.cell(row, col)))?.stretched(rows))
}

/// The sections of a number format, without what is quoted, escaped or only padding.
fn bare_sections(format: &str) -> Vec<String> {
    let (mut sections, mut chars) = (vec![String::new()], format.chars());
    while let Some(c) = chars.next() {
        let kept = match c {
            '"' => chars.by_ref().take_while(|&c| c != '"').filter(|c| "$€£¥(".contains(*c)).last(),
            '\\' => chars.next().filter(|c| "$€£¥(".contains(*c)),
            '_' | '*' => chars.next().and(None),
            // A currency counts as one, and a colour is marked with `!`.
            '[' => match chars.by_ref().take_while(|&c| c != ']').collect::<String>().as_bytes() {
                [b'$', b'-', ..] | [b'<' | b'>' | b'=', ..] => None,
                [b'$', ..] => Some('$'),
                [first, rest @ ..] if rest.iter().all(|b| b == first) => Some(char::from(*first)),
                _ => Some('!'),
            },
            ';' => {
                sections.push(String::new());
                None
            }
            c => Some(c),
        };
        if let Some(section) = sections.last_mut() {
            section.extend(kept.map(|c| c.to_ascii_lowercase()));
        }
    }
    sections
}

/// Lotus 1-2-3's name for a number format, whether it colours negative numbers, and whether it
/// puts positive ones in brackets.
fn format_code(format: &str) -> (String, bool, bool) {
    let sections = bare_sections(format);
    let first = sections[0].replace("general", "");
    let has = |part: &str| first.contains(part);
    let after_point = first.split_once('.').map_or("", |parts| parts.1);
    let decimals = after_point.chars().take_while(|c| "0#?".contains(*c)).count();
    let code = match (has("d"), has("y"), has("h")) {
        (true, true, _) if has("mmm") => "D1".into(),
        (true, true, _) => "D4".into(),
        (true, false, _) if has("mmm") => "D2".into(),
        (true, false, _) => "D5".into(),
        (false, true, _) => "D3".into(),
        (_, _, true) => format!("D{}", if has("/p") { 7 } else { 9 } - u8::from(has("s"))),
        _ if has("/") || has("s") || !first.contains(['0', '#']) => "G".into(),
        _ if has("%") => format!("P{decimals}"),
        _ if has("e+") || has("e-") => format!("S{decimals}"),
        _ if first.contains(['$', '€', '£', '¥']) => format!("C{decimals}"),
        _ if has(",") => format!(",{decimals}"),
        _ => format!("F{decimals}"),
    };
    let (coloured, bracketed) = (sections.get(1).is_some_and(|s| s.contains('!')), has("("));
    (
        code + if coloured { "-" } else { "" } + if bracketed { "()" } else { "" },
        coloured,
        bracketed,
    )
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
        // Excel then takes the cell that was last changed. In a file fresh from a script there is none.
        let own =
            (fact == "filename" && reference.is_none() && !cx.has_saved_result()).then_some(cx.at);
        let Some(cell) = reference.map(Area::first).or(own) else {
            let what = message!("CELL without a reference", "CELLA senza un riferimento");
            return Err(needs_machine(cx, what));
        };
        let (format, sheet) =
            (|| format_code(cx.book.format(cell)), cx.book.directory.sheet_name(cell.sheet));
        Ok(match fact {
            "address" if cell.sheet == cx.at.sheet => {
                format!("${}${}", column_name(cell.col), cell.row + 1).into()
            }
            "address" => {
                let inside = format!("{}{sheet}", file_of(cx)?.1).replace('\'', "''");
                let is_bare = inside.chars().all(|c| c.is_alphanumeric() || "[]._".contains(c));
                let quote = if is_bare { "" } else { "'" };
                format!("{quote}{inside}{quote}!${}${}", column_name(cell.col), cell.row + 1).into()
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
                widths
                    .rfind(|(cols, _)| cols.contains(&cell.col))
                    .map_or(8.0, |found| found.1.into())
                    .into()
            }
            "format" => format().0.into(),
            "color" => usize::from(format().1).into(),
            "parentheses" => usize::from(format().2).into(),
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

#[cfg(test)]
mod tests {
    use super::format_code;

    #[test]
    fn formats_have_the_codes_of_microsofts_table() {
        let table = [
            ("General", "G"),
            ("0", "F0"),
            ("#,##0.00", ",2"),
            ("$#,##0_);($#,##0)", "C0"),
            ("\"$\"#,##0.00_);[Red]\\(\"$\"#,##0.00\\)", "C2-"),
            ("0.00%", "P2"),
            ("0.00E+00", "S2"),
            ("# ??/??", "G"),
            ("m/d/yy h:mm", "D4"),
            ("d-mmm-yy", "D1"),
            ("dd-mmm", "D2"),
            ("mmm-yy", "D3"),
            ("mm/dd", "D5"),
            ("h:mm AM/PM", "D7"),
            ("h:mm:ss AM/PM", "D6"),
            ("h:mm", "D9"),
            ("h:mm:ss", "D8"),
            ("(0.0)", "F1()"),
        ];
        for (format, code) in table {
            assert_eq!(format_code(format).0, code, "{format}");
        }
    }
}
