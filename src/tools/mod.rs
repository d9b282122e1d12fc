//! Where tools come from, and what answers a call.

pub mod child;
mod cleanup;
mod config;
mod dsh;
mod fault;
mod fixtures;
mod mcp;
mod snapshot;
mod toolset;
mod variant;
mod workspace;
mod writes;

pub use config::{StandInName, ToolsConfig, read_given};
pub use dsh::{CardAnswer, DSH_HOME_PREFIX, DshConfig, DshProfile};
pub use fault::{Effect, Fault, Faults, Scripted};
pub use snapshot::Snapshot;
pub use toolset::{Breakdown, CallResult, State, ToolSource, Toolset, read_setup};
pub use variant::{Variant, VariantSpec, join_sections};
pub use workspace::{Launch, Probe, SANDBOX_PREFIX, SANDBOX_SLOT, Workspace, Workspaces};
pub use writes::writes;
