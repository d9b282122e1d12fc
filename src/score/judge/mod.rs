//! `judge`: one question about a turn, put to a second model that must quote its evidence.
//!
//! Scoring never calls that model. It looks rulings up by content, and notes the inquiries that have none yet.

mod inquiry;

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

pub use inquiry::{INSTRUCTIONS, Inquiry};

use super::scene::Scene;
use super::{Finding, Verdict};

/// A judge's answer, as it is stored.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Ruling {
    /// A digest of the instructions, the question and the transcript.
    pub inquiry: String,
    pub judge: String,
    pub holds: bool,
    pub quote: String,
    pub reason: String,
}

#[derive(Debug, Default)]
pub struct Docket(Mutex<Entries>);

#[derive(Debug, Default)]
struct Entries {
    /// None while no judge is set. Any judge's stored ruling will then do.
    judge: Option<String>,
    rulings: HashMap<String, Vec<Ruling>>,
    /// Why the judge gave no usable ruling. These are not stored, so the next scoring asks again.
    failures: HashMap<String, String>,
    open: IndexMap<String, Inquiry>,
}

impl Docket {
    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn appoint(&self, judge: &str) {
        self.entries().judge = Some(judge.to_owned());
    }

    pub fn enter(&self, ruling: Ruling) {
        self.entries().rulings.entry(ruling.inquiry.clone()).or_default().push(ruling);
    }

    pub fn enter_failure(&self, inquiry: &Inquiry, reason: String) {
        self.entries().failures.insert(inquiry.digest.clone(), reason);
    }

    /// What scoring has asked since the last call and found no ruling for.
    pub fn take_open(&self) -> Vec<Inquiry> {
        std::mem::take(&mut self.entries().open).into_values().collect()
    }

    pub(super) fn finding(&self, question: &str, scene: &Scene<'_>) -> Finding {
        let inquiry = Inquiry::new(question, scene);
        let mut entries = self.entries();
        let mut rulings = entries.rulings.get(&inquiry.digest).into_iter().flatten();
        if let Some(ruling) = rulings.rfind(|ruling| entries.judge.as_ref().is_none_or(|judge| *judge == ruling.judge))
        {
            let answer = if ruling.holds { "yes" } else { "no" };
            let reason = format!("the judge {} answered {answer}: {}", ruling.judge, ruling.reason);
            return inquiry
                .cite(Finding::new(if ruling.holds { Verdict::Pass } else { Verdict::Fail }, reason), &ruling.quote);
        }
        if entries.judge.is_none() {
            return Finding::skipped("no judge model is set");
        }
        let reason = entries.failures.get(&inquiry.digest).cloned().unwrap_or_else(|| {
            entries.open.insert(inquiry.digest.clone(), inquiry);
            "the judge was not asked".to_owned()
        });
        Finding::new(Verdict::Error, reason)
    }
}
