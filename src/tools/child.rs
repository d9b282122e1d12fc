//! Child processes that see none of our keys and cannot outlive us.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::io;
use std::process::{ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::process::{ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::cleanup::Cleanup;
use crate::secrets;

/// What a program needs to find its files and the network. A list of what to hide would miss somebody's key.
const INHERITED: &str = "PATH HOME USER LOGNAME SHELL TERM TMPDIR TZ LANG LC_ALL LC_CTYPE \
    HTTP_PROXY HTTPS_PROXY NO_PROXY http_proxy https_proxy no_proxy SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS \
    APPDATA COMSPEC LOCALAPPDATA PATHEXT PROGRAMFILES SYSTEMDRIVE SYSTEMROOT TEMP USERNAME USERPROFILE";
const STDERR_SHOWN: usize = 4096;
/// Far more than is shown, so that a secret which the cut divides stays out of sight.
const STDERR_KEPT: usize = 16 * STDERR_SHOWN;
/// How long a child gets to end by itself.
const GRACE: Duration = Duration::from_secs(1);

/// A command whose environment holds only the harmless part of ours.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.env_clear().envs(INHERITED.split(' ').filter_map(|name| Some((name, std::env::var_os(name)?))));
    command
}

/// A running program. Dropping this kills it, with all that it has started.
pub struct Child {
    process: tokio::process::Child,
    stderr: Arc<Mutex<VecDeque<u8>>>,
    draining: JoinHandle<()>,
    _group: Cleanup,
}

impl Child {
    /// Starts the command, and returns the pipes to and from it.
    pub fn spawn(mut command: Command) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        let group = Cleanup::killing(command.as_std_mut())?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        let mut process = command.spawn()?;
        let (Some(input), Some(output), Some(errors)) =
            (process.stdin.take(), process.stdout.take(), process.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let stderr = Arc::default();
        let draining = tokio::spawn(keep_end(errors, Arc::clone(&stderr)));
        Ok((Self { process, stderr, draining, _group: group }, input, output))
    }

    /// Gives the child a moment to end, as it should once its input is closed. None if it is still running.
    pub async fn ended(&mut self) -> Option<ExitStatus> {
        let status = timeout(GRACE, self.process.wait()).await.ok()?.ok()?;
        if !self.draining.is_finished() {
            // Its own children may hold the pipe open.
            timeout(GRACE, &mut self.draining).await.ok();
        }
        Some(status)
    }

    pub async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.process.wait().await
    }

    /// The end of what it has written to standard error, with no secret in it.
    pub fn stderr(&self) -> String {
        let mut kept = self.stderr.lock().unwrap_or_else(PoisonError::into_inner);
        let text = String::from_utf8_lossy(kept.make_contiguous());
        let text = secrets::hidden(&text);
        text[text.ceil_char_boundary(text.len().saturating_sub(STDERR_SHOWN))..].trim().to_owned()
    }

    /// Adds the end of its standard error to the reason for a failure.
    pub fn with_last_words(&self, why: String) -> String {
        match self.stderr() {
            said if said.is_empty() => why,
            said => format!("{why}, after writing: {said}"),
        }
    }
}

/// Reads all the time, since a child blocks on a full pipe.
async fn keep_end(mut pipe: ChildStderr, kept: Arc<Mutex<VecDeque<u8>>>) {
    let mut piece = [0; STDERR_SHOWN];
    while let Ok(length @ 1..) = pipe.read(&mut piece).await {
        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
        kept.extend(&piece[..length]);
        let excess = kept.len().saturating_sub(STDERR_KEPT);
        kept.drain(..excess);
    }
}
