//! `foglio play` with one move a line.

use foglio::play::{Game, Kind};
use foglio::{Options, Workbook};

use crate::common::{Ran, command, run};
use crate::games::{english, numbers, text};

/// Game 1 has the secret 4245; Campo Mino's mines on a1, d1 and b2; and Minesweeper's star on c1.
fn play(game: &str, options: &[&str], moves: &str) -> Ran {
    let first = if options.contains(&"-f") { vec![] } else { vec!["--game", "1"] };
    run(&mut command(&[&["play", game], options, &first].concat()), moves)
}

/// The last board printed, with single spaces.
fn last(ran: &Ran) -> Vec<String> {
    let board = ran.out.rsplit("\n\n").next().unwrap();
    board.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn mastermind_is_won_and_then_takes_no_more_guesses() {
    let ran =
        play("mastermind", &[], "1122\r\n\n3 4 5 6\n1234567\n1127\nword\nhint\n4,2,4,5\n1111\n");
    let rows =
        ["1 1 1 2 2 ● 0 1 256", "2 3 4 5 6 ● ● 0 2 60", "3 4 2 4 5 ○ ○ ○ ○ 4 0 1", "You won!"];
    assert_eq!(last(&ran)[2..], rows);
    assert_eq!(ran.err.matches("four colours, each from 1 to 6").count(), 3, "{}", ran.err);
    assert!(ran.err.ends_with("1111: The game is over.\n") && ran.out.contains("Hint: "));
    assert_eq!(ran.status, 0);
}

#[test]
fn a_refused_guess_leaves_a_half_typed_row_as_it_was() {
    let mut book = english();
    book.enter("Mastermind_Guesses", "{3,4}").unwrap();
    let mut game = Game::new(Kind::Mastermind, book, &Options::new()).unwrap();
    assert!(game.guess(&["1", "1", "2", "7"]).is_err());
    assert_eq!(game.view().board[0], ["3", "4", "", ""]);
}

#[test]
fn mastermind_is_lost_in_italian_and_shows_the_secret() {
    let ran = play("mastermind", &["--lang", "it", "--set", "Mastermind_Custom={6;5;4;3}"], "");
    assert_eq!(ran.status, 2, "a column does not fit the secret's row");
    let ran =
        play("mastermind", &["--lang", "it", "--set", "Mastermind_Custom=6"], &"1122\n".repeat(10));
    let board = last(&ran);
    assert!(
        board[1].starts_with("6 6 6 6 ○ posto giusto") && board[12] == "Hai perso.",
        "{board:?}"
    );
}

#[test]
fn campo_mino_opens_one_ring_and_shows_its_mines_when_lost() {
    let ran = play("campomino", &[], "d4\nf a1\nf b1\nf b1\nf d4\ne1\n");
    assert_eq!(last(&ran)[2..], ["1 F . . .", "2 . . . .", "3 . . 1 0", "4 . . 0 0"]);
    assert!(ran.err.contains("is uncovered") && ran.err.contains("from a1 to d4"), "{}", ran.err);
    let ran = play("campomino", &[], "1 2\nx B2\n");
    assert_eq!(last(&ran)[2..], ["1 M 2 . M", "2 . M . .", "3 . . . .", "4 . . . .", "You lost."]);
}

#[test]
fn minesweeper_starts_safely_on_the_largest_field() {
    let ran = play("minesweeper", &["--size", "30x16"], "start\nf ad16\n");
    let board = last(&ran);
    assert_eq!((board[0].as_str(), board.len()), ("Minesweeper game 1 mines 99 flags 1", 18));
    assert!(board[1].ends_with("z aa ab ac ad") && board[17].ends_with('F'), "{board:?}");
    assert!(board.concat().contains(" 0") && !board.concat().contains('*'));
}

#[test]
fn a_saved_game_goes_on_from_its_moves_and_harms_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let (saved, notes) = (folder.path().join("my game.xlsx"), folder.path().join("notes.xlsx"));
    std::fs::write(&notes, "precious").unwrap();
    let ran = play(
        "mastermind",
        &[],
        &format!("1122\nsave {}\nsave {}\n", notes.display(), saved.display()),
    );
    assert!(ran.status == 2 && ran.err.contains("is not a saved game"), "{}", ran.err);
    assert_eq!(std::fs::read_to_string(notes).unwrap(), "precious");

    let file = saved.to_str().unwrap();
    let ran =
        play("mastermind", &["-f", file], &format!("4245\nsave {file}\nquit\nnew\nsave {file}\n"));
    assert_eq!(ran.status, 0, "{}", ran.err);
    let mut book = Workbook::open(&saved).unwrap();
    assert_eq!(numbers(&mut book, "Mastermind_Guesses"), [1, 1, 2, 2, 4, 2, 4, 5]);
    assert_eq!(text(&mut book, "Mastermind_State"), "won");
    let afresh = last(&play("mastermind", &["-f", file, "--game", "8"], ""));
    assert_eq!((afresh[0].as_str(), afresh.len()), ("Mastermind game 8", 2));
}

#[test]
fn an_altered_rule_is_the_rule() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut book) = (folder.path().join("altered.xlsx"), english());
    let rule = r#"=IF(COUNTIF(Mastermind_Exact,">=2")>0,"won","playing")"#;
    book.enter("Mastermind_State", rule).unwrap();
    book.enter("CampoMino_Positions", "{13,14,15}").unwrap();
    book.save(&path).unwrap();
    let file = ["-f", path.to_str().unwrap()];
    assert_eq!(
        last(&play("mastermind", &file, "4211\n"))[2..],
        ["1 4 2 1 1 ○ ○ 2 0 105", "You won!"]
    );
    assert_eq!(last(&play("campomino", &file, "a1\n"))[2..4], ["1 0 0 . .", "2 0 0 . ."]);
}

#[test]
fn why_shows_the_formulas_and_keeps_the_secret() {
    let ran = play("mastermind", &[], "1122\nwhy\n");
    assert!(ran.out.contains("COUNTIF(") && ran.out.contains("SUM("), "{}", ran.out);
    // Game 10's secret, 4225, answers 6661 as game 1's does; the explanation must not tell them apart.
    let [one, ten] = ["1", "10"].map(|game| {
        let ran =
            play("mastermind", &["-f", "workbooks/games.xlsx", "--game", game], "6661\nwhy\n");
        ran.out.split_once("Mastermind_Exact").unwrap().1.to_owned()
    });
    assert_eq!(one, ten);
    // Of two covered squares, a1 is a mine and b1 is not.
    let [mine, safe] =
        ["a1", "b1"].map(|square| play("campomino", &[], &format!("why {square}\n")).out);
    assert_eq!(mine.matches("-1").count(), safe.matches("-1").count());
    assert!(play("campomino", &[], "b1\nwhy\n").out.contains("CampoMino_Tags"));
}

#[test]
fn a_wrong_call_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let other = folder.path().join("other.xlsx");
    Workbook::new().save(&other).unwrap();
    for (game, options, cause) in [
        ("chess", &[][..], "mastermind"),
        ("mastermind", &["--size", "9x9"], "for minesweeper"),
        ("minesweeper", &["--mines", "80"], "1 to 72"),
        ("minesweeper", &["-f", "missing.xlsx"], "missing.xlsx"),
        ("minesweeper", &["-f", other.to_str().unwrap()], "Minesweeper_State"),
    ] {
        let ran = play(game, options, "");
        assert!(ran.status == 2 && ran.err.contains(cause), "{}", ran.err);
    }
}
