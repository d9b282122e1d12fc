//! `rehearsal run`

mod cast;
mod contest;
mod dry;

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use self::cast::Cast;
use super::Exit;
use super::flags::{ProviderFlags, SuiteFlags};
use super::judge::{Judge, JudgeFlags};
use super::matchup;
use super::output::{self, Output};
use super::progress::{Bar, interruption};
use super::stored::{self, Reviewer};
use crate::error::{Error, Result};
use crate::host::Halt;
use crate::report::{Format, Report};
use crate::run::{self, HostedSuite, Opening, RunFolder, Runner, Trial};
use crate::score::Rubric;
use crate::suite::{self, Settings};
use crate::trace::{Against, Manifest, Replies, Shard};

const COMPARISON_TRIALS: u32 = 5;
const MOST_TRIALS: u32 = 100_000;

const EXAMPLES: &str = "\
Examples:
  rehearsal run zotero --case G --model deepseek:deepseek-flash
  rehearsal run prompts/mine.yaml --model qwen3 --base-url http://127.0.0.1:8080/v1 --trials 5
  rehearsal run zotero --model OLD --model NEW --compare    Is the new model worse?
  rehearsal run zotero --trials 20 --out baselines/zotero   Record a baseline,
  rehearsal run zotero --baseline baselines/zotero          and test against it every night";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A suite's name, or the path of a prompts file
    suite: String,
    /// `provider:name`, or a bare name with --base-url (repeatable)
    #[arg(long = "model", value_name = "MODEL")]
    models: Vec<String>,
    /// An id, a group such as G, a tag or a glob (repeatable) [default: every case]
    #[arg(long = "case", value_name = "ID")]
    cases: Vec<String>,
    /// A variant of the suite, a file that holds one, or `base` for no change (repeatable)
    #[arg(long = "variant", value_name = "VARIANT")]
    variants: Vec<String>,
    /// How often to play each case [default: 1, or 5 in a comparison]
    #[arg(long, value_name = "N")]
    trials: Option<NonZeroU32>,
    /// The most requests in flight [default: 8]
    #[arg(long, value_name = "N")]
    concurrency: Option<NonZeroUsize>,
    /// The most replies in one turn [default: the suite's, or 12]
    #[arg(long, value_name = "N")]
    max_steps: Option<NonZeroU32>,
    /// The run's folder [default: a new one under transcripts/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Go on with the run in --out, or else the suite's latest. Nothing that was paid for is asked again
    #[arg(long)]
    resume: bool,
    /// Say whether each later model or variant regressed from the first. That, not the gate, gives the exit status
    #[arg(long)]
    compare: bool,
    /// Say whether this run regressed from a stored one, which is never played again. Give it 20 trials
    #[arg(long, value_name = "RUN", conflicts_with = "compare")]
    baseline: Option<PathBuf>,
    /// Show the conversations and a rough count of tokens, and call no model
    #[arg(long)]
    dry_run: bool,
    /// Play only this part of the run, counting from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Stop, to be resumed, once this many tokens are spent
    #[arg(long, value_name = "N")]
    budget_tokens: Option<u64>,
    /// Stop, to be resumed, once this much is spent at the prices in rehearsal.toml
    #[arg(long, value_name = "AMOUNT")]
    budget_cost: Option<f64>,
    #[command(flatten)]
    provider: ProviderFlags,
    #[command(flatten)]
    overrides: SuiteFlags,
    #[command(flatten)]
    judge: JudgeFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn execute(args: Args) -> Result<Exit> {
    let settings = Settings::load()?;
    let suite = args.overrides.load(suite::find_prompts(&args.suite)?, &settings)?;
    let rubric = Arc::new(Rubric::load(&suite::rubric_beside(&suite.origin)?)?);
    let hosted = HostedSuite::open(suite).await?;
    rubric.lint(&hosted.suite, &hosted.tool_names())?;
    let cast = Cast::choose(&args, &hosted, &settings)?;
    cast.sides().flat_map(|(_, variant)| hosted.mismatches(variant)).unique().for_each(|text| output::warn(&text));
    let path = args.folder(&hosted)?;
    let mut manifest = args.manifest(&hosted, &settings, &cast, &path)?;
    let mut reviewer = Reviewer::with_prices(&settings);
    if let Some(baseline) = &args.baseline {
        contest::load_baseline(&mut reviewer, baseline, &rubric, args.judge.name(&settings), &mut manifest, &path)?;
    }
    if args.dry_run {
        let forecast = dry::forecast(&hosted, &cast, &manifest, &settings).await?;
        let write = |out: &mut dyn std::io::Write| forecast.write(args.output.format, out);
        let is_data = matches!(args.output.format, Format::Json | Format::Csv);
        return if is_data { args.output.print(write) } else { output::print(write) }.map(|()| Exit::Success);
    }
    let (plan, gateways) = cast.connect()?;
    let judge = if rubric.needs_judge() { args.judge.open(&settings)? } else { None };

    let interrupted = interruption();
    let folder = RunFolder::open(&path, manifest, if args.resume { Opening::Resume } else { Opening::New })?;
    folder.notes.iter().for_each(|note| output::warn(note));
    run::keep_rubric(&path, &rubric.copy())?;
    let runner = Runner::new(&hosted, folder, plan);
    let played = tokio::select! {
        played = play(&runner, &rubric, judge.as_ref(), &mut reviewer.report) => played,
        () = interrupted => Err(Halt::Interrupted),
    };
    gateways.iter().flat_map(|gateway| gateway.take_warnings()).for_each(|warning| output::warn(&warning));

    reviewer.add_folder(runner.run(), &rubric)?;
    let verdict = contest::verdict(&mut reviewer.report, &runner.run().manifest)?;
    let kept = stored::keep_results(&path, &reviewer.report);
    let shown = args.output.show(&reviewer.report);
    args.output.leave_in(&path, &reviewer.report);
    matchup::note_idle_gate(&reviewer.report);
    let verdict = verdict.max(conclude(played, &path, &runner.run().manifest));
    Ok(reviewer.finish(kept.and(shown).map_or_else(|error| verdict.max(output::complain(&error)), |()| verdict)))
}

/// The first round, and then a comparison's fresh trials. `report` lends its baseline.
async fn play(
    runner: &Runner<'_>,
    rubric: &Arc<Rubric>,
    judge: Option<&Judge>,
    report: &mut Report,
) -> Result<(), Halt> {
    let manifest = &runner.run().manifest;
    let round = async |trials: Vec<Trial>| {
        runner.play(&trials, &Bar::new()).await?;
        match judge {
            Some(judge) => Ok(judge.settle_run(rubric, runner.run()).await?),
            None => Ok(()),
        }
    };
    round(Trial::first_round(manifest)).await?;
    if matchup::method_of(manifest).fresh_trials() == 0 {
        return Ok(());
    }
    round(contest::confirming_trials(report, runner.run(), rubric)?).await
}

/// Says where the run is, and why it stopped if it did.
fn conclude(played: Result<(), Halt>, path: &Path, manifest: &Manifest) -> Exit {
    let folder = path.display();
    let exit = match played {
        Ok(()) | Err(Halt::Following) => {
            let command = if manifest.against.is_some() { "compare" } else { "score" };
            let part = manifest
                .shard
                .map(|shard| format!(" It is shard {shard}: for the whole verdict, `{command}` all shards together."))
                .unwrap_or_default();
            output::note(&format!("The run is in {folder}.{part}"));
            return Exit::Success;
        }
        Err(Halt::Interrupted) => Exit::Interrupted,
        Err(Halt::Setup(error)) => output::complain(&error),
        Err(Halt::NoVerdict(error)) => {
            output::note(&error.to_string());
            Exit::NoVerdict
        }
    };
    output::note(&format!(
        "The run stopped early, and what it got is kept. To go on, repeat the command with `--resume --out {folder}`."
    ));
    exit
}

impl Args {
    fn folder(&self, hosted: &HostedSuite) -> Result<PathBuf> {
        match &self.out {
            Some(path) => Ok(path.clone()),
            None if self.resume => run::latest_folder(&hosted.suite.name),
            None => Ok(run::new_folder(&hosted.suite.name)),
        }
    }

    fn manifest(&self, hosted: &HostedSuite, settings: &Settings, cast: &Cast, folder: &Path) -> Result<Manifest> {
        let usual = if self.compare || self.baseline.is_some() { COMPARISON_TRIALS } else { 1 };
        let trials = self.trials.or(settings.trials).map_or(usual, u32::from);
        let sides = cast.sides().map(|(side, _)| side).collect();
        if trials > MOST_TRIALS {
            return Err(
                Error::new(format!("{trials} trials are over the limit of {MOST_TRIALS}")).help("ask for fewer")
            );
        }
        Ok(Manifest {
            prompts: run::way_to(&hosted.suite.origin, folder),
            trials,
            max_steps: self.max_steps.map_or(hosted.suite.max_steps, u32::from),
            shard: self.shard,
            against: self.compare.then_some(Against::FirstSide),
            ..hosted.manifest(Replies::Live, sides, hosted.suite.select(&self.cases)?)
        })
    }
}
