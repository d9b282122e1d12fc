//! Rough likenesses of the common citation styles.

use itertools::Itertools;

use super::Format;
use crate::standins::zotero::failure::{Checked, Code, require};
use crate::standins::zotero::item::{Creator, Item, ItemType};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Apa,
    AuthorDate,
    AuthorOnly,
    Numeric,
    GbAuthorDate,
    GbNumeric,
}

const STYLES: [(&str, Family); 13] = [
    ("apa", Family::Apa),
    ("chicago-author-date", Family::AuthorDate),
    ("ieee", Family::Numeric),
    ("china-national-standard-gb-t-7714-2015-author-date", Family::GbAuthorDate),
    ("china-national-standard-gb-t-7714-2015-numeric", Family::GbNumeric),
    ("apa-6th-edition", Family::Apa),
    ("harvard-cite-them-right", Family::AuthorDate),
    ("elsevier-harvard", Family::AuthorDate),
    ("modern-language-association", Family::AuthorOnly),
    ("vancouver", Family::Numeric),
    ("nature", Family::Numeric),
    ("chinese-gb7714-2005-author-date", Family::GbAuthorDate),
    ("chinese-gb7714-2005-numeric", Family::GbNumeric),
];

pub struct Style {
    family: Family,
    chinese: bool,
    format: Format,
}

impl Style {
    /// An unknown style is an error: nothing falls back on the default.
    pub fn new(id: Option<&str>, locale: Option<&str>, format: Format) -> Checked<Self> {
        let (id, locale) = (id.unwrap_or("apa"), locale.unwrap_or("en-US"));
        let name = id.trim_start_matches("http://www.zotero.org/styles/");
        let Some((_, family)) = STYLES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
            let some = STYLES.iter().take(5).map(|(known, _)| known).join(", ");
            return Err(Code::InvalidArgument.saying(format!("Zotero has no style \"{id}\". Styles include {some}.")));
        };
        let is_locale = locale.split('-').all(|part| (2..=4).contains(&part.len()) && part.is_ascii());
        require(is_locale, format!("\"{locale}\" is not a locale such as en-US or zh-CN."))?;
        Ok(Self { family: *family, chinese: locale.starts_with("zh"), format })
    }

    pub fn in_text(&self, item: &Item) -> String {
        let (and, others) = match (self.family, self.chinese) {
            (Family::Apa, chinese) => (" & ", if chinese { "等" } else { " et al." }),
            (_, true) => ("和", "等"),
            (_, false) => (" and ", " et al."),
        };
        let who = match item.creators.as_slice() {
            [] => item.display_title().to_owned(),
            [only] => only.family().to_owned(),
            [first, second] => format!("{}{and}{}", first.family(), second.family()),
            [first, ..] => format!("{}{others}", first.family()),
        };
        self.escape(&match self.family {
            Family::Apa | Family::GbAuthorDate => format!("({who}, {})", self.year(item)),
            Family::AuthorDate => format!("({who} {})", self.year(item)),
            Family::AuthorOnly => format!("({who})"),
            // Each citation is rendered on its own.
            Family::Numeric | Family::GbNumeric => "[1]".to_owned(),
        })
    }

    /// The entries of a bibliography, in the style's order.
    pub fn bibliography(&self, items: &[&Item]) -> Vec<String> {
        let entries = items.iter().map(|item| self.entry(item));
        match self.family {
            Family::Numeric | Family::GbNumeric => {
                entries.zip(1..).map(|(entry, n)| format!("[{n}] {entry}")).collect()
            }
            _ => entries.sorted().collect(),
        }
    }

    fn entry(&self, item: &Item) -> String {
        let (year, title) = (self.year(item), self.escape(item.display_title()));
        let authors = Some(self.escape(&self.authors(&item.creators))).filter(|authors| !authors.is_empty());
        let venue = item.venue.as_deref().map(|venue| self.escape(venue));
        let coded_title = format!("{title}[{}]", gb_type_code(item.item_type));
        let parts = match self.family {
            Family::Apa => [authors, Some(format!("({year})")), Some(title), venue],
            Family::AuthorDate => [authors, Some(year), Some(title), venue],
            Family::AuthorOnly | Family::Numeric => [authors, Some(title), venue, Some(year)],
            Family::GbAuthorDate => [authors, Some(year), Some(coded_title), venue],
            Family::GbNumeric => [authors, Some(coded_title), venue, Some(year)],
        };
        let link = item.doi.as_ref().map(|doi| format!("https://doi.org/{doi}")).or_else(|| item.url.clone());
        let sentences = parts.into_iter().flatten().map(|part| format!("{}.", part.trim_end_matches('.')));
        sentences.chain(link.map(|link| self.escape(&link))).join(" ")
    }

    fn authors(&self, creators: &[Creator]) -> String {
        let abbreviated = |creator: &Creator| match creator.given().and_then(|given| given.chars().next()) {
            Some(initial) => format!("{}, {initial}.", creator.family()),
            None => creator.family().to_owned(),
        };
        match (self.family, creators) {
            (Family::Apa, [rest @ .., last]) if !rest.is_empty() => {
                format!("{}, & {}", rest.iter().map(abbreviated).join(", "), abbreviated(last))
            }
            (Family::Apa, _) => creators.iter().map(abbreviated).join(""),
            _ => creators.iter().map(Creator::full).join(", "),
        }
    }

    fn year(&self, item: &Item) -> String {
        item.year().map_or_else(|| if self.chinese { "不详" } else { "n.d." }.to_owned(), |year| year.to_string())
    }

    fn escape(&self, text: &str) -> String {
        match self.format {
            Format::Text => text.to_owned(),
            _ => text.replace('&', "&#38;").replace('<', "&#60;").replace('>', "&#62;"),
        }
    }
}

fn gb_type_code(item_type: ItemType) -> &'static str {
    match item_type {
        ItemType::JournalArticle => "J",
        ItemType::ConferencePaper => "C",
        ItemType::Book => "M",
        ItemType::Report => "R",
        ItemType::Thesis => "D",
        ItemType::Webpage | ItemType::Preprint => "EB/OL",
        _ => "Z",
    }
}
