//! A library: its objects, their versions, and how names resolve.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::failure::{Checked, Code, Failure};
use super::item::{Condition, Item, ItemType};
use super::refs::{Kind, LibraryId, Ref};
use crate::text::fold;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Library {
    pub id: LibraryId,
    pub name: String,
    pub version: u64,
    /// Shared between trials until one of them writes.
    pub items: Vec<Arc<Item>>,
    pub collections: Vec<Collection>,
    pub searches: Vec<SavedSearch>,
    #[serde(skip)]
    pub deletions: Vec<Deletion>,
    /// Items that somebody else keeps changing, so that every write to them conflicts.
    #[serde(skip)]
    pub contested: Vec<String>,
    #[serde(skip)]
    keys_made: u32,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Collection {
    pub key: String,
    pub name: String,
    pub parent: Option<String>,
    #[serde(skip)]
    pub version: u64,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedSearch {
    pub key: String,
    pub name: String,
    pub conditions: Vec<Condition>,
    #[serde(skip)]
    pub version: u64,
}

#[derive(Clone)]
pub struct Deletion {
    pub what: Deleted,
    /// A key, or a tag's name.
    pub id: String,
    pub version: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Deleted {
    Collection,
    Search,
    Tag,
}

impl Library {
    /// Flattens the data file's nested items, and gives every object a version: the earlier, the newer.
    pub fn unpacked(mut self) -> Self {
        fn flatten(mut item: Item, parent: Option<&str>, into: &mut Vec<Item>) {
            let (children, key) = (std::mem::take(&mut item.children), item.key.clone());
            into.push(Item { parent: parent.map(str::to_owned), ..item });
            children.into_iter().for_each(|child| flatten(child, Some(&key), into));
        }
        let mut items = Vec::new();
        self.items.drain(..).for_each(|item| flatten(Arc::unwrap_or_clone(item), None, &mut items));
        let mut versions = (1..=self.version).rev();
        let mut next = || versions.next().unwrap_or(1);
        for item in items {
            let version = next();
            self.items.push(Arc::new(Item { version, added: version, ..item }));
        }
        self.collections.iter_mut().for_each(|collection| collection.version = next());
        self.searches.iter_mut().for_each(|search| search.version = next());
        self
    }

    pub fn link(&self, item: &Item) -> String {
        self.id.link(item.item_type.ref_kind(), &item.key)
    }

    pub fn parent_link(&self, item: &Item) -> Option<String> {
        self.parent_of(item).map(|parent| self.link(parent))
    }

    pub fn collection_links(&self, keys: &[String]) -> Vec<String> {
        keys.iter().map(|key| self.id.link(Kind::Collection, key)).collect()
    }

    pub fn all_items(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().map(Arc::as_ref)
    }

    pub fn item(&self, key: &str) -> Checked<&Item> {
        self.all_items().find(|item| item.key == key).ok_or_else(Failure::unknown_key)
    }

    pub fn parent_of(&self, item: &Item) -> Option<&Item> {
        self.item(item.parent.as_deref()?).ok()
    }

    /// The top-level item that this one is under, or is.
    pub fn root_of<'a>(&'a self, item: &'a Item) -> &'a Item {
        self.parent_of(item).map_or(item, |parent| self.root_of(parent))
    }

    /// The children that are not in the trash.
    pub fn children<'a>(&'a self, item: &'a Item) -> impl Iterator<Item = &'a Item> {
        self.all_items().filter(|child| !child.trashed && child.parent.as_ref() == Some(&item.key))
    }

    /// Children and their children, with each one after its own children.
    pub fn descendants<'a>(&'a self, item: &'a Item) -> Vec<&'a Item> {
        self.children(item).flat_map(|child| self.descendants(child).into_iter().chain([child])).collect()
    }

    pub fn descendants_of_type<'a>(&'a self, item: &'a Item, item_type: ItemType) -> Vec<&'a Item> {
        self.descendants(item).into_iter().filter(|child| child.item_type == item_type).collect()
    }

    pub fn best_attachment<'a>(&'a self, item: &'a Item) -> Option<&'a Item> {
        self.children(item).find(|child| child.item_type == ItemType::Attachment)
    }

    pub fn collection(&self, key: &str) -> Checked<&Collection> {
        self.collections.iter().find(|collection| collection.key == key).ok_or_else(Failure::unknown_key)
    }

    pub fn collection_names(&self, item: &Item) -> Vec<String> {
        item.collections.iter().filter_map(|key| self.collection(key).ok()).map(|found| found.name.clone()).collect()
    }

    /// The collection and those above it, from the top down.
    pub fn ancestry<'a>(&'a self, collection: &'a Collection) -> Vec<&'a Collection> {
        let parent = |child: &&Collection| self.collection(child.parent.as_deref()?).ok();
        let mut path: Vec<&Collection> = std::iter::successors(Some(collection), parent).collect();
        path.reverse();
        path
    }

    pub fn search(&self, key: &str) -> Checked<&SavedSearch> {
        self.searches.iter().find(|search| search.key == key).ok_or_else(Failure::unknown_key)
    }

    pub fn resolve_collection(&self, ref_or_name: &str) -> Checked<&Collection> {
        let names = self.collections.iter().map(|found| (found.key.as_str(), found.name.as_str())).collect_vec();
        self.collection(self.resolve(ref_or_name, Kind::Collection, "collection", &names)?)
    }

    pub fn resolve_search(&self, ref_or_name: &str) -> Checked<&SavedSearch> {
        let names = self.searches.iter().map(|found| (found.key.as_str(), found.name.as_str())).collect_vec();
        self.search(self.resolve(ref_or_name, Kind::Search, "saved search", &names)?)
    }

    /// The key that is meant. A name matches exactly, or else without regard to case.
    fn resolve<'a>(&self, text: &'a str, kind: Kind, noun: &str, named: &[(&'a str, &'a str)]) -> Checked<&'a str> {
        const LISTED: usize = 5;
        if Ref::is_meant(text) {
            let parsed = Ref::parse(text, &[kind])?;
            return if parsed.library == self.id { Ok(parsed.key) } else { Err(Failure::unknown_key()) };
        }
        let (name, folded) = (text.trim(), fold(text.trim()));
        let mut found = named.iter().filter(|(_, known)| *known == name).collect_vec();
        if found.is_empty() {
            found = named.iter().filter(|(_, known)| fold(known) == folded).collect();
        }
        match found.as_slice() {
            [(key, _)] => Ok(key),
            [] => {
                let is_near = |known: &&str| fold(known).contains(&folded) || folded.contains(&fold(known));
                let near = named.iter().map(|(_, known)| *known).filter(is_near).unique().take(LISTED).join("\", \"");
                let near = if near.is_empty() { near } else { format!(" Near names: \"{near}\".") };
                Err(Code::NotFound.saying(format!("No {noun} is named \"{name}\".{near}")))
            }
            several => {
                let refs = several.iter().take(LISTED).map(|(key, _)| self.id.link(kind, key)).join(", ");
                let message = format!("More than one {noun} is named \"{name}\". Use one of these refs: {refs}");
                Err(Code::ScopeAmbiguous.saying(message))
            }
        }
    }

    /// Starts a write, and gives the version of what it changes.
    pub fn advance(&mut self) -> u64 {
        self.version += 1;
        self.version
    }

    /// A key that looks random, and is the same in every trial.
    pub fn new_key(&mut self) -> String {
        const ALPHABET: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
        self.keys_made += 1;
        let digest = Sha256::digest(self.keys_made.to_be_bytes());
        digest.iter().take(8).map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect()
    }

    /// Adds an item, and gives its key.
    pub fn add(&mut self, item: Item) -> String {
        let (key, version) = (self.new_key(), self.advance());
        self.items.push(Arc::new(Item { key: key.clone(), version, added: version, ..item }));
        key
    }

    /// Writes to one item, and gives its new version.
    pub fn edit(&mut self, key: &str, change: impl FnMut(&mut Item)) -> Checked<u64> {
        if self.contested.iter().any(|contested| contested == key) {
            return Err(Failure::conflict());
        }
        self.item(key)?;
        let version = self.advance();
        self.edit_all(|item| item.key == key, change);
        Ok(version)
    }

    /// Changes items as part of the write that is under way.
    pub fn edit_all(&mut self, concerns: impl Fn(&Item) -> bool, mut change: impl FnMut(&mut Item)) {
        for item in self.items.iter_mut().filter(|item| concerns(item)).map(Arc::make_mut) {
            change(item);
            item.version = self.version;
        }
    }

    pub fn log_deletion(&mut self, what: Deleted, id: &str) {
        self.deletions.push(Deletion { what, id: id.to_owned(), version: self.version });
    }

    /// Undoes writes. A key that was given out is not used again.
    pub fn roll_back(&mut self, before: Self) {
        *self = Self { keys_made: self.keys_made, ..before };
    }

    /// What state checks see, by key.
    pub fn objects(&self) -> BTreeMap<String, Value> {
        let items = self.all_items().map(|item| (item.key.clone(), item.object()));
        let collections = self.collections.iter().map(|Collection { key, name, parent, .. }| {
            (key.clone(), json!({ "type": "collection", "key": key, "name": name, "parent": parent }))
        });
        let searches = self.searches.iter().map(|SavedSearch { key, name, conditions, .. }| {
            (key.clone(), json!({ "type": "search", "key": key, "name": name, "conditions": conditions }))
        });
        items.chain(collections).chain(searches).collect()
    }
}
