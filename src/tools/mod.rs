//! Where tools come from, and what answers a call.

pub mod child;
mod config;
mod dsh;
mod fault;
mod fixtures;
mod mcp;
mod snapshot;
pub mod standin;
mod toolset;
mod variant;

pub use config::ToolsConfig;
pub use dsh::{CardAnswer, DshConfig, DshProfile};
pub use fault::{Fault, Faults};
pub use snapshot::Snapshot;
pub use toolset::{Breakdown, ToolSource, Toolset};
pub use variant::{Variant, VariantSpec, join_sections};
