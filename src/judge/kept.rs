//! The file of rulings in a run's folder.

use std::io::{BufRead, Write};

use crate::error::{Error, Result};
use crate::input::Origin;
use crate::score::meaning::Ruling;
use crate::trace::RULINGS_FILE;

/// One that cannot be read is simply asked for again.
pub fn read(folder: &Origin) -> impl Iterator<Item = Ruling> + use<> {
    let lines =
        folder.join(RULINGS_FILE).open().into_iter().flat_map(|file| file.split(b'\n').map_while(std::io::Result::ok));
    lines.filter_map(|line| serde_json::from_slice(&line).ok())
}

pub fn append(folder: &Origin, ruling: &Ruling) -> Result<()> {
    let Origin::Disk(folder) = folder else { return Ok(()) };
    let path = folder.join(RULINGS_FILE);
    let append = || {
        std::fs::create_dir_all(folder)?;
        let line = format!("{}\n", serde_json::to_string(ruling)?);
        std::fs::File::options().append(true).create(true).open(&path)?.write_all(line.as_bytes())
    };
    append().map_err(|cause| Error::io("write to", &path, &cause))
}
