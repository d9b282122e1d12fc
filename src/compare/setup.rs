//! How the two sides were set up differently, which is what a change in their results could be due to.

use std::collections::HashMap;

use itertools::Itertools;
use serde::Serialize;

use super::pairing::{Pairing, ScoredSide, SharedCase};
use super::sample::Both;
use crate::score::CaseResults;
use crate::text::{self, LineChange};
use crate::trace::{Context, Replies, ToolSpec, Usage};

/// A setting that differs between the sides.
#[derive(Serialize)]
pub struct SettingChange {
    pub what: &'static str,
    pub baseline: String,
    pub candidate: String,
}

/// A part of what the model was given, such as the system prompt or a tool's description, that differs.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct TextChange {
    pub what: String,
    pub lines: Vec<LineChange>,
}

/// Tokens on each side, as means over the shared cases.
#[derive(Clone, Copy, Serialize)]
pub struct TokenChange {
    /// The system prompt and tools of one request, estimated from their text.
    pub context: Option<Both<f64>>,
    /// For one trial of a case, as the provider reported them.
    pub input: Option<Both<f64>>,
    pub output: Option<Both<f64>>,
}

/// What the system prompt and the tools add to each request, as `text::rough_tokens` counts.
pub fn rough_context_tokens(context: &Context) -> usize {
    let texts = context.tools.iter().map(|tool| format!("{} {} {}", tool.name, tool.description, tool.parameters));
    texts.chain(context.system.clone()).map(|text| text::rough_tokens(&text)).sum()
}

impl Pairing<'_> {
    pub(super) fn differences(&self) -> Vec<SettingChange> {
        type Setting = fn(&ScoredSide<'_>) -> String;
        let settings: [(&str, Setting); 9] = [
            ("suite", |it| it.results.suite.clone()),
            ("model", |it| it.side.side.model.clone()),
            ("model that the provider reported", |it| it.side.reported_models.iter().join(", ")),
            ("variant", |it| it.side.side.variant.clone()),
            ("request parameters", |it| {
                let parameters = it.side.side.parameters.as_object().into_iter().flatten();
                parameters.map(|(name, value)| format!("{name} {value}")).join(", ")
            }),
            ("step limit", |it| it.manifest.max_steps.to_string()),
            ("digest of the toolset and system prompt", |it| it.manifest.tools.clone()),
            ("replies", |it| if it.results.replies == Replies::Scripted { "scripted" } else { "a model's" }.to_owned()),
            ("version of rehearsal", |it| it.manifest.rehearsal.clone()),
        ];
        let shown = |setting: String| if setting.is_empty() { "none".to_owned() } else { setting };
        let differences = settings.into_iter().map(|(what, setting)| SettingChange {
            what,
            baseline: shown(setting(&self.baseline)),
            candidate: shown(setting(&self.candidate)),
        });
        differences.filter(|difference| difference.baseline != difference.candidate).collect()
    }

    /// The shared cases whose prompts, faults or set-up differ.
    pub(super) fn edited_cases(&self) -> Vec<String> {
        let digests: HashMap<&str, &str> =
            self.baseline.results.cases.iter().map(|case| (case.id.as_str(), case.digest.as_str())).collect();
        let edited = self.cases.iter().filter(|case| digests.get(&*case.info.id) != Some(&&*case.info.digest));
        edited.map(|case| case.info.id.clone()).collect()
    }

    pub(super) fn text_changes(&self) -> Vec<TextChange> {
        // In a later turn the context may follow from what the model did, so an opening turn is the better witness.
        let opens = |case: &&SharedCase<'_>| case.candidate.trials.iter().any(|trial| trial.turns == [0]);
        let changes = changes_in(self.cases.iter().filter(opens));
        let is_edited = self.baseline.side.side.changes != self.candidate.side.side.changes
            || self.baseline.manifest.tools != self.candidate.manifest.tools;
        if changes.is_empty() && is_edited { changes_in(self.cases.iter()) } else { changes }
    }

    pub(super) fn token_change(&self) -> TokenChange {
        let change = |measure: &mut dyn FnMut(&CaseResults) -> Option<f64>| {
            let pairs = self.cases.iter().filter_map(|case| measure(case.baseline).zip(measure(case.candidate)));
            let (baseline, candidate): (Vec<f64>, Vec<f64>) = pairs.unzip();
            Some(Both { baseline: mean(&baseline)?, candidate: mean(&candidate)? })
        };
        let reported = |tokens: fn(&Usage) -> Option<u64>| {
            change(&mut |case| {
                let answered = case.trials.iter().filter(|trial| trial.effort.steps > 0);
                mean(&answered.map(|trial| Some(tokens(&trial.effort.usage)? as f64)).collect::<Option<Vec<_>>>()?)
            })
        };
        let mut sizes: HashMap<String, usize> = HashMap::new();
        let context = change(&mut |case| {
            let context = case.context.as_ref()?;
            Some(*sizes.entry(context.id.clone()).or_insert_with(|| rough_context_tokens(context)) as f64)
        });
        TokenChange { context, input: reported(|usage| usage.input), output: reported(|usage| usage.output) }
    }
}

fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

fn changes_in<'a>(cases: impl Iterator<Item = &'a SharedCase<'a>>) -> Vec<TextChange> {
    let contexts = cases.filter_map(|case| case.baseline.context.as_ref().zip(case.candidate.context.as_ref()));
    let differing = contexts.filter(|(before, after)| before.id != after.id).unique_by(|(a, b)| (&a.id, &b.id));
    differing.flat_map(|(before, after)| context_changes(before, after)).unique().collect()
}

fn context_changes(before: &Context, after: &Context) -> Vec<TextChange> {
    let system = |context: &Context| context.system.clone().unwrap_or_default();
    let schema = |tool: &ToolSpec| format!("{:#}", tool.parameters);
    let mut changes = vec![diff("the system prompt".to_owned(), &system(before), &system(after))];
    for name in before.tools.iter().chain(&after.tools).map(|tool| &tool.name).unique() {
        match (before.tool(name), after.tool(name)) {
            (Some(was), Some(is)) => changes.extend([
                diff(format!("the description of `{name}`"), &was.description, &is.description),
                diff(format!("the parameters of `{name}`"), &schema(was), &schema(is)),
            ]),
            (was, is) => {
                let entry = |tool: Option<&ToolSpec>| tool.map(|tool| format!("{name}: {}", tool.description));
                let (was, is) = (entry(was).unwrap_or_default(), entry(is).unwrap_or_default());
                changes.push(diff("the tools on offer".to_owned(), &was, &is));
            }
        }
    }
    changes.retain(|change| !change.lines.is_empty());
    changes
}

fn diff(what: String, before: &str, after: &str) -> TextChange {
    TextChange { what, lines: text::changed_lines(before.lines(), after.lines()) }
}
