//! Reads an acceptance checklist written in Markdown, and drafts a suite from it. `docs/import.md` has the layouts.

mod draft;
mod drift;
mod outline;
mod reflow;
mod tools;
mod words;

use std::collections::HashSet;

use itertools::Itertools;

use crate::error::{Place, SourceFile};
use crate::text;
use outline::{Entry, Evidence};

pub use drift::compare_prompts;

pub struct Checklist {
    pub cases: Vec<Case>,
    /// What became no case.
    pub unplaced: Vec<Unplaced>,
    /// Its line breaks were lost, so titles may run on, and there are no line numbers.
    pub flattened: bool,
}

pub struct Case {
    pub id: String,
    /// The checklist gives it no id, so it is named after its position.
    pub numbered: bool,
    pub title: String,
    /// None where only a person can check the case.
    pub prompt: Option<String>,
    pub session: Option<String>,
    pub tools: tools::Expected,
    /// All else that the checklist says of it.
    pub notes: Vec<String>,
    pub place: Place,
}

pub struct Unplaced {
    pub what: String,
    pub place: Place,
}

impl Checklist {
    pub fn parse(file: &SourceFile) -> Self {
        let flattened = reflow::is_flattened(&file.text);
        let source = if flattened { reflow::reflow(&file.text) } else { file.text.clone() };
        let place = |line: usize| Place::line_of(&file.name, if flattened { 0 } else { line });
        let outline::Outline { entries, mut leftovers } = outline::read(&source);

        // Weak signs of a case count only in a checklist that has no better ones.
        let has = |evidence: Evidence| entries.iter().any(|entry| entry.evidence == evidence);
        let has_named_prompts =
            entries.iter().any(|entry| entry.evidence == Evidence::Named && !entry.prompts.is_empty());
        let has_only_bullets = !(has(Evidence::Named) || has(Evidence::Checkbox) || has(Evidence::Fence));
        let (entries, passed_over): (Vec<Entry>, Vec<Entry>) =
            entries.into_iter().partition(|entry| match entry.evidence {
                Evidence::Named | Evidence::Checkbox => true,
                Evidence::Fence => !has_named_prompts,
                Evidence::Bullet => has_only_bullets,
            });
        leftovers.extend(passed_over.into_iter().map(Entry::into_leftover));
        leftovers.sort_by_key(|leftover| leftover.line);
        let unplaced = (leftovers.chunk_by(|a, b| a.section == b.section))
            .filter_map(|section| {
                let first = section.first()?;
                let kinds = section.iter().map(|leftover| leftover.kind);
                let counts = kinds.clone().counts();
                let amounts = kinds.unique().map(|kind| text::counted(counts[kind], kind)).join(", ");
                let under =
                    if first.section.is_empty() { "the top".to_owned() } else { format!("“{}”", first.section) };
                Some(Unplaced { what: format!("{amounts} under {under}"), place: place(first.line) })
            })
            .collect();

        let families = tools::families(entries.iter().flat_map(|entry| &entry.expectations).map(String::as_str));
        let mut ids = Ids { stated: entries.iter().map(|entry| entry.id.clone()).collect(), given: HashSet::new() };
        let mut cases = Vec::new();
        for entry in &entries {
            let named = entry.expectations.iter().flat_map(|text| tools::expected(text, &families));
            let session = entry.session.clone().or_else(|| (entry.prompts.len() > 1).then(|| entry.id.clone()));
            // Several prompts are turns of one conversation, and what is expected is expected of the last.
            let turns = entry.prompts.len().max(1);
            cases.extend((0..turns).map(|turn| Case {
                id: ids.unique(&entry.id),
                numbered: entry.numbered,
                title: entry.title.clone(),
                prompt: entry.prompts.get(turn).cloned(),
                session: session.clone().filter(|_| !entry.prompts.is_empty()),
                tools: if turn + 1 == entry.prompts.len() { named.clone().unique().collect() } else { Vec::new() },
                notes: if turn + 1 == turns { entry.notes.clone() } else { Vec::new() },
                place: place(entry.line),
            }));
        }
        Self { cases, unplaced, flattened }
    }
}

struct Ids {
    stated: HashSet<String>,
    given: HashSet<String>,
}

impl Ids {
    /// An id that comes again becomes `W8-2`, `W8-3` and so on.
    fn unique(&mut self, wanted: &str) -> String {
        let (mut id, mut count) = (wanted.to_owned(), 1);
        while self.given.contains(&id) || (count > 1 && self.stated.contains(&id)) {
            count += 1;
            id = format!("{wanted}-{count}");
        }
        self.given.insert(id.clone());
        id
    }
}
