//! The file that a workbook was opened from, which another program may change meanwhile.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub struct Origin {
    /// With its links followed, so that any other way to name the file leads to the same.
    path: PathBuf,
    /// What it held when it was last read or written. Its time of change would not do: that can
    /// be as coarse as two seconds, and moves when nothing else does.
    content: Arc<Vec<u8>>,
}

impl std::fmt::Debug for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.path.fmt(f)
    }
}

impl Origin {
    /// `None` for a pipe or a device, which cannot be read a second time.
    pub fn new(path: &Path, content: Arc<Vec<u8>>) -> Option<Self> {
        let path = fs::canonicalize(path).ok().filter(|path| path.is_file())?;
        Some(Self { path, content })
    }

    pub fn is_at(&self, path: &Path) -> bool {
        fs::canonicalize(path).is_ok_and(|path| path == self.path)
    }

    pub fn has_changed(&self) -> io::Result<bool> {
        let mut file = BufReader::with_capacity(128 << 10, File::open(&self.path)?);
        let mut expected = self.content.as_slice();
        loop {
            let piece = file.fill_buf()?;
            if piece.is_empty() {
                return Ok(!expected.is_empty());
            }
            let Some(rest) = expected.strip_prefix(piece) else { return Ok(true) };
            expected = rest;
            let length = piece.len();
            file.consume(length);
        }
    }
}
