//! Work that is done however we end, `kill -9` included.

use std::io;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

const LONGEST_REMOVAL: Duration = Duration::from_secs(600);

/// A shell that does the work when its input closes. Dropping this closes it and waits; if we die, the kernel closes it.
///
/// There is no such shell on Windows, where only an orderly end cleans up.
pub struct Cleanup {
    /// It leads a process group, which is killed if the work takes longer than `limit`.
    shell: Option<Child>,
    limit: Duration,
}

impl Cleanup {
    pub fn removing(folder: &Path) -> io::Result<Self> {
        // A tool may have made folders that cannot be written to, or may still be dying.
        let work = r#"command -p rm -rf "$1" || { command -p chmod -R u+rwx "$1"; command -p rm -rf "$1"; }"#;
        Self::new(shell(work).arg(folder), LONGEST_REMOVAL)
    }

    /// Takes the command's program, arguments and environment.
    pub fn running(command: &Command, limit: Duration) -> io::Result<Self> {
        let env = command.get_envs().filter_map(|(name, value)| Some((name, value?)));
        Self::new(shell(r#"exec "$@""#).arg(command.get_program()).args(command.get_args()).envs(env), limit)
    }

    /// Kills the command once it has been started, with all that it starts.
    ///
    /// A parent-death signal would reach only the child, not the server that `npx` starts under it, and only on Linux.
    pub fn killing(command: &mut Command) -> io::Result<Self> {
        let cleanup = Self::new(&mut shell("kill -s KILL 0"), Duration::ZERO)?;
        cleanup.shell.iter().for_each(|leader| join_group(command, leader.id()));
        Ok(cleanup)
    }

    fn new(shell: &mut Command, limit: Duration) -> io::Result<Self> {
        Ok(Self { shell: cfg!(unix).then(|| shell.spawn()).transpose()?, limit })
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
        while started.elapsed() < self.limit {
            let Ok(None) = shell.try_wait() else { return };
            std::thread::sleep(Duration::from_millis(2));
        }
        // The leader is not reaped before this, so its id cannot have gone to another group.
        #[cfg(unix)]
        rustix::process::kill_process_group(rustix::process::Pid::from_child(shell), rustix::process::Signal::KILL)
            .ok();
        shell.wait().ok();
    }
}

fn shell(work: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &format!("trap '' HUP INT TERM; read -r _; trap - HUP INT TERM; {work}"), "sh"]).env_clear();
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    // Ctrl-C goes to the terminal's whole group.
    join_group(&mut shell, 0);
    shell
}

/// With 0 for the leader, the command leads a new group.
#[cfg_attr(not(unix), allow(unused_variables))]
fn join_group(command: &mut Command, leader: u32) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, leader.cast_signed());
}
