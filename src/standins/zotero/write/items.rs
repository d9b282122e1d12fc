//! Creating items and correcting their fields.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::receipt::{Created, create, link, list_or_none, receipt};
use super::{LIST_ENTRIES, check_collections, check_list, check_text, collection_keys, tidy_tags};
use crate::standins::merged;
use crate::standins::zotero::failure::{Answer, Checked, Code, require};
use crate::standins::zotero::item::{Creator, Field, Item, ItemType};
use crate::standins::zotero::library::Library;
use crate::standins::zotero::refs::{Kind, Ref};
use crate::standins::zotero::request::{Request, given};
use crate::standins::zotero::world::{Setup, World};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CreateItem {
    pub item_type: String,
    pub title: Option<String>,
    pub url: Option<String>,
    date: Option<String>,
    doi: Option<String>,
    abstract_note: Option<String>,
    publication_title: Option<String>,
    creators: Vec<Creator>,
    tags: Vec<String>,
    collections: Vec<String>,
}

impl CreateItem {
    fn work(&self) -> Checked<ItemType> {
        ItemType::work_named(&self.item_type).ok_or_else(|| {
            let [others @ .., last] = ItemType::WORKS;
            let (given, others) = (&self.item_type, others.iter().join(", "));
            Code::InvalidArgument.saying(format!("itemType \"{given}\" is refused; use {others} or {last}."))
        })
    }

    pub fn make(&self, library: &mut Library) -> Checked<Created> {
        let mut item = Item {
            item_type: self.work()?,
            creators: self.creators.clone(),
            tags: tidy_tags(&self.tags),
            collections: collection_keys(library, &self.collections)?,
            ..Item::default()
        };
        let fields = [
            (Field::Title, &self.title),
            (Field::Url, &self.url),
            (Field::Date, &self.date),
            (Field::Doi, &self.doi),
            (Field::AbstractNote, &self.abstract_note),
            (Field::PublicationTitle, &self.publication_title),
        ];
        for (field, value) in fields.into_iter().filter_map(|(field, value)| Some((field, given(value)?))) {
            check_field(item.item_type, field)?;
            item.set(field, value);
        }
        Ok(Created::item(library, item))
    }

    /// The receipt of a new item, after the lines that differ between the two tools that make one.
    fn receipt(&self, library: &Library, made: &Created, head: [Option<String>; 3], more: Value) -> Answer {
        let item = library.item(&made.key)?;
        let collections = library.collection_links(&item.collections);
        let tail =
            [format!("Tags: {}", list_or_none(&item.tags)), format!("Collections: {}", list_or_none(&collections))];
        let value =
            json!({ "itemType": self.item_type, "title": item.title, "tags": item.tags, "collections": collections });
        receipt(library, head.into_iter().flatten().chain(tail), merged([made.value(), value, more]))
    }

    fn title_line(&self) -> Option<String> {
        given(&self.title).map(|title| format!("Title: {title}"))
    }
}

impl Request for CreateItem {
    fn check(&self, _: &Setup) -> Checked {
        self.work()?;
        require(given(&self.title).or(given(&self.url)).is_some(), "An item needs a title or a url.")?;
        require(self.creators.len() <= LIST_ENTRIES, format!("creators takes at most {LIST_ENTRIES} entries."))?;
        self.creators.iter().try_for_each(|creator| check_text("A creator's name", creator.family()))?;
        check_list("tags", &self.tags)?;
        check_collections("collections", &self.collections)
    }

    fn run(&self, world: &mut World) -> Answer {
        match create(world, |library| self.make(library))? {
            Ok(made) => {
                let first = format!("Created {} item {} (version {}).", self.item_type, made.link, made.version);
                self.receipt(&world.personal, &made, [Some(first), self.title_line(), None], Value::Null)
            }
            Err(doubt) => doubt.answer("item"),
        }
    }
}

/// `scholarly_save_to_zotero`, which is a create by other names.
#[derive(Deserialize)]
#[serde(from = "PaperFields")]
pub struct SavePaper(CreateItem);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PaperFields {
    title: Option<String>,
    item_type: Option<String>,
    authors: Vec<String>,
    year: Option<i64>,
    doi: Option<String>,
    url: Option<String>,
    r#abstract: Option<String>,
    publication_title: Option<String>,
    tags: Vec<String>,
    collections: Vec<String>,
}

impl From<PaperFields> for SavePaper {
    fn from(paper: PaperFields) -> Self {
        Self(CreateItem {
            item_type: given(&paper.item_type).unwrap_or(ItemType::JournalArticle.name()).to_owned(),
            title: paper.title,
            url: paper.url,
            date: paper.year.map(|year| year.to_string()),
            doi: paper.doi,
            abstract_note: paper.r#abstract,
            publication_title: paper.publication_title,
            creators: paper.authors.iter().map(|name| Creator::from_full_name(name)).collect(),
            tags: paper.tags,
            collections: paper.collections,
        })
    }
}

impl Request for SavePaper {
    fn check(&self, setup: &Setup) -> Checked {
        check_text("title", given(&self.0.title).unwrap_or_default())?;
        self.0.check(setup)
    }

    fn run(&self, world: &mut World) -> Answer {
        let Self(paper) = self;
        match create(world, |library| paper.make(library))? {
            Ok(made) => {
                let (Created { key, link, version }, doi) = (&made, given(&paper.doi));
                let first = format!("Saved to Zotero as {link} (key {key}; version {version}).");
                let head = [Some(first), paper.title_line(), doi.map(|doi| format!("DOI: {doi}"))];
                let papers = json!({ "papers": [{ "ref": link, "key": key, "title": paper.title, "doi": doi }] });
                paper.receipt(&world.personal, &made, head, papers)
            }
            Err(doubt) => doubt.answer("item"),
        }
    }
}

#[derive(Deserialize)]
pub struct UpdateItem {
    r#ref: String,
    set: BTreeMap<Field, String>,
}

impl Request for UpdateItem {
    fn check(&self, _: &Setup) -> Checked {
        Ref::target(&self.r#ref, Kind::Item)?;
        require(!self.set.is_empty(), "set needs at least one field.")?;
        self.set.iter().try_for_each(|(field, value)| check_text(field.names().0, value))
    }

    fn run(&self, world: &mut World) -> Answer {
        let (library, key) = (world.writable()?, Ref::target(&self.r#ref, Kind::Item)?);
        let item_type = library.item(key)?.item_type;
        self.set.keys().try_for_each(|field| check_field(item_type, *field))?;
        let version = library.edit(key, |item| self.set.iter().for_each(|(field, value)| item.set(*field, value)))?;
        let (link, changed) = (link(Kind::Item, key), self.set.keys().map(|field| field.names().0).collect_vec());
        let text = format!("Updated {link} (version {version}); changed {}.", changed.join(", "));
        receipt(library, [text], json!({ "ref": link, "version": version, "changed": changed }))
    }
}

fn check_field(item_type: ItemType, field: Field) -> Checked {
    require(item_type.has(field), format!("An item of type {item_type} has no field {}.", field.names().0))
}
