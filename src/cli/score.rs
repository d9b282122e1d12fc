//! `rehearsal score`

use std::path::PathBuf;
use std::sync::Arc;

use super::Exit;
use super::flags::SuiteFlags;
use super::judge::{Judge, JudgeFlags, recall_rulings};
use super::matchup::Matchup;
use super::output::Output;
use super::stored::{self, Reviewer};
use crate::error::{Error, Result};
use crate::input::Origin;
use crate::report::Transcripts;
use crate::score::{Rubric, group_shards, score_logs};
use crate::suite::{self, Settings, Suite};
use crate::trace::{StoredRun, logs};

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
    judge: JudgeFlags,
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

/// Logs have no folder of their own, so their rulings are kept here.
const LOG_RULINGS: &str = "transcripts";

/// The sources, found and each paired with its rubric.
struct Gathered {
    runs: Vec<(Vec<StoredRun>, Arc<Rubric>)>,
    logs: Option<Logs>,
}

struct Logs {
    files: Vec<PathBuf>,
    rubric: Arc<Rubric>,
    suite: Option<Suite>,
}

impl Sources {
    /// Calls no model: `judge` checks get the rulings that were kept.
    pub fn review(&self) -> Result<Reviewer> {
        self.gather()?.review()
    }

    fn gather(&self) -> Result<Gathered> {
        let prompts = self.suite.as_deref().map(suite::find_prompts).transpose()?;
        let rubric =
            self.rubric.as_deref().map(suite::find_rubric).or_else(|| prompts.as_ref().map(suite::rubric_beside));
        let rubric = rubric.map(|origin| Rubric::load(&origin?).map(Arc::new)).transpose()?;
        let (mut found, mut files) = (Vec::new(), Vec::new());
        for path in &self.paths {
            let runs = stored::runs_at(path)?;
            if runs.is_empty() {
                files.extend(logs::files(path)?);
            }
            found.extend(runs);
        }
        let mut runs = Vec::new();
        for shards in group_shards(found)? {
            let own = shards.first().filter(|_| rubric.is_none()).map(stored::rubric_of).transpose()?;
            runs.extend(own.map(Arc::new).or_else(|| rubric.clone()).map(|rubric| (shards, rubric)));
        }
        if files.is_empty() {
            return Ok(Gathered { runs, logs: None });
        }
        let rubric = rubric.ok_or_else(|| {
            Error::new("logs name no rubric to score them by").help("give `--rubric FILE` or `--suite SUITE`")
        })?;
        if prompts.is_none() && rubric.always.is_empty() {
            return Err(Error::new("this rubric has no `always` rules, and only those apply to logs")
                .help("add some, or give `--suite` so that turns get their case's checks"));
        }
        let suite = prompts.map(|prompts| SuiteFlags::default().load(prompts, &Settings::load()?)).transpose()?;
        Ok(Gathered { runs, logs: Some(Logs { files, rubric, suite }) })
    }
}

impl Gathered {
    async fn consult(&self, judge: &Judge) -> Result<()> {
        for (shards, rubric) in &self.runs {
            for shard in shards {
                judge.settle_run(rubric, shard).await?;
            }
        }
        let Some(Logs { files, rubric, suite }) = &self.logs else { return Ok(()) };
        let score = || {
            score_logs(rubric, suite.as_ref(), files);
            Ok(())
        };
        judge.settle(rubric, &Origin::Disk(LOG_RULINGS.into()), score).await
    }

    fn review(self) -> Result<Reviewer> {
        let mut reviewer = Reviewer::with_prices(&Settings::load()?);
        for (shards, rubric) in self.runs {
            reviewer.add_runs(shards, Some(&rubric))?;
        }
        Matchup::repeat_stored(&mut reviewer.report)?;
        if let Some(Logs { files, rubric, suite }) = self.logs {
            recall_rulings(&rubric, &Origin::Disk(LOG_RULINGS.into()));
            reviewer.add(score_logs(&rubric, suite.as_ref(), &files), rubric, Transcripts::Logs(files));
        }
        Ok(reviewer)
    }
}

pub async fn execute(args: Args) -> Result<Exit> {
    let gathered = args.sources.gather()?;
    let needs_judge = gathered
        .runs
        .iter()
        .map(|(_, rubric)| rubric)
        .chain(gathered.logs.iter().map(|logs| &logs.rubric))
        .any(|rubric| rubric.needs_judge());
    if needs_judge && let Some(judge) = args.judge.open(&Settings::load()?)? {
        gathered.consult(&judge).await?;
    }
    let reviewer = gathered.review()?;
    args.output.show(&reviewer.report)?;
    let verdict = reviewer.report.gate_status().into();
    Ok(reviewer.finish(verdict))
}
