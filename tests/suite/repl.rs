//! `foglio repl`, from a pipe and on a terminal.

use std::path::Path;
use std::time::Duration;

use crate::common::{Ran, Tmux, command, run};

fn repl(folder: &Path, args: &[&str], input: &str) -> Ran {
    run(command(&[&["repl"], args].concat()).current_dir(folder), input)
}

fn piped(args: &[&str], input: &str) -> Ran {
    repl(tempfile::tempdir().unwrap().path(), args, input)
}

#[test]
fn tells_an_entry_from_a_comparison() {
    let ran = piped(&[], "A1 = 5\r\nB1 = =A1*2\n\nB1+1\n=A1=5\nA1+1=7\nA1>=5\nA1=6\nB1\nA1 =\nB1");
    assert_eq!((ran.status, &*ran.out), (0, "11\nTRUE\nFALSE\nTRUE\n12\n0\n"));
    assert!(piped(&[], "B1 = A1*2").err.contains("write B1 = =A1*2"));
}

#[test]
fn goes_on_after_an_error_and_then_fails() {
    let ran = piped(&["--json"], "1+\nload nowhere.xlsx\nexplain\nRate = 1\n2*3\nquit\n7");
    assert_eq!((ran.status, &*ran.out), (2, "null\n6\n"));
    let errors = ran.err.lines().map(|line| serde_json::from_str(line).unwrap());
    let errors: Vec<serde_json::Value> = errors.collect();
    let kinds: Vec<_> = errors.iter().map(|error| error["kind"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["syntax", "file", "argument", "argument"]);
    assert_eq!(errors[1]["input"], "load nowhere.xlsx");
    assert_eq!(piped(&[], "1+\nexplain").err.matches("error: ").count(), 2);
}

#[test]
fn errors_in_json_are_english_and_name_their_cell() {
    let ran = piped(&["--json", "--lang", "it"], "A1 = =A1\nA1");
    let error: serde_json::Value = serde_json::from_str(ran.err.lines().next().unwrap()).unwrap();
    let right = serde_json::json!({ "error": "circular reference: Sheet1!A1 -> Sheet1!A1",
        "kind": "cycle", "input": "A1", "cell": "Sheet1!A1" });
    assert_eq!(error, right);
}

#[test]
fn explains_traces_shows_and_helps_in_both_languages() {
    let english = "A1 = 1.5\nB1 = =A1*2\nexplain B1\ntrace A1 --dependents\nshow --formulas\nhelp";
    let italian = "A1 = 1,5\nB1 = =A1*2\nspiega B1\ntraccia B1\nmostra\naiuto somma";
    for (lang, input, expected) in [
        ("en", english, ["1.5*2 gives 3.", "└─ B1: 3", "1.5  =A1*2", "save [FILE]"]),
        ("it", italian, ["1,5*2 dà 3.", "└─ A1: 1,5", "1,5  3", "=SOMMA("]),
    ] {
        let ran = piped(&["--lang", lang], input);
        assert!(ran.status == 0 && expected.iter().all(|e| ran.out.contains(e)), "{}", ran.out);
    }
}

#[test]
fn saves_and_loads() {
    let folder = tempfile::tempdir().unwrap();
    let ran = repl(folder.path(), &[], "A1 = 5\nB1 = =A1*2\nsave my book.xlsx");
    assert_eq!((ran.status, &*ran.err), (0, ""));
    assert_eq!(repl(folder.path(), &["my book.xlsx"], "B1\nA1 = 7\nsave").out, "10\n");
    assert_eq!(repl(folder.path(), &[], "load \"my book.xlsx\"\nB1").out, "14\n");
}

#[test]
fn never_drops_edits_without_a_word() {
    for input in [
        "A1 = 5",
        "A1 = 5\nquit",
        "A1 = 5\nsave",
        "A1 = 5\nsave nowhere/a.xlsx",
        "A1 = =1+1\nsave values.csv",
        "save a.xlsx\nA1 = 5\nload a.xlsx",
    ] {
        assert!(piped(&[], input).err.contains("have not been saved"), "{input}");
    }
    assert_eq!(piped(&[], "1+1").err, "");
}

/// A terminal of its own, with a shell in it.
struct Terminal(Tmux);

impl Terminal {
    /// Presses keys, and waits until the screen ends with `expected`.
    #[track_caller]
    fn keys(&self, keys: &[&str], expected: &str) {
        self.0.run(&[&["send-keys"], keys].concat());
        let shown = |_| {
            std::thread::sleep(Duration::from_millis(50));
            self.0.screen().trim_end().ends_with(expected)
        };
        assert!(
            (0..1200).any(shown),
            "no `{expected}` at the end of\n{}",
            self.0.screen().trim_end()
        );
    }
}

#[test]
#[ignore = "needs tmux"]
fn on_a_terminal_it_completes_remembers_and_asks_before_losing_edits() {
    let terminal = Terminal(Tmux::new());
    let start = format!("'{}' repl --limit work=1e15", env!("CARGO_BIN_EXE_foglio"));
    terminal.0.run(&["new-session", "-d", "-x", "100", "-y", "50", "PS1=shell: sh"]);
    terminal.keys(&[&start, "Enter"], "Sheet1>");
    terminal.keys(&["A1 = 5", "Enter"], "A1 = 5\nSheet1>");
    terminal.keys(&["countb", "Tab"], "> COUNTBLANK(");
    terminal.keys(&["A1:A9)", "Enter"], "8\nSheet1>");
    terminal.keys(&["half a line", "C-c"], "line\nSheet1>");
    terminal.keys(&["C-d"], "type quit again to go ahead\nSheet1>");
    terminal.keys(&["A1*2", "Enter"], "10\nSheet1>");
    terminal.keys(&["quit", "Enter"], "type quit again to go ahead\nSheet1>");
    terminal.keys(&["C-d"], "shell:");

    terminal.keys(&[&start, "Enter"], "Sheet1>");
    terminal.keys(&["Up", "Up"], "> A1*2");
    let endless = "LET(f,LAMBDA(f,n,IF(n,f(f,n-1)+f(f,n-1),1)),f(f,60))";
    terminal.keys(&["C-u", "A1 = 21", "Enter"], "A1 = 21\nSheet1>");
    terminal.keys(&[endless, "Enter"], endless);
    // The terminal has to leave its raw mode before Ctrl-C is a signal.
    std::thread::sleep(Duration::from_secs(1));
    terminal.keys(&["C-c"], "the calculation was stopped\nSheet1>");
    terminal.keys(&["A1*2", "Enter"], "42\nSheet1>");
}
