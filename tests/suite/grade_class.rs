//! `foglio grade` on a whole class: folders, the gradebook and the pages.

use std::fs;

use foglio::teach::page_names;

use crate::common::{command, files_in, run};
use crate::exercise::{SCHEME, SHOP, shop, with_sheet};
use crate::fixture::{Folder, assert_refused};
use crate::lessons::{AS_TAUGHT, FILES, filled};

fn with_key() -> Folder {
    let folder = Folder::new();
    with_sheet(shop(SHOP), "Marking", SCHEME).save(folder.path("key.xlsx")).unwrap();
    folder
}

fn hand_in(folder: &Folder, file: &str, entries: &str) {
    fs::create_dir_all(folder.path(file).parent().unwrap()).unwrap();
    folder.write(file, shop(entries).to_xlsx().unwrap().bytes);
}

#[test]
#[cfg(unix)]
fn a_class_of_thirty_gives_a_gradebook_and_pages_in_which_a_name_is_only_text() {
    let folder = with_key();
    for pupil in 10..38 {
        let entries = if pupil % 2 == 0 { SHOP } else { "B1 =A1+A2 | C1 =B1+5" };
        hand_in(&folder, &format!("class/pupil {pupil}.xlsx"), entries);
    }
    hand_in(&folder, "class/=1+1 <b>.xlsx", r#"B1 ="</iframe><b>"&A1"#);
    folder.write("class/unreadable.xlsx", b"PK\x03\x04 cut short");
    let flags = ["grade", "*", "--key", "../key.xlsx", "--csv", "--feedback", "../pages"];
    let ran = run(command(&flags).current_dir(folder.path("class")), "");

    assert!(ran.status == 2 && ran.err.contains("unreadable.xlsx"), "{}", ran.err);
    let rows: Vec<_> = ran.out.lines().collect();
    let first = [
        "file,points,Shop!B1,Shop!C1",
        "'=1+1 <b>.xlsx,0,0,0",
        "pupil 10.xlsx,3.5,2,1.5",
        "pupil 11.xlsx,1.5,0,1.5",
    ];
    assert_eq!((rows.len(), &rows[..4], rows[30]), (31, &first[..], "unreadable.xlsx,,,"));
    assert_eq!(files_in(&folder.path("pages")).len(), 29);
    let page = folder.text("pages/=1+1 <b>.html");
    assert!(page.contains("<h1>=1+1 &lt;b&gt;.xlsx</h1>") && !page.contains("<b>"), "{page}");
    assert_eq!(page.matches("</iframe>").count(), 1);
}

#[test]
fn folders_and_wildcards_give_only_the_pupils_workbooks() {
    let folder = with_key();
    for file in ["[3A]/ada.xlsx", "[3A]/late/BRUNO.XLSX", "3B/ada.xlsx"] {
        hand_in(&folder, file, SHOP);
    }
    for other in ["~$ada.xlsx", ".~lock.ada.xlsx#", "._ada.xlsx", "marks.csv", "notes.txt"] {
        folder.write(&format!("3B/{other}"), "a,b\n");
    }
    let marked = |arguments: &[&str]| {
        let ran = folder.foglio(&[&["grade", "--key", "key.xlsx", "--csv"], arguments].concat());
        let files =
            ran.out.lines().skip(1).map(|row| row.split(',').next().unwrap().replace('\\', "/"));
        (ran.status, files.collect::<Vec<_>>().join(" "))
    };
    let all = "./3B/ada.xlsx ./[3A]/ada.xlsx ./[3A]/late/BRUNO.XLSX";
    assert_eq!(marked(&[".", "--feedback", "pages"]), (0, all.into()));
    assert_eq!(marked(&["[3A]/*.xls?", "3B/*"]), (0, "[3A]/ada.xlsx 3B/ada.xlsx".into()));
    assert_eq!(marked(&["3B/~$ada.xlsx", "3B/ada.xlsx"]), (0, "3B/ada.xlsx".into()));
    assert_eq!(marked(&["*.ods", "3B"]), (2, "3B/ada.xlsx".into()));
    let pages = ["BRUNO.html", "ada (3B).html", "ada ([3A]).html"];
    assert_eq!(files_in(&folder.path("pages")), pages.map(|page| folder.path("pages").join(page)));
    assert_refused(&folder.foglio(&["grade", "pages", "--key", "key.xlsx"]), "pages: no workbook");
    assert_refused(&folder.foglio(&["grade", "3B", "--feedback", "key.xlsx"]), "key.xlsx");
}

#[test]
fn no_two_files_share_a_page() {
    let files = ["a/Ada.xlsx", "a/ada.ods", "x/b/bo.xlsx", "y/b/bo.xlsx", "c\\di.v2.xlsx"];
    let pages = ["Ada.xlsx.html", "ada.ods.html", "bo (b).html", "bo (b) 2.html", "di.v2.html"];
    assert_eq!(page_names(&files), pages);
}

#[test]
fn a_page_has_the_formula_a_failing_input_the_steps_and_the_slips() {
    let folder = Folder::new();
    let answers =
        [AS_TAUGHT[0], AS_TAUGHT[1], AS_TAUGHT[2], "C6 =SUM(C4:G4)", r#"C7 =COUNTIF(C4:F4,"=C5")"#];
    filled(FILES[0], &answers).save(folder.path("ada.xlsx")).unwrap();
    let grade = |lang, more: &[&str]| {
        folder.foglio(&[&["grade", "ada.xlsx", "--trials", "50", "--lang", lang], more].concat())
    };
    let json = grade("en", &["--json", "--feedback", "en"]);
    assert_eq!(grade("it", &["--json", "--feedback", "it"]).out, json.out);
    let slip = json.json()[4]["slips"][0]["message"].as_str().unwrap().to_string();
    assert!(slip.contains("C5") && grade("en", &[]).out.contains(&slip), "{slip}");
    assert!(json.json()[3].get("slips").is_none());

    let (english, italian) = (folder.text("en/ada.html"), folder.text("it/ada.html"));
    let slip = slip.replace('&', "&amp;").replace('"', "&quot;");
    for part in [
        "3/27",
        "=SUM(C4:G4)<",
        "<span>G4</span> <code>1</code>",
        "Step 1 of",
        "Not attempted",
        &slip,
    ] {
        assert!(english.contains(part), "{part}");
    }
    assert!(english.contains("Now take away the worst") && !english.contains("the best game"));
    for part in ["=SOMMA(C4:G4)<", "Passo 1 di", "Dovrebbe dare"] {
        assert!(italian.contains(part), "{part}");
    }
    for part in ["-MIN(C4:G4)", "http:", "https:"] {
        assert!(!english.contains(part), "{part}");
    }
    assert!(!italian.contains(&slip) && !italian.contains("should"));
}
