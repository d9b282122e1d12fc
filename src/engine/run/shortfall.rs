//! What a toolset cannot do for a suite, told before anything is spent.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use crate::input::Names;
use crate::run::HostedSuite;
use crate::score::{Rubric, Subject, Test};
use crate::tools::Variant;
use crate::trace::CaseInfo;

#[derive(Clone, Serialize)]
pub struct Shortfall {
    pub skipped: Vec<Skipped>,
    /// Live tools that are neither read-only nor allowed. A call of one ends its trial as an error.
    pub blocked_tools: Vec<String>,
}

#[derive(Clone, Serialize)]
pub struct Skipped {
    pub case: String,
    pub reason: String,
}

impl Shortfall {
    /// Also marks the cases that are skipped. Without a rubric, no tool is known to be expected.
    pub fn find(hosted: &HostedSuite, rubric: Option<&Rubric>, variants: &[&Variant], cases: &mut [CaseInfo]) -> Self {
        let mut obstacles = hosted.obstacles(variants, &|case, is_offered| {
            let mut checks = rubric?.checks_of(&case.info.id).iter().filter(|check| check.info.of == Subject::Model);
            checks.find_map(|check| lacking(&check.test, is_offered))
        });
        let mut skipped = Vec::new();
        for case in cases.iter_mut().filter(|case| case.selected) {
            case.skipped = obstacles.remove(case.id.as_str());
            skipped.extend(case.skipped.clone().map(|reason| Skipped { case: case.id.clone(), reason }));
        }
        Self { skipped, blocked_tools: hosted.blocked_tools() }
    }

    /// Of the whole suite or of one case, by the rubric beside the suite if there is one.
    pub fn of_suite(hosted: &HostedSuite, variant: &Variant, only: Option<&str>) -> Self {
        let rubric = crate::engine::rubric_beside(&hosted.suite.origin).ok();
        let cases = hosted.suite.cases.iter().filter(|case| only.is_none_or(|id| case.info.id == id));
        Self::find(hosted, rubric.as_deref(), &[variant], &mut cases.map(|case| case.info.clone()).collect_vec())
    }

    /// One sentence for each reason.
    pub fn skips(&self) -> Vec<String> {
        let mut by_reason: IndexMap<&str, Vec<&str>> = IndexMap::new();
        self.skipped.iter().for_each(|it| by_reason.entry(&it.reason).or_default().push(&it.case));
        by_reason.iter().map(|(reason, cases)| format!("{} will be skipped: {reason}", cases.join(", "))).collect()
    }

    /// The skips, and then the blocked tools.
    pub fn remarks(&self) -> Vec<String> {
        let blocked = (!self.blocked_tools.is_empty()).then(|| {
            let tools = self.blocked_tools.join(", ");
            format!("{tools} will be blocked, for want of `tools.allow`: a call ends its trial as an error")
        });
        self.skips().into_iter().chain(blocked).collect()
    }
}

/// Tools that are not offered, and without a call of which the test cannot pass.
fn lacking(test: &Test, is_offered: &dyn Fn(&Names) -> bool) -> Option<String> {
    let absent = |tools: &Names, least: usize| (least > 0 && !is_offered(tools)).then(|| tools.to_string());
    match test {
        Test::Calls(calls) => absent(&calls.tools, calls.times.min),
        Test::InOrder(steps) => steps.iter().find_map(|step| absent(&step.calls.tools, step.calls.times.min)),
        Test::Explained(_, test) => lacking(test, is_offered),
        Test::AllOf(tests) => tests.iter().find_map(|test| lacking(test, is_offered)),
        Test::AnyOf(tests) => {
            let each: Option<Vec<String>> = tests.iter().map(|test| lacking(test, is_offered)).collect();
            each.map(|tools| tools.iter().flat_map(|names| names.split(" or ")).unique().join(" or "))
        }
        _ => None,
    }
}
