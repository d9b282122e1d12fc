//! A report's sentences in the reader's language. Results and comparisons quote them in English.

use indexmap::IndexMap;
use serde_json::Value;

use crate::engine::{Report, ScoredRun};
use crate::text::{Language, Message};

/// The keys of the JSON output that hold such a sentence.
const KEYS: [&str; 6] = ["reason", "why", "title", "task", "text", "known_failure"];

/// Each reason, `why`, title, task and remark, by its English.
#[derive(Default)]
pub struct Translations<'a> {
    pub language: Language,
    by_english: IndexMap<&'a str, &'a str>,
}

impl<'a> Translations<'a> {
    pub fn of(report: &'a Report, language: Language) -> Self {
        let mut all = Self { language, ..Self::default() };
        if language == Language::Zh {
            report.every_run().for_each(|run| all.add_run(run));
            report.comparisons.iter().flat_map(|it| &it.undecided).for_each(|remark| all.add(&remark.text));
        }
        all
    }

    /// Text that has no translation, such as a provider's error, stays as it is.
    pub fn get<'t>(&'t self, english: &'t str) -> &'t str {
        self.by_english.get(english).unwrap_or(&english)
    }

    pub fn pairs(self) -> Vec<(&'a str, &'a str)> {
        self.by_english.into_iter().collect()
    }

    pub fn apply(&self, json: &mut Value) {
        match json {
            Value::Array(items) => items.iter_mut().for_each(|item| self.apply(item)),
            Value::Object(fields) => fields.iter_mut().for_each(|(key, field)| match field {
                Value::String(text) if KEYS.contains(&key.as_str()) => *text = self.get(text).to_owned(),
                _ => self.apply(field),
            }),
            _ => {}
        }
    }

    fn add_run(&mut self, run: &'a ScoredRun) {
        for case in &run.results.cases {
            self.by_english.extend(case.title_zh.as_deref().map(|title| (case.title.as_str(), title)));
            self.by_english.extend(case.manual.as_deref().zip(case.manual_zh.as_deref()));
        }
        for (side, gate, _) in run.sides() {
            let remarks = [&gate.failures, &gate.undecided, &gate.excused, &gate.fixed].into_iter().flatten();
            remarks.for_each(|remark| self.add(&remark.text));
            for trial in side.every_trial() {
                for check in &trial.checks {
                    let findings = trial.overruled_finding(check).into_iter().chain([&check.finding]);
                    findings.map(|finding| &finding.reason).chain(&check.info.why).for_each(|it| self.add(it));
                }
            }
        }
    }

    fn add(&mut self, message: &'a Message) {
        self.by_english.extend(message.chinese().map(|chinese| (message.as_str(), chinese)));
    }
}
