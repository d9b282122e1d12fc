//! `zotero://user/0/item/KEY`: how the plugin names an object.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::failure::{Checked, Code, require};

/// The id of the one database that there is.
pub const SERVER: &str = "srv1";

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "LibraryArgument", into = "LibraryArgument")]
pub enum LibraryId {
    #[default]
    Personal,
    Group(u64),
}

#[derive(Deserialize, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum LibraryArgument {
    User { id: u64 },
    Group { id: u64 },
}

impl TryFrom<LibraryArgument> for LibraryId {
    type Error = &'static str;

    fn try_from(argument: LibraryArgument) -> Result<Self, Self::Error> {
        match argument {
            LibraryArgument::User { id: 0 } => Ok(Self::Personal),
            LibraryArgument::User { .. } => Err("the personal library's id is 0."),
            LibraryArgument::Group { id: 0 } => Err("a group's id is a positive integer."),
            LibraryArgument::Group { id } => Ok(Self::Group(id)),
        }
    }
}

impl From<LibraryId> for LibraryArgument {
    fn from(library: LibraryId) -> Self {
        match library {
            LibraryId::Personal => Self::User { id: 0 },
            LibraryId::Group(id) => Self::Group { id },
        }
    }
}

impl fmt::Display for LibraryId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Personal => f.write_str("user/0"),
            Self::Group(id) => write!(f, "group/{id}"),
        }
    }
}

impl LibraryId {
    pub fn link(self, kind: Kind, key: &str) -> String {
        format!("zotero://{self}/{}/{key}?server={SERVER}", kind.name())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Item,
    Attachment,
    Annotation,
    Collection,
    Search,
}

impl Kind {
    const ALL: [Self; 5] = [Self::Item, Self::Attachment, Self::Annotation, Self::Collection, Self::Search];

    pub fn name(self) -> &'static str {
        match self {
            Self::Item => "item",
            Self::Attachment => "attachment",
            Self::Annotation => "annotation",
            Self::Collection => "collection",
            Self::Search => "search",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Ref<'a> {
    pub library: LibraryId,
    pub kind: Kind,
    pub key: &'a str,
}

impl<'a> Ref<'a> {
    /// Whether an argument that may be a ref or a name is meant as a ref.
    pub fn is_meant(text: &str) -> bool {
        text.trim().starts_with("zotero://")
    }

    pub fn parse(text: &'a str, allowed: &[Kind]) -> Checked<Self> {
        let expected = || allowed.iter().map(|kind| kind.name()).join(" or ");
        let Some((parsed, server)) = Self::split(text.trim()) else {
            return Err(Code::InvalidRef.saying(format!(
                "\"{text}\" is not a valid Zotero ref. Expected zotero://user/0/{}/KEY or the same under group/ID, \
                 where KEY is 8 characters of A-Z and 0-9.",
                allowed.first().unwrap_or(&Kind::Item).name()
            )));
        };
        if !allowed.contains(&parsed.kind) {
            let message = format!("This takes a ref of kind {}, not {}.", expected(), parsed.kind.name());
            return Err(Code::InvalidRef.saying(message));
        }
        server.map_or(Ok(()), same_server)?;
        Ok(parsed)
    }

    /// The key of something that is to be written.
    pub fn target(text: &'a str, kind: Kind) -> Checked<&'a str> {
        let parsed = Self::parse(text, &[kind])?;
        let message = "Group libraries are read-only here: writes take only the personal library (user/0).";
        require(parsed.library == LibraryId::Personal, message)?;
        Ok(parsed.key)
    }

    fn split(text: &'a str) -> Option<(Self, Option<&'a str>)> {
        let (path, server) = text.split_once("?server=").map_or((text, None), |(path, server)| (path, Some(server)));
        let (owner, id, kind, key) = path.strip_prefix("zotero://")?.split('/').collect_tuple()?;
        let library = match (owner, id) {
            ("user", "0") => LibraryId::Personal,
            ("group", id) if !id.starts_with(['0', '+']) => LibraryId::Group(id.parse().ok()?),
            _ => return None,
        };
        let kind = Kind::ALL.into_iter().find(|known| known.name() == kind)?;
        let is_key = key.len() == 8 && key.bytes().all(|b| b.is_ascii_uppercase() || b.is_ascii_digit());
        let is_instance = |id: &str| {
            (1..=64).contains(&id.len()) && id.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-".contains(&b))
        };
        (is_key && server.is_none_or(is_instance)).then_some((Self { library, kind, key }, server))
    }
}

pub fn same_server(server: &str) -> Checked {
    if server == SERVER {
        return Ok(());
    }
    Err(Code::ServerMismatch.saying(format!("That belongs to the Zotero database \"{server}\", and this is {SERVER}.")))
}
