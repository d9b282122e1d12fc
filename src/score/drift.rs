//! Notices a rule of conduct that has gone blind: its tools answered, and never in the words that it looks for.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::rubric::{CheckInfo, Rubric, Test};
use super::scene::Landmarks;
use crate::trace::{Conversation, ResultSource};

/// Follows one run, or one set of logs.
pub struct Drift<'a>(Vec<Watch<'a>>);

/// A rule whose patterns have matched nothing so far.
struct Watch<'a> {
    check: &'a CheckInfo,
    landmarks: Landmarks<'a>,
    /// Its tools that have answered.
    answered: BTreeSet<String>,
}

impl<'a> Drift<'a> {
    pub fn new(rubric: &'a Rubric) -> Self {
        let tests = rubric.checks().flat_map(|check| check.test.walk().into_iter().map(move |test| (check, test)));
        let watches = tests.filter_map(|(check, test)| match test {
            Test::Conduct(rule) => {
                Some(Watch { check: &check.info, landmarks: rule.landmarks()?, answered: BTreeSet::new() })
            }
            _ => None,
        });
        Self(watches.collect())
    }

    pub fn observe(&mut self, conversation: &Conversation) {
        for call in conversation.steps().flat_map(|step| &step.calls) {
            // An error has a wording of its own, and a fault has the suite's.
            let Some(result) = call.result.as_ref().filter(|it| it.source == ResultSource::Tool && !it.failed()) else {
                continue;
            };
            self.0.retain_mut(|Watch { landmarks, answered, .. }| {
                if !landmarks.tools.contains(&call.name) {
                    return true;
                }
                answered.insert(call.name.clone());
                !landmarks.patterns.iter().any(|pattern| pattern.is_match(&result.text))
            });
        }
    }

    pub fn warnings(self) -> impl Iterator<Item = String> {
        let blind = self.0.into_iter().filter(|watch| !watch.answered.is_empty());
        let warning = |Watch { check, answered, .. }| {
            format!(
                "the patterns of `{}` ({}) matched no result of {}; if the plugin's wording has changed, the rule's \
                 verdicts are wrong until they are mended",
                check.name,
                check.place,
                answered.iter().join(" or ")
            )
        };
        blind.map(warning).unique()
    }
}
