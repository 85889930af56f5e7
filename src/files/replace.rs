//! Writing a file so that it is, at every moment, either all old or all new.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::value::message;

/// Writes a temporary file beside `path`, and renames it once it is safely on the disk.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let old = fs::metadata(path).ok();
    let cause = if old.as_ref().is_some_and(|old| old.is_file() && old.permissions().readonly()) {
        message!("the file is read-only", "il file è di sola lettura")
    } else {
        match write_and_rename(path, old, bytes) {
            Ok(()) => return Ok(()),
            Err(error) => error.into(),
        }
    };
    let path = path.display();
    Err(Error::file(message!("cannot write {path}: {}", "impossibile scrivere {path}: {}", cause)))
}

fn write_and_rename(path: &Path, old: Option<Metadata>, bytes: &[u8]) -> io::Result<()> {
    match &old {
        // A rename would put a file in the place of a pipe or a device.
        Some(old) if !old.is_file() => return fs::write(path, bytes),
        // A rename asks only for the right to write in the folder.
        Some(_) => drop(File::options().write(true).open(path)?),
        None => {}
    }
    let path = behind_links(path)?;
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let create = |path: &Path| {
        let mut options = File::options();
        // Nobody may read the new file who could not read the old.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(
            &mut options,
            if old.is_some() { 0o600 } else { 0o666 },
        );
        options.write(true).create_new(true).open(path)
    };
    let mut new =
        tempfile::Builder::new().prefix(".foglio-").suffix(".tmp").make_in(folder, create)?;
    new.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only an owner may set the group, and only root the owner, so either may fail.
            _ = fchown(&new, None, Some(old.gid()));
            _ = fchown(&new, Some(old.uid()), None);
        }
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file().sync_all()?;
    new.persist(&path)?;
    // Not every system can flush a folder.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Where symbolic links lead, even to a file that is not there yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..40 {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    // The links go round in a circle, for which the system has words of its own.
    fs::canonicalize(path)
}
