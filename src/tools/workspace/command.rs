//! Runs one of the suite's commands to its end.

use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::process::ChildStdout;
use tokio::time::timeout;

use crate::input::limits;
use crate::tools::Breakdown;
use crate::tools::child::{self, Child};

/// With its slots filled.
pub struct Command {
    /// The program and its arguments.
    pub words: Vec<String>,
    pub env: Vec<(String, String)>,
}

impl Command {
    /// `key` is the one that it stands under. Its arguments may hold a secret, and are not shown.
    fn failure(&self, key: &str, why: &str) -> Breakdown {
        Breakdown(format!("the `{key}` command `{}` {why}", self.words.first().map_or("", String::as_str)))
    }

    fn start(&self, key: &str) -> Result<(Child, ChildStdout), Breakdown> {
        let mut command = child::command(self.words.first().map_or("", String::as_str));
        command.args(self.words.iter().skip(1)).envs(self.env.iter().cloned());
        let (child, _, output) = Child::spawn(command).map_err(|cause| {
            self.failure(key, &format!("cannot be started: {cause} (each argument is an entry of the list)"))
        })?;
        Ok((child, output))
    }

    async fn finish(&self, key: &str, child: &mut Child, limit: Duration) -> Result<(), Breakdown> {
        let why = match timeout(limit, child.wait()).await {
            Ok(Ok(status)) if status.success() => return Ok(()),
            Ok(Ok(status)) => {
                child.ended().await;
                format!("failed ({status})")
            }
            Ok(Err(cause)) => format!("was lost: {cause}"),
            Err(_) => format!("did not end within {} s", limit.as_secs()),
        };
        Err(self.failure(key, &child.with_last_words(why)))
    }
}

/// What the command has left running ends when the child is dropped.
pub async fn run(key: &str, command: Command, limit: Duration) -> Result<Child, Breakdown> {
    let (mut child, mut output) = command.start(key)?;
    tokio::spawn(async move { tokio::io::copy(&mut output, &mut tokio::io::sink()).await });
    command.finish(key, &mut child, limit).await.map(|()| child)
}

pub async fn output(key: &str, command: Command, limit: Duration) -> Result<Vec<u8>, Breakdown> {
    let (mut child, output) = command.start(key)?;
    let (mut output, mut bytes) = (output.take(limits::TOOL_RESULT_BYTES as u64 + 1), Vec::new());
    let why = match timeout(limit, output.read_to_end(&mut bytes)).await {
        Ok(Ok(..=limits::TOOL_RESULT_BYTES)) => return command.finish(key, &mut child, limit).await.map(|()| bytes),
        Ok(Ok(_)) => format!("wrote more than the limit of {}", limits::in_mib(limits::TOOL_RESULT_BYTES)),
        Ok(Err(cause)) => format!("cannot be read: {cause}"),
        Err(_) => format!("did not end within {} s", limit.as_secs()),
    };
    Err(command.failure(key, &child.with_last_words(why)))
}
