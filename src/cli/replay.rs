//! `rehearsal replay`

use std::path::PathBuf;

use super::flags::SuiteFlags;
use super::output::{self, Output};
use crate::engine::Status;
use crate::error::Result;
use crate::report::Format;
use crate::suite::Settings;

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
    /// With no RUN, show every case and reason, and not only a summary
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    overrides: SuiteFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn execute(args: Args) -> Result<Status> {
    let is_demonstration = args.runs.is_empty();
    // A project's own toolset has nothing to do with the bundled recordings.
    let settings = if is_demonstration { Settings::default() } else { Settings::load()? };
    let report = args.overrides.engine(settings)?.replay(&args.runs, args.suite.as_deref()).await?;
    if is_demonstration && !args.all && args.output.format == Format::Text {
        output::print(|out| report.write_tour(args.output.language.unwrap_or_default(), out))?;
    } else {
        args.output.print_report(&report)?;
    }
    args.output.save_page_or_leave(&report, "transcripts/replay.html".as_ref()).map(|()| output::finish(report))
}
