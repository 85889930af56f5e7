//! The generated workbooks as files, and what the tests of the games share.

use std::fmt::Debug;
use std::path::Path;

use foglio::{Lang, Options, Value, Workbook};

use crate::common::{files_in, foglio, project};
use crate::fixture::Parts;

pub const GAMES: [&str; 3] = ["Mastermind", "CampoMino", "Minesweeper"];

/// The committed `games.xlsx`, dealt from game 1.
pub fn english() -> Workbook {
    dealt_from(Workbook::open(project("workbooks/games.xlsx")).unwrap(), 1)
}

/// The parts of a committed workbook.
pub fn parts(file: &str) -> Parts {
    Parts::unzip(&std::fs::read(project(file)).unwrap())
}

/// What `check` makes of each case, in order. Each core takes a share, on its own copy of `book`.
pub fn on_every_core<C: Send, T: Send>(
    book: &Workbook,
    cases: impl Iterator<Item = C>,
    check: impl Fn(&mut Workbook, C) -> T + Sync,
) -> Vec<T> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let (mut cases, check) = (cases.collect::<Vec<_>>(), &check);
    let share = cases.len().div_ceil(cores);
    std::thread::scope(|scope| {
        let mut threads = Vec::new();
        while !cases.is_empty() {
            let own: Vec<_> = cases.drain(..share.min(cases.len())).collect();
            let mut book = book.clone();
            let work =
                move || own.into_iter().map(|case| check(&mut book, case)).collect::<Vec<_>>();
            threads.push(scope.spawn(work));
        }
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    })
}

pub fn dealt_from(mut book: Workbook, number: i32) -> Workbook {
    GAMES.iter().for_each(|game| book.set(&format!("{game}_Game"), number).unwrap());
    book
}

fn generate(folder: &Path, options: &[&str]) {
    let ran = foglio(&[&["generate", folder.to_str().unwrap()], options].concat());
    assert_eq!(ran.status, 0, "{}", ran.err);
}

/// The `games.xlsx` that `foglio generate` writes under these options.
pub fn generated(options: &[&str]) -> Workbook {
    let folder = tempfile::tempdir().unwrap();
    generate(folder.path(), options);
    Workbook::open(folder.path().join("games.xlsx")).unwrap()
}

pub fn values(book: &mut Workbook, reference: &str) -> Vec<Value> {
    match book.get(reference).unwrap() {
        Value::Array(rows) => rows.into_iter().flatten().collect(),
        value => vec![value],
    }
}

/// Every cell of a range, row by row.
pub fn texts(book: &mut Workbook, reference: &str) -> Vec<String> {
    values(book, reference).iter().map(Value::to_string).collect()
}

/// The numbers of a range, without its other cells.
pub fn numbers(book: &mut Workbook, reference: &str) -> Vec<i64> {
    values(book, reference).iter().filter_map(Value::as_number).map(|n| n as i64).collect()
}

pub fn text(book: &mut Workbook, formula: &str) -> String {
    book.eval(formula).unwrap().to_string()
}

/// An array constant with `cols` values a row.
pub fn constant(values: &[impl Debug], cols: usize) -> String {
    let row =
        |row: &[_]| row.iter().map(|value| format!("{value:?}")).collect::<Vec<_>>().join(",");
    format!("{{{}}}", values.chunks(cols).map(row).collect::<Vec<_>>().join(";"))
}

/// The same as a value, which long checks set so that no time goes into parsing.
pub fn array(values: &[impl Into<Value> + Copy], cols: usize) -> Value {
    Value::Array(
        values.chunks(cols).map(|row| row.iter().map(|&one| one.into()).collect()).collect(),
    )
}

/// The functions that a formula calls.
pub fn calls(formula: &str) -> impl Iterator<Item = &str> {
    let befores = formula.rsplit('(').skip(1);
    let names =
        befores.filter_map(|before| before.rsplit(|c: char| !c.is_ascii_uppercase()).next());
    names.filter(|name| !name.is_empty())
}

/// The dealing method of docs/games.md, in whole numbers.
pub fn mix(game: u64, index: u64, salt: u64) -> u64 {
    const PRIME: u64 = 2_097_143;
    let start = (game * 7919 + index * 104_729 + salt) % PRIME;
    [game, index, game].iter().fold(start, |x, added| (x * x + added) % PRIME)
}

/// A chi-squared test at the 0.1% level, by the Wilson-Hilferty approximation.
pub fn assert_uniform(what: &str, counts: &[usize]) {
    let expected = counts.iter().sum::<usize>() as f64 / counts.len() as f64;
    let chi: f64 = counts.iter().map(|&count| (count as f64 - expected).powi(2) / expected).sum();
    let freedom = (counts.len() - 1) as f64;
    let spread = 2.0 / (9.0 * freedom);
    let limit = freedom * (1.0 - spread + 3.09 * spread.sqrt()).powi(3);
    println!("{what}: chi-squared {chi:.1} with {freedom} degrees of freedom, limit {limit:.1}");
    assert!(chi < limit, "{what}: {counts:?}");
}

/// Inputs that leave all three games of number 1 in each state.
pub fn situations() -> [(&'static str, Vec<(&'static str, String)>); 4] {
    let mines = [6, 18, 34, 36, 39, 50, 52, 65, 69, 80];
    let moves = |side: usize, mark: &dyn Fn(usize) -> &'static str| {
        constant(&(0..side * side).map(mark).collect::<Vec<_>>(), side)
    };
    let inputs = |guesses: &str, campo_mino, minesweeper| {
        vec![
            ("Mastermind_Guesses", guesses.to_owned()),
            ("Mastermind_ShowHint", "x".to_owned()),
            ("CampoMino_Moves", moves(4, campo_mino)),
            ("Minesweeper_Moves", moves(9, minesweeper)),
        ]
    };
    let marks = |marks: &[(usize, &'static str)], square| {
        marks.iter().find(|mark| mark.0 == square).map_or(".", |mark| mark.1)
    };
    let safe = |mines: &[usize], square| if mines.contains(&square) { "f" } else { "x" };
    let (campo_mino, minesweeper) =
        (|at| marks(&[(15, "X"), (5, "f")], at), |at| marks(&[(2, "x"), (6, "F"), (72, "X")], at));
    let (campo_mino_won, minesweeper_won) = (|at| safe(&[0, 3, 5], at), |at| safe(&mines, at));
    let lost = |at| marks(&[(2, "x"), (5, "x"), (7, "f"), (39, "x")], at);
    [
        ("playing", Vec::new()),
        ("playing", inputs("{1,1,2,2;3,4,5,6;2,4,4,9}", &campo_mino, &minesweeper)),
        ("won", inputs("{1,1,2,2;4,2,4,5;6,6,6,6}", &campo_mino_won, &minesweeper_won)),
        ("lost", inputs(&constant(&[[1, 1, 2, 2, 3, 4, 5, 6]; 5].concat(), 4), &lost, &lost)),
    ]
}

#[test]
fn the_committed_workbooks_are_up_to_date() {
    let folder = tempfile::tempdir().unwrap();
    generate(folder.path(), &[]);
    let fresh = files_in(folder.path());
    assert_eq!(fresh.len(), 4);
    for path in fresh {
        let committed = project("workbooks").join(path.file_name().unwrap());
        let same = std::fs::read(&committed).unwrap() == std::fs::read(path).unwrap();
        assert!(same, "{} is out of date: run `foglio generate`", committed.display());
    }
}

#[test]
fn every_formula_has_its_result_saved() {
    let ran = foglio(&["verify", "--json", "workbooks/games.xlsx", "workbooks/giochi.xlsx"]);
    assert_eq!((ran.status, ran.json().len()), (0, 2), "{}", ran.out);
    // Only Luigi's four dice and the three suggested numbers are left to chance.
    assert!(ran.json().iter().all(|file| file["skipped"] == 7), "{}", ran.out);
}

/// These values were calculated from the documented method, and may never change.
#[test]
fn a_game_number_always_deals_the_same_game() {
    let deals = [
        (1, [4, 2, 4, 5], [0, 3, 5], 2, [6, 18, 34, 36, 39, 50, 52, 65, 69, 80]),
        (2, [2, 6, 2, 1], [11, 14, 0], 4, [1, 10, 19, 40, 46, 68, 69, 71, 72, 74]),
        (2026, [3, 1, 5, 4], [8, 0, 1], 19, [3, 6, 13, 21, 41, 48, 51, 61, 65, 77]),
        (999_999, [4, 5, 5, 5], [9, 14, 4], 22, [4, 8, 15, 19, 20, 27, 33, 45, 64, 75]),
    ];
    let mut book = english();
    for (number, secret, positions, start, mines) in deals {
        book = dealt_from(book, number);
        assert_eq!(numbers(&mut book, "Mastermind_Secret"), secret);
        assert_eq!(numbers(&mut book, "CampoMino_Positions"), positions);
        assert_eq!(numbers(&mut book, "Minesweeper_Start"), [start]);
        let tags = numbers(&mut book, "Minesweeper_Tags");
        assert_eq!((0..81).filter(|&square| tags[square] == -1).collect::<Vec<_>>(), mines);
    }
}

#[test]
fn the_italian_workbook_in_an_italian_excel_gives_the_same_results() {
    let options = Options::new().lang(Lang::It);
    let italian = Workbook::open_with(project("workbooks/giochi.xlsx"), &options).unwrap();
    let (mut italian, mut english) = (dealt_from(italian, 1), english());
    let mastermind =
        ["Game", "Custom", "Secret", "Exact", "Misplaced", "Remaining", "Hint", "Pegs"];
    let mut names = mastermind.map(|name| format!("Mastermind_{name}")).to_vec();
    names.extend(["CampoMino_Positions".into(), "Minesweeper_Start".into()]);
    for game in &GAMES[1..] {
        names.extend(["Game", "Mines", "Tags", "Board"].map(|name| format!("{game}_{name}")));
    }
    for (state, inputs) in situations() {
        for (name, typed) in inputs {
            english.enter(name, &typed).unwrap();
            italian.set(name, english.get(name).unwrap()).unwrap();
        }
        for name in &names {
            assert_eq!(italian.get(name).unwrap(), english.get(name).unwrap(), "{name}");
        }
        for name in GAMES.map(|game| format!("{game}_State")) {
            assert_eq!(
                [text(&mut italian, &name), text(&mut english, &name)],
                [state; 2],
                "{name}"
            );
        }
    }
    let workings = texts(&mut italian, "'Calcoli Mastermind'!A1:Z200");
    assert!(workings.contains(&"=ARROTONDA.DIFETTO(CASUALE()*6;1)+1".into()));
    for sheet in italian.sheet_names().into_iter().map(String::from).collect::<Vec<_>>() {
        let shown = texts(&mut italian, &format!("'{sheet}'!A1:Z250"));
        let untranslated = |text: &&String| text.starts_with('=') && text.contains([',']);
        assert_eq!(shown.iter().find(untranslated), None);
    }
}

#[test]
fn the_files_hold_only_what_excel_2010_has_and_no_macros_or_arrays() {
    let known = "ADDRESS AND CHAR COLUMN COUNT COUNTA COUNTIF FLOOR IF IFERROR INDEX INT ISNUMBER LEN \
                 MATCH MEDIAN MID MIN MOD OR RAND RANDBETWEEN REPT ROW ROWS SMALL SUBSTITUTE SUM SUMIF VALUE";
    let known: Vec<&str> = known.split_whitespace().collect();
    let (parts, mut sheets) = (parts("workbooks/games.xlsx"), 0);
    for xml in parts.0.keys().map(|name| parts.text(name)) {
        for banned in ["vbaProject", "iterate=", "t=\"array\"", "_xlfn", "password="] {
            assert!(!xml.contains(banned), "{banned}");
        }
        if xml.contains("<sheetData>") {
            assert!(xml.contains("<sheetProtection") && xml.contains("showGridLines=\"0\""));
            assert_eq!(calls(&xml).find(|name| !known.contains(name)), None);
            sheets += 1;
        }
    }
    assert_eq!(sheets, 8);
}

pub const PLAYING_SHEETS: [&str; 3] =
    ["Mastermind!A1:Z30", "'Campo Mino'!A1:Z30", "Minesweeper!A1:Z30"];

#[test]
fn a_playing_sheet_gives_nothing_away() {
    let mut book = english();
    for sheet in PLAYING_SHEETS {
        let before = texts(&mut book, sheet);
        for number in 2..20 {
            book = dealt_from(book, number);
            let after = texts(&mut book, sheet);
            // The game number, the suggested one and what tells of the star may differ.
            let differs = |(a, b): &(&String, &String)| a != b && !format!("{a}{b}").contains('★');
            assert!(before.iter().zip(&after).filter(differs).count() <= 2, "{sheet}");
        }
    }
}

#[test]
fn no_input_brings_an_error_value() {
    let mut inputs = GAMES.map(|game| format!("{game}_Game")).to_vec();
    inputs
        .extend(["Custom", "Guesses", "Pegs", "ShowHint"].map(|name| format!("Mastermind_{name}")));
    inputs.extend(["CampoMino_Moves", "Minesweeper_Moves", "Minesweeper_Mines"].map(String::from));
    let mut book = english();
    for typed in ["", "'", "word", "*", "0", "-1", "2.5", "1e300", "TRUE", "'3", "=1/0"] {
        inputs.iter().for_each(|input| book.enter(input, typed).unwrap());
        let workings = ["Mastermind", "Campo Mino", "Minesweeper"]
            .map(|game| format!("'{game} workings'!A1:Z250"));
        let mut errors = 0;
        for sheet in PLAYING_SHEETS.into_iter().chain(workings.iter().map(String::as_str)) {
            errors +=
                values(&mut book, sheet).iter().filter(|v| matches!(v, Value::Error(_))).count();
        }
        let typed_in = if typed == "=1/0" { 3 + 4 + 40 + 2 + 16 + 81 + 1 } else { 0 };
        assert_eq!(errors, typed_in, "{typed}");
        for sheet in PLAYING_SHEETS {
            let prompt = "Type a game number from 1 to 999999.".into();
            assert!(texts(&mut book, sheet).contains(&prompt), "{typed} on {sheet}");
        }
    }
}

#[test]
fn generate_takes_a_game_a_size_and_mines() {
    let mut book = generated(&["--game", "77", "--size", "5x7", "--mines", "4"]);
    assert_eq!(text(&mut book, "Mastermind_Game&CampoMino_Game&Minesweeper_Game"), "777777");
    let field = "COLUMNS(Minesweeper_Board)&ROWS(Minesweeper_Board)&COUNTIF(Minesweeper_Tags,-1)";
    assert_eq!(text(&mut book, field), "574");
}

#[test]
fn generate_refuses_what_it_cannot_write() {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path().join("new");
    for (flag, value, cause) in [
        ("--game", "0", "1 to 999999"),
        ("--game", "1000000", "1 to 999999"),
        ("--size", "9", "such as 16x16"),
        ("--size", "3x9", "4 to 30"),
        ("--size", "4000000000x4000000000", "4 to 30"),
        ("--mines", "0", "1 to 72 mines"),
        ("--mines", "73", "1 to 72 mines"),
    ] {
        let ran = foglio(&["generate", dir.to_str().unwrap(), flag, value]);
        assert!(ran.status == 2 && ran.err.contains(cause) && !dir.exists(), "{}", ran.err);
    }
    assert_eq!(foglio(&["generate", "Cargo.toml"]).status, 2);
}
