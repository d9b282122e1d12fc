//! An item's tags and collections.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::json;

use super::receipt::{link, list_or_none, receipt};
use super::{check_collections, check_count, check_list, collection_keys, tidy_tags};
use crate::standins::zotero::failure::{Answer, Checked, answer, require};
use crate::standins::zotero::library::{Deleted, Library};
use crate::standins::zotero::refs::{Kind, Ref};
use crate::standins::zotero::request::Request;
use crate::standins::zotero::world::{Setup, World};

/// A list after an edit, and what really changed in it.
pub struct Merge {
    now: Vec<String>,
    pub added: Vec<String>,
    pub removed: Vec<String>,
}

impl Merge {
    /// An entry in both lists goes if it was there, and comes if it was not.
    fn new(before: &[String], add: Vec<String>, remove: &[String]) -> Self {
        let (removed, kept): (Vec<_>, Vec<_>) = before.iter().cloned().partition(|entry| remove.contains(entry));
        let added = add.into_iter().filter(|entry| !before.contains(entry)).collect_vec();
        Self { now: [kept, added.clone()].concat(), added, removed }
    }

    fn is_change(&self) -> bool {
        !self.added.is_empty() || !self.removed.is_empty()
    }
}

/// An edit of both lists of one item, which is also an entry of a batch.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ListEdit {
    pub r#ref: String,
    add_tags: Vec<String>,
    remove_tags: Vec<String>,
    add_collections: Vec<String>,
    remove_collections: Vec<String>,
}

pub struct Edited {
    pub link: String,
    pub version: u64,
    pub unchanged: bool,
    pub tags: Merge,
    /// As refs.
    pub collections: Merge,
}

impl ListEdit {
    pub fn check(&self) -> Checked {
        Ref::target(&self.r#ref, Kind::Item)?;
        let tags = [&self.add_tags[..], &self.remove_tags].concat();
        let collections = [&self.add_collections[..], &self.remove_collections].concat();
        check_count("entries to add or remove", tags.len() + collections.len())?;
        check_list("tags", &tags)?;
        check_collections("collections", &collections)
    }

    /// Writes nothing if nothing would change.
    pub fn apply(&self, library: &mut Library) -> Checked<Edited> {
        let key = Ref::target(&self.r#ref, Kind::Item)?;
        let add = collection_keys(library, &self.add_collections)?;
        let remove = collection_keys(library, &self.remove_collections)?;
        let item = library.item(key)?;
        require(
            item.parent.is_none() || (add.is_empty() && remove.is_empty()),
            "A child note, attachment or annotation cannot be in a collection; only its parent item can.",
        )?;
        let tags = Merge::new(&item.tags, tidy_tags(&self.add_tags), &tidy_tags(&self.remove_tags));
        let keys = Merge::new(&item.collections, add, &remove);
        let unchanged = !tags.is_change() && !keys.is_change();
        let mut version = item.version;
        if !unchanged {
            version = library.edit(key, |item| (item.tags, item.collections) = (tags.now.clone(), keys.now.clone()))?;
        }
        let [now, added, removed] = [keys.now, keys.added, keys.removed].map(|keys| library.collection_links(&keys));
        Ok(Edited { link: link(Kind::Item, key), version, unchanged, tags, collections: Merge { now, added, removed } })
    }
}

impl Edited {
    fn answer(&self, library: &Library, label: &str, Merge { now, added, removed }: &Merge) -> Answer {
        let (Self { link, version, unchanged, .. }, noun) = (self, label.to_lowercase());
        let state = format!("{label} now: {}", list_or_none(now));
        let value = json!({
            "kind": "applied", "ref": link, "version": version, &noun: now, "added": added, "removed": removed,
            "unchanged": unchanged,
        });
        if *unchanged {
            return answer(
                [format!("No change: {link} already has the requested {noun} (version {version})."), state],
                value,
            );
        }
        let (added, removed) = (list_or_none(added), list_or_none(removed));
        let first = format!("Updated {noun} on {link} (version {version}); added {added}; removed {removed}.");
        receipt(library, [first, state], value)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct AddAndRemove {
    r#ref: String,
    add: Vec<String>,
    remove: Vec<String>,
}

#[derive(Deserialize)]
#[serde(from = "AddAndRemove")]
pub struct UpdateTags(ListEdit);

impl From<AddAndRemove> for UpdateTags {
    fn from(AddAndRemove { r#ref, add, remove }: AddAndRemove) -> Self {
        Self(ListEdit { r#ref, add_tags: add, remove_tags: remove, ..ListEdit::default() })
    }
}

impl Request for UpdateTags {
    fn check(&self, _: &Setup) -> Checked {
        self.0.check()
    }

    fn run(&self, world: &mut World) -> Answer {
        let edited = self.0.apply(world.writable()?)?;
        edited.answer(&world.personal, "Tags", &edited.tags)
    }
}

#[derive(Deserialize)]
#[serde(from = "AddAndRemove")]
pub struct UpdateMembership(ListEdit);

impl From<AddAndRemove> for UpdateMembership {
    fn from(AddAndRemove { r#ref, add, remove }: AddAndRemove) -> Self {
        Self(ListEdit { r#ref, add_collections: add, remove_collections: remove, ..ListEdit::default() })
    }
}

impl Request for UpdateMembership {
    fn check(&self, _: &Setup) -> Checked {
        self.0.check()
    }

    fn run(&self, world: &mut World) -> Answer {
        let edited = self.0.apply(world.writable()?)?;
        edited.answer(&world.personal, "Collections", &edited.collections)
    }
}

#[derive(Deserialize)]
pub struct DeleteTags {
    tags: Vec<String>,
}

impl Request for DeleteTags {
    fn check(&self, _: &Setup) -> Checked {
        check_count("tags", self.tags.len())?;
        check_list("tags", &self.tags)
    }

    fn run(&self, world: &mut World) -> Answer {
        let (library, tags) = (world.writable()?, tidy_tags(&self.tags).into_iter().sorted().collect_vec());
        let in_use = tags.iter().filter(|tag| library.all_items().any(|item| item.tags.contains(tag))).collect_vec();
        if !in_use.is_empty() {
            library.advance();
        }
        for tag in in_use {
            library.edit_all(|item| item.tags.contains(tag), |item| item.tags.retain(|other| other != tag));
            library.log_deletion(Deleted::Tag, tag);
        }
        // The plugin echoes the request, whether the tags existed or not.
        let text = format!("Deleted {} tags library-wide: {}.", tags.len(), tags.join(", "));
        receipt(library, [text], json!({ "kind": "deleted", "deletedTags": tags }))
    }
}
