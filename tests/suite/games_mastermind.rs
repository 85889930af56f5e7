//! Mastermind through the workbook's own formulas, against a plain scorer.

use std::collections::BTreeMap;

use foglio::{Value, Workbook};

use crate::games::{assert_uniform, constant, english, mix, numbers, on_every_core, text, texts};

pub type Code = [i64; 4];

fn code(index: usize) -> Code {
    [216, 36, 6, 1].map(|unit| (index / unit % 6 + 1) as i64)
}

/// Crosses pegs off one by one, which is not how the workbook counts.
fn score(secret: Code, guess: Code) -> (i64, i64) {
    let (mut left, wrong): (Vec<i64>, Vec<i64>) =
        secret.into_iter().zip(guess).filter(|(a, b)| a != b).unzip();
    let mut misplaced = 0;
    for colour in &wrong {
        if let Some(place) = left.iter().position(|other| other == colour) {
            left.remove(place);
            misplaced += 1;
        }
    }
    (4 - wrong.len() as i64, misplaced)
}

pub fn dealt(game: u64) -> Code {
    [0, 1, 2, 3].map(|place| (mix(game, place, 314_159) % 6 + 1) as i64)
}

fn play(book: &mut Workbook, secret: Code, guesses: &[Code]) {
    book.enter("Mastermind_Custom", &constant(&secret, 4)).unwrap();
    book.enter("Mastermind_Guesses", "").unwrap();
    book.enter("Mastermind_Guesses", &constant(&guesses.concat(), 4)).unwrap();
}

/// Scores every `step`th pair in the first row, and tallies the answers.
fn tally_pairs(step: usize) -> BTreeMap<(i64, i64), usize> {
    let mut book = english();
    // Reading a whole column would calculate the nine empty rows again for each pair.
    let first_row = ["Mastermind_Exact", "Mastermind_Misplaced"]
        .map(|name| book.resolve(name).unwrap().cell(0, 0).unwrap());
    let as_value = |code: Code| Value::from([code.map(|colour| colour as f64)]);
    let answers = on_every_core(&book, 0..1296, |book, index| {
        let (secret, mut answers) = (code(index), Vec::new());
        book.set("Mastermind_Custom", as_value(secret)).unwrap();
        for guess in (0..1296).filter(|guess| (index * 1296 + guess).is_multiple_of(step)).map(code)
        {
            book.set("Mastermind_Guesses", as_value(guess)).unwrap();
            let [exact, misplaced] = first_row.each_ref().map(|cell| numbers(book, cell)[0]);
            assert_eq!((exact, misplaced), score(secret, guess), "{secret:?} {guess:?}");
            answers.push((exact, misplaced));
        }
        answers
    });
    let mut tally = BTreeMap::new();
    for answer in answers.into_iter().flatten() {
        *tally.entry(answer).or_default() += 1;
    }
    tally
}

#[test]
fn a_sample_of_pairs_is_scored_right() {
    assert!(tally_pairs(601).len() >= 13);
}

#[test]
#[ignore = "1,679,616 pairs"]
fn all_pairs_are_scored_right() {
    let rows: [&[usize]; 5] = [
        &[121_590, 313_440, 288_120, 82_080, 4770],
        &[234_000, 293_760, 114_480, 5760],
        &[136_080, 51_840, 6480],
        &[25_920],
        &[1296],
    ];
    let expected = (0..).zip(rows).flat_map(|(exact, row)| {
        (0..).zip(row).map(move |(misplaced, &count)| ((exact, misplaced), count))
    });
    assert_eq!(tally_pairs(1), expected.collect());
}

#[test]
fn codes_left_after_1122_are_knuths_first_split() {
    let knuth = BTreeMap::from([
        ((0, 0), 256),
        ((0, 1), 256),
        ((0, 2), 96),
        ((0, 3), 16),
        ((0, 4), 1),
        ((1, 0), 256),
        ((1, 1), 208),
        ((1, 2), 36),
        ((2, 0), 114),
        ((2, 1), 32),
        ((2, 2), 4),
        ((3, 0), 20),
        ((4, 0), 1),
    ]);
    let (mut book, guess) = (english(), [1, 1, 2, 2]);
    for (answer, count) in knuth {
        let secret = (0..1296).map(code).find(|&secret| score(secret, guess) == answer).unwrap();
        play(&mut book, secret, &[guess]);
        assert_eq!(numbers(&mut book, "Mastermind_Remaining"), [count], "{answer:?}");
    }
}

/// The most guesses that the hint took over every `step`th secret.
fn follow_hints(step: usize) -> usize {
    let turns = |book: &mut Workbook, secret: Code| {
        book.enter("Mastermind_Custom", &constant(&secret, 4)).unwrap();
        book.enter("Mastermind_Guesses", "").unwrap();
        let (mut guesses, mut fitting) = (Vec::new(), (0..1296).map(code).collect::<Vec<_>>());
        while text(book, "Mastermind_State") == "playing" {
            let hint: Code = numbers(book, "Mastermind_Hint").try_into().unwrap();
            assert!(fitting.contains(&hint), "{hint:?} does not fit {guesses:?}");
            guesses.push(hint);
            play(book, secret, &guesses);
            fitting.retain(|&other| score(other, hint) == score(secret, hint));
            let left = numbers(book, "Mastermind_Remaining");
            assert_eq!((left.len(), left[left.len() - 1]), (guesses.len(), fitting.len() as i64));
        }
        assert_eq!(text(book, "Mastermind_State"), "won", "{secret:?}");
        guesses.len()
    };
    on_every_core(&english(), (0..1296).step_by(step).map(code), turns).into_iter().max().unwrap()
}

#[test]
fn the_hint_wins_a_sample_of_games() {
    assert!(follow_hints(431) <= 8);
}

#[test]
#[ignore = "1,296 games"]
fn the_hint_wins_every_game_in_eight_guesses() {
    assert_eq!(follow_hints(1), 8);
}

#[test]
fn every_row_scores_and_moves_after_the_end_do_not_count() {
    let (mut book, secret) = (english(), [3, 5, 5, 1]);
    let wrong: Vec<Code> = (0..10).map(|turn| code(turn * 131 + 17)).collect();
    play(&mut book, secret, &wrong);
    let (exact, misplaced): (Vec<_>, Vec<_>) =
        wrong.iter().map(|&guess| score(secret, guess)).unzip();
    assert_eq!(numbers(&mut book, "Mastermind_Exact"), exact);
    assert_eq!(numbers(&mut book, "Mastermind_Misplaced"), misplaced);
    assert_eq!(text(&mut book, "Mastermind_State"), "lost");

    play(&mut book, secret, &[&wrong[..9], &[secret]].concat());
    assert_eq!(text(&mut book, "Mastermind_State"), "won");
    play(&mut book, secret, &[&[secret], &wrong[..9]].concat());
    assert_eq!(text(&mut book, "Mastermind_State"), "won");
    for name in ["Mastermind_Exact", "Mastermind_Misplaced", "Mastermind_Remaining"] {
        assert_eq!(texts(&mut book, name)[1..], [""; 9], "{name}");
    }
}

#[test]
fn a_bad_guess_gets_a_prompt_and_holds_up_the_rows_below() {
    let mut book = english();
    for bad in
        ["{1,2,3}", "{1,2,3,7}", "{1,2,3,2.5}", r#"{1,2,3,"4"}"#, "{1,2,3,#N/A}", "{1,2,3,TRUE}"]
    {
        book.enter("Mastermind_Guesses", "").unwrap();
        book.enter("Mastermind_Guesses", bad).unwrap();
        assert_eq!(texts(&mut book, "Mastermind_Exact"), [""; 10], "{bad}");
        let sheet = texts(&mut book, "Mastermind!A1:Z30");
        assert!(sheet.iter().any(|cell| cell.starts_with("Guess 1 needs four colours")), "{bad}");
    }
    book.enter("Mastermind_Guesses", "{1,2,3,0;1,2,3,4}").unwrap();
    assert_eq!(texts(&mut book, "Mastermind_Exact"), [""; 10]);
}

#[test]
fn a_friends_secret_needs_four_colours() {
    let mut book = english();
    for (typed, secret) in
        [("{6,6,6}", dealt(1)), ("{6,6,6,9}", dealt(1)), ("{6,6,6,5}", [6, 6, 6, 5])]
    {
        book.enter("Mastermind_Custom", typed).unwrap();
        assert_eq!(numbers(&mut book, "Mastermind_Secret"), secret, "{typed}");
    }
}

#[test]
fn the_pegs_and_the_hint_on_the_sheet_follow_their_settings() {
    let mut book = english();
    play(&mut book, [1, 2, 3, 4], &[[1, 3, 2, 2]]);
    let shown = |book: &mut Workbook| texts(book, "Mastermind!A1:Z30").concat();
    assert!(shown(&mut book).contains("1322○●●"));
    book.enter("Mastermind_Pegs", "Boxed").unwrap();
    assert!(shown(&mut book).contains("1322●○○"));
    let hint = format!("Hint{}", texts(&mut book, "Mastermind_Hint").concat());
    assert!(!shown(&mut book).contains(&hint));
    book.enter("Mastermind_ShowHint", "x").unwrap();
    assert!(shown(&mut book).contains(&hint));
}

fn check_deals(games: u64) {
    let mut book = english();
    let (mut by_place, mut in_a_row, mut side_by_side) = ([[0; 6]; 4], [0; 36], [0; 36]);
    let mut before = dealt(0);
    for game in 1..=games {
        book.enter("Mastermind_Game", &game.to_string()).unwrap();
        let secret: Code = numbers(&mut book, "Mastermind_Secret").try_into().unwrap();
        assert_eq!(secret, dealt(game), "game {game}");
        let pair = |a: i64, b: i64| (6 * (a - 1) + b - 1) as usize;
        for place in 0..4 {
            by_place[place][secret[place] as usize - 1] += 1;
            in_a_row[pair(before[place], secret[place])] += 1;
            side_by_side[pair(secret[place], secret[(place + 1) % 4])] += 1;
        }
        before = secret;
    }
    by_place.iter().for_each(|counts| assert_uniform("colours by place", counts));
    assert_uniform("colours of consecutive games", &in_a_row);
    assert_uniform("colours of neighbouring places", &side_by_side);
}

#[test]
fn the_first_secrets_are_fair_and_unrelated() {
    check_deals(3000);
}

#[test]
#[ignore = "999,999 deals"]
fn all_secrets_are_fair_and_unrelated() {
    check_deals(999_999);
}
