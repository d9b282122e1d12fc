//! `rehearsal history`

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::Exit;
use super::output::Output;
use super::stored::{self, Reviewer};
use crate::compare::Chronicle;
use crate::error::{Error, Result};
use crate::input::Origin;
use crate::score::Rubric;
use crate::suite;
use crate::trace::{Replies, StoredRun};

const RUNS: &str = "transcripts";

const EXAMPLES: &str = "\
Examples:
  rehearsal history                                         The runs in transcripts/
  rehearsal history baselines nights --suite zotero --last 30 --format csv

The exit status is 0 whatever the trend: `compare` is the command that gives a verdict.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Runs, or folders of runs [default: transcripts/]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only the runs of this suite
    #[arg(long)]
    suite: Option<String>,
    /// Only this model (repeatable)
    #[arg(long = "model", value_name = "MODEL")]
    models: Vec<String>,
    /// Only the latest runs of each suite
    #[arg(long, value_name = "N", default_value = "60")]
    last: NonZeroUsize,
    /// The rubric that scores them all: a file or a name [default: that of the suite's latest run]
    #[arg(long, value_name = "FILE")]
    rubric: Option<String>,
    #[command(flatten)]
    output: Output,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let given =
        args.rubric.as_deref().map(|name| Rubric::load(&suite::find_rubric(name)?).map(Arc::new)).transpose()?;
    let (mut reviewer, mut chronicle) = (Reviewer::default(), Chronicle::default());
    let by_suite = args.stored()?.into_iter().into_group_map_by(|run| run.manifest.suite.clone());
    for (_, folders) in by_suite.into_iter().sorted_by(|a, b| a.0.cmp(&b.0)) {
        let Some(latest) = folders.last() else { continue };
        let rubric = given.clone().map_or_else(|| stored::rubric_of(latest).map(Arc::new), Ok)?;
        for shards in join_shards(folders).into_iter().tail(args.last.get()) {
            reviewer.add_runs(shards, Some(&rubric))?;
            for run in reviewer.report.runs.drain(..) {
                let tools = run.manifest().map_or("", |manifest| &manifest.tools);
                for side in run.results.sides.iter().filter(|side| args.wants(&side.side.model)) {
                    chronicle.add(&run.results, side, tools);
                }
            }
        }
    }
    reviewer.report.histories = chronicle.finish();
    args.output.show(&reviewer.report)?;
    Ok(reviewer.finish(Exit::Success))
}

impl Args {
    fn wants(&self, model: &str) -> bool {
        self.models.is_empty() || self.models.iter().any(|name| name == model)
    }

    /// The oldest first. A script is no model's result, so it is no part of a trend.
    fn stored(&self) -> Result<Vec<StoredRun>> {
        let paths = if self.paths.is_empty() { vec![PathBuf::from(RUNS)] } else { self.paths.clone() };
        let mut runs = Vec::new();
        for path in paths.iter().filter(|path| !self.paths.is_empty() || path.exists()) {
            runs.extend(stored::runs_at(path)?);
            runs.extend(shards_below(path)?);
        }
        runs.retain(|StoredRun { manifest, .. }| {
            manifest.replies != Replies::Scripted
                && self.suite.as_ref().is_none_or(|suite| *suite == manifest.suite)
                && manifest.sides.iter().any(|side| self.wants(&side.model))
        });
        if runs.is_empty() {
            let places = paths.iter().map(|path| path.display()).join(", ");
            let which = if self.suite.is_some() || !self.models.is_empty() { "such " } else { "" };
            return Err(Error::new(format!("there is no {which}run in {places}"))
                .help("make one with `rehearsal run`, or name the folder that holds your runs"));
        }
        // A copy of a run, such as a night that became the baseline, must not count twice.
        let identity = |StoredRun { manifest, .. }: &StoredRun| {
            let sides = manifest.sides.iter().map(|side| (side.model.clone(), side.variant.clone())).collect_vec();
            (manifest.started.clone(), manifest.shard.map(|shard| shard.index), manifest.suite.clone(), sides)
        };
        Ok(runs.into_iter().unique_by(identity).sorted_by_cached_key(identity).collect())
    }
}

/// The shards in the path's folders of shards.
fn shards_below(path: &Path) -> Result<Vec<StoredRun>> {
    let folders = Origin::Disk(path.to_owned()).entries().into_iter().filter(|folder| !StoredRun::is_in(folder));
    let runs = folders.filter(|folder| folder.path().is_dir()).map(|folder| StoredRun::find(&folder)).flatten_ok();
    runs.filter_ok(|run| run.manifest.shard.is_some()).collect()
}

/// Shards of one folder belong together, until one comes that the run already has or that does not fit it.
fn join_shards(folders: Vec<StoredRun>) -> Vec<Vec<StoredRun>> {
    let mut runs: Vec<Vec<StoredRun>> = Vec::new();
    let mut latest: HashMap<_, usize> = HashMap::new();
    for folder in folders {
        let Some(shard) = folder.manifest.shard else {
            runs.push(vec![folder]);
            continue;
        };
        let fits = |other: &StoredRun| {
            other.manifest.shard.is_some_and(|theirs| theirs.count == shard.count && theirs != shard)
                && other.manifest.differences(&folder.manifest).is_empty()
        };
        let models = folder.manifest.sides.iter().map(|side| (side.model.clone(), side.variant.clone())).collect_vec();
        let place = (folder.folder.path().parent().map(Path::to_owned), models);
        match latest.get(&place).and_then(|index| runs.get_mut(*index)).filter(|run| run.iter().all(fits)) {
            Some(run) => run.push(folder),
            None => {
                latest.insert(place, runs.len());
                runs.push(vec![folder]);
            }
        }
    }
    runs
}
