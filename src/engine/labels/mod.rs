//! The use cases of labels: giving them, and measuring verdicts by them.

mod calibrate;
mod label;
mod rescore;
mod review;

pub use calibrate::{CalibrateRequest, Calibration, CalibrationForecast, Disagreement, JudgeResult};
pub use label::{Labelling, NewLabel, SavedLabels, TrialName};
pub(super) use rescore::guarded_labels;
pub use review::{ReviewItem, ReviewPart};
