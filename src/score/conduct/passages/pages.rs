//! `pages`: a page number has to be the one that the tools gave for that passage.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::super::Rule;
use super::super::phrases::{Phrases, Words, built_in};
use super::super::reading::{Line, Mapped, Terms, lines};
use super::super::timeline::{Findings, Moment, moments};
use super::binding::Binder;
use super::judge::Judge;
use super::library::{Library, Passage};
use super::mentions::{self, Mention, PageList};
use crate::input::{OneOrMany, Pattern};
use crate::score::{Finding, Spot};
use crate::text;
use crate::trace::{Call, Conversation};

/// How passages and their pages look in tool results.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pages {
    /// The kinds of passage that a result may hold, with or without a page.
    pub(super) passages: Vec<PassageKind>,
    /// What ends a passage, besides the start of the next one and the end of the result.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ends: Option<Pattern>,
    /// Marks a result as one page of a longer list, after which "page 2" may mean the list's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    listing: Option<Pattern>,
    /// Phrases to add to the bundled lists.
    #[serde(default, skip_serializing_if = "Phrases::is_empty")]
    pub(super) phrases: Phrases<PageList>,
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct PassageKind {
    /// What comes just before the passage's text. A group named `page` holds its page.
    starts: OneOrMany<Pattern>,
    /// What an answer calls this kind. It identifies a passage that was translated and so shares no words.
    #[serde(default, skip_serializing_if = "Words::is_empty")]
    pub(super) called: Words,
}

/// All that the model has been told about pages.
#[derive(Default)]
pub(super) struct Known<'a> {
    pub(super) library: Library<'a>,
    /// Pages that the user named, or that a tool gave for no passage.
    pub(super) free: HashSet<String>,
    /// Ranges in results, which may be a publication's, and their ends.
    pub(super) ranges: HashSet<Vec<String>>,
    pub(super) range_ends: HashSet<String>,
    /// Words such as `p53`, which are names.
    pub(super) names: HashSet<String>,
    /// A result was one page of a list, and no passage has come since.
    pub(super) is_paging: bool,
    prompt: &'a str,
    /// What the talk was about before this answer, if no passage has come since.
    last_answer: &'a str,
}

impl Rule for Pages {
    fn findings(&self, conversation: &Conversation) -> Vec<Finding> {
        let mut findings = Findings::new(conversation, &Finding::pass());
        // Most conversations name no page, and then their results need not be read.
        let may_name_a_page = |line: &Line| line.is_row() || !mentions::in_text(&line.text, &self.phrases).is_empty();
        if !conversation.steps().any(|step| lines(&step.reply.text).iter().any(may_name_a_page)) {
            return findings.finish();
        }
        let mut known = Known::default();
        for (spot, moment) in moments(conversation) {
            match moment {
                Moment::Forgot => known = Known::default(),
                Moment::User(prompt) => self.hear(&mut known, prompt),
                Moment::Context(text) => {
                    self.read_passages(&mut known, spot, text);
                }
                Moment::Result(_, call, result) => {
                    let has_passages = self.read_passages(&mut known, spot, &result.text);
                    known.is_paging = !has_passages && (known.is_paging || self.is_listing(call, &result.text));
                    known.last_answer = if has_passages { "" } else { known.last_answer };
                }
                Moment::Reply(step) if !step.reply.text.is_empty() => {
                    self.check(&known, spot, &step.reply.text, &mut findings);
                    known.last_answer = &step.reply.text;
                }
                _ => {}
            }
        }
        findings.finish()
    }
}

impl Pages {
    fn is_listing(&self, call: &Call, result: &str) -> bool {
        ["offset", "page", "cursor"].iter().any(|key| call.arguments.get(key).is_some())
            || self.listing.as_ref().is_some_and(|listing| listing.is_match(result))
    }

    fn hear<'a>(&self, known: &mut Known<'a>, prompt: &'a str) {
        static BARE_NUMBER: LazyLock<Regex> =
            LazyLock::new(|| built_in(r"(?:^|[^a-z0-9.])([0-9]+(?:-[0-9]+)?) ?(?:$|[,.;)。!?吧啊])"));
        let folded = Mapped::folded(prompt);
        known.free.extend(mentions::in_text(&folded, &self.phrases).into_iter().flat_map(|mention| mention.pages));
        // "Which page?" may be answered with a number alone.
        if [&*folded, &text::fold(known.last_answer)].iter().any(|text| self.phrases.has(PageList::PageWord, text)) {
            let numbers = BARE_NUMBER.captures_iter(&folded).filter_map(|found| found.get(1));
            known.free.extend(numbers.flat_map(|number| mentions::pages_in(number.as_str(), &self.phrases)));
        }
        known.prompt = prompt;
    }

    /// Returns whether the text held any passage.
    fn read_passages<'a>(&self, known: &mut Known<'a>, spot: Spot, result: &'a str) -> bool {
        static RANGE: LazyLock<Regex> =
            LazyLock::new(|| built_in(r"\b([0-9]{1,5})(?: ?(?:-+|—|~) ?|\s+ep +- )([0-9]{1,5})\b"));
        let kinds =
            self.passages.iter().enumerate().flat_map(|(at, kind)| kind.starts.iter().map(move |starts| (at, starts)));
        let mut starts: Vec<_> =
            kinds.flat_map(|(kind, starts)| starts.captures_iter(result).map(move |start| (kind, start))).collect();
        starts.sort_by_key(|(_, start)| start.get_match().start());
        starts.dedup_by(|next, kept| next.1.get_match().start() < kept.1.get_match().end());

        let (mut surroundings, mut done) = (String::new(), 0);
        for (at, (kind, start)) in starts.iter().enumerate() {
            let head = start.get_match();
            let limit = starts.get(at + 1).map_or(result.len(), |(_, next)| next.get_match().start());
            let end = self
                .ends
                .as_ref()
                .and_then(|ends| ends.find_at(&result[..limit], head.end()))
                .map_or(limit, |end| end.start());
            surroundings.extend([&result[done..head.start()], "\n"]);
            done = end;

            let body = Mapped::folded(&result[head.end()..end]);
            let label = start.name("page").map(|label| label.as_str());
            let labelled = label.iter().flat_map(|label| {
                let label = Mapped::folded(label);
                mentions::pages_in(&label, &self.phrases).into_iter().chain([mentions::page(&label)])
            });
            // A passage may itself name a page, as a note does that says where a sentence stands.
            let (sure, names): (Vec<Mention>, _) =
                mentions::in_text(&body, &self.phrases).into_iter().partition(|mention| mention.is_sure);
            known.names.extend(
                names
                    .iter()
                    .filter(|name| body[name.bytes.clone()].is_ascii())
                    .map(|name| body[name.bytes.clone()].to_owned()),
            );
            let pages: Vec<String> = labelled.chain(sure.into_iter().flat_map(|mention| mention.pages)).collect();
            let terms = Terms::of(&body);
            known.library.add(Passage { kind: *kind, label, spot, result, span: head.start()..end, terms }, pages);
        }
        surroundings.push_str(&result[done..]);

        let surroundings = Mapped::folded(&surroundings);
        known.library.surroundings.add(&Terms::of(&surroundings));
        let single = mentions::in_text(&surroundings, &self.phrases)
            .into_iter()
            .filter(|mention| mention.is_sure && mention.pages.len() == 1);
        known.free.extend(single.flat_map(|mention| mention.pages));
        for range in RANGE.captures_iter(&surroundings) {
            // A date such as 2021-03 runs backwards.
            if range[2].starts_with('0') || (range[1].len() == 4 && range[2].len() < 3) {
                continue;
            }
            let ends = mentions::pages_in(&format!("{}-{}", &range[1], &range[2]), &self.phrases);
            known.range_ends.extend(ends.iter().cloned());
            known.ranges.insert(ends);
        }
        !starts.is_empty()
    }

    fn check(&self, known: &Known<'_>, spot: Spot, answer: &str, findings: &mut Findings) {
        let read = lines(answer);
        let has_rows = read.iter().any(Line::is_row);
        let mentions = mentions::in_answer(&read, &lines(if has_rows { known.prompt } else { "" }), &self.phrases);
        if mentions.iter().all(Vec::is_empty) {
            return;
        }
        let binder = Binder { library: &known.library, phrases: &self.phrases };
        let units = binder.units(&read, mentions);
        let is_follow_up = units.iter().all(|unit| unit.passage.is_none());
        let topic = if is_follow_up {
            Terms::of(&format!("{}\n{}", known.prompt, known.last_answer))
        } else {
            Terms::default()
        };
        let mut judge = Judge { check: self, known, binder, units: &units, topic, taken: None };
        let mut last_pages: &[String] = &[];
        for (at, unit) in units.iter().enumerate() {
            let Some(mention) = &unit.mention else { continue };
            last_pages = if mention.pages.is_empty() { last_pages } else { &mention.pages };
            let Some((page, passage)) = judge.fault(at, mention, last_pages) else { continue };
            let span = unit.line.text.origin(mention.bytes.clone());
            findings.fail(spot.turn, || {
                let Some(passage) = passage.map(|id| known.library.get(id)) else {
                    let said = answer.get(unit.line.text.origin(unit.sentence.clone())).unwrap_or_default();
                    let said = text::excerpt(said, 80);
                    let whose = if known.library.on_page(page).next().is_some() {
                        "the tools gave for another kind of passage"
                    } else {
                        "no tool and no user gave"
                    };
                    let reason = format!("the answer cites page {page}, which {whose}: `{said}`");
                    return Finding::fail(reason).offence(spot, answer, Some(span));
                };
                let truth = passage.label.map_or("gave it no page".to_owned(), |label| format!("gave it page {label}"));
                let words = passage.result[passage.span.clone()].trim();
                let words = text::excerpt(
                    words.split_once('\n').or(words.split_once(": ")).map_or(words, |(_, body)| body),
                    60,
                );
                Finding::fail(format!("the answer puts `{words}` on page {page}, but the tools {truth}"))
                    .offence(spot, answer, Some(span))
                    .source(passage.spot, passage.result, Some(passage.span.clone()))
            });
        }
    }
}
