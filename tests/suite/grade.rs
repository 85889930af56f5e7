//! `foglio grade`

use std::path::{Path, PathBuf};
use std::process::Command;

use foglio::Workbook;
use serde_json::{Value as Json, json};

use crate::common::{Ran, foglio, project};
use crate::fixture::Folder;
use crate::games_office::{compare, recalculate};
use crate::lessons::{
    AS_TAUGHT, CLASSIC_MISTAKES, CONSTANTS, FILES, LESSONS, OTHER_WAYS, SLY_MISTAKES, enter, filled,
};

fn hand_in(class: &Folder, name: &str, mut book: Workbook) -> PathBuf {
    book.save(class.path(name)).unwrap();
    class.path(name)
}

/// Hands in a new workbook with these entries, each `RANGE TYPED`.
fn write(class: &Folder, name: &str, entries: &[&str]) {
    let mut book = Workbook::new();
    for (range, typed) in entries.iter().map(|entry| entry.split_once(' ').unwrap()) {
        book.enter(range, typed).unwrap();
    }
    hand_in(class, name, book);
}

fn grade_in(class: &Folder, line: &str) -> Ran {
    class.foglio(&["grade"].into_iter().chain(line.split(' ')).collect::<Vec<_>>())
}

/// A right answer goes through every trial, which is slow in a debug build, so there it gets fewer.
fn grade(file: &Path, all_right: bool) -> Ran {
    let fewer: &[&str] =
        if all_right && cfg!(debug_assertions) { &["--trials", "300"] } else { &[] };
    foglio(&[&["grade", "--json", file.to_str().unwrap()], fewer].concat())
}

fn results(ran: &Ran) -> Vec<String> {
    ran.json().iter().map(|line| line["result"].as_str().unwrap().into()).collect()
}

fn assert_all(file: &Path, result: &str) -> Vec<Json> {
    let ran = grade(file, result == "right");
    assert_eq!(results(&ran)[..11], [result; 11], "{}\n{}{}", file.display(), ran.out, ran.err);
    assert_eq!(ran.status, i32::from(result == "wrong"));
    ran.json()[..11].to_vec()
}

fn assert_marked(answers: &[&str], file: &str, result: &str) -> Vec<Json> {
    assert_all(&hand_in(&Folder::new(), "a.xlsx", filled(file, answers)), result)
}

#[test]
fn an_untouched_workbook_is_empty() {
    for file in FILES {
        let lines =
            LESSONS.map(|(lesson, _)| json!({ "file": file, "lesson": lesson, "result": "empty" }));
        assert_eq!(assert_all(Path::new(file), "empty"), lines);
    }
}

#[test]
fn the_answers_as_taught_are_right() {
    assert_marked(&AS_TAUGHT, FILES[0], "right");
}

#[test]
fn answers_written_in_other_ways_are_right() {
    assert_marked(&OTHER_WAYS, FILES[1], "right");
}

/// The file is the first edition of the Italian lessons, filled in and saved by LibreOffice.
#[test]
fn an_old_file_stays_gradable() {
    assert_all(&project("tests/lessons/first-edition.xlsx"), "right");
}

#[test]
fn typed_constants_are_wrong() {
    let lines = assert_marked(&CONSTANTS, FILES[0], "wrong");
    assert_eq!(lines[0]["cause"], "'1 Cells'!C8 holds a typed value, not a formula");
}

#[test]
fn mistakes_get_their_simplest_counterexample() {
    let told = |line: &Json| {
        let inputs: Vec<_> = line["inputs"].as_object().unwrap().values().collect();
        json!([inputs, line["got"], line["expected"]])
    };
    let classic = assert_marked(&CLASSIC_MISTAKES, FILES[0], "wrong");
    assert_eq!(told(&classic[7]), json!([[1, 1, 1, 1, 1, 1, 1, 1], 4, 0]));
    assert_eq!(told(&classic[8]), json!([[2], [[1], [2]], [[0], [2]]]));
    assert_eq!(classic[8]["inputs"], json!({ "'9 Position'!C4": 2 }));
    let sly = assert_marked(&SLY_MISTAKES, FILES[1], "wrong");
    assert_eq!(told(&sly[5]), json!([[0], 0, 1]));
    assert_eq!(told(&sly[6]), json!([[6, 6, 6, 6, 6, 6, 6, 6], 0, 4]));
}

#[test]
fn the_learners_file_cannot_change_what_is_right() {
    let mut book = filled(FILES[0], &[]);
    enter(&mut book, 0, "C8 37 | R8 right");
    book.enter("Reference_Check", "right").unwrap();
    // The answer makes the inputs fit itself; it names the inputs; it is drawn by chance.
    enter(&mut book, 3, "C6 0 | C4:G4 =$C$6");
    book.define_name("Count_Answer", "Count_Colour").unwrap();
    enter(&mut book, 5, "C7 =FLOOR(RAND()*6,1)+1");
    // Both codes are the same cells, where every peg is exact.
    enter(&mut book, 6, "C9 =4");
    book.define_name("Exact_Guess", "Exact_Secret").unwrap();
    enter(&mut book, 7, "C13 =0");
    book.define_name("Misplaced_Guess", "'8 Misplaced'!$C$5").unwrap();
    let ran = grade(&hand_in(&Folder::new(), "a.xlsx", book), false);
    let wrong: Vec<_> =
        results(&ran).into_iter().zip(0..).filter(|(r, _)| r == "wrong").map(|r| r.1).collect();
    assert_eq!(wrong, [0, 3, 4, 5, 6, 7], "{}", ran.out);
}

#[test]
fn the_table_has_a_row_a_file_and_an_unreadable_one_stops_nothing() {
    let class = Folder::new();
    hand_in(&class, "ada.xlsx", filled(FILES[0], &AS_TAUGHT[..2]));
    hand_in(&class, "bruno.xlsx", filled(FILES[1], &[AS_TAUGHT[0], "C7 =C4-C5", "C8:F8 =1/0"]));
    class.write("empty.xlsx", "");
    write(&class, "other.xlsx", &["A1 1"]);
    let ran = grade_in(&class, "empty.xlsx ada.xlsx other.xlsx bruno.xlsx");
    let table = [
        "             1   2   3   4   5   6   7   8   9  10  11  12  13  14  15  16  17  18  19  20  21  22  23  24  25  26  27  right",
        "empty.xlsx  could not be marked",
        "ada.xlsx     ✓   ✓   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   2/27",
        "other.xlsx  could not be marked",
        "bruno.xlsx   ✓   ✗   ✗   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   1/27",
        "right        2   1   0   0   0   0   0   0   0   0   0   0   0   0   0   0   0   0   0   0   0   0   0   0   0   0   0",
    ];
    assert_eq!(ran.out.lines().take(6).collect::<Vec<_>>(), table);
    assert!(ran.out.contains("('2 Copia'!D7 is empty)"), "{}", ran.out);
    assert!(ran.out.contains("3 Absolute: C8 gives #DIV/0! instead of 0 with Absolute_Points=1"));
    assert!(ran.err.contains("empty.xlsx") && ran.err.contains("other.xlsx: it holds none"));
    assert_eq!(ran.status, 2);
    assert_eq!(grade_in(&class, "ada.xlsx nowhere.xlsx bruno.xlsx --json").json().len(), 54);
}

#[test]
fn a_teacher_marks_an_exercise_of_their_own() {
    let class = Folder::new();
    write(
        &class,
        "key.xlsx",
        &["A1 70", "B1 =IF(A1>=60,\"pass\",\"fail\")", "C1 =A1*1.22", "D1 =2+2"],
    );
    write(&class, "right.xlsx", &["Z9 =A1<60", "B1 =IF(Z9,\"fail\",\"pass\")", "C1 =A1+A1*22%"]);
    write(&class, "wrong.xlsx", &["A1 70", "B1 =IF(A1>60,\"pass\",\"fail\")"]);
    for values in ["0..100", "0..1e9 --trials 2000"] {
        let ran = grade_in(
            &class,
            &format!(
                "right.xlsx wrong.xlsx --key key.xlsx --answer B1 --answer C1 --json --vary A1={values}"
            ),
        );
        assert_eq!((ran.status, results(&ran).join(" ").as_str()), (1, "right right wrong empty"));
        let wrong = json!({ "file": "wrong.xlsx", "lesson": "B1", "result": "wrong",
            "inputs": { "A1": 60 }, "got": "fail", "expected": "pass" });
        assert_eq!(ran.json()[2], wrong);
    }
    for (flags, cause) in [
        ("--key key.xlsx --answer B1", "--vary"),
        ("--vary A1=1..2", "--key"),
        ("--key none.xlsx --answer B1 --vary A1=1..2", "none.xlsx"),
        ("--key key.xlsx --answer E1 --vary A1=1..2", "no formula"),
        ("--key key.xlsx --answer B1 --vary A1:B1=1..2", "varied itself"),
        ("--key key.xlsx --answer D1 --vary A1=1..2", "a typed constant would pass"),
    ] {
        let ran = grade_in(&class, &format!("right.xlsx {flags}"));
        assert!(
            ran.status == 2 && ran.out.is_empty() && ran.err.contains(cause),
            "{flags}: {}",
            ran.err
        );
    }
}

#[test]
#[ignore = "needs Python with openpyxl"]
fn what_goes_wrong_in_one_answer_is_that_answers_mark() {
    let class = Folder::new();
    let file = hand_in(&class, "a.xlsx", filled(FILES[0], &AS_TAUGHT));
    let script = project("tests/lessons/spoil.py");
    assert!(Command::new("python3").arg(script).arg(&file).status().unwrap().success());
    let causes = [
        ("Reference", "circular reference"),
        ("Relative", "no sheet named 2 Copy"),
        ("Sum", "SOMMA"),
        ("Count", "circular reference"),
        ("Dice", "'6 Dice'!C7"),
        ("Position", "work limit"),
    ];
    let ran = grade(&file, false);
    assert_eq!((ran.status, ran.json().len()), (1, 27), "{}", ran.err);
    for line in &ran.json()[..11] {
        match causes.iter().find(|(lesson, _)| line["lesson"] == *lesson) {
            Some((_, cause)) => assert!(line["cause"].as_str().unwrap().contains(cause), "{line}"),
            None => assert_eq!(line["result"], "right", "{line}"),
        }
    }
}

#[test]
#[ignore = "needs LibreOffice"]
fn libreoffice_agrees_with_the_live_checks_and_its_files_get_the_same_marks() {
    let class = Folder::new();
    let cases: [(&[&str], _); 6] = [
        (&[], "empty"),
        (&AS_TAUGHT, "right"),
        (&OTHER_WAYS, "right"),
        (&CONSTANTS, "wrong"),
        (&CLASSIC_MISTAKES, "wrong"),
        (&SLY_MISTAKES, "wrong"),
    ];
    let (mut files, mut marks) = (Vec::new(), Vec::new());
    for ((answers, mark), file) in cases.into_iter().flat_map(|case| FILES.map(|file| (case, file)))
    {
        files.push(hand_in(&class, &format!("{}.xlsx", files.len()), filled(file, answers)));
        marks.push(mark);
    }
    recalculate(&class.path(""), &files);
    for (file, mark) in files.iter().zip(marks) {
        let saved = class.path("out").join(file.file_name().unwrap());
        assert!(compare(file, &saved) > 70);
        assert_all(&saved, mark);
    }
}
