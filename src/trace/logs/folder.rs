//! Finds the logs under a folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::error::{Error, Result};
use crate::input::warn_once;
use crate::text::counted;

const ENDINGS: &str = "logs end in .jsonl, .ndjson or .json, perhaps with .zstd after that; name any other file itself";

/// The file itself, or the log files under a folder, sorted.
pub fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.metadata().map_err(|cause| Error::io("read", path, &cause))?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let (mut logs, mut passed_over) = (Vec::new(), Vec::new());
    let mut sessions: HashMap<PathBuf, (u32, PathBuf)> = HashMap::new();
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules")
    });
    for entry in entries {
        let entry = entry.map_err(|cause| Error::new(format!("cannot read {}: {cause}", path.display())))?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let file = entry.path().to_owned();
        let Some(stem) = log_stem(&name).filter(|_| file.is_file() && !is_sidecar(&file)) else {
            passed_over.extend((!entry.file_type().is_dir()).then_some(file));
            continue;
        };
        match generation(stem) {
            None => logs.push(file),
            Some(number) => {
                let newest = sessions.entry(file.with_file_name("session")).or_default();
                if number >= newest.0 {
                    *newest = (number, file);
                }
            }
        }
    }
    logs.extend(sessions.into_values().map(|(_, file)| file));
    logs.sort();
    if logs.is_empty() {
        return Err(Error::new(format!("there is no log under {}", path.display())).help(ENDINGS));
    }
    if let Some(first) = passed_over.first() {
        let (count, example) = (counted(passed_over.len(), "file"), first.display());
        warn_once(format!("passed over {count} under {}, such as {example} ({ENDINGS})", path.display()));
    }
    Ok(logs)
}

/// JSON that Claude Code keeps beside its sessions.
fn is_sidecar(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let is_in_results = file.parent().is_some_and(|folder| folder.ends_with("tool-results"));
    is_in_results || name == "sessions-index.json" || name.ends_with(".meta.json")
}

fn log_stem(name: &str) -> Option<&str> {
    let name = [".zstd", ".zst"].iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name);
    [".jsonl", ".ndjson", ".json"].iter().find_map(|ending| name.strip_suffix(ending))
}

/// When DSH migrates a session it writes `session.v4.jsonl`, and leaves `session.jsonl` beside it.
fn generation(stem: &str) -> Option<u32> {
    if stem == "session" { Some(0) } else { stem.strip_prefix("session.v")?.parse().ok() }
}
