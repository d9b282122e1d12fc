//! What commands do with stored runs: find them, find their suite and rubric, score them and keep the results.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use super::judge::recall_rulings;
use super::{Exit, output};
use crate::error::{Error, Place, Result};
use crate::input::Origin;
use crate::report::{Format, Report, Reviewed, Transcripts};
use crate::run::write_atomically;
use crate::score::{self, Rubric, Scored};
use crate::suite::{self, Prices, Settings};
use crate::text::counted;
use crate::trace::{RESULTS_FILE, RUBRIC_FILE, StoredRun};

pub const BUNDLED: &str = "transcripts/bundled";

/// The runs at a path. A bundled run or one under `transcripts/` may be given by its name alone.
pub fn runs_at(path: &Path) -> Result<Vec<StoredRun>> {
    if path.exists() {
        return StoredRun::find(&Origin::Disk(path.to_owned()));
    }
    let places = [
        Origin::Disk("transcripts".into()).join(path),
        Origin::Bundled(path.to_owned()),
        Origin::Bundled(BUNDLED.into()).join(path),
    ];
    let missing = || {
        Error::io("read", path, &std::io::Error::new(std::io::ErrorKind::NotFound, "there is no such file or folder"))
    };
    Ok(vec![StoredRun::open(places.into_iter().find(StoredRun::is_in).ok_or_else(missing)?)?])
}

/// The runs at these paths, each of which must hold one.
pub fn runs(paths: &[PathBuf]) -> Result<Vec<StoredRun>> {
    let mut runs = Vec::new();
    for path in paths {
        let found = runs_at(path)?;
        runs.extend(if found.is_empty() { vec![StoredRun::open(Origin::Disk(path.clone()))?] } else { found });
    }
    Ok(runs)
}

/// The one run at a path, as its shards.
pub fn whole_run(path: &Path) -> Result<Vec<StoredRun>> {
    match <[_; 1]>::try_from(score::group_shards(runs(&[path.to_owned()])?)?) {
        Ok([shards]) => Ok(shards),
        Err(several) => Err(Error::new(format!("{} holds {} runs", path.display(), several.len()))
            .help("name one of them, or a folder that holds only the shards of one")),
    }
}

/// The prompts file that the run names, if it is still there. It is the run's word: run no command from it.
pub fn recorded_prompts(run: &StoredRun) -> Option<Origin> {
    Some(run.folder.join(run.manifest.prompts.as_ref()?)).filter(Origin::is_file)
}

/// The suite of that name in today's project, or among the bundled ones.
pub fn project_prompts(run: &StoredRun) -> Option<Origin> {
    let own = if matches!(run.folder, Origin::Disk(_)) { suite::project_suites() } else { Vec::new() };
    let bundled = if run.manifest.prompts.is_none() || matches!(run.folder, Origin::Bundled(_)) {
        suite::bundled_suites()
    } else {
        Vec::new()
    };
    own.into_iter().chain(bundled).find(|prompts| prompts.stem() == run.manifest.suite)
}

/// Today's rubric of the run's suite, or else the copy that the run keeps.
pub fn rubric_of(run: &StoredRun) -> Result<Rubric> {
    if let Some(origin) =
        recorded_prompts(run).or_else(|| project_prompts(run)).and_then(|prompts| suite::rubric_beside(&prompts).ok())
    {
        return Rubric::load(&origin);
    }
    let copy = run.folder.join(RUBRIC_FILE).read().map_err(|error| error.help("name the rubric with `--rubric`"))?;
    output::note(&format!(
        "The suite `{}` is not in this project, so {} is scored with its own copy of the rubric.",
        run.manifest.suite, run.folder
    ));
    let damaged = |error: serde_json::Error| {
        Error::new(format!("this file is damaged: {error}")).at(&Place::line_of(&copy.name, error.line()))
    };
    Rubric::from_copy(serde_json::from_str(&copy.text).map_err(damaged)?)
}

/// Scores runs and logs into one report, and remembers whether any record was damaged.
#[derive(Default)]
pub struct Reviewer {
    pub report: Report,
    damage: Vec<Error>,
    prices: IndexMap<String, Prices>,
}

impl Reviewer {
    /// One that also works out what the runs cost.
    pub fn with_prices(settings: &Settings) -> Self {
        Self { prices: settings.prices.clone(), ..Self::default() }
    }

    /// Adds whole runs: their shards are put together, and a missing one leaves no verdict.
    pub fn add_runs(&mut self, runs: Vec<StoredRun>, rubric: Option<&Arc<Rubric>>) -> Result<()> {
        for shards in score::group_shards(runs)? {
            let Some(first) = shards.first() else { continue };
            let rubric = rubric.cloned().map_or_else(|| rubric_of(first).map(Arc::new), Ok)?;
            shards.iter().for_each(|shard| recall_rulings(&rubric, &shard.folder));
            let scored = score::score_whole_run(&rubric, &shards)?;
            self.add(scored, rubric, Transcripts::Shards(shards));
        }
        Ok(())
    }

    /// Adds one folder, judged by its own trials even if it is a shard.
    pub fn add_folder(&mut self, run: &StoredRun, rubric: &Arc<Rubric>) -> Result<()> {
        recall_rulings(rubric, &run.folder);
        let shards = vec![run.clone()];
        self.add(score::score_run(rubric, &shards)?, rubric.clone(), Transcripts::Shards(shards));
        Ok(())
    }

    pub fn add(&mut self, mut scored: Scored, rubric: Arc<Rubric>, transcripts: Transcripts) {
        scored.warnings.iter().for_each(|warning| output::warn(warning));
        if !scored.damage.is_empty() {
            scored.results.gaps.push(format!("{} could not be read", counted(scored.damage.len(), "record")));
        }
        self.damage.extend(scored.damage);
        self.report.runs.push(Reviewed::new(scored.results, rubric, transcripts, &self.prices));
    }

    /// For when it is not too late to stop.
    pub fn refuse_damage(&mut self) -> Result<()> {
        Error::all(self.damage.drain(..))
    }

    /// Names the damaged records, after the results of the others.
    pub fn finish(self, verdict: Exit) -> Exit {
        Error::all(self.damage).map_or_else(|damage| verdict.max(output::complain(&damage)), |()| verdict)
    }
}

pub fn keep_results(folder: &Path, report: &Report) -> Result<()> {
    write_atomically(&folder.join(RESULTS_FILE), |file| report.write(Format::Json, file))
}
