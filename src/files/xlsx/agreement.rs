//! foglio's own .xlsx reader, checked against calamine's.

use std::io::Cursor;
use std::path::Path;

use calamine::{DataRef, Reader, SheetType, Xlsx, XlsxFormulaMetadata};

use crate::Options;
use crate::book::{Book, Mode, Shape};
use crate::files::common_rules::stored_source;
use crate::syntax::{Cell, NameResolver};
use crate::value::{ErrorValue, Lang, Limits, Scalar};

fn agree(ours: &Scalar, theirs: &DataRef) -> bool {
    match (ours, theirs) {
        (Scalar::Blank, DataRef::Empty) => true,
        (Scalar::Blank, DataRef::String(text)) => text.is_empty(),
        (Scalar::Text(a), DataRef::Empty) => a.is_empty(),
        (_, DataRef::Int(n)) => *ours == (*n).into(),
        (_, DataRef::Float(n)) => *ours == (*n).into(),
        (_, DataRef::DateTime(time)) => *ours == time.as_f64().into(),
        (Scalar::Number(_), DataRef::DateTimeIso(_)) => true,
        (Scalar::Text(a), DataRef::String(b)) => a == b,
        (Scalar::Text(a), DataRef::SharedString(b)) => a == b,
        (Scalar::Bool(a), DataRef::Bool(b)) => a == b,
        // A newer error is saved as #VALUE!, with a note that calamine does not read.
        (Scalar::Error(a), DataRef::Error(b)) => {
            let is_newer = *a as u8 > ErrorValue::GettingData as u8;
            b.to_string() == a.to_string() || is_newer && b.to_string() == "#VALUE!"
        }
        _ => false,
    }
}

fn has_formula(book: &Book, at: Cell, text: &str) -> bool {
    let source = stored_source(&book.directory, at, &Limits::DEFAULT);
    let shape = Shape::read(text, source, Mode::Legacy);
    let printed = || book.printer(at, Lang::En).print(&shape.expr).into();
    book.formula(at, Lang::En).as_deref() == Some(&shape.original.clone().unwrap_or_else(printed))
}

/// Adds what differs to `faults`, and tells how many cells there were.
fn compare(path: &Path, faults: &mut Vec<String>) -> usize {
    let bytes = std::fs::read(path).unwrap();
    let (book, _) =
        crate::files::read(&bytes, "", &Default::default(), &Options::new().settings()).unwrap();
    let Ok(mut theirs) = Xlsx::new(Cursor::new(&bytes)) else {
        println!("calamine refuses {}", path.display());
        return 0;
    };
    let mut count = 0;
    let names: Vec<_> = book.own_sheets().map(|sheet| book.directory.sheet_name(sheet)).collect();
    assert_eq!(names, theirs.sheet_names(), "{}", path.display());
    for (info, sheet) in theirs.sheets_metadata().to_vec().into_iter().zip(0..) {
        if info.typ != SheetType::WorkSheet {
            continue;
        }
        let mut fault = |at: Cell, what: String| {
            faults.push(format!("{} {}: {what}", path.display(), book.directory.address(at)));
        };
        let mut unseen: std::collections::BTreeSet<_> =
            book.sheet(sheet).filled_cells(sheet).collect();
        let mut cells = theirs.worksheet_cells_reader(&info.name).unwrap();
        while let Some(cell) = cells.next_cell_with_formula_metadata().unwrap() {
            let at = Cell { sheet, row: cell.pos.0, col: cell.pos.1 as u16 };
            count += usize::from(unseen.remove(&at));
            if !agree(book.value(at), &cell.value) {
                fault(at, format!("{:?}, not {:?}", book.value(at), cell.value));
            }
            let right = match &cell.formula {
                None => book.shape(at).is_none(),
                Some(XlsxFormulaMetadata::Normal { formula }) => {
                    formula.is_empty() || has_formula(&book, at, formula)
                }
                Some(_) => book.shape(at).is_some(),
            };
            if !right {
                fault(at, format!("{:?}, not {:?}", book.formula(at, Lang::En), cell.formula));
            }
        }
        for at in unseen.into_iter().filter(|&at| !book.value(at).is_blank()) {
            fault(at, "calamine has no such cell".into());
        }
    }
    count
}

#[test]
#[ignore = "needs FOGLIO_TEST_DATA"]
fn the_xlsx_reader_agrees_with_calamine_on_every_public_workbook() {
    let inside = |folder: &Path| folder.read_dir().into_iter().flatten().map(|e| e.unwrap().path());
    let data = std::env::var_os("FOGLIO_TEST_DATA").expect("FOGLIO_TEST_DATA is set");
    let files: Vec<_> = inside(&Path::new(&data).join("workbooks"))
        .flat_map(|folder| inside(&folder))
        .filter(|path| path.extension().is_some_and(|end| end == "xlsx" || end == "xlsm"))
        .collect();
    let mut faults = Vec::new();
    let cells: usize = files.iter().map(|path| compare(path, &mut faults)).sum();
    println!("{} files, {cells} cells", files.len());
    assert!(cells > 0 && faults.is_empty(), "\n{}", faults.join("\n"));
}
