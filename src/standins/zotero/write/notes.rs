//! Creating and rewriting notes.

use pulldown_cmark::{Event, Parser, TagEnd};
use serde::Deserialize;
use serde_json::json;

use super::receipt::{Created, create, link, receipt};
use super::{check_collections, check_list, check_text, collection_keys, tidy_tags};
use crate::standins::zotero::failure::{Answer, Checked, labelled, require};
use crate::standins::zotero::item::{Item, ItemType};
use crate::standins::zotero::refs::{Kind, Ref};
use crate::standins::zotero::request::{Request, given};
use crate::standins::zotero::world::{Setup, World};
use crate::standins::{merged, units};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CreateNote {
    markdown: String,
    parent_item: Option<String>,
    collections: Vec<String>,
    tags: Vec<String>,
    source_refs: Vec<String>,
}

impl CreateNote {
    fn parent(&self) -> Checked<Option<&str>> {
        given(&self.parent_item).map(|text| Ref::target(text, Kind::Item)).transpose()
    }
}

impl Request for CreateNote {
    fn check(&self, setup: &Setup) -> Checked {
        check_body(&self.markdown, setup)?;
        require(self.parent()?.is_none() || self.collections.is_empty(), "A child note takes no collections.")?;
        check_collections("collections", &self.collections)?;
        check_list("tags", &self.tags)?;
        check_list("sourceRefs", &self.source_refs)?;
        let kinds = [Kind::Item, Kind::Attachment, Kind::Annotation];
        self.source_refs.iter().try_for_each(|text| Ref::parse(text, &kinds).map(drop))
    }

    fn run(&self, world: &mut World) -> Answer {
        let (library, parent) = (world.writable()?, self.parent()?);
        if let Some(key) = parent {
            require(
                library.item(key)?.item_type.is_work(),
                "A note, attachment or annotation cannot have a child note.",
            )?;
        }
        let (keys, tags) = (collection_keys(library, &self.collections)?, tidy_tags(&self.tags));
        let collections = library.collection_links(&keys);
        let note = Item {
            item_type: ItemType::Note,
            parent: parent.map(str::to_owned),
            text: plain_text(&self.markdown),
            markdown: Some(self.markdown.clone()),
            tags: tags.clone(),
            collections: keys,
            sources: self.source_refs.clone(),
            ..Item::default()
        };
        let made = match create(world, |library| Ok(Created::item(library, note)))? {
            Ok(made) => made,
            Err(doubt) => return doubt.answer("note"),
        };
        let parent = parent.map(|key| link(Kind::Item, key));
        let lines = [
            Some(format!("Created note {} (version {}).", made.link, made.version)),
            parent.as_ref().map(|parent| format!("Parent: {parent}")),
            labelled("Collections", &collections),
            labelled("Tags", &tags),
            labelled("Sources", &self.source_refs),
        ];
        let value =
            json!({ "parentItem": parent, "collections": collections, "tags": tags, "sourceRefs": self.source_refs });
        receipt(&world.personal, lines.into_iter().flatten(), merged([made.value(), value]))
    }
}

#[derive(Deserialize)]
pub struct UpdateNote {
    r#ref: String,
    markdown: String,
}

impl Request for UpdateNote {
    fn check(&self, setup: &Setup) -> Checked {
        Ref::target(&self.r#ref, Kind::Item)?;
        check_body(&self.markdown, setup)
    }

    fn run(&self, world: &mut World) -> Answer {
        let (library, key) = (world.writable()?, Ref::target(&self.r#ref, Kind::Item)?);
        require(library.item(key)?.item_type == ItemType::Note, "That item is not a note.")?;
        let version = library.edit(key, |note| {
            note.text = plain_text(&self.markdown);
            note.markdown = Some(self.markdown.clone());
        })?;
        let link = link(Kind::Item, key);
        receipt(
            library,
            [format!("Updated note {link} (version {version}).")],
            json!({ "ref": link, "version": version }),
        )
    }
}

fn check_body(markdown: &str, setup: &Setup) -> Checked {
    check_text("markdown", markdown)?;
    let (length, limit) = (units(markdown), setup.note_max_chars);
    require(length <= limit, format!("The note has {length} characters, and the limit (writeNoteMaxChars) is {limit}."))
}

/// A note as the read tools give it back.
fn plain_text(markdown: &str) -> String {
    let mut text = String::new();
    for event in Parser::new(markdown) {
        match event {
            Event::Text(part) | Event::Code(part) | Event::Html(part) | Event::InlineHtml(part) => text += &part,
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item)
                if !text.ends_with('\n') =>
            {
                text.push('\n');
            }
            _ => {}
        }
    }
    text.trim().to_owned()
}
