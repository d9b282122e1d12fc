//! `zotero_changes`: a baseline, and what changed after one.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::standins::merged;
use crate::standins::zotero::failure::{Answer, Checked, answer, require};
use crate::standins::zotero::item::Item;
use crate::standins::zotero::library::{Deleted, Library};
use crate::standins::zotero::refs::{LibraryId, SERVER, same_server};
use crate::standins::zotero::request::Request;
use crate::standins::zotero::world::{Setup, World};

const ROWS: usize = 50;

#[derive(Deserialize)]
pub struct Changes {
    library: Option<LibraryId>,
    since: Option<Cursor>,
    include: Option<Vec<Part>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Cursor {
    server_id: String,
    library: LibraryId,
    version: u64,
    include: Option<Vec<Part>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum Part {
    Items,
    Collections,
    SavedSearches,
    Fulltext,
    Deleted,
}

impl Changes {
    fn parts(&self) -> &[Part] {
        let of_cursor =
            self.since.as_ref().and_then(|cursor| cursor.include.as_deref()).filter(|parts| !parts.is_empty());
        let usual = &[Part::Items, Part::Collections, Part::SavedSearches, Part::Deleted];
        self.include.as_deref().or(of_cursor).unwrap_or(usual)
    }
}

impl Request for Changes {
    fn check(&self, _: &Setup) -> Checked {
        require(self.include.as_ref().is_none_or(|parts| !parts.is_empty()), "include must not be empty.")?;
        let Some(cursor) = &self.since else { return Ok(()) };
        require(self.library.is_none_or(|id| id == cursor.library), "The cursor belongs to another library.")?;
        same_server(&cursor.server_id)
    }

    fn run(&self, world: &mut World) -> Answer {
        let library =
            world.library(self.since.as_ref().map(|cursor| cursor.library).or(self.library).unwrap_or_default())?;
        let (now, parts) = (library.version, self.parts());
        let about = json!({ "library": library.id, "serverId": SERVER, "changed": {} });
        let cursor =
            json!({ "serverId": SERVER, "library": library.id, "version": now, "unserved": [], "include": parts });
        let Some(since) = self.since.as_ref().map(|cursor| cursor.version) else {
            let text = format!(
                "Baseline reading: library is at version {now} on instance {SERVER}. \
                 Pass this cursor back as since to see later changes."
            );
            return answer([text], merged([about, json!({ "cursor": cursor })]));
        };
        if since > now {
            let text = format!("Changes {since} → version not advanced: the cursor is ahead of the library.");
            return answer([text], merged([about, json!({ "fromVersion": since })]));
        }
        let mut lines = vec![format!("Changes {since} → {now}")];
        let (changed, totals) = changed(library, since, parts, &mut lines);
        let deleted = parts.contains(&Part::Deleted).then(|| deleted(library, since, &mut lines));
        let value =
            json!({ "fromVersion": since, "cursor": cursor, "changed": changed, "totals": totals, "deleted": deleted });
        answer(lines, merged([about, value]))
    }
}

/// The changed objects by section, and how many each section has.
fn changed(library: &Library, since: u64, parts: &[Part], lines: &mut Vec<String>) -> (Value, Value) {
    let items = |belongs: fn(&Item) -> bool| {
        library.all_items().filter(|item| belongs(item)).map(|item| (&item.key, item.version)).collect_vec()
    };
    let collections = library.collections.iter().map(|one| (&one.key, one.version)).collect();
    let searches = library.searches.iter().map(|one| (&one.key, one.version)).collect();
    let indexed = library.all_items().filter(|file| !file.fulltext.is_empty()).map(|file| (&file.key, file.added));
    let children = items(|item| !item.trashed && item.parent.is_some());
    let sections = [
        (Part::Items, "items", "Items (top-level)", items(|item| !item.trashed && item.parent.is_none())),
        (Part::Items, "childItems", "Child objects (notes, attachments, annotations)", children),
        (Part::Items, "trashedItems", "Items in the trash", items(|item| item.trashed)),
        (Part::Collections, "collections", "Collections", collections),
        (Part::SavedSearches, "savedSearches", "Saved searches", searches),
        (Part::Fulltext, "fulltextAttachments", "Full-text reindexed", indexed.collect()),
    ];
    let (mut changed, mut totals) = (Map::new(), Map::new());
    for (_, field, label, mut objects) in sections.into_iter().filter(|(part, ..)| parts.contains(part)) {
        objects.retain(|(_, version)| *version > since);
        lines.push(format!("{label}: {} changed", objects.len()));
        totals.insert(field.to_owned(), objects.len().into());
        objects.truncate(ROWS);
        lines.extend(objects.iter().map(|(key, version)| format!("  - {key} (v{version})")));
        let rows = objects.iter().map(|(key, version)| json!({ "key": key, "version": version }));
        changed.insert(field.to_owned(), rows.collect());
    }
    (changed.into(), totals.into())
}

fn deleted(library: &Library, since: u64, lines: &mut Vec<String>) -> Value {
    let recent = library.deletions.iter().filter(|deletion| deletion.version > since).collect_vec();
    if recent.is_empty() {
        lines.push("Deletions: none in this range.".to_owned());
    }
    // No tool deletes an item for good.
    let mut value = json!({ "items": [] });
    for (what, field, label) in [
        (Deleted::Collection, "collections", "collections"),
        (Deleted::Search, "savedSearches", "saved searches"),
        (Deleted::Tag, "tags", "tags"),
    ] {
        let ids = recent.iter().filter(|deletion| deletion.what == what).map(|deletion| &deletion.id).collect_vec();
        if !ids.is_empty() {
            lines.push(format!("Deleted {label}: {}", ids.len()));
            lines.extend(ids.iter().take(ROWS).map(|id| format!("  - {id}")));
        }
        value[field] = json!(ids);
    }
    value
}
