//! .xls and .xlsb files, made here record by record, and what they have in common with .ods files.

use std::io::{Cursor, Write};
use std::process::Command;

use foglio::{ErrorKind, Limits, Options, Value, Workbook};
use zip::CompressionMethod::Stored;
use zip::write::SimpleFileOptions;

use crate::common::{files_in, foglio, test_data};
use crate::other_formats_ods::{ODS, ods, ods_row};

pub fn open(bytes: &[u8]) -> Workbook {
    Workbook::from_bytes(bytes, &Options::new()).unwrap()
}

/// Each formula gives the value that is spelt beside it.
#[track_caller]
pub fn check(book: &mut Workbook, table: &[(&str, &str)]) {
    for (formula, value) in table {
        assert_eq!(book.eval(formula).unwrap(), Workbook::new().eval(value).unwrap(), "{formula}");
    }
}

pub fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        zip.start_file(*name, SimpleFileOptions::default().compression_method(Stored)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Bytes from pairs of hex digits, `'text` in one byte a character and `"text` in two, `=1.5`
/// for a number, and `0*8` for so many zeros.
fn bytes(spelling: &str) -> Vec<u8> {
    let word = |word: &str| match word.split_at(1) {
        ("'", text) => text.bytes().collect(),
        ("\"", text) => text.bytes().flat_map(|b| [b, 0]).collect(),
        ("=", number) => number.parse::<f64>().unwrap().to_le_bytes().to_vec(),
        ("0", zeros) if zeros.starts_with('*') => vec![0; zeros[1..].parse().unwrap()],
        _ => (0..word.len() / 2)
            .map(|i| u8::from_str_radix(&word[2 * i..][..2], 16).unwrap())
            .collect(),
    };
    spelling.split_whitespace().flat_map(word).collect()
}

fn hex(number: usize, size: usize) -> String {
    number.to_le_bytes()[..size].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Tokens after their length, which takes `size` bytes.
fn sized(tokens: &str, size: usize) -> String {
    format!("{} {tokens}", hex(bytes(tokens).len(), size))
}

type Record = (u16, String);

fn xls_records(records: &[Record]) -> Vec<u8> {
    let record =
        |(kind, data): &Record| bytes(&format!("{} {}", hex((*kind).into(), 2), sized(data, 2)));
    records.iter().flat_map(record).collect()
}

/// The stream of a workbook with the sheets One and Two.
fn xls_stream(version: &str, globals: &[Record], sheets: [&[Record]; 2]) -> Vec<u8> {
    let part = |kind, records: &[Record]| {
        let begin = (0x809, format!("{version} {kind} 0*12"));
        xls_records(&[&[begin], records, &[(0x0a, String::new())]].concat())
    };
    let wide = if version == "0006" { "00" } else { "" };
    let head = |starts: [usize; 2]| {
        let sheet = |start, name| (0x85, format!("{} 0000 03 {wide} '{name}", hex(start, 4)));
        part("0500", &[&[sheet(starts[0], "One"), sheet(starts[1], "Two")], globals].concat())
    };
    let (sheets, first) = (sheets.map(|records| part("1000", records)), head([0, 0]).len());
    [head([first, first + sheets[0].len()]), sheets.concat()].concat()
}

fn compound(stream: &[u8]) -> Vec<u8> {
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook").unwrap().write_all(stream).unwrap();
    file.into_inner().into_inner()
}

fn xls_number(row: usize, col: usize, number: f64) -> Record {
    (0x203, format!("{} {} 0000 ={number}", hex(row, 2), hex(col, 2)))
}

/// Its saved value is 99.
fn xls_formula(row: usize, col: usize, tokens: &str, extra: &str) -> Record {
    (0x06, format!("{} {} 0000 =99 0*6 {} {extra}", hex(row, 2), hex(col, 2), sized(tokens, 2)))
}

fn xls_sample() -> Vec<u8> {
    let name = |name: &str, sheet, tokens: &str| {
        let (length, size) = (hex(name.len(), 1), hex(bytes(tokens).len(), 2));
        (0x18, format!("000000 {length} {size} 0000 {sheet} 0*4 00 '{name} {tokens}"))
    };
    let globals = [
        (0x22, "0100".into()),
        (0xe0, "0000 0a00 0*16".into()),
        // This file, the add-ins with EDATE, and another file.
        (0x1ae, "0200 0104".into()),
        (0x1ae, "0100 013a".into()),
        (0x23, "0*6 05 00 'EDATE 0200 1c17".into()),
        (0x1ae, "0100 0100 00 'x 0300 00 'Far".into()),
        (0x17, "0400 0000 0000 0100  0000 0100 0100  0100 feff feff  0200 0000 0000".into()),
        name("Twice", "0000", "3a 0100 0000 0000 1e 0200 05"),
        (0xfc, "0*8 0100 00 'a  0100 0c 0100 01000000 'b 0*5".into()),
        name("Above", "0200", "3a 0100 ffff 00c0"),
    ];
    let one = [
        (0x208, "0100 0*10 20 010000".into()),
        xls_number(0, 0, 1.0),
        xls_number(1, 0, 2.0),
        xls_number(2, 0, 4.0),
        xls_formula(0, 1, "3a 0000 0000 00c0 19 100000", ""),
        xls_formula(1, 1, "40 0*7 19 100000", "01 0000 01 =3 01 =4"),
        xls_formula(2, 1, "17 03 00 'a\"b 23 01000000 08", ""),
        xls_formula(3, 1, "29 0000 25 0000 0100 00c0 00c0 25 0100 0200 00c0 00c0 0f", ""),
        xls_formula(4, 1, "39 0200 01000000 1e 0000 1e 0100 42 03 ff00", ""),
        xls_formula(5, 1, "1e 6d00 25 0000 0200 00c0 00c0 42 02 5801", ""),
        xls_formula(6, 1, "1e 0100 1e 0200 03 1e 0300 05", ""),
        xls_formula(7, 1, "3a 0300 0000 0000", ""),
        xls_formula(8, 1, "18 02 0*4", ""),
        xls_formula(9, 1, "01 0000 0100", ""),
        xls_formula(0, 2, "01 0000 0200", ""),
        (0x4bc, format!("0000 0100 02 02 0002 {}", sized("4c 0000 fec0 1e 0a00 05", 2))),
        xls_formula(1, 2, "01 0000 0200", ""),
        xls_formula(0, 3, "01 0000 0300", ""),
        (0x221, format!("0000 0100 03 03 0*6 {}", sized("65 0000 0100 00c0 00c0 13", 2))),
        xls_formula(1, 3, "01 0000 0300", ""),
    ];
    let two = [
        xls_number(0, 0, 20.0),
        xls_formula(1, 0, "43 02000000", ""),
        (0xfd, "0200 0000 0000 01000000".into()),
        (0xbd, "0300 0000 0000 06000000 0000 0a000000 0100".into()),
        (0xe5, "0100 0500 0600 0000 0100".into()),
    ];
    xls_stream("0006", &globals, [&one, &two])
}

#[test]
fn xls_formulas_are_rebuilt_whole() {
    let mut book = open(&compound(&xls_sample()));
    let texts = r#"{"=SUM(One:Two!A1)";"=SUM({3,4})";"=""a""""b""&Twice";"=A1:A2 A2:A3";
        "=EDATE(0,1)";"=SUBTOTAL(109,A1:A3)";"=(1+2)*3"}"#;
    check(
        &mut book,
        &[
            ("FORMULATEXT(B1:B7)", texts),
            ("B1:B7", r#"{21;7;"a""b40";2;31;5;9}"#),
            ("C1:D2", "{10,-1;20,-2}"),
            ("FORMULATEXT(C2:D2)", r#"{"=A2*10","{=-A1:A2}"}"#),
            ("Two!A2", "20"),
            ("Two!A3&Two!A4&Two!B4", "\"b12\""),
            ("YEAR(0)&CELL(\"format\",A1)", "\"1904P2\""),
        ],
    );
    assert!(book.warnings().is_empty());
}

#[test]
fn an_xls_formula_that_cannot_be_rebuilt_keeps_its_saved_value_with_a_warning() {
    let mut book = open(&compound(&xls_sample()));
    check(&mut book, &[("B8:B10", "{99;99;99}")]);
    let warnings = book.warnings();
    assert_eq!(warnings.len(), 3);
    for (warning, cause) in warnings.iter().zip(["another file", "token 0x18", "shared formula"]) {
        assert!(warning.contains(cause), "{warning}");
    }

    let sheet = [xls_number(0, 0, 1.0), xls_formula(0, 1, "1e 0100", "")];
    let mut book = open(&compound(&xls_stream("0005", &[(0x42, "e404".into())], [&sheet, &[]])));
    check(&mut book, &[("One!A1:B1", "{1,99}")]);
    assert!(book.warnings()[0].contains("Excel 95"));
}

#[test]
fn an_xls_name_that_is_now_a_cell_is_renamed() {
    let name = (0x18, "000000 07 0300 0*8 00 'Tax2020 1e 1600".into());
    let sheet = [xls_formula(0, 0, "23 01000000", "")];
    let mut book = open(&compound(&xls_stream("0006", &[name], [&sheet, &[]])));
    check(&mut book, &[("A1&FORMULATEXT(A1)", "\"22=_Tax2020\"")]);
    assert!(book.warnings()[0].contains("Tax2020 is _Tax2020"));
}

#[test]
fn an_odd_cell_sinks_no_file() {
    let xls = [
        (0x205, "0*6 63 01".into()),
        (0xfd, "0000 0100 0000 09000000".into()),
        xls_number(0, 2, 4.0),
    ];
    let cells = [(3, "0*8 63".into()), (7, "01000000 0*8".into()), (5, "02000000 0*4 =4".into())];
    let start = [(148, "0*16".into()), (145, String::new()), (0, "0*17".into())];
    let xlsb_sheet = xlsb_records(&[&start[..], &cells, &[(146, String::new())]].concat());
    let ods_cells = r#"<table:table-cell office:value="1,5"/><table:table-cell office:date-value="soon"/>
        <!-- a comment --><table:table-cell office:value="4"/>"#;
    for (file, values) in [
        (compound(&xls_stream("0006", &[], [&xls, &[]])), "{#N/A,#N/A,4}"),
        (xlsb(&xlsb_sheet), "{#N/A,#N/A,4}"),
        (ods_row("", ods_cells, ""), r#"{"1,5","soon",4}"#),
    ] {
        let mut book = open(&file);
        check(&mut book, &[("A1:C1", values)]);
        let warnings = book.warnings();
        assert!(
            matches!(&warnings[..], [a, b] if a.contains("!A1") && b.contains("!B1")),
            "{warnings:?}"
        );
    }
}

fn xlsb_records(records: &[Record]) -> Vec<u8> {
    let number =
        |n: usize| if n < 128 { vec![n as u8] } else { vec![n as u8 | 128, (n >> 7) as u8] };
    let record =
        |(kind, data): &Record| [number((*kind).into()), number(bytes(data).len()), bytes(data)];
    records.iter().flat_map(record).flatten().collect()
}

fn xlsb_sheet() -> Vec<u8> {
    let row = |row, flags| (0, format!("{} 0*7 {flags} 0*5", hex(row, 4)));
    let number = |col, number| (5, format!("{} 0*4 ={number}", hex(col, 4)));
    let formula = |col, tokens, extra| {
        (9, format!("{} 0*4 =99 0000 {} {}", hex(col, 4), sized(tokens, 4), sized(extra, 4)))
    };
    xlsb_records(&[
        (129, String::new()),
        (148, "0*16".into()),
        (145, String::new()),
        row(0, "00"),
        (6, "0*8 01000000 \"n".into()),
        formula(1, "18 19 0000 0100 07000000 0*4 19 100000", ""),
        formula(2, "43 01000000", ""),
        (49, "01000000".into()),
        formula(3, "01 00000000", "03000000"),
        (
            426,
            format!(
                "00000000 01000000 03000000 03000000 00 {} 0*4",
                sized("65 01000000 02000000 00c0 00c0", 4)
            ),
        ),
        row(1, "10"),
        number(0, 2),
        formula(1, "01 01000000", "01000000"),
        (
            427,
            format!("01000000 02000000 01000000 01000000 {} 0*4", sized("4c 00000000 ffff 14", 4)),
        ),
        formula(3, "01 00000000", "03000000"),
        row(2, "00"),
        number(0, 5),
        formula(1, "01 01000000", "01000000"),
        formula(2, "1e 6d00 25 00000000 ffff0f00 0040 0040 42 02 5801", ""),
        (146, String::new()),
        (130, String::new()),
    ])
}

fn xlsb(sheet: &[u8]) -> Vec<u8> {
    let links = |kind, target| {
        format!(
            r#"<Relationships><Relationship Id="a" Type="x/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    // MMULT({2,3},{4;5}), which calamine cannot read.
    let arrays = "01000000 02000000 00 =2 00 =3  02000000 01000000 00 =4 00 =5";
    let product = format!("{} {}", sized("60 0*14 60 0*14 41 a500", 4), sized(arrays, 4));
    let workbook = xlsb_records(&[
        (153, "0*12".into()),
        (156, "0*8 01000000 \"a 03000000 \"One".into()),
        (144, String::new()),
        (39, format!("0*5 ffffffff 03000000 \"Dot {product}")),
        (132, String::new()),
    ]);
    let table = xlsb_records(&[
        (343, "00000000 02000000 0*12 07000000 01000000 0*36 ffffffff 04000000 \"List".into()),
        (347, "0*24 ffffffff 01000000 \"n".into()),
    ]);
    zipped(&[
        ("xl/workbook.bin", &workbook),
        ("xl/_rels/workbook.bin.rels", links("worksheet", "worksheets/one.bin").as_bytes()),
        ("xl/worksheets/one.bin", sheet),
        ("xl/worksheets/_rels/one.bin.rels", links("table", "../list.bin").as_bytes()),
        ("xl/list.bin", &table),
    ])
}

#[test]
fn xlsb_has_tables_spills_and_shared_formulas() {
    let mut book = open(&xlsb(&xlsb_sheet()));
    check(
        &mut book,
        &[
            ("A1:D1", r#"{"n",7,23,2}"#),
            ("B2:B3", "{0.02;0.05}"),
            ("D1#", "{2;5}"),
            ("C3", "5"),
            ("FORMULATEXT(B1:D1)", r#"{"=SUM(List[n])","=Dot","=A2:A3"}"#),
            ("FORMULATEXT(C3)", r#""=SUBTOTAL(109,A:A)""#),
        ],
    );
    assert!(book.warnings().is_empty());
}

#[test]
fn a_small_file_that_would_fill_the_memory_is_refused() {
    let repeated = |rows, cols, cell: &str| {
        ods(format!(
            r#"<table:table table:name="A"><table:table-row table:number-rows-repeated="{rows}">
            <table:table-cell table:number-columns-repeated="{cols}" office:value-type="string">
            <text:p>{cell}</text:p></table:table-cell></table:table-row></table:table>"#
        )
        .as_bytes())
    };
    let corners = [xls_number(0, 0, 1.0), xls_number(65_535, 255, 1.0)];
    let files = [
        repeated(1_000_000, 90, "x"),
        repeated(1000, 1000, r#"<text:s text:c="30000"/>"#),
        compound(&xls_stream("0006", &[], [&corners, &[]])),
    ];
    for file in files {
        let error = Workbook::from_bytes(file, &Options::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    }
    let mut limits = Limits::default();
    limits.cells = 5;
    for file in [compound(&xls_sample()), xlsb(&xlsb_sheet()), ods(ODS.as_bytes())] {
        let error = Workbook::from_bytes(file, &Options::new().limits(limits)).unwrap_err();
        assert!(error.to_string().contains("cells limit"), "{error}");
    }
}

#[test]
fn a_damaged_file_is_read_or_refused_but_never_panics() {
    type Pack = fn(&[u8]) -> Vec<u8>;
    let samples: [(Vec<u8>, Pack); 3] =
        [(xls_sample(), compound), (xlsb_sheet(), xlsb), (ODS.into(), ods)];
    let mut limits = Limits::default();
    limits.cells = 10_000;
    for (sample, pack) in samples {
        let mut refused = 0;
        for place in (0..sample.len()).step_by(3) {
            let mut damaged = sample.clone();
            match place % 8 {
                0 => damaged.truncate(place),
                1..4 => damaged[place] = 0xff,
                bit => damaged[place] ^= 1 << ((place / 8 + bit) % 8),
            }
            match Workbook::from_bytes(pack(&damaged), &Options::new().limits(limits)) {
                Ok(mut book) => _ = book.get("A1:D10"),
                Err(error) => {
                    let is_caught_panic =
                        error.to_string().contains("a record that cannot be read");
                    assert!(!is_caught_panic, "at byte {place}");
                    refused += 1;
                }
            }
        }
        assert!((1..sample.len() / 3).contains(&refused));
    }
}

#[test]
#[ignore = "needs FOGLIO_TEST_DATA"]
fn one_workbook_has_the_same_formulas_in_all_formats() {
    let open =
        |end| Workbook::open(test_data(&format!("workbooks/sheetjs/formula_stress_test.{end}")));
    let (mut xlsx, mut compared) = (open("xlsx").unwrap(), 0);
    let sheets: Vec<_> = xlsx.sheet_names().into_iter().map(String::from).collect();
    for mut other in ["xls", "xlsb"].map(|end| open(end).unwrap()) {
        // Excel for Mac saved them, where character 240 is the apple.
        check(&mut other, &[("UNICODE(CHAR(240))", "63743")]);
        for sheet in &sheets {
            let formulas = format!("TOCOL(FORMULATEXT('{sheet}'!A1:Z200),2)");
            let want = xlsx.eval(&formulas).unwrap();
            assert_eq!(other.eval(&formulas).unwrap(), want, "{sheet}");
            compared += if let Value::Array(rows) = want { rows.len() } else { 0 };
        }
    }
    assert!(compared > 800);
}

#[test]
#[ignore = "needs LibreOffice"]
fn what_libreoffice_converts_still_calculates() {
    let folder = tempfile::tempdir().unwrap();
    let mut book = Workbook::new();
    book.add_sheet("It's two").unwrap();
    book.enter("'It''s two'!A1:A3", "{1;2;4}").unwrap();
    book.define_name("Total", "SUM('It''s two'!$A$1:$A$3)").unwrap();
    let table = [
        ("Total*2^-1%", "7*2^-0.01"),
        ("SUM(('It''s two'!A1,'It''s two'!A3))", "5"),
        ("SUM('It''s two'!A1:A2 'It''s two'!A2:A3)", "2"),
        ("SUM(MMULT({1,2},{3;4}))", "11"),
        ("LEN(\"a\"\"b;\")", "4"),
        ("FLOOR(-7,-2)", "-6"),
        ("ROUND(FDIST(1,2,2)+F.DIST(3,2,2,TRUE),9)", "1.25"),
        ("CHOOSE(2,1,IF(Total>1,EDATE(45000,1),0))", "45031"),
    ];
    for (row, (formula, _)) in (1..).zip(table) {
        book.enter(&format!("Sheet1!A{row}"), &format!("={formula}")).unwrap();
    }
    let (source, out) = (folder.path().join("book.xlsx"), folder.path().join("out"));
    book.save(&source).unwrap();
    for format in ["xls", "ods"] {
        let profile = format!("-env:UserInstallation=file://{}/profile", folder.path().display());
        let mut office = Command::new("soffice");
        office
            .args([&profile, "--headless", "--convert-to", format, "--outdir"])
            .args([&out, &source]);
        assert!(office.output().unwrap().status.success());
    }
    assert_eq!(files_in(&out).len(), 2);
    for file in files_in(&out) {
        let mut book = Workbook::open(&file).unwrap();
        for (row, (_, value)) in (1..).zip(table) {
            check(
                &mut book,
                &[(&format!("A{row}"), value), (&format!("ISFORMULA(A{row})"), "TRUE")],
            );
        }
        assert_eq!(book.warnings(), [""; 0]);
        assert_eq!(foglio(&["verify", file.to_str().unwrap()]).status, 0);
    }
}
