//! Locales as the library and the command offer them, and the settings of a file that bear on text.
//! What each locale reads and writes is in `tests/formulas/regions.txt`.

use foglio::{ErrorKind, Lang, Locale, Options, Workbook};

use crate::common::foglio;
use crate::fixture::Parts;

#[test]
fn a_locale_parses_from_its_name() {
    let names: Vec<_> = Locale::ALL.iter().map(Locale::to_string).collect();
    assert_eq!(names, ["en-US", "en-GB", "it", "de", "fr", "es", "pt-BR"]);
    for locale in Locale::ALL {
        assert_eq!(locale.name().to_uppercase().parse::<Locale>().unwrap(), *locale);
    }
    let error = "nl".parse::<Locale>().unwrap_err();
    assert!(error.kind() == ErrorKind::Argument && error.to_string().contains("pt-BR"));
}

#[test]
fn the_language_spells_formulas_and_the_locale_reads_text() {
    let options = Options::new().locale(Locale::EnUs).lang(Lang::It);
    let value = Workbook::new_with(&options).eval(r#"SOMMA(0,5;"1.25")&" "&VERO"#).unwrap();
    assert_eq!(value.to_string(), "1.75 VERO");
    assert_eq!(foglio(&["eval", "--locale", "PT-br", "DOLLAR(2.5)"]).out, "R$ 2,50\n");
    assert_eq!(foglio(&["eval", "--locale", "nl", "1"]).status, 2);
}

#[test]
fn a_cell_with_the_systems_date_format_follows_the_locale() {
    let mut file = rust_xlsxwriter::Workbook::new();
    let format = rust_xlsxwriter::Format::new().set_num_format_index(22);
    file.add_worksheet().write_with_format(0, 0, 45000.75, &format).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("date.xlsx");
    file.save(&path).unwrap();
    for (locale, shown) in [("en-US", "3/15/2023 18:00"), ("de", "15.03.2023 18:00")] {
        let out = foglio(&["show", path.to_str().unwrap(), "--locale", locale]).out;
        assert!(out.contains(shown), "{out}");
    }
}

/// An empty workbook of a compatibility version.
fn of_version(version: u32) -> Workbook {
    let extension = format!(
        r#"<extLst><ext uri="{{D14903EA-33C4-47F7-8F05-3474C54BE107}}" xmlns:v="v"><v:version setVersion="{version}"/></ext></extLst></workbook>"#
    );
    Parts::with_rows("").replacing("xl/workbook.xml", "</workbook>", &extension).open()
}

#[test]
fn an_emoji_counts_as_the_compatibility_version_says() {
    let mut books = [of_version(1), of_version(2)];
    for (formula, results) in [
        (r#"LEN("a🎲b")"#, ["4", "3"]),
        (r#"MID("a🎲bc",4,1)"#, ["b", "c"]),
        (r#"FIND("b","🎲bb",3)"#, ["3", "3"]),
        (r#"FIND("b","a🎲b")"#, ["4", "3"]),
        (r#"SEARCH("B","🎲🎲b")"#, ["5", "3"]),
        (r#"REPLACE("🎲bc",1,2,"x")"#, ["xbc", "xc"]),
        (r#"LEFT("🎲b")"#, ["🎲", "🎲"]),
        (r#"LENB("🎲")"#, ["2", "2"]),
    ] {
        assert_eq!(
            books.each_mut().map(|book| book.eval(formula).unwrap().to_string()),
            results,
            "{formula}"
        );
    }
}

#[test]
fn a_syntax_error_is_in_both_languages_and_only_the_command_names_a_flag() {
    let error = Workbook::new_with(&Options::new().lang(Lang::It)).eval("SOMA(1)").unwrap_err();
    let italian = error.in_lang(Lang::It);
    assert!(
        italian.contains("funzione sconosciuta SOMA") && italian.contains("forse intendevi SOMMA?")
    );
    let deep = format!("{}1{}", "(".repeat(300), ")".repeat(300));
    for (formula, hint) in [
        ("SOMMA(1;2)", "the formula is in Italian: use --lang it"),
        ("SOMMA(1,2,3)", "write SUM, or use --lang it"),
        (&deep, "(raise it with --limit nesting=N)"),
    ] {
        assert!(!Workbook::new().eval(formula).unwrap_err().to_string().contains("--"));
        assert!(foglio(&["eval", formula]).err.contains(hint), "{hint}");
    }
    let too_deep =
        foglio(&["eval", "--limit", "nesting=900", &format!("={}1", "-".repeat(600))]).err;
    assert!(too_deep.contains("nesting limit of 500") && !too_deep.contains("raise"), "{too_deep}");
}
