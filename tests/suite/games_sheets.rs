//! What the games' sheets say and show, and games that were saved by the first edition.

use foglio::{Value, Workbook};

use crate::common::{command, project, run};
use crate::games::{
    GAMES, PLAYING_SHEETS, dealt_from, english, numbers, parts, situations, text, texts, values,
};

fn sheet_xml(file: &str, number: usize) -> String {
    parts(file).text(&format!("xl/worksheets/sheet{number}.xml"))
}

/// `games.xlsx` with its references rewritten, as a cut and paste rewrites them.
fn with_references(changes: &[(&str, &str)]) -> Workbook {
    let mut parts = parts("workbooks/games.xlsx");
    for bytes in parts.0.values_mut() {
        let mut xml = String::from_utf8(std::mem::take(bytes)).unwrap();
        for (old, new) in changes {
            for end in [")", ","] {
                xml = xml.replace(&format!("{old}{end}"), &format!("{new}{end}"));
            }
        }
        *bytes = xml.into();
    }
    parts.open()
}

#[test]
fn every_sheet_and_every_ending_gives_the_same_order_for_a_new_game() {
    let (mut book, advice) = (english(), "For a new game, clear your moves, then type a number.");
    assert!(texts(&mut book, "'How to play'!A1:F20").concat().contains(advice));
    for (state, inputs) in situations() {
        inputs.iter().for_each(|(name, typed)| book.enter(name, typed).unwrap());
        for (game, sheet) in GAMES.into_iter().zip(PLAYING_SHEETS) {
            let shown = texts(&mut book, sheet).concat();
            assert_eq!(shown.contains(advice), state != "playing", "{game} {state}");
            let moves = if game == "Mastermind" { "Guesses" } else { "Moves" };
            let moves = book.resolve(&format!("{game}_{moves}")).unwrap().to_string();
            let range = moves.rsplit('!').next().unwrap();
            assert!(shown.contains(&format!("1. Clear your moves: select {range}")), "{game}");
        }
    }
}

#[test]
fn the_cells_that_choose_a_deal_refuse_a_value_while_there_are_moves() {
    let [_, (_, under_way), ..] = situations();
    for (number, tab, rules) in [(2, "Mastermind", 2), (3, "Campo Mino", 1), (4, "Minesweeper", 2)]
    {
        let (mut book, xml) = (english(), sheet_xml("workbooks/games.xlsx", number));
        book.select_sheet(tab).unwrap();
        book.enter("Mastermind_Custom", "1").unwrap();
        let formula = |rule: &str| {
            let formula = rule.split("<formula1>").nth(1).unwrap().split('<').next().unwrap();
            formula.replace("&gt;", ">").replace("&lt;", "<")
        };
        let guards: Vec<_> = xml.split(r#"type="custom""#).skip(1).map(formula).collect();
        assert_eq!(guards.len(), rules, "{tab}");
        guards.iter().for_each(|guard| assert_eq!(text(&mut book, guard), "TRUE", "{guard}"));
        under_way.iter().for_each(|(name, typed)| book.enter(name, typed).unwrap());
        guards.iter().for_each(|guard| assert_eq!(text(&mut book, guard), "FALSE", "{guard}"));
    }
}

#[test]
fn a_cut_and_paste_is_explained_and_nothing_is_scored() {
    // The formulas follow the cut cell, and in Excel they lose the one that it lands on.
    let followed = [("Mastermind!K7", "Mastermind!L9"), ("!H7", "!I8")];
    let lost =
        [("Mastermind!L9", "#REF!"), ("'Campo Mino'!I8", "#REF!"), ("Minesweeper!I8", "#REF!")];
    for changes in [&followed[..], &lost] {
        let mut book = dealt_from(with_references(changes), 1);
        for (_, inputs) in situations() {
            inputs.iter().for_each(|(name, typed)| book.enter(name, typed).unwrap());
            assert_eq!(texts(&mut book, "Mastermind_Exact"), [""; 10]);
            for (game, sheet) in GAMES.into_iter().zip(PLAYING_SHEETS) {
                assert_eq!(text(&mut book, &format!("{game}_State")), "broken");
                let shown = values(&mut book, sheet);
                assert!(shown.iter().any(|cell| cell.to_string().contains("cut and pasted")));
                assert!(!shown.iter().any(|cell| matches!(cell, Value::Error(_))), "{game}");
                assert!(!shown.contains(&"M".into()), "{game}");
            }
        }
    }
}

#[test]
fn the_star_is_a_value_on_the_sheet_and_the_banner_names_its_cell() {
    // Game 2026 starts on square 19, which is in the third row and the second column.
    let mut book = dealt_from(english(), 2026);
    book.enter("Minesweeper_Moves", "").unwrap();
    let shown = texts(&mut book, PLAYING_SHEETS[2]);
    assert!(shown.contains(&"To start, type x on the ★, in cell H8.".into()));
    let copy = texts(&mut book, "Minesweeper!R6:Z14");
    assert_eq!((0..81).filter(|&square| !copy[square].is_empty()).collect::<Vec<_>>(), [19]);
    assert_eq!(copy[19], "★");
    book.enter("Minesweeper!H8", "x").unwrap();
    assert_eq!(texts(&mut book, "Minesweeper!R6:Z14"), texts(&mut book, "Minesweeper_Board"));
    assert_eq!(texts(&mut book, "Minesweeper_Board")[19], "0");
}

#[test]
fn links_land_on_the_cell_to_type_in() {
    let welcome = sheet_xml("workbooks/games.xlsx", 1);
    for target in ["Mastermind!J7", "'Campo Mino'!G6", "Minesweeper!G6"] {
        assert!(welcome.contains(&format!(r#"location="{target}""#)), "{target}");
    }
    assert!(sheet_xml("workbooks/lessons.xlsx", 1).contains(r#"location="'11 Board'!M5""#));
    assert!(sheet_xml("workbooks/lessons.xlsx", 2).contains(r#"location="'2 Copy'!C7""#));
}

#[test]
fn the_workings_open_on_a_worked_example_and_end_on_the_deal() {
    let mut book = english();
    // The secret 4226 gives the guess 2244 one exact peg and two misplaced.
    for (game, results) in [("Mastermind", [1, 2]), ("Campo Mino", [2, 1]), ("Minesweeper", [2, 1])]
    {
        let top = texts(&mut book, &format!("'{game} workings'!A1:K16")).concat();
        assert!(["COUNTIF(", "MIN(", "SUM("].iter().all(|name| top.contains(name)), "{game}");
        let found =
            ["F8", "F15"].map(|at| numbers(&mut book, &format!("'{game} workings'!{at}"))[0]);
        assert_eq!(found, results, "{game}");
        let all = texts(&mut book, &format!("'{game} workings'!A1:D400")).concat();
        let places = ["Won or lost", "The arithmetic of the deal", "2097143"].map(|t| all.find(t));
        assert!(places[0].is_some() && places.is_sorted(), "{game}");
    }
}

#[test]
fn the_italian_sheets_use_their_authors_words() {
    let mut book = Workbook::open(project("workbooks/giochi.xlsx")).unwrap();
    let sheets: Vec<String> = book.sheet_names().into_iter().map(String::from).collect();
    let shown = |sheet: &String| texts(&mut book, &format!("'{sheet}'!A1:Z250")).concat();
    let all = sheets.iter().map(shown).collect::<String>();
    assert!(all.contains("Chiodini bianchi") && all.contains("Tag"));
    assert!(!all.to_lowercase().contains("piol"));
}

/// Release 0.1.0 saved the file, with game 2026 under way on all three sheets.
#[test]
fn a_game_saved_by_the_first_edition_plays_on() {
    let file = "tests/games/first-edition.xlsx";
    let mut book = Workbook::open(project(file)).unwrap();
    assert_eq!(numbers(&mut book, "Mastermind_Remaining"), [256]);
    assert_eq!(texts(&mut book, "CampoMino_Board")[..8], ["F", "", "1", "0", "", "", "1", "0"]);
    assert_eq!(texts(&mut book, "Minesweeper_Board")[..4], ["0", "0", "1", ""]);
    for (game, moves, ending) in [
        ("mastermind", "3154\n", "won"),
        ("campomino", "b1\n", "lost"),
        ("minesweeper", "d1\n", "lost"),
    ] {
        let ran = run(&mut command(&["play", game, "-f", file]), moves);
        assert!(ran.status == 0 && ran.out.contains(ending), "{}{}", ran.out, ran.err);
    }
}
