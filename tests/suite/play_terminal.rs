//! `foglio play` in a real terminal, driven through a tmux server of the test's own.

use std::time::Duration;

use crate::common::Tmux;
use crate::games_mines::minesweeper_deal;

struct Terminal(Tmux);

impl Terminal {
    /// A window of 80 by 24 that plays game 1, and afterwards reports whether its settings are back.
    fn play(before: &str, args: &str) -> Self {
        let terminal = Self(Tmux::new());
        let script = format!(
            "was=$(stty -g); {before} '{}' play {args} --game 1; \
             echo status $?; [ $was = $(stty -g) ] && echo restored; read line",
            env!("CARGO_BIN_EXE_foglio")
        );
        terminal.0.run(&["new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", &script]);
        terminal.wait_for("quit");
        terminal
    }

    fn press(&self, keys: &str) {
        self.0.run(&[&["send-keys"], &keys.split_whitespace().collect::<Vec<_>>()[..]].concat());
    }

    /// Clicks a button (0 left, 2 right) on the first place where the screen shows `text`.
    fn click(&self, button: u8, text: &str) {
        let screen = self.wait_for(text);
        let (row, line) = screen.lines().enumerate().find(|line| line.1.contains(text)).unwrap();
        let col = line[..line.find(text).unwrap()].chars().count();
        let event = format!("\x1b[<{button};{};{}", col + 1, row + 1);
        self.0.run(&["send-keys", "-l", &format!("{event}M{event}m")]);
    }

    fn wait_for(&self, text: &str) -> String {
        for _ in 0..600 {
            let screen = self.0.screen();
            if screen.contains(text) {
                return screen;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        panic!("no `{text}` in\n{}", self.0.screen());
    }

    /// Walks from the top left corner to each square in turn, and digs it. The walk is short
    /// because crossterm leaves what follows a burst of 1,024 bytes unread until the next key.
    fn dig(&self, side: usize, squares: impl Iterator<Item = usize>) {
        let steps = |from: usize, to: usize, back: &str, on: &str| {
            if to < from { back.repeat(from - to) } else { on.repeat(to - from) }
        };
        self.press(&"Up Left ".repeat(side));
        squares.fold(0, |from, to| {
            let down = steps(from / side, to / side, "Up ", "Down ");
            self.press(&format!("{down} {} x", steps(from % side, to % side, "Left ", "Right ")));
            to
        });
    }
}

#[test]
#[ignore = "needs tmux"]
fn mastermind_is_won_and_lost_by_keyboard() {
    let terminal = Terminal::play("", "mastermind");
    terminal.press("1 1 2 Enter");
    terminal.wait_for("A guess is four colours");
    terminal.press("BSpace 2 2 Enter w");
    terminal.wait_for("COUNTIF(");
    terminal.press("Space");
    terminal.wait_for("256");
    terminal.press("4 2 4 5 Enter");
    terminal.wait_for("You won!");
    terminal.press("s Enter");
    terminal.wait_for("Saved in mastermind-1.xlsx");
    terminal.press(&format!("n {}", "h Enter ".repeat(9)));
    assert!(!terminal.wait_for("The game is over").contains("game 1 "));

    let terminal = Terminal::play("", "mastermind");
    terminal.press(&"6 6 6 6 Enter ".repeat(10));
    assert!(terminal.wait_for("You lost.").contains("4   2   4   5"));
}

#[test]
#[ignore = "needs tmux"]
fn both_minefields_are_won_and_lost_by_keyboard() {
    let fields =
        [("campomino", 4, vec![0, 3, 5]), ("minesweeper", 9, minesweeper_deal(1, (9, 9), 10).1)];
    for (game, side, mines) in fields {
        let terminal = Terminal::play("", game);
        terminal.dig(side, (0..side * side).filter(|square| !mines.contains(square)));
        terminal.wait_for("You won!");
        let terminal = Terminal::play("", game);
        terminal.dig(side, mines[..1].iter().copied());
        let screen = terminal.wait_for("You lost.");
        assert_eq!(screen.split_once('\n').unwrap().1.matches('M').count(), mines.len());
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_mouse_digs_and_flags_and_the_clock_stops_at_the_end() {
    let terminal = Terminal::play("", "minesweeper");
    terminal.click(0, "*");
    terminal.wait_for(" 0  0 [0] 0  0  1  .");
    terminal.click(2, ".");
    terminal.wait_for("flags 1");
    terminal.click(0, "F");
    terminal.wait_for("Take the flag off first.");
    std::thread::sleep(Duration::from_millis(1100));
    terminal.press("f x");
    let end = terminal.wait_for("You lost.");
    std::thread::sleep(Duration::from_millis(1500));
    assert!(!end.contains("00:00") && end == terminal.wait_for("You lost."));
    terminal.click(0, "size");
    terminal.wait_for("mines 40");
    terminal.press("z");
    terminal.wait_for("mines 99");
}

#[test]
#[ignore = "needs tmux"]
fn a_small_window_gets_a_message_and_ctrl_c_restores_the_terminal() {
    let terminal = Terminal::play("", "minesweeper");
    let modes =
        || terminal.0.run(&["display", "-p", "#{alternate_on}#{mouse_any_flag}#{cursor_flag}"]);
    assert_eq!(modes(), "110\n");
    terminal.0.run(&["resize-window", "-x", "30", "-y", "8"]);
    terminal.wait_for("too small");
    terminal.0.run(&["resize-window", "-x", "80", "-y", "24"]);
    terminal.wait_for("mines 10");
    terminal.press("C-c");
    terminal.wait_for("status 0\nrestored");
    assert_eq!(modes(), "001\n");
}

#[test]
#[ignore = "needs tmux"]
fn no_color_is_respected() {
    for (before, coloured) in [("", true), ("NO_COLOR=1", false)] {
        let screen = Terminal::play(before, "mastermind").0.run(&["capture-pane", "-p", "-e"]);
        assert_eq!(screen.contains("8;5;"), coloured, "{screen}");
    }
}
