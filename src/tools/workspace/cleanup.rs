//! Work that is done however we end, `kill -9` included.

use std::path::Path;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use super::command::Command;
use crate::error::{Error, Result};
use crate::tools::child;

const LONGEST_REMOVAL: Duration = Duration::from_secs(600);

/// A shell that does the work when its input closes. Dropping this closes it and waits; if we die, the kernel closes it.
///
/// There is no such shell on Windows, where only an orderly end cleans up.
pub struct Cleanup {
    shell: Option<Child>,
    limit: Duration,
}

impl Cleanup {
    pub fn removing(folder: &Path) -> Result<Self> {
        // A tool may have made folders that cannot be written to, or may still be dying.
        let work = r#"command -p rm -rf "$1" || { command -p chmod -R u+rwx "$1"; command -p rm -rf "$1"; }"#;
        let words = vec![folder.to_string_lossy().into_owned()];
        Self::new(work, Command { words, env: Vec::new() }, LONGEST_REMOVAL)
    }

    pub fn running(command: Command, limit: Duration) -> Result<Self> {
        Self::new(r#"exec "$@""#, command, limit)
    }

    fn new(work: &str, Command { words, env }: Command, limit: Duration) -> Result<Self> {
        let script = format!("trap '' HUP INT TERM; read -r _; trap - HUP INT TERM; {work}");
        let mut shell = child::command("/bin/sh");
        shell.args(["-c", &script, "sh"]).args(words).envs(env);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // Ctrl-C goes to the terminal's whole group.
        #[cfg(unix)]
        shell.process_group(0);
        let shell = cfg!(unix).then(|| shell.as_std_mut().spawn()).transpose();
        Ok(Self { shell: shell.map_err(|cause| Error::io("start", Path::new("/bin/sh"), &cause))?, limit })
    }

    /// The work is no longer wanted.
    pub fn cancel(mut self) {
        if let Some(shell) = &mut self.shell {
            shell.kill().ok();
        }
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        let Some(shell) = &mut self.shell else { return };
        drop(shell.stdin.take());
        let started = Instant::now();
        while matches!(shell.try_wait(), Ok(None)) {
            if started.elapsed() > self.limit {
                shell.kill().ok();
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}
