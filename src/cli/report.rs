//! `rehearsal report`

use std::path::{Path, PathBuf};

use super::output::{self, HTML_FILE, Output};
use super::score::SourceFlags;
use crate::engine::{BUNDLED, Report, ScoredRun, Status, Transcripts};
use crate::error::Result;
use crate::input::Origin;
use crate::suite::Settings;
use crate::trace::Against;

const EXAMPLES: &str = "\
Examples:
  rehearsal report transcripts/nightly --format markdown    The checklist's record table, for a release note
  rehearsal report transcripts/nightly --format junit       For a CI server
  rehearsal report transcripts --html all.html              Every stored run on one page, with the trend

The HTML goes into the run's folder, or for several runs to transcripts/report.html.
The exit status is 0 whatever the verdicts: `score` is the command that applies the gate.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    sources: SourceFlags,
    #[command(flatten)]
    output: Output,
}

pub fn execute(args: &Args) -> Result<Status> {
    let engine = super::engine(Settings::load()?);
    let report = engine.report(args.sources.find(&engine)?)?;
    let place = own_folder(&report).unwrap_or_else(|| "transcripts".into()).join(HTML_FILE);
    args.output.print_report(&report)?;
    args.output.save_page_or_leave(&report, &place).map(|()| output::finish(report))
}

/// The folder of the one run that the report shows. Bundled runs are left as they are, and so is a page that holds a
/// comparison with a stored baseline, which this one would lack.
fn own_folder(report: &Report) -> Option<PathBuf> {
    let [ScoredRun { transcripts: Transcripts::Shards(shards), .. }] = report.runs.as_slice() else { return None };
    let [only] = shards.as_slice() else { return None };
    let is_bundled = |folder: &Path| folder.parent().is_some_and(|parent| parent.ends_with(BUNDLED));
    let had_baseline = matches!(only.manifest.against, Some(Against::Baseline { .. }));
    match &only.folder {
        Origin::Disk(folder) if !is_bundled(folder) && !had_baseline => Some(folder.clone()),
        _ => None,
    }
}
