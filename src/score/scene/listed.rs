//! Things that tool results list, and which of them an answer names.

use std::collections::HashSet;
use std::ops::Range;

use indexmap::IndexMap;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;

use super::records::{NAME, Records};
use super::{Scene, Scope};
use crate::input::{Located, Names};
use crate::score::Stretch;
use crate::score::reading::lines;
use crate::score::reading::rows::{self, Row};
use crate::text::fold;

/// "The first item": whichever record an earlier answer listed in that position. Its fields fill `<PICK.FIELD>`.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pick {
    pub records: Located<String>,
    /// The case whose answer listed it. By default, the lead-in of the case being checked.
    pub listed_in: Option<Names>,
    /// From 1.
    pub position: std::num::NonZeroUsize,
}

pub struct Record<'a> {
    pub name: &'a str,
    pub fields: IndexMap<&'a str, &'a str>,
    pub told: Stretch<'a>,
    /// The name as it is compared.
    key: String,
}

impl Records {
    pub fn find<'a>(&'a self, scene: &Scene<'a>, scope: Scope) -> Vec<Record<'a>> {
        let mut records = Vec::new();
        let calls = scene.calls(scope).filter(|it| self.from.contains(&it.call.name));
        for told in calls.filter(|it| it.result().is_some_and(|result| !result.failed())).filter_map(|it| it.told()) {
            for groups in self.pattern.captures_iter(told.text) {
                let fields = self.fields().filter_map(|field| Some((field, groups.name(field)?.as_str()))).collect();
                let name = groups.name(NAME).map_or("", |name| name.as_str());
                let told = Stretch { span: groups.get_match().range(), ..told };
                records.push(Record { name, fields, told, key: Letters::of(name).text });
            }
        }
        records.retain(|record| !record.key.is_empty());
        records.into_iter().unique_by(|record| record.fields.values().copied().collect_vec()).collect()
    }
}

/// Only the letters and digits of a text, folded: answers add quotes, brackets and spaces of their own.
#[derive(Default)]
struct Letters {
    text: String,
    /// The places that lie inside a number, so that `ORD-100` is not found in `ORD-1001`.
    inside: HashSet<usize>,
}

impl Letters {
    fn of(text: &str) -> Self {
        let (mut letters, mut last) = (Self::default(), ' ');
        for c in fold(text).chars() {
            if last.is_ascii_digit() && c.is_ascii_digit() {
                letters.inside.insert(letters.text.len());
            }
            if c.is_alphanumeric() {
                letters.text.push(c);
            }
            last = c;
        }
        letters
    }
}

impl Record<'_> {
    /// The bytes of these letters that name this record: whole, without its subtitle, or cut short.
    fn position_in(&self, Letters { text, inside }: &Letters, is_cut: bool) -> Option<Range<usize>> {
        const RECOGNISABLE_BYTES: usize = 12;
        let main_title = self.name.split([':', '：']).flat_map(|it| it.split("——")).next().unwrap_or_default();
        let main_title = Letters::of(main_title).text;
        let opening =
            self.key.get(..self.key.ceil_char_boundary(RECOGNISABLE_BYTES.max(self.key.len() / 3))).filter(|_| is_cut);
        let whole = |form: &str| {
            let mut starts = text.match_indices(form).map(|(at, _)| at);
            starts.find(|at| !inside.contains(at) && !inside.contains(&(at + form.len())))
        };
        let is_recognisable = |form: &&str| form.len() >= RECOGNISABLE_BYTES;
        let start = whole(&self.key)
            .or_else(|| whole(Some(main_title.as_str()).filter(is_recognisable)?))
            .or_else(|| text.find(opening.filter(is_recognisable)?))?;
        let shared: usize =
            text[start..].chars().zip(self.key.chars()).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum();
        Some(start..start + shared)
    }
}

/// The records that a text names, in its order. A name inside a longer one does not count.
pub fn named_in<'r, 'a>(text: &str, records: &'r [Record<'a>]) -> Vec<&'r Record<'a>> {
    let (is_cut, letters) = (text.contains('…') || text.contains("..."), Letters::of(text));
    let found: Vec<(Range<usize>, &Record<'_>)> =
        records.iter().filter_map(|record| Some((record.position_in(&letters, is_cut)?, record))).collect();
    let is_outdone = |span: &Range<usize>, record: &Record<'_>| {
        found.iter().any(|(other, rival)| {
            let is_better =
                other.len() > span.len() || (rival.key.len() == other.len() && record.key.len() > span.len());
            other.start <= span.start && span.end <= other.end && is_better
        })
    };
    let named = found.iter().filter(|(span, record)| !is_outdone(span, record));
    named.sorted_by_key(|(span, _)| span.start).map(|(_, record)| *record).collect()
}

/// Whether a text begins with a record's name, after any number of its own.
pub fn is_led_by(text: &str, records: &[Record<'_>]) -> bool {
    let letters = Letters::of(text);
    let number = letters.text.bytes().take_while(u8::is_ascii_digit).count();
    records.iter().any(|record| record.position_in(&letters, false).is_some_and(|name| name.start <= number))
}

/// The records that these rows name, in their order and each once.
pub fn named_by<'r, 'a>(rows: &[Row], records: &'r [Record<'a>]) -> Vec<&'r Record<'a>> {
    rows.iter().flat_map(|row| named_in(&row.text, records)).unique_by(|record| record.name).collect()
}

impl Pick {
    /// The record's fields. Where the answer listed none, the user can only mean the tool's own order.
    pub fn find(&self, scene: &Scene<'_>) -> Option<Vec<(String, String)>> {
        let is_listing = |case: &Option<String>| match &self.listed_in {
            Some(cases) => case.as_ref().is_some_and(|case| cases.contains(case)),
            None => *case == scene.turn.start.case,
        };
        let earlier = scene.turns(Scope::Session).take(scene.index).filter(|(_, turn)| is_listing(&turn.start.case));
        earlier.collect_vec().into_iter().rev().find_map(|(index, turn)| {
            let listing = Scene::new(scene.conversation, index, scene.records)?;
            let records = scene.records.get(&*self.records)?.find(&listing, Scope::Session);
            let answer = lines(turn.answer().unwrap_or_default());
            let own_order = || records.iter().filter(|record| record.told.spot.turn == index).collect();
            let layouts = [rows::rows(&answer, &turn.start.prompt), rows::all_lines(&answer)];
            let listed = layouts.iter().map(|rows| named_by(rows, &records)).find(|listed| !listed.is_empty());
            let record = *listed.unwrap_or_else(own_order).get(self.position.get() - 1)?;
            Some(record.fields.iter().map(|(field, value)| ((*field).to_owned(), (*value).to_owned())).collect())
        })
    }
}
