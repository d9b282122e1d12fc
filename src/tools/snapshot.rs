//! A real plugin's system prompt and schemas, saved so that a stand-in can answer behind them.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::trace::ToolSpec;

/// As `rehearsal tools --save` writes it.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    pub system: Option<String>,
    pub tools: Vec<Arc<ToolSpec>>,
}

impl Snapshot {
    pub fn has(&self, tool: &str) -> bool {
        self.tools.iter().any(|saved| saved.name == tool)
    }

    /// Where the snapshot and the toolset behind it no longer match. Descriptions are meant to differ.
    pub fn mismatches(&self, toolset: &[Arc<ToolSpec>]) -> Vec<String> {
        let own = |name: &str| toolset.iter().find(|tool| tool.name == name);
        let unanswered = self.tools.iter().filter(|tool| own(&tool.name).is_none()).map(|tool| &tool.name).join(", ");
        let unoffered = toolset.iter().filter(|tool| !self.has(&tool.name)).map(|tool| &tool.name).join(", ");
        let mut found = Vec::new();
        if !unanswered.is_empty() {
            found.push(format!("only the snapshot has {unanswered}, so a call to such a tool is an error"));
        }
        if !unoffered.is_empty() {
            found.push(format!("the snapshot lacks {unoffered}, so the model is not offered them"));
        }
        for (saved, own) in self.tools.iter().filter_map(|saved| Some((saved, own(&saved.name)?))) {
            compare(&saved.name, &saved.parameters, &own.parameters, &mut found);
        }
        found
    }
}

fn compare(path: &str, saved: &Value, own: &Value, found: &mut Vec<String>) {
    let members = |schema: &Value, key: &str| {
        schema[key].as_array().into_iter().flatten().map(Value::to_string).sorted().join(", ")
    };
    for key in ["required", "enum"] {
        let (theirs, ours) = (members(saved, key), members(own, key));
        if theirs != ours {
            found.push(format!("{path}: `{key}` is [{theirs}] in the snapshot, and [{ours}] in the toolset"));
        }
    }
    for key in ["type", "default"] {
        if let Some((theirs, ours)) = saved.get(key).zip(own.get(key)).filter(|(theirs, ours)| theirs != ours) {
            found.push(format!("{path}: `{key}` is {theirs} in the snapshot, and {ours} in the toolset"));
        }
    }
    let (theirs, ours) = (&saved["properties"], &own["properties"]);
    for name in
        [theirs, ours].into_iter().filter_map(Value::as_object).flat_map(|properties| properties.keys()).unique()
    {
        match (theirs.get(name), ours.get(name)) {
            (Some(saved), Some(own)) => compare(&format!("{path}.{name}"), saved, own, found),
            (Some(_), None) => found.push(format!("{path}.{name} is only in the snapshot")),
            (None, _) => found.push(format!("{path}.{name} is not in the snapshot")),
        }
    }
    if let Some((saved, own)) = saved.get("items").zip(own.get("items")) {
        compare(&format!("{path}[]"), saved, own, found);
    }
}
