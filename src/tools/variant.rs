//! Variants: changes to what the model is given.

use std::sync::Arc;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Snapshot;
use crate::error::{Error, Result};
use crate::input::{Located, Memo, Origin, Schema};
use crate::text;
use crate::trace::ToolSpec;

/// A named change to the system prompt or to the tools.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct VariantSpec {
    /// A saved snapshot to give the model, relative to this file.
    #[serde(skip_serializing)]
    snapshot: Option<Located<String>>,
    /// Replaces the whole system prompt.
    system: Option<String>,
    /// Goes after the system prompt.
    system_append: Option<String>,
    #[serde(default)]
    tools: IndexMap<String, Located<ToolEdit>>,
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ToolEdit {
    description: Option<String>,
    parameters: Option<Schema>,
    #[serde(default)]
    hidden: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Variant {
    pub name: String,
    pub snapshot: Option<Arc<Snapshot>>,
    spec: VariantSpec,
}

impl Variant {
    /// `snapshot` is the suite's own, which the variant may replace.
    pub fn new(name: &str, spec: VariantSpec, written_in: &Origin, snapshot: Option<Arc<Snapshot>>) -> Result<Self> {
        let own = spec
            .snapshot
            .as_ref()
            .map(|path| written_in.sibling(&**path).read_yaml().map_err(|error| error.at(&path.place)));
        Ok(Self { name: name.to_owned(), snapshot: own.transpose()?.or(snapshot), spec })
    }

    pub fn digest(&self) -> String {
        text::digest_of(&(&self.snapshot, &self.spec))
    }

    pub fn unknown_tools(&self, valid: &[&str]) -> Vec<Error> {
        let strays = self.spec.tools.iter().filter(|(name, _)| !valid.contains(&name.as_str()));
        strays.map(|(name, edit)| Error::unknown("tool", name, valid).at(&edit.place)).collect()
    }

    pub fn edit_system(&self, system: Option<String>) -> Option<String> {
        join_sections([self.spec.system.clone().or(system), self.spec.system_append.clone()])
    }

    /// None hides the tool.
    pub fn edit_tool(&self, tool: &Arc<ToolSpec>) -> Option<Arc<ToolSpec>> {
        // Requests that share a tool also share its compiled schema, and their context.
        static EDITED: Memo<String, Arc<ToolSpec>> = Memo::new(256);
        let Some(edit) = self.spec.tools.get(&tool.name) else { return Some(tool.clone()) };
        let description = edit.description.as_ref().unwrap_or(&tool.description);
        let parameters = edit.parameters.as_ref().map_or(&tool.parameters, Schema::source);
        let edited = ToolSpec::new(tool.name.clone(), description.clone(), Some(parameters.clone()), tool.read_only);
        (!edit.hidden).then(|| EDITED.get_or_make(json!(edited).to_string(), |_| Arc::new(edited)))
    }
}

/// One system prompt from its sections, or None if all are empty.
pub fn join_sections(sections: impl IntoIterator<Item = Option<String>>) -> Option<String> {
    sections
        .into_iter()
        .flatten()
        .filter(|section| !section.is_empty())
        .reduce(|joined, next| format!("{joined}\n\n{next}"))
}
