//! Formats that we know of and do not read, so that an error can name them.

use serde_json::Value;

use super::content::kind;
use crate::error::{Error, Result};

const CONVERT: &str = "convert it to OpenAI chat conversations, one {\"messages\": […]} a line";

/// `magic` is the first four bytes of a file.
pub fn refuse_container(magic: &[u8]) -> Result<()> {
    let (what, help) = match magic {
        b"PK\x03\x04" => (
            "a ZIP archive, such as a DSH export or an Inspect AI log",
            "unpack a DSH export and score the folder; convert anything else to OpenAI chat conversations",
        ),
        [0x1f, 0x8b, ..] => ("compressed with gzip", "unpack it first"),
        b"SQLi" => ("an SQLite database", CONVERT),
        b"PAR1" => ("a Parquet file", CONVERT),
        [b'{' | b'[', 0, _, 0] | [0, b'{' | b'[', 0, _] => ("UTF-16 without a byte-order mark", "save it as UTF-8"),
        _ => return Ok(()),
    };
    Err(Error::new(format!("this file is {what}, which is not read")).help(help))
}

/// The error for a record that shows its whole file to be of another format.
pub fn recognise(record: &Value) -> Option<Error> {
    let has = |pointers: &[&str]| pointers.iter().all(|pointer| record.pointer(pointer).is_some());
    let (what, help) = if kind(record) == "session" && record["timestamp"].is_string() && !has(&["/createdAt"]) {
        ("a session of the pi agent or of OpenClaw", CONVERT)
    } else if kind(record) == "thread.started" {
        ("the output of `codex exec --json`", "score the session's rollout, under ~/.codex/sessions")
    } else if record["schema_version"].as_str().is_some_and(|version| version.starts_with("ATIF")) {
        ("an ATIF trajectory", CONVERT)
    } else if has(&["/eval/task"]) {
        ("an Inspect AI log", CONVERT)
    } else if has(&["/data/0/traceID"]) || has(&["/traceID", "/spans"]) {
        ("a Jaeger export", "export the trace as OTLP JSON")
    } else if has(&["/sessionId", "/projectHash"]) {
        ("a Gemini CLI session", CONVERT)
    } else if ["/contents/0/parts", "/request/contents/0/parts", "/body/contents/0/parts"].iter().any(|it| has(&[it])) {
        ("a log of Gemini requests", CONVERT)
    } else if has(&["/conversations/0/from"]) {
        ("a ShareGPT data set", CONVERT)
    } else if has(&["/mapping", "/current_node"]) {
        ("a ChatGPT export", CONVERT)
    } else if has(&["/chat_messages"]) {
        ("a Claude.ai export", CONVERT)
    } else if has(&["/run_type", "/inputs"]) {
        ("a LangSmith export", CONVERT)
    } else if has(&["/log/entries"]) {
        ("an HTTP archive (HAR)", "write each exchange as one line, {\"request\": BODY, \"response\": BODY}")
    } else {
        return None;
    };
    Some(Error::new(format!("this file is {what}, which is not read")).help(help))
}
