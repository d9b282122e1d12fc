//! Writes the files of a new project, and overwrites none.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

pub struct Scaffold {
    folder: PathBuf,
    files: Vec<NewFile>,
}

struct NewFile {
    path: PathBuf,
    text: String,
    /// Suites have it in common, so one that is there already will do.
    shared: bool,
}

pub struct Written {
    /// Empty for the current one.
    pub folder: PathBuf,
    pub new: Vec<PathBuf>,
    pub kept: Vec<PathBuf>,
}

impl Scaffold {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.strip_prefix(".").unwrap_or(folder).to_owned(), files: Vec::new() }
    }

    pub fn add(&mut self, path: impl AsRef<Path>, text: impl Into<String>) {
        self.files.push(NewFile { path: self.folder.join(path), text: text.into(), shared: false });
    }

    pub fn add_if_missing(&mut self, path: impl AsRef<Path>, text: impl Into<String>) {
        self.files.push(NewFile { path: self.folder.join(path), text: text.into(), shared: true });
    }

    /// Writes nothing if a file is in the way. `advice` says how to avoid that.
    pub fn write(&self, advice: &str) -> Result<Written> {
        let (present, missing): (Vec<_>, Vec<_>) = self.files.iter().partition(|it| it.path.symlink_metadata().is_ok());
        Error::all(
            present
                .iter()
                .filter(|file| !file.shared)
                .map(|file| Error::new(format!("{} exists, so nothing was written", file.path.display())).help(advice)),
        )?;
        for NewFile { path, text, .. } in &missing {
            let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
            let written = folder.and_then(|()| File::create_new(path)?.write_all(text.as_bytes()));
            written.map_err(|cause| Error::io("write to", path, &cause))?;
        }
        let paths = |files: Vec<&NewFile>| files.into_iter().map(|file| file.path.clone()).collect();
        Ok(Written { folder: self.folder.clone(), new: paths(missing), kept: paths(present) })
    }
}
