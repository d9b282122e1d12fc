//! `rehearsal score`

use std::path::PathBuf;
use std::sync::Arc;

use super::flags::JudgingFlags;
use super::output::{self, Output};
use crate::engine::{self, Engine, Sources, Status};
use crate::error::Result;
use crate::score::Rubric;
use crate::suite::{self, Settings};

const EXAMPLES: &str = "\
Examples:
  rehearsal score transcripts/nightly                       Score a run again, with today's rubric
  rehearsal score chats.jsonl --rubric zotero-conduct       Apply the `always` rules to OpenAI or Anthropic logs
  rehearsal score ~/.dsh/sessions --suite zotero            Fill in the checklist from a walk by hand in DSH";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    sources: SourceFlags,
    #[command(flatten)]
    judge: JudgingFlags,
    #[command(flatten)]
    output: Output,
}

/// What to score, and by what.
#[derive(Debug, clap::Args)]
pub struct SourceFlags {
    /// Runs, their shards, log files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// A rubric's file or name [default: that of the run's suite]
    #[arg(long, value_name = "FILE")]
    rubric: Option<String>,
    /// For logs: turns that say one of this suite's prompts also get that case's checks
    #[arg(long)]
    suite: Option<String>,
}

impl SourceFlags {
    pub fn named_rubric(&self) -> Result<Option<Arc<Rubric>>> {
        engine::named_rubric(self.rubric.as_deref())
    }

    pub fn find(&self, engine: &Engine) -> Result<Sources> {
        self.find_at(engine, &self.paths)
    }

    pub fn find_at(&self, engine: &Engine, paths: &[PathBuf]) -> Result<Sources> {
        let prompts = self.suite.as_deref().map(suite::find_prompts).transpose()?;
        let beside = || prompts.as_ref().map(engine::rubric_beside);
        let rubric = self.named_rubric()?.map(Ok).or_else(beside).transpose()?;
        engine.find_sources(paths, rubric, || prompts.map(|prompts| engine.load_suite(prompts)).transpose())
    }
}

pub async fn execute(args: Args) -> Result<Status> {
    let engine = args.judge.apply(super::engine(Settings::load()?));
    let report = engine.score(args.sources.find(&engine)?).await?;
    args.output.show(&report).map(|()| output::finish(report))
}
