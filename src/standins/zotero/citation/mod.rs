//! Items as references: in files for other programs, and in citation styles.

mod files;
mod styles;

use serde::{Deserialize, Serialize};

use self::styles::Style;
use super::failure::Checked;
use super::item::Item;

/// Each tool's schema says which of these it takes.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Citation,
    Bibliography,
    /// A bibliography without HTML.
    Text,
    Bibtex,
    Biblatex,
    Ris,
    Csljson,
}

impl Format {
    /// An entry for each item, or one for them all in CSL-JSON. The formats for files take no style.
    pub fn entries(self, items: &[&Item], style: Option<&str>, locale: Option<&str>) -> Checked<Vec<String>> {
        let style = Style::new(style, locale, self);
        Ok(match self {
            Self::Citation => style.map(|style| items.iter().map(|item| style.in_text(item)).collect())?,
            Self::Bibliography | Self::Text => style?.bibliography(items),
            Self::Bibtex | Self::Biblatex => items.iter().map(|item| files::bibtex(item, self)).collect(),
            Self::Ris => items.iter().map(|item| files::ris(item)).collect(),
            Self::Csljson => vec![files::csl_json(items)],
        })
    }
}
