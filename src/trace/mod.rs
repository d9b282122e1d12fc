//! The record of what happened: the only thing that running and scoring share.

mod context;
mod conversation;
mod event;
pub mod logs;

pub use context::{Context, ToolSpec};
pub use conversation::{Call, Conversation, Provenance, Step, Turn};
pub use event::{
    Change, ChangeKind, Decision, Ending, Event, Finish, Key, Phase, Reply, ResultSource, Speaker, ToolCall,
    ToolResult, TurnStart, Usage,
};
