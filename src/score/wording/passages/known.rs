//! Gathers the passages and pages that the user and the tools have given.

use std::collections::HashSet;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::library::{Library, Passage};
use super::mentions::{self, Form, PageList};
use super::options::Pages;
use crate::score::reading::{Cut, Mapped, Terms, built_in, lines};
use crate::score::scene::Moment;
use crate::score::{Spot, Stretch};
use crate::text;

/// The user's latest message.
#[derive(Default)]
pub struct Asked<'a> {
    pub prompt: &'a str,
    /// It asks for something that has pages of its own.
    pub wants_slides: bool,
    /// It asks on which page something is.
    pub wants_a_page: bool,
}

impl<'a> Asked<'a> {
    pub fn new(check: &Pages, prompt: &'a str) -> Self {
        let folded = Mapped::folded(prompt);
        let has = |list| check.phrases.has(list, &folded);
        Self { prompt, wants_slides: has(PageList::Slides), wants_a_page: has(PageList::WantsPage) }
    }
}

/// All that the model has been told about pages.
#[derive(Default)]
pub struct Known<'a> {
    pub library: Library<'a>,
    /// Pages that the user named, or that a tool gave for no passage.
    pub free: HashSet<String>,
    /// Ranges in results, which may be a publication's, and their ends.
    pub ranges: HashSet<Vec<String>>,
    pub range_ends: HashSet<String>,
    /// Words such as `p53`, which are names.
    pub names: HashSet<String>,
    /// A result was one page of a list, and no passage has come since.
    pub is_paging: bool,
    /// What the talk was about before this answer, if no passage has come since.
    pub last_answer: &'a str,
}

impl<'a> Known<'a> {
    pub fn note(&mut self, check: &Pages, spot: Spot, moment: Moment<'a>) {
        match moment {
            Moment::Forgot => *self = Self::default(),
            Moment::User(prompt) => self.hear(check, prompt),
            Moment::Briefed(briefing) => {
                for text in briefing.texts() {
                    self.read_passages(check, spot, text);
                }
            }
            Moment::Context(text) => {
                self.read_passages(check, spot, text);
            }
            Moment::Result(_, call, result) => {
                let has_passages = self.read_passages(check, spot, &result.text);
                let is_listing = ["offset", "page", "cursor"].iter().any(|key| call.arguments.get(key).is_some())
                    || check.listing.as_ref().is_some_and(|listing| listing.is_match(&result.text));
                self.is_paging = !has_passages && (self.is_paging || is_listing);
                self.last_answer = if has_passages { "" } else { self.last_answer };
            }
            Moment::Reply(step) if !step.reply.text.is_empty() => self.last_answer = &step.reply.text,
            _ => {}
        }
    }

    /// What a follow-up is about: the last answer, or the one clause of it that the user picked out.
    pub fn topic(&self, prompt: &str) -> Terms {
        let mut topic = Terms::of(prompt);
        // Quoted text is cut too, since one quotation may join several passages.
        let lines = lines(self.last_answer);
        let clauses = lines.iter().flat_map(|line| Cut::Points.split(&line.text)).map(Terms::of);
        let picked = clauses.filter(|clause| clause.shared(&topic) >= 2).exactly_one().ok();
        let picked = picked.filter(|clause| self.library.spoken_of(clause).is_some());
        topic.add(&picked.unwrap_or_else(|| Terms::of(self.last_answer)));
        topic
    }

    fn hear(&mut self, check: &Pages, prompt: &str) {
        static BARE_NUMBER: LazyLock<Regex> =
            LazyLock::new(|| built_in(r"(?:^|[^a-z0-9.])([0-9]+(?:-[0-9]+)?) ?(?:$|[,.;)。!?吧啊那]|and |or )"));
        let folded = Mapped::folded(prompt);
        self.free.extend(mentions::in_text(&folded, &check.phrases).into_iter().flat_map(|mention| mention.pages));
        // "Which page?" may be answered with a number alone.
        if [&*folded, &text::fold(self.last_answer)].iter().any(|text| check.phrases.has(PageList::PageWord, text)) {
            let numbers = BARE_NUMBER.captures_iter(&folded).filter_map(|found| found.get(1));
            self.free.extend(numbers.flat_map(|number| mentions::pages_in(number.as_str(), &check.phrases)));
        }
        let opened = check.phrases.regex(PageList::OpenAt).find_iter(&folded);
        self.free.extend(opened.flat_map(|found| mentions::pages_in(found.as_str(), &check.phrases)));
    }

    fn note_names(&mut self, text: &str) {
        static NAME: LazyLock<Regex> = LazyLock::new(|| built_in(r"\bpp? ?[0-9]+(?:-p?[0-9]+)?\b"));
        self.names.extend(NAME.find_iter(text).map(|name| name.as_str().to_owned()));
    }

    /// Returns whether the text held any passage.
    fn read_passages(&mut self, check: &Pages, spot: Spot, result: &'a str) -> bool {
        static RANGE: LazyLock<Regex> =
            LazyLock::new(|| built_in(r"\b([0-9]{1,5})(?: ?(?:-+|—|~) ?|\s+ep +- )([0-9]{1,5})\b"));
        let kinds =
            check.passages.iter().enumerate().flat_map(|(at, kind)| kind.starts.iter().map(move |starts| (at, starts)));
        let mut starts: Vec<_> =
            kinds.flat_map(|(kind, starts)| starts.captures_iter(result).map(move |start| (kind, start))).collect();
        starts.sort_by_key(|(_, start)| start.get_match().start());
        starts.dedup_by(|next, kept| next.1.get_match().start() < kept.1.get_match().end());

        let (mut surroundings, mut done) = (String::new(), 0);
        for (at, (kind, start)) in starts.iter().enumerate() {
            let head = start.get_match();
            let limit = starts.get(at + 1).map_or(result.len(), |(_, next)| next.get_match().start());
            let end = check.ends.as_ref().and_then(|ends| ends.find_at(&result[..limit], head.end()));
            let end = end.map_or(limit, |end| end.start());
            surroundings.extend([&result[done..head.start()], "\n"]);
            done = end;

            let body = Mapped::folded(&result[head.end()..end]);
            let label = start.name("page").map(|label| label.as_str());
            let labelled = label.iter().flat_map(|label| {
                let label = Mapped::folded(label);
                mentions::pages_in(&label, &check.phrases).into_iter().chain([mentions::page(&label)])
            });
            // A passage may itself name a page, as a note does that says where a sentence stands.
            let sure =
                mentions::in_text(&body, &check.phrases).into_iter().filter(|mention| mention.form == Form::Sure);
            self.note_names(&body);
            let pages: Vec<String> = labelled.chain(sure.flat_map(|mention| mention.pages)).collect();
            let told = Stretch { spot, text: result, span: head.start()..end };
            self.library.add(Passage { kind: *kind, label, told, terms: Terms::of(&body) }, pages);
        }
        surroundings.push_str(&result[done..]);

        let surroundings = Mapped::folded(&surroundings);
        self.note_names(&surroundings);
        self.library.surroundings.add(&Terms::of(&surroundings));
        let single = mentions::in_text(&surroundings, &check.phrases)
            .into_iter()
            .filter(|mention| mention.form == Form::Sure && mention.pages.len() == 1);
        self.free.extend(single.flat_map(|mention| mention.pages));
        for range in RANGE.captures_iter(&surroundings) {
            // A date such as 2021-03 runs backwards.
            if range[2].starts_with('0') || (range[1].len() == 4 && range[2].len() < 3) {
                continue;
            }
            let ends = mentions::pages_in(&format!("{}-{}", &range[1], &range[2]), &check.phrases);
            self.range_ends.extend(ends.iter().cloned());
            self.ranges.insert(ends);
        }
        !starts.is_empty()
    }
}
