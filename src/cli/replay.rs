//! `rehearsal replay`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Exit;
use super::flags::SuiteFlags;
use super::output::Output;
use super::stored::{self, Reviewer};
use crate::error::{Error, Result};
use crate::input::Origin;
use crate::report::{self, ChangedVerdict, Replayed};
use crate::run::{self, Difference, HostedSuite};
use crate::score::{Results, Rubric, Verdict};
use crate::suite::{self, Reference, Settings, Suite};
use crate::trace::{RESULTS_FILE, StoredRun};

/// The small model fails most cases, and all of its reasons would bury the tables.
const EXPLAINED_IN_DEMONSTRATION: usize = 2;

const EXAMPLES: &str = "\
Examples:
  rehearsal replay                          The bundled recordings of a real model, beside the scripted references
  rehearsal replay transcripts/nightly      Do today's tools still say what they said then?

With an `mcp` or `dsh` toolset the tools really run, and change real things.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Folders that `run` wrote [default: the bundled runs]
    #[arg(value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// The suite whose tools and rubric to use [default: the run's, from this project]
    #[arg(long)]
    suite: Option<String>,
    #[command(flatten)]
    overrides: SuiteFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn execute(args: Args) -> Result<Exit> {
    let is_demonstration = args.runs.is_empty();
    let recordings = if is_demonstration {
        StoredRun::find(&Origin::Bundled(stored::BUNDLED.into()))?
    } else {
        stored::runs(&args.runs)?
    };
    // A project's own toolset has nothing to do with the bundled recordings.
    let settings = if is_demonstration { Settings::default() } else { Settings::load()? };
    let scratch =
        tempfile::tempdir().map_err(|cause| Error::io("create a folder in", &std::env::temp_dir(), &cause))?;
    let mut reviewer = Reviewer::default();
    reviewer.report.most_explained = is_demonstration.then_some(EXPLAINED_IN_DEMONSTRATION);
    for (index, recording) in recordings.iter().enumerate() {
        let hosted = HostedSuite::open(args.suite_of(recording, &settings)?).await?;
        let rubric = Arc::new(Rubric::load(&suite::rubric_beside(&hosted.suite.origin)?)?);
        let folder = scratch.path().join(index.to_string());
        let (played, differences) = run::replay(&hosted, recording, &folder.join(recording.name())).await?;
        super::judge::recall_rulings(&rubric, &recording.folder);
        reviewer.add_folder(&played, &rubric)?;
        if let Some(reviewed) = reviewer.report.runs.last_mut() {
            reviewed.replay = Some(Replayed {
                changed_verdicts: changed_verdicts(recording, &reviewed.results, &differences),
                differences,
            });
        }
        let is_suites_last =
            !recordings[index + 1..].iter().any(|later| later.manifest.suite == recording.manifest.suite);
        if is_demonstration && is_suites_last {
            add_reference(&mut reviewer, &hosted, &rubric, &folder).await?;
        }
    }
    args.output.show_with_page(&reviewer.report, "transcripts/replay.html".as_ref())?;
    let differs = reviewer
        .report
        .runs
        .iter()
        .filter_map(|run| run.replay.as_ref())
        .any(|replayed| !replayed.differences.is_empty());
    let is_partial = reviewer.report.runs.iter().any(|run| !run.results.gaps.is_empty());
    Ok(reviewer.finish(Exit::failure_if(differs).max(if is_partial { Exit::NoVerdict } else { Exit::Success })))
}

impl Args {
    fn suite_of(&self, run: &StoredRun, settings: &Settings) -> Result<Suite> {
        if let Some(name) = &self.suite {
            return self.overrides.load(suite::find_prompts(name)?, settings);
        }
        let lost = || {
            Error::new(format!("the suite `{}` of {} is not in this project", run.manifest.suite, run.folder))
                .help("name its prompts file with `--suite`")
        };
        let recorded =
            stored::recorded_prompts(run).map(|prompts| self.overrides.load(prompts, settings)).transpose()?;
        // A stored run never supplies a command to execute, not even by naming a file that holds one.
        match recorded.filter(|suite| !suite.tools.is_live() || suite.tools_swapped) {
            Some(suite) => Ok(suite),
            None => self.overrides.load(stored::project_prompts(run).ok_or_else(lost)?, settings),
        }
    }
}

async fn add_reference(
    reviewer: &mut Reviewer,
    hosted: &HostedSuite,
    rubric: &Arc<Rubric>,
    scratch: &Path,
) -> Result<()> {
    let Some(reference) = Reference::of(&hosted.suite)? else { return Ok(()) };
    reviewer.add_folder(&run::play_reference(hosted, &reference, &scratch.join("reference")).await?, rubric)
}

/// Against the results that the run kept. A run that was killed has none, and so nothing to differ from.
fn changed_verdicts(recording: &StoredRun, now: &Results, differences: &[Difference]) -> Vec<ChangedVerdict> {
    let stored = recording
        .folder
        .join(RESULTS_FILE)
        .open()
        .ok()
        .and_then(|file| report::stored_verdicts(file).ok())
        .unwrap_or_default();
    let trials = now
        .sides
        .iter()
        .flat_map(|side| side.trials())
        .filter(|trial| differences.is_empty() || trial.verdict != Verdict::Skipped);
    let changes = trials.filter_map(|trial| {
        let recorded =
            *stored.get(&(trial.key.model.clone(), trial.key.variant.clone(), trial.case.clone(), trial.trial))?;
        (recorded != trial.verdict).then(|| ChangedVerdict {
            case: trial.case.clone(),
            trial: trial.trial,
            recorded,
            now: trial.verdict,
        })
    });
    changes.collect()
}
