//! Running: plays a suite's conversations and stores them. It knows no rubric.

mod folder;
mod hosted_suite;
mod meter;
mod obstacles;
mod recording;
mod replay;
mod runner;
mod volatile;

pub use folder::{
    Opening, RunFolder, SANDBOXES, keep_rubric, latest_folder, new_folder, sandbox_name, way_to, write_atomically,
};
pub use hosted_suite::HostedSuite;
pub use meter::{Budget, Meter};
pub use replay::{Difference, play_reference, replay};
pub use runner::{ConnectedSide, Plan, Progress, Runner, Trial};
