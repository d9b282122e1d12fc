//! `rehearsal compare`

use std::path::PathBuf;

use super::flags::JudgingFlags;
use super::output::{self, Output};
use crate::engine::{self, Status};
use crate::error::Result;
use crate::suite::Settings;

const EXAMPLES: &str = "\
Examples:
  rehearsal compare baselines/zotero transcripts/nightly    Did the second regress from the first?
  rehearsal compare baselines/zotero shards                 A folder of shards counts as one run
  rehearsal compare transcripts/old-and-new                 Each later side of one run against its first

Exit status: 0 no regression detected, 1 a regression or a new violation, 3 no verdict";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The baseline: a run, or a folder of its shards
    #[arg(value_name = "A")]
    baseline: PathBuf,
    /// The candidate [default: the later sides of A]
    #[arg(value_name = "B")]
    candidate: Option<PathBuf>,
    /// The rubric that scores both: a file or a name [default: that of the candidate's suite]
    #[arg(long, value_name = "FILE")]
    rubric: Option<String>,
    #[command(flatten)]
    judge: JudgingFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn execute(args: &Args) -> Result<Status> {
    let rubric = engine::named_rubric(args.rubric.as_deref())?;
    let engine = args.judge.apply(super::engine(Settings::load()?));
    let report = engine.compare(&args.baseline, args.candidate.as_deref(), rubric).await?;
    args.output.show(&report)?;
    output::note_idle_gate(&report);
    Ok(output::finish(report))
}
