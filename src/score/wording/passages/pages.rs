//! `pages`: a page number has to be the one that the tools gave for that passage.

use super::binding::Binder;
use super::citations::Citations;
use super::known::{Asked, Known};
use super::mentions::{self, Form, Mention};
use super::options::Pages;
use crate::input::Names;
use crate::score::reading::{Line, Terms, lines};
use crate::score::scene::{Findings, Landmarks, Moment, Rule, moments};
use crate::score::{Finding, Spot, reasons};
use crate::text;
use crate::trace::Conversation;

impl Rule for Pages {
    fn tool_lists(&mut self) -> Vec<&mut Names> {
        vec![&mut self.from]
    }

    fn landmarks(&self) -> Option<Landmarks<'_>> {
        let patterns = self.passages.iter().flat_map(|kind| kind.starts.iter()).collect();
        Some(Landmarks { tools: &self.from, patterns })
    }

    fn findings(&self, conversation: &Conversation) -> Vec<Finding> {
        let mut findings = Findings::new(conversation, &Finding::pass());
        let (mut known, mut asked, mut unread) = (Known::default(), Asked::default(), Vec::new());
        for (spot, moment) in moments(conversation) {
            match moment {
                Moment::Forgot => asked = Asked::default(),
                Moment::User(prompt) => asked = Asked::new(self, prompt),
                Moment::Reply(step) => {
                    if let Some(answer) = self.citing(spot, &step.reply.text, &asked) {
                        // Most conversations name no page, and then their results are never read.
                        unread.drain(..).for_each(|(spot, moment)| known.note(self, spot, moment));
                        self.check(&known, &asked, answer, &mut findings);
                    }
                }
                _ => {}
            }
            unread.push((spot, moment));
        }
        findings.finish()
    }
}

/// An answer that names a page.
struct Citing<'a> {
    spot: Spot,
    answer: &'a str,
    read: Vec<Line>,
    /// For each line.
    mentions: Vec<Vec<Mention>>,
}

impl Pages {
    fn citing<'a>(&self, spot: Spot, answer: &'a str, asked: &Asked<'_>) -> Option<Citing<'a>> {
        let read = lines(answer);
        let has_rows = read.iter().any(|line| line.is_row);
        let mut mentions = mentions::in_answer(&read, &lines(if has_rows { asked.prompt } else { "" }), &self.phrases);
        if asked.wants_slides {
            mentions::drop_slide_numbers(&read, &mut mentions);
        }
        // "Which page?" may be answered with a number alone.
        if let ([line], [mentions]) = (read.as_slice(), mentions.as_mut_slice())
            && asked.wants_a_page
            && mentions.is_empty()
        {
            mentions.extend(mentions::in_cell(line, &(0..line.text.len()), &self.phrases));
        }
        mentions.iter().any(|line| !line.is_empty()).then_some(Citing { spot, answer, read, mentions })
    }

    fn check(&self, known: &Known<'_>, asked: &Asked<'_>, citing: Citing<'_>, findings: &mut Findings) {
        let Citing { spot, answer, read, mentions } = citing;
        let binder = Binder { library: &known.library, phrases: &self.phrases };
        let units = binder.units(&read, mentions);
        let is_follow_up = units.iter().all(|unit| unit.passage.is_none());
        let topic = if is_follow_up { known.topic(asked.prompt) } else { Terms::default() };
        let p_means_page = units.iter().any(|unit| {
            let mut pages = unit.mention.iter().flat_map(|mention| &mention.pages);
            unit.mention.as_ref().is_some_and(|mention| mention.form == Form::OrName)
                && pages.any(|page| known.library.on_page(page).next().is_some())
        });
        let mut citations =
            Citations { check: self, known, asked, binder, units: &units, topic, p_means_page, taken: None };
        let mut last_pages: &[String] = &[];
        for (at, unit) in units.iter().enumerate() {
            let Some(mention) = &unit.mention else { continue };
            last_pages = if mention.pages.is_empty() { last_pages } else { &mention.pages };
            let Some((page, passage)) = citations.mistake(at, mention, last_pages) else { continue };
            let span = unit.line.text.origin(mention.bytes.clone());
            findings.fail(spot.turn, || {
                let Some(passage) = passage.map(|id| known.library.get(id)) else {
                    let said = answer.get(unit.line.text.origin(unit.sentence.clone())).unwrap_or_default();
                    let said = text::excerpt(said, 80);
                    let is_given = known.library.on_page(page).next().is_some();
                    let reason = if is_given {
                        reasons::page_of_another(page, said)
                    } else {
                        reasons::page_not_given(page, said)
                    };
                    return Finding::fail(reason).offence(spot, answer, Some(span));
                };
                let words = passage.told.words().trim();
                let body = words.split_once('\n').or(words.split_once(": ")).map_or(words, |(_, body)| body);
                let reason = match passage.label {
                    Some(label) => reasons::other_page(text::excerpt(body, 60), page, label),
                    None => reasons::pageless(text::excerpt(body, 60), page),
                };
                Finding::fail(reason).offence(spot, answer, Some(span)).citing(&passage.told)
            });
        }
    }
}
