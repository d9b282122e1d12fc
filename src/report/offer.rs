//! The system prompt and the tools that a model is given, with their sizes.

use std::io::{self, Write};

use super::csv::Sheet;
use super::table::{self, Cell};
use crate::text::{counted, excerpt, printable, rough_tokens};
use crate::tools::Snapshot;
use crate::trace::ToolSpec;

fn as_sent(tool: &ToolSpec) -> String {
    serde_json::json!({ "name": tool.name, "description": tool.description, "parameters": tool.parameters }).to_string()
}

/// The name, bytes, rough tokens and text of the system prompt and of each tool.
fn parts(snapshot: &Snapshot) -> Vec<(&str, usize, usize, &str)> {
    let system = snapshot.system.iter().map(|system| ("(system prompt)", system.clone(), system));
    let tools = snapshot.tools.iter().map(|tool| (tool.name.as_str(), as_sent(tool), &tool.description));
    system.chain(tools).map(|(name, sent, text)| (name, sent.len(), rough_tokens(&sent), text.as_str())).collect()
}

pub fn write_text(snapshot: &Snapshot, remarks: &[String], out: &mut dyn Write) -> io::Result<()> {
    let parts = parts(snapshot);
    let row = |(name, bytes, tokens, text): &(&str, usize, usize, &str)| {
        [(*name).to_owned(), bytes.to_string(), tokens.to_string(), excerpt(text, 64)].map(Cell::plain).into()
    };
    table::write(out, ["name", "bytes", "~tokens", "text"], parts.iter().map(row).collect())?;
    let (bytes, tokens) = parts.iter().fold((0, 0), |sum, part| (sum.0 + part.1, sum.1 + part.2));
    writeln!(
        out,
        "\n{}: {bytes} bytes and about {tokens} tokens in each request",
        counted(snapshot.tools.len(), "tool")
    )?;
    remarks.iter().try_for_each(|remark| writeln!(out, "\n{}.", printable(remark)))
}

pub fn write_csv(snapshot: &Snapshot, out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = Sheet::new(out, &["name", "bytes", "tokens", "text"])?;
    parts(snapshot).iter().try_for_each(|(name, bytes, tokens, text)| {
        sheet.row(&[name, &bytes.to_string(), &tokens.to_string(), text])
    })?;
    sheet.finish()
}
