//! `foglio info`

use std::io::{self, Write};
use std::path::PathBuf;

use foglio::audit::{self, FunctionUse, KeyCells};
use foglio::{Lang, Workbook};
use serde_json::{Value as Json, json};

use super::columns::{Entry, aligned, left, right};
use super::flags::{Common, Edits};
use super::output::{self, Outcome, Status, printable};
use super::words::Pick;

/// The most names, inputs and outputs that are printed for a person, unless all are asked for.
const LISTED: usize = 10;
/// How many functions go on a line.
const FUNCTIONS_A_LINE: usize = 6;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  foglio info workbooks/games.xlsx")]
pub struct Info {
    /// The workbook; - is standard input
    file: PathBuf,
    /// List all the names, inputs and outputs, not only the first ten
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    edits: Edits,
}

type Rows = Vec<Vec<Entry>>;

impl Info {
    pub fn run(self, common: &Common) -> Outcome {
        let mut workbook = self.edits.open(Some(&self.file), common)?;
        let info = audit::info(&mut workbook)?;
        let text = if common.json {
            self.as_json(&info).to_string()
        } else {
            self.as_text(&info, &mut workbook).join("\n")
        };
        writeln!(io::stdout(), "{text}")?;
        output::warn(&workbook);
        Ok(Status::Fine)
    }

    fn as_text(&self, info: &audit::Info, workbook: &mut Workbook) -> Vec<String> {
        let (lang, mut lines) = (workbook.lang(), Vec::new());
        let most = if self.all { usize::MAX } else { LISTED };
        let mut section = |english, italian, mut rows: Rows, most: usize| {
            let more = rows.len().saturating_sub(most);
            if !rows.is_empty() {
                rows.truncate(most);
                lines.push(String::from(lang.pick(english, italian)));
                lines.extend(aligned(&rows).map(|line| format!("  {line}")));
            }
            if more > 0 {
                lines.push(lang.pick(
                    format!("  and {more} more; --all lists them"),
                    format!("  e altri {more}; --all li elenca"),
                ));
            }
        };
        section("Sheets", "Fogli", sheets(info, lang), usize::MAX);
        let names = info.names.iter().map(|name| {
            let scope = name.sheet.as_ref().map_or(String::new(), |sheet| format!("{sheet}!"));
            row([&(scope + &name.name), name.formula.in_lang(lang)])
        });
        section("Names", "Nomi", names.collect(), most);
        let tables = info.tables.iter().map(|t| row([&t.name, &t.address, &t.columns.join(", ")]));
        section("Tables", "Tabelle", tables.collect(), most);
        section("Likely inputs", "Probabili dati", key_cells(&info.inputs, workbook), most);
        section("Likely outputs", "Probabili risultati", key_cells(&info.outputs, workbook), most);
        section("Functions", "Funzioni", functions(&info.functions, lang), usize::MAX);
        let unsupported = functions(&info.unsupported, lang);
        section(
            "Functions that foglio lacks",
            "Funzioni che mancano a foglio",
            unsupported,
            usize::MAX,
        );
        let mut macros = functions(&info.macros, lang);
        if info.has_macros && macros.is_empty() {
            macros.push(row([lang.pick(
                "the file has macros, but no formula calls one",
                "il file ha delle macro, ma nessuna formula le chiama",
            )]));
        }
        section("Macros", "Macro", macros, usize::MAX);
        section("Links", "Collegamenti", info.links.iter().map(|link| row([link])).collect(), most);
        if info.iterates {
            lines.push(
                lang.pick("Cycles are iterated.", "I riferimenti circolari sono iterati.").into(),
            );
        }
        lines
    }

    fn as_json(&self, info: &audit::Info) -> Json {
        let sheets = info.sheets.iter().map(|sheet| {
            json!({ "name": sheet.name, "range": sheet.range.as_deref(),
                "values": sheet.values, "formulas": sheet.formulas })
        });
        let names = info.names.iter().map(|name| {
            json!({ "name": name.name, "sheet": name.sheet, "formula": name.formula.in_lang(Lang::En) })
        });
        let tables = info.tables.iter().map(|table| {
            json!({ "name": table.name, "range": *table.address, "columns": table.columns })
        });
        let key_cells = |list: &[KeyCells]| -> Json {
            let one = |KeyCells { cells, name, label, value, .. }: &KeyCells| {
                json!({ "cell": **cells, "name": name, "label": label,
                    "value": value.as_ref().map(output::json) })
            };
            list.iter().map(one).collect()
        };
        let functions = |list: &[FunctionUse]| -> Json {
            let one = |used: &FunctionUse| json!({ "name": used.name.in_lang(Lang::En), "formulas": used.formulas });
            list.iter().map(one).collect()
        };
        json!({
            "file": self.file.to_string_lossy(), "sheets": sheets.collect::<Json>(),
            "names": names.collect::<Json>(), "tables": tables.collect::<Json>(),
            "inputs": key_cells(&info.inputs), "outputs": key_cells(&info.outputs),
            "functions": functions(&info.functions), "unsupported": functions(&info.unsupported),
            "macros": functions(&info.macros), "has_macros": info.has_macros,
            "links": info.links, "iterates": info.iterates,
        })
    }
}

fn row<const COLUMNS: usize>(texts: [&str; COLUMNS]) -> Vec<Entry> {
    texts.map(|text| left(printable(text))).into()
}

fn sheets(info: &audit::Info, lang: Lang) -> Rows {
    let [values, formulas] = lang.pick(["values", "formulas"], ["valori", "formule"]).map(right);
    let mut rows = vec![vec![Entry::default(), Entry::default(), values, formulas]];
    for sheet in &info.sheets {
        let range = sheet.range.as_ref().map_or("", |range| range.seen_from(&sheet.name));
        let counts = [sheet.values, sheet.formulas].map(|count| right(count.to_string()));
        rows.push(row([&sheet.name, range]).into_iter().chain(counts).collect());
    }
    rows
}

/// Each with what its cell displays, which tells a date or a percentage from a plain number.
fn key_cells(list: &[KeyCells], workbook: &mut Workbook) -> Rows {
    let lang = workbook.lang();
    let line = |KeyCells { cells, name, label, value, .. }: &KeyCells| {
        let shown = value.as_ref().and_then(|_| workbook.cell(cells).ok()?.text(lang));
        let shown: String = shown.unwrap_or_default().trim().chars().take(30).collect();
        row([cells, &shown, name.as_ref().or(label.as_ref()).map_or("", String::as_str)])
    };
    list.iter().map(line).collect()
}

fn functions(list: &[FunctionUse], lang: Lang) -> Rows {
    let entry = |used: &FunctionUse| {
        left(printable(&format!("{} ({})", used.name.in_lang(lang), used.formulas)))
    };
    list.chunks(FUNCTIONS_A_LINE).map(|line| line.iter().map(entry).collect()).collect()
}
