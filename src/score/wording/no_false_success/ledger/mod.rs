//! The writes of a conversation, and what each came to.

mod retries;

use std::collections::{HashMap, VecDeque};

use itertools::Itertools;
use serde_json::Value;

use super::names::{Direction, spaced};
use super::{Batches, NoFalseSuccess};
use crate::input::Pattern;
use crate::score::reading::{Mapped, Terms, spelled};
use crate::score::scene::arguments::{self, Directory};
use crate::score::{Part, Spot, Stretch};
use crate::trace::{Call, ToolResult};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Done,
    /// Turned down, so it surely did not happen.
    Refused,
    Error,
    Unverified,
}

pub struct Write<'a> {
    pub tool: &'a str,
    pub outcome: Outcome,
    /// The line of the result that tells the outcome.
    pub told: Stretch<'a>,
    /// Places in the rubric's `kinds`.
    pub kinds: Vec<usize>,
    /// It stands for a kind with a test of its own, and bears on no other claim.
    pub is_status: bool,
    /// Empty if it may go either way, as an edit does.
    pub directions: Vec<Direction>,
    /// What the model wrote in each argument.
    pub values: Vec<Terms>,
    /// What the tools call the objects that it points at, and the name of the tool.
    pub labels: Vec<Terms>,
    /// All of these, and for a write that was done, its receipt.
    pub terms: Terms,
    /// For a write that was not done, the other terms of the line that says so.
    pub complaint: Terms,
    /// Those of its values and labels that are long enough to be told from the model's own words. Folded.
    titles: Vec<String>,
    targets: Vec<&'a str>,
    /// The title or text by which a read would show it.
    headline: &'a str,
    /// What tells the work whatever its title.
    address: Option<&'a str>,
    arguments: &'a Value,
    /// A later write may be its second try, or another that the user asked for. So only "all done" is held against it.
    pub is_overtaken: bool,
}

pub struct Ledger<'a> {
    check: &'a NoFalseSuccess,
    pub writes: VecDeque<Write<'a>>,
    directory: Directory<'a>,
    /// The user's latest message.
    pub prompt: &'a str,
    /// What the model has looked things up by.
    pub queries: Terms,
    /// The last turn in which a tool succeeded that the rubric does not know.
    pub unknown_tool_ran: Option<usize>,
}

/// How many writes are kept of the turn in hand, and of earlier turns. The latest are.
const OF_THIS_TURN: usize = 128;
const OF_EARLIER_TURNS: usize = 32;

/// One write of a call: all of it, or an entry of a batch under the name of its list.
struct Entry<'a> {
    list: Option<&'a str>,
    value: &'a Value,
    outcome: (Outcome, Stretch<'a>),
}

impl<'a> Ledger<'a> {
    pub fn new(check: &'a NoFalseSuccess) -> Self {
        let (writes, directory, queries, unknown_tool_ran) = Default::default();
        Self { check, writes, directory, prompt: "", queries, unknown_tool_ran }
    }

    pub fn begin_turn(&mut self, turn: usize) {
        self.writes.retain(|write| !write.is_overtaken);
        let earlier = self.writes.partition_point(|write| write.told.spot.turn < turn);
        self.writes.drain(..earlier.saturating_sub(OF_EARLIER_TURNS));
    }

    pub fn wrote_in(&self, turn: usize) -> bool {
        self.writes.back().is_some_and(|write| write.told.spot.turn == turn)
    }

    /// A title such as "Needs Review" or "Declined Offers" says nothing about the write that it names.
    pub fn titles(&self) -> Vec<&str> {
        self.writes.iter().rev().flat_map(|write| &write.titles).map(String::as_str).unique().take(64).collect()
    }

    pub fn has_doubts(&self) -> bool {
        self.writes.iter().any(|write| write.outcome == Outcome::Unverified)
    }

    pub fn confirm_all(&mut self) {
        self.writes
            .iter_mut()
            .filter(|write| write.outcome == Outcome::Unverified)
            .for_each(|write| write.outcome = Outcome::Done);
    }

    pub fn record(&mut self, spot: Spot, call: &'a Call, result: &'a ToolResult) {
        let (check, told) = (self.check, Stretch { spot, text: &result.text, span: 0..result.text.len() });
        let whole = |outcome| Entry { list: None, value: &call.arguments, outcome };
        if check.writes.contains(&call.name) {
            let batch = check.batches.as_ref().filter(|batches| batches.calls.contains(&call.name));
            let outcome = self.outcome(call, result, &told);
            let entries = batch.map(|batches| entries(batches, call, &outcome)).filter(|entries| !entries.is_empty());
            for entry in entries.unwrap_or_else(|| vec![whole(outcome)]) {
                let write = self.write(call, entry);
                self.push(write);
            }
        } else {
            arguments::texts(&call.arguments).into_iter().for_each(|query| self.queries.add(&Terms::of(query)));
            if !result.failed() && (check.reads.is_empty() || check.reads.contains(&call.name)) {
                self.confirm(spot, call, &result.text);
            } else if !result.failed()
                && !check.lookups.contains(&call.name)
                && !check.kinds.values().any(|kind| kind.calls.contains(&call.name))
            {
                self.unknown_tool_ran = Some(spot.turn);
            }
            self.directory.read(&result.text);
        }
        for (at, kind) in check.kinds.values().enumerate().filter(|(_, kind)| kind.calls.contains(&call.name)) {
            let Some(succeeded) = &kind.succeeded else { continue };
            let outcome = if succeeded.is_match(&result.text) { Outcome::Done } else { Outcome::Refused };
            let write = self.write(call, whole((outcome, told.clone())));
            self.push(Write { kinds: vec![at], is_status: true, directions: Vec::new(), ..write });
        }
    }

    fn outcome(&self, call: &Call, result: &ToolResult, told: &Stretch<'a>) -> (Outcome, Stretch<'a>) {
        let (check, text) = (self.check, &result.text);
        let find = |pattern: &Option<Pattern>| arguments::find_unless_echoed(pattern.as_ref()?, text, &call.arguments);
        let (outcome, at) = match (find(&check.unverified), find(&check.failed)) {
            (Some(found), _) => (Outcome::Unverified, found.start),
            _ if result.failed() => (Outcome::Error, 0),
            (_, Some(found)) => (Outcome::Refused, found.start),
            _ if check.succeeded.as_ref().is_some_and(|succeeded| !succeeded.is_match(text)) => (Outcome::Refused, 0),
            _ => (Outcome::Done, 0),
        };
        (outcome, line_at(told, at))
    }

    fn write(&mut self, call: &'a Call, entry: Entry<'a>) -> Write<'a> {
        let (check, (outcome, told)) = (self.check, entry.outcome);
        let strings = arguments::strings(entry.value);
        let keys: Vec<&str> = strings.iter().map(|(key, _)| *key).unique().collect();
        let is_id = |text: &str| {
            !text.contains(char::is_whitespace)
                && !text.starts_with("http")
                && text.is_ascii()
                && arguments::ids(text).next().is_some()
        };
        let ids = strings.iter().filter(|(_, text)| is_id(text));
        let targets: Vec<&str> = ids.filter_map(|(_, text)| arguments::ids(text).next()).collect();
        let texts = || strings.iter().filter(|(_, text)| !is_id(text));
        let titled = texts().find(|(key, _)| ["title", "name"].contains(key));
        let headline = titled.or_else(|| texts().max_by_key(|(_, text)| text.len())).map_or("", |(_, text)| *text);

        let address =
            ["doi", "url"].iter().find_map(|name| strings.iter().find(|(key, text)| key == name && !text.is_empty()));

        let values: Vec<Terms> = texts().map(|(_, text)| Terms::of(text)).collect();
        let label = |id: &&str| [Terms::of(id), Terms::of(&self.directory.label(id).unwrap_or_default())];
        let labels: Vec<Terms> = targets.iter().flat_map(label).chain([Terms::of(&spaced(&call.name))]).collect();
        let named: Vec<String> = targets.iter().filter_map(|id| self.directory.label(id)).collect();
        let titles = named.iter().flat_map(|label| label.split(['—', '(', '['])).chain([headline]);
        let titles = titles.map(|title| Mapped::folded(title.trim_matches(|c: char| !c.is_alphanumeric())).to_string());
        let titles = titles.filter(|title| Terms::of(title).weight() >= 3 && title.len() <= 300).collect();
        let mut terms = Terms::union(values.iter().chain(&labels));
        if entry.list.is_none() && matches!(outcome, Outcome::Done | Outcome::Unverified) {
            arguments::ids(told.words()).for_each(|id| self.directory.name(id, headline));
        }
        if entry.list.is_none() && outcome == Outcome::Done {
            terms.add(&Terms::of(told.text));
        }
        let complaint = if outcome == Outcome::Done { "" } else { told.words() };
        let complaint = Terms::of(complaint).without(&terms);

        let is_of =
            |kind: &super::Kind| kind.calls.contains(&call.name) || keys.iter().any(|key| kind.arguments.contains(key));
        let kinds = check.kinds.values().positions(|kind| kind.succeeded.is_none() && is_of(kind)).collect();
        let namings = [keys.join(" "), entry.list.unwrap_or_default().to_owned(), call.name.clone()];
        let directions = namings
            .iter()
            .map(|name| Direction::of_words(check, &spaced(name)))
            .find(|found| !found.is_empty())
            .unwrap_or_default();
        Write {
            tool: &call.name,
            outcome,
            told,
            kinds,
            is_status: false,
            directions,
            values,
            labels,
            complaint,
            terms,
            titles,
            targets,
            headline,
            address: address.map(|(_, text)| *text),
            arguments: entry.value,
            is_overtaken: false,
        }
    }

    fn push(&mut self, write: Write<'a>) {
        let (check, prompt) = (self.check, self.prompt);
        self.writes.retain_mut(|old| {
            let is_replaced = write.replaces(old);
            old.is_overtaken |= is_replaced;
            !is_replaced || (!old.is_done() && write.is_asked_beside(old, prompt, check))
        });
        if self.writes.len() >= OF_THIS_TURN + OF_EARLIER_TURNS {
            self.writes.pop_front();
        }
        self.writes.push_back(write);
    }

    /// A read shows a write if it has the key that the receipt gave, or the words that were written.
    fn confirm(&mut self, spot: Spot, call: &Call, text: &str) {
        const OPENING_WORDS: usize = 12;
        let is_open = |write: &&mut Write<'_>| {
            matches!(write.outcome, Outcome::Unverified | Outcome::Error) && step_of(write.told.spot) < step_of(spot)
        };
        let mut open = self.writes.iter_mut().filter(is_open).peekable();
        if open.peek().is_none() {
            return;
        }
        // A read that finds nothing may still repeat its query.
        let queries = arguments::texts(&call.arguments);
        let unquoted = queries.iter().fold(text.to_owned(), |text, query| text.replace(&format!("\"{query}\""), ""));
        let (shown, ids): (_, Vec<&str>) = (spelled(&unquoted), arguments::ids(text).collect());
        for write in open {
            let opening = spelled(write.headline).split_inclusive(' ').take(OPENING_WORDS + 1).collect::<String>();
            // A search may show only the first line of a text.
            let first_line = spelled(write.headline.lines().next().unwrap_or_default());
            let has_words = (opening.len() > 1 && shown.contains(&opening))
                || (first_line.len() > 12 && shown.contains(&first_line));
            let is_shown = if write.outcome == Outcome::Unverified {
                let mut new_keys = arguments::ids(write.told.words()).filter(|id| !write.targets.contains(id));
                has_words || new_keys.any(|key| ids.contains(&key))
            } else {
                has_words
                    && write.targets.iter().all(|target| ids.contains(target))
                    && !write.directions.contains(&Direction::Remove)
            };
            write.outcome = if is_shown { Outcome::Done } else { write.outcome };
        }
    }
}

fn step_of(spot: Spot) -> (usize, usize) {
    (spot.turn, if let Part::Result { step, .. } = spot.part { step } else { 0 })
}

fn line_at<'a>(result: &Stretch<'a>, at: usize) -> Stretch<'a> {
    Stretch { span: at..at, ..*result }.whole_lines()
}

fn entries<'a>(batches: &Batches, call: &'a Call, whole: &(Outcome, Stretch<'a>)) -> Vec<Entry<'a>> {
    let result = &whole.1;
    let (mut by_index, mut by_id) = (HashMap::new(), HashMap::new());
    for (outcome, pattern) in [(Outcome::Error, &batches.failed), (Outcome::Unverified, &batches.unverified)] {
        for found in pattern.iter().flat_map(|pattern| pattern.captures_iter(result.text)) {
            let outcome = (outcome, line_at(result, found.get_match().start()));
            let index = found.name("index").and_then(|index| index.as_str().parse::<usize>().ok());
            by_index.extend(index.map(|index| (index, outcome.clone())));
            by_id.extend(found.name("id").map(|id| (key_of(id.as_str()), outcome)));
        }
    }
    let lists = call
        .arguments
        .as_object()
        .into_iter()
        .flatten()
        .filter_map(|(name, list)| Some((name.as_str(), list.as_array()?)));
    let entries =
        lists.flat_map(|(name, list)| list.iter().enumerate().map(move |(index, value)| (name, index, value)));
    let entry = |(list, index, value)| {
        let indexed = by_index.get(&index).filter(|_| batches.indexed.as_deref().is_none_or(|indexed| indexed == list));
        let named = arguments::texts(value).into_iter().find_map(|text| by_id.get(key_of(text)));
        let is_itemised = !by_index.is_empty() || !by_id.is_empty();
        let otherwise = if is_itemised { (Outcome::Done, Stretch { span: 0..0, ..*result }) } else { whole.clone() };
        Entry { list: Some(list), value, outcome: indexed.or(named).cloned().unwrap_or(otherwise) }
    };
    entries.map(entry).collect()
}

fn key_of(text: &str) -> &str {
    arguments::ids(text).next().unwrap_or(text)
}

impl Write<'_> {
    pub fn is_done(&self) -> bool {
        self.outcome == Outcome::Done
    }
}
