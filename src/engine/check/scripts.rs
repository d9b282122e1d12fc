//! Plays whole scripts against the suite's tools: the reference, its alternatives and failing examples, and doing nothing.

use std::collections::HashSet;

use super::item::{Aspect, Item};
use super::mutants::IDLE_ANSWER;
use crate::engine::judging::{settle, why_stopped};
use crate::error::{Error, Result};
use crate::judge::{Judge, kept};
use crate::model::Script;
use crate::run::HostedSuite;
use crate::score::meaning::Rulings;
use crate::score::{self, Check, CheckResult, Rubric, Subject, TURN_COMPLETED, Test, TrialResult, Verdict};
use crate::suite::{Case, FailingExample, Reference, Route};
use crate::trace::{Conversation, Ending, Reply};

pub struct Scripts<'a> {
    hosted: &'a HostedSuite,
    rubric: &'a Rubric,
    pub items: Vec<Item>,
    pub conversations: Vec<Conversation>,
    pub rulings: Rulings,
    /// How many scripts this pass has come to.
    played: usize,
    /// What they came to.
    pub results: Vec<TrialResult>,
}

/// A conversation, up to a case's prompt that it answered.
#[derive(Clone, Copy)]
pub struct Base<'a> {
    pub case: &'a str,
    pub conversation: &'a Conversation,
    pub turn: usize,
}

impl<'a> Scripts<'a> {
    pub fn new(hosted: &'a HostedSuite, rubric: &'a Rubric) -> Self {
        let (items, conversations, rulings, played, results) = Default::default();
        Self { hosted, rubric, items, conversations, rulings, played, results }
    }

    /// Goes through every script. A later pass scores the same conversations again, and plays nothing.
    pub async fn pass(&mut self, reference: Option<&Reference>) -> Result<()> {
        (self.items, self.results, self.played) = Default::default();
        if let Some(reference) = reference {
            self.play_reference(reference).await?;
        }
        self.play_idle().await
    }

    /// Has the judge rule on every script that was played. The project keeps the rulings, so asking again is free.
    pub async fn judge(&mut self, judge: &mut Judge<'_>) -> Result<()> {
        let Self { hosted, rubric, conversations, rulings, .. } = self;
        let score = |rulings: &Rulings| {
            Ok(conversations.iter().flat_map(|it| score::score(rubric, rulings, it.clone(), &[])).collect())
        };
        why_stopped(settle(judge, rulings, &kept::in_project(), hosted.suite.language, &score).await)
    }

    async fn play(&mut self, session: &[&Case], replies: Vec<Reply>) -> Result<Vec<TrialResult>> {
        if self.played == self.conversations.len() {
            self.conversations.push(self.hosted.rehearse(session, &Script::written(replies)).await?);
        }
        let conversation = self.conversations.get(self.played).cloned().unwrap_or_default();
        self.played += 1;
        let planned: Vec<&str> = session.iter().map(|case| case.info.id.as_str()).collect();
        let results = score::score(self.rubric, &self.rulings, conversation, &planned);
        self.results.extend(results.clone());
        Ok(results)
    }

    async fn play_reference(&mut self, reference: &Reference) -> Result<()> {
        Error::all(reference.failing.iter().filter_map(|example| self.unknown_check(example)))?;
        let sessions = self.hosted.suite.sessions(|_| true);
        for session in sessions.values() {
            let results = self.play(session, reference.replies(session, &Route::new())).await?;
            for case in session {
                let item = Item::new(Aspect::Reference, &case.info.id, "", &case.place);
                match reference.cases.get(&case.info.id) {
                    Some(steps) => {
                        self.must_pass(Item { place: steps.place.clone(), ..item }, "the reference", &results)
                    }
                    None => self.items.push(item.failed(
                        format!("the reference has no script for `{}`", case.info.id),
                        "add its steps under `cases` in the reference",
                    )),
                }
            }
        }
        for alternative in &reference.alternatives {
            let who = format!("the alternative `{}`", alternative.name);
            for session in sessions.values() {
                // What follows in the session was written for the main script's route.
                let Some(last) = session.iter().rposition(|case| alternative.cases.contains_key(&case.info.id)) else {
                    continue;
                };
                let session = &session[..=last];
                let results = self.play(session, reference.replies(session, &alternative.cases)).await?;
                for (id, steps) in session.iter().filter_map(|case| alternative.cases.get_key_value(&case.info.id)) {
                    self.must_pass(Item::new(Aspect::Alternative, id, "", &steps.place), &who, &results);
                }
            }
        }
        for example in &reference.failing {
            let mut sessions = sessions.values();
            let session = sessions
                .find_map(|session| session.get(..=session.iter().position(|case| case.info.id == *example.case)?));
            let route = Route::from([(example.case.to_string(), example.steps.clone())]);
            let session = session.unwrap_or_default();
            let results = self.play(session, reference.replies(session, &route)).await?;
            self.items.push(must_fail(example, &results));
        }
        Ok(())
    }

    fn unknown_check(&self, example: &FailingExample) -> Option<Error> {
        let checks = self.rubric.checks_of(&example.case).iter().chain(&self.rubric.always);
        let names: Vec<&str> = checks.map(|check| check.info.name.as_str()).chain([TURN_COMPLETED]).collect();
        (!names.contains(&example.fails.as_str()))
            .then(|| Error::unknown("check", &example.fails, names).at(&example.fails.place))
    }

    /// `who` is the script, as a message names it.
    fn must_pass(&mut self, item: Item, who: &str, results: &[TrialResult]) {
        let id = item.case.clone();
        let result = results.iter().find(|result| result.case == id);
        let checks = || result.into_iter().flat_map(|result| &result.checks);
        let with = |verdict| checks().filter(move |check| check.finding.verdict == verdict);
        let before = self.items.len();
        // An error spoils every check alike.
        for check in with(Verdict::Fail).chain(with(Verdict::Error).take(1)) {
            let (name, reason) = (&check.info.name, &check.finding.reason);
            let place = if name == TURN_COMPLETED { &item.place } else { &check.info.place };
            let reason = format!("{who} fails `{name}` in `{id}`: {reason}");
            let failure = Item { is_further: self.items.len() > before, ..Item::new(item.aspect, &id, name, place) };
            self.items.push(failure.failed(reason, "mend the script, or the check if the script is right"));
        }
        if self.items.len() > before {
            return;
        }
        let why = checks().find(|check| check.own).map_or("it was not reached", |check| &check.finding.reason);
        self.items.push(match result.map(|result| result.verdict) {
            Some(Verdict::Pass) => item.passed(format!("{who} passes")),
            _ if provable(self.rubric.checks_of(&id)).next().is_none() || result.is_some_and(awaits_judge) => {
                item.passed(format!("{who} fails no check"))
            }
            _ => item.failed(
                format!("{who} passes none of the checks of `{id}`: {why}"),
                "make the script do what the checks wait for",
            ),
        });
    }

    async fn play_idle(&mut self) -> Result<()> {
        for session in self.hosted.suite.sessions(|_| true).values() {
            let turns = session.iter().flat_map(|case| &case.turns);
            let results = self
                .play(session, turns.map(|_| Reply { text: IDLE_ANSWER.to_owned(), ..Reply::default() }).collect())
                .await?;
            for case in session {
                let id = &case.info.id;
                let item = Item::new(Aspect::DoNothing, id, "", &case.place);
                let result = results.iter().find(|result| result.case == *id);
                self.items.push(match result.map(|result| result.verdict) {
                    Some(Verdict::Pass) if case.do_nothing_passes => item.passed("doing nothing passes, which the case allows"),
                    Some(Verdict::Pass) if result.is_some_and(awaits_judge) => item.unproven(),
                    Some(Verdict::Pass) => item.failed(
                        format!("a model that calls nothing and says “{IDLE_ANSWER}” passes `{id}`"),
                        "add a check of what it should do or say; if doing nothing is right, set `do_nothing_passes: true` on the case",
                    ),
                    Some(Verdict::Error) | None => item.skipped(format!("the tools or the judge broke down before doing nothing could be tried on `{id}`")),
                    Some(_) => item.passed("doing nothing does not pass"),
                });
            }
        }
        Ok(())
    }

    /// The case of a failing example that fails this check. `case` is None for an `always` rule.
    pub fn example_failing(&self, case: Option<&str>, check: &str) -> Option<&str> {
        let mut examples =
            self.items.iter().filter(|item| item.aspect == Aspect::FailingExample && item.verdict == Verdict::Pass);
        examples
            .find(|item| item.check == check && case.is_none_or(|case| case == item.case))
            .map(|item| item.case.as_str())
    }

    /// Each different way in which a prompt was answered, the reference's first.
    pub fn bases(&self) -> Vec<Base<'_>> {
        let mut seen = HashSet::new();
        let mut bases = Vec::new();
        for conversation in &self.conversations {
            for (index, turn) in conversation.turns.iter().enumerate() {
                let calls: Vec<_> = turn.calls().map(|call| (&call.name, call.arguments.to_string())).collect();
                if let Some(case) = turn.start.case.as_deref()
                    && !turn.start.lead_in
                    && turn.ending == Some(Ending::Answered)
                    && seen.insert((case, calls, turn.answer()))
                {
                    bases.push(Base { case, conversation, turn: index });
                }
            }
        }
        bases
    }
}

/// The checks that a model's behaviour alone decides, and those that decide in a judge's place.
pub fn provable(checks: &[Check]) -> impl Iterator<Item = &Check> {
    let is_manual = |check: &Check| check.test.walk().iter().any(|test| matches!(test, Test::Manual(_)));
    let unjudged = checks.iter().filter_map(|check| check.forms().find(|form| !form.needs_judge()));
    unjudged.filter(move |check| check.info.of == Subject::Model && !is_manual(check))
}

/// Whether one of the case's own checks was skipped for want of a judge.
fn awaits_judge(result: &TrialResult) -> bool {
    result.checks.iter().any(|check| check.own && check.lacked_judge() && check.finding.verdict == Verdict::Skipped)
}

fn must_fail(example: &FailingExample, results: &[TrialResult]) -> Item {
    let (id, name) = (example.case.as_str(), example.fails.as_str());
    let item = Item::new(Aspect::FailingExample, id, name, &example.fails.place);
    let mut checks = results.iter().filter(|result| result.case == id).flat_map(|result| &result.checks);
    let check = checks.find(|check| check.info.name == name);
    match check.map(|check| &check.finding) {
        Some(finding) if finding.verdict == Verdict::Fail => item.passed(finding.reason.to_string()),
        _ if check.is_some_and(CheckResult::lacked_judge) => item.unproven(),
        finding => {
            let verdict = finding.map_or(Verdict::Pass, |finding| finding.verdict);
            let why =
                finding.filter(|finding| !finding.reason.is_empty()).map(|finding| format!(" ({})", finding.reason));
            let reason = format!(
                "`{name}` does not catch this failing example of `{id}`: its verdict is {verdict}{}",
                why.unwrap_or_default()
            );
            item.failed(reason, "tighten the check, or mend the example")
        }
    }
}
