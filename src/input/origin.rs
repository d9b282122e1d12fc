//! Files on disk and files built into the binary, read alike.

use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, DirEntry, include_dir};
use serde::de::DeserializeOwned;

use super::{decode, limits, parse_yaml};
use crate::error::{Error, Place, Result, SourceFile};

static BUNDLED: [(&str, Dir<'static>); 3] = [
    ("prompts", include_dir!("$CARGO_MANIFEST_DIR/prompts")),
    ("rubrics", include_dir!("$CARGO_MANIFEST_DIR/rubrics")),
    ("transcripts/bundled", include_dir!("$CARGO_MANIFEST_DIR/transcripts/bundled")),
];

/// Where a file or folder is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Disk(PathBuf),
    /// Built into the binary, by its path in the repository.
    Bundled(PathBuf),
}

impl Origin {
    pub fn path(&self) -> &Path {
        match self {
            Self::Disk(path) | Self::Bundled(path) => path,
        }
    }

    pub fn join(&self, relative: impl AsRef<Path>) -> Self {
        match self {
            Self::Disk(path) => Self::Disk(tidy(&path.join(relative))),
            Self::Bundled(path) => Self::Bundled(tidy(&path.join(relative))),
        }
    }

    /// What a relative path written in this file names.
    pub fn sibling(&self, relative: impl AsRef<Path>) -> Self {
        self.join("..").join(relative)
    }

    pub fn stem(&self) -> String {
        self.path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn is_file(&self) -> bool {
        match self {
            Self::Disk(path) => path.is_file(),
            Self::Bundled(path) => bundled_bytes(path).is_some(),
        }
    }

    /// What this folder holds, by name. Nothing if it cannot be read.
    pub fn entries(&self) -> Vec<Self> {
        let mut paths: Vec<PathBuf> = match self {
            Self::Disk(path) => {
                std::fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
            }
            Self::Bundled(path) => bundled_root(path)
                .and_then(|(root, rest)| if rest.as_os_str().is_empty() { Some(root) } else { root.get_dir(rest) })
                .map(|folder| folder.entries().iter().map(DirEntry::path).map(Path::to_owned).collect())
                .unwrap_or_default(),
        };
        paths.sort();
        paths.iter().filter_map(|path| path.file_name()).map(|name| self.join(name)).collect()
    }

    pub fn open(&self) -> Result<Box<dyn BufRead + Send>> {
        let opened: std::io::Result<Box<dyn BufRead + Send>> = match self {
            Self::Disk(path) => File::open(path).map(|file| Box::new(BufReader::with_capacity(1 << 16, file)) as _),
            Self::Bundled(path) => {
                bundled_bytes(path).map(|bytes| Box::new(bytes) as _).ok_or(std::io::ErrorKind::NotFound.into())
            }
        };
        opened.map_err(|cause| Error::io("read", self.path(), &cause))
    }

    /// The whole of a file that a person wrote.
    pub fn read(&self) -> Result<Arc<SourceFile>> {
        let mut bytes = Vec::new();
        let read = self.open()?.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
        if read.map_err(|cause| Error::io("read", self.path(), &cause))? > limits::FILE_BYTES {
            return Err(Error::new(format!(
                "{self} is larger than the limit of {}",
                limits::in_mib(limits::FILE_BYTES)
            ))
            .help("split it into several files"));
        }
        let name = self.to_string();
        Ok(Arc::new(SourceFile { text: decode(&name, &bytes)?, name }))
    }

    pub fn read_yaml<T: DeserializeOwned>(&self) -> Result<T> {
        parse_yaml(&self.read()?)
    }
}

impl SourceFile {
    /// For a file that we wrote ourselves, in which any mistake is damage.
    pub fn parse_stored<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.text).map_err(|error| {
            Error::new(format!("this file is damaged: {error}")).at(&Place::line_of(&self.name, error.line()))
        })
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path().display().fmt(f)
    }
}

fn bundled_root(path: &Path) -> Option<(&'static Dir<'static>, &Path)> {
    BUNDLED.iter().find_map(|(prefix, root)| Some((root, path.strip_prefix(prefix).ok()?)))
}

fn bundled_bytes(path: &Path) -> Option<&'static [u8]> {
    let (root, rest) = bundled_root(path)?;
    Some(root.get_file(rest)?.contents())
}

/// Resolves `.` and `..` in the text of a path, so that messages name files as people do.
fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidied.file_name().is_some() => drop(tidied.pop()),
            other => tidied.push(other),
        }
    }
    tidied
}
