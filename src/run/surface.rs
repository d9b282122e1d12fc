//! What a suite could be expected to test.

use super::HostedSuite;
use crate::tools;
use crate::trace::Surface;

impl HostedSuite {
    pub fn surface(&self) -> Surface {
        let faults = || self.suite.cases.iter().flat_map(|case| &case.faults);
        let unrefused =
            tools::writes(&self.catalogue).into_iter().filter(|tool| !faults().any(|it| it.tool.contains(tool)));
        Surface {
            tools: self.catalogue.iter().map(|tool| tool.name.clone()).collect(),
            unrefused: unrefused.map(str::to_owned).collect(),
        }
    }
}
