//! Every lesson's usual mistakes, and the marking of the lessons on everyday data.

use foglio::lessons::{self, FIRST_EDITION, Lesson, Role};
use foglio::{Lang, Workbook};
use serde_json::Value as Json;

use crate::common::{foglio, project};
use crate::fixture::Folder;
use crate::games_office::{recalculate, saved_results};
use crate::lessons::{CLASSIC_MISTAKES, FILES, SLY_MISTAKES, enter, filled};
use crate::lessons_answers::{EVERYDAY, Everyday, MISTAKES};

/// The workbook with one kind of answer in each lesson on everyday data.
pub fn answered(file: &str, answer: fn(&Everyday) -> &'static str) -> Workbook {
    let mut book = filled(file, &[]);
    for (place, lesson) in (FIRST_EDITION..).zip(&EVERYDAY) {
        enter(&mut book, place, answer(lesson));
    }
    book
}

fn verdict(book: &mut Workbook, lesson: &Lesson, lang: Lang) -> String {
    let cell = lesson.verdict().cells().next().unwrap();
    book.get(&format!("'{}'!{cell}", lesson.tab.in_lang(lang))).unwrap().to_string()
}

fn grade(book: &mut Workbook, flags: &[&str]) -> (i32, String) {
    let folder = Folder::new();
    book.save(folder.path("a.xlsx")).unwrap();
    let ran = folder.foglio(&[&["grade", "a.xlsx"], flags].concat());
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
fn two_different_right_answers_pass_the_check_and_the_marking() {
    let as_taught = answered(FILES[0], |lesson| lesson.as_taught);
    let another_way = answered(FILES[1], |lesson| lesson.another_way);
    for (mut book, answer) in [(as_taught, "as taught"), (another_way, "another way")] {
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
    let mut book = answered(FILES[1], |lesson| lesson.sly);
    for (lesson, line) in EVERYDAY.iter().zip(everyday_marks(&mut book, &[])) {
        let check = book.get(&format!("{}_Check", lesson.id)).unwrap();
        assert_eq!((check, &line["result"]), ("right".into(), &"wrong".into()), "{line}");
    }
}

#[test]
fn a_counterexample_shows_dates_and_percentages_as_the_sheet_does() {
    let (_, out) = grade(&mut answered(FILES[0], |lesson| lesson.sly), &[]);
    let month = "gives 2026-03-04 instead of 2026-03-01 with Month_Joined=2026-02-01";
    assert!(out.contains(month) && out.contains("Percent_Discount=10%"), "{out}");
    let (_, out) = grade(&mut answered(FILES[1], |lesson| lesson.sly), &["--lang", "it"]);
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
    // Slips and this cause were added since, and all else is as it was.
    let cause = "it is right for the inputs now on the sheet, but not for all";
    printed =
        printed.replace(&format!(" ({cause})"), "").replace(&format!(r#","cause":"{cause}""#), "");
    let without_slips = |line: &str| match line.split_once(r#","slips":"#) {
        Some((before, _)) => format!("{before}}}\n"),
        None => format!("{line}\n"),
    };
    let lines = printed.lines().filter(|line| !line.starts_with("    Watch out: "));
    let printed: String = lines.map(without_slips).collect();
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
    save(answered(FILES[0], |lesson| lesson.as_taught));
    save(answered(FILES[1], |lesson| lesson.another_way));
    for nth in 0..4 {
        let entries = MISTAKES.map(|examples| examples[nth % examples.len()]);
        save(filled(FILES[0], &entries));
    }
    recalculate(folder.path(), &files);
    for file in &files {
        let saved = folder.path().join("out").join(file.file_name().unwrap());
        let [mut ours, mut theirs] = [file, &saved].map(saved_results);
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
