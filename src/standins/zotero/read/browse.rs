//! `zotero_browse`: the structure of a library.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::MAX_OFFSET;
use super::matching::{Level, Mode, Query};
use crate::standins::name_of;
use crate::standins::zotero::failure::{Answer, Checked, Code, answer, require};
use crate::standins::zotero::item::{Field, Item, ItemType};
use crate::standins::zotero::library::{Collection, Library, SavedSearch};
use crate::standins::zotero::refs::{Kind, LibraryId, Ref};
use crate::standins::zotero::request::{Request, given, within};
use crate::standins::zotero::world::{Setup, World};
use crate::text::fold;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Browse {
    kind: Listed,
    library: Option<LibraryId>,
    parent_ref: Option<String>,
    q: Option<String>,
    r#match: Option<TagMatch>,
    tag_scope: Option<TagScope>,
    tag_collection: Option<String>,
    item_level: Option<Level>,
    item_query: Option<String>,
    item_query_mode: Option<Mode>,
    item_type: Option<String>,
    offset: Option<i64>,
    limit: Option<i64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum Listed {
    Libraries,
    Collections,
    SavedSearches,
    Tags,
    ItemTypes,
    ItemFields,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum TagMatch {
    Contains,
    StartsWith,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum TagScope {
    Library,
    Collection,
    Publications,
}

/// As the model reads it, and as a value.
type Row = (String, Value);

impl Browse {
    fn page(&self) -> Checked<(usize, usize)> {
        Ok((within("offset", self.offset, 0..=MAX_OFFSET, 0)?, within("limit", self.limit, 1..=50, 20)?))
    }

    fn rows(&self, world: &World) -> Checked<Vec<Row>> {
        let library = world.library_of(self.library, given(&self.parent_ref).or(given(&self.tag_collection)))?;
        Ok(match self.kind {
            Listed::Libraries => world.libraries()?.map(library_row).collect(),
            Listed::Collections => {
                let parent = given(&self.parent_ref).map(|text| library.resolve_collection(text)).transpose()?;
                let level = library.collections.iter().filter(|one| one.parent.as_ref() == parent.map(|it| &it.key));
                level.map(|collection| collection_row(library, collection)).collect()
            }
            Listed::SavedSearches => library.searches.iter().map(|search| search_row(library, search)).collect(),
            Listed::Tags => self.tag_rows(library, world.setup.tag_counts)?,
            Listed::ItemTypes => {
                ItemType::WORKS.map(|work| schema_row("", "itemType", (work.name(), work.label()))).into()
            }
            Listed::ItemFields => {
                let name = given(&self.item_type).unwrap_or_default();
                let unknown = || Code::InvalidArgument.saying(format!("Zotero has no item type \"{name}\"."));
                let work = ItemType::work_named(name).ok_or_else(unknown)?;
                let fields = Field::ALL.into_iter().filter(|field| work.has(*field));
                let author = schema_row("creatorType ", "creatorType", ("author", "Author"));
                fields.map(|field| schema_row("field ", "field", field.names())).chain([author]).collect()
            }
        })
    }

    fn tag_rows(&self, library: &Library, with_counts: bool) -> Checked<Vec<Row>> {
        let collection = given(&self.tag_collection).map(|text| library.resolve_collection(text)).transpose()?;
        let query = Query::new(given(&self.item_query).unwrap_or_default());
        let is_counted = |item: &&Item| {
            let root = library.root_of(item);
            let in_scope = match self.tag_scope {
                None | Some(TagScope::Library) => true,
                Some(TagScope::Collection) => collection.is_some_and(|found| root.collections.contains(&found.key)),
                Some(TagScope::Publications) => root.own_publication,
            };
            let at_level = self.tag_scope.is_none() || self.item_level.unwrap_or_default().admits(item);
            !item.trashed
                && in_scope
                && at_level
                && query.finds(library, item, self.item_query_mode.unwrap_or_default())
        };
        let wanted = fold(given(&self.q).unwrap_or_default());
        let is_wanted = |tag: &&String| match self.r#match {
            Some(TagMatch::StartsWith) => fold(tag).starts_with(&wanted),
            Some(TagMatch::Contains) | None => fold(tag).contains(&wanted),
        };
        let mut counts = BTreeMap::<&String, usize>::new();
        for tag in library.all_items().filter(is_counted).flat_map(|item| &item.tags).filter(is_wanted) {
            *counts.entry(tag).or_default() += 1;
        }
        let row = |(tag, count): (&String, usize)| match with_counts {
            true => (format!("{tag} — {count} items"), json!({ "tag": tag, "count": count })),
            false => (tag.clone(), json!({ "tag": tag })),
        };
        Ok(counts.into_iter().map(row).collect())
    }
}

impl Request for Browse {
    fn check(&self, _: &Setup) -> Checked {
        use Listed::{Collections, ItemFields, SavedSearches, Tags};
        self.page()?;
        let has = |text| given(text).is_some();
        let parameters: [(&str, bool, &[Listed]); 10] = [
            ("library", self.library.is_some(), &[Collections, SavedSearches, Tags]),
            ("parentRef", has(&self.parent_ref), &[Collections]),
            ("q", has(&self.q), &[Tags]),
            ("match", self.r#match.is_some(), &[Tags]),
            ("tagScope", self.tag_scope.is_some(), &[Tags]),
            ("tagCollection", has(&self.tag_collection), &[Tags]),
            ("itemLevel", self.item_level.is_some(), &[Tags]),
            ("itemQuery", has(&self.item_query), &[Tags]),
            ("itemQueryMode", self.item_query_mode.is_some(), &[Tags]),
            ("itemType", has(&self.item_type), &[ItemFields]),
        ];
        let foreign = parameters.iter().filter(|(_, is_given, kinds)| *is_given && !kinds.contains(&self.kind));
        let foreign = foreign.map(|(name, ..)| name).join(", ");
        require(foreign.is_empty(), format!("kind \"{}\" does not take {foreign}.", name_of(self.kind)))?;

        require(self.r#match.is_none() || has(&self.q), "match needs q.")?;
        require(
            (self.tag_scope == Some(TagScope::Collection)) == has(&self.tag_collection),
            "tagCollection and tagScope \"collection\" need each other.",
        )?;
        let narrows = self.item_level.is_some() || has(&self.item_query);
        require(self.tag_scope.is_some() || !narrows, "itemLevel and itemQuery need tagScope.")?;
        require(self.item_query_mode.is_none() || has(&self.item_query), "itemQueryMode needs itemQuery.")?;
        require(self.kind != ItemFields || has(&self.item_type), "kind \"itemFields\" needs itemType.")?;
        given(&self.parent_ref).map_or(Ok(()), |text| Ref::parse(text, &[Kind::Collection]).map(drop))
    }

    fn run(&self, world: &mut World) -> Answer {
        let ((offset, limit), rows) = (self.page()?, self.rows(world)?);
        let total = rows.len();
        let (texts, items): (Vec<_>, Vec<_>) = rows.into_iter().skip(offset).take(limit).unzip();
        let next = Some(offset + items.len()).filter(|&next| next < total);
        let mut lines = vec![format!("{}: {} of {total}", name_of(self.kind), items.len())];
        lines.extend(texts.iter().zip(1..).map(|(text, number)| format!("{number}. {text}")));
        lines.extend(next.map(|next| format!("More: browse again with offset {next}.")));
        let value = json!({
            "kind": self.kind, "total": total, "offset": offset, "returned": items.len(), "nextOffset": next, "items": items,
        });
        answer(lines, value)
    }
}

fn library_row(Library { id, name, .. }: &Library) -> Row {
    (format!("{name} — {id}\n   library={id}"), json!({ "library": id, "name": name }))
}

fn collection_row(library: &Library, collection: &Collection) -> Row {
    let path = library.ancestry(collection).iter().map(|step| step.name.as_str()).collect_vec();
    let link = library.id.link(Kind::Collection, &collection.key);
    let parent = collection.parent.as_ref().map(|key| library.id.link(Kind::Collection, key));
    let value =
        json!({ "ref": link, "name": collection.name, "parentRef": parent, "path": path, "depth": path.len() - 1 });
    (format!("{} — {link}", path.join(" / ")), value)
}

fn search_row(library: &Library, SavedSearch { key, name, conditions, .. }: &SavedSearch) -> Row {
    let link = library.id.link(Kind::Search, key);
    let text = format!("{name} — {} conditions — {link}", conditions.len());
    (text, json!({ "ref": link, "name": name, "conditions": conditions }))
}

fn schema_row(prefix: &str, field: &str, (name, label): (&str, &str)) -> Row {
    (format!("{prefix}{name} ({label})"), json!({ field: name, "localized": label }))
}
