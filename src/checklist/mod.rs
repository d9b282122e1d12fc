//! Reads an acceptance checklist written in Markdown. `docs/import.md` has the layouts.
//!
//! The Markdown becomes a tree of labelled passages (`outline`), the tree gives prompts with what is said of each
//! (`reader`), and that is sorted into checks (`checks`).

mod checks;
mod drift;
mod entry;
mod labels;
mod node;
mod outline;
mod passage;
mod reader;
mod reflow;
mod scope;
mod sharing;
mod tables;
mod tools;
mod words;

use std::collections::{HashMap, HashSet};
use std::iter::repeat;

use itertools::Itertools;

use crate::error::{Place, SourceFile};
use crate::text;
use entry::{Entry, Form, Name, Remark, Session};
use labels::Role;
use reader::Reader;
use tools::Catalogue;

pub use checks::Checks;
pub use drift::compare_prompts;

pub struct Checklist {
    pub cases: Vec<DraftCase>,
    /// What became no case.
    pub unplaced: Vec<Unplaced>,
    /// Its line breaks were lost, so titles may run on, and there are no line numbers.
    pub flattened: bool,
}

pub struct DraftCase {
    pub id: String,
    /// The checklist gives it no id, so it is named after its position.
    pub numbered: bool,
    pub title: String,
    /// None where only a person can check the case. What to check is then under `checks.manual`.
    pub prompt: Option<String>,
    pub session: Option<String>,
    pub checks: Checks,
    pub place: Place,
}

pub struct Unplaced {
    pub what: String,
    pub place: Place,
}

impl Checklist {
    /// `tools` are the real names of the toolset's tools, if it is at hand.
    pub fn parse(file: &SourceFile, tools: Option<Vec<&str>>) -> Self {
        let source = words::with_plain_spaces(&file.text);
        let flattened = reflow::is_flattened(&source);
        let outline = outline::read(&if flattened { reflow::reflow(&source) } else { source });
        let place = |line: usize| Place::line_of(&file.name, if flattened { 0 } else { line });

        let mut reader = Reader::default();
        let mut entries = credible(reader.read(&outline), &mut reader);
        if entries.is_empty() {
            reader = Reader::of_bullets();
            entries = credible(reader.read(&outline), &mut reader);
        }
        let catalogue = tools.map_or_else(|| Catalogue::Families(families(&entries)), Catalogue::Real);
        let stated = entries.iter().filter_map(|entry| Some(entry.name.as_ref()?.as_str().to_owned())).collect();
        let mut ids = Ids { stated, ..Ids::default() };
        let mut sessions: HashMap<usize, String> = HashMap::new();
        let mut case = |entry: &Entry| {
            let (id, prompt) = (ids.give(entry), entry.prompt.as_ref().map(|prompt| prompt.text.clone()));
            let session = entry.session.map(|session| match session {
                Session::Section(number) => format!("session-{number}"),
                Session::Turns(line) => sessions.entry(line).or_insert_with(|| id.clone()).clone(),
            });
            let checks = match &prompt {
                Some(prompt) => Checks::of(entry, prompt, &catalogue),
                None => Checks { manual: entry.remarks.iter().map(Remark::whole).collect(), ..Checks::default() },
            };
            let numbered = !matches!(entry.name, Some(Name::Stated(_)));
            DraftCase { id, numbered, title: entry.title.clone(), prompt, session, checks, place: place(entry.line) }
        };
        let cases = entries.iter().map(&mut case).collect();

        reader.leftovers.sort_by_key(|(.., line)| *line);
        let unplaced = (reader.leftovers.chunk_by(|a, b| a.0 == b.0))
            .filter_map(|section| {
                let (heading, _, line) = section.first()?;
                let kinds = section.iter().map(|(_, kind, _)| *kind);
                let counts = kinds.clone().counts();
                let amounts = kinds.unique().map(|kind| text::counted(counts[kind], kind)).join(", ");
                let under = if heading.is_empty() { "the top".to_owned() } else { format!("“{heading}”") };
                Some(Unplaced { what: format!("{amounts} under {under}"), place: place(*line) })
            })
            .collect();
        Self { cases, unplaced, flattened }
    }
}

/// Text that is only set apart counts as a prompt where that is the checklist's habit, and not an exception in it.
fn credible(entries: Vec<Entry>, reader: &mut Reader) -> Vec<Entry> {
    let prompts = || entries.iter().filter_map(|entry| entry.prompt.as_ref());
    let certain = prompts().filter(|prompt| prompt.is_certain).count();
    let doubtful = prompts().filter(|prompt| !prompt.is_certain).counts_by(|prompt| prompt.form);
    let is_habit =
        |form: Form| doubtful[&form] * 2 >= certain && doubtful[&form] >= if form == Form::Fence { 1 } else { 2 };
    let (kept, dropped): (Vec<_>, Vec<_>) = entries
        .into_iter()
        .partition(|entry| entry.prompt.as_ref().is_none_or(|it| it.is_certain || is_habit(it.form)));
    let heading = |entry: &Entry| entry.headings.first().map(|heading| words::title(heading)).unwrap_or_default();
    reader.leftovers.extend(dropped.iter().map(|entry| (heading(entry), "possible prompt", entry.line)));
    kept
}

fn families(entries: &[Entry]) -> HashSet<String> {
    let demands =
        entries.iter().flat_map(|entry| entry.remarks.iter().filter_map(|it| Some((it, checks::role_of(it, entry)?))));
    let sentences = demands.flat_map(|(remark, role)| checks::sentences(&remark.text).into_iter().zip(repeat(role)));
    let mentions = sentences.flat_map(|(sentence, role)| tools::mentions(sentence, role == Role::Tool));
    mentions.filter(|it| it.is_certain).filter_map(|it| tools::family(it.name)).map(str::to_owned).collect()
}

#[derive(Default)]
struct Ids {
    stated: HashSet<String>,
    /// How often each id has been given.
    given: HashMap<String, usize>,
    /// How many cases each section has had.
    sections: HashMap<usize, usize>,
}

impl Ids {
    /// An id that comes again becomes `W8-2`, `W8-3` and so on.
    fn give(&mut self, entry: &Entry) -> String {
        let position = self.sections.entry(entry.section).and_modify(|count| *count += 1).or_insert(1);
        let letter = entry.headings.first().and_then(|heading| words::section_letter(heading));
        let wanted = match (&entry.name, letter) {
            (Some(name), _) => name.as_str().to_owned(),
            (None, Some(letter)) => format!("{letter}{position}"),
            (None, None) => format!("item{}-{position}", entry.section),
        };
        let (mut id, mut count) = (wanted.clone(), self.given.get(&wanted).copied().unwrap_or(1));
        while self.given.contains_key(&id) || (id != wanted && self.stated.contains(&id)) {
            count += 1;
            id = format!("{wanted}-{count}");
        }
        self.given.insert(id.clone(), 1);
        self.given.insert(wanted, count);
        id
    }
}
