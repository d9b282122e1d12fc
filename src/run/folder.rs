//! A run's folder: starting one, and taking one up again.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use crate::error::{Error, Result, SourceFile};
use crate::input::Origin;
use crate::trace::{Conversation, Key, MANIFEST_FILE, Manifest, RUBRIC_FILE, StoredRun, TraceWriter};

const RUNS: &str = "transcripts";
/// In a run's folder, where the user has asked to keep them.
pub const SANDBOXES: &str = "sandboxes";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    New,
    /// Goes on with the folder's run, or starts it if there is none.
    Resume,
}

pub struct RunFolder {
    pub run: StoredRun,
    pub notes: Vec<String>,
    /// Whether each trial leaves a copy of its sandbox.
    pub keeps_sandboxes: bool,
    pub(super) writer: TraceWriter,
    /// What earlier processes did, by `Key::any_attempt`.
    pub(super) earlier: HashMap<Key, Earlier>,
    /// The replies that those paid for, as their model and usage.
    pub(super) paid: Vec<(String, crate::trace::Usage)>,
}

#[derive(Default)]
pub(super) struct Earlier {
    pub attempts: u32,
    pub is_done: bool,
    /// The attempt to go on from. Not kept for a trial that is done.
    pub salvage: Option<Conversation>,
}

impl RunFolder {
    pub fn open(path: &Path, manifest: Manifest, opening: Opening) -> Result<Self> {
        let writer = TraceWriter::open(path)?;
        let origin = Origin::Disk(path.to_owned());
        let mut folder = Self {
            run: StoredRun { folder: origin.clone(), manifest },
            notes: Vec::new(),
            keeps_sandboxes: false,
            writer,
            earlier: HashMap::new(),
            paid: Vec::new(),
        };
        if StoredRun::is_in(&origin) {
            if opening == Opening::New {
                return Err(Error::new(format!("{origin} already holds a run"))
                    .help("add `--resume` to go on with it, or give another `--out`"));
            }
            folder.take_up(StoredRun::open(origin)?, path)?;
        } else if folder.writer.holds_events() {
            return Err(Error::new(format!("{origin} holds a trace, but no {MANIFEST_FILE}"))
                .help("restore that file, or give another `--out`"));
        } else {
            write_manifest(path, &folder.run.manifest)?;
        }
        folder.writer.prepare()?;
        Ok(folder)
    }

    pub(super) fn place_for_sandbox(&self, key: &Key) -> Option<PathBuf> {
        self.keeps_sandboxes.then(|| self.run.folder.path().join(SANDBOXES).join(sandbox_name(key)))
    }

    fn take_up(&mut self, mut stored: StoredRun, path: &Path) -> Result<()> {
        let mut differences = stored.manifest.differences(&self.run.manifest);
        differences.extend((stored.manifest.shard != self.run.manifest.shard).then_some("the shard"));
        let (was, is) = (&stored.manifest.against, &self.run.manifest.against);
        differences.extend((was.is_some() && was != is).then_some("what it is compared with"));
        if !differences.is_empty() {
            return Err(Error::new(format!(
                "cannot resume {}: there is a change in {}",
                stored.folder,
                differences.join(", and in ")
            ))
            .help("repeat the first command on the same files, or start a new run with another `--out`"));
        }
        let damage = stored.read(&mut |conversation| self.remember(conversation))?;
        Error::all(damage.lines)?;
        self.notes
            .extend(damage.torn_end.map(|place| format!("{place} was cut short when the run stopped, and is dropped")));
        // A plain run may become a comparison, since their first rounds are the same.
        if stored.manifest.against != self.run.manifest.against {
            stored.manifest.against.clone_from(&self.run.manifest.against);
            write_manifest(path, &stored.manifest)?;
        }
        self.run = stored;
        Ok(())
    }

    fn remember(&mut self, conversation: Conversation) {
        let paid = conversation
            .steps()
            .filter(|step| !step.reply.reused)
            .map(|step| (conversation.key.model.clone(), step.reply.usage));
        let paid_before = self.paid.len();
        self.paid.extend(paid);
        let earlier = self.earlier.entry(conversation.key.any_attempt()).or_default();
        earlier.attempts = earlier.attempts.max(conversation.key.attempt);
        earlier.is_done |= conversation.ended && conversation.spoiled().is_none();
        // An attempt that paid for nothing holds at most a copy of the one before it.
        let is_furthest = self.paid.len() > paid_before
            && earlier.salvage.as_ref().is_none_or(|kept| kept.key.attempt < conversation.key.attempt);
        if earlier.is_done {
            earlier.salvage = None;
        } else if is_furthest {
            earlier.salvage = Some(conversation);
        }
    }
}

/// The session and the trial, for a person, and then a digest that tells sides and attempts apart.
pub fn sandbox_name(key: &Key) -> String {
    let session: String = key.session.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    format!("{session}-{}-{}", key.trial, crate::text::digest_of(key))
}

fn write_manifest(folder: &Path, manifest: &Manifest) -> Result<()> {
    write_atomically(&folder.join(MANIFEST_FILE), |file| Ok(serde_json::to_writer_pretty(file, manifest)?))
}

/// A folder under `transcripts/` that no run has, named for the suite and the time in UTC.
pub fn new_folder(suite: &str) -> PathBuf {
    let name = format!("{suite}-{}", jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S"));
    let mut candidates =
        (1..).map(|count| Path::new(RUNS).join(if count == 1 { name.clone() } else { format!("{name}-{count}") }));
    candidates.find(|path| !path.exists()).unwrap_or_default()
}

/// The suite's most recent run under `transcripts/`.
pub fn latest_folder(suite: &str) -> Result<PathBuf> {
    let runs = Origin::Disk(RUNS.into()).entries().into_iter().filter_map(|folder| StoredRun::open(folder).ok());
    let latest =
        runs.filter(|run| run.manifest.suite == suite).max_by(|a, b| a.manifest.started.cmp(&b.manifest.started));
    let none = || {
        Error::new(format!("there is no run of `{suite}` in {RUNS}/ to resume"))
            .help("name the run's folder with `--out`")
    };
    latest.map(|run| run.folder.path().to_owned()).ok_or_else(none)
}

/// The way from a folder to a file, with `/` on every system, so that the two can move together.
pub fn way_to(file: &Origin, folder: &Path) -> Option<String> {
    let Origin::Disk(file) = file else { return None };
    let absolute = |path: &Path| Some(Origin::Disk(std::env::current_dir().ok()?).join(path));
    let (folder, file) = (absolute(folder)?, absolute(file)?);
    let shared = folder.path().components().zip(file.path().components()).take_while(|(a, b)| a == b).count();
    let up = folder.path().components().skip(shared).map(|_| Component::ParentDir);
    let parts: Option<Vec<&str>> =
        up.chain(file.path().components().skip(shared)).map(|part| part.as_os_str().to_str()).collect();
    Some(parts?.join("/")).filter(|_| shared > 0)
}

/// Keeps the rubric's files with the run, so that it can be scored away from its project.
pub fn keep_rubric(folder: &Path, files: &[&SourceFile]) -> Result<()> {
    write_atomically(&folder.join(RUBRIC_FILE), |file| Ok(serde_json::to_writer(file, files)?))
}

/// Readers see the old file or the new one, never a part.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>) -> Result<()> {
    let partial = path.with_added_extension("partial");
    let written = path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| {
        let mut file = std::io::BufWriter::with_capacity(1 << 16, std::fs::File::create(&partial)?);
        write(&mut file)?;
        file.into_inner()?;
        std::fs::rename(&partial, path)
    });
    written.map_err(|cause| {
        // The first failure is the one to report.
        let _ = std::fs::remove_file(&partial);
        Error::io("write to", path, &cause)
    })
}
