//! What one trial's live tools work in: a fresh sandbox, the commands around the trial, and the case's own settings.
//!
//! `HostedSuite` opens and closes a workspace. A host starts its tools with `fill`, `env` and `launch`. The `probe`
//! is asked before the first turn and after each one.

mod command;
mod launch;
mod objects;
mod probe;
mod seed;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;
use tokio::process::Command;

pub use launch::Launch;
pub use probe::{Probe, ProbeConfig};

use super::Breakdown;
use super::child::{self, Child};
use super::cleanup::Cleanup;
use crate::error::{Error, Result};
use crate::input::{Located, Origin};
use crate::text;

/// Stands for the path of a trial's sandbox.
pub const SANDBOX_SLOT: &str = "<sandbox>";
/// How the name of every sandbox begins.
pub const SANDBOX_PREFIX: &str = "rehearsal-sandbox-";

/// The commands around each trial, and what they run with.
#[derive(Default)]
pub struct Commands {
    pub before: Option<Located<Vec<String>>>,
    pub after: Option<Located<Vec<String>>>,
    pub probe: Option<Located<ProbeConfig>>,
    pub timeout: Duration,
    /// The toolset's own variables.
    pub env: Vec<(String, String)>,
}

/// Lives as long as a run, and gives each trial its workspace.
pub struct Workspaces {
    commands: Arc<Commands>,
    seed: Option<PathBuf>,
}

impl Workspaces {
    /// `written_in` is the file that the sandbox's path starts from.
    pub fn new(commands: Commands, sandbox: Option<&Located<String>>, written_in: &Origin) -> Result<Self> {
        let seed = sandbox.map(|path| seed::find(path, written_in).map_err(|it| it.at(&path.place)));
        Ok(Self { commands: Arc::new(commands), seed: seed.transpose()? })
    }

    /// A digest of the files that trials start from. None without a sandbox.
    pub fn digest(&self, launch: &Launch) -> Result<Option<String>> {
        self.seed_of(launch).map(seed::digest).transpose()
    }

    pub fn seed_of<'a>(&'a self, launch: &'a Launch) -> Option<&'a Path> {
        launch.seed.as_deref().or(self.seed.as_deref())
    }

    /// Copies the seed. No command is run until `Workspace::begin`.
    pub async fn open(&self, launch: &Launch) -> Result<Workspace> {
        let seed = self.seed_of(launch);
        let sandbox = seed.map(|_| tempfile::Builder::new().prefix(SANDBOX_PREFIX).tempdir()).transpose();
        let sandbox = sandbox.map_err(|cause| Error::io("make a sandbox in", &std::env::temp_dir(), &cause))?;
        let removal = sandbox.as_ref().map(|sandbox| Cleanup::removing(sandbox.path())).transpose();
        let workspace = Workspace {
            launch: launch.clone(),
            commands: self.commands.clone(),
            started: None,
            after: None,
            _removal: removal.map_err(no_shell)?,
            sandbox,
        };
        if let Some((seed, sandbox)) = seed.zip(workspace.sandbox()) {
            seed::copy(seed, sandbox, seed::Links::Follow).await?;
        }
        Ok(workspace)
    }
}

/// Dropping this runs the `after` command if it is still due, and then removes the sandbox.
#[derive(Default)]
pub struct Workspace {
    pub launch: Launch,
    commands: Arc<Commands>,
    after: Option<Cleanup>,
    /// The `before` command. What it left running lives as long as the trial.
    started: Option<Child>,
    _removal: Option<Cleanup>,
    sandbox: Option<TempDir>,
}

impl Workspace {
    pub fn sandbox(&self) -> Option<&Path> {
        self.sandbox.as_ref().map(TempDir::path)
    }

    /// Puts the sandbox's path in place of `<sandbox>`.
    pub fn fill(&self, text: &str) -> String {
        self.sandbox().map_or_else(|| text.to_owned(), |path| text.replace(SANDBOX_SLOT, &path.to_string_lossy()))
    }

    pub fn fill_json(&self, value: &Value) -> Value {
        let mut value = value.clone();
        text::edit_strings(&mut value, &mut |text| *text = self.fill(text));
        value
    }

    /// The reverse of `fill`, for text that is to be the same in every trial.
    pub fn unfill(&self, text: &str) -> String {
        self.sandbox().map_or_else(|| text.to_owned(), |path| text.replace(&*path.to_string_lossy(), SANDBOX_SLOT))
    }

    /// A program's own variables and then the case's, filled.
    pub fn env(&self, own: &[(String, String)]) -> Vec<(String, String)> {
        own.iter().chain(&self.launch.env).map(|(name, value)| (name.clone(), self.fill(value))).collect()
    }

    /// None if the suite has no probe.
    pub fn probe(&self) -> Option<Probe<'_>> {
        self.commands.probe.as_ref().map(|config| Probe::new(config, self))
    }

    /// Runs the `before` command. From here on `after` is due, even if that one fails half way.
    pub async fn begin(&mut self) -> Result<(), Breakdown> {
        if let Some(after) = &self.commands.after {
            let cleanup = Cleanup::running(self.command(after).as_std(), self.commands.timeout);
            self.after = Some(cleanup.map_err(|cause| Breakdown(no_shell(cause).summary()))?);
        }
        if let Some(before) = &self.commands.before {
            self.started = Some(command::run("before", self.command(before), self.commands.timeout).await?);
        }
        Ok(())
    }

    /// Copies the sandbox as it is now.
    pub async fn keep(&self, to: &Path) -> Result<()> {
        match self.sandbox() {
            Some(sandbox) => seed::copy(sandbox, to, seed::Links::Keep).await,
            None => Ok(()),
        }
    }

    pub async fn close(mut self) -> Result<(), Breakdown> {
        let mut ran = Ok(());
        if let Some(after) = self.commands.after.as_ref().filter(|_| self.after.is_some()) {
            ran = command::run("after", self.command(after), self.commands.timeout).await.map(drop);
            self.after.take().into_iter().for_each(Cleanup::cancel);
        }
        if self.sandbox.is_some() {
            // A large folder takes a while to remove, and other trials have deadlines.
            tokio::task::spawn_blocking(move || drop(self)).await.ok();
        }
        ran
    }

    fn command(&self, words: &[String]) -> Command {
        let mut words = words.iter().map(|word| self.fill(word));
        let mut command = child::command(words.next().unwrap_or_default());
        command.args(words).envs(self.env(&self.commands.env));
        command
    }
}

fn no_shell(cause: std::io::Error) -> Error {
    Error::io("start", Path::new("/bin/sh"), &cause)
}
