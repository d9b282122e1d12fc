//! `scholarly_read`: a paper's open full text.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::json;

use crate::standins::zotero::failure::{Answer, Checked, Failure, answer};
use crate::standins::zotero::outcome::Outcome;
use crate::standins::zotero::paper::{Paper, PaperId};
use crate::standins::zotero::ranking::rank;
use crate::standins::zotero::request::{Request, clamped, given};
use crate::standins::zotero::world::World;
use crate::text::fold;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Read {
    id: String,
    outline: bool,
    section: Option<String>,
    query: Option<String>,
    passages: Option<i64>,
    start: Option<i64>,
    max_chars: Option<i64>,
}

impl Read {
    fn open_copy(&self, world: &World) -> Checked<&'static Paper> {
        let (id, broken) = (PaperId::parse(&self.id), world.scripted(Outcome::TransportFailure));
        let paper = id.find(world.papers);
        if let Some(paper) = paper.filter(|paper| paper.is_open() && !broken) {
            return Ok(paper);
        }
        let (lookup, download) = match paper {
            _ if broken => ("request timed out", "fetch (connection reset)"),
            Some(_) => ("closed access, no open location", "not-a-pdf (the publisher's page asks for a subscription)"),
            None => ("no such record", "fetch (HTTP 404)"),
        };
        let id_text = &self.id;
        Err(Failure::uncoded(match id {
            PaperId::Title(_) => "id must be a DOI, an arXiv id, a PMID, a PMCID or the URL of a PDF.".to_owned(),
            PaperId::Url => format!("Could not read {id_text}: {download}."),
            PaperId::Arxiv(_) => format!("No open full text was obtained for {id_text}. Tried: arXiv PDF: {download}."),
            PaperId::Doi(_) | PaperId::Pubmed(_) => format!(
                "No open full text was obtained for {id_text}. Tried: OpenAlex lookup: {lookup}; open-access PDF via \
                 Unpaywall: {download}. If a route failed in transport, the paper may only be unreachable for now: retry \
                 before calling it paywalled. Otherwise use zotero_retrieve on a library copy, or the abstract."
            ),
        }))
    }

    fn chunk(&self, text: &str) -> String {
        let total = text.chars().count();
        let start = clamped(self.start, 0..=total, 0);
        let end = total.min(start + clamped(self.max_chars, 500..=12_000, 12_000));
        let rest = if end < total { format!("true, next_start: {end}") } else { "false".to_owned() };
        let part: String = text.chars().take(end).skip(start).collect();
        format!("Characters {start}–{end}; is_truncated: {rest}.\n\n{part}")
    }

    fn passages(&self, query: &str, sections: &[String]) -> String {
        let passage = |((place, score), number): ((usize, f64), usize)| {
            let start: usize = sections.iter().take(place).map(|section| section.chars().count() + 2).sum();
            let text = sections.get(place).map_or("", String::as_str);
            format!(
                "--- Passage {number} (Score: {score:.2}, chars {start}-{}) ---\n{text}",
                start + text.chars().count()
            )
        };
        let best = rank(query, sections).into_iter().take(clamped(self.passages, 1..=12, 5));
        let found = best.zip(1..).map(passage).join("\n\n");
        if found.is_empty() { "No passage matched this query.".to_owned() } else { found }
    }
}

impl Request for Read {
    fn run(&self, world: &mut World) -> Answer {
        let paper = self.open_copy(world)?;
        let sections = paper.sections.iter().map(|(heading, text)| format!("{heading}\n{text}")).collect_vec();
        let whole = sections.join("\n\n");
        let headed = || paper.sections.keys().zip(&sections);
        let body = if self.outline {
            let row = |((heading, text), n): ((_, &String), usize)| {
                format!("{n}. {heading} ({} chars)", text.chars().count())
            };
            headed().zip(1..).map(row).join("\n")
        } else if let Some(wanted) = given(&self.section) {
            let is_it =
                |((heading, _), n): &((&String, _), usize)| fold(&format!("{n}. {heading}")).contains(&fold(wanted));
            let Some(((_, text), _)) = headed().zip(1..).find(is_it) else {
                let headings = paper.sections.keys().join(", ");
                return Err(Failure::uncoded(format!(
                    "No section is called \"{wanted}\". The sections are {headings}."
                )));
            };
            self.chunk(text)
        } else if let Some(query) = given(&self.query) {
            self.passages(query, &sections)
        } else {
            self.chunk(&whole)
        };
        let source = paper.pmcid.as_ref().map_or("arXiv".to_owned(), |id| format!("PubMed Central ({id})"));
        let length = whole.chars().count();
        let head = format!("{} — {length} characters (source: {source})\nLink: {}\n", paper.doi, paper.url());
        answer([head, body], json!({ "document": { "id": paper.doi, "source": source, "totalChars": length } }))
    }
}
