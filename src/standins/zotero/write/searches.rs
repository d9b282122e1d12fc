//! Creating, changing and deleting saved searches.

use serde::Deserialize;
use serde_json::json;

use super::receipt::{Created, create, link, receipt};
use super::{check_count, check_text};
use crate::standins::zotero::failure::{Answer, Checked, require};
use crate::standins::zotero::item::Condition;
use crate::standins::zotero::library::{Deleted, Library, SavedSearch};
use crate::standins::zotero::refs::{Kind, Ref};
use crate::standins::zotero::request::{Request, given};
use crate::standins::zotero::world::{Setup, World};

#[derive(Deserialize)]
pub struct CreateSearch {
    name: String,
    conditions: Vec<Condition>,
}

impl Request for CreateSearch {
    fn check(&self, _: &Setup) -> Checked {
        check_text("name", &self.name)?;
        check_count("conditions", self.conditions.len())
    }

    fn run(&self, world: &mut World) -> Answer {
        let make = |library: &mut Library| {
            let (key, version) = (library.new_key(), library.advance());
            let (name, conditions) = (self.name.trim().to_owned(), self.conditions.clone());
            library.searches.push(SavedSearch { key: key.clone(), name, conditions, version });
            Ok(Created::new(library, Kind::Search, key))
        };
        match create(world, make)? {
            Ok(made) => applied(&world.personal, &made.key),
            Err(doubt) => doubt.answer("saved search"),
        }
    }
}

#[derive(Deserialize)]
pub struct UpdateSearch {
    search: String,
    name: Option<String>,
    conditions: Option<Vec<Condition>>,
}

impl Request for UpdateSearch {
    fn check(&self, _: &Setup) -> Checked {
        Ref::target(&self.search, Kind::Search)?;
        require(given(&self.name).is_some() || self.conditions.is_some(), "Give a name, conditions or both.")?;
        self.conditions.as_ref().map_or(Ok(()), |conditions| check_count("conditions", conditions.len()))
    }

    fn run(&self, world: &mut World) -> Answer {
        let (library, key) = (world.writable()?, Ref::target(&self.search, Kind::Search)?);
        let before = library.search(key)?;
        let name = given(&self.name).unwrap_or(&before.name).to_owned();
        let conditions = self.conditions.as_ref().unwrap_or(&before.conditions).clone();
        let version = library.advance();
        if let Some(search) = library.searches.iter_mut().find(|search| search.key == key) {
            *search = SavedSearch { key: key.to_owned(), name, conditions, version };
        }
        applied(library, key)
    }
}

#[derive(Deserialize)]
pub struct DeleteSearch {
    search: String,
}

impl Request for DeleteSearch {
    fn check(&self, _: &Setup) -> Checked {
        Ref::target(&self.search, Kind::Search).map(drop)
    }

    fn run(&self, world: &mut World) -> Answer {
        let (library, key) = (world.writable()?, Ref::target(&self.search, Kind::Search)?);
        library.search(key)?;
        library.advance();
        library.searches.retain(|search| search.key != key);
        library.log_deletion(Deleted::Search, key);
        let link = link(Kind::Search, key);
        let value = json!({ "kind": "deleted", "ref": link, "key": key, "deleted": true });
        receipt(library, [format!("Zotero saved-search operation completed for {link}.")], value)
    }
}

fn applied(library: &Library, key: &str) -> Answer {
    let (SavedSearch { name, conditions, version, .. }, link) = (library.search(key)?, link(Kind::Search, key));
    let value = json!({ "ref": link, "key": key, "version": version, "name": name, "conditions": conditions });
    receipt(library, [format!("Zotero saved-search operation applied for {link}.")], value)
}
