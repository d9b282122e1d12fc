//! What `calibrate` found, kept for the reports and for `check`.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Counts;
use crate::error::Result;
use crate::input::Origin;

const NO_JUDGE: &str = "(no judge)";

#[derive(Default, Deserialize, Serialize)]
pub struct Measurements {
    /// One for each judge, and one for scoring with none.
    pub measurements: Vec<Measurement>,
    /// The ids of the labels that scoring has agreed with, by judge.
    agreed: BTreeMap<String, BTreeSet<String>>,
}

#[derive(Deserialize, Serialize)]
pub struct Measurement {
    pub judge: Option<String>,
    /// A digest of what the judge was told.
    pub instructions: String,
    /// A digest of the rubric's files.
    pub rubric: String,
    pub day: String,
    /// The judge's verdicts, on the labels that were not picked.
    pub judged: Counts,
    /// Whole turns that were drawn at random, by the model that played them.
    pub by_model: BTreeMap<String, Counts>,
}

impl Measurements {
    pub(super) fn read(origin: &Origin) -> Result<Self> {
        if !origin.is_file() {
            return Ok(Self::default());
        }
        origin.read()?.parse_stored().map_err(|error| error.help("delete it, and run `rehearsal calibrate` again"))
    }

    pub fn of(&self, judge: Option<&str>) -> Option<&Measurement> {
        self.measurements.iter().find(|measurement| measurement.judge.as_deref() == judge)
    }

    pub fn agreed(&mut self, judge: Option<&str>) -> &mut BTreeSet<String> {
        self.agreed.entry(judge.unwrap_or(NO_JUDGE).to_owned()).or_default()
    }

    /// For a label that is replaced or removed.
    pub fn forget(&mut self, id: &str) {
        self.agreed.values_mut().for_each(|ids| _ = ids.remove(id));
    }

    pub fn replace(&mut self, measurement: Measurement) {
        self.measurements.retain(|earlier| earlier.judge != measurement.judge);
        self.measurements.push(measurement);
    }
}
