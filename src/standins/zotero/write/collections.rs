//! Creating, changing and deleting collections.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::json;

use super::receipt::{Created, create, link, receipt};
use super::{check_collection, check_text};
use crate::standins::merged;
use crate::standins::zotero::failure::{Answer, Checked, require};
use crate::standins::zotero::library::{Collection, Deleted, Library};
use crate::standins::zotero::refs::{Kind, Ref};
use crate::standins::zotero::request::{Request, given};
use crate::standins::zotero::world::{Setup, World};

#[derive(Deserialize)]
pub struct CreateCollection {
    name: String,
    parent: Option<String>,
}

impl Request for CreateCollection {
    fn check(&self, _: &Setup) -> Checked {
        check_text("name", &self.name)?;
        given(&self.parent).map_or(Ok(()), check_collection)
    }

    fn run(&self, world: &mut World) -> Answer {
        let (library, name) = (world.writable()?, self.name.trim());
        let parent = given(&self.parent).map(|text| library.resolve_collection(text)).transpose()?;
        let parent = parent.map(|parent| parent.key.clone());
        check_no_namesake(library, name, parent.as_deref(), None)?;
        let parent_link = parent.as_ref().map(|key| link(Kind::Collection, key));
        let make = |library: &mut Library| {
            let (key, version) = (library.new_key(), library.advance());
            library.collections.push(Collection { key: key.clone(), name: name.to_owned(), parent, version });
            Ok(Created::new(library, Kind::Collection, key))
        };
        match create(world, make)? {
            Ok(made) => {
                let first = format!("Created collection {} (version {}): {name}.", made.link, made.version);
                let lines = [first].into_iter().chain(parent_link.as_ref().map(|parent| format!("Parent: {parent}")));
                let value = json!({ "name": name, "parentRef": parent_link });
                receipt(&world.personal, lines, merged([made.value(), value]))
            }
            Err(doubt) => doubt.answer("collection"),
        }
    }
}

#[derive(Deserialize)]
pub struct UpdateCollection {
    collection: String,
    name: Option<String>,
    parent: Option<String>,
}

impl UpdateCollection {
    /// Of the collection, and of its new parent.
    fn keys(&self) -> Checked<(&str, Option<&str>)> {
        let key = |text| Ref::target(text, Kind::Collection);
        Ok((key(&self.collection)?, given(&self.parent).map(key).transpose()?))
    }
}

impl Request for UpdateCollection {
    fn check(&self, _: &Setup) -> Checked {
        let (_, parent) = self.keys()?;
        require(parent.or(given(&self.name)).is_some(), "Give a name, a parent or both.")
    }

    fn run(&self, world: &mut World) -> Answer {
        let (library, (key, new_parent)) = (world.writable()?, self.keys()?);
        let before = library.collection(key)?;
        if let Some(parent) = new_parent {
            let is_loop = library.ancestry(library.collection(parent)?).iter().any(|above| above.key == key);
            require(!is_loop, "A collection cannot be moved into itself or one of its sub-collections.")?;
        }
        let name = given(&self.name).unwrap_or(&before.name).to_owned();
        let parent = new_parent.or(before.parent.as_deref()).map(str::to_owned);
        check_no_namesake(library, &name, parent.as_deref(), Some(key))?;

        let version = library.advance();
        if let Some(collection) = library.collections.iter_mut().find(|collection| collection.key == key) {
            *collection = Collection { key: key.to_owned(), name, parent, version };
        }
        let (own, parent) = (link(Kind::Collection, key), new_parent.map(|key| link(Kind::Collection, key)));
        let value = json!({ "ref": own, "version": version, "name": given(&self.name), "parentRef": parent });
        receipt(library, [format!("Updated collection {own} (version {version}).")], value)
    }
}

#[derive(Deserialize)]
pub struct DeleteCollection {
    collection: String,
}

impl Request for DeleteCollection {
    fn check(&self, _: &Setup) -> Checked {
        check_collection(&self.collection)
    }

    fn run(&self, world: &mut World) -> Answer {
        let library = world.writable()?;
        let key = library.resolve_collection(&self.collection)?.key.clone();
        let is_doomed = |one: &&Collection| library.ancestry(one).iter().any(|above| above.key == key);
        let doomed = library.collections.iter().filter(is_doomed).map(|one| one.key.clone()).collect_vec();
        library.advance();
        for key in &doomed {
            library.collections.retain(|collection| collection.key != *key);
            library.edit_all(|item| item.collections.contains(key), |item| item.collections.retain(|it| it != key));
            library.log_deletion(Deleted::Collection, key);
        }
        let link = link(Kind::Collection, &key);
        let value = json!({ "kind": "deleted", "ref": link, "key": key, "deleted": true });
        receipt(library, [format!("Deleted collection {link}.")], value)
    }
}

fn check_no_namesake(library: &Library, name: &str, parent: Option<&str>, own_key: Option<&str>) -> Checked {
    let is_namesake =
        |other: &Collection| other.name == name && other.parent.as_deref() == parent && Some(&*other.key) != own_key;
    let message = format!("A collection named \"{name}\" already exists at that level.");
    require(!library.collections.iter().any(is_namesake), message)
}
