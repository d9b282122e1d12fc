//! What a write tells the model, when it worked and when that is in doubt.

use serde_json::{Value, json};

use crate::standins::merged;
use crate::standins::zotero::failure::{Answer, Checked, answer};
use crate::standins::zotero::item::Item;
use crate::standins::zotero::library::Library;
use crate::standins::zotero::outcome::{Outcome, Script};
use crate::standins::zotero::refs::{Kind, LibraryId, SERVER};
use crate::standins::zotero::world::World;

pub fn link(kind: Kind, key: &str) -> String {
    LibraryId::Personal.link(kind, key)
}

pub fn version_line(version: u64) -> String {
    format!("Library version: {version} (served by {SERVER})")
}

pub fn list_or_none(entries: &[String]) -> String {
    if entries.is_empty() { "(none)".to_owned() } else { entries.join(", ") }
}

/// A success. Its `kind` is `applied` unless the value has another.
pub fn receipt(library: &Library, lines: impl IntoIterator<Item = String>, value: Value) -> Answer {
    let common = json!({ "kind": "applied", "libraryVersion": library.version, "serverId": SERVER });
    answer(lines.into_iter().chain([version_line(library.version)]), merged([common, value]))
}

/// An object that a write has just made.
pub struct Created {
    pub key: String,
    pub link: String,
    pub version: u64,
}

impl Created {
    pub fn new(library: &Library, kind: Kind, key: String) -> Self {
        Self { link: link(kind, &key), key, version: library.version }
    }

    pub fn item(library: &mut Library, item: Item) -> Self {
        let key = library.add(item);
        Self::new(library, Kind::Item, key)
    }

    pub fn value(&self) -> Value {
        json!({ "ref": self.link, "key": self.key, "version": self.version })
    }
}

/// A create whose outcome the plugin could not establish.
pub enum Doubt {
    SavedState(Created),
    Commit,
}

impl Doubt {
    pub fn reason(&self) -> &'static str {
        match self {
            Self::SavedState(_) => "saved-state-unverified",
            Self::Commit => "commit-unknown",
        }
    }

    pub fn value(&self) -> Value {
        let value = json!({
            "kind": "committed-unverified", "committed": true, "retryable": false, "reason": self.reason(), "serverId": SERVER,
        });
        match self {
            Self::SavedState(made) => merged([value, made.value(), json!({ "libraryVersion": made.version })]),
            Self::Commit => value,
        }
    }

    pub fn answer(&self, noun: &str) -> Answer {
        let text = match self {
            Self::SavedState(Created { key, link, version }) => format!(
                "Zotero created the {noun}, but its saved state could not be verified (key {key}; ref {link}; \
                 version {version}; library version {version}; server {SERVER}). Do not retry; reconcile by key/ref."
            ),
            Self::Commit => format!(
                "The {noun} may have been created, but Zotero's response did not confirm it (server {SERVER}). \
                 Do not retry; look in Zotero first to see whether it exists."
            ),
        };
        answer([text], self.value())
    }
}

/// Makes an object, and casts on it the doubt that the suite has scripted, if any.
pub fn create(
    world: &mut World,
    make: impl FnOnce(&mut Library) -> Checked<Created>,
) -> Checked<Result<Created, Doubt>> {
    let script = world.script.filter(|script| matches!(script.outcome, Outcome::Unverified | Outcome::CommitUnknown));
    let library = world.writable()?;
    let Some(Script { outcome, lands }) = script else { return make(library).map(Ok) };
    let before = library.clone();
    let created = make(library)?;
    if !lands {
        library.roll_back(before);
    }
    Ok(Err(if outcome == Outcome::Unverified { Doubt::SavedState(created) } else { Doubt::Commit }))
}
