//! The tools that write. Each checks its arguments before any approval, and the library only after it.

mod batch;
mod collections;
mod items;
mod lists;
mod notes;
mod receipt;
mod searches;

pub use batch::{Batch, Restore};
pub use collections::{CreateCollection, DeleteCollection, UpdateCollection};
pub use items::{CreateItem, SavePaper, UpdateItem};
pub use lists::{DeleteTags, UpdateMembership, UpdateTags};
pub use notes::{CreateNote, UpdateNote};
pub use searches::{CreateSearch, DeleteSearch, UpdateSearch};

use itertools::Itertools;

use super::failure::{Checked, require};
use super::library::Library;
use super::refs::{Kind, Ref};

const LIST_ENTRIES: usize = 50;

fn check_text(name: &str, text: &str) -> Checked {
    require(!text.trim().is_empty(), format!("{name} must not be blank."))
}

fn check_list(name: &str, entries: &[String]) -> Checked {
    require(entries.len() <= LIST_ENTRIES, format!("{name} takes at most {LIST_ENTRIES} entries."))?;
    entries.iter().try_for_each(|entry| check_text(&format!("An entry of {name}"), entry))
}

fn check_count(what: &str, count: usize) -> Checked {
    require((1..=LIST_ENTRIES).contains(&count), format!("Give from 1 to {LIST_ENTRIES} {what}."))
}

/// A collection may be given by ref or by name.
fn check_collection(ref_or_name: &str) -> Checked {
    check_text("A collection", ref_or_name)?;
    if Ref::is_meant(ref_or_name) { Ref::target(ref_or_name, Kind::Collection).map(drop) } else { Ok(()) }
}

fn check_collections(name: &str, entries: &[String]) -> Checked {
    check_list(name, entries)?;
    entries.iter().try_for_each(|entry| check_collection(entry))
}

fn collection_keys(library: &Library, entries: &[String]) -> Checked<Vec<String>> {
    let keys: Vec<&String> =
        entries.iter().map(|entry| Ok(&library.resolve_collection(entry)?.key)).collect::<Checked<_>>()?;
    Ok(keys.into_iter().unique().cloned().collect())
}

fn tidy_tags(tags: &[String]) -> Vec<String> {
    tags.iter().map(|tag| tag.trim().to_owned()).unique().collect()
}
