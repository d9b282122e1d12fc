//! The folder that a sandbox is a copy of.

use std::path::{Path, PathBuf};
use std::{fs, io};

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::error::{Error, Result};
use crate::input::Origin;
use crate::text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Links {
    /// A link is copied as what it points to, so that no write goes through it to the original.
    Follow,
    Keep,
}

pub fn find(path: &str, written_in: &Origin) -> Result<PathBuf> {
    let folder = Path::new(".").join(written_in.sibling(path).path());
    let Some(whole) = folder.canonicalize().ok().filter(|whole| whole.is_dir()) else {
        return Err(Error::new(format!("there is no folder {} to copy", folder.display()))
            .help("`sandbox` is a folder, relative to the file that it stands in"));
    };
    if std::env::temp_dir().canonicalize().is_ok_and(|temporary| temporary.starts_with(&whole)) {
        return Err(Error::new(format!("{} holds the temporary folder, where its copies go", folder.display()))
            .help("give `sandbox` a folder of its own"));
    }
    Ok(folder)
}

fn entries(folder: &Path, links: Links) -> impl Iterator<Item = Result<walkdir::DirEntry>> {
    WalkDir::new(folder).follow_links(links == Links::Follow).sort_by_file_name().into_iter().map(move |entry| {
        entry.map_err(|cause| Error::new(format!("cannot read the folder {}: {cause}", folder.display())))
    })
}

/// Sockets and pipes are left out.
pub async fn copy(from: &Path, to: &Path, links: Links) -> Result<()> {
    for entry in entries(from, links) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from).unwrap_or(Path::new("")));
        let copied = match entry.file_type() {
            kind if kind.is_dir() => fs::create_dir_all(&target),
            kind if kind.is_file() => fs::copy(entry.path(), &target).and_then(|_| make_writable(&target)),
            #[cfg(unix)]
            kind if kind.is_symlink() => {
                fs::read_link(entry.path()).and_then(|original| std::os::unix::fs::symlink(original, &target))
            }
            _ => Ok(()),
        };
        copied.map_err(|cause| Error::io("copy", entry.path(), &cause))?;
        // On a thread of its own, a copy would go on after Ctrl-C had removed the sandbox.
        tokio::task::yield_now().await;
    }
    Ok(())
}

/// A seed may be write-protected for its own sake.
fn make_writable(file: &Path) -> io::Result<()> {
    let mut permissions = fs::metadata(file)?.permissions();
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        permissions.set_mode(permissions.mode() | 0o200);
    }
    #[cfg(not(unix))]
    permissions.set_readonly(false);
    fs::set_permissions(file, permissions)
}

/// Of the names and the contents of the files.
pub fn digest(seed: &Path) -> Result<String> {
    use io::BufRead;
    let mut hasher = Sha256::new();
    for entry in entries(seed, Links::Follow) {
        let entry = entry?;
        if !entry.file_type().is_file() {
            continue;
        }
        hasher.update(entry.path().strip_prefix(seed).unwrap_or(entry.path()).as_os_str().as_encoded_bytes());
        hasher.update([0]);
        let mut file = Origin::Disk(entry.path().to_owned()).open()?;
        while let piece @ [_, ..] = file.fill_buf().map_err(|cause| Error::io("read", entry.path(), &cause))? {
            hasher.update(piece);
            let length = piece.len();
            file.consume(length);
        }
    }
    Ok(text::digest(hasher.finalize()))
}
