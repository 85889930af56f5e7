//! Translates OpenFormula, as in `of:=SUM([.C1:.C3];2)`, into Excel's syntax.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::letter_case::exact_comparison;
use super::reference::{reference, split, unquoted};
use crate::files::draft::{Lost, Rebuilt};
use crate::files::xlsx::cells::address;
use crate::syntax::{Cell, Unreadable, quote_sheet};
use crate::value::{ErrorValue, Lang, message, text};

/// How one workbook's formulas are to be read. The default is OpenDocument's.
#[derive(Default)]
pub struct Dialect {
    /// References in texts are in Excel's syntax.
    pub has_excels_references: bool,
    pub wildcards: bool,
    pub no_regex: bool,
    /// A criterion need match only a part of a cell.
    pub matches_part: bool,
    /// `"a"="A"` is true, as it is in Excel.
    pub ignores_case: bool,
    /// The defined names, folded, each with its new spelling if it has needed one.
    pub names: FxHashMap<String, Option<String>>,
}

/// The inside of a pair of brackets, or of the whole formula.
#[derive(Default)]
struct Frame<'a> {
    /// Empty for brackets that only group.
    function: &'a str,
    arguments: Vec<String>,
    text: String,
    has_union: bool,
    /// Where `text` has signs of comparison, outside any brackets.
    comparison: Option<Range<usize>>,
}

impl Frame<'_> {
    /// The text so far, which is a whole expression.
    fn take_text(&mut self, dialect: &Dialect) -> String {
        let text = std::mem::take(&mut self.text);
        let signs = self.comparison.take().filter(|_| !dialect.ignores_case);
        let exact = |signs: Range<usize>| {
            exact_comparison(&text[..signs.start], &text[signs.clone()], &text[signs.end..])
        };
        signs.and_then(exact).unwrap_or(text)
    }

    fn end_argument(&mut self, dialect: &Dialect) {
        let text = self.take_text(dialect);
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
            _ => Err(message!(
                "foglio does not read formulas in the syntax {namespace}",
                "foglio non legge le formule nella sintassi {namespace}"
            )
            .into()),
        };
        translated.map_err(|cause| Lost { text: body.into(), cause })
    }

    fn expression(&self, mut rest: &str, base: Cell, is_old: bool) -> Result<String, Unreadable> {
        let unbalanced = || {
            Unreadable::from(message!(
                "the formula's brackets or quotes do not pair up",
                "le parentesi o le virgolette della formula non sono appaiate"
            ))
        };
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
                    let name = name.ok_or_else(|| {
                        message!(
                            "the formula has an error that Excel does not",
                            "la formula contiene un errore che Excel non ha"
                        )
                    })?;
                    frame.text += name;
                    after = &rest[name.len()..];
                }
                '{' | '}' => {
                    in_array = c == '{';
                    frame.text.push(c);
                }
                ';' if in_array => frame.text.push(','),
                '|' => frame.text.push(';'),
                ';' => frame.end_argument(self),
                '!' => frame.text.push(' '),
                '=' | '<' | '>' => {
                    let start = frame.comparison.as_ref().map_or(frame.text.len(), |s| s.start);
                    frame.text.push(c);
                    frame.comparison = Some(start..frame.text.len());
                }
                '~' => {
                    frame.has_union = true;
                    frame.text.push(',');
                }
                '(' => outer.push(std::mem::take(&mut frame)),
                ')' => {
                    frame.end_argument(self);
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
                return Err(message!(
                    "the formula is nested too deeply",
                    "la formula ha troppi livelli di annidamento"
                )
                .into());
            }
            rest = after;
        }
        if outer.is_empty() && frame.arguments.is_empty() {
            Ok(frame.take_text(self))
        } else {
            Err(unbalanced())
        }
    }

    /// A number, a truth value or a name.
    fn word(&self, word: &str, outer: &[Frame], frame: &Frame) -> Result<String, Unreadable> {
        let bare = |name: &str| unquoted(name.trim_start_matches('$'));
        let defined = |name: &str| {
            let new_spelling = self.names.get(&text::folded(&bare(name)))?;
            Some(new_spelling.clone().unwrap_or_else(|| bare(name)))
        };
        let binds = |frame: &Frame| {
            let function = frame.function.to_uppercase();
            function.ends_with(".LET") || function.ends_with(".LAMBDA")
        };
        let on_sheet =
            |(sheet, name)| Some(format!("{}!{}", quote_sheet(&bare(sheet)), defined(name)?));
        let is_number = word.starts_with(|c: char| c.is_ascii_digit() || c == '.');
        if is_number || Lang::En.read_bool(word).is_some() {
            Ok(word.into())
        } else if let Some(name) = defined(word) {
            Ok(name)
        } else if address(bare(word).as_bytes()).is_some() {
            Err(message!(
                "the name {word} is spelt like a cell",
                "il nome {word} è scritto come una cella"
            )
            .into())
        } else if outer.iter().chain([frame]).any(binds) {
            Ok(bare(word))
        } else {
            // It may be a database range or the label of a column.
            let unknown =
                || message!("{word} is not a defined name", "{word} non è un nome definito");
            Ok(split(word, '.').and_then(on_sheet).ok_or_else(unknown)?)
        }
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
            names: [("rate".into(), None)].into_iter().collect(),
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
            ("of:=ROUND(2.5)+IF(1)+LOGINV(0.5)", "ROUND(2.5,0)+IF(1,TRUE,FALSE)+LOGINV(0.5,0,1)"),
            (
                "of:=IF([.A1]&1=\"a\";[.A1]<>\"B\";1=\"1\")",
                "IF(EXACT(A1&1,\"a\"),NOT(EXACT(A1,\"B\")),1=\"1\")",
            ),
            ("of:=[.A1]>=\"a\"", "A1>=\"a\""),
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
            let lost = dialect.translate(formula, None).unwrap_err();
            assert!(lost.cause.cause.in_lang(Lang::En).contains(cause), "{formula}");
        }
    }
}
