//! Scores conversations that we did not run.

use std::collections::HashSet;
use std::path::PathBuf;

use indexmap::IndexMap;
use regex::Regex;

use super::drift::Drift;
use super::meaning::Rulings;
use super::results::{Results, SideResults, TrialResult};
use super::{Rubric, Scored, score};
use crate::input::slots;
use crate::suite::{Case, Suite};
use crate::trace::{CaseInfo, Conversation, Language, Replies, Side, TurnStart, logs};

/// Scores log files. Given a suite, turns that say one of its prompts also get that case's checks.
pub fn score_logs(rubric: &Rubric, rulings: &Rulings, suite: Option<&Suite>, files: &[PathBuf]) -> Scored {
    let recognise = recogniser(suite);
    let mut sides: IndexMap<String, SideResults> = IndexMap::new();
    let (mut damage, mut position) = (Vec::new(), 0);
    let mut drift = Drift::new(rubric);
    for file in files {
        logs::read(file, &mut |record| match record {
            Err(error) => damage.push(error),
            Ok(mut conversation) => {
                recognise(&mut conversation);
                let model = conversation.key.model.clone();
                let side = sides.entry(model.clone()).or_insert_with(|| SideResults {
                    side: Side { model, ..Side::default() },
                    ..SideResults::default()
                });
                side.observe(&conversation);
                drift.observe(&conversation);
                for trial in score(rubric, rulings, conversation, &[]) {
                    side.cases.entry(trial.case.clone()).or_default().trials.push(TrialResult { position, ..trial });
                }
                position += 1;
            }
        });
    }
    let mut cases: IndexMap<String, CaseInfo> =
        suite.iter().flat_map(|suite| &suite.cases).map(|case| (case.info.id.clone(), case.info.clone())).collect();
    for side in sides.values_mut() {
        number_trials(side);
        for id in side.cases.keys() {
            cases.entry(id.clone()).or_insert_with(|| CaseInfo {
                id: id.clone(),
                session: id.clone(),
                selected: true,
                ..CaseInfo::default()
            });
        }
        side.cases.sort_by_cached_key(|id, _| cases.get_index_of(id));
    }
    let results = Results {
        suite: suite
            .map(|suite| suite.name.clone())
            .or_else(|| rubric.files.last().map(|(origin, _)| origin.stem()))
            .unwrap_or_default(),
        run: "logs".to_owned(),
        started: None,
        language: suite.map_or(Language::En, |suite| suite.language),
        replies: Replies::Imported,
        cases: cases.into_values().collect(),
        sides: sides.into_values().collect(),
        gaps: Vec::new(),
    };
    Scored { results, warnings: drift.warnings().collect(), damage }
}

/// Gives each logged turn that says one of the suite's prompts its case.
pub fn recogniser(suite: Option<&Suite>) -> impl Fn(&mut Conversation) {
    let prompts = suite.map(Prompts::of);
    move |conversation| prompts.iter().for_each(|prompts| prompts.recognise(conversation))
}

/// Makes trials count from 1, also in logs that count from 0 or repeat an id without numbering it.
fn number_trials(side: &mut SideResults) {
    let shift = u32::from(side.trials().any(|trial| trial.trial == 0));
    for case in side.cases.values_mut() {
        let (mut taken, mut highest) =
            (HashSet::new(), case.trials.iter().map(|trial| trial.trial.saturating_add(shift)).max().unwrap_or(0));
        for trial in &mut case.trials {
            trial.trial = trial.trial.saturating_add(shift);
            if !taken.insert(trial.trial) {
                highest = highest.saturating_add(1);
                trial.trial = highest;
            }
        }
        case.trials.sort_by_key(|trial| trial.trial);
        case.planned = case.trials.len();
    }
}

/// A suite's prompts, as a person would have pasted and filled them in.
struct Prompts<'a>(Vec<(&'a Case, Regex, Vec<&'a str>)>);

impl<'a> Prompts<'a> {
    fn of(suite: &'a Suite) -> Self {
        let pattern = |case: &'a Case| {
            let (template, values) = (case.template.trim(), &case.prompt()?.values);
            let (mut source, mut names, mut done) = ("(?s)^".to_owned(), Vec::new(), 0);
            for (span, name) in slots::find(template).filter(|(_, name)| values.contains_key(*name)) {
                source += &(regex::escape(&template[done..span.start]) + "(.+?)");
                names.push(name);
                done = span.end;
            }
            Some((case, Regex::new(&format!("{source}{}$", regex::escape(&template[done..]))).ok()?, names))
        };
        Self(suite.cases.iter().filter_map(pattern).collect())
    }

    /// Where several cases share a prompt, the log cannot show a scripted fault, so one without goes first.
    fn recognise(&self, conversation: &mut Conversation) {
        let mut met: HashSet<&str> = HashSet::new();
        let mut session = None;
        // What a fork inherited is judged in its parent's log.
        let own_turns = conversation.turns.iter_mut().map(|turn| &mut turn.start).filter(|start| !start.lead_in);
        for TurnStart { case, prompt, values, .. } in own_turns {
            let prompt = prompt.trim().replace("\r\n", "\n");
            let fitting =
                self.0.iter().filter_map(|(case, pattern, names)| Some((*case, pattern.captures(&prompt)?, names)));
            let rank = |case: &Case| {
                (!case.faults.is_empty(), session != Some(&case.info.session) || met.contains(case.info.id.as_str()))
            };
            if let Some((found, groups, names)) = fitting.min_by_key(|(case, ..)| rank(case)) {
                *values = found.prompt().map(|turn| turn.values.clone()).unwrap_or_default();
                let filled = names.iter().zip(groups.iter().skip(1).flatten());
                values.extend(filled.map(|(name, value)| ((*name).to_owned(), value.as_str().to_owned())));
                *case = Some(found.info.id.clone());
                met.insert(&found.info.id);
                session = Some(&found.info.session);
            }
        }
    }
}
