//! Whatever a file holds counts against the memory limit while it is read and written.

use foglio::{Limits, Options, Workbook};

use crate::fixture::Parts;

fn within(memory: u64, file: &[u8]) -> foglio::Result<Workbook> {
    let mut limits = Limits::default();
    limits.memory = memory;
    Workbook::from_bytes(file, &Options::new().limits(limits))
}

#[test]
fn each_kind_of_content_is_charged() {
    let text = "x".repeat(30_000);
    let rows = |cell: &str, count| Parts::with_rows(&format!("<row>{cell}</row>").repeat(count));
    let sum = |n| format!("<row><c><f>{n}{}</f></c></row>", "+1".repeat(500));
    let name = |n| format!(r#"<definedName name="n_{n}">1{}</definedName>"#, "+1".repeat(500));
    let strings = format!("<sst>{}</sst>", format!("<si><t>{text}</t></si>").repeat(50));
    let merged = r#"<mergeCell ref="A1"/>"#.repeat(50_000);
    for (what, file) in [
        ("cells", rows("<c><v>1</v></c>", 50_000).zip()),
        ("results", rows(&format!(r#"<c t="str"><v>{text}</v></c>"#), 50).zip()),
        ("texts", rows(&format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#), 50).zip()),
        (
            "strings",
            rows(r#"<c t="s"><v>0</v></c>"#, 1).linking("sharedStrings", "s", &strings).zip(),
        ),
        ("formulas", Parts::with_rows(&(0..50).map(sum).collect::<String>()).zip()),
        ("names", rows("", 1).with_names(&(0..50).map(name).collect::<String>()).zip()),
        ("merged cells", Parts::with_sheet(&merged).zip()),
        (
            "styles",
            rows("", 1).linking("styles", "s", &format!("<a>{}</a>", "<b/>".repeat(50_000))).zip(),
        ),
        ("a CSV", "1,a\n".repeat(20_000).into()),
    ] {
        let error = within(1_000_000, &file).expect_err(what);
        assert!(error.to_string().contains("memory limit"), "{what}: {error}");
        within(20_000_000, &file).expect(what);
    }
}

#[test]
fn one_shared_text_cannot_fill_the_memory_when_it_is_written() {
    let strings = format!("<sst><si><t>{}</t></si></sst>", "x".repeat(30_000));
    let file = Parts::with_rows(&r#"<row><c t="s"><v>0</v></c></row>"#.repeat(100));
    let mut book = within(1_000_000, &file.linking("sharedStrings", "s", &strings).zip()).unwrap();
    assert!(book.to_csv().unwrap_err().to_string().contains("memory limit"));
}
