//! Campo Mino and Minesweeper through the workbook's own formulas, against plain counts and fills.

use foglio::Workbook;

use crate::games::{
    array, assert_uniform, constant, english, generated, mix, numbers, on_every_core, text, texts,
};

/// Width and height.
pub type Size = (usize, usize);

fn ring((width, height): Size, square: usize) -> impl Iterator<Item = usize> {
    let near = |at: usize, len: usize| at.saturating_sub(1)..(at + 2).min(len);
    near(square / width, height)
        .flat_map(move |row| near(square % width, width).map(move |col| row * width + col))
}

fn tags(size: Size, mines: &[usize]) -> Vec<i64> {
    let mut tags = vec![0; size.0 * size.1];
    mines.iter().flat_map(|&mine| ring(size, mine)).for_each(|square| tags[square] += 1);
    mines.iter().for_each(|&mine| tags[mine] = -1);
    tags
}

/// The board and the state, by a flood fill or, without `flood`, by one ring.
fn expected(size: Size, tags: &[i64], moves: &[&str], flood: bool) -> (Vec<String>, &'static str) {
    let dug = |square: &usize| moves[*square].eq_ignore_ascii_case("x");
    let mut waiting: Vec<usize> = (0..tags.len()).filter(dug).collect();
    let lost = waiting.iter().any(|&square| tags[square] == -1);
    let mut shown = vec![false; tags.len()];
    while let Some(square) = waiting.pop() {
        let fresh = !std::mem::replace(&mut shown[square], true);
        if fresh && tags[square] == 0 && (flood || dug(&square)) {
            waiting.extend(ring(size, square));
        }
    }
    let board = (0..tags.len()).map(|square| match tags[square] {
        -1 if lost => "M".into(),
        tag if shown[square] => tag.to_string(),
        _ if moves[square].eq_ignore_ascii_case("f") => "F".into(),
        _ => String::new(),
    });
    let cleared = tags.iter().zip(&shown).all(|(&tag, &shown)| shown || tag == -1);
    let state = match (lost, cleared) {
        (true, _) => "lost",
        (false, true) => "won",
        (false, false) => "playing",
    };
    (board.collect(), state)
}

/// Plays `moves`, checks the board, and returns the state.
fn check(
    book: &mut Workbook,
    game: &str,
    size: Size,
    tags: &[i64],
    moves: &[&str],
) -> &'static str {
    book.set(&format!("{game}_Moves"), array(moves, size.0)).unwrap();
    let (board, state) = expected(size, tags, moves, game == "Minesweeper");
    assert_eq!(texts(book, &format!("{game}_Board")), board, "{tags:?} {moves:?}");
    assert_eq!(texts(book, &format!("{game}_State")), [state], "{tags:?} {moves:?}");
    state
}

/// Some digs and flags: mostly a few safe digs, now and then any dig, now and then all safe ones.
fn random_moves(tags: &[i64], seed: u64) -> Vec<&'static str> {
    let squares = tags.len() as u64;
    let pick = |(square, &tag): (u64, &i64)| match mix(seed, square, 1) % squares {
        _ if seed.is_multiple_of(11) && tag >= 0 => "x",
        0..=2 if tag >= 0 || seed.is_multiple_of(5) => ["x", "X"][square as usize % 2],
        3..=5 => ["f", "F"][square as usize % 2],
        _ => ".",
    };
    (0..).zip(tags).map(pick).collect()
}

/// The `count` squares with the smallest keys.
fn smallest(
    game: u64,
    salt: u64,
    squares: impl Iterator<Item = usize>,
    count: usize,
) -> Vec<usize> {
    let mut keys: Vec<_> = squares.map(|square| (mix(game, square as u64, salt), square)).collect();
    keys.sort_unstable();
    keys[..count].iter().map(|key| key.1).collect()
}

fn campo_mino_mines(game: u64) -> Vec<usize> {
    smallest(game, 271_828, 0..16, 3)
}

/// The star and the mines.
pub fn minesweeper_deal(game: u64, (width, height): Size, mines: usize) -> (usize, Vec<usize>) {
    let squares = width * height;
    let start = mix(game, squares as u64, 161_803) as usize % squares;
    let near = |a: usize, b: usize, len: usize| a.abs_diff(b) <= 1 || a.abs_diff(b) == len - 1;
    let far = |square: &usize| {
        !(near(square / width, start / width, height) && near(square % width, start % width, width))
    };
    (start, smallest(game, 161_803, (0..squares).filter(far), mines))
}

#[test]
fn both_ways_to_count_are_right_on_all_560_placings() {
    let mut book = english();
    let sheet = "'Campo Mino workings'!A1:Z200";
    // The second way's block is found by its title, beside which every step's cells start.
    let title = texts(&mut book, sheet).iter().position(|cell| cell.ends_with("Add the rings up"));
    let top = title.unwrap() / 26 + 2;
    let second_way = format!("'Campo Mino workings'!F{top}:I{}", top + 3);
    let mut states = Vec::new();
    for placing in (0..1_u64 << 16).filter(|placing| placing.count_ones() == 3) {
        let mines: Vec<usize> = (0..16).filter(|square| placing >> square & 1 == 1).collect();
        book.enter("CampoMino_Positions", &constant(&mines, 3)).unwrap();
        let tags = tags((4, 4), &mines);
        assert_eq!(numbers(&mut book, "CampoMino_Tags"), tags);
        assert_eq!(numbers(&mut book, &second_way), tags);
        assert_eq!(text(&mut book, &format!(r#"COUNTIF({sheet},"agree")"#)), "1");
        states.push(check(&mut book, "CampoMino", (4, 4), &tags, &random_moves(&tags, placing)));
    }
    assert_eq!(states.len(), 560);
    assert!(["playing", "won", "lost"].iter().all(|state| states.contains(state)));
    book.enter("CampoMino_Tags", "0").unwrap();
    assert_eq!(text(&mut book, &format!(r#"COUNTIF({sheet},"differ")"#)), "1");
}

fn check_campo_mino_deals(games: u64) {
    let (mut book, mut by_square) = (english(), [0; 16]);
    for game in 1..=games {
        book.enter("CampoMino_Game", &game.to_string()).unwrap();
        let mines = numbers(&mut book, "CampoMino_Positions").into_iter().map(|mine| mine as usize);
        let mines: Vec<usize> = mines.collect();
        assert_eq!(mines, campo_mino_mines(game), "game {game}");
        mines.iter().for_each(|&mine| by_square[mine] += 1);
    }
    assert_uniform("Campo Mino's mines by square", &by_square);
}

#[test]
fn the_first_campo_mino_deals_are_fair() {
    check_campo_mino_deals(1500);
}

#[test]
#[ignore = "200,000 deals"]
fn many_campo_mino_deals_are_fair() {
    check_campo_mino_deals(200_000);
}

/// Deals consecutive games, and plays the star and then random moves in each.
fn play_minesweeper(book: Workbook, size: Size, mines: usize, games: u64) {
    let squares = size.0 * size.1;
    let deals = on_every_core(&book, 1..=games, |book, game| {
        book.set("Minesweeper_Game", game as f64).unwrap();
        let (start, dealt) = minesweeper_deal(game, size, mines);
        let tags = tags(size, &dealt);
        assert_eq!(numbers(book, "Minesweeper_Tags"), tags, "game {game}");
        assert_eq!(numbers(book, "Minesweeper_Start"), [start as i64]);
        assert_eq!(tags[start], 0);

        let mut first = vec!["."; squares];
        first[start] = "x";
        check(book, "Minesweeper", size, &tags, &first);
        check(book, "Minesweeper", size, &tags, &random_moves(&tags, game));
        dealt
    });
    let mut by_square = vec![0; squares];
    deals.iter().flatten().for_each(|&mine| by_square[mine] += 1);
    let in_both = |two: &[Vec<usize>]| two[0].iter().filter(|mine| two[1].contains(mine)).count();
    let kept: usize = deals.windows(2).map(in_both).sum();
    assert_uniform("Minesweeper's mines by square", &by_square);
    let by_chance = (games - 1) as f64 * (mines * mines) as f64 / squares as f64;
    assert!(
        (kept as f64 - by_chance).abs() < 4.0 * by_chance.sqrt(),
        "{kept} mines stayed in place"
    );
}

#[test]
fn minesweeper_opens_what_a_flood_fill_opens() {
    play_minesweeper(english(), (9, 9), 10, 150);
}

#[test]
fn the_largest_classic_field_opens_what_a_flood_fill_opens() {
    play_minesweeper(generated(&["--size", "30x16"]), (30, 16), 99, 5);
}

#[test]
#[ignore = "100,000 games"]
fn no_region_is_ever_cut_short() {
    play_minesweeper(english(), (9, 9), 10, 100_000);
}

#[test]
#[ignore = "thousands of large games"]
fn no_region_is_cut_short_on_other_fields() {
    for (size, mines, games) in
        [((16, 16), 40, 2000), ((30, 16), 99, 2000), ((4, 30), 7, 2000), ((30, 30), 90, 200)]
    {
        let options = ["--size", &format!("{}x{}", size.0, size.1), "--mines", &mines.to_string()];
        play_minesweeper(generated(&options), size, mines, games);
    }
}

/// Mines cannot draw mazes as fine as these, so the tags are typed over.
#[test]
fn regions_open_however_they_wind() {
    let mut book = english();
    let snake = |square: usize| match (square / 9, square % 9) {
        (row, col) if col % 2 == 1 => row == [8, 0][col / 2 % 2],
        _ => true,
    };
    for maze in 0..200 {
        let zero =
            |square| if maze == 0 { snake(square) } else { mix(maze, square as u64, 2) % 100 < 42 };
        let tags: Vec<i64> = (0..81).map(|square| i64::from(!zero(square))).collect();
        book.enter("Minesweeper_Tags", &constant(&tags, 9)).unwrap();
        let mut moves = ["."; 81];
        moves[tags.iter().rposition(|&tag| tag == 0).unwrap()] = "x";
        check(&mut book, "Minesweeper", (9, 9), &tags, &moves);
    }
}

#[test]
fn the_number_of_mines_is_an_input_kept_within_the_field() {
    let mut book = english();
    for (typed, mines) in
        [("1", 1), ("25", 25), ("72", 72), ("500", 72), ("-3", 1), ("", 10), ("lots", 10)]
    {
        book.enter("Minesweeper_Mines", typed).unwrap();
        let (start, dealt) = minesweeper_deal(1, (9, 9), mines);
        let tags = numbers(&mut book, "Minesweeper_Tags");
        assert_eq!((&tags, tags[start]), (&self::tags((9, 9), &dealt), 0), "{typed}");
    }
}

#[test]
fn a_field_is_playable_after_select_and_delete() {
    let mut book = english();
    let (start, mines) = minesweeper_deal(1, (9, 9), 10);
    book.enter("Minesweeper_Moves", "").unwrap();
    assert_eq!(texts(&mut book, "Minesweeper_Board"), [""; 81]);
    // The constant fills only the rows down to the star's: those below stay empty.
    let mut moves = ["."; 81];
    moves[start] = "x";
    book.enter("Minesweeper_Moves", &constant(&moves[..(start / 9 + 1) * 9], 9)).unwrap();
    let (board, _) = expected((9, 9), &tags((9, 9), &mines), &moves, true);
    assert_eq!(texts(&mut book, "Minesweeper_Board"), board);
}
