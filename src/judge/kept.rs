//! The file of rulings in a run's folder.

use std::collections::HashSet;
use std::io::{BufRead, Read, Seek, SeekFrom, Write};

use crate::error::{Error, Result};
use crate::input::Origin;
use crate::score::TrialResult;
use crate::score::meaning::Ruling;
use crate::trace::RULINGS_FILE;

/// Where the rulings are kept on what has no folder of its own: logs, references and labels.
pub fn in_project() -> Origin {
    Origin::Disk("transcripts".into())
}

/// One that cannot be read is simply asked for again.
pub fn read(folder: &Origin) -> impl Iterator<Item = Ruling> + use<> {
    let lines =
        folder.join(RULINGS_FILE).open().into_iter().flat_map(|file| file.split(b'\n').map_while(std::io::Result::ok));
    lines.filter_map(|line| serde_json::from_slice(&line).ok())
}

/// Copies in the rulings that the trials took from other runs, so that the folder can be scored without those.
pub fn copy_used(folder: &Origin, trials: &[TrialResult]) -> Result<()> {
    let own = read(folder).filter(|ruling| !ruling.failed);
    let mut kept: HashSet<(String, String)> = own.map(|ruling| (ruling.inquiry, ruling.judge)).collect();
    let used = trials.iter().flat_map(TrialResult::rulings);
    let mut missing = used.filter(|ruling| kept.insert((ruling.inquiry.clone(), ruling.judge.clone())));
    missing.try_for_each(|ruling| append(folder, &Ruling { reused: true, usage: None, ..ruling.clone() }))
}

pub fn append(folder: &Origin, ruling: &Ruling) -> Result<()> {
    let Origin::Disk(folder) = folder else { return Ok(()) };
    let path = folder.join(RULINGS_FILE);
    let append = || {
        std::fs::create_dir_all(folder)?;
        let mut file = std::fs::File::options().read(true).append(true).create(true).open(&path)?;
        // A line that a crash cut short must not take this one with it.
        let mut last = *b"\n";
        if file.seek(SeekFrom::End(-1)).is_ok() {
            file.read_exact(&mut last)?;
        }
        let line = format!("{}{}\n", if last == *b"\n" { "" } else { "\n" }, serde_json::to_string(ruling)?);
        file.write_all(line.as_bytes())
    };
    append().map_err(|cause| Error::io("write to", &path, &cause))
}
