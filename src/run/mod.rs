//! Running: plays a suite's conversations and stores them. It knows no rubric.

mod folder;
mod meter;
mod replay;
mod runner;
mod stage;

pub use folder::{Opening, RunFolder, keep_rubric, latest_folder, new_folder, way_to, write_atomically};
pub use meter::Budget;
pub use replay::{Difference, play_reference, replay};
pub use runner::{Contender, Plan, Progress, Runner, Trial};
pub use stage::Stage;
