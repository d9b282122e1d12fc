//! `scholarly_cite`: references from the DOI registries.

use itertools::{Either, Itertools};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::CROSSREF_FAILURE;
use super::paper::PaperId;
use crate::standins::zotero::citation::{Dialect, Markup, Style, bibtex, csl_json, ris};
use crate::standins::zotero::failure::{Answer, Failure, answer};
use crate::standins::zotero::outcome::Outcome;
use crate::standins::zotero::request::{Request, given};
use crate::standins::zotero::world::World;

#[derive(Deserialize)]
pub struct Cite {
    ids: Vec<String>,
    format: Format,
    style: Option<String>,
    locale: Option<String>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Bibtex,
    Ris,
    Csljson,
    Text,
}

impl Request for Cite {
    fn run(&self, world: &mut World) -> Answer {
        let (items, unresolved): (Vec<_>, Vec<_>) =
            self.ids.iter().take(30).partition_map(|id| match PaperId::parse(id).find(world.papers) {
                _ if world.scripted(Outcome::CrossrefDown) => Either::Right(format!("{id}: {CROSSREF_FAILURE}")),
                Some(paper) => Either::Left(paper.as_item()),
                None => Either::Right(format!("{id}: no registry has this id")),
            });
        let items = items.iter().collect_vec();
        let entries = match self.format {
            Format::Bibtex => items.iter().map(|item| bibtex(item, Dialect::Bibtex)).collect(),
            Format::Ris => items.iter().map(|item| ris(item)).collect(),
            Format::Csljson => vec![csl_json(&items)],
            Format::Text => Style::new(given(&self.style), given(&self.locale), Markup::Plain)
                .map_err(|failure| Failure::uncoded(failure.message))?
                .bibliography(&items),
        };
        let (format, resolved) = (json!(self.format), items.len());
        let (format, asked) = (format.as_str().unwrap_or_default(), resolved + unresolved.len());
        let mut lines = vec![format!("Citations from the DOI registries ({format}): {resolved} of {asked} resolved.")];
        lines.extend(entries.iter().map(|entry| format!("\n{entry}")));
        if !unresolved.is_empty() {
            lines.push(format!("\nUnresolved items:\n{}", unresolved.join("\n")));
        }
        answer(lines, json!({ "citations": entries, "issues": unresolved }))
    }
}
