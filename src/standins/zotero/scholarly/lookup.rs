//! `scholarly_search`, `scholarly_get` and `scholarly_citations`.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::CROSSREF_FAILURE;
use crate::standins::zotero::failure::{Answer, Failure, answer, cut};
use crate::standins::zotero::item::Item;
use crate::standins::zotero::outcome::Outcome;
use crate::standins::zotero::paper::{Paper, PaperId};
use crate::standins::zotero::ranking::{rank, share_found};
use crate::standins::zotero::request::{Request, clamped};
use crate::standins::zotero::world::World;

/// The stand-in's clock stands still, in the year after the index's newest paper.
const THIS_YEAR: i64 = 2025;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Source {
    Arxiv,
    Openalex,
    Crossref,
    Semanticscholar,
    Pubmed,
    Europepmc,
    Dblp,
}

impl Source {
    fn label(self) -> &'static str {
        match self {
            Self::Arxiv => "arXiv",
            Self::Openalex => "OpenAlex",
            Self::Crossref => "Crossref",
            Self::Semanticscholar => "Semantic Scholar",
            Self::Pubmed => "PubMed",
            Self::Europepmc => "Europe PMC",
            Self::Dblp => "DBLP",
        }
    }

    fn knows(self, paper: &Paper) -> bool {
        match self {
            Self::Arxiv | Self::Dblp => paper.arxiv.is_some(),
            Self::Pubmed | Self::Europepmc => paper.pmid.is_some(),
            Self::Openalex | Self::Crossref | Self::Semanticscholar => true,
        }
    }
}

/// The sources that were asked, by whether they answered.
struct Sources {
    answered: Vec<Source>,
    failure: Option<String>,
}

impl Sources {
    fn ask(world: &World, chosen: &[Source]) -> Self {
        let asked = if chosen.is_empty() { &[Source::Openalex, Source::Crossref] } else { chosen };
        let is_down = |source: &Source| *source == Source::Crossref && world.scripted(Outcome::CrossrefDown);
        let (down, answered): (Vec<_>, Vec<_>) = asked.iter().copied().unique().partition(is_down);
        Self { answered, failure: down.first().map(|source| format!("{} ({CROSSREF_FAILURE})", source.label())) }
    }

    fn labels(&self, include: impl Fn(Source) -> bool) -> String {
        self.answered.iter().filter(|source| include(**source)).map(|source| source.label()).join(", ")
    }

    fn nothing_found(&self, what: &str) -> Answer {
        let asked = if self.answered.is_empty() { "no source".to_owned() } else { self.labels(|_| true) };
        let unanswered = self.failure.as_ref().map(|failure| format!("Unanswered sources: {failure}."));
        let lines = [format!("No papers found for \"{what}\" across {asked}.")].into_iter().chain(unanswered);
        answer(lines, json!({ "papers": [], "issues": self.failure.as_slice() }))
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Search {
    query: String,
    sources: Vec<Source>,
    year_from: Option<i64>,
    year_to: Option<i64>,
    open_access: bool,
    sort: Sort,
    categories: Vec<String>,
    limit: Option<i64>,
    r#abstract: Abstract,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Sort {
    #[default]
    Relevance,
    Date,
    Citations,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Abstract {
    None,
    #[default]
    Snippet,
    Full,
}

impl Search {
    fn admits(&self, paper: &Paper) -> bool {
        let from = self.year_from.or((self.sort == Sort::Date).then_some(THIS_YEAR - 1));
        let years = from.unwrap_or(i64::MIN)..=self.year_to.unwrap_or(i64::MAX);
        // Only arXiv has categories.
        let in_category = self.categories.is_empty()
            || paper.categories.is_empty()
            || self.categories.iter().any(|category| paper.categories.contains(category));
        years.contains(&paper.year.into()) && in_category && (paper.is_open() || !self.open_access)
    }
}

impl Request for Search {
    fn run(&self, world: &mut World) -> Answer {
        if self.query.trim().is_empty() {
            return Err(Failure::uncoded("query must not be blank."));
        }
        let sources = Sources::ask(world, &self.sources);
        let text =
            |paper: &Paper| format!("{} {} {} {}", paper.title, paper.authors.join(" "), paper.year, paper.summary);
        let named = PaperId::parse(&self.query).find(world.papers);
        let ranked = rank(&self.query, world.papers.iter().map(text));
        let ranked = ranked.iter().filter_map(|(place, _)| world.papers.get(*place));
        let relevant = ranked.filter(|paper| named.is_none() && share_found(&self.query, &text(paper)) >= 0.3);
        let is_known = |paper: &Paper| sources.answered.iter().any(|source| source.knows(paper));
        let mut found =
            named.into_iter().chain(relevant).filter(|paper| is_known(paper) && self.admits(paper)).collect_vec();
        match self.sort {
            Sort::Relevance => {}
            Sort::Date => found.sort_by_key(|paper| Reverse(paper.year)),
            Sort::Citations => found.sort_by_key(|paper| Reverse(paper.cited)),
        }
        found.truncate(clamped(self.limit, 1..=20, 8));
        if found.is_empty() {
            return sources.nothing_found(&self.query);
        }
        let head = [
            Some(format!("{} papers found for \"{}\" (via {}).", found.len(), self.query, sources.labels(|_| true))),
            sources.failure.as_ref().map(|failure| format!("Notice: {failure}.")),
            library_notice(world, found.len()),
            Some("Tip: cite a paper by its link or id.".to_owned()),
        ];
        let lines = head.into_iter().flatten().chain(rows(world, &sources, &found, self.r#abstract));
        answer(lines, json!({ "papers": values(world, &found), "issues": sources.failure.as_slice() }))
    }
}

#[derive(Deserialize)]
pub struct Get {
    id: String,
}

impl Request for Get {
    fn run(&self, world: &mut World) -> Answer {
        let sources = Sources::ask(world, &[]);
        let paper = match PaperId::parse(&self.id) {
            PaperId::Url => {
                return Err(Failure::uncoded("That URL is no paper id. To read a PDF, use scholarly_read."));
            }
            PaperId::Title(title) => world.papers.iter().find(|paper| share_found(&paper.title, &title) >= 0.8),
            id => id.find(world.papers),
        };
        let Some(paper) = paper else { return sources.nothing_found(&self.id) };
        let held = held(world, paper).map_or("no".to_owned(), |item| {
            format!("yes (itemKey: {}, collections: {})", item.key, filed_under(world, item))
        });
        let lines = [
            Some(format!("{}{}", paper.title, if paper.retracted { " (RETRACTED)" } else { "" })),
            Some(format!("authors: {}\ndate: {}\nvenue: {}", paper.authors.join(", "), paper.year, paper.venue)),
            Some(format!("DOI: {}\ncited by: {}\nin Zotero: {held}", paper.doi, paper.cited)),
            world.setup.offline.then(|| "Library status unavailable (local Zotero lookup failed).".to_owned()),
            Some(format!("sources: {}\nabstract: {}", sources.labels(|_| true), paper.summary)),
            Some(format!("Use the id {} with the other scholarly tools.", paper.doi)),
        ];
        answer(lines.into_iter().flatten(), json!({ "papers": values(world, &[paper]) }))
    }
}

#[derive(Deserialize)]
pub struct Citations {
    id: String,
    direction: Direction,
    limit: Option<i64>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Direction {
    Citations,
    References,
    Related,
}

impl Request for Citations {
    fn run(&self, world: &mut World) -> Answer {
        let sources = Sources::ask(world, &[Source::Openalex]);
        let id = PaperId::parse(&self.id);
        if matches!(id, PaperId::Url | PaperId::Title(_)) {
            return Err(Failure::uncoded("id must be a DOI, an arXiv id or a PMID."));
        }
        let Some(paper) = id.find(world.papers) else { return sources.nothing_found(&self.id) };
        let is_linked = |other: &&Paper| match self.direction {
            Direction::Citations => other.references.contains(&paper.doi),
            Direction::References => paper.references.contains(&other.doi),
            Direction::Related => other.doi != paper.doi && share_found(&paper.title, &other.title) >= 0.2,
        };
        let found = world.papers.iter().filter(is_linked).take(clamped(self.limit, 1..=20, 10)).collect_vec();
        let verb = match self.direction {
            Direction::Citations => "cite",
            Direction::References => "are referenced by",
            Direction::Related => "are related to",
        };
        let mut lines = vec![format!("{} papers {verb} \"{}\":", found.len(), paper.title)];
        lines.extend(
            rows(world, &sources, &found, Abstract::None).into_iter().chain(library_notice(world, found.len())),
        );
        answer(lines, json!({ "papers": values(world, &found) }))
    }
}

/// The paper's item in the personal library, as far as that can be seen.
fn held<'a>(world: &'a World, paper: &Paper) -> Option<&'a Item> {
    let is_it = |item: &&Item| match &item.doi {
        Some(doi) => doi.eq_ignore_ascii_case(&paper.doi),
        None => item.display_title().eq_ignore_ascii_case(&paper.title),
    };
    world.personal.all_items().filter(|item| !world.setup.offline && !item.trashed).find(is_it)
}

fn filed_under(world: &World, item: &Item) -> String {
    if item.collections.is_empty() { "Root".to_owned() } else { world.personal.collection_names(item).join("/") }
}

fn library_notice(world: &World, count: usize) -> Option<String> {
    (world.setup.offline && count > 0)
        .then(|| format!("Library status unavailable for {count} of {count} results (local Zotero lookup failed)."))
}

fn rows(world: &World, sources: &Sources, papers: &[&Paper], summary: Abstract) -> Vec<String> {
    let row = |(paper, number): (&&Paper, usize)| {
        let marks = [
            Some(format!("id: {} · cited {}", paper.doi, paper.cited)),
            paper.is_open().then(|| "open access".to_owned()),
            paper.retracted.then(|| "RETRACTED".to_owned()),
            held(world, paper).map(|item| format!("[In Zotero: {}]", filed_under(world, item))),
            Some(format!("via {}", sources.labels(|source| source.knows(paper)))),
        ];
        let summary = match summary {
            Abstract::None => None,
            Abstract::Snippet => Some(cut(&paper.summary, 300).0),
            Abstract::Full => Some(cut(&paper.summary, 4_000).0),
        };
        let details = [
            format!("{} · {} · {}", paper.authors.join(", "), paper.year, paper.venue),
            marks.into_iter().flatten().join(" · "),
            paper.url(),
        ];
        let details = details.iter().map(String::as_str).chain(summary).join("\n    ");
        format!("\n[{number}] {}\n    {details}", paper.title)
    };
    papers.iter().zip(1..).map(row).collect()
}

fn values(world: &World, papers: &[&Paper]) -> Value {
    let value = |paper: &&Paper| {
        let key = held(world, paper).map(|item| &item.key);
        json!({ "title": paper.title, "authors": paper.authors, "year": paper.year, "doi": paper.doi, "itemKey": key })
    };
    papers.iter().map(value).collect()
}
