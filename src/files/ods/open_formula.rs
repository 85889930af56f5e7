//! Translates OpenFormula, as in `of:=SUM([.C1:.C3];2)`, into Excel's syntax.

use rustc_hash::FxHashSet;

use crate::files::draft::{Lost, Rebuilt};
use crate::files::xlsx::cells::address;
use crate::syntax::{Cell, MAX_COLS, MAX_ROWS, Unreadable, column_name, quote_sheet};
use crate::value::{ErrorValue, Lang, text};

/// The functions that match text by a workbook's own rules.
const MATCHERS: &str = "AVERAGEIF AVERAGEIFS COUNTIF COUNTIFS HLOOKUP LOOKUP MATCH MAXIFS MINIFS \
    SEARCH SEARCHB SUMIF SUMIFS VLOOKUP DAVERAGE DCOUNT DCOUNTA DGET DMAX DMIN DPRODUCT DSTDEV \
    DSTDEVP DSUM DVAR DVARP";

/// How one workbook's formulas are to be read. The default is OpenDocument's.
#[derive(Default)]
pub struct Dialect {
    /// Excel saved the file, so references in texts are in its syntax.
    pub is_excels: bool,
    pub wildcards: bool,
    pub no_regex: bool,
    /// A criterion need match only a part of a cell.
    pub matches_part: bool,
    /// The defined names, folded.
    pub names: FxHashSet<String>,
}

/// The inside of a pair of brackets, or of the whole formula.
#[derive(Default)]
struct Frame<'a> {
    /// Empty for brackets that only group.
    function: &'a str,
    arguments: Vec<String>,
    text: String,
    has_union: bool,
}

impl Frame<'_> {
    fn end_argument(&mut self) {
        let text = std::mem::take(&mut self.text);
        // In Excel's syntax a bare union would be two arguments.
        let bracket = std::mem::take(&mut self.has_union) && !self.function.is_empty();
        self.arguments.push(if bracket { format!("({text})") } else { text });
    }
}

/// What is quoted at the start of `text`, with its quotes, and the rest. A quote inside is doubled.
fn quoted(text: &str, quote: char) -> Option<(&str, &str)> {
    let mut end = 0;
    while text[end..].starts_with(quote) {
        end += text[end + 1..].find(quote)? + 2;
    }
    Some(text.split_at(end))
}

fn unquoted(name: &str) -> String {
    let inside = name.strip_prefix('\'').and_then(|name| name.strip_suffix('\''));
    inside.map_or_else(|| name.into(), |inside| inside.replace("''", "'"))
}

/// Splits `text` at its first `mark` that is not in single quotes.
fn split(text: &str, mark: char) -> Option<(&str, &str)> {
    let mut in_quotes = false;
    text.split_once(|c| {
        in_quotes ^= c == '\'';
        c == mark && !in_quotes
    })
}

/// A cell, a row or a column, as it reads from A1 if it read so from `base`.
fn moved(place: &str, base: Cell) -> Option<String> {
    let letters_end = place.rfind(|c: char| c.is_ascii_alphabetic()).map_or(0, |last| last + 1);
    let (col, row) = place.split_at(letters_end);
    let stays = |part: &str| part.is_empty() || part.starts_with('$') || base == Cell::default();
    let mut text = String::from(col);
    if !stays(col) {
        let col = u32::from(address(format!("{col}1").as_bytes())?.col);
        text = column_name(((col + MAX_COLS - u32::from(base.col)) % MAX_COLS) as u16);
    }
    if stays(row) {
        return Some(text + row);
    }
    let row = address(format!("A{row}").as_bytes())?.row;
    Some(format!("{text}{}", (row + MAX_ROWS - base.row) % MAX_ROWS + 1))
}

/// What stands in square brackets, such as `$'My sheet'.$A$1:.B2`.
fn reference(inside: &str, base: Cell) -> Result<String, Unreadable> {
    if inside.contains("#REF!") {
        return Ok("#REF!".into());
    } else if let Some((file, _)) = split(inside, '#') {
        return Err(Unreadable::in_another_file(file));
    }
    let corner = |corner: &str| {
        let (sheet, place) = corner.rsplit_once('.')?;
        Some((unquoted(sheet.trim_start_matches('$')), moved(place, base)?))
    };
    let translated = || {
        let (first, last) = split(inside, ':').map_or((inside, None), |(a, b)| (a, Some(b)));
        let (mut sheets, mut cells) = corner(first)?;
        if let Some(last) = last {
            let (last_sheet, last) = corner(last)?;
            cells = format!("{cells}:{last}");
            if !last_sheet.is_empty() && last_sheet != sheets {
                sheets = format!("{sheets}:{last_sheet}");
            }
        }
        Some(if sheets.is_empty() { cells } else { format!("{}!{cells}", quote_sheet(&sheets)) })
    };
    translated().ok_or_else(|| format!("foglio cannot read the reference [{inside}]").into())
}

impl Dialect {
    /// `base` is the cell that the references of a name are relative to.
    pub fn translate(&self, formula: &str, base: Option<&str>) -> Rebuilt {
        let is_namespace = |(name, _): &(&str, _)| name.bytes().all(|b| b.is_ascii_lowercase());
        let (namespace, body) =
            formula.split_once(':').filter(is_namespace).unwrap_or(("of", formula));
        let body = body.strip_prefix('=').unwrap_or(body);
        let base =
            base.and_then(|base| address(base.rsplit('.').next()?.replace('$', "").as_bytes()));
        let translated = match namespace {
            "msoxl" => Ok(body.into()),
            "of" | "oooc" => self.expression(body, base.unwrap_or_default(), namespace == "oooc"),
            _ => Err(format!("foglio does not read formulas in the syntax {namespace}").into()),
        };
        translated.map_err(|cause| Lost { text: body.into(), cause })
    }

    fn expression(&self, mut rest: &str, base: Cell, is_old: bool) -> Result<String, Unreadable> {
        let unbalanced = || Unreadable::from("the formula's brackets or quotes do not pair up");
        let (mut frame, mut outer, mut in_array) = (Frame::default(), Vec::new(), false);
        while let Some(c) = rest.chars().next() {
            let mut after = &rest[c.len_utf8()..];
            match c {
                '"' => {
                    let text;
                    (text, after) = quoted(rest, '"').ok_or_else(unbalanced)?;
                    frame.text += text;
                }
                '[' => {
                    let inside;
                    (inside, after) = split(after, ']').ok_or_else(unbalanced)?;
                    frame.text += &reference(inside, base)?;
                }
                '#' => {
                    let name =
                        ErrorValue::at_start(rest, Lang::En).map(|error| error.name(Lang::En));
                    let name = name.ok_or("the formula has an error that Excel does not")?;
                    frame.text += name;
                    after = &rest[name.len()..];
                }
                '{' | '}' => {
                    in_array = c == '{';
                    frame.text.push(c);
                }
                ';' if in_array => frame.text.push(','),
                '|' => frame.text.push(';'),
                ';' => frame.end_argument(),
                '!' => frame.text.push(' '),
                '~' => {
                    frame.has_union = true;
                    frame.text.push(',');
                }
                '(' => outer.push(std::mem::take(&mut frame)),
                ')' => {
                    frame.end_argument();
                    let call = self.call(frame.function, frame.arguments, is_old)?;
                    frame = outer.pop().ok_or_else(unbalanced)?;
                    frame.text += &call;
                }
                _ if c.is_whitespace() => {}
                _ if is_in_word(c) => {
                    let mut in_quotes = false;
                    let end = rest.find(|c| {
                        in_quotes ^= c == '\'';
                        !in_quotes && !is_in_word(c)
                    });
                    let word;
                    (word, after) = rest.split_at(end.unwrap_or(rest.len()));
                    if let Some(inside) = after.trim_start().strip_prefix('(') {
                        outer.push(std::mem::replace(
                            &mut frame,
                            Frame { function: word, ..Frame::default() },
                        ));
                        after = inside;
                    } else {
                        frame.text += &self.word(word, &outer, &frame)?;
                    }
                }
                _ => frame.text.push(c),
            }
            if outer.len() > 1000 {
                return Err("the formula is nested too deeply".into());
            }
            rest = after;
        }
        if outer.is_empty() && frame.arguments.is_empty() {
            Ok(frame.text)
        } else {
            Err(unbalanced())
        }
    }

    /// A number, a truth value or a name.
    fn word(&self, word: &str, outer: &[Frame], frame: &Frame) -> Result<String, Unreadable> {
        let bare = |name: &str| unquoted(name.trim_start_matches('$'));
        let is_defined = |name: &str| self.names.contains(&text::folded(&bare(name)));
        let binds = |frame: &Frame| [".LET", ".LAMBDA"].iter().any(|f| frame.function.ends_with(f));
        let is_number = word.starts_with(|c: char| c.is_ascii_digit() || c == '.');
        match split(word, '.') {
            _ if is_number || Lang::En.read_bool(word).is_some() => Ok(word.into()),
            // Excel would take a name such as `Tax2020` for a cell.
            _ if address(bare(word).to_uppercase().as_bytes()).is_some() => {
                Err(format!("the name {word} is spelt like a cell").into())
            }
            _ if is_defined(word) || outer.iter().chain([frame]).any(binds) => Ok(bare(word)),
            Some((sheet, name)) if is_defined(name) => {
                Ok(format!("{}!{}", quote_sheet(&bare(sheet)), bare(name)))
            }
            // It may be a database range or the label of a column.
            _ => Err(format!("{word} is not a defined name").into()),
        }
    }

    fn call(
        &self,
        name: &str,
        mut arguments: Vec<String>,
        is_old: bool,
    ) -> Result<String, Unreadable> {
        let upper = name.to_uppercase();
        let mut cumulative = |name, place| {
            if arguments.len() == place {
                arguments.push("TRUE".into());
            }
            name
        };
        let name = match &*upper {
            "FDIST" if !is_old => cumulative("F.DIST", 3),
            "CHISQDIST" => cumulative("CHISQ.DIST", 2),
            "FINV" if !is_old => "F.INV",
            "CHISQINV" => "CHISQ.INV",
            "CEILING" => "CEILING.MATH",
            "FLOOR" => "FLOOR.MATH",
            "FORMULA" => "FORMULATEXT",
            "SKEWP" => "SKEW.P",
            "LOGNORMDIST" if arguments.len() == 4 => "LOGNORM.DIST",
            "HYPGEOMDIST" if arguments.len() == 5 => "HYPGEOM.DIST",
            "BETADIST" if arguments.len() == 6 => {
                arguments[3..].rotate_right(1);
                "BETA.DIST"
            }
            name => name.trim_start_matches("COM.MICROSOFT.").trim_start_matches("LEGACY."),
        };
        let text = format!("{name}({})", arguments.join(","));
        self.means_otherwise(name, &text, arguments.len())
            .map_or(Ok(text), |cause| Err(cause.into()))
    }

    /// Why a call may not mean what it would in Excel.
    fn means_otherwise(&self, name: &str, call: &str, arguments: usize) -> Option<String> {
        let texts = || call.split('"').skip(1).step_by(2);
        let has = |marks: &str| texts().any(|text| text.contains(|c| marks.contains(c)));
        let rule = match name {
            "INDIRECT" if !self.is_excels && (has(".") || texts().next().is_none()) => {
                "writes a sheet's name in references"
            }
            "ADDRESS" if !self.is_excels && arguments == 5 => "writes a sheet's name in references",
            _ if name.is_empty() || !MATCHERS.split(' ').any(|known| known == name) => return None,
            _ if self.matches_part && !name.starts_with("SEARCH") => "matches parts of cells",
            _ if self.wildcards => return None,
            _ if !self.no_regex && has(".*?+[^$|(\\") => "matches regular expressions",
            _ if has("*?~") => "has no wildcards",
            _ => return None,
        };
        Some(format!("{name} may differ from Excel's, because of how this workbook {rule}"))
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || "_.$'\\".contains(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dialect() -> Dialect {
        Dialect {
            wildcards: true,
            names: ["rate".into()].into_iter().collect(),
            ..Dialect::default()
        }
    }

    #[test]
    fn formulas_come_out_in_excels_syntax() {
        let table = [
            ("of:=SUM([.C1:.C3]; 2.5E+3)", "SUM(C1:C3,2.5E+3)"),
            ("of:=[$'It''s a.b'.$A$1:.B2]", "'It''s a.b'!$A$1:B2"),
            ("of:=SUM([$One.A1:$Two.B2];[.A:.B];[.1:.2])", "SUM(One:Two!A1:B2,A:B,1:2)"),
            ("of:=INDEX([.A1]~[.B1:.B2];1;;2)", "INDEX((A1,B1:B2),1,,2)"),
            ("of:=SUM(([.A1]~[.B1]);[.A1:.B2] ! [.B2:.C3])", "SUM((A1,B1),A1:B2 B2:C3)"),
            ("of:={1;\"a;\"\"|\"|TRUE;#N/A}", "{1,\"a;\"\"|\";TRUE,#N/A}"),
            ("of:=IF(#DIV/0!;[.#REF!];[$#REF!.A1])", "IF(#DIV/0!,#REF!,#REF!)"),
            ("of:=$$Rate*Rate+$'My sheet'.Rate+PI()", "Rate*Rate+'My sheet'!Rate+PI()"),
            ("of:=FDIST(1;2;3)+LEGACY.FDIST(1;2;3)", "F.DIST(1,2,3,TRUE)+FDIST(1,2,3)"),
            ("of:=FLOOR(-1;-2)+COM.MICROSOFT.FLOOR(1;2)", "FLOOR.MATH(-1,-2)+FLOOR(1,2)"),
            ("of:=BETADIST(1;2;3;4;5;FALSE())", "BETA.DIST(1,2,3,FALSE(),4,5)"),
            ("msoxl:=SUM(A1,B1)", "SUM(A1,B1)"),
        ];
        for (formula, excel) in table {
            assert_eq!(dialect().translate(formula, None).as_deref(), Ok(excel));
        }
    }

    #[test]
    fn a_name_is_moved_from_its_base_cell_to_a1() {
        let moved = dialect().translate("[$S.B3]+[$S.$B5]+[$S.D$1]", Some("$S.$C$4"));
        assert_eq!(moved.as_deref(), Ok("S!XFD1048576+S!$B2+S!B$1"));
    }

    #[test]
    fn what_may_mean_something_else_is_lost_with_its_cause() {
        let table = [
            (dialect(), "of:=['file:///x.ods'#$S.A1]", "is in another file"),
            (dialect(), "of:=SUM('Sales')", "not a defined name"),
            (dialect(), "of:=INDIRECT(\"S.A1\")", "sheet's name"),
            (dialect(), "of:=SUM((1)", "pair up"),
            (Dialect::default(), "of:=COUNTIF([.A1:.A3];\"a.*\")", "regular expressions"),
        ];
        for (dialect, formula, cause) in table {
            assert!(
                dialect
                    .translate(formula, None)
                    .unwrap_err()
                    .cause
                    .cause
                    .in_lang(crate::Lang::En)
                    .contains(cause),
                "{formula}"
            );
        }
    }
}
