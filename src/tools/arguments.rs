//! Names of arguments that a suite gives, held against the tools' schemas.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value;

use crate::error::Error;
use crate::input::Names;
use crate::trace::ToolSpec;

/// A warning for each name that none of the called tools takes, since a rule about it would never apply.
pub fn unknown_arguments<'n>(
    names: impl IntoIterator<Item = &'n str>,
    called: &Names,
    tools: &[Arc<ToolSpec>],
) -> Vec<Error> {
    let mut valid = Vec::new();
    for tool in tools.iter().filter(|tool| called.is_empty() || called.contains(&tool.name)) {
        let before = valid.len();
        properties(&tool.parameters, &mut valid);
        // A schema that names no argument, or invites others, says nothing of which there are.
        let takes_others = tool.parameters.get("additionalProperties").is_some_and(|others| others != false);
        if valid.len() == before || takes_others || tool.parameters.get("patternProperties").is_some() {
            return Vec::new();
        }
    }
    let is_unknown = |name: &&str| !valid.is_empty() && !valid.iter().any(|valid| Names::fits(name, valid));
    names.into_iter().filter(is_unknown).map(|name| Error::unknown("argument", name, valid.iter().unique())).collect()
}

/// At any depth, since a schema may keep its arguments behind a reference or in branches.
fn properties<'s>(schema: &'s Value, found: &mut Vec<&'s str>) {
    found.extend(schema["properties"].as_object().into_iter().flatten().map(|(name, _)| name.as_str()));
    let parts = schema.as_object().into_iter().flat_map(|keys| keys.values());
    parts.chain(schema.as_array().into_iter().flatten()).for_each(|part| properties(part, found));
}
