//! What an earlier evaluation passed, and which of that is lost.

use std::collections::{HashMap, VecDeque};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::outcome::{Level, Outcome};
use crate::error::{Error, Result};
use crate::input::Origin;
use crate::score::Verdict;

/// The part of the JSON output that a comparison needs.
#[derive(Deserialize)]
pub struct Baseline {
    scenarios: Vec<Earlier>,
}

#[derive(Deserialize)]
struct Earlier {
    bucket: String,
    name: String,
    top4: Verdict,
    context: Verdict,
}

#[derive(Default, Serialize)]
pub struct Comparison {
    pub lost: Vec<Shift>,
    pub gained: Vec<Shift>,
}

#[derive(Serialize)]
pub struct Shift {
    pub bucket: String,
    pub name: String,
    pub level: Level,
    /// Empty for a gain.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub reason: String,
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Self> {
        let unusable = |cause: String| {
            Error::new(format!("{} is no recall baseline: {cause}", path.display()))
                .help("make one with `rehearsal recall --format json > baseline.json`")
        };
        let file = Origin::Disk(path.to_owned()).read()?;
        let baseline: Self = serde_json::from_str(&file.text).map_err(|cause| unusable(cause.to_string()))?;
        if baseline.scenarios.is_empty() { Err(unusable("it holds no scenario".to_owned())) } else { Ok(baseline) }
    }

    /// Scenarios are paired by bucket and name, and namesakes in order. Deleting one that passed loses it too.
    pub fn compare(&self, outcomes: &[Outcome]) -> Comparison {
        let mut today: HashMap<(&str, &str), VecDeque<&Outcome>> = HashMap::new();
        for outcome in outcomes {
            today.entry((&outcome.bucket, &outcome.name)).or_default().push_back(outcome);
        }
        let mut comparison = Comparison::default();
        for Earlier { bucket, name, top4, context } in &self.scenarios {
            let now = today.get_mut(&(bucket.as_str(), name.as_str())).and_then(VecDeque::pop_front);
            for (level, before) in [(Level::Top4, top4), (Level::Context, context)] {
                let shift = |reason| Shift { bucket: bucket.clone(), name: name.clone(), level, reason };
                match (*before == Verdict::Pass, now) {
                    (true, None) => comparison.lost.push(shift("the scenario is no longer in the file".to_owned())),
                    (true, Some(now)) if now.verdict(level) != Verdict::Pass => {
                        comparison.lost.push(shift(now.reasons(level)));
                    }
                    (false, Some(now)) if now.verdict(level) == Verdict::Pass => {
                        comparison.gained.push(shift(String::new()));
                    }
                    _ => {}
                }
            }
        }
        comparison
    }
}
