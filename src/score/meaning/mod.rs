//! What an answer means: questions for a judge model, and its rulings.
//!
//! Scoring never calls that model. It looks rulings up by content, and hands back the questions that have none.

mod question;

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

pub use question::{INSTRUCTIONS, Question};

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
pub struct Rulings {
    /// None while no judge is set. Any judge's kept ruling will then do.
    pub judge: Option<String>,
    kept: HashMap<String, Vec<Ruling>>,
    /// Why the judge gave no usable ruling, by question. These are not stored, so the next scoring asks again.
    pub failures: HashMap<String, String>,
}

impl Rulings {
    pub fn extend(&mut self, rulings: impl IntoIterator<Item = Ruling>) {
        rulings.into_iter().for_each(|ruling| self.kept.entry(ruling.inquiry.clone()).or_default().push(ruling));
    }

    /// None if the question is still to be put to the judge.
    pub(super) fn finding(&self, question: &Question) -> Option<Finding> {
        let mut rulings = self.kept.get(&question.digest).into_iter().flatten();
        match rulings.rfind(|ruling| self.judge.as_ref().is_none_or(|judge| *judge == ruling.judge)) {
            Some(ruling) => {
                let (answer, verdict) = if ruling.holds { ("yes", Verdict::Pass) } else { ("no", Verdict::Fail) };
                let reason = format!("the judge {} answered {answer}: {}", ruling.judge, ruling.reason);
                Some(question.cite(Finding::new(verdict, reason), &ruling.quote))
            }
            None if self.judge.is_none() => Some(Finding::skipped("no judge model is set")),
            None => self.failures.get(&question.digest).map(|reason| Finding::new(Verdict::Error, reason)),
        }
    }
}
