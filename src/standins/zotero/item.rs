//! An item of a library: a work, or a note, attachment or annotation under one.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::refs::Kind;

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ItemType {
    Webpage,
    JournalArticle,
    Book,
    ConferencePaper,
    Report,
    Thesis,
    #[default]
    Document,
    Preprint,
    Note,
    Attachment,
    Annotation,
}

impl ItemType {
    /// The types that can be created.
    pub const WORKS: [Self; 8] = [
        Self::Webpage,
        Self::JournalArticle,
        Self::Book,
        Self::ConferencePaper,
        Self::Report,
        Self::Thesis,
        Self::Document,
        Self::Preprint,
    ];

    pub fn work_named(name: &str) -> Option<Self> {
        Self::WORKS.into_iter().find(|work| work.name() == name)
    }

    pub fn name(self) -> &'static str {
        self.names().0
    }

    pub fn label(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Webpage => ("webpage", "Web Page"),
            Self::JournalArticle => ("journalArticle", "Journal Article"),
            Self::Book => ("book", "Book"),
            Self::ConferencePaper => ("conferencePaper", "Conference Paper"),
            Self::Report => ("report", "Report"),
            Self::Thesis => ("thesis", "Thesis"),
            Self::Document => ("document", "Document"),
            Self::Preprint => ("preprint", "Preprint"),
            Self::Note => ("note", "Note"),
            Self::Attachment => ("attachment", "Attachment"),
            Self::Annotation => ("annotation", "Annotation"),
        }
    }

    pub fn is_work(self) -> bool {
        Self::WORKS.contains(&self)
    }

    pub fn has(self, field: Field) -> bool {
        match field {
            Field::PublicationTitle => self == Self::JournalArticle,
            Field::Doi => matches!(self, Self::JournalArticle | Self::ConferencePaper | Self::Preprint),
            Field::Title | Field::Url => self.is_work() || self == Self::Attachment,
            Field::AbstractNote | Field::Date | Field::Extra => self.is_work(),
        }
    }

    pub fn ref_kind(self) -> Kind {
        match self {
            Self::Attachment => Kind::Attachment,
            Self::Annotation => Kind::Annotation,
            _ => Kind::Item,
        }
    }
}

impl fmt::Display for ItemType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The fields that a write can set, in the order of their names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Field {
    AbstractNote,
    Date,
    Doi,
    Extra,
    PublicationTitle,
    Title,
    Url,
}

impl Field {
    pub const ALL: [Self; 7] =
        [Self::Title, Self::AbstractNote, Self::PublicationTitle, Self::Date, Self::Doi, Self::Url, Self::Extra];

    /// Its name in arguments, and its label in Zotero.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::AbstractNote => ("abstractNote", "Abstract"),
            Self::Date => ("date", "Date"),
            Self::Doi => ("doi", "DOI"),
            Self::Extra => ("extra", "Extra"),
            Self::PublicationTitle => ("publicationTitle", "Publication"),
            Self::Title => ("title", "Title"),
            Self::Url => ("url", "URL"),
        }
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Creator {
    pub name: String,
    pub first_name: String,
    pub last_name: String,
}

impl Creator {
    /// The last word is taken for the family name.
    pub fn from_full_name(name: &str) -> Self {
        match (name.trim().split_once(", "), name.trim().rsplit_once(' ')) {
            (Some((last, first)), _) | (None, Some((first, last))) => {
                Self { first_name: first.to_owned(), last_name: last.to_owned(), ..Self::default() }
            }
            (None, None) => Self { name: name.trim().to_owned(), ..Self::default() },
        }
    }

    pub fn family(&self) -> &str {
        [&self.last_name, &self.name, &self.first_name]
            .into_iter()
            .find(|name| !name.is_empty())
            .map_or("", |name| name)
    }

    /// None for a name in one piece.
    pub fn given(&self) -> Option<&str> {
        (!self.first_name.is_empty() && !self.last_name.is_empty()).then_some(&self.first_name)
    }

    pub fn full(&self) -> String {
        self.given().map_or_else(|| self.family().to_owned(), |given| format!("{given} {}", self.family()))
    }

    /// `Family, Given`.
    pub fn inverted(&self) -> String {
        self.given().map_or_else(|| self.family().to_owned(), |given| format!("{}, {given}", self.family()))
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Item {
    pub key: String,
    #[serde(rename = "type")]
    pub item_type: ItemType,
    pub title: Option<String>,
    pub creators: Vec<Creator>,
    pub date: Option<String>,
    /// The journal, the proceedings or the publisher.
    pub venue: Option<String>,
    pub doi: Option<String>,
    pub url: Option<String>,
    #[serde(rename = "abstract")]
    pub summary: Option<String>,
    pub extra: Option<String>,
    pub citekey: Option<String>,
    pub tags: Vec<String>,
    /// Keys.
    pub collections: Vec<String>,
    pub own_publication: bool,
    pub trashed: bool,
    /// A note's body as plain text, or what an annotation highlights.
    pub text: String,
    pub comment: Option<String>,
    pub page: Option<String>,
    pub path: Option<String>,
    pub pages: usize,
    pub fulltext: Vec<String>,
    /// Only in the data file: a library keeps its items flat.
    pub children: Vec<Item>,
    #[serde(skip)]
    pub parent: Option<String>,
    /// What a note was written from, if a tool wrote it.
    #[serde(skip)]
    pub markdown: Option<String>,
    #[serde(skip)]
    pub sources: Vec<String>,
    #[serde(skip)]
    pub version: u64,
    /// The library's version when the item was added.
    #[serde(skip)]
    pub added: u64,
}

/// Every attachment here is a PDF.
pub const CONTENT_TYPE: &str = "application/pdf";

impl Item {
    /// A note goes by its first line.
    pub fn display_title(&self) -> &str {
        self.title.as_deref().or_else(|| self.text.lines().next()).unwrap_or("(untitled)")
    }

    pub fn year(&self) -> Option<u32> {
        self.date.as_deref().and_then(|date| years_in(date).next())
    }

    pub fn creator_summary(&self) -> Option<String> {
        match self.creators.as_slice() {
            [] => None,
            [only] => Some(only.family().to_owned()),
            [first, second] => Some(format!("{} and {}", first.family(), second.family())),
            [first, ..] => Some(format!("{} et al.", first.family())),
        }
    }

    /// `Title (2021) [journalArticle]`.
    pub fn headline(&self) -> String {
        let year = self.year().map(|year| format!(" ({year})")).unwrap_or_default();
        format!("{}{year} [{}]", self.display_title(), self.item_type)
    }

    pub fn set(&mut self, field: Field, value: &str) {
        let slot = match field {
            Field::AbstractNote => &mut self.summary,
            Field::Date => &mut self.date,
            Field::Doi => &mut self.doi,
            Field::Extra => &mut self.extra,
            Field::PublicationTitle => &mut self.venue,
            Field::Title => &mut self.title,
            Field::Url => &mut self.url,
        };
        *slot = Some(value.trim().to_owned());
    }

    /// What state checks see.
    pub fn object(&self) -> Value {
        let mut object = json!({
            "type": if self.item_type.is_work() { "item" } else { self.item_type.name() },
            "key": self.key,
            "title": self.display_title(),
            "tags": self.tags,
            "collections": self.collections,
            "trashed": self.trashed,
        });
        if self.item_type.is_work() {
            object["itemType"] = self.item_type.name().into();
            object["creators"] = self.creators.iter().map(Creator::full).collect();
        }
        let text = Some(&self.text).filter(|text| !text.is_empty());
        let optional = [
            ("parent", self.parent.as_ref()),
            ("date", self.date.as_ref()),
            ("venue", self.venue.as_ref()),
            ("doi", self.doi.as_ref()),
            ("url", self.url.as_ref()),
            ("abstract", self.summary.as_ref()),
            ("extra", self.extra.as_ref()),
            ("text", text),
            ("markdown", self.markdown.as_ref()),
        ];
        for (name, value) in optional {
            if let Some(value) = value {
                object[name] = value.as_str().into();
            }
        }
        object
    }
}

/// The numbers of four digits in a text.
pub fn years_in(text: &str) -> impl Iterator<Item = u32> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|digits| digits.len() == 4).filter_map(|year| year.parse().ok())
}

/// One condition of a saved search.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub struct Condition {
    pub condition: String,
    pub operator: String,
    pub value: String,
}
