//! `--keep-sandboxes`. Running knows no verdicts, so it keeps them all, and those of good trials are removed here.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::run::{SANDBOXES, sandbox_name};
use crate::score::{Results, TrialResult, Verdict};

/// The folder with those that are left, if any are.
pub fn keep_failed(run: &Path, results: &Results) -> Result<Option<PathBuf>> {
    let went_wrong =
        |trial: &&TrialResult| trial.verdict == Verdict::Error || trial.checks.iter().any(|check| check.failed());
    let failed = results.every_trial().filter(went_wrong);
    let folder = run.join(SANDBOXES);
    let wanted: HashSet<PathBuf> = failed.map(|trial| folder.join(sandbox_name(&trial.key))).collect();
    for path in std::fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if path.is_dir() && !wanted.contains(&path) {
            std::fs::remove_dir_all(&path).map_err(|cause| Error::io("remove", &path, &cause))?;
        }
    }
    // It stays if anything is in it.
    std::fs::remove_dir(&folder).ok();
    Ok(folder.exists().then_some(folder))
}
