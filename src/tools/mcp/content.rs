//! What the model reads of a server's result.

use rmcp::model::CallToolResult;
use serde_json::Value;

use crate::trace::ToolResult;

pub fn to_result(result: CallToolResult) -> ToolResult {
    let blocks = result.content.iter().map(|block| serde_json::to_value(block).unwrap_or_default());
    let (shown, withheld): (Vec<Value>, Vec<Value>) = blocks.partition(is_for_model);
    let mut text = shown.iter().map(describe).collect::<Vec<_>>().join("\n");
    if text.is_empty() {
        // The structured value often repeats the content, and so what was withheld.
        let value = result.structured_content.as_ref().filter(|_| withheld.is_empty());
        text = value.map_or_else(|| "(no output)".to_owned(), Value::to_string);
    }
    // Chat Completions has no error flag, so the text has to say it.
    let failed = result.is_error == Some(true);
    if failed && !text.starts_with("Error") {
        text.insert_str(0, "Error: ");
    }
    ToolResult { text, is_error: Some(failed), value: result.structured_content, ..ToolResult::default() }
}

fn is_for_model(block: &Value) -> bool {
    let audience = block["annotations"]["audience"].as_array();
    audience.is_none_or(|roles| roles.is_empty() || roles.iter().any(|role| role == "assistant"))
}

/// A tool message carries only text. Anything else is named, so that the model knows that it was there.
fn describe(block: &Value) -> String {
    let body = block.get("resource").unwrap_or(block);
    if let Some(text) = body["text"].as_str() {
        return text.to_owned();
    }
    let details: Vec<&str> = ["name", "uri", "mimeType"].iter().filter_map(|key| body[key].as_str()).collect();
    format!("[{}: {}]", block["type"].as_str().unwrap_or("content"), details.join(", "))
}
