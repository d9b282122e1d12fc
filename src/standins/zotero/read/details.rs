//! `zotero_get`, `zotero_children` and `zotero_attachment`: one item, and what hangs under it.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::standins::merged;
use crate::standins::zotero::failure::{Answer, Checked, Code, answer, cut, labelled, require};
use crate::standins::zotero::item::{CONTENT_TYPE, Creator, Item, ItemType};
use crate::standins::zotero::library::Library;
use crate::standins::zotero::refs::{Kind, Ref, SERVER};
use crate::standins::zotero::request::Request;
use crate::standins::zotero::world::{Setup, World};

const ABSTRACT_CHARS: usize = 3_000;
const NOTE_CHARS: usize = 30_000;
const ITEM_OR_ATTACHMENT: &[Kind] = &[Kind::Item, Kind::Attachment];

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum ChildSet {
    Notes,
    Attachments,
    Annotations,
}

/// The children of one type, as far as they are returned.
struct Listing<'a> {
    label: &'static str,
    total: usize,
    shown: Vec<&'a Item>,
}

impl<'a> Listing<'a> {
    fn of(library: &'a Library, item: &'a Item, wanted: impl Fn(ChildSet) -> bool) -> Vec<Self> {
        let sets = [
            (ChildSet::Notes, "Notes", ItemType::Note, 50),
            (ChildSet::Attachments, "Attachments", ItemType::Attachment, 50),
            (ChildSet::Annotations, "Annotations", ItemType::Annotation, 100),
        ];
        let list = |(_, label, item_type, most)| {
            let all = library.descendants_of_type(item, item_type);
            Self { label, total: all.len(), shown: all.into_iter().take(most).collect() }
        };
        sets.into_iter().filter(|(set, ..)| wanted(*set)).map(list).collect()
    }

    fn count(&self) -> String {
        format!("{} of {}", self.shown.len(), self.total)
    }

    fn field(&self, library: &Library) -> (String, Value) {
        let items = self.shown.iter().map(|child| child_value(library, child)).collect_vec();
        (self.label.to_lowercase(), json!({ "total": self.total, "returned": items.len(), "items": items }))
    }
}

fn child_value(library: &Library, child: &Item) -> Value {
    let own = match child.item_type {
        ItemType::Attachment => json!({ "title": child.title, "contentType": CONTENT_TYPE }),
        ItemType::Annotation => {
            json!({ "type": "highlight", "text": child.text, "comment": child.comment, "pageLabel": child.page })
        }
        _ => json!({ "text": child.text, "truncated": false }),
    };
    merged([json!({ "ref": library.link(child), "parentRef": library.parent_link(child) }), own])
}

#[derive(Deserialize)]
pub struct Get {
    r#ref: String,
    #[serde(default)]
    include: Vec<ChildSet>,
    #[serde(default)]
    fields: Fields,
}

#[derive(Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Fields {
    #[default]
    Standard,
    All,
}

impl Request for Get {
    fn check(&self, _: &Setup) -> Checked {
        Ref::parse(&self.r#ref, &[Kind::Item]).map(drop)
    }

    fn run(&self, world: &mut World) -> Answer {
        let (library, item) = world.item(&self.r#ref, &[Kind::Item])?;
        let link = library.id.link(Kind::Item, &item.key);
        let creators = item.creators.iter().map(Creator::full).collect_vec();
        let doi = item.doi.as_ref().map(|doi| format!("DOI: {doi}"));
        let source = [&item.venue, &item.date, &doi].into_iter().flatten().join(" · ");
        let summary = item.summary.as_deref().map(|summary| cut(summary, ABSTRACT_CHARS));
        let body = (item.item_type == ItemType::Note).then(|| cut(&item.text, NOTE_CHARS));
        let citekey = item.citekey.as_ref().filter(|_| self.fields == Fields::All);
        let total = library.children(item).count();
        let listings = Listing::of(library, item, |set| self.include.contains(&set));
        let counts = listings.iter().map(|set| format!("{} {}", set.count(), set.label.to_lowercase())).join("; ");
        let best = library.best_attachment(item).map(|attachment| library.link(attachment));
        let names = library.collection_names(item);
        let mark = |truncated| if truncated { " (truncated)" } else { "" };

        let lines = [
            Some(format!("{link} — {}", item.headline())),
            (!creators.is_empty()).then(|| format!("Creators: {}", creators.join("; "))),
            (!source.is_empty()).then_some(source),
            item.url.as_ref().map(|url| format!("URL: {url}")),
            labelled("Tags", &item.tags),
            labelled("Collections", &names),
            summary.map(|(text, truncated)| format!("Abstract{}: {text}", mark(truncated))),
            item.extra.as_ref().map(|extra| format!("Extra: {extra}")),
            body.map(|(text, truncated)| format!("Note{}:\n{text}", mark(truncated))),
            labelled("Relations", &item.sources),
            citekey.map(|key| format!("Additional fields: citationKey: {key}")),
            Some(format!("Children: {total} total{}", if counts.is_empty() { counts } else { format!(" ({counts})") })),
            best.as_ref().map(|best| format!("Best attachment: {best} ({CONTENT_TYPE})")),
        ];
        let collections = library.collection_links(&item.collections).into_iter().zip(names);
        let value = json!({
            "ref": link,
            "itemType": item.item_type.name(),
            "title": item.display_title(),
            "creators": creators,
            "date": item.date,
            "year": item.year(),
            "venue": item.venue,
            "doi": item.doi,
            "url": item.url,
            "extra": item.extra,
            "tags": item.tags,
            "collections": collections.map(|(link, name)| json!({ "ref": link, "name": name })).collect_vec(),
            "abstract": summary.map(|(text, _)| text),
            "abstractTruncated": summary.is_some_and(|(_, truncated)| truncated),
            "noteBody": body.map(|(text, truncated)| json!({ "text": text, "truncated": truncated })),
            "extraFields": citekey.map(|key| json!({ "citationKey": key })),
            "children": { "total": total },
            "bestAttachment": best.map(|best| json!({ "ref": best, "contentType": CONTENT_TYPE })),
            "version": item.version,
            "serverId": SERVER,
        });
        answer(lines.into_iter().flatten(), merged([value, listings.iter().map(|set| set.field(library)).collect()]))
    }
}

#[derive(Deserialize)]
pub struct Children {
    r#ref: String,
    include: Option<Vec<ChildSet>>,
}

impl Request for Children {
    fn check(&self, _: &Setup) -> Checked {
        Ref::parse(&self.r#ref, ITEM_OR_ATTACHMENT)?;
        require(self.include.as_ref().is_none_or(|sets| !sets.is_empty()), "include must not be empty.")
    }

    fn run(&self, world: &mut World) -> Answer {
        let (library, item) = world.item(&self.r#ref, ITEM_OR_ATTACHMENT)?;
        let listings = Listing::of(library, item, |set| self.include.as_ref().is_none_or(|sets| sets.contains(&set)));
        let mut lines = vec![format!("{} ({})", library.link(item), item.item_type)];
        for listing in &listings {
            lines.push(format!("{}: {}", listing.label, listing.count()));
            lines.extend(listing.shown.iter().map(|child| match (child.item_type, &child.page) {
                (ItemType::Attachment, _) => {
                    format!("  - {}: {} ({CONTENT_TYPE})", library.link(child), child.display_title())
                }
                (_, Some(page)) => format!("  - {} (page {page}): {}", library.link(child), child.text),
                (_, None) => format!("  - {}: {}", library.link(child), child.text),
            }));
        }
        let value = json!({ "ref": library.link(item), "itemType": item.item_type.name(), "serverId": SERVER });
        answer(lines, merged([value, listings.iter().map(|set| set.field(library)).collect()]))
    }
}

#[derive(Deserialize)]
pub struct Attachment {
    r#ref: String,
}

impl Request for Attachment {
    fn check(&self, _: &Setup) -> Checked {
        Ref::parse(&self.r#ref, ITEM_OR_ATTACHMENT).map(drop)
    }

    fn run(&self, world: &mut World) -> Answer {
        let (library, item) = world.item(&self.r#ref, ITEM_OR_ATTACHMENT)?;
        let file = if item.item_type == ItemType::Attachment { Some(item) } else { library.best_attachment(item) };
        let file = file.ok_or_else(|| Code::NoAttachment.saying("This item has no attachment."))?;
        let (link, title) = (library.link(file), file.display_title());
        let place = file.path.as_deref().or(file.url.as_deref()).unwrap_or_default();
        let mut lines = vec![format!("{title} ({link}) {CONTENT_TYPE} → {place}")];
        let location = if file.path.is_some() {
            lines.push(
                "File environment: the path is on the machine that runs Zotero; a sandbox may not see it.".into(),
            );
            json!({ "kind": "file", "path": place })
        } else {
            json!({ "kind": "url", "url": place })
        };
        answer(lines, merged([location, json!({ "ref": link, "title": title, "contentType": CONTENT_TYPE })]))
    }
}
