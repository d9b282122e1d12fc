//! Runs one of the suite's commands to its end.

use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::process::{ChildStdout, Command};
use tokio::time::timeout;

use crate::input::limits;
use crate::tools::Breakdown;
use crate::tools::child::Child;

/// One that has been started.
struct Running {
    child: Child,
    /// What an error calls it. Its arguments may hold a secret, and are not shown.
    name: String,
}

impl Running {
    /// `key` is the one that the command stands under.
    fn start(key: &str, command: Command) -> Result<(Self, ChildStdout), Breakdown> {
        let name = format!("the `{key}` command `{}`", command.as_std().get_program().display());
        let (child, _, output) = Child::spawn(command).map_err(|cause| {
            Breakdown(format!("{name} cannot be started: {cause} (each argument is an entry of the list)"))
        })?;
        Ok((Self { child, name }, output))
    }

    async fn finish(mut self, limit: Duration) -> Result<Child, Breakdown> {
        let why = match timeout(limit, self.child.wait()).await {
            Ok(Ok(status)) if status.success() => return Ok(self.child),
            Ok(Ok(status)) => {
                self.child.ended().await;
                format!("failed ({status})")
            }
            Ok(Err(cause)) => format!("was lost: {cause}"),
            Err(_) => format!("did not end within {} s", limit.as_secs()),
        };
        Err(self.failure(why))
    }

    fn failure(&self, why: String) -> Breakdown {
        Breakdown(format!("{} {}", self.name, self.child.with_last_words(why)))
    }
}

/// What the command has left running ends when the child is dropped.
pub async fn run(key: &str, command: Command, limit: Duration) -> Result<Child, Breakdown> {
    let (running, mut output) = Running::start(key, command)?;
    tokio::spawn(async move { tokio::io::copy(&mut output, &mut tokio::io::sink()).await });
    running.finish(limit).await
}

pub async fn output(key: &str, command: Command, limit: Duration) -> Result<Vec<u8>, Breakdown> {
    let (running, output) = Running::start(key, command)?;
    let (mut output, mut bytes) = (output.take(limits::TOOL_RESULT_BYTES as u64 + 1), Vec::new());
    let why = match timeout(limit, output.read_to_end(&mut bytes)).await {
        Ok(Ok(..=limits::TOOL_RESULT_BYTES)) => return running.finish(limit).await.map(|_| bytes),
        Ok(Ok(_)) => format!("wrote more than the limit of {}", limits::in_mib(limits::TOOL_RESULT_BYTES)),
        Ok(Err(cause)) => format!("cannot be read: {cause}"),
        Err(_) => format!("did not end within {} s", limit.as_secs()),
    };
    Err(running.failure(why))
}
