//! Every lesson's usual mistakes, and the marking of the lessons on everyday data.

use foglio::lessons::{self, FIRST_EDITION, Lesson, Role};
use foglio::{Lang, Workbook};
use serde_json::Value as Json;

use crate::common::{foglio, project};
use crate::lessons::{CLASSIC_MISTAKES, FILES, SLY_MISTAKES, enter, filled};

/// A lesson on everyday data. Entries are `RANGE TYPED`, with ` | ` between them.
struct Everyday {
    id: &'static str,
    /// Every defined name that marking relies on, with its rows and columns. None may ever change.
    names: &'static str,
    as_taught: &'static str,
    another_way: &'static str,
    /// What the answer shows at first, worked out by hand.
    shows: &'static str,
    /// Right on the inputs that the sheet starts with, and not on all others.
    sly: &'static str,
}

const EVERYDAY: [Everyday; 16] = [
    Everyday {
        id: "Percent",
        names: "Price 1x1, Discount 1x1, Answer 1x1",
        as_taught: "C7 =C4-C4*C5",
        another_way: "C7 =ROUND((1-C5)*C4,2)",
        shows: "68",
        sly: "C7 =C4*85%",
    },
    Everyday {
        id: "Average",
        names: "Marks 1x4, Optional 1x2, Answer 1x1",
        as_taught: "C7 =ROUND(AVERAGE(C5:H5),1)",
        another_way: "C13 =SUM(C5:H5)/COUNT(C5:H5) | C7 =ROUND(C13*10,0)/10",
        shows: "7.3",
        sly: "C7 =ROUND(SUM(C5:H5)/4,1)",
    },
    Everyday {
        id: "Mixed",
        names: "Nights 1x4, Prices 3x1, Answer 3x4",
        as_taught: "D6:G8 =$C6*D$5",
        another_way: "D6:G6 =D5*$C$6 | D7:G7 =D5*$C$7 | D8:G8 =PRODUCT($C8,D5)",
        shows: "{36,54,90,126;50,75,125,175;80,120,200,280}",
        sly: "D6:G8 =$C6*D$5 | G8 280",
    },
    Everyday {
        id: "If",
        names: "Free 1x1, Fee 1x1, Orders 1x4, Answer 1x4",
        as_taught: "C8:F8 =IF(C7>=$C$4,0,$C$5)",
        another_way: "C8:F8 =(C7<If_Free)*If_Fee",
        shows: "{6,0,0,6}",
        sly: "C8:F8 =IF(C7>=50,0,$C$5)",
    },
    Everyday {
        id: "And",
        names: "Ages 1x5, Answer 1x5",
        as_taught: r#"C5:G5 =IF(AND(C4>=14,C4<=25),"OK","NO")"#,
        another_way: r#"C5:G5 =IF(C4<14,"no",IF(C4>25,"no","ok"))"#,
        shows: r#"{"OK","NO","OK","OK","NO"}"#,
        sly: r#"C5:G5 =IF(AND(C4>=13,C4<=25),"OK","NO")"#,
    },
    Everyday {
        id: "Or",
        names: "Ages 1x5, Cards 1x5, Answer 1x5",
        as_taught: r#"C6:G6 =IF(OR(C4<12,C4>=65,C5="x"),5,9)"#,
        another_way: r#"C6:G6 =5+4*AND(C4>11,C4<65,C5="")"#,
        shows: "{5,9,5,9,5}",
        sly: r#"C6:G6 =IF(OR(C4<12,C4=65,C5="x"),5,9)"#,
    },
    Everyday {
        id: "SumIf",
        names: "Payers 1x6, Amounts 1x6, Answer 1x3",
        as_taught: "C8:E8 =SUMIF($C$4:$H$4,C7,$C$5:$H$5)",
        another_way: "C8:E8 =SUMPRODUCT(($C4:$H4=C7)*$C5:$H5)",
        shows: "{22,37,36}",
        sly: "C8 =E5+G5 | D8 =C5+F5 | E8 =D5+H5",
    },
    Everyday {
        id: "Criterion",
        names: "Temperatures 1x7, Limit 1x1, Answer 1x1",
        as_taught: r#"C7 =COUNTIF(C4:I4,">"&C5)"#,
        another_way: "C13:I13 =IF(C4>$C5,1,0) | C7 =SUM(C13:I13)",
        shows: "4",
        sly: r#"C7 =COUNTIF(C4:I4,">25")"#,
    },
    Everyday {
        id: "Lookup",
        names: "Dish 1x1, Prices 5x1, Answer 1x1",
        as_taught: "C7 =VLOOKUP(C5,F5:H9,3,FALSE)",
        another_way: "C7 =SUMIF(F5:F9,C5,H5:H9)",
        shows: "10",
        sly: r#"C7 =VLOOKUP("lasagne",F5:H9,3,FALSE)"#,
    },
    Everyday {
        id: "Bands",
        names: "Weight 1x1, Prices 5x1, Answer 1x1",
        as_taught: "C7 =VLOOKUP(C5,F5:G9,2,TRUE)",
        another_way: r#"C7 =INDEX(G5:G9,COUNTIF(F5:F9,"<="&C5))"#,
        shows: "14",
        sly: "C7 =IF(C5>20,G9,IF(C5>10,G8,IF(C5>5,G7,IF(C5>2,G6,G5))))",
    },
    Everyday {
        id: "Match",
        names: "Key 1x1, Names 5x1, Answer 1x1",
        as_taught: "C7 =INDEX(F5:F9,MATCH(C5,G5:G9,0))",
        another_way: "C15 =MATCH(C5,G4:G9,0) | C7 =INDEX(F4:G9,C15,1)",
        shows: "Elena",
        sly: "C7 =F9",
    },
    Everyday {
        id: "Join",
        names: "First 1x1, Surname 1x1, Answer 1x1",
        as_taught: r#"C7 =LEFT(C4,1)&"."&C5"#,
        another_way: r#"C7 =LOWER(CONCATENATE(MID(C4,1,1),".",C5))"#,
        shows: "A.Rossi",
        sly: r#"C7 =RIGHT(C4,1)&"."&C5"#,
    },
    Everyday {
        id: "Split",
        names: "Name 1x1, Answer 2x1",
        as_taught: r#"C6 =LEFT(C4,FIND(" ",C4)-1) | C7 =RIGHT(C4,LEN(C4)-FIND(" ",C4))"#,
        another_way: r#"C6 =TRIM(LEFT(C4,SEARCH(" ",C4))) | C7 =MID(C4,LEN(C6)+2,99)"#,
        shows: r#"{"Ada";"Rossi"}"#,
        sly: "C6 =LEFT(C4,3) | C7 =RIGHT(C4,5)",
    },
    Everyday {
        id: "Days",
        names: "Borrowed 1x1, Allowed 1x1, Returned 1x1, Answer 1x1",
        as_taught: "C8 =MAX(0,C6-C4-C5)",
        another_way: "C14 =C4+C5 | C8 =IF(C6>C14,C6-C14,0)",
        shows: "4",
        sly: "C8 =ABS(C4+C5-C6)",
    },
    Everyday {
        id: "Month",
        names: "Joined 1x1, Answer 1x1",
        as_taught: "C6 =DATE(YEAR(C4),MONTH(C4)+1,1)",
        another_way: "C6 =EOMONTH(C4,0)+1",
        shows: "46388",
        sly: "C6 =C4-DAY(C4)+32",
    },
    Everyday {
        id: "Errors",
        names: "Bills 1x4, People 1x4, Answer 1x4",
        as_taught: r#"C6:F6 =IFERROR(C4/C5,"-")"#,
        another_way: r#"C6:F6 =IF(C5>0,C4*(1/C5),"-")"#,
        shows: r#"{15.5,"-",15,"-"}"#,
        sly: r#"C6:F6 =IF(C5>1,C4/C5,"-")"#,
    },
];

/// For each lesson, an answer that makes each of its usual mistakes, in the lesson's own order.
const MISTAKES: [&[&str]; 27] = [
    &["C8 =C4*C5", "C8 =C4+C5-C6"],
    &["C7:F7 =C5-C4", "C7:F7 =$C$4-$C$5"],
    &["C8:F8 =$C$7*$C$4", "C8:F8 =C7*C4"],
    &["C6 =SUM(C4:G4)", "C6 =SUM(C4:G4)-MAX(C4:G4)"],
    &[r#"C7 =COUNTIF(C4:F4,"C5")"#, "C7 =COUNTIF(C4:F4,2)"],
    &["C7 =FLOOR(C5*6,1)", "C7 =C5*6+1"],
    &["C7:F7 =C4-C5 | C9 =SUM(C7:F7)", r#"C7:F7 =C4-C5 | C9 =COUNTIF(C7:F7,"<>0")"#],
    &[CLASSIC_MISTAKES[7], "C8:H9 =COUNTIF(C4:F4,C$7) | C10:H10 =MIN(C8,C9) | C13 =SUM(C10:H10)-1"],
    &["C6 =MOD(C4,4) | C7 =INT(C4/4)", CLASSIC_MISTAKES[8]],
    &[CLASSIC_MISTAKES[9], r#"D5  | C8 =COUNTIF(C4:E6,"M")-1"#],
    &[CLASSIC_MISTAKES[10], r#"M5:P8 =IF(C5=-1,"M",C5)"#],
    &["C7 =C4*C5", "C7 =C4-C5", "C7 =C4*(1-C5/100)"],
    &["C7 =AVERAGE(C5:H5)", "C7 =ROUND(SUM(C5:H5)/6,1)", "H5 2 | C7 =ROUND(AVERAGE(C5:F5),1)"],
    &["D6:G8 =$C$6*$D$5", "D6:G8 =C6*D5", "D6:G8 =$C6*D5"],
    &[
        r#"C8:F8 =IF(C7>=$C$4,"0",$C$5)"#,
        "C8:F8 =IF(C7>=$C$4,$C$5,0)",
        "C8:F8 =IF(C7>$C$4,0,$C$5)",
        "C8:F8 =IF(C7>=C4,0,C5)",
    ],
    &[
        "C5:G5 =AND(C4>=14,C4<=25)",
        r#"C5:G5 =IF(14<=C4<=25,"OK","NO")"#,
        r#"C5:G5 =IF(AND(C4>14,C4<25),"OK","NO")"#,
    ],
    &[
        r#"C6:G6 =IF(AND(C4<12,C4>=65,C5="x"),5,9)"#,
        "C6:G6 =IF(OR(C4<12,C4>=65),5,9)",
        r#"C6:G6 =IF(OR(C4<=12,C4>=65,C5="x"),5,9)"#,
    ],
    &[
        "C8:E8 =SUMIF($C$5:$H$5,C7,$C$4:$H$4)",
        r#"C8:E8 =SUMIF($C$4:$H$4,"Ada",$C$5:$H$5)"#,
        "C8:E8 =SUMIF(C4:H4,C7,C5:H5)",
    ],
    &[
        r#"C7 =COUNTIF(C4:I4,">C5")"#,
        r#"C7 =COUNTIF(C4:I4,">="&C5)"#,
        r#"C7 =COUNTIF(C4:I4,"<"&C5)"#,
    ],
    &["C7 =VLOOKUP(C5,F5:H9,3)", "C7 =VLOOKUP(C5,F5:H9,2,FALSE)", "C7 =VLOOKUP(C5,F5:G9,3,FALSE)"],
    &["C7 =VLOOKUP(C5,F5:G9,2,FALSE)", "C7 =VLOOKUP(C5,F5:G9,1,TRUE)"],
    &["C7 =MATCH(C5,G5:G9,0)", "C7 =INDEX(F5:F9,MATCH(C5,G5:G9))"],
    &["C7 =LEFT(C4,1)&C5", r#"C7 =C4&"."&C5"#, r#"C7 =LEFT(C4,1)&". "&C5"#],
    &[
        r#"C4 Ada | C6 =LEFT(C4,FIND(" ",C4)-1)"#,
        r#"C6 =LEFT(C4,FIND(" ",C4))"#,
        r#"C7 =RIGHT(C4,FIND(" ",C4))"#,
    ],
    &["C8 =C6-C4", "C5 30 | C8 =C6-C4-C5", "C8 =MAX(0,C4+C5-C6)"],
    &["C6 =DATE(YEAR(C4),MONTH(C4+1),1)", "C6 =C4+30"],
    &["C6:F6 =C4/C5", r#"C6:F6 =IFERROR(B4/C5,"-") | D6:F6 =C6"#, "C6:F6 =IFERROR(C4/C5,0)"],
];

/// The workbook with one kind of answer in each lesson on everyday data.
pub fn answered(file: &str, answer: &str) -> Workbook {
    let mut book = filled(file, &[]);
    for (place, lesson) in (FIRST_EDITION..).zip(&EVERYDAY) {
        let entries = match answer {
            "as taught" => lesson.as_taught,
            "another way" => lesson.another_way,
            _ => lesson.sly,
        };
        enter(&mut book, place, entries);
    }
    book
}

fn verdict(book: &mut Workbook, lesson: &Lesson, lang: Lang) -> String {
    let cell = lesson.verdict().cells().next().unwrap();
    book.get(&format!("'{}'!{cell}", lesson.tab.in_lang(lang))).unwrap().to_string()
}

fn grade(book: &mut Workbook, flags: &[&str]) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.xlsx");
    book.save(&file).unwrap();
    let mut command = crate::common::command(&[&["grade", "a.xlsx"], flags].concat());
    let ran = crate::common::run(command.current_dir(folder.path()), "");
    (ran.status, ran.out)
}

fn everyday_marks(book: &mut Workbook, flags: &[&str]) -> Vec<Json> {
    let (_, out) = grade(book, &[&["--json"], flags].concat());
    let lines: Vec<Json> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let ids: Vec<_> = lines.iter().map(|line| line["lesson"].as_str().unwrap()).collect();
    assert_eq!(ids[FIRST_EDITION..], EVERYDAY.map(|lesson| lesson.id));
    lines[FIRST_EDITION..].to_vec()
}

#[test]
fn the_everyday_names_and_their_shapes_never_change() {
    for mut book in FILES.map(|file| filled(file, &[])) {
        for Everyday { id, names, .. } in EVERYDAY {
            for (part, shape) in names.split(", ").map(|name| name.split_once(' ').unwrap()) {
                let size = book.eval(&format!(r#"ROWS({id}_{part})&"x"&COLUMNS({id}_{part})"#));
                assert_eq!(size.unwrap(), shape.into(), "{id}_{part}");
            }
        }
    }
}

#[test]
fn two_different_right_answers_pass_the_check_and_the_marking() {
    for (file, answer) in FILES.into_iter().zip(["as taught", "another way"]) {
        let mut book = answered(file, answer);
        for Everyday { id, shows, .. } in EVERYDAY {
            let shown = book.get(&format!("{id}_Answer")).unwrap().to_string();
            assert_eq!(shown.to_lowercase(), shows.to_lowercase(), "{id} {answer}");
            assert_eq!(book.get(&format!("{id}_Check")).unwrap(), "right".into(), "{id} {answer}");
        }
        // A right answer goes through every trial, which is slow in a debug build.
        let fewer: &[&str] = if cfg!(debug_assertions) { &["--trials", "400"] } else { &[] };
        for line in everyday_marks(&mut book, fewer) {
            assert_eq!(line["result"], "right", "{line}");
        }
    }
}

#[test]
fn what_is_right_only_on_the_first_inputs_passes_the_check_but_not_the_marking() {
    let mut book = answered(FILES[1], "sly");
    for (lesson, line) in EVERYDAY.iter().zip(everyday_marks(&mut book, &[])) {
        let check = book.get(&format!("{}_Check", lesson.id)).unwrap();
        assert_eq!((check, &line["result"]), ("right".into(), &"wrong".into()), "{line}");
    }
}

#[test]
fn a_counterexample_shows_dates_and_percentages_as_the_sheet_does() {
    let (_, out) = grade(&mut answered(FILES[0], "sly"), &[]);
    let month = "gives 2026-03-04 instead of 2026-03-01 with Month_Joined=2026-02-01";
    assert!(out.contains(month) && out.contains("Percent_Discount=10%"), "{out}");
    let (_, out) = grade(&mut answered(FILES[1], "sly"), &["--lang", "it"]);
    assert!(out.contains("Month_Joined=01/02/2026"), "{out}");
}

#[test]
fn every_usual_mistake_is_named_when_it_is_made() {
    assert_eq!(lessons::all().len(), MISTAKES.len());
    for (file, lang) in FILES.into_iter().zip([Lang::En, Lang::It]) {
        let fresh = filled(file, &[]);
        for (place, (lesson, examples)) in lessons::all().into_iter().zip(MISTAKES).enumerate() {
            assert_eq!(lesson.mistakes.len(), examples.len(), "{}", lesson.id);
            for (mistake, entries) in lesson.mistakes.iter().zip(examples) {
                let mut book = fresh.clone();
                enter(&mut book, place, entries);
                let advice = mistake.advice.in_lang(lang);
                assert_eq!(verdict(&mut book, lesson, lang), advice, "{entries}");
            }
        }
    }
}

#[test]
fn a_formula_without_its_equals_sign_is_told_so_in_every_lesson() {
    let mut book = filled(FILES[0], &[]);
    for lesson in lessons::all() {
        let (cell, solution) = lesson.solutions().swap_remove(0);
        book.set(&format!("'{}'!{cell}", lesson.tab.in_lang(Lang::En)), solution).unwrap();
        let said = verdict(&mut book, lesson, Lang::En);
        assert!(said.contains("starts with the sign ="), "{}: {said}", lesson.id);
    }
}

#[test]
fn a_lessons_cells_never_overlap_and_each_has_its_value() {
    for lesson in lessons::all() {
        let mut taken = Vec::new();
        for cells in &lesson.cells {
            let place = cells.place;
            assert!(place.top >= 3 && place.right() < 2 + lesson.columns, "{} {place}", lesson.id);
            assert!(!place.cells().any(|cell| taken.contains(&cell)), "{} {place}", lesson.id);
            taken.extend(place.cells());
            match &cells.role {
                Role::Given(values) => assert_eq!(values.len(), place.cells().count()),
                Role::Input(input) => assert_eq!(input.start.len(), place.cells().count()),
                _ => {}
            }
        }
        let solved: Vec<_> = lesson.solutions().into_iter().map(|(cell, _)| cell).collect();
        assert_eq!(solved, lesson.answer().cells().collect::<Vec<_>>(), "{}", lesson.id);
    }
}

/// The expected output is what release 0.1.0 printed for these answers.
#[test]
fn a_first_edition_file_gets_the_marks_and_the_lines_that_it_always_got() {
    let mut printed = String::new();
    for answers in [CLASSIC_MISTAKES, SLY_MISTAKES] {
        let mut book = filled("tests/lessons/first-edition.xlsx", &answers);
        for flags in [&[][..], &["--json"]] {
            let (status, out) = grade(&mut book, flags);
            assert_eq!(status, 1);
            printed += &out;
        }
    }
    let expected = std::fs::read_to_string(project("tests/lessons/first-edition.txt")).unwrap();
    assert_eq!(printed, expected);
}

#[test]
#[ignore = "needs LibreOffice"]
fn libreoffice_agrees_with_the_checks_of_the_everyday_lessons() {
    let (folder, mut files) = (tempfile::tempdir().unwrap(), Vec::new());
    let mut save = |mut book: Workbook| {
        files.push(folder.path().join(format!("{}.xlsx", files.len())));
        book.save(&files[files.len() - 1]).unwrap();
    };
    save(answered(FILES[0], "as taught"));
    save(answered(FILES[1], "another way"));
    for nth in 0..4 {
        let entries = MISTAKES.map(|examples| examples[nth % examples.len()]);
        save(filled(FILES[0], &entries));
    }
    crate::games_office::recalculate(folder.path(), &files);
    for file in &files {
        let saved = folder.path().join("out").join(file.file_name().unwrap());
        let [mut ours, mut theirs] = [file, &saved].map(crate::games_office::saved_results);
        for lesson in lessons::all() {
            let lang = if file == &files[1] { Lang::It } else { Lang::En };
            let (tab, at) = (lesson.tab.in_lang(lang), lesson.verdict());
            assert_eq!(theirs(&tab, (at.top, at.left)), ours(&tab, (at.top, at.left)), "{tab}");
        }
    }
    let right = folder.path().join("out/0.xlsx");
    let ran = foglio(&["grade", "--json", "--trials", "400", right.to_str().unwrap()]);
    assert!(ran.json()[FIRST_EDITION..].iter().all(|line| line["result"] == "right"));
}
