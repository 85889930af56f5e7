//! CSV files as people save them, and files that are something else.

use std::io::{Cursor, Write};

use foglio::{ErrorKind, Lang, Options, Workbook};

use crate::fixture::{Folder, Parts, assert_refused};

fn open(content: impl AsRef<[u8]>, options: &Options) -> foglio::Result<Workbook> {
    Workbook::open_with(Folder::with("in.csv", content).path("in.csv"), options)
}

/// A range's values as an array constant spells them.
fn cells(content: impl AsRef<[u8]>, range: &str) -> String {
    open(content, &Options::new()).unwrap().get(range).unwrap().to_string()
}

#[test]
fn every_way_of_saving_gives_the_same_cells() {
    let right = "{\"città\",\"note\",\"€\";\"Forlì\",\"a, b; \"\"c\"\"\nd\",1234.5;,,;\"Cantù\",,-0.25;\"Roma\",,}";
    let encodings: [fn(&str) -> Vec<u8>; 7] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
    ];
    let dialects = [
        (",", "1234.5", "-0.25"),
        (",", "\"1,234.50\"", "-.25"),
        (",", "\"1234,5\"", "\"-0,25\""),
        (";", "1234.5", "-0.25"),
        (";", "1.234,50", "-0,25"),
        ("\t", "1234,5", "-0,25"),
        ("\t", "1234.5", "-25%"),
    ];
    for (d, large, small) in dialects {
        let table = format!(
            "città{d}note{d}€\nForlì{d}\"a, b; \"\"c\"\"\nd\"{d}{large}\n\nCantù{d}{d}{small}\nRoma"
        );
        let titled = format!("Sales, by town; 2026\n\n{table}\n\n");
        for (text, range) in
            [(format!("sep={d}\n{table}\n"), "A1:C5"), (table, "A1:C5"), (titled, "A3:C7")]
        {
            for (ending, encode) in ["\n", "\r\n", "\r"]
                .into_iter()
                .flat_map(|ending| encodings.map(|encode| (ending, encode)))
            {
                assert_eq!(cells(encode(&text.replace('\n', ending)), range), right, "{text:?}");
            }
        }
    }
}

#[test]
fn the_delimiter_is_told_from_the_content() {
    for (text, right) in [
        ("1,2\n3,4", "{1,2;3,4}"),
        ("1,5;2,5\n3,5;4,5", "{1.5,2.5;3.5,4.5}"),
        ("1,5; 2,5\n3,5; 4", "{1.5,2.5;3.5,4}"),
        ("a;b\n1,5;2\n3,5\n4,5", r#"{"a","b";1.5,2}"#),
        ("id,tags\n1,a;b\n2,c;d", r#"{"id","tags";1,"a;b"}"#),
        (
            "Rossi, M.;Via Po, 5\nNeri, A.;Via Sile, 1",
            r#"{"Rossi, M.","Via Po, 5";"Neri, A.","Via Sile, 1"}"#,
        ),
        ("a, \"b, c\"\n1, 2", r#"{"a","b, c";1,2}"#),
        ("5\" nail,\"Big\" one\n1,2", r#"{"5"" nail","Big one";1,2}"#),
        ("a, b\n  \n1, c", r#"{"a","b";,}"#),
        ("a|b\n1|2", r#"{"a","b";1,2}"#),
        ("price\n1,5\n2", r#"{"price",;1.5,}"#),
        ("1,50\n2,05", "{1.5,;2.05,}"),
        ("total\n1,234.5", r#"{"total",;1234.5,}"#),
        ("100,200,300\n400,500,600", "{100,200;400,500}"),
        ("PK,ID\n1,2", r#"{"PK","ID";1,2}"#),
        ("\"sep=:\"\r\na:b\r\n1:2\x1a", r#"{"a","b";1,2}"#),
    ] {
        assert_eq!(cells(text, "A1:B2"), right, "{text:?}");
    }
}

#[test]
fn a_field_is_read_as_what_it_spells() {
    for (field, right) in [
        (" 12 ", "12"),
        ("1e3", "1000"),
        ("007", "7"),
        ("7%", "0.07"),
        ("(5)", "-5"),
        ("5-", "-5"),
        ("5.", "5"),
        ("-5.", "-5"),
        ("($5.)", "-5"),
        ("5.%", "0.05"),
        ("１２．５", "12.5"),
        ("\u{2212}5", "-5"),
        ("$1,234.50", "1234.5"),
        ("1\u{a0}234,5 €", "1234.5"),
        ("1'234.5", "1234.5"),
        ("1.234.567", "1234567"),
        ("0,123", "0.123"),
        ("1234,567", "1234.567"),
        ("0.30000000000000004", "0.30000000000000004"),
        ("true", "TRUE"),
        ("#N/A", "#N/A"),
        ("2026-01-31", "46053"),
        ("2026-01-31T12:00:00Z", "46053.5"),
        ("01.02.2026", "46054"),
        ("31/01/2026 06:00", "46053.25"),
        ("1/31/2026", "46053"),
        ("31 Jan 2026", "46053"),
        ("6:00", "0.25"),
        ("'=1+1", "\"=1+1\""),
    ] {
        assert_eq!(cells(format!("x;{field}"), "A1:B1"), format!("{{\"x\",{right}}}"), "{field}");
    }
    for text in [
        "=1+1",
        "+A1",
        "1-2",
        "MARCH1",
        "1.2.3",
        "31.01.",
        "5.-",
        "192.168.100.200",
        "12345678901234567891",
        "inf",
        "NaN",
        "1e999",
        "'tis",
        " a ",
        "-",
        ".",
    ] {
        assert_eq!(
            open(format!("x;{text}"), &Options::new()).unwrap().get("B1").unwrap(),
            text.into()
        );
    }
}

#[test]
fn only_a_true_ambiguity_needs_a_flag() {
    for text in
        ["n\n1,234\n", "n\n\"1,234\"\n5\n", "n;m\n1,234;x\n", "n\tm\n1,234\tx\n", "1,234\n1,234\n"]
    {
        let folder = Folder::with("in.csv", text);
        let read =
            |flags: &[&str]| folder.foglio(&[&["eval", "-f", "in.csv", "A2"], flags].concat());
        assert_refused(&read(&[]), "`1,234` is ambiguous: give --csv-de");
        assert_eq!(
            [".", ","].map(|mark| read(&["--csv-decimal", mark]).out),
            ["1234\n", "1.234\n"]
        );
        assert_eq!(read(&["--lang", "it"]).out, "1,234\n");
    }
    assert_eq!(
        open("1,234", &Options::new().csv_delimiter(',')).unwrap().get("B1").unwrap(),
        234.into()
    );
    assert_eq!(cells("n\n1,234\n2,5", "A2"), "1.234");
    assert_eq!(cells("n,m\n\"1,234\",2.5", "A2"), "1234");
    assert_eq!(cells("1.234;1.234\n2,5;2.5", "A1:B1"), "{1234,1.234}");
    assert_eq!(cells("n,m\n1.234,x", "A2"), "1.234");
}

#[test]
fn the_order_of_dates_is_shown_or_told_or_warned_of() {
    let read = |text, options| {
        let mut book = open(text, &options).unwrap();
        (book.get("A1").unwrap().to_string(), book.warnings().concat().contains("is ambiguous"))
    };
    let (january, february) = ("46024".to_string(), "46054".to_string());
    assert_eq!(read("01/02/2026\n13/02/2026", Options::new()), (february.clone(), false));
    assert_eq!(
        read("01/02/2026\n02/13/2026", Options::new().lang(Lang::It)),
        (january.clone(), false)
    );
    assert_eq!(read("01/02/2026,x", Options::new().csv_day_first(true)), (february.clone(), false));
    assert_eq!(read("01/02/2026,x", Options::new()), (january, true));
    assert_eq!(read("01/02/2026;x", Options::new()), (february.clone(), true));
    assert_eq!(read("01/02/2026,x", Options::new().lang(Lang::It)), (february.clone(), true));
    let british = Options::new().locale("en-GB".parse().unwrap());
    assert_eq!(read("01/02/2026,x", british), (february, true));
    let ran = Folder::with("in.csv", "01/02/2026,x").foglio(&["eval", "-f", "in.csv", "A1"]);
    assert!(ran.err.contains("month first; give --csv-dates dmy"), "{}", ran.err);
}

#[test]
fn an_encoding_is_guessed_aloud_or_told() {
    use encoding_rs::{SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
    for (encoding, text, is_guessed) in [
        (WINDOWS_1252, "£5 off", true),
        (WINDOWS_1252, "perché è già così", true),
        (WINDOWS_1252, "Größe für Müller", true),
        (WINDOWS_1251, "Москва столица России", true),
        (SHIFT_JIS, "東京都のお客さまの名前です", true),
        (WINDOWS_1250, "Łódź", false),
    ] {
        let content = format!("name,n\n{text},1\n");
        let folder = Folder::with("in.csv", encoding.encode(&content).0);
        let read =
            |flags: &[&str]| folder.foglio(&[&["eval", "-f", "in.csv", "A2"], flags].concat());
        let (guessed, told) = (read(&[]), read(&["--csv-encoding", encoding.name()]));
        assert!(guessed.err.contains("a guess; give --csv-encoding"), "{}", guessed.err);
        assert!(!is_guessed || guessed.out.trim() == text, "{}", guessed.out);
        assert_eq!((told.out.trim(), &*told.err), (text, ""));
        assert_refused(&read(&["--csv-encoding", UTF_8.name()]), "damaged");
        assert_refused(&read(&["--csv-encoding", "klingon"]), "no encoding named klingon");
    }
    assert!(open("caffè,1", &Options::new()).unwrap().warnings().is_empty());
}

#[test]
fn formulas_need_their_flag() {
    let formulas = Options::new().csv_formulas(true);
    assert_eq!(open("2,=A1*2\n3,=A2*2", &formulas).unwrap().eval("SUM(B:B)").unwrap(), 10.into());
    let error = open("2,=A1*", &formulas).unwrap_err();
    assert!(error.kind() == ErrorKind::Syntax && error.to_string().contains("B1"));
}

#[test]
fn a_damaged_csv_is_refused() {
    for (content, cause) in [
        (&b"a,b\n1,\"cut"[..], "row 2: a quote is never closed"),
        (b"\xff\xfea\0,\0b", "cut short"),
        (b"\xef\xbb\xbf\r\n", "empty"),
        (&[&[b'\n'; 1 << 20][..], b"1"].concat(), "room for 1048576 rows"),
        (&[&[b','; 1 << 14][..], b"1"].concat(), "16384 fields"),
    ] {
        assert_refused(&Folder::with("in.csv", content).foglio(&["show", "in.csv"]), cause);
    }
}

#[test]
fn the_content_and_not_the_name_tells_the_kind() {
    let xlsx = Parts::with_rows("<row><c/><c><v>2</v></c></row>").zip();
    for (name, content) in [
        ("a.csv", &xlsx[..]),
        ("a.xls", &xlsx),
        ("a.xls", b"x\t2\ny\t3"),
        ("a.xlsx", b"1,2"),
        ("a", b"x;2"),
    ] {
        assert_eq!(
            Folder::with(name, content).foglio(&["eval", "-f", name, "B1"]).out,
            "2\n",
            "{name}"
        );
    }
    assert_eq!(cells("just words\nand more", "A2"), "and more");
}

#[test]
fn what_is_no_spreadsheet_is_named() {
    let compound = |stream| {
        let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
        file.create_stream(stream).unwrap().write_all(b"content").unwrap();
        file.into_inner().into_inner()
    };
    let word = Parts::with_rows("")
        .replacing("_rels/.rels", "xl/workbook", "word/document")
        .with("word/document.xml", "<a/>");
    let open_document = |kind| {
        Parts::default()
            .with("content.xml", "")
            .with("mimetype", format!("application/vnd.oasis.opendocument.{kind}"))
    };
    let spreadsheet_2003 =
        r#"<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"/>"#;
    for (content, what) in [
        (compound("EncryptedPackage"), "encrypted"),
        (
            open_document("spreadsheet").with("META-INF/manifest.xml", "<encryption-data/>").zip(),
            "encrypted",
        ),
        (compound("WordDocument"), "Word"),
        (word.zip(), "Word"),
        (open_document("text").zip(), "OpenDocument text"),
        (Parts::default().with("data.csv", "1,2").zip(), "zip archive"),
        (word.zip()[..200].to_vec(), "cut short"),
        ("\u{feff} <HTML><table><tr><td>1,2</td></tr></table>".into(), "HTML"),
        (spreadsheet_2003.into(), "XML Spreadsheet 2003"),
        ("[\n {\"a\": 1, \"b\": 2}]".into(), "JSON"),
        ("%PDF-1.7\n".into(), "PDF"),
        (b"\x89PNG\r\n\x1a\n".into(), "PNG"),
        (
            (0..4000u32).map(|n| (n.wrapping_mul(2_654_435_761) >> 24) as u8 | 1).collect(),
            "binary data",
        ),
        (vec![0; 100], "binary data"),
        (vec![], "empty"),
    ] {
        for name in ["in.xls", "in.csv"] {
            assert_refused(&Folder::with(name, &content).foglio(&["show", name]), what);
        }
    }
    for prose in [
        "not a spreadsheet",
        "Hello, world\n",
        "Dear Ada, here it is.\nAs you see, it works.\n\nYours, Luigi\n",
    ] {
        assert_refused(
            &Folder::with("in.xlsx", prose).foglio(&["show", "in.xlsx"]),
            "plain text, not a spreadsheet",
        );
    }
}

/// Every short text of the characters that matter is read or refused, under each way of splitting.
#[test]
fn no_mix_of_marks_makes_the_reader_panic() {
    let pieces = [
        "1", "234", ",", ";", ".", "\"", "\n", "\r", " ", "é", "/", ":", "-", "%", "sep=", "e",
        "\u{a0}",
    ];
    let text = |code: usize| {
        (0..4)
            .map(|place| pieces[code / pieces.len().pow(place) % pieces.len()])
            .collect::<String>()
    };
    let plain = Options::new().threads(1).now(46_053.0);
    let split = plain.clone().csv_delimiter(';');
    let is_read = |(code, options)| Workbook::from_bytes(text(code), options).is_ok();
    let tries =
        (0..pieces.len().pow(4)).step_by(3).flat_map(|code| [(code, &plain), (code, &split)]);
    assert!(tries.filter(|&attempt| is_read(attempt)).count() > 10_000);
}
