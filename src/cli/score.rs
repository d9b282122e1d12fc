//! `rehearsal score`

use std::path::PathBuf;
use std::sync::Arc;

use super::Exit;
use super::flags::SuiteFlags;
use super::matchup::Matchup;
use super::output::Output;
use super::stored::{self, Reviewer};
use crate::error::{Error, Result};
use crate::report::Transcripts;
use crate::score::{Rubric, score_logs};
use crate::suite::{self, Settings};
use crate::trace::logs;

const EXAMPLES: &str = "\
Examples:
  rehearsal score transcripts/nightly                       Score a run again, with today's rubric
  rehearsal score chats.jsonl --rubric zotero-conduct       Apply the `always` rules to OpenAI or Anthropic logs
  rehearsal score ~/.dsh/sessions --suite zotero            Fill in the checklist from a walk by hand in DSH";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    output: Output,
}

/// What to score, and by what.
#[derive(Debug, clap::Args)]
pub struct Sources {
    /// Runs, their shards, log files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A rubric's file or name [default: that of the run's suite]
    #[arg(long, value_name = "FILE")]
    rubric: Option<String>,
    /// For logs: turns that say one of this suite's prompts also get that case's checks
    #[arg(long)]
    suite: Option<String>,
}

impl Sources {
    pub fn review(&self) -> Result<Reviewer> {
        let prompts = self.suite.as_deref().map(suite::find_prompts).transpose()?;
        let rubric =
            self.rubric.as_deref().map(suite::find_rubric).or_else(|| prompts.as_ref().map(suite::rubric_beside));
        let rubric = rubric.map(|origin| Rubric::load(&origin?).map(Arc::new)).transpose()?;
        let (mut runs, mut files) = (Vec::new(), Vec::new());
        for path in &self.paths {
            let found = stored::runs_at(path)?;
            if found.is_empty() {
                files.extend(logs::files(path)?);
            }
            runs.extend(found);
        }
        let mut reviewer = Reviewer::with_prices(&Settings::load()?);
        reviewer.add_runs(runs, rubric.as_ref())?;
        Matchup::repeat_stored(&mut reviewer.report)?;
        if !files.is_empty() {
            let rubric = rubric.ok_or_else(|| {
                Error::new("logs name no rubric to score them by").help("give `--rubric FILE` or `--suite SUITE`")
            })?;
            if prompts.is_none() && rubric.always.is_empty() {
                return Err(Error::new("this rubric has no `always` rules, and only those apply to logs")
                    .help("add some, or give `--suite` so that turns get their case's checks"));
            }
            let suite = prompts.map(|prompts| SuiteFlags::default().load(prompts, &Settings::load()?)).transpose()?;
            reviewer.add(score_logs(&rubric, suite.as_ref(), &files), rubric, Transcripts::Logs(files));
        }
        Ok(reviewer)
    }
}

pub async fn execute(args: Args) -> Result<Exit> {
    let reviewer = args.sources.review()?;
    args.output.show(&reviewer.report)?;
    let verdict = reviewer.report.gate_status().into();
    Ok(reviewer.finish(verdict))
}
