//! Finds stored runs, puts their shards together, and finds their suite and rubric.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::Engine;
use crate::error::{Error, Result};
use crate::input::Origin;
use crate::score::Rubric;
use crate::suite;
use crate::text::Message;
use crate::trace::{RUBRIC_FILE, StoredRun};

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
    match <[_; 1]>::try_from(whole_runs(runs(&[path.to_owned()])?)?) {
        Ok([shards]) => Ok(shards),
        Err(several) => Err(Error::new(format!("{} holds {} runs", path.display(), several.len()))
            .help("name one of them, or a folder that holds only the shards of one")),
    }
}

/// As `group_shards`, where all shards of a suite have to be those of one run.
pub fn whole_runs(runs: Vec<StoredRun>) -> Result<Vec<Vec<StoredRun>>> {
    let shards = runs.iter().filter(|run| run.manifest.shard.is_some());
    let mut of_one_suite = shards.array_combinations().filter(|[a, b]| a.manifest.suite == b.manifest.suite);
    of_one_suite.try_for_each(|[a, b]| fit(a, b))?;
    Ok(group_shards(runs))
}

/// A shard joins the latest run of its suite and sides if it fits, and else starts one. Any other run stands alone.
pub fn group_shards(runs: Vec<StoredRun>) -> Vec<Vec<StoredRun>> {
    let mut groups: Vec<Vec<StoredRun>> = Vec::new();
    for run in runs {
        let is_kin = |other: &StoredRun| {
            let (ours, theirs) = (&run.manifest, &other.manifest);
            ours.shard.and(theirs.shard).is_some() && ours.suite == theirs.suite && ours.sides == theirs.sides
        };
        match groups.iter_mut().rfind(|group| group.iter().any(is_kin)) {
            Some(group) if group.iter().all(|other| fit(other, &run).is_ok()) => group.push(run),
            _ => groups.push(vec![run]),
        }
    }
    groups
}

/// Whether these are two different shards of one run.
fn fit(a: &StoredRun, b: &StoredRun) -> Result<()> {
    let mut differences = a.manifest.differences(&b.manifest);
    let [ours, theirs] = [a, b].map(|run| run.manifest.shard.map(|shard| shard.count));
    differences.extend((ours != theirs).then_some("the number of shards"));
    let both = format!("{} and {}", a.folder, b.folder);
    if !differences.is_empty() {
        let message = format!("{both} are not shards of one run: they differ in {}", differences.join(", and in "));
        return Err(Error::new(message).help("score them apart"));
    }
    a.manifest.shard.filter(|shard| Some(*shard) == b.manifest.shard).map_or(Ok(()), |shard| {
        Err(Error::new(format!("{both} are both shard {shard}"))
            .help("name each shard only once, or its trials would count twice"))
    })
}

pub fn missing_shards(shards: &[StoredRun]) -> Option<Message> {
    let count = shards.first()?.manifest.shard?.count;
    let is_missing = |index: &u32| !shards.iter().any(|run| run.manifest.shard.is_some_and(|it| it.index == *index));
    let missing = (1..=count).filter(is_missing).take(20).map(|index| format!("{index}/{count}")).join(", ");
    (!missing.is_empty())
        .then(|| Message::translated(format!("shard {missing} is missing"), format!("缺少分片 {missing}")))
}

/// A shard that is left over from another night fits in every other way.
pub fn stale_shard(shards: &[StoredRun]) -> Option<String> {
    const MOST_HOURS_APART: i64 = 12;
    let started = shards.iter().filter_map(|run| Some((run.manifest.started.parse::<jiff::Timestamp>().ok()?, run)));
    let ((first, oldest), (last, newest)) = started.minmax_by_key(|(time, _)| *time).into_option()?;
    let hours = last.duration_since(first).as_hours();
    let age = if hours < 48 { format!("{hours} hours") } else { format!("{} days", hours / 24) };
    (hours >= MOST_HOURS_APART).then(|| {
        format!(
            "the shard {} started {age} before {}, and they are read as one run. If it is left from an earlier run, play it again",
            oldest.folder, newest.folder
        )
    })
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

impl Engine {
    /// Today's rubric of the run's suite, or else the copy that the run keeps.
    pub(super) fn rubric_of(&self, run: &StoredRun) -> Result<Arc<Rubric>> {
        if let Some(origin) = recorded_prompts(run)
            .or_else(|| project_prompts(run))
            .and_then(|prompts| suite::rubric_beside(&prompts).ok())
        {
            return Rubric::load(&origin).map(Arc::new);
        }
        let copy =
            run.folder.join(RUBRIC_FILE).read().map_err(|error| error.help("name the rubric with `--rubric`"))?;
        self.progress.note(&format!(
            "The suite `{}` is not in this project, so {} is scored with its own copy of the rubric.",
            run.manifest.suite, run.folder
        ));
        Rubric::from_copy(copy.parse_stored()?).map(Arc::new)
    }
}
