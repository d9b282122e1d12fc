//! `zotero_search`.

use std::cmp::Ordering;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::MAX_OFFSET;
use super::matching::{Level, Mode, Query, saved_search_finds};
use crate::standins::zotero::failure::{Answer, Checked, answer, require};
use crate::standins::zotero::item::{CONTENT_TYPE, Item, ItemType};
use crate::standins::zotero::library::Library;
use crate::standins::zotero::refs::{Kind, LibraryId, Ref};
use crate::standins::zotero::request::{Request, given, within};
use crate::standins::zotero::world::{Setup, World};
use crate::text::fold;

const NOTES_SCANNED: usize = 200;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Search {
    query: String,
    mode: Mode,
    scope: Scope,
    library: Option<LibraryId>,
    item_types: Vec<String>,
    tags: Vec<String>,
    tag_match: Option<TagMatch>,
    exclude_tags: Vec<String>,
    include_trashed: bool,
    item_level: Level,
    sort: Sort,
    direction: Direction,
    offset: Option<i64>,
    limit: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Scope {
    kind: ScopeKind,
    ref_or_name: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, serde::Serialize)]
#[serde(rename_all = "camelCase")]
enum ScopeKind {
    #[default]
    Library,
    Publications,
    Collection,
    SavedSearch,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum TagMatch {
    All,
    Any,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Sort {
    #[default]
    DateModified,
    DateAdded,
    Date,
    Title,
    Creator,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Direction {
    Asc,
    #[default]
    Desc,
}

impl Search {
    fn page(&self) -> Checked<(usize, usize)> {
        Ok((within("offset", self.offset, 0..=MAX_OFFSET, 0)?, within("limit", self.limit, 1..=20, 10)?))
    }

    /// The items in scope that pass every filter but the query and the level.
    fn candidates<'a>(&self, library: &'a Library) -> Checked<Vec<&'a Item>> {
        let name = given(&self.scope.ref_or_name).unwrap_or_default();
        let items = library.all_items().filter(|item| self.passes_filters(item));
        Ok(match self.scope.kind {
            ScopeKind::Library => items.collect(),
            ScopeKind::Publications => items.filter(|item| library.root_of(item).own_publication).collect(),
            ScopeKind::Collection => {
                let key = &library.resolve_collection(name)?.key;
                items.filter(|item| library.root_of(item).collections.contains(key)).collect()
            }
            ScopeKind::SavedSearch => {
                let search = library.resolve_search(name)?;
                items.filter(|item| saved_search_finds(library, search, item)).collect()
            }
        })
    }

    fn passes_filters(&self, item: &Item) -> bool {
        let has = |tag: &String| item.tags.contains(tag);
        let has_tags = match self.tag_match {
            Some(TagMatch::Any) => self.tags.iter().any(has),
            Some(TagMatch::All) | None => self.tags.iter().all(has),
        };
        let has_type = match self.item_types.as_slice() {
            [] => item.item_type != ItemType::Annotation,
            types => types.iter().any(|name| name == item.item_type.name()),
        };
        has_tags && has_type && !self.exclude_tags.iter().any(has) && (self.include_trashed || !item.trashed)
    }

    fn order(&self, a: &Item, b: &Item) -> Ordering {
        let ascending = match self.sort {
            Sort::DateModified => a.version.cmp(&b.version),
            Sort::DateAdded => a.added.cmp(&b.added),
            Sort::Date => a.date.cmp(&b.date),
            Sort::Title => fold(a.display_title()).cmp(&fold(b.display_title())),
            Sort::Creator => a.creator_summary().cmp(&b.creator_summary()),
        };
        match self.direction {
            Direction::Asc => ascending,
            Direction::Desc => ascending.reverse(),
        }
    }
}

impl Request for Search {
    fn check(&self, _: &Setup) -> Checked {
        self.page()?;
        require(self.tag_match.is_none() || !self.tags.is_empty(), "tagMatch needs tags.")?;
        let is_whole_library = self.scope.kind == ScopeKind::Library;
        require(is_whole_library || !self.include_trashed, "includeTrashed works only in the library scope.")?;
        let kind = match self.scope.kind {
            ScopeKind::Collection => Kind::Collection,
            ScopeKind::SavedSearch => Kind::Search,
            ScopeKind::Library | ScopeKind::Publications => return Ok(()),
        };
        let name = given(&self.scope.ref_or_name);
        require(name.is_some(), "This scope needs refOrName.")?;
        name.filter(|name| Ref::is_meant(name)).map_or(Ok(()), |name| Ref::parse(name, &[kind]).map(drop))
    }

    fn run(&self, world: &mut World) -> Answer {
        let library = world.library_of(self.library, given(&self.scope.ref_or_name))?;
        let ((offset, limit), query) = (self.page()?, Query::new(&self.query));
        let candidates = self.candidates(library)?;
        let is_hit = |item: &&Item| self.item_level.admits(item) && query.finds(library, item, self.mode);
        let hits = candidates.iter().copied().filter(is_hit).sorted_by(|a, b| self.order(a, b)).collect_vec();
        let page = hits.iter().copied().skip(offset).take(limit).collect_vec();
        let next = Some(offset + page.len()).filter(|&next| next < hits.len());

        let mut lines = vec![format!("Found {} of {} results:", page.len(), hits.len())];
        lines.extend(rows(library, &page));
        lines.extend(next.map(|next| format!("More results available: search again with offset {next}.")));

        let mut supplemental = Value::Null;
        if !query.is_blank() && offset == 0 && self.scope.kind != ScopeKind::SavedSearch {
            let notes = candidates.iter().copied().filter(|item| item.item_type == ItemType::Note);
            let notes = notes.sorted_by_key(|note| std::cmp::Reverse(note.version)).collect_vec();
            let (scanned, truncated) = (notes.len().min(NOTES_SCANNED), notes.len() > NOTES_SCANNED);
            let found = notes.into_iter().take(scanned).filter(|note| query.occurs_in(&note.text) && !is_hit(note));
            let found = found.take(limit - page.len()).collect_vec();
            if !found.is_empty() {
                lines.push(format!(
                    "+{} note-body matches (scanned {scanned}{} notes, newest first, not counted in the total):",
                    found.len(),
                    if truncated { "+" } else { "" }
                ));
                lines.extend(rows(library, &found));
                let items = values(library, &found);
                supplemental =
                    json!({ "kind": "noteBody", "items": items, "scanned": scanned, "truncated": truncated });
            }
        }
        let value = json!({
            "scope": { "kind": self.scope.kind, "refOrName": self.scope.ref_or_name },
            "total": hits.len(),
            "offset": offset,
            "returned": page.len(),
            "nextOffset": next,
            "items": values(library, &page),
            "supplemental": supplemental,
        });
        answer(lines, value)
    }
}

fn rows(library: &Library, items: &[&Item]) -> Vec<String> {
    let row = |(item, number): (&&Item, usize)| {
        let citekey = item.citekey.as_ref().map(|key| format!(" [@{key}]")).unwrap_or_default();
        let creators = item.creator_summary().map(|creators| format!(" — {creators}")).unwrap_or_default();
        let pdf = if library.best_attachment(item).is_some() { " — PDF" } else { "" };
        format!("{number}. {} — {}{citekey}{creators}{pdf}", library.id.link(Kind::Item, &item.key), item.headline())
    };
    items.iter().zip(1..).map(row).collect()
}

fn values(library: &Library, items: &[&Item]) -> Value {
    let value = |item: &&Item| {
        let attachment = library.best_attachment(item);
        json!({
            "ref": library.id.link(Kind::Item, &item.key),
            "title": item.display_title(),
            "creatorSummary": item.creator_summary().unwrap_or_default(),
            "itemType": item.item_type.name(),
            "year": item.year(),
            "parentRef": library.parent_link(item),
            "bestAttachmentRef": attachment.map(|attachment| library.link(attachment)),
            "bestAttachmentType": attachment.map(|_| CONTENT_TYPE),
        })
    };
    items.iter().map(value).collect()
}
