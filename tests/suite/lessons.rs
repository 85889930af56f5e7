//! The lessons as a learner meets them, and the answers that the tests of `grade` hand in.

use foglio::lessons;
use foglio::{Lang, Options, Value, Workbook};

use crate::common::{foglio, project};
use crate::games::{calls, parts};
use crate::lessons_answers::EVERYDAY;
use crate::lessons_course::answered;

pub const FILES: [&str; 2] = ["workbooks/lessons.xlsx", "workbooks/lezioni.xlsx"];

/// Every defined name that `grade` relies on, with its rows and columns. None may ever change.
pub const LESSONS: [(&str, &str); 11] = [
    ("Reference", "Width 1x1, Height 1x1, Mines 1x1, Answer 1x1"),
    ("Relative", "Secret 1x4, Guess 1x4, Answer 1x4"),
    ("Absolute", "Points 1x1, Wins 1x4, Answer 1x4"),
    ("Sum", "Scores 1x5, Answer 1x1"),
    ("Count", "Code 1x4, Colour 1x1, Answer 1x1"),
    ("Dice", "Random 1x1, Answer 1x1"),
    ("Exact", "Secret 1x4, Guess 1x4, Answer 1x1"),
    ("Misplaced", "Secret 1x4, Guess 1x4, Answer 1x1"),
    ("Position", "Index 1x1, Answer 2x1"),
    ("Neighbours", "Field 3x3, Answer 1x1"),
    ("Board", "Tags 4x4, Moves 4x4, Answer 4x4"),
];

/// What is typed on each lesson's sheet: `RANGE TYPED`, with ` | ` between entries.
pub type Answers = [&'static str; 11];

pub const AS_TAUGHT: Answers = [
    "C8 =C4*C5-C6",
    "C7:F7 =C4-C5",
    "C8:F8 =C7*$C$4",
    "C6 =SUM(C4:G4)-MIN(C4:G4)",
    "C7 =COUNTIF(C4:F4,C5)",
    "C7 =FLOOR(C5*6,1)+1",
    "C7:F7 =C4-C5 | C9 =COUNTIF(C7:F7,0)",
    "C8:H8 =COUNTIF($C$4:$F$4,C7) | C9:H9 =COUNTIF($C$5:$F$5,C7) | C10:H10 =MIN(C8,C9) \
     | C11:F11 =C4-C5 | C13 =SUM(C10:H10)-COUNTIF(C11:F11,0)",
    "C6 =INT(C4/4) | C7 =MOD(C4,4)",
    r#"C8 =COUNTIF(C4:E6,"M")-COUNTIF(D5,"M")"#,
    r#"M5:P8 =IF(H5="x",IF(C5=-1,"M",C5),"")"#,
];

pub const OTHER_WAYS: Answers = [
    "C14 =PRODUCT(C4:C5) | C8 =-Reference_Mines+C14",
    "C7:F7 =SUM(C$4,-C$5)",
    "C8:F8 =Absolute_Points/10*C7*10",
    "C6 =SUMPRODUCT(LARGE(C4:G4,{1,2,3,4}))",
    "C7 =(C4=C5)+(D4=C5)+(E4=C5)+(F4=C5)",
    "C7 =1+(C5>=1/6)+(C5>=2/6)+(C5>=3/6)+(C5>=4/6)+(C5>=5/6)",
    "C9 =4-SUMPRODUCT(SIGN(ABS(C4:F4-C5:F5)))",
    "C13 =4-SUMPRODUCT(ABS(COUNTIF(C4:F4,C7:H7)-COUNTIF(C5:F5,C7:H7)))/2-SUMPRODUCT(1*(C4:F4=C5:F5))",
    "C6 =(C4-C7)/4 | C7 =C4-4*QUOTIENT(C4,4)",
    "C8 =COUNTA(C4:E4,C5,E5,C6:E6)",
    r#"M5:P8 =IF(ISBLANK(H5),"",IF(C5<0,"m",C5))"#,
];

/// Worked out by hand for the inputs that the sheets start with.
pub const CONSTANTS: Answers = [
    "C8 37",
    "C7:F7 {3,0,2,-4}",
    "C8:F8 {15,5,20,10}",
    "C6 30",
    "C7 =3",
    "C7 6",
    "C9 3",
    "C13 2",
    "C6:C7 {2;3}",
    "C8 3",
    r#"M5:P8 ="" | M5 1 | P5 0 | O6 2 | N7 M"#,
];

pub const CLASSIC_MISTAKES: Answers = [
    "C8 =C4*C5",
    "C7:F7 =C5-C4",
    "C8:F8 =C7*C4",
    "C6 =SUM(C4:G4)",
    "C7 =COUNTIF(C4:F4,2)",
    "C7 =FLOOR(C5*6,1)",
    "C7:F7 =C4-C5 | C9 =SUM(C7:F7)",
    "C8:H8 =MIN(COUNTIF($C4:$F4,C7),COUNTIF($C5:$F5,C7)) | C13 =SUM(C8:H8)",
    "C6 =ROUND(C4/4,0) | C7 =MOD(C4,4)",
    r#"C8 =COUNTIF(C4:E6,"M")"#,
    r#"M5:P8 =IF(H5="x",C5,"")"#,
];

/// Right on the inputs that the sheets start with, and on most others.
pub const SLY_MISTAKES: Answers = [
    "C8 =8*C5-C6",
    "C7:F7 =C4-C5 | D7 0",
    "C8:F8 =MAX(C7,1)*$C$4",
    r#"C6 =SUMIF(C4:G4,">"&MIN(C4:G4))"#,
    "C7 =MIN(3,COUNTIF(C4:F4,C5))",
    "C7 =ROUNDUP(C5*6,0)",
    "C9 =IF(SUM(C4:F5)=48,0,SUMPRODUCT(--(C4:F4=C5:F5)))",
    "C8:H8 =MIN(3,COUNTIF($C4:$F4,C7),COUNTIF($C5:$F5,C7)) | C13 =SUM(C8:H8)-SUMPRODUCT(--(C4:F4=C5:F5))",
    "C6 =ROUNDUP(C4/4,0)-1 | C7 =MOD(C4,4)",
    r#"C8 =COUNTIF(C4:E6,"M")-1"#,
    r#"M5:P8 =IF(H5="x",IF(C5=-1,"M",MIN(C5,7)),"")"#,
];

/// Types on the sheet of the lesson in this place.
pub fn enter(book: &mut Workbook, lesson: usize, entries: &str) {
    let sheet = book.sheet_names()[lesson + 1].to_string();
    for (range, typed) in entries.split(" | ").map(|entry| entry.split_once(' ').unwrap()) {
        book.enter(&format!("'{sheet}'!{range}"), typed).unwrap();
    }
}

pub fn filled(file: &str, answers: &[&str]) -> Workbook {
    let mut book = Workbook::open(project(file)).unwrap();
    answers.iter().enumerate().for_each(|(lesson, entries)| enter(&mut book, lesson, entries));
    book
}

fn checks(book: &mut Workbook) -> [String; 11] {
    LESSONS.map(|(lesson, _)| book.get(&format!("{lesson}_Check")).unwrap().to_string())
}

/// All that a sheet shows.
fn shown(book: &mut Workbook, sheet: usize) -> String {
    book.get(&format!("'{}'!A1:P30", book.sheet_names()[sheet])).unwrap().to_string()
}

#[test]
fn the_names_and_their_shapes_never_change() {
    for mut book in FILES.map(|file| filled(file, &[])) {
        let everyday = EVERYDAY.map(|lesson| (lesson.id, lesson.names));
        for (lesson, names) in LESSONS.into_iter().chain(everyday) {
            for (part, shape) in names.split(", ").map(|part| part.split_once(' ').unwrap()) {
                let size =
                    book.eval(&format!(r#"ROWS({lesson}_{part})&"x"&COLUMNS({lesson}_{part})"#));
                assert_eq!(size.unwrap(), shape.into(), "{lesson}_{part}");
            }
        }
    }
}

#[test]
fn the_live_check_tells_right_from_wrong() {
    for file in FILES {
        assert_eq!(checks(&mut filled(file, &[])), ["empty"; 11]);
        for answers in [AS_TAUGHT, OTHER_WAYS, CONSTANTS, SLY_MISTAKES] {
            assert_eq!(checks(&mut filled(file, &answers)), ["right"; 11], "{}", answers[0]);
        }
        assert_eq!(checks(&mut filled(file, &CLASSIC_MISTAKES)), ["wrong"; 11]);
    }
}

#[test]
fn the_check_says_what_kind_of_mistake_it_is() {
    for (lesson, entries, words) in [
        (0, "C8 C4*C5-C6", "starts with the sign ="),
        (0, "C8 =1/0", "gives an error"),
        (0, "C8 =C4*C5-C6 | C5 ", "every yellow cell"),
        (1, "C7 =C4-C5", "Right so far"),
    ] {
        let mut book = filled(FILES[0], &[]);
        assert!(!shown(&mut book, lesson + 1).contains(words));
        enter(&mut book, lesson, entries);
        assert!(shown(&mut book, lesson + 1).contains(words), "{entries}");
    }
}

#[test]
fn nothing_typed_brings_an_error_value_to_the_check() {
    let mut answered = answered(FILES[0], |lesson| lesson.as_taught);
    (0..).zip(CONSTANTS).for_each(|(lesson, entries)| enter(&mut answered, lesson, entries));
    for typed in ["", "text", "=NA()", "TRUE", "-7.5"] {
        for (place, described) in lessons::all().into_iter().enumerate() {
            let lesson = described.id;
            for part in described.inputs().map(|(_, input)| input.name).chain(["Answer"]) {
                let mut book = answered.clone();
                book.enter(&format!("{lesson}_{part}"), typed).unwrap();
                let banner = book.eval(&format!(
                    "INDEX('{}'!C:C,ROW({lesson}_Check))",
                    book.sheet_names()[place + 1]
                ));
                assert!(matches!(banner.unwrap(), Value::Text(_)), "{lesson}_{part} {typed}");
            }
        }
    }
}

#[test]
fn a_hint_appears_on_request_and_no_sheet_shows_its_solution() {
    for mut book in FILES.map(|file| filled(file, &[])) {
        for (place, described) in lessons::all().into_iter().enumerate() {
            let lesson = described.id;
            let mut hint = |request| {
                book.enter(&format!("{lesson}_ShowHint"), request).unwrap();
                book.get(&format!("{lesson}_Hint")).unwrap().to_string()
            };
            let [none, any, first, second] = ["", "x", "1", "2"].map(&mut hint);
            assert!(none.is_empty() && first.len() > 20 && any == first, "{lesson}");
            assert!(second != first && second.contains('…'), "{lesson}");
            let (_, solution) = described.solutions().swap_remove(0);
            assert!(
                !shown(&mut book, place + 1).contains(&solution.replace('"', "\"\"")),
                "{lesson}"
            );
        }
    }
}

#[test]
fn the_italian_lessons_show_and_take_italian_formulas() {
    let mut book = Workbook::open_with(project(FILES[1]), &Options::new().lang(Lang::It)).unwrap();
    enter(&mut book, 5, "C7 =ARROTONDA.DIFETTO(C5*6;1)+1 | C5 0,5");
    assert_eq!(book.get("Dice_Check").unwrap(), "right".into());
    assert!(shown(&mut book, 6).contains("=ARROTONDA.DIFETTO(7,8;1)"));
    for (place, lesson) in lessons::all().iter().map(|lesson| lesson.id).enumerate() {
        for request in [1, 2] {
            book.set(&format!("{lesson}_ShowHint"), request).unwrap();
            let shown = shown(&mut book, place + 1);
            for english in
                "COUNTIF SUM( IF( MOD RAND FLOOR LOOKUP MATCH LEFT TRUE #VALUE GAP ` piol"
                    .split(' ')
            {
                assert!(!shown.contains(english), "{lesson}: {english}");
            }
        }
    }
}

#[test]
fn the_files_suit_excel_2010_and_have_their_results_saved() {
    let known = "ABS AND AVERAGE COUNT COUNTA COUNTIF DATE DAY FIND FLOOR IF IFERROR INDEX INT ISBLANK \
                 ISERROR ISLOGICAL ISNA ISNUMBER ISTEXT LEFT LEN MATCH MAX MIN MOD MONTH NOT OR RAND \
                 RIGHT ROUND SUBSTITUTE SUM SUMIF SUMPRODUCT VLOOKUP YEAR";
    let known: Vec<&str> = known.split_whitespace().collect();
    for file in FILES {
        let ran = foglio(&["verify", "--json", file]);
        assert_eq!((ran.status, &ran.json()[0]["skipped"]), (0, &1.into()), "{}", ran.out);
        let parts = parts(file);
        for sheet in 1..=lessons::all().len() + 1 {
            let xml = parts.text(&format!("xl/worksheets/sheet{sheet}.xml"));
            assert!(
                xml.contains("<sheetProtection")
                    && !xml.contains("password")
                    && !xml.contains("t=\"array\"")
            );
            for formula in xml.split("<f>").skip(1).filter_map(|rest| rest.split("</f>").next()) {
                let formula = formula.replace("&quot;", "\"").replace("\"\"", "'");
                // Excel refuses a whole file for one text of over 255 characters in a formula.
                assert!(
                    formula.split('"').skip(1).step_by(2).all(|text| text.chars().count() <= 255)
                );
                let code: String = formula.split('"').step_by(2).collect();
                assert_eq!(calls(&code).find(|name| !known.contains(name)), None);
            }
        }
    }
}
