//! `rehearsal compare`

use std::path::PathBuf;
use std::sync::Arc;

use super::Exit;
use super::judge::judge_of;
use super::matchup::{self, Matchup};
use super::output::Output;
use super::stored::{self, Reviewer};
use crate::error::{Error, Result};
use crate::score::{GateStatus, Rubric};
use crate::suite::{self, Settings};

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
    output: Output,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let baseline = stored::whole_run(&args.baseline)?;
    let candidate = args.candidate.as_deref().map(stored::whole_run).transpose()?;
    let rubric = match (&args.rubric, candidate.as_ref().unwrap_or(&baseline).first()) {
        (Some(name), _) => Some(Rubric::load(&suite::find_rubric(name)?)?),
        (None, run) => run.map(stored::rubric_of).transpose()?,
    };
    let rubric = rubric.map(Arc::new);
    if let Some(rubric) = &rubric
        && let Some(judge) = judge_of(rubric, baseline.iter().chain(candidate.iter().flatten()))
    {
        // What that judge has not ruled on is then an error. Skipped, it would spare one side a check.
        rubric.docket.appoint(&judge);
    }
    let matchup = if candidate.is_some() { Matchup::Runs { baseline: 0, candidate: 1 } } else { Matchup::Sides(0) };
    let mut reviewer = Reviewer::with_prices(&Settings::load()?);
    for shards in [baseline].into_iter().chain(candidate) {
        reviewer.add_runs(shards, rubric.as_ref())?;
    }
    matchup.add_to(&mut reviewer.report)?;
    let status: GateStatus = reviewer.report.comparison_status().ok_or_else(|| {
        Error::new(format!("{} has only one side, so there is nothing to compare", args.baseline.display()))
            .help("name a second run")
    })?;
    args.output.show(&reviewer.report)?;
    matchup::note_idle_gate(&reviewer.report);
    Ok(reviewer.finish(status.into()))
}
