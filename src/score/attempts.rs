//! Of the attempts at a trial the last one counts, but a critical check that any of them broke stays broken.
//!
//! Live tools cannot be put back, so a resumed conversation starts again, and the model may behave the second time.

use std::collections::HashMap;

use super::results::{CheckResult, TrialResult};
use crate::trace::Key;

#[derive(Default)]
pub struct Attempts {
    /// By `Key::any_attempt`, with the attempt's number.
    latest: HashMap<Key, (u32, Vec<TrialResult>)>,
    /// Results with a broken critical check that are not among the latest.
    violations: Vec<TrialResult>,
}

impl Attempts {
    /// They may come in any order.
    pub fn add(&mut self, key: &Key, results: Vec<TrialResult>) {
        let mut results = (key.attempt, results);
        let kept = self.latest.entry(key.any_attempt()).or_default();
        if kept.0 <= key.attempt {
            std::mem::swap(kept, &mut results);
        }
        self.violations.extend(results.1.into_iter().filter(has_violation));
    }

    pub fn into_results(mut self) -> impl Iterator<Item = TrialResult> {
        self.violations.sort_by_key(|result| std::cmp::Reverse(result.key.attempt));
        for earlier in self.violations {
            let (_, results) = self.latest.entry(earlier.key.any_attempt()).or_default();
            match results.iter_mut().find(|result| result.case == earlier.case) {
                None => results.push(earlier),
                // Whole, so that a report shows the conversation in which it happened.
                Some(later) if !has_violation(later) => *later = earlier,
                Some(later) => add_violations(later, earlier),
            }
        }
        self.latest.into_values().flat_map(|(_, results)| results)
    }
}

fn has_violation(result: &TrialResult) -> bool {
    result.checks.iter().any(CheckResult::is_violation)
}

fn add_violations(later: &mut TrialResult, earlier: TrialResult) {
    for mut broken in earlier.checks.into_iter().filter(CheckResult::is_violation) {
        // It points into another conversation.
        broken.finding.evidence.clear();
        if let Some(check) = later.checks.iter_mut().find(|it| it.info.name == broken.info.name && !it.failed()) {
            *check = broken;
        }
    }
}
