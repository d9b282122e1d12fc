//! `rehearsal run`

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::Exit;
use super::flags::{ProviderFlags, SuiteFlags};
use super::output::{self, Output};
use super::progress::{Bar, interruption};
use super::stored::{self, Reviewer};
use crate::error::{Error, Result};
use crate::host::Halt;
use crate::input::Origin;
use crate::model::{self, Gateway};
use crate::run::{self, Budget, Contender, Opening, Plan, RunFolder, Runner, Stage, Trial};
use crate::score::Rubric;
use crate::suite::{self, Settings};
use crate::tools::Variant;
use crate::trace::{Manifest, Replies, Shard, Side};

const DEFAULT_CONCURRENCY: usize = 8;
const MOST_TRIALS: u32 = 100_000;

const EXAMPLES: &str = "\
Examples:
  rehearsal run zotero --case G --model deepseek:deepseek-flash
  rehearsal run prompts/mine.yaml --model qwen3 --base-url http://127.0.0.1:8080/v1 --trials 5";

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
    /// How often to play each case [default: 1]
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
    output: Output,
}

pub async fn execute(args: Args) -> Result<Exit> {
    let settings = Settings::load()?;
    let suite = args.overrides.load(suite::find_prompts(&args.suite)?, &settings)?;
    let rubric = Arc::new(Rubric::load(&suite::rubric_beside(&suite.origin)?)?);
    let stage = Stage::set(suite).await?;
    rubric.lint(&stage.suite, &stage.tool_names())?;
    let cast = args.cast(&stage, &settings)?;
    let path = args.folder(&stage)?;
    let manifest = args.manifest(&stage, &settings, cast.sides, &path)?;

    let interrupted = interruption();
    let folder = RunFolder::open(&path, manifest, if args.resume { Opening::Resume } else { Opening::New })?;
    folder.notes.iter().for_each(|note| output::warn(note));
    stored::keep_rubric(&path, &rubric)?;
    let runner = Runner::new(&stage, folder, cast.plan);
    let played = tokio::select! {
        played = play(&runner) => played,
        () = interrupted => Err(Halt::Interrupted),
    };
    cast.gateways.iter().flat_map(|gateway| gateway.take_warnings()).for_each(|warning| output::warn(&warning));

    let mut reviewer = Reviewer::default();
    reviewer.add_folder(runner.run(), &rubric)?;
    let kept = stored::keep_results(&path, &reviewer.report);
    args.output.show(&reviewer.report)?;
    let verdict = Exit::from(reviewer.report.gate_status()).max(conclude(played, &path, args.shard));
    Ok(reviewer.finish(kept.map_or_else(|error| verdict.max(output::complain(&error)), |()| verdict)))
}

async fn play(runner: &Runner<'_>) -> Result<(), Halt> {
    runner.play(&Trial::first_round(&runner.run().manifest), &Bar::new()).await
}

/// Says where the run is, and why it stopped if it did.
fn conclude(played: Result<(), Halt>, path: &Path, shard: Option<Shard>) -> Exit {
    let folder = path.display();
    let exit = match played {
        Ok(()) | Err(Halt::Following) => {
            let part = shard
                .map(|shard| format!(" It is shard {shard}: for the whole verdict, `score` all shards together."))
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

/// Who plays: each model under each variant.
struct Cast {
    sides: Vec<Side>,
    plan: Plan,
    gateways: Vec<Arc<Gateway>>,
}

impl Args {
    fn cast(&self, stage: &Stage, settings: &Settings) -> Result<Cast> {
        let models: Vec<&String> =
            if self.models.is_empty() { settings.model.iter().collect() } else { self.models.iter().collect() };
        if models.is_empty() {
            return Err(model::no_model_configured());
        }
        let variants: Vec<Variant> = if self.variants.is_empty() {
            vec![stage.variant("")?]
        } else {
            self.variants.iter().map(|name| stage.variant(name)).try_collect()?
        };
        if let Some(name) =
            models.iter().copied().duplicates().chain(variants.iter().map(|variant| &variant.name).duplicates()).next()
        {
            return Err(Error::new(format!("`{name}` is given twice"))
                .help("name each model and variant once; for more goes at it, use `--trials`"));
        }
        if let Some(model) =
            models.iter().find(|model| self.budget_cost.is_some() && !settings.prices.contains_key(**model))
        {
            return Err(Error::new(format!("`--budget-cost` needs the prices of `{model}`"))
                .help(format!("set `input` and `output` under [prices.\"{model}\"] in rehearsal.toml")));
        }
        let concurrency = self.concurrency.or(settings.concurrency).map_or(DEFAULT_CONCURRENCY, usize::from);
        let open = |name: &&String| {
            let settings = settings.for_model(name, self.provider.settings());
            Gateway::open(name, &settings, concurrency)
                .map(|gateway| ((*name).clone(), settings.parameters(), Arc::new(gateway)))
        };
        let opened: Vec<_> = models.iter().map(open).try_collect()?;
        let (sides, contenders) = iproduct!(&opened, &variants)
            .map(|((name, parameters, gateway), variant)| {
                let side = Side {
                    model: name.clone(),
                    variant: variant.name.clone(),
                    parameters: parameters.clone(),
                    changes: variant.digest(),
                };
                (side, Contender { name: name.clone(), model: gateway.clone(), variant: variant.clone() })
            })
            .unzip();
        let budget = Budget { tokens: self.budget_tokens, cost: self.budget_cost, prices: settings.prices.clone() };
        Ok(Cast {
            sides,
            plan: Plan { contenders, concurrency, budget },
            gateways: opened.into_iter().map(|(.., gateway)| gateway).collect(),
        })
    }

    fn folder(&self, stage: &Stage) -> Result<PathBuf> {
        match &self.out {
            Some(path) => Ok(path.clone()),
            None if self.resume => run::latest_folder(&stage.suite.name),
            None => Ok(run::new_folder(&stage.suite.name)),
        }
    }

    fn manifest(&self, stage: &Stage, settings: &Settings, sides: Vec<Side>, folder: &Path) -> Result<Manifest> {
        let trials = self.trials.or(settings.trials).map_or(1, u32::from);
        if trials > MOST_TRIALS {
            return Err(
                Error::new(format!("{trials} trials are over the limit of {MOST_TRIALS}")).help("ask for fewer")
            );
        }
        Ok(Manifest {
            prompts: match &stage.suite.origin {
                Origin::Disk(file) => run::relative_path(folder, file),
                Origin::Bundled(_) => None,
            },
            trials,
            max_steps: self.max_steps.map_or(stage.suite.max_steps, u32::from),
            shard: self.shard,
            ..stage.manifest(Replies::Live, sides, stage.suite.select(&self.cases)?)
        })
    }
}
