//! `rehearsal calibrate`

use std::num::NonZeroUsize;

use super::flags::JudgingFlags;
use super::output::{self, Output};
use crate::engine::Status;
use crate::engine::labels::CalibrateRequest;
use crate::error::Result;
use crate::suite::Settings;

const EXAMPLES: &str = "\
Examples:
  rehearsal calibrate zotero                                              How often are the rules wrong?
  rehearsal calibrate zotero --judge deepseek:deepseek-flash --dry-run    What would measuring this judge cost?
  rehearsal calibrate zotero --judge deepseek:deepseek-flash --sample 100

Labels come from `review` and `label`. The bundled suites bring model-labelled ones of their own.
The exit status is 1 if the judge is unfit.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("language", |flag| flag.hide(true)))]
pub struct Args {
    /// A suite's name or prompts file, or the rubric that scored labelled logs
    suite: String,
    /// Take only N labels, the same ones each time
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroUsize>,
    /// Leave out the labels that come with a bundled suite
    #[arg(long)]
    own: bool,
    /// Let `check` pass again, where a labelled verdict that was right has turned wrong
    #[arg(long, conflicts_with = "dry_run")]
    accept: bool,
    /// Show what the judge would be asked and what that would cost, and ask nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    judge: JudgingFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn execute(args: Args) -> Result<Status> {
    let engine = args.judge.apply(super::engine(Settings::load()?));
    let (suite, sample) = (args.suite, args.sample.map(usize::from));
    let request = CalibrateRequest { suite, sample, without_bundled: args.own, accepts: args.accept };
    let prepared = engine.prepare_calibration(request)?;
    let forecast = prepared.forecast();
    if args.dry_run {
        return args.output.print(|out| forecast.write(args.output.format, out)).map(|()| Status::Success);
    }
    if forecast.questions > 0 {
        output::note(&forecast.sentence());
    }
    let calibration = prepared.measure().await?;
    args.output.show_listing(&calibration).map(|()| calibration.status())
}
