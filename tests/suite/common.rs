//! What the tests share.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// Only a watchdog against a hang: no command in a test takes nearly this long.
const TIMEOUT: Duration = Duration::from_secs(300);

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A path in the public test data, which only ignored tests need.
pub fn test_data(path: &str) -> PathBuf {
    let folder = std::env::var_os("FOGLIO_TEST_DATA").expect(
        "set FOGLIO_TEST_DATA to the folder that holds workbooks, models, cases and faults",
    );
    let path = project("").join(folder).join(path);
    assert!(path.exists(), "FOGLIO_TEST_DATA lacks {}", path.display());
    path
}

/// The files of a folder, in order.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// The `foglio` command, in the project's folder.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_foglio"));
    command.args(args).current_dir(project("")).env_remove("FOGLIO_LANG");
    command
}

/// Runs a command to its end, and fails the test if it hangs.
pub fn run(command: &mut Command, input: &str) -> Ran {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    finish(child)
}

/// Waits for a command and what is left in its pipes, and fails the test if it hangs.
pub fn finish(mut child: Child) -> Ran {
    let pipes = [child.stdout.take().map(drain), child.stderr.take().map(drain)];
    let started = Instant::now();
    let status = loop {
        if let Some(status) = child.try_wait().unwrap() {
            break status.code().unwrap_or(-1);
        }
        if started.elapsed() > TIMEOUT {
            child.kill().unwrap();
            child.wait().unwrap();
            panic!("the command hangs");
        }
        std::thread::sleep(Duration::from_millis(2));
    };
    let [out, err] = pipes.map(|pipe| pipe.map(|text| text.join().unwrap()).unwrap_or_default());
    Ran { status, out, err }
}

/// Reads a pipe meanwhile, so that it cannot fill up and stop the command.
fn drain(mut pipe: impl Read + Send + 'static) -> std::thread::JoinHandle<String> {
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        pipe.read_to_end(&mut bytes).unwrap();
        String::from_utf8_lossy(&bytes).into_owned()
    })
}

pub fn foglio(args: &[&str]) -> Ran {
    run(&mut command(args), "")
}

/// A tmux server of a test's own, in a folder of its own. It ends with the test.
pub struct Tmux(tempfile::TempDir);

impl Tmux {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// What a command of tmux prints.
    pub fn run(&self, args: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        tmux.args(["-u", "-f", "/dev/null", "-S", "socket"]).args(args).current_dir(&self.0);
        tmux.env("XDG_STATE_HOME", self.0.path()).env_remove("FOGLIO_LANG").env_remove("NO_COLOR");
        String::from_utf8_lossy(&tmux.output().unwrap().stdout).into()
    }

    pub fn screen(&self) -> String {
        self.run(&["capture-pane", "-p"])
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        self.run(&["kill-server"]);
    }
}
