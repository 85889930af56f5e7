//! Playing on a generated workbook.

use foglio::generate::{self, Field};
use foglio::play::{Game, Kind, State};
use foglio::teach::{Note, explain_move};
use foglio::{Lang, Workbook};

use crate::{fixed, typed};

/// Game 1 has the secret 4245, and Campo Mino's mines on a1, d1 and b2.
fn first(kind: Kind) -> Game {
    let book = generate::games(Lang::En, 1, Field::new((4, 4), None).unwrap(), &fixed()).unwrap();
    Game::new(kind, book, &fixed()).unwrap()
}

#[test]
fn mastermind_is_saved_halfway_and_then_won() {
    let mut game = first(Kind::Mastermind);
    game.guess(&["1", "1", "2", "2"]).unwrap();
    let before = game.view().clone();
    assert_eq!((&*before.answers[0].exact, &*before.answers[0].misplaced), ("0", "1"));
    for refused in [&["1", "2"][..], &["1", "2", "3", "9"], &["1", "2", "3", "=("]] {
        assert!(game.guess(refused).is_err());
        assert_eq!(*game.view(), before);
    }
    let saved = game.edit(Workbook::to_xlsx).unwrap().bytes;
    let book = Workbook::from_bytes(saved, &fixed()).unwrap();
    let mut game = Game::new(Kind::Mastermind, book, &fixed()).unwrap();
    assert_eq!((game.view().turn(), game.view().secret.len()), (Some(1), 0));
    game.guess(&["4", "2", "4", "5"]).unwrap();
    assert_eq!((&game.view().state, game.view().secret.concat()), (&State::Won, "4245".into()));
}

#[test]
fn a_minefield_refuses_what_is_off_the_board_and_gives_nothing_away() {
    let mut game = first(Kind::CampoMino);
    assert!(game.dig((4, 0)).is_err() && game.flag((0, 4)).is_err());
    assert!(explain_move(&mut game, (9, 9)).is_err() && game.restart(Some(0)).is_err());
    game.dig((0, 1)).unwrap();
    assert_eq!(game.view().board[0][1], "2");
    let shows_a_table = |game: &mut Game| {
        let steps = explain_move(game, (0, 1)).unwrap().into_iter().flat_map(|(_, e)| e.steps);
        steps.flat_map(|step| step.notes).any(|note| matches!(note, Note::Table(_)))
    };
    assert!(!shows_a_table(&mut game));
    game.dig((0, 0)).unwrap();
    assert_eq!(game.view().state, State::Lost);
    assert!(shows_a_table(&mut game));
}

#[test]
fn another_workbook_holds_no_game() {
    let error = Game::new(Kind::Minesweeper, typed(&[]), &fixed()).err().unwrap();
    assert!(
        error.in_lang(Lang::It).starts_with("in questo file non si può giocare a Campo minato")
    );
}

#[test]
fn safe_squares_lead_to_a_win_and_no_page_of_steps_draws_a_cell_before_it() {
    for kind in [Kind::CampoMino, Kind::Minesweeper] {
        let mut game = first(kind);
        let (_, steps) = explain_move(&mut game, (0, 1)).unwrap().remove(0);
        assert!(!game.edit(|book| Ok(steps.to_html(book))).unwrap().contains("<td"));
        if let Some(start) = game.view().start {
            assert_eq!(game.safe_square().unwrap(), Some(start));
        }
        while let Some(at) = game.safe_square().unwrap() {
            game.dig(at).unwrap();
        }
        assert_eq!(game.view().state, State::Won);
    }
}
