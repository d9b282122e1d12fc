//! Values that are compared whole: DOIs, addresses, numbers, and whatever a pattern finds.

use std::collections::{HashSet, VecDeque};

use super::finder::Finder;
use super::{Found, GroundedList, Memory, Place, Sent, Stray, doi, shown};
use crate::score::reading::Phrases;
use crate::score::{Spot, Stretch, reasons};
use crate::text::Message;

pub struct Values<'a> {
    finder: Finder<'a>,
    phrases: &'a Phrases<GroundedList>,
    known: HashSet<String>,
    /// What comes before the `/` in the known values.
    prefixes: HashSet<String>,
    /// The latest of the known values, among which to look for what a wrong one was meant to be.
    recent: VecDeque<(String, Stretch<'a>)>,
    made_up: HashSet<String>,
    /// What results have held only because the model had sent it.
    echoed: HashSet<String>,
}

impl<'a> Values<'a> {
    pub fn new(finder: Finder<'a>, phrases: &'a Phrases<GroundedList>) -> Self {
        let (known, prefixes, made_up, echoed) = Default::default();
        Self { finder, phrases, known, prefixes, recent: VecDeque::new(), made_up, echoed }
    }

    fn unknown(&self, text: &str) -> Vec<Found> {
        let mut found = self.finder.find(text);
        found.retain(|found| !found.readings.iter().any(|reading| self.known.contains(reading)));
        found
    }

    fn nearest(&self, value: &str) -> Option<Stretch<'a>> {
        const LONGEST: usize = 200;
        let comparable = self.recent.iter().filter(|(known, ..)| known.len().max(value.len()) <= LONGEST);
        let scored = comparable.map(|(known, given)| (strsim::normalized_levenshtein(known, value), given));
        Some(scored.filter(|(likeness, _)| *likeness >= 0.65).max_by(|a, b| a.0.total_cmp(&b.0))?.1.clone())
    }
}

impl<'a> Memory<'a> for Values<'a> {
    fn forget(&mut self) {
        // What the model made up may still be in a tool, so it stays distrusted.
        self.known.clear();
        self.prefixes.clear();
        self.recent.clear();
    }

    fn learn(&mut self, spot: Spot, text: &'a str, sent: Option<&Sent<'_>>) {
        const RECENT: usize = 24;
        let arguments = sent.iter().flat_map(|sent| &sent.arguments);
        let echoes: HashSet<String> =
            arguments.flat_map(|text| self.unknown(text)).flat_map(|found| found.readings).collect();
        for Found { span, readings } in self.finder.find_in_source(text) {
            let is_echo = sent.is_some_and(|sent| {
                readings.iter().any(|reading| echoes.contains(reading) || self.made_up.contains(reading))
                    && !sent.vouched.iter().any(|vouched| vouched.contains(&span.start))
            });
            for reading in readings {
                if is_echo {
                    self.echoed.insert(reading);
                } else if self.known.insert(reading.clone()) {
                    self.prefixes.extend(reading.split_once('/').map(|(prefix, _)| prefix.to_owned()));
                    self.recent.truncate(RECENT);
                    self.recent.push_front((reading, Stretch { spot, text, span: span.clone() }));
                }
            }
        }
    }

    fn strays(&mut self, text: &str, _: Place, giver: &Message) -> Vec<Stray<'a>> {
        const MOST: usize = 5;
        let is_meant = |found: &Found| {
            !matches!(self.finder, Finder::Doi) || doi::is_meant(text, found, &self.prefixes, self.phrases)
        };
        let stray = |Found { span, readings }: Found| {
            let source = readings.first().and_then(|value| self.nearest(value));
            let hint = source.as_ref().map(|given| reasons::nearest(shown(given.text, &given.span)));
            let hint = readings.iter().any(|it| self.echoed.contains(it)).then(reasons::only_echoed).or(hint);
            let reason = reasons::unsourced(giver, self.finder.named(shown(text, &span)), hint.unwrap_or_default());
            Stray { span, reason, source }
        };
        self.unknown(text).into_iter().filter(is_meant).take(MOST).map(stray).collect()
    }

    fn is_free_of_values(&self, text: &str) -> bool {
        self.finder.find(text).is_empty()
    }

    fn distrust(&mut self, text: &str) {
        let made_up = self.unknown(text);
        self.made_up.extend(made_up.into_iter().filter_map(|found| found.readings.into_iter().next()));
    }
}
