//! `rehearsal replay`

use std::path::PathBuf;

use super::flags::SuiteFlags;
use super::output::{self, Output};
use crate::engine::Status;
use crate::error::Result;
use crate::suite::Settings;

/// The small model fails most cases, and all of its reasons would bury the tables.
const EXPLAINED_IN_DEMONSTRATION: usize = 2;

const EXAMPLES: &str = "\
Examples:
  rehearsal replay                          The bundled recordings of a real model, beside the scripted references
  rehearsal replay transcripts/nightly      Do today's tools still say what they said then?

With an `mcp` or `dsh` toolset the tools really run, and change real things.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Folders that `run` wrote [default: the bundled runs]
    #[arg(value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// The suite whose tools and rubric to use [default: the run's, from this project]
    #[arg(long)]
    suite: Option<String>,
    #[command(flatten)]
    overrides: SuiteFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn execute(args: Args) -> Result<Status> {
    let is_demonstration = args.runs.is_empty();
    // A project's own toolset has nothing to do with the bundled recordings.
    let settings = if is_demonstration { Settings::default() } else { Settings::load()? };
    let mut report = args.overrides.engine(settings)?.replay(&args.runs, args.suite.as_deref()).await?;
    report.most_explained = is_demonstration.then_some(EXPLAINED_IN_DEMONSTRATION);
    args.output.show_with_page(&report, "transcripts/replay.html".as_ref()).map(|()| output::finish(report))
}
