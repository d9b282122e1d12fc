//! Writes the files of a new project, and overwrites none.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::input::Origin;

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

/// A relative path, so that the project can move with what it names. Absolute where they have only the root in common.
pub fn path_between(folder: &Path, target: &Path) -> Result<String> {
    let tidy = |path: &Path| {
        let absolute = std::path::absolute(Path::new(".").join(path)).map_err(|cause| Error::io("find", path, &cause));
        absolute.map(|path| Origin::Disk(path).join("").path().to_owned())
    };
    let (folder, target) = (tidy(folder)?, tidy(target)?);
    let common = folder.components().zip(target.components()).take_while(|(a, b)| a == b).collect_vec();
    if !common.iter().any(|(part, _)| matches!(part, Component::Normal(_))) {
        return Ok(target.display().to_string());
    }
    let up = folder.components().skip(common.len()).map(|_| Component::ParentDir);
    let path =
        up.chain(target.components().skip(common.len())).map(|part| part.as_os_str().to_string_lossy()).join("/");
    Ok(if path.is_empty() { ".".to_owned() } else { path })
}
