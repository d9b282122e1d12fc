//! `scholarly_cite`: references from the DOI registries.

use itertools::{Either, Itertools};
use serde::Deserialize;
use serde_json::json;

use super::CROSSREF_FAILURE;
use crate::standins::name_of;
use crate::standins::zotero::citation::Format;
use crate::standins::zotero::failure::{Answer, Failure, answer};
use crate::standins::zotero::outcome::Outcome;
use crate::standins::zotero::paper::PaperId;
use crate::standins::zotero::request::{Request, given};
use crate::standins::zotero::world::World;

#[derive(Deserialize)]
pub struct Cite {
    ids: Vec<String>,
    format: Format,
    style: Option<String>,
    locale: Option<String>,
}

impl Request for Cite {
    fn run(&self, world: &mut World) -> Answer {
        let (items, unresolved): (Vec<_>, Vec<_>) =
            self.ids.iter().take(30).partition_map(|id| match PaperId::parse(id).find(world.papers) {
                _ if world.scripted(Outcome::CrossrefDown) => Either::Right(format!("{id}: {CROSSREF_FAILURE}")),
                Some(paper) => Either::Left(paper.as_item()),
                None => Either::Right(format!("{id}: no registry has this id")),
            });
        let entries = self.format.entries(&items.iter().collect_vec(), given(&self.style), given(&self.locale));
        let entries = entries.map_err(|failure| Failure::uncoded(failure.message))?;
        let (format, resolved, asked) = (name_of(self.format), items.len(), items.len() + unresolved.len());
        let mut lines = vec![format!("Citations from the DOI registries ({format}): {resolved} of {asked} resolved.")];
        lines.extend(entries.iter().map(|entry| format!("\n{entry}")));
        if !unresolved.is_empty() {
            lines.push(format!("\nUnresolved items:\n{}", unresolved.join("\n")));
        }
        answer(lines, json!({ "citations": entries, "issues": unresolved }))
    }
}
