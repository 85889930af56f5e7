//! Compressing a part of the package while it is being made.

use std::io::Write;
use std::sync::mpsc;

use zip::result::ZipResult;
use zip::write::{PreparedZipFile, SimpleFileOptions, ZipFileBuilder};
use zip::{CompressionMethod, System};

use crate::error::{Error, Result};
use crate::threads;

fn builder(name: &str) -> ZipResult<ZipFileBuilder> {
    let options = SimpleFileOptions::DEFAULT
        .system(System::Dos)
        .compression_method(CompressionMethod::Deflated);
    ZipFileBuilder::new(name, options.compression_level(Some(2)))
}

pub fn deflate(
    name: &str,
    pieces: impl IntoIterator<Item = Vec<u8>>,
) -> ZipResult<PreparedZipFile> {
    let mut file = builder(name)?;
    pieces.into_iter().try_for_each(|piece| file.write_all(&piece))?;
    file.finish()
}

pub type Sink<'a> = &'a mut dyn FnMut(Vec<u8>) -> Result<()>;

/// Compresses the pieces that `make` gives its sink; with `beside`, on another thread meanwhile.
pub fn compress<T>(
    name: &str,
    beside: bool,
    mut make: impl FnMut(Sink) -> Result<T>,
) -> Result<(T, PreparedZipFile)> {
    if beside {
        let (sender, pieces) = mpsc::sync_channel(8);
        // The sender goes with the closure, which tells the other thread that no more will come.
        let send_all = || make(&mut move |piece| sender.send(piece).map_err(Error::file));
        if let Some((file, made)) = threads::beside(|| deflate(name, pieces), send_all) {
            let file = file.map_err(Error::file)?;
            return Ok((made?, file));
        }
    }
    let mut file = builder(name).map_err(Error::file)?;
    let made = make(&mut |piece| file.write_all(&piece).map_err(Error::file))?;
    Ok((made, file.finish().map_err(Error::file)?))
}
