//! A paper in the index, and the ids that name one.

use indexmap::IndexMap;
use serde::Deserialize;

use super::item::{Creator, Item, ItemType};
use crate::text::fold;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Paper {
    pub title: String,
    pub authors: Vec<String>,
    pub year: u32,
    pub venue: String,
    pub doi: String,
    pub arxiv: Option<String>,
    pub pmid: Option<String>,
    pub pmcid: Option<String>,
    pub categories: Vec<String>,
    pub cited: u32,
    pub retracted: bool,
    #[serde(rename = "abstract")]
    pub summary: String,
    /// DOIs.
    pub references: Vec<String>,
    /// The open full text, by heading.
    pub sections: IndexMap<String, String>,
}

impl Paper {
    pub fn is_open(&self) -> bool {
        !self.sections.is_empty()
    }

    pub fn url(&self) -> String {
        format!("https://doi.org/{}", self.doi)
    }

    pub fn first_author(&self) -> Creator {
        Creator::from_full_name(self.authors.first().map_or("", String::as_str))
    }

    pub fn as_item(&self) -> Item {
        Item {
            key: format!("{}_{}", self.first_author().family(), self.year),
            item_type: ItemType::JournalArticle,
            title: Some(self.title.clone()),
            creators: self.authors.iter().map(|name| Creator::from_full_name(name)).collect(),
            date: Some(self.year.to_string()),
            venue: Some(self.venue.clone()),
            doi: Some(self.doi.clone()),
            ..Item::default()
        }
    }
}

/// In lower case, without a prefix.
pub enum PaperId {
    Doi(String),
    Arxiv(String),
    Pubmed(String),
    Url,
    Title(String),
}

impl PaperId {
    pub fn parse(text: &str) -> Self {
        let text = fold(text.trim());
        let address = text.trim_start_matches("https://").trim_start_matches("http://");
        let prefixes =
            ["doi:", "doi.org/", "dx.doi.org/", "arxiv:", "arxiv.org/abs/", "arxiv.org/pdf/", "pmid:", "pmcid:"];
        let bare = prefixes.iter().find_map(|prefix| address.strip_prefix(prefix)).unwrap_or(address).trim();
        let is_number = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
        let unversioned = bare.trim_end_matches(".pdf").split('v').next().unwrap_or_default();
        if bare.starts_with("10.") && bare.contains('/') {
            Self::Doi(bare.to_owned())
        } else if unversioned.split_once('.').is_some_and(|(month, serial)| is_number(month) && is_number(serial)) {
            Self::Arxiv(unversioned.to_owned())
        } else if is_number(bare.trim_start_matches("pmc")) {
            Self::Pubmed(bare.to_owned())
        } else if address.len() < text.len() {
            Self::Url
        } else {
            Self::Title(text)
        }
    }

    /// The first DOI in a running text.
    pub fn doi_in(text: &str) -> Option<String> {
        let text = fold(text);
        let candidates = text.match_indices("10.").filter_map(|(start, _)| {
            let doi = text[start..].split(|c: char| !c.is_ascii_graphic()).next()?;
            Some(doi.trim_end_matches(|c: char| c.is_ascii_punctuation()))
        });
        let has_registrant = |doi: &&str| {
            doi.split_once('/').is_some_and(|(prefix, _)| prefix.bytes().all(|b| b.is_ascii_digit() || b == b'.'))
        };
        candidates.into_iter().find(has_registrant).map(str::to_owned)
    }

    /// A title names no paper here: only a search finds one by it.
    pub fn find<'a>(&self, papers: &'a [Paper]) -> Option<&'a Paper> {
        papers.iter().find(|paper| match self {
            Self::Doi(doi) => paper.doi == *doi,
            Self::Arxiv(id) => paper.arxiv.as_ref() == Some(id),
            Self::Pubmed(id) => paper.pmid.iter().chain(&paper.pmcid).any(|own| own.eq_ignore_ascii_case(id)),
            Self::Url | Self::Title(_) => false,
        })
    }
}
