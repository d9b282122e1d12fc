//! `rehearsal schema`

use super::output;
use crate::engine::Status;
use crate::engine::start::FileKind;
use crate::error::Result;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  rehearsal schema rubric > schemas/rubric.json")]
pub struct Args {
    /// The kind of file
    #[arg(value_enum)]
    file: FileKind,
}

pub fn execute(args: &Args) -> Result<Status> {
    output::print(|out| out.write_all(args.file.schema().as_bytes())).map(|()| Status::Success)
}
