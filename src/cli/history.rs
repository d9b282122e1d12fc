//! `rehearsal history`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::output::{self, Output};
use crate::engine::{self, HistoryRequest, Status};
use crate::error::Result;
use crate::suite::Settings;

const EXAMPLES: &str = "\
Examples:
  rehearsal history                                         The runs in transcripts/
  rehearsal history baselines nights --suite zotero --last 30 --format csv

The exit status is 0 whatever the trend: `compare` is the command that gives a verdict.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Runs, or folders of runs [default: transcripts/]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only the runs of this suite
    #[arg(long)]
    suite: Option<String>,
    /// Only this model (repeatable)
    #[arg(long = "model", value_name = "MODEL")]
    models: Vec<String>,
    /// Only the latest runs of each suite
    #[arg(long, value_name = "N", default_value = "60")]
    last: NonZeroUsize,
    /// The rubric that scores them all: a file or a name [default: that of the suite's latest run]
    #[arg(long, value_name = "FILE")]
    rubric: Option<String>,
    #[command(flatten)]
    output: Output,
}

pub fn execute(Args { paths, suite, models, last, rubric, output }: Args) -> Result<Status> {
    let rubric = engine::named_rubric(rubric.as_deref())?;
    let request = HistoryRequest { paths, suite, models, last: last.get(), rubric };
    let report = super::engine(Settings::default()).history(&request)?;
    output.show(&report).map(|()| output::finish(report))
}
