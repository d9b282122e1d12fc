//! `rehearsal run`

use std::fmt::Display;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use super::flags::{JudgeFlags, ProviderFlags, SuiteFlags};
use super::output::{self, Output};
use super::progress::interruption;
use crate::engine::{self, Engine, Played, Report, RunRequest, Status};
use crate::error::Result;
use crate::host::Halt;
use crate::report::Format;
use crate::run::{Budget, write_atomically};
use crate::suite::{self, Settings};
use crate::trace::{Manifest, RESULTS_FILE, Shard};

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
    /// Copy the sandboxes of trials that fail or end in an error into the run's folder
    #[arg(long)]
    keep_sandboxes: bool,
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

pub async fn execute(args: Args) -> Result<Status> {
    let engine = Engine {
        judge: args.judge.choice(&args.provider.pace),
        concurrency: args.concurrency,
        budget: Budget { tokens: args.budget_tokens, cost: args.budget_cost, ..Budget::default() },
        ..args.overrides.engine(Settings::load()?)?
    };
    let suite = engine.load_suite(suite::find_prompts(&args.suite)?)?;
    let rubric = engine::rubric_beside(&suite.origin)?;
    let request = RunRequest {
        models: args.models,
        provider: args.provider.settings(),
        variants: args.variants,
        cases: args.cases,
        trials: args.trials.map(u32::from),
        max_steps: args.max_steps.map(u32::from),
        shard: args.shard,
        out: args.out,
        resume: args.resume,
        compare: args.compare,
        baseline: args.baseline,
        keep_sandboxes: args.keep_sandboxes,
    };
    let run = engine.prepare_run(suite, rubric, request).await?;
    if args.dry_run {
        let forecast = run.forecast().await?;
        let write = |out: &mut dyn std::io::Write| forecast.write(args.output.format, out);
        let is_data = matches!(args.output.format, Format::Json | Format::Csv);
        forecast.shortfall.remarks().iter().filter(|_| is_data).for_each(|remark| output::warn(remark));
        return if is_data { args.output.print(write) } else { output::print(write) }.map(|()| Status::Success);
    }
    let played = run.play(interruption()).await?;
    let Played { report, folder, .. } = &played;
    let kept = write_atomically(&folder.join(RESULTS_FILE), |file| report.write(Format::Json, file));
    let shown = args.output.show(report);
    args.output.leave_in(folder, report);
    output::note_idle_gate(report);
    output::note(&conclusion(&played));
    let written = kept.and(shown).map_or_else(|error| output::complain(&error), |()| Status::Success);
    Ok(written.max(output::finish(played.report)))
}

/// Where the run is, and why it stopped if it did.
fn conclusion(Played { report, folder, halt }: &Played) -> String {
    let folder = folder.display();
    let cause = match halt {
        None | Some(Halt::Following) => {
            let manifest = report.runs.first().and_then(|run| run.manifest());
            return format!(
                "The run is in {folder}. {}",
                manifest.map(|it| advice(report, it, &folder)).unwrap_or_default()
            );
        }
        Some(Halt::Interrupted) => String::new(),
        Some(Halt::Setup(error) | Halt::NoVerdict(error)) => format!("{error}\n"),
    };
    format!(
        "{cause}The run stopped early, and what it got is kept. To go on, repeat the command with `--resume --out {folder}`."
    )
}

/// The verdict, and the command that comes next.
fn advice(report: &Report, manifest: &Manifest, folder: &dyn Display) -> String {
    let is_compared = manifest.against.is_some();
    if let Some(shard) = manifest.shard {
        let command = if is_compared { "compare" } else { "score" };
        return format!("It is shard {shard}: for the whole verdict, `{command}` all shards together.");
    }
    let verdict = match report.status {
        Status::Success if is_compared => "No regression was detected",
        Status::Success => "It passed",
        Status::Failure if is_compared => "It regressed",
        Status::Failure => "It failed",
        _ => "It has no verdict",
    };
    let next = match report.status {
        Status::Failure => format!("go through the failures with `rehearsal review {folder}`"),
        _ if report.lacked_judge() => format!("have its meaning judged with `rehearsal score {folder} --judge MODEL`"),
        Status::Success if is_compared => "see the trend with `rehearsal history`".to_owned(),
        Status::Success => {
            format!("test later runs against this one with `--baseline {folder}`, best with 20 trials in it")
        }
        _ => format!("play what ended in an error again, by repeating the command with `--resume --out {folder}`"),
    };
    format!("{verdict}.\nNext, {next}.")
}
