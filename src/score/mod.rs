//! Scoring: a pure function of a trace and a rubric.

/// The JSON Schema of a key that may be written in several ways.
macro_rules! schema_any_of {
    ($name:ident, |$generator:ident| $ways:tt) => {
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema($generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "anyOf": $ways })
            }
        }
    };
}

mod attempts;
mod coverage;
mod decider;
mod drift;
mod facts;
mod finding;
mod gate;
mod imported;
pub mod meaning;
mod opinion;
mod overrule;
mod reading;
mod reasons;
mod results;
mod rubric;
mod runs;
mod scene;
mod scorer;
mod unfinished;
mod wording;

pub use coverage::Coverage;
pub use finding::{Evidence, Finding, Part, Role, Spot, Stretch, Verdict};
pub use gate::{Gate, GateStatus, Remark, excuses, known_failures};
pub use imported::{recogniser, score_logs};
pub use opinion::{LabelVerdict, Labeller, Opinion, Selection};
pub use results::{CaseResults, CheckResult, Effort, Results, SideResults, Tally, TrialResult, case_verdict};
pub use rubric::{Check, KnownFailure, Rubric, RubricFile, Subject, TURN_COMPLETED, Test};
pub use runs::{Scored, score_run};
pub use scorer::{add_picks, judge_last_turn, score};
