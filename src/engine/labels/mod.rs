//! The use cases of labels: giving them, overruling with them, and measuring verdicts by them.

mod calibrate;
mod label;
mod rescore;
mod review;
mod trust;

pub use calibrate::{CalibrateRequest, Calibration, CalibrationForecast, Disagreement, JudgeResult};
pub use label::{Given, Labelling, NewLabel, SavedLabels, TrialName};
pub(super) use rescore::guarded_labels;
pub use review::{ReviewItem, ReviewPart};
pub(super) use trust::apply_labels;
pub use trust::{JudgeTrust, Standing, Trust};
