//! Bounds on input, all far above real use. `docs/limits.md` lists them.

const MIB: usize = 1 << 20;

/// A prompts, rubric, reference, settings, recall or checklist file.
pub const FILE_BYTES: usize = 32 * MIB;
pub const YAML_DEPTH: usize = 64;
pub const YAML_ALIASES: usize = 50_000;
/// YAML nodes, and also the nodes that aliases may expand to.
pub const YAML_NODES: usize = 2_000_000;
/// One compiled regular expression.
pub const REGEX_BYTES: usize = 10 * MIB;
/// One response of a provider.
pub const RESPONSE_BYTES: usize = 32 * MIB;
pub const TOOL_RESULT_BYTES: usize = 16 * MIB;
/// What a judge is shown of one conversation.
pub const JUDGED_BYTES: usize = 2 * MIB;
/// One line of a trace, or one conversation of a log.
pub const RECORD_BYTES: usize = 256 * MIB;

pub fn in_mib(bytes: usize) -> String {
    format!("{} MiB", bytes / MIB)
}
