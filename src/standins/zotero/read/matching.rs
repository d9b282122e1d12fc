//! Which items a quick search or a saved search finds.

use itertools::Itertools;
use serde::Deserialize;

use crate::standins::zotero::item::{Condition, Creator, Item, ItemType, years_in};
use crate::standins::zotero::library::{Library, SavedSearch};
use crate::text::fold;

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Mode {
    #[default]
    #[serde(alias = "titleCreatorYear")]
    Metadata,
    Everything,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Level {
    #[default]
    Top,
    All,
}

impl Level {
    pub fn admits(self, item: &Item) -> bool {
        self == Self::All || item.parent.is_none()
    }
}

/// Zotero's quick search: every word must occur somewhere, if only as part of a longer one.
pub struct Query(Vec<String>);

impl Query {
    pub fn new(text: &str) -> Self {
        let folded = fold(text);
        let words = folded.split(|c: char| c.is_whitespace() || "/|,;、".contains(c));
        let words = words.map(|word| word.trim_matches(|c: char| !c.is_alphanumeric())).filter(|word| !word.is_empty());
        Self(words.map(str::to_owned).collect())
    }

    pub fn is_blank(&self) -> bool {
        self.0.is_empty()
    }

    pub fn occurs_in(&self, text: &str) -> bool {
        let text = fold(text);
        self.0.iter().all(|word| text.contains(word))
    }

    pub fn finds(&self, library: &Library, item: &Item, mode: Mode) -> bool {
        self.is_blank() || self.occurs_in(&searched_text(library, item, mode))
    }
}

fn searched_text(library: &Library, item: &Item, mode: Mode) -> String {
    let mut parts = vec![item.display_title().to_owned()];
    parts.extend(item.creators.iter().map(Creator::full).chain(item.year().map(|year| year.to_string())));
    if mode == Mode::Everything {
        parts.extend([&item.summary, &item.venue, &item.doi, &item.url, &item.extra].into_iter().flatten().cloned());
        parts.extend(item.tags.iter().cloned());
        parts.extend(library.children(item).chain([item]).flat_map(|file| &file.fulltext).cloned());
    }
    parts.join("\n")
}

pub fn saved_search_finds(library: &Library, search: &SavedSearch, item: &Item) -> bool {
    let (modes, conditions): (Vec<_>, Vec<_>) = search.conditions.iter().partition(|one| one.condition == "joinMode");
    let mut verdicts = conditions.into_iter().map(|condition| holds(library, condition, item));
    if modes.iter().any(|mode| mode.operator == "any") { verdicts.any(|held| held) } else { verdicts.all(|held| held) }
}

/// Zotero has more conditions and operators than these. The others hold for no item.
fn holds(library: &Library, Condition { condition, operator, value }: &Condition, item: &Item) -> bool {
    let fields: Vec<String> = match condition.as_str() {
        "title" => vec![item.display_title().to_owned()],
        "itemType" => vec![item.item_type.to_string()],
        "tag" => item.tags.clone(),
        "creator" => item.creators.iter().map(Creator::full).collect(),
        "collection" => library.collection_names(item).into_iter().chain(item.collections.clone()).collect(),
        "date" | "year" => item.year().iter().map(u32::to_string).collect(),
        "publicationTitle" => item.venue.iter().cloned().collect(),
        "abstractNote" => item.summary.iter().cloned().collect(),
        "DOI" => item.doi.iter().cloned().collect(),
        "note" => library.descendants_of_type(item, ItemType::Note).iter().map(|note| note.text.clone()).collect(),
        "anyField" | "fulltextContent" => vec![searched_text(library, item, Mode::Everything)],
        _ => return false,
    };
    let (fields, value) = (fields.iter().map(|field| fold(field)).collect_vec(), fold(value));
    let contains = || fields.iter().any(|field| field.contains(&value));
    let years = || fields.iter().flat_map(|field| years_in(field)).next().zip(years_in(&value).next());
    match operator.as_str() {
        "is" => fields.contains(&value),
        "isNot" => !fields.contains(&value),
        "contains" => contains(),
        "doesNotContain" => !contains(),
        "beginsWith" => fields.iter().any(|field| field.starts_with(&value)),
        "isAfter" | "isGreaterThan" => years().is_some_and(|(year, limit)| year > limit),
        "isBefore" | "isLessThan" => years().is_some_and(|(year, limit)| year < limit),
        _ => false,
    }
}
