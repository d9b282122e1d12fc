//! Scores stored runs.

use itertools::Itertools;

use super::attempts::Attempts;
use super::drift::Drift;
use super::meaning::Rulings;
use super::results::{CaseResults, CheckResult, Results, SideResults, TrialResult};
use super::{Rubric, score};
use crate::error::{Error, Result};
use crate::trace::{CaseInfo, Conversation, Key, Phase, StoredRun};

/// Results, with what was wrong in the files that they came from.
#[derive(Debug)]
pub struct Scored {
    pub results: Results,
    pub warnings: Vec<String>,
    /// Records that could not be read. All others were scored.
    pub damage: Vec<Error>,
}

/// Scores one run from its shards, or from itself alone.
pub fn score_run(rubric: &Rubric, rulings: &Rulings, shards: &[StoredRun]) -> Result<Scored> {
    let first = shards.first().ok_or_else(|| Error::new("there is no run to score"))?;
    let mut scored = Scored { results: empty_results(first, shards), warnings: Vec::new(), damage: Vec::new() };
    let cases = || first.manifest.cases.iter();
    let played = cases().filter(|case| case.is_played());
    let sessions = played.map(|case| (case.session.as_str(), case.id.as_str())).into_group_map();
    let skips = cases().filter(|case| case.skipped.is_some()).into_group_map_by(|case| case.session.as_str());
    let mut attempts = Attempts::default();
    let mut drift = Drift::new(rubric);
    for shard in shards {
        let damage = shard.read(&mut |conversation| {
            if let Some(side) = side_of(&mut scored.results, &conversation.key) {
                side.observe(&conversation);
            }
            drift.observe(&conversation);
            let key = conversation.key.clone();
            let planned = sessions.get(key.session.as_str()).map_or(&[][..], Vec::as_slice);
            let skips = skips.get(key.session.as_str()).filter(|_| key.phase == Phase::First);
            let mut results = score(rubric, rulings, conversation, planned);
            results.extend(skips.into_iter().flatten().map(|case| skipped(rubric, case, &key)));
            attempts.add(&key, results);
        })?;
        scored.warnings.extend(
            damage.torn_end.map(|place| format!("{place} is incomplete: the run stopped while writing its last line")),
        );
        scored.damage.extend(damage.lines);
    }
    scored.warnings.extend(drift.warnings());
    for trial in attempts.into_results() {
        if let Some(case) = side_of(&mut scored.results, &trial.key).and_then(|side| side.cases.get_mut(&trial.case)) {
            let trials = if trial.phase() == Phase::First { &mut case.trials } else { &mut case.confirming };
            trials.reserve_exact(usize::from(trials.is_empty()));
            trials.push(trial);
        }
    }
    let mut unfinished = 0;
    for case in scored.results.sides.iter_mut().flat_map(|side| side.cases.values_mut()) {
        case.trials.sort_by_key(|trial| trial.trial);
        case.confirming.sort_by_key(|trial| trial.trial);
        unfinished += case.planned.saturating_sub(case.trials.len());
    }
    if unfinished > 0 {
        scored.results.gaps.push(super::gate::partial_run(unfinished));
    }
    Ok(scored)
}

fn skipped(rubric: &Rubric, case: &CaseInfo, key: &Key) -> TrialResult {
    let checks = CheckResult::all_skipped(rubric, &case.id, &case.skipped.clone().unwrap_or_default().into());
    TrialResult { is_unplayable: true, ..TrialResult::new(&case.id, key, checks) }
}

fn empty_results(first: &StoredRun, shards: &[StoredRun]) -> Results {
    let manifest = &first.manifest;
    let schedules: Vec<_> = shards.iter().map(|shard| shard.manifest.schedule()).collect();
    let played = manifest.cases.iter().filter(|case| case.is_planned());
    let empty = |session: &str| {
        let planned = schedules.iter().filter_map(|schedule| schedule.get(session)).map(Vec::len).sum();
        CaseResults { planned, elsewhere: (manifest.trials as usize).saturating_sub(planned), ..CaseResults::default() }
    };
    let cases = || played.clone().map(|case| (case.id.clone(), empty(&case.session)));
    Results {
        suite: manifest.suite.clone(),
        run: shards.iter().map(StoredRun::name).join(" + "),
        started: Some(manifest.started.clone()),
        language: manifest.language,
        replies: manifest.replies,
        cases: manifest.cases.clone(),
        sides: manifest
            .sides
            .iter()
            .map(|side| SideResults { side: side.clone(), cases: cases().collect(), ..SideResults::default() })
            .collect(),
        gaps: Vec::new(),
    }
}

fn side_of<'a>(results: &'a mut Results, key: &Key) -> Option<&'a mut SideResults> {
    results.sides.iter_mut().find(|side| side.side.model == key.model && side.side.variant == key.variant)
}

impl SideResults {
    /// Notes what a comparison needs to know of a conversation besides its verdicts.
    pub(super) fn observe(&mut self, conversation: &Conversation) {
        self.reported_models.extend(conversation.steps().filter_map(|step| step.reply.model.clone()));
        for turn in conversation.turns.iter().filter(|turn| !turn.start.lead_in) {
            if let Some(case) =
                turn.start.case.as_ref().and_then(|id| self.cases.get_mut(id)).filter(|case| case.context.is_none())
            {
                case.context = turn.steps.first().and_then(|step| step.context.clone());
            }
        }
    }
}
