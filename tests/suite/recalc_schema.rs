//! What `recalc` writes is valid against the format's schema wherever its input was. The judge is
//! the Python package openxml-audit, which has the schemas of Microsoft's Open XML SDK.

use std::process::Command;

use crate::common::run;
use crate::fixture::{Folder, Parts, SHEET, assert_fine};
use crate::recalc_peers::public_workbooks;

/// Takes lines of an old file, which may be left out, a tab and a new file. Prints each kind of
/// fault that the new file has in a part where the old one does not.
pub const NEW_FAULTS: &str = "import sys
from openxml_audit import FileFormat, OpenXmlValidator
judge = OpenXmlValidator(file_format=FileFormat.MICROSOFT_365, max_errors=0)
def faults(path):
    found = judge.validate(path).errors if path else []
    return {(e.part_uri, e.description) for e in found if e.severity.value == 'error'}
for line in sys.stdin:
    old, new = line.rstrip('\\n').split('\\t')
    found = faults(new)
    for part, fault in sorted(found and found - faults(old)):
        print(new, part, fault)";

/// A spill, each type of value, an error that needs further parts, and a date.
const EDITS: [&str; 6] = [
    "CA1==\" n \"&SEQUENCE(3,2)",
    "CD1==FILTER(CA1#,0)",
    "CE1==LET(x,CA1#,ROWS(x)>1)",
    "CF1= text ",
    "CG900=2026-01-31",
    "CH900=#N/A",
];

fn new_faults(folder: &Folder, pairs: &str) -> String {
    let mut python = Command::new("python3");
    let ran = run(python.args(["-c", NEW_FAULTS]).current_dir(folder.path("")), pairs);
    assert_fine(&ran);
    ran.out
}

/// Whether the file could be recalculated, which one with a cycle cannot.
fn recalc(folder: &Folder, from: &str, to: &str, edits: &[&str]) -> bool {
    let mut args = vec!["recalc", from, "-o", to];
    args.extend(edits.iter().flat_map(|edit| ["--set", edit]));
    folder.foglio(&args).status == 0
}

#[test]
#[ignore = "needs Python with openxml-audit"]
fn edited_sorted_and_new_files_are_valid() {
    let rows = r#"<row r="2"><c r="A2"><f>CONCAT(A1,1)</f></c></row><row r="1"><c r="A1"><v>1</v></c></row>"#;
    let folder = Folder::with("in.xlsx", Parts::with_rows(rows).zip());
    folder.write("in.csv", "day,share\n2026-01-31,5%\n");
    assert!(recalc(&folder, "in.xlsx", "patched.xlsx", &EDITS));
    assert!(recalc(&folder, "patched.xlsx", "shrunk.xlsx", &["CA1==SEQUENCE(2)"]));
    assert!(recalc(&folder, "in.csv", "new.xlsx", &EDITS));
    let mut book = foglio::Workbook::open(folder.path("in.xlsx")).unwrap();
    book.add_sheet("More").unwrap();
    book.define_name("Twice", "LAMBDA(x,2*x)").unwrap();
    book.enter("More!A1", "=Twice({1,2})").unwrap();
    book.save(folder.path("added.xlsx")).unwrap();
    let pairs = "in.xlsx\tpatched.xlsx\nin.xlsx\tshrunk.xlsx\nin.xlsx\tadded.xlsx\n\tnew.xlsx\n";
    assert_eq!(new_faults(&folder, pairs), "");

    // The judge does notice a fault in a cell.
    let good = Parts::unzip(&folder.read("patched.xlsx"));
    for (old, new) in [(r#"t="str""#, r#"t="text""#), ("</f><v>", "</f><value/><v>")] {
        folder.write("bad.xlsx", good.clone().replacing(SHEET, old, new).zip());
        assert_ne!(new_faults(&folder, "patched.xlsx\tbad.xlsx\n"), "", "{new}");
    }
}

#[test]
#[ignore = "needs FOGLIO_TEST_DATA, and Python with openxml-audit"]
fn edited_public_workbooks_are_as_valid_as_they_were() {
    // The judge is slow, so the few large files are left out.
    let is_small = |path: &std::path::PathBuf| path.metadata().unwrap().len() < 100_000;
    let files = public_workbooks(&["xlsx", "xlsm", "xls", "xlsb", "ods"]);
    let (folder, mut pairs) = (Folder::new(), Vec::new());
    for path in files.into_iter().filter(is_small) {
        let (from, name) = (path.to_str().unwrap(), path.file_name().unwrap().to_str().unwrap());
        let is_patched = name.ends_with(".xlsx") || name.ends_with(".xlsm");
        let to = format!("{}-{name}{}", pairs.len(), if is_patched { "" } else { ".xlsx" });
        if recalc(&folder, from, &to, &EDITS) {
            pairs.push(format!("{}\t{to}\n", if is_patched { from } else { "" }));
        }
    }
    println!("{} files", pairs.len());
    assert!(pairs.len() > 380);
    let faults: String = pairs.chunks(20).map(|some| new_faults(&folder, &some.concat())).collect();
    assert!(faults.is_empty(), "{faults}");
}
