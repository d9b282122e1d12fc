//! Where tools come from, and what answers a call.

mod arguments;
mod breakdown;
pub mod child;
mod cleanup;
mod config;
mod dsh;
mod fault;
mod fixtures;
mod mcp;
mod setup;
mod snapshot;
mod toolset;
mod variant;
mod workspace;
mod writes;

pub use arguments::unknown_arguments;
pub use breakdown::Breakdown;
pub use cleanup::Cleanup;
pub use config::{StandInName, ToolsConfig, read_given};
pub use dsh::{CardAnswer, DSH_HOME_PREFIX, DshConfig, DshProfile};
pub use fault::{Effect, Fault, Faults, Scripted};
pub use setup::read_setup;
pub use snapshot::Snapshot;
pub use toolset::{CallResult, State, ToolSource, Toolset};
pub use variant::{Variant, VariantSpec, join_sections};
pub use workspace::{Launch, Probe, SANDBOX_PREFIX, SANDBOX_SLOT, Workspace, Workspaces};
pub use writes::writes;
