//! The options of `pages`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::mentions::PageList;
use crate::input::{Names, OneOrMany, Pattern};
use crate::score::reading::{Phrases, Words};

/// How passages and their pages look in tool results.
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pages {
    /// The tools that give passages. Scoring warns if none of their results holds one.
    #[serde(default)]
    pub(super) from: Names,
    /// The kinds of passage that a result may hold, with or without a page.
    pub(super) passages: Vec<PassageKind>,
    /// What ends a passage, besides the start of the next one and the end of the result.
    pub(super) ends: Option<Pattern>,
    /// Marks a result as one page of a longer list, after which "page 2" may mean the list's.
    pub(super) listing: Option<Pattern>,
    /// Phrases to add to the bundled lists.
    #[serde(default)]
    pub(super) phrases: Phrases<PageList>,
}

#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct PassageKind {
    /// What comes just before the passage's text. A group named `page` holds its page.
    pub(super) starts: OneOrMany<Pattern>,
    /// What an answer calls this kind. It identifies a passage that was translated and so shares no words.
    #[serde(default)]
    pub(super) called: Words,
}
