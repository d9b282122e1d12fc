//! The record of what happened: the only thing that running and scoring share.

mod context;
mod conversation;
mod defaults;
mod event;
pub mod logs;
mod manifest;
mod redaction;
mod stored;
mod writer;

pub use context::{Context, ToolSpec};
pub use conversation::{Call, Conversation, Provenance, Step, Turn};
pub use event::{
    Change, ChangeKind, Decision, Ending, Event, Finish, Key, Phase, Reply, ResultSource, Speaker, ToolCall,
    ToolResult, TurnStart, Usage, is_thought, split_thought,
};
pub use manifest::{
    Against, CaseInfo, FORMAT, Language, MANIFEST_FILE, Manifest, PromptSource, RESULTS_FILE, RUBRIC_FILE,
    RULINGS_FILE, Replies, Shard, Side, Surface, TRACE_FILE, select,
};
pub use stored::StoredRun;
pub use writer::{Sink, TraceWriter};
