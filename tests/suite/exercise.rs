//! A teacher's own exercise: its marking sheet, its points and follow-through.

use std::ops::ControlFlow::Continue;

use foglio::teach::{Gradebook, Hints, Mark, Marker, Marks, handout};
use foglio::{Lang, Options, Workbook};
use serde_json::json;

use crate::fixture::{Folder, assert_refused};

/// A price, a number of pieces, their cost, and that with 5 for delivery.
pub const SHOP: &str = "A1 4 | A2 3 | B1 =A1*A2 | C1 =B1+5";
pub const SCHEME: &[&str] = &[
    "Cells|Role|Values|Points|Hint",
    "Shop!A1:A2|input|1..9",
    "Shop!B1|answer||2|price times number",
    "Shop!C1|answer||1.5",
];

/// A workbook with these entries on its sheet Shop, each `RANGE TYPED`.
pub fn shop(entries: &str) -> Workbook {
    let mut book = Workbook::new();
    book.add_sheet("Shop").unwrap();
    for (range, typed) in entries.split(" | ").map(|entry| entry.split_once(' ').unwrap()) {
        book.enter(&format!("Shop!{range}"), typed).unwrap();
    }
    book
}

/// Adds a sheet of these rows, with `|` between their cells.
pub fn with_sheet(mut book: Workbook, name: &str, rows: &[&str]) -> Workbook {
    book.add_sheet(name).unwrap();
    for (row, number) in rows.iter().zip(1..) {
        for (typed, column) in row.split('|').zip('A'..) {
            book.enter(&format!("{name}!{column}{number}"), typed).unwrap();
        }
    }
    book
}

fn marker(solved: &Workbook) -> Marker {
    Marker::of_sheet(solved, &Options::new(), None).unwrap()
}

fn marks(marker: &Marker, entries: &str) -> Marks {
    marker.mark(&shop(entries), |_| Continue(())).unwrap()
}

#[test]
fn one_mistake_is_counted_once() {
    let marker = marker(&with_sheet(shop(SHOP), "Marking", SCHEME));
    for (entries, points) in [
        ("B1 =A2*A1 | C1 =5+B1", 3.5),
        ("B1 =A1*A2 | C1 =B1+6", 2.0),
        // The second answer builds on the first, repeats its mistake, or does without it.
        ("B1 =A1+A2 | C1 =B1+5", 1.5),
        ("B1 =A1+A2 | C1 =A1+A2+5", 1.5),
        ("B1 =A1+A2 | C1 =A1*A2+5", 1.5),
        // The first is typed, missing, an error or a cycle.
        ("B1 12 | C1 =B1+5", 1.5),
        ("C1 =B1+5", 1.5),
        ("B1 =1/0 | C1 =B1+5", 1.5),
        ("B1 =B1*2 | C1 =B1+5", 1.5),
        // These are two mistakes.
        ("B1 =A1+A2 | C1 =B1+6", 0.0),
        ("B1 12 | C1 17", 0.0),
        ("B1 12 | C1 =17", 0.0),
        ("C1 5", 0.0),
        ("B1 =1/0 | C1 =1/0", 0.0),
        ("B1 =C1-5 | C1 =A1", 0.0),
    ] {
        let score = marker.score(&marks(&marker, entries));
        assert_eq!((score.earned, score.possible), (points, 3.5), "{entries}");
    }
    let follows = Mark::FollowsThrough(vec!["Shop!B1".into()]);
    assert_eq!(marks(&marker, "B1 =A1+A2 | C1 =B1+5")[1], Some(follows));
}

#[test]
fn an_answer_comes_after_those_that_it_uses_wherever_it_is_listed() {
    let rows =
        ["Cells|Role|Values", "Shop!D1|answer", "Shop!C1|answer", "Shop!B1|answer", SCHEME[1]];
    let marker = marker(&with_sheet(shop(&format!("{SHOP} | D1 =C1*2")), "Marking", &rows));
    let marks = marks(&marker, "B1 =A1+A2 | C1 =B1+5 | D1 =C1+C1");
    let right: Vec<_> = marks.iter().flatten().map(Mark::is_right).collect();
    assert_eq!(right, [true, true, false]);
}

#[test]
fn a_second_mistake_is_shown_on_an_input_of_its_own() {
    let marker = marker(&with_sheet(shop(SHOP), "Marking", SCHEME));
    let marks = marks(&marker, "B1 =A1+A2 | C1 =B1+5+(A1=7)");
    let Some(Mark::Wrong(mistake)) = &marks[1] else { panic!("{marks:?}") };
    assert_eq!(mistake.scenario.cells[0], ("Shop!A1".into(), 7.into()));
}

#[test]
fn the_sheet_is_read_as_teachers_type_it() {
    let mut solved = shop(SHOP);
    solved.define_name("Totale", "Shop!$C$1").unwrap();
    let rows = [
        "Verifica di maggio",
        "",
        "|PUNTI|Note|ruolo |Celle:|Valori|Suggerimento (facoltativo)",
        "|||Dato|$shop.A1|0,5..2,5",
        "",
        "||i pezzi|INPUT|shop'!A2|1;2",
        "|'0,5||Risposta|=Shop!B1||prezzo per pezzi",
        "|||risposta|Totale",
        "|=SUM(B4:B8)|||In tutto",
    ];
    let marker = marker(&with_sheet(solved, "correzione", &rows));
    let read =
        marker.exercises().iter().map(|e| (e.name(), e.points(), e.hint(Lang::En), e.trials()));
    let hint = Some("prezzo per pezzi".to_string());
    assert_eq!(Vec::from_iter(read), [("Shop!B1", 0.5, hint, 6), ("Totale", 1.0, None, 6)]);
}

#[test]
fn a_mistake_in_the_sheet_names_its_cell_and_its_cause() {
    for (row, typed, told) in [
        (0, "Cells|Role|Values|Pionts", "Marking!D1: Pionts is no header; did you mean Points?"),
        (0, "Cells|What|Values", "Marking!A1: this row of headers lacks the column Role"),
        (0, "Cells|Role|Values|Cell", "Marking!D1: the column Cell is in A1 already"),
        (0, "Cells|Role", "Marking!B2: an input needs values"),
        (0, "", "has no row with the headers"),
        (1, "", "lists no input"),
        (1, "Shop!A1|input", "Marking!C2: give values"),
        (1, "Shop!A1|input|9..1", "Marking!C2: `9..1` runs backwards"),
        (1, "Shop!A1|input|1 to 9", "Marking!C2: this is one value"),
        (1, "Shop!A1|input|1..9|2", "Marking!D2: an input earns no points"),
        (1, "Shop!Z9|input|1..9", "Marking!A3: Shop!B1 has the same value on every input"),
        (2, "Shop!B1|anwser", "Marking!B3: anwser is no role; did you mean answer?"),
        (2, "Shop!B1", "Marking!B3: the role is missing"),
        (2, "|answer", "Marking!A3: name the cells"),
        (2, "Shpo!B1|answer", "Marking!A3: "),
        (2, "Cost|answer", "Marking!A3: Cost is not a cell"),
        (2, "Shop!B2|answer", "Marking!A3: Shop!B2 holds no formula"),
        (2, "Shop!A1:B1|answer", "Marking!A3: Shop!A1:B1 has cells that row 2 lists already"),
        (2, "Marking!F1|answer", "Marking!A3: Marking!F1 is on the marking sheet"),
        (2, "Shop!B1|answer||two", "Marking!D3: two is no number of points"),
        (2, "Shop!B1|answer||-1", "Marking!D3: -1 is no number of points"),
    ] {
        let mut rows = SCHEME.to_vec();
        rows[row] = typed;
        let solved = with_sheet(shop(SHOP), "Marking", &rows);
        let error = Marker::of_sheet(&solved, &Options::new(), None).err().expect(typed);
        assert!(error.to_string().contains(told), "{typed}: {error}");
        assert_ne!(error.in_lang(Lang::It), error.to_string());
        assert_eq!(handout(&solved, Hints::LeftOut).unwrap_err().to_string(), error.to_string());
    }
}

#[test]
fn dates_and_percentages_are_shown_as_they_are_typed() {
    let rows =
        ["Cells|Role|Values", "A1|input|2026-03-01..2026-03-09", "B1|input|10%,20%", "C1|answer"];
    let open = |text: &str| {
        Workbook::from_bytes(text, &Options::new().csv_formulas(true).csv_delimiter(',')).unwrap()
    };
    let marker = marker(&with_sheet(open("2026-03-05,10%,=DAY(A1)*B1\n"), "Marking", &rows));
    let marks = marker.mark(&open("2026-03-05,10%,=B1*7\n"), |_| Continue(())).unwrap();
    let Some(Mark::Wrong(mistake)) = &marks[0] else { panic!("{marks:?}") };
    assert_eq!(mistake.scenario.description.in_lang(Lang::It), "A1=01/03/2026, B1=10%");
}

#[test]
fn the_gradebook_has_the_points_of_each_answer() {
    let marker = marker(&with_sheet(shop(SHOP), "Marking", SCHEME));
    let mut gradebook = Gradebook::new(&marker);
    gradebook.add("ada.xlsx", Some(marks(&marker, SHOP)));
    gradebook.add("@bruno; 3A.xlsx", Some(marks(&marker, "C1 =B1+5")));
    gradebook.add("carla.xlsx", None);
    let csv = "file;points;Shop!B1;Shop!C1\nada.xlsx;3,5;2;1,5\n\"'@bruno; 3A.xlsx\";1,5;0;1,5\ncarla.xlsx;;;\n";
    assert_eq!(gradebook.to_csv(Lang::It), csv);
}

#[test]
fn the_command_reads_the_sheet_in_place_of_flags() {
    let folder = Folder::new();
    with_sheet(shop(SHOP), "Marking", SCHEME).save(folder.path("key.xlsx")).unwrap();
    shop("A1 4 | A2 3 | B1 =A1+A2 | C1 =B1+5").save(folder.path("ada.xlsx")).unwrap();
    let grade = |flags: &[&str]| {
        folder.foglio(&[&["grade", "ada.xlsx", "--key", "key.xlsx"], flags].concat())
    };
    let ran = grade(&["--json"]);
    let follows = json!({ "file": "ada.xlsx", "lesson": "Shop!C1", "result": "right",
        "points": 1.5, "follows": ["Shop!B1"] });
    assert_eq!((ran.status, &ran.json()[0]["points"], &ran.json()[1]), (1, &json!(0), &follows));
    assert_eq!(grade(&["--json", "--lang", "it"]).out, ran.out);
    let text = grade(&["--lang", "it"]).out;
    assert!(
        text.contains("1,5/3,5") && text.contains("giusta, partendo dalla sua Shop!B1"),
        "{text}"
    );
    // Flags still mark each answer on its own.
    let flags =
        grade(&["--answer", "Shop!C1", "--answer", "Shop!B1", "--vary", "Shop!A1=1..9", "--csv"]);
    assert_eq!(flags.out, "file,points,Shop!C1,Shop!B1\nada.xlsx,0,0,0\n");
    assert_refused(&grade(&["--vary", "Shop!A1=1..9"]), "--answer");
    assert_refused(&grade(&["--csv", "--json"]), "not both");
    assert_refused(
        &folder.foglio(&["grade", "key.xlsx", "--key", "ada.xlsx"]),
        "no sheet named Marking",
    );
}
