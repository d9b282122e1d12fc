//! What a suite leaves untested.

use serde::Serialize;

use super::{Rubric, Test};
use crate::input::Names;
use crate::trace::Surface;

#[derive(Debug, Default, Serialize)]
pub struct Coverage {
    /// Tools that no case expects a call of.
    pub unexpected: Vec<String>,
    /// Writes that no case scripts a fault for.
    pub unrefused: Vec<String>,
}

impl Coverage {
    pub fn of(rubric: &Rubric, surface: &Surface) -> Self {
        let checks = rubric.cases.values().flat_map(|checks| &checks.value);
        let lists = checks.flat_map(|check| expected(&check.test));
        // "Any tool" expects none in particular.
        let names: Vec<&str> = lists.flat_map(Names::entries).map(|it| it.as_str()).filter(|it| *it != "*").collect();
        let unexpected = surface.tools.iter().filter(|tool| !names.iter().any(|name| Names::fits(name, tool)));
        Self { unexpected: unexpected.cloned().collect(), unrefused: surface.unrefused.clone() }
    }
}

/// The tools that a test wants called, on any way of passing it.
fn expected(test: &Test) -> Vec<&Names> {
    match test {
        Test::Calls(calls) if calls.times.min > 0 => vec![&calls.tools],
        Test::InOrder(steps) => steps.iter().map(|step| &step.calls.tools).collect(),
        Test::AnyOf(tests) | Test::AllOf(tests) => tests.iter().flat_map(expected).collect(),
        Test::If { then: test, .. } | Test::Explained(_, test) => expected(test),
        _ => Vec::new(),
    }
}
