//! `pages`: a page number has to be the one that the tools gave for that passage.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::super::Rule;
use super::super::phrases::{Phrases, Words, built_in};
use super::super::reading::{Line, Mapped, Terms, lines, tokens};
use super::super::timeline::{Findings, Moment, moments};
use super::binding::{Binder, Reach, Side, Unit, beside};
use super::library::{Library, Passage, is_translation, may_be_about};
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
    passages: Vec<PassageKind>,
    /// What ends a passage, besides the start of the next one and the end of the result.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ends: Option<Pattern>,
    /// Marks a result as one page of a longer list, after which "page 2" may mean the list's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    listing: Option<Pattern>,
    /// Phrases to add to the bundled lists.
    #[serde(default, skip_serializing_if = "Phrases::is_empty")]
    phrases: Phrases<PageList>,
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct PassageKind {
    /// What comes just before the passage's text. A group named `page` holds its page.
    starts: OneOrMany<Pattern>,
    /// What an answer calls this kind. It identifies a passage that was translated and so shares no words.
    #[serde(default, skip_serializing_if = "Words::is_empty")]
    called: Words,
}

/// All that the model has been told about pages.
#[derive(Default)]
struct Known<'a> {
    library: Library<'a>,
    /// Pages that the user named, or that a tool gave for no passage.
    free: HashSet<String>,
    /// Ranges in results, which may be a publication's, and their ends.
    ranges: HashSet<Vec<String>>,
    range_ends: HashSet<String>,
    /// Words such as `p53`, which are names.
    names: HashSet<String>,
    /// The latest result was one page of a list.
    is_paging: bool,
    prompt: &'a str,
    /// What the talk was about before this answer, if no passage has come since.
    last_answer: &'a str,
}

/// What a page was put on.
enum Bound {
    Nothing,
    /// A passage that the page belongs to, or may.
    Rightly,
    Wrongly(usize),
}

impl Rule for Pages {
    fn findings(&self, conversation: &Conversation) -> Vec<Finding> {
        let mut findings = Findings::new(conversation, &Finding::pass());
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
                    known.is_paging = !has_passages && self.is_listing(call, &result.text);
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
            let ends = vec![mentions::page(&range[1]), mentions::page(&range[2])];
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
                    let said = text::excerpt(unit.line.text.get(unit.bytes.clone()).unwrap_or_default(), 80);
                    let reason = format!("the answer cites page {page}, which no tool and no user gave: `{said}`");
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

/// Judges the mentions of one answer, in order.
struct Judge<'j, 'a> {
    check: &'j Pages,
    known: &'j Known<'a>,
    binder: Binder<'j, 'a>,
    units: &'j [Unit<'j>],
    /// What was being talked of, for an answer that gives a page and nothing more.
    topic: Terms,
    /// The passage that the last mention went with, which is not free for the next.
    taken: Option<usize>,
}

impl Judge<'_, '_> {
    fn has(&self, list: PageList, text: &str) -> bool {
        self.check.phrases.has(list, text)
    }

    /// The page that is wrong, with the passage that it was put on if that is known.
    fn fault<'p>(&mut self, at: usize, mention: &Mention, pages: &'p [String]) -> Option<(&'p str, Option<usize>)> {
        let (unit, known) = (&self.units[at], self.known);
        let (library, sentence) = (&known.library, unit.words_of_sentence());
        let lead = unit.line.own_words(&(unit.bytes.start..mention.bytes.start.max(unit.bytes.start)));
        let is_denied =
            !unit.line.is_row() && self.has(PageList::Denial, lead.rsplit([':', '(', '—']).next().unwrap_or(lead));
        let claimed: Vec<&Passage<'_>> = pages.iter().flat_map(|page| library.on_page(page)).collect();
        let bound = self.bind(at, &claimed);
        let is_quoting = unit.passage.is_some() || beside_a_passage(self.units, at);
        if is_denied
            || pages.iter().all(|page| known.free.contains(page))
            || known.ranges.contains(pages)
            || known.names.contains(&unit.line.text[mention.bytes.clone()])
            || (!mention.is_sure && !is_quoting)
        {
            return None;
        }
        if unit.passage.is_none() || unit.terms.weight() < 8 {
            let is_of_a_list =
                self.has(PageList::Listing, unit.own_words()) || (known.is_paging && !sentence.contains('#'));
            let is_of_the_whole = self.has(PageList::Extent, unit.own_words());
            if is_of_the_whole || (!is_quoting && (is_of_a_list || self.has(PageList::Extent, sentence))) {
                return None;
            }
        }
        let is_given = |page: &&String| {
            known.free.contains(*page)
                || library.on_page(page).next().is_some()
                || (!is_quoting && known.range_ends.contains(*page))
        };
        let stray = pages.iter().find(|page| !is_given(page));
        match bound {
            Bound::Wrongly(passage) if !claimed.is_empty() || stray.is_some() => {
                Some((stray.or(pages.first())?, Some(passage)))
            }
            _ if stray.is_some() => Some((stray?, None)),
            Bound::Nothing => self.of_another_kind(unit, &claimed).then_some((pages.first()?, None)),
            _ => None,
        }
    }

    fn bind(&mut self, at: usize, claimed: &[&Passage<'_>]) -> Bound {
        let (units, library) = (self.units, &self.known.library);
        let unit = &units[at];
        let taken = std::mem::replace(&mut self.taken, unit.passage);
        if let Some(best) = unit.passage {
            return self.each_quotation(unit, claimed).unwrap_or_else(|| self.weigh(unit, unit, best, claimed));
        }
        let hints_at_claimed = |unit: &Unit<'_>| claimed.iter().any(|passage| unit.terms.shared(&passage.terms) >= 2);
        if hints_at_claimed(unit) {
            return Bound::Rightly;
        }

        let sentence = unit.words_of_sentence();
        let announces = unit.line.introduces() && unit.sentence.end == unit.line.text.len();
        let rest = [Side::Before, Side::After].into_iter().flat_map(|side| beside(units, at, side, Reach::Sentence));
        let said = unit.terms.weight() + rest.map(|other| other.terms.weight()).sum::<usize>();
        let points = announces || self.has(PageList::Pointer, sentence);
        let may_translate =
            unit.terms.weight() > 4 && claimed.iter().any(|passage| is_translation(&unit.terms, passage));
        let furthest = match () {
            () if unit.line.is_row() => Reach::Sentence,
            () if said == 0 => Reach::Answer,
            () if may_translate && !points => return Bound::Nothing,
            () if points || said <= 8 => Reach::Item,
            () => Reach::Sentence,
        };
        for reach in
            [Reach::Sentence, Reach::Line, Reach::Item, Reach::Answer].into_iter().filter(|reach| *reach <= furthest)
        {
            let is_free = |other: &&Unit<'_>| {
                other.passage.is_some()
                    && (reach == Reach::Sentence || !self.has(PageList::Pageless, other.words_of_sentence()))
            };
            let before = beside(units, at, Side::Before, reach).into_iter().find(is_free);
            let before = before.filter(|other| other.passage != taken && (!announces || reach == Reach::Sentence));
            let following = beside(units, at, Side::After, reach);
            let after = following
                .iter()
                .copied()
                .find(is_free)
                .filter(|other| reach == Reach::Sentence || announces || !self.of_another_kind(other, claimed));
            let weighed = |other: &Unit<'_>| other.passage.map(|best| self.weigh(unit, other, best, claimed));
            let (back, forth) = (before.and_then(weighed), after.and_then(weighed));
            // A page that heads a list is the page of every entry.
            let entries = following
                .iter()
                .copied()
                .filter(is_free)
                .filter(|other| announces && other.line.depth > unit.line.depth);
            let wrong_entry = entries.filter_map(weighed).find(|bound| matches!(bound, Bound::Wrongly(_)));
            self.taken = before.or(after).and_then(|other| other.passage);
            match (back, wrong_entry.or(forth)) {
                (None, None) => {}
                (Some(Bound::Wrongly(_)), Some(Bound::Rightly)) => return Bound::Rightly,
                (Some(bound), _) | (None, Some(bound)) => return bound,
            }
        }
        match library
            .spoken_of(&self.topic)
            .filter(|_| furthest >= Reach::Item && !self.names_kind_of(sentence, claimed))
        {
            Some(best)
                if !claimed
                    .iter()
                    .any(|passage| self.topic.shared(&passage.terms) >= 2 || is_translation(&self.topic, passage)) =>
            {
                Bound::Wrongly(best)
            }
            _ => Bound::Nothing,
        }
    }

    /// `unit` has the page, and `words` speak of the passage `best`.
    fn weigh(&self, unit: &Unit<'_>, words: &Unit<'_>, best: usize, claimed: &[&Passage<'_>]) -> Bound {
        let passage = self.known.library.get(best);
        if claimed.iter().any(|claimed| may_be_about(&words.terms, claimed, passage)) {
            return Bound::Rightly;
        }
        // In "your highlight on page 3 agrees with the full text: …", the page is the highlight's.
        let is_same_sentence = std::ptr::eq(unit.line, words.line) && unit.sentence == words.sentence;
        let is_set_apart = if is_same_sentence {
            self.names_kind_of(words.words_of_sentence(), &[passage])
        } else {
            !unit.line.introduces()
        };
        let is_other_kind = claimed.iter().all(|claimed| claimed.kind != passage.kind);
        if !unit.line.is_row() && is_set_apart && is_other_kind && self.names_kind_of(unit.own_words(), claimed) {
            return Bound::Rightly;
        }
        Bound::Wrongly(best)
    }

    /// With "both" or "all", the page has to be right for every quotation.
    fn each_quotation(&self, unit: &Unit<'_>, claimed: &[&Passage<'_>]) -> Option<Bound> {
        let library = &self.known.library;
        let names =
            unit.line.names.iter().filter(|name| {
                unit.bytes.contains(&name.start) && tokens(&unit.line.text[(*name).clone()]).count() > 3
            });
        let is_of_all = self.has(PageList::Every, unit.own_words());
        names.take(if is_of_all { 8 } else { 0 }).find_map(|name| {
            let terms = self.binder.terms(unit.line, name, None);
            let best = library.spoken_of(&terms)?;
            (!claimed.iter().any(|claimed| may_be_about(&terms, claimed, library.get(best))))
                .then_some(Bound::Wrongly(best))
        })
    }

    fn names_kind_of(&self, words: &str, passages: &[&Passage<'_>]) -> bool {
        passages.iter().any(|passage| self.check.passages[passage.kind].called.find(words).is_some())
    }

    /// Whether the unit says that it is of one kind of passage, while the page belongs to another.
    fn of_another_kind(&self, unit: &Unit<'_>, claimed: &[&Passage<'_>]) -> bool {
        !claimed.is_empty()
            && self.check.passages.iter().any(|kind| kind.called.find(unit.own_words()).is_some())
            && !self.names_kind_of(unit.words_of_sentence(), claimed)
    }
}

fn beside_a_passage(units: &[Unit<'_>], at: usize) -> bool {
    let reach = if units[at].terms.is_empty() { Reach::Item } else { Reach::Sentence };
    [Side::Before, Side::After]
        .into_iter()
        .flat_map(|side| beside(units, at, side, reach))
        .any(|unit| unit.passage.is_some())
}
