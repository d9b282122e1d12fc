//! Plays trials side by side.

use std::collections::HashSet;
use std::sync::Arc;

use futures::StreamExt;
use indexmap::IndexMap;

use super::meter::{Meter, Metered};
use super::{HostedSuite, RunFolder};
use crate::host::{ConversationPlan, Halt};
use crate::model::{Model, Script};
use crate::suite::Session;
use crate::text;
use crate::tools::Variant;
use crate::trace::{Event, Key, Manifest, Phase, Sink, StoredRun};

/// One of the manifest's sides, with its model connected.
pub struct ConnectedSide {
    pub name: String,
    pub model: Arc<dyn Model>,
    pub variant: Variant,
}

pub struct Plan {
    /// In the order of the manifest's sides.
    pub sides: Vec<ConnectedSide>,
    /// A conversation has one request in flight at most, so this bounds both.
    pub concurrency: usize,
    /// Shared with the judge.
    pub meter: Arc<Meter>,
}

impl Plan {
    pub const USUAL_CONCURRENCY: usize = 8;
}

/// One conversation to play.
#[derive(Clone, Debug)]
pub struct Trial {
    /// An index into the sides.
    pub side: usize,
    pub session: String,
    pub number: u32,
    pub phase: Phase,
    /// The last case to play, if not the session's last.
    pub until: Option<String>,
}

impl Trial {
    /// The sides of a trial are neighbours, so that a drift of the provider meets them alike.
    pub fn first_round(manifest: &Manifest) -> Vec<Self> {
        let schedule = manifest.schedule();
        let numbered =
            schedule.iter().flat_map(|(session, numbers)| numbers.iter().map(move |&number| (*session, number)));
        let trial = |((session, number), side): ((&str, u32), usize)| Self {
            side,
            session: session.to_owned(),
            number,
            phase: Phase::First,
            until: None,
        };
        let mut trials: Vec<Self> = itertools::iproduct!(numbered, 0..manifest.sides.len()).map(trial).collect();
        // A run that stops early has then seen every case.
        trials.sort_by_key(|trial| trial.number);
        trials
    }
}

/// Hears how a round goes. Workers never talk to the user themselves.
pub trait Progress: Sync {
    fn begin(&self, _count: usize, _unit: &'static str) {}
    fn advance(&self) {}
    fn end(&self) {}
    fn note(&self, _text: &str) {}
}

impl Progress for () {}

pub struct Runner<'a> {
    hosted: &'a HostedSuite,
    folder: RunFolder,
    plan: Plan,
    sessions: IndexMap<&'a str, Session<'a>>,
}

impl<'a> Runner<'a> {
    pub fn new(hosted: &'a HostedSuite, mut folder: RunFolder, plan: Plan) -> Self {
        let selected: HashSet<&str> =
            folder.run.manifest.cases.iter().filter(|case| case.is_played()).map(|case| case.id.as_str()).collect();
        let sessions = hosted.suite.sessions(|case| selected.contains(case.info.id.as_str()));
        let replied = plan.sides.iter().filter(|side| folder.paid.iter().any(|(model, _)| *model == side.name));
        replied.for_each(|side| side.model.note_earlier_reply());
        std::mem::take(&mut folder.paid).into_iter().for_each(|(model, usage)| plan.meter.charge(&model, usage));
        Self { hosted, folder, plan, sessions }
    }

    pub fn run(&self) -> &StoredRun {
        &self.folder.run
    }

    /// Plays the trials that no earlier process finished. Dropping the future stops them at once and loses no reply.
    pub async fn play(&self, trials: &[Trial], progress: &dyn Progress) -> Result<(), Halt> {
        let keyed = trials.iter().filter_map(|trial| Some((self.next_attempt(trial)?, trial)));
        let due: Vec<(Key, &Trial)> = keyed.collect();
        let begun = due.iter().filter(|(key, _)| key.attempt > 1).count();
        if begun > 0 && self.hosted.suite.tools.is_live() {
            progress.note(&format!(
                "{} will start again from the first turn, since live tools cannot be put back",
                text::counted(begun, "unfinished conversation")
            ));
        }
        let takes_turns = self.hosted.suite.tools.shares_state();
        if takes_turns && due.len() > 1 && self.plan.concurrency > 1 {
            progress
                .note("Trials run one at a time, since they may share state. If they do not, set `tools.isolated`.");
        }
        let concurrency = if takes_turns { 1 } else { self.plan.concurrency };
        progress.begin(due.len(), "conversations");
        let playing = futures::stream::iter(due).for_each_concurrent(concurrency, |(key, trial)| async move {
            if self.plan.meter.allows_more() {
                match self.play_one(key, trial).await {
                    Ok(()) => progress.advance(),
                    Err(halt) => self.plan.meter.stop(halt),
                }
            }
        });
        playing.await;
        self.plan.meter.halt().map_or(Ok(()), Err)
    }

    /// None if the trial is done.
    fn next_attempt(&self, trial: &Trial) -> Option<Key> {
        let side = self.plan.sides.get(trial.side)?;
        let (model, variant) = (side.name.clone(), side.variant.name.clone());
        let key =
            Key { model, variant, session: trial.session.clone(), trial: trial.number, attempt: 0, phase: trial.phase };
        match self.folder.earlier.get(&key) {
            Some(earlier) if earlier.is_done => None,
            earlier => Some(Key { attempt: earlier.map_or(0, |earlier| earlier.attempts).saturating_add(1), ..key }),
        }
    }

    async fn play_one(&self, key: Key, trial: &Trial) -> Result<(), Halt> {
        let Some(side) = self.plan.sides.get(trial.side) else { return Ok(()) };
        // A session whose cases are all skipped has no turns, and only ends.
        let session = self.sessions.get(trial.session.as_str()).map_or(&[][..], Vec::as_slice);
        let last = session.iter().position(|case| trial.until.as_ref() == Some(&case.info.id));
        let salvage = self.folder.earlier.get(&key.any_attempt()).and_then(|earlier| earlier.salvage.as_ref());
        let salvaged = salvage.filter(|_| !self.hosted.suite.tools.is_live()).map(Script::salvaged);
        let plan = ConversationPlan {
            session: last.map_or(session, |last| &session[..=last]),
            variant: &side.variant,
            model: &Metered { name: &side.name, salvaged, model: side.model.as_ref(), meter: &self.plan.meter },
            max_steps: self.folder.run.manifest.max_steps,
        };
        let keep_in = self.folder.place_for_sandbox(&key);
        let mut sink = self.folder.writer.sink(key);
        let played = self.hosted.play(plan, &mut sink, keep_in.as_deref()).await;
        if played.is_ok() {
            sink.emit(Event::End)?;
        } else {
            self.folder.writer.flush()?;
        }
        played
    }
}
