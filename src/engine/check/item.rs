//! What `check` tests, one thing at a time.

use serde::Serialize;

use crate::error::Place;
use crate::score::Verdict;

/// One thing that was tested.
#[derive(Serialize)]
pub struct Item {
    pub aspect: Aspect,
    /// Empty for an `always` rule.
    pub case: String,
    /// Empty for a whole case.
    pub check: String,
    /// `skipped` where nothing could be told either way.
    pub verdict: Verdict,
    pub reason: String,
    /// One more failure of the script that the item before it is about.
    #[serde(skip)]
    pub is_further: bool,
    #[serde(skip)]
    pub place: Place,
    #[serde(skip)]
    pub help: &'static str,
}

/// In the order in which a summary lists them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aspect {
    Checklist,
    Reference,
    Alternative,
    FailingExample,
    CanFail,
    Judged,
    DoNothing,
    Labels,
}

impl Item {
    pub(super) fn new(aspect: Aspect, case: &str, check: &str, place: &Place) -> Self {
        let (case, check) = (case.to_owned(), check.to_owned());
        Self {
            aspect,
            case,
            check,
            verdict: Verdict::Pass,
            reason: String::new(),
            is_further: false,
            place: place.clone(),
            help: "",
        }
    }

    pub(super) fn passed(self, reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), ..self }
    }

    pub(super) fn failed(self, reason: String, help: &'static str) -> Self {
        Self { verdict: Verdict::Fail, reason, help, ..self }
    }

    pub(super) fn unproven(self) -> Self {
        self.skipped("the judged checks are unproven: to try them on the reference, add `--judge MODEL`".to_owned())
    }

    pub(super) fn skipped(self, reason: String) -> Self {
        Self { verdict: Verdict::Skipped, reason, ..self }
    }
}
