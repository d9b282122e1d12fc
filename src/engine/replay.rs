//! Plays recorded replies to today's tools, and says what differs.

use std::collections::HashMap;
use std::path::PathBuf;

use serde_json::Value;

use super::report::ChangedVerdict;
use super::scoring::Scoring;
use super::{Engine, Replayed, Report, Status, stored};
use crate::error::{Error, Result};
use crate::input::Origin;
use crate::judge::kept;
use crate::run::{self, Difference, HostedSuite};
use crate::score::{Results, Verdict};
use crate::suite::{self, Reference, Suite};
use crate::trace::{RESULTS_FILE, StoredRun};

impl Engine {
    /// With no path, the bundled runs, each suite's followed by its reference. `suite` replaces the runs' own.
    pub async fn replay(&self, paths: &[PathBuf], suite: Option<&str>) -> Result<Report> {
        let bundled = || StoredRun::find(&Origin::Bundled(stored::BUNDLED.into()));
        let recordings = if paths.is_empty() { bundled() } else { stored::runs(paths) }?;
        let scratch =
            tempfile::tempdir().map_err(|cause| Error::io("create a folder in", &std::env::temp_dir(), &cause))?;
        let (mut scoring, mut status) = (Scoring::new(self), Status::Success);
        for (index, recording) in recordings.iter().enumerate() {
            let named = suite.map(|name| self.load_suite(suite::find_prompts(name)?));
            let hosted = HostedSuite::open(named.unwrap_or_else(|| self.suite_of(recording))?).await?;
            let rubric = super::rubric_beside(&hosted.suite.origin)?;
            let folder = scratch.path().join(index.to_string());
            let (played, differences) = run::replay(&hosted, recording, &folder.join(recording.name())).await?;
            status = status.max(Status::failure_if(!differences.is_empty()));
            scoring.rulings.extend(kept::read(&recording.folder));
            scoring.add_folder(&played, &rubric)?;
            if let Some(run) = scoring.report.runs.last_mut() {
                let changed_verdicts = changed_verdicts(recording, &run.results, &differences);
                run.replay = Some(Replayed { changed_verdicts, differences });
            }
            let is_last = !recordings[index + 1..].iter().any(|later| later.manifest.suite == recording.manifest.suite);
            if paths.is_empty()
                && is_last
                && let Some(reference) = Reference::of(&hosted.suite)?
            {
                let played = run::play_reference(&hosted, &reference, &folder.join("reference")).await?;
                scoring.add_folder(&played, &rubric)?;
            }
        }
        if scoring.report.runs.iter().any(|run| !run.results.gaps.is_empty()) {
            status = status.max(Status::NoVerdict);
        }
        Ok(Report { _scratch: Some(scratch), ..scoring.report.with_verdict(status) })
    }

    fn suite_of(&self, run: &StoredRun) -> Result<Suite> {
        let lost = || {
            Error::new(format!("the suite `{}` of {} is not in this project", run.manifest.suite, run.folder))
                .help("name its prompts file with `--suite`")
        };
        let recorded = stored::recorded_prompts(run).map(|prompts| self.load_suite(prompts)).transpose()?;
        // A stored run never supplies a command to execute, not even by naming a file that holds one.
        match recorded.filter(|suite| !suite.tools.is_live() || suite.tools_swapped) {
            Some(suite) => Ok(suite),
            None => self.load_suite(stored::project_prompts(run).ok_or_else(lost)?),
        }
    }
}

/// Against the results that the run kept. A run that was killed has none, and so nothing to differ from.
fn changed_verdicts(recording: &StoredRun, now: &Results, differences: &[Difference]) -> Vec<ChangedVerdict> {
    fn list(list: &Value) -> &[Value] {
        list.as_array().map_or(&[], Vec::as_slice)
    }
    let file = recording.folder.join(RESULTS_FILE).open().ok();
    let kept: Value = file.and_then(|file| serde_json::from_reader(file).ok()).unwrap_or_default();
    let mut verdicts = HashMap::new();
    for side in list(&kept["models"]) {
        for case in list(&side["cases"]) {
            let names = [&side["model"], &side["variant"], &case["id"]].map(Value::as_str);
            let first_round = list(&case["trials"]).iter().filter(|trial| trial["phase"] == "first");
            verdicts.extend(first_round.map(|trial| ((names, trial["trial"].as_u64()), &trial["verdict"])));
        }
    }
    let trials = now.sides.iter().flat_map(|side| side.trials());
    let changes = trials.filter(|it| differences.is_empty() || it.verdict != Verdict::Skipped).filter_map(|it| {
        let names = [&it.key.model, &it.key.variant, &it.case].map(|name| Some(name.as_str()));
        let recorded = serde_json::from_value((*verdicts.get(&(names, Some(it.trial.into())))?).clone()).ok()?;
        let (case, trial, now) = (it.case.clone(), it.trial, it.verdict);
        (recorded != now).then_some(ChangedVerdict { case, trial, recorded, now })
    });
    changes.collect()
}
