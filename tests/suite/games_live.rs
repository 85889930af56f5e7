//! A game played by keyboard in a real LibreOffice window, doing only what its sheet says.

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use calamine::{Reader, Xlsx};
use tempfile::TempDir;

use crate::common::project;
use crate::games_mastermind::dealt;
use crate::games_office::soffice;

/// No tips, no welcome, and no question about the format when saving.
const QUIET: &str = r#"<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Misc"><prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Office.Common/Misc"><prop oor:name="FirstRun"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Office.Common/Save/Document"><prop oor:name="WarnAlienFormat"><value>false</value></prop></item>
</oor:items>"#;

/// A program and those that it starts, all of which end with the test.
struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> Self {
        Self(command.process_group(0).stderr(Stdio::null()).spawn().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let kill = format!("kill -TERM -{}", self.0.id());
        Command::new("sh").args(["-c", &kill]).status().and_then(|_| self.0.wait()).unwrap();
    }
}

struct Window {
    _office: Running,
    _screen: Running,
    display: String,
    id: String,
    file: PathBuf,
    _folder: TempDir,
}

fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    for _ in 0..600 {
        sleep(Duration::from_millis(200));
        if let Some(found) = look() {
            return found;
        }
    }
    panic!("waited in vain for {what}");
}

impl Window {
    fn open(workbook: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("live.xlsx");
        std::fs::copy(project(workbook), &file).unwrap();

        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "1366x768x24"]).stdout(Stdio::piped());
        let (mut screen, mut number) = (Running::start(&mut xvfb), String::new());
        BufReader::new(screen.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());

        let mut soffice = soffice(folder.path(), QUIET);
        soffice.args(["--norestore", "--nologo"]).arg(&file);
        let office =
            Running::start(soffice.env("DISPLAY", &display).env("SAL_USE_VCLPLUGIN", "gen"));
        let id = String::new();
        let mut window =
            Self { _office: office, _screen: screen, display, id, file, _folder: folder };
        window.id = wait_for("the window", || window.find("live.xlsx"));
        sleep(Duration::from_secs(3));
        window.xdotool(&["windowsize", &window.id, "1366", "768", "windowfocus", &window.id]);
        window
    }

    fn xdotool(&self, args: &[&str]) -> String {
        let output = Command::new("xdotool").args(args).env("DISPLAY", &self.display).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    }

    fn find(&self, title: &str) -> Option<String> {
        self.xdotool(&["search", "--onlyvisible", "--name", title]).lines().next().map(String::from)
    }

    /// Presses keys, whose names are separated by spaces.
    fn press(&self, keys: &str) {
        for key in keys.split(' ') {
            self.xdotool(&["key", key]);
            sleep(Duration::from_millis(150));
        }
    }

    fn enter(&self, text: &str) {
        self.xdotool(&["type", "--delay", "60", text]);
        self.press("Return");
    }

    /// Selects cells through the Name Box.
    fn select(&self, range: &str) {
        self.press("ctrl+shift+F5 ctrl+a");
        self.enter(range);
    }

    fn guess(&self, code: [i64; 4]) {
        code.iter().for_each(|colour| self.press(&format!("{colour} Tab")));
    }

    /// Waits for a message box, and closes it. Without a window manager, focus is moved by hand.
    fn dismiss_refusal(&self) {
        let dialog = wait_for("a refusal", || self.find("^LibreOffice Calc$"));
        sleep(Duration::from_secs(1));
        self.xdotool(&["windowfocus", "--sync", &dialog]);
        self.press("Return");
        wait_for("the refusal to close", || {
            self.find("^LibreOffice Calc$").is_none().then_some(())
        });
        self.xdotool(&["windowfocus", "--sync", &self.id]);
        self.press("Escape");
    }

    /// All that a sheet shows, as LibreOffice saves it, with `|` after each cell.
    fn shown(&self, sheet: &str) -> String {
        let saved_at = || self.file.metadata().and_then(|file| file.modified()).ok();
        let before = saved_at();
        self.press("ctrl+s");
        let cells = wait_for("the file", || {
            saved_at().filter(|&now| Some(now) != before)?;
            calamine::open_workbook::<Xlsx<_>, _>(&self.file).ok()?.worksheet_range(sheet).ok()
        });
        sleep(Duration::from_secs(1));
        cells.used_cells().map(|(_, _, value)| format!("{value}|")).collect()
    }
}

/// The address that follows these words.
fn address_after(shown: &str, words: &str) -> String {
    let rest = shown.split(words).nth(1).unwrap();
    rest.chars().take_while(|&c| c.is_ascii_alphanumeric() || c == ':').collect()
}

#[test]
#[ignore = "needs LibreOffice, Xvfb and xdotool"]
fn mastermind_is_won_started_again_and_lost_by_keyboard() {
    let window = Window::open("workbooks/games.xlsx");
    let expect = |words: &[&str]| {
        let shown = window.shown("Mastermind");
        assert!(words.iter().all(|words| shown.contains(words)), "{words:?} in {shown}");
        shown
    };
    window.press("ctrl+Next");
    window.guess([1, 1, 2, 2]);
    window.guess(dealt(5));
    let shown = expect(&["You won! You found the code at guess 2", "clear your moves, then type"]);
    let moves = address_after(&shown, "Clear your moves: select ");
    let number = address_after(&shown, "Then type a number in ");

    window.select(&number);
    window.enter("2026");
    window.dismiss_refusal();
    expect(&["You won!", "|5|"]);

    window.select(&moves);
    window.press("Delete");
    window.select(&number);
    window.enter("2026");
    expect(&["Guess 1 of 10", "|2026|", "?|?|?|?|"]);

    window.select(moves.split(':').next().unwrap());
    window.guess([6, 6, 6, 6]);
    window.press("Up ctrl+x Down Down ctrl+v");
    expect(&["A cell was cut and pasted"]);
    window.press("ctrl+z ctrl+z");
    window.select(moves.split(':').next().unwrap());
    (0..10).for_each(|_| window.guess([6, 6, 6, 6]));
    expect(&["You lost.", "Secret|3|1|5|4|"]);
}
