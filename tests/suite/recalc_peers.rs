//! `recalc` on the files of other programs, and other programs on the files of `recalc`.

use std::path::PathBuf;
use std::process::Command;

use serde_json::json;

use crate::common::{files_in, run, test_data};
use crate::fixture::{Folder, Parts, assert_fine};

const FIXED: [&str; 4] = ["--seed", "1", "--now", "2026-01-31T12:00"];

pub fn public_workbooks(extensions: &[&str]) -> Vec<PathBuf> {
    let folders = files_in(&test_data("workbooks")).into_iter().filter(|path| path.is_dir());
    let is_wanted = |path: &PathBuf| {
        path.extension().is_some_and(|e| extensions.iter().any(|wanted| e == *wanted))
    };
    folders.flat_map(|folder| files_in(&folder)).filter(is_wanted).collect()
}

fn recalc(folder: &Folder, from: &str, to: &str) -> crate::common::Ran {
    folder.foglio(&[&["recalc", from, "-o", to], &FIXED[..]].concat())
}

/// What is wrong with the file that `recalc` makes of this one.
fn fault(path: &std::path::Path) -> Option<String> {
    let (folder, from) = (Folder::new(), path.to_str().unwrap());
    let extension = path.extension().unwrap().to_str().unwrap();
    let is_patched = ["xlsx", "xlsm"].contains(&extension);
    let [out, again] = ["out", "again"]
        .map(|name| format!("{name}.{}", if is_patched { extension } else { "xlsx" }));
    let ran = recalc(&folder, from, &out);
    if ran.status != 0 {
        let is_cycle = ran.err.contains("circular reference") && folder.names().is_empty();
        return (is_patched || !is_cycle).then_some(ran.err);
    }
    let new = Parts::unzip(&folder.read(&out));
    let old = if is_patched { Parts::unzip(&std::fs::read(path).unwrap()) } else { new.clone() };
    for part in old.differences(&new) {
        if !part.contains("worksheets/") || roxmltree::Document::parse(&new.text(&part)).is_err() {
            return Some(format!("{part} has changed"));
        }
    }
    let verdict = folder.foglio(&[&["verify", "--json", &out], &FIXED[..]].concat());
    let is_calculated = |difference: &&serde_json::Value| !difference["value"].is_null();
    if let Some(difference) =
        verdict.json()[0]["differences"].as_array().unwrap().iter().find(is_calculated)
    {
        return Some(difference.to_string());
    }
    assert_fine(&recalc(&folder, &out, &again));
    (folder.read(&out) != folder.read(&again)).then(|| "a second recalc changes it".into())
}

#[test]
#[ignore = "needs FOGLIO_TEST_DATA"]
fn public_workbooks_come_back_calculated_and_unharmed() {
    let files = public_workbooks(&["xlsx", "xlsm", "xls", "xlsb", "ods"]);
    let faults: Vec<_> = files
        .iter()
        .filter_map(|path| Some(format!("{}: {}", path.display(), fault(path)?)))
        .collect();
    assert!(files.len() > 400 && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "needs FOGLIO_TEST_DATA"]
fn each_format_reads_the_same_under_any_name() {
    for extension in ["xlsx", "xlsm", "xls", "xlsb", "ods"] {
        let content = std::fs::read(&public_workbooks(&[extension])[0]).unwrap();
        let shown = [extension, "xlsx", "xls", "csv", "dat"].map(|named| {
            let name = format!("book.{named}");
            let ran =
                Folder::with(&name, &content).foglio(&[&["show", &name], &FIXED[..]].concat());
            assert_fine(&ran);
            ran.out
        });
        assert!(shown.iter().all(|out| *out == shown[0]), "{extension}");
    }
}

/// Has LibreOffice save each file's first sheet as a CSV in `csv/`.
fn libreoffice_to_csv(folder: &Folder, names: &[String]) {
    let mut office = Command::new("soffice");
    office.arg(format!("-env:UserInstallation=file://{}", folder.path("profile").display()));
    office.args(["--headless", "--convert-to", "csv", "--outdir", "csv"]).args(names);
    assert_fine(&run(office.current_dir(folder.path("")), ""));
}

#[test]
#[ignore = "needs FOGLIO_TEST_DATA and LibreOffice"]
fn libreoffice_opens_a_sample() {
    let (folder, mut names) = (Folder::new(), Vec::new());
    let is_small = |path: &PathBuf| path.metadata().unwrap().len() < 60_000;
    for path in public_workbooks(&["xlsx"]).into_iter().filter(is_small).step_by(12) {
        let name = format!("{}.xlsx", names.len());
        let sets = ["--set", "CA1==\"mark \"&SEQUENCE(2)", "--set", "CB1=#CALC!"];
        let ran =
            folder.foglio(&[&["recalc", path.to_str().unwrap(), "-o", &name], &sets[..]].concat());
        if ran.status == 0 {
            names.push(name);
        }
    }
    assert!(names.len() >= 20);
    libreoffice_to_csv(&folder, &names);
    for name in names {
        assert!(!folder.read(&format!("csv/{}", name.replace("xlsx", "csv"))).is_empty(), "{name}");
    }
    folder.write("in.csv", "2026-01-31,=A1+1\n\"a \"\"b\"\"\",=LEN(A2)>2\n");
    assert_fine(&folder.foglio(&["recalc", "in.csv", "--csv-formulas", "-o", "new.xlsx"]));
    libreoffice_to_csv(&folder, &["new.xlsx".into()]);
    assert_eq!(
        folder.text("csv/new.csv").replace("2026-02-01", "46054"),
        "2026-01-31,46054\n\"a \"\"b\"\"\",TRUE\n"
    );
}

fn python(folder: &Folder, lines: &str, argument: &str) -> String {
    let ran =
        run(Command::new("python3").args(["-c", lines, argument]).current_dir(folder.path("")), "");
    assert_fine(&ran);
    ran.out
}

#[test]
#[ignore = "needs Python with openpyxl and XlsxWriter"]
fn openpyxl_reads_the_right_values_and_types() {
    let cells = json!([
        4,
        "=A1*2",
        "=A1/8",
        "=\"00\"&7",
        "=A1>3",
        "=1/0",
        "=\"TRUE\"",
        "=\" <è> \"",
        "=DATE(2026,1,31)"
    ]);
    let by_openpyxl = "import json, sys, openpyxl
from openpyxl.worksheet.formula import ArrayFormula
book = openpyxl.Workbook()
book.active.append(json.loads(sys.argv[1]))
book.active['I1'].number_format = 'yyyy-mm-dd'
book.active['J1'] = ArrayFormula('J1:K1', '=A1:B1*10')
book.save('book.xlsx')";
    let by_xlsxwriter = "import json, sys, xlsxwriter
with xlsxwriter.Workbook('book.xlsx') as book:
    sheet = book.add_worksheet()
    sheet.set_column('I:I', 12, book.add_format({'num_format': 'yyyy-mm-dd'}))
    sheet.write_row(0, 0, json.loads(sys.argv[1]))
    sheet.write_dynamic_array_formula('J1', '=A1:B1*10')";
    let read = "import sys, openpyxl
print(ascii([(c.value, c.data_type) for c in openpyxl.load_workbook(sys.argv[1], data_only=True).active[1]]))";
    for write in [by_openpyxl, by_xlsxwriter] {
        let folder = Folder::new();
        python(&folder, write, &cells.to_string());
        assert_fine(&recalc(&folder, "book.xlsx", "book.xlsx"));
        assert_eq!(
            python(&folder, read, "book.xlsx").trim(),
            "[(4, 'n'), (8, 'n'), (0.5, 'n'), ('007', 's'), (True, 'b'), ('#DIV/0!', 'e'), ('TRUE', 's'), \
             (' <\\xe8> ', 's'), (datetime.datetime(2026, 1, 31, 0, 0), 'd'), (40, 'n'), (80, 'n')]"
        );
    }
}
