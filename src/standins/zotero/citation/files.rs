//! BibTeX, BibLaTeX, RIS and CSL-JSON.

use itertools::Itertools;
use serde_json::{Value, json};

use super::Format;
use crate::standins::zotero::item::{Creator, Item, ItemType};

/// What each format calls a type of item.
struct TypeNames {
    bibtex: &'static str,
    biblatex: &'static str,
    /// The BibTeX field that holds the venue.
    venue: &'static str,
    ris: &'static str,
    csl: &'static str,
}

fn names(item_type: ItemType) -> TypeNames {
    let (bibtex, biblatex, venue, ris, csl) = match item_type {
        ItemType::JournalArticle => ("article", "article", "journal", "JOUR", "article-journal"),
        ItemType::ConferencePaper => ("inproceedings", "inproceedings", "booktitle", "CONF", "paper-conference"),
        ItemType::Book => ("book", "book", "publisher", "BOOK", "book"),
        ItemType::Report => ("techreport", "report", "institution", "RPRT", "report"),
        ItemType::Thesis => ("phdthesis", "thesis", "school", "THES", "thesis"),
        ItemType::Webpage => ("misc", "online", "publisher", "ELEC", "webpage"),
        ItemType::Preprint => ("misc", "online", "publisher", "GEN", "article"),
        _ => ("misc", "misc", "publisher", "GEN", "document"),
    };
    TypeNames { bibtex, biblatex, venue, ris, csl }
}

fn is_in_container(item: &Item) -> bool {
    matches!(item.item_type, ItemType::JournalArticle | ItemType::ConferencePaper)
}

fn citation_key(item: &Item) -> &str {
    item.citekey.as_deref().unwrap_or(&item.key)
}

pub fn bibtex(item: &Item, dialect: Format) -> String {
    let names = names(item.item_type);
    let (entry_type, venue, year) = match (dialect, names.venue) {
        (Format::Biblatex, "journal") => (names.biblatex, "journaltitle", "date"),
        (Format::Biblatex, venue) => (names.biblatex, venue, "date"),
        (_, venue) => (names.bibtex, venue, "year"),
    };
    let author = |creator: &Creator| match creator.given() {
        Some(_) => escape_tex(&creator.inverted()),
        None => format!("{{{}}}", escape_tex(creator.family())),
    };
    let verbatim = |text: &str| text.replace('{', "%7B").replace('}', "%7D");
    let fields = [
        ("title", Some(escape_tex(item.display_title()))),
        ("author", (!item.creators.is_empty()).then(|| item.creators.iter().map(author).join(" and "))),
        (venue, item.venue.as_deref().map(escape_tex)),
        (year, item.year().map(|year| year.to_string())),
        ("doi", item.doi.as_deref().map(verbatim)),
        ("url", item.url.as_deref().map(verbatim)),
    ];
    let fields = fields.into_iter().filter_map(|(name, value)| Some(format!("  {name} = {{{}}},\n", value?))).join("");
    format!("@{entry_type}{{{},\n{fields}}}", citation_key(item))
}

fn escape_tex(text: &str) -> String {
    let escape = |c: char| match c {
        '&' | '%' | '$' | '#' | '_' => format!("\\{c}"),
        // BibTeX counts a brace even after a backslash.
        '{' => "\\textbraceleft{}".to_owned(),
        '}' => "\\textbraceright{}".to_owned(),
        '\\' => "\\textbackslash{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        other => other.to_string(),
    };
    text.chars().map(escape).collect()
}

pub fn ris(item: &Item) -> String {
    let head = [("TY", Some(names(item.item_type).ris.to_owned())), ("TI", Some(item.display_title().to_owned()))];
    let authors = item.creators.iter().map(|creator| ("AU", Some(creator.inverted())));
    let tail = [
        (if is_in_container(item) { "T2" } else { "PB" }, item.venue.clone()),
        ("PY", item.year().map(|year| year.to_string())),
        ("DO", item.doi.clone()),
        ("UR", item.url.clone()),
        ("ER", Some(String::new())),
    ];
    let line = |(tag, value): (&str, Option<String>)| Some(format!("{tag}  - {}", value?.replace(['\r', '\n'], " ")));
    head.into_iter().chain(authors).chain(tail).filter_map(line).join("\n")
}

pub fn csl_json(items: &[&Item]) -> String {
    let author = |creator: &Creator| match creator.given() {
        Some(given) => json!({ "family": creator.family(), "given": given }),
        None => json!({ "literal": creator.family() }),
    };
    let entry = |item: &&Item| {
        let fields = [
            ("id", Some(json!(citation_key(item)))),
            ("type", Some(json!(names(item.item_type).csl))),
            ("title", Some(json!(item.display_title()))),
            (if is_in_container(item) { "container-title" } else { "publisher" }, item.venue.clone().map(Value::from)),
            ("DOI", item.doi.clone().map(Value::from)),
            ("URL", item.url.clone().map(Value::from)),
            ("author", (!item.creators.is_empty()).then(|| item.creators.iter().map(author).collect())),
            ("issued", item.year().map(|year| json!({ "date-parts": [[year]] }))),
        ];
        let fields = fields.into_iter().filter_map(|(name, value)| Some(format!("    \"{name}\": {}", value?)));
        format!("  {{\n{}\n  }}", fields.format(",\n"))
    };
    format!("[\n{}\n]", items.iter().map(entry).join(",\n"))
}
