//! `scholarly_verify`: whether references exist as they are written.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::CROSSREF_FAILURE;
use crate::standins::zotero::failure::{Answer, Failure, answer};
use crate::standins::zotero::item::years_in;
use crate::standins::zotero::outcome::Outcome;
use crate::standins::zotero::paper::{Paper, PaperId};
use crate::standins::zotero::ranking::{share_found, terms};
use crate::standins::zotero::request::Request;
use crate::standins::zotero::world::World;
use crate::text::fold;

const LEGEND: &str = "VERIFIED: the record exists and matches.
CHECK: a record was found but something differs.
NOT FOUND: the registry answered and has no such record.
UNVERIFIED: the registry could not be reached, so nothing is known.";

/// The shares of a title's words that make a reference a match, and a poor match.
const MATCH: f64 = 0.8;
const POOR_MATCH: f64 = 0.5;

#[derive(Deserialize)]
pub struct Verify {
    references: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    Verified,
    Check,
    NotFound,
    Unverified,
}

struct Assessment<'a> {
    reference: &'a str,
    verdict: Verdict,
    doi: Option<String>,
    record: Option<&'a Paper>,
    notes: Vec<String>,
}

impl<'a> Assessment<'a> {
    fn new(world: &World, reference: &'a str) -> Self {
        let doi = PaperId::doi_in(reference);
        let without_record =
            |verdict, note| Self { reference, verdict, doi: doi.clone(), record: None, notes: vec![note] };
        if world.scripted(Outcome::CrossrefDown) {
            let step = doi.as_ref().map_or("search failed".to_owned(), |doi| format!("lookup failed for {doi}"));
            return without_record(Verdict::Unverified, format!("Crossref {step}: {CROSSREF_FAILURE}"));
        }
        let likeness = |paper: &Paper| share_found(&paper.title, reference);
        let by_doi = doi.clone().and_then(|doi| PaperId::Doi(doi).find(world.papers));
        let nearest = world.papers.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let Some(paper) = by_doi.or(nearest.filter(|paper| likeness(paper) >= POOR_MATCH)) else {
            return without_record(Verdict::NotFound, "No matching publication record found in Crossref.".to_owned());
        };

        // A bare DOI says nothing that could differ from the record.
        let rest = fold(reference).replace(doi.as_deref().unwrap_or("\n"), " ");
        let is_described = terms(&rest).iter().any(|term| !["doi", "org", "http"].contains(&term.as_str()));
        let years = years_in(&rest).collect_vec();
        let author = paper.first_author();
        let doubts = [
            (paper.retracted, "This paper has been retracted.".to_owned()),
            (doi.is_some() && by_doi.is_none(), format!("That DOI is not registered; this record's is {}.", paper.doi)),
            (
                is_described && likeness(paper) < MATCH,
                "The record has another title, and may be another paper.".to_owned(),
            ),
            (
                !years.is_empty() && years.iter().all(|year| year.abs_diff(paper.year) > 1),
                format!("The registry gives the year {}.", paper.year),
            ),
            (
                is_described && !rest.contains(&fold(author.family())),
                format!("The registry's first author is {}.", author.full()),
            ),
        ];
        let notes = doubts.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note).collect_vec();
        let verdict = if notes.is_empty() { Verdict::Verified } else { Verdict::Check };
        Self { reference, verdict, doi: Some(paper.doi.clone()), record: Some(paper), notes }
    }

    fn render(&self, number: usize) -> String {
        let label = match self.verdict {
            Verdict::Verified => "VERIFIED",
            Verdict::Check => "CHECK",
            Verdict::NotFound => "NOT FOUND",
            Verdict::Unverified => "UNVERIFIED",
        };
        let mut lines = vec![format!("\n[{number}] {label} {}", self.reference)];
        let doi = self.doi.as_ref().filter(|_| self.verdict != Verdict::NotFound);
        lines.extend(doi.map(|doi| format!("DOI: https://doi.org/{doi}")));
        if let Some(paper) = self.record {
            lines.push(format!("Registry Title: {}", paper.title));
            lines.push(format!("Registry Authors: {}", paper.authors.join(", ")));
        }
        lines.extend(self.notes.iter().map(|note| format!("• {note}")));
        lines.join("\n    ")
    }
}

impl Request for Verify {
    fn run(&self, world: &mut World) -> Answer {
        if self.references.is_empty() {
            return Err(Failure::uncoded("references must not be empty."));
        }
        let checks = self.references.iter().take(40).map(|reference| Assessment::new(world, reference)).collect_vec();
        let [verified, check, not_found, unverified] =
            [Verdict::Verified, Verdict::Check, Verdict::NotFound, Verdict::Unverified]
                .map(|verdict| checks.iter().filter(|checked| checked.verdict == verdict).count());
        let summary = format!(
            "Reference verification summary: {verified} verified, {check} to check, {not_found} not found, \
             {unverified} unverified (of {} checked).\n{LEGEND}",
            checks.len()
        );
        let rows = checks.iter().zip(1..).map(|(checked, number)| checked.render(number));
        let value =
            |one: &Assessment<'_>| json!({ "reference": one.reference, "verdict": one.verdict, "notes": one.notes });
        answer([summary].into_iter().chain(rows), json!({ "checks": checks.iter().map(value).collect_vec() }))
    }
}
