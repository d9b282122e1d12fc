//! `lists`: the answer lists things that the tools really returned.

mod entries;

use std::collections::HashSet;

use indexmap::IndexMap;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::input::{Located, Names, OneOrMany, Pattern};
use crate::score::reading::rows::{self, Row};
use crate::score::reading::{Haystack, lines};
use crate::score::scene::listed::{Record, named_by, named_in};
use crate::score::scene::records::{Records, fields_of};
use crate::score::scene::{Decision, Said, Scene, Scope, TurnCheck, those};
use crate::score::{Finding, reasons};
use crate::text::{Message, excerpt};

#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Lists {
    /// One of the rubric's `records`.
    records: Located<String>,
    /// The fewest to name, as far as the tools gave that many. 1 by default.
    min: Option<usize>,
    /// The most to name.
    max: Option<usize>,
    /// Every record must be named.
    #[serde(default)]
    all: bool,
    /// Fields that must stand in the row that names their record.
    #[serde(default)]
    agree: OneOrMany<String>,
    /// Rows that match this need not name a record. Every other row must.
    other_rows: Option<Pattern>,
    /// Where the records come from. By default, the whole session.
    within: Option<Scope>,
}

impl TurnCheck for Lists {
    fn warnings(&self) -> Vec<&'static str> {
        those([
            (self.all && self.min.is_some(), "`min` means nothing beside `all`"),
            (self.min.zip(self.max).is_some_and(|(min, max)| min > max), "`min` is above `max`"),
        ])
    }

    fn decide(&self, scene: &Scene<'_>) -> Decision {
        let said = scene.answer()?;
        let scope = self.within.unwrap_or(Scope::Session);
        let records = scene.records.get(&*self.records).map(|kind| kind.find(scene, scope)).unwrap_or_default();
        let lines = lines(said.source);
        let rows = entries::entries(&lines, &scene.turn.start.prompt, &records);
        let other_rows = self.other_rows.as_ref().map(|pattern| pattern.filled(scene.values));
        if let Some(finding) = rows.iter().find_map(|row| self.wrong_row(row, &records, &said, other_rows.as_deref())) {
            return Ok(finding);
        }
        let (in_rows, anywhere) = (named_by(&rows, &records), named_by(&rows::all_lines(&lines), &records));
        let anywhere: HashSet<&str> = anywhere.iter().map(|record| record.name).collect();
        let listed = if in_rows.is_empty() { anywhere.len() } else { in_rows.len() };
        if let Some(max) = self.max.filter(|&max| listed > max) {
            return Ok(said.blame(Finding::fail(reasons::lists_too_many(listed, max))));
        }
        let available = records.iter().unique_by(|record| record.name).count();
        let needed = if self.all { available } else { self.min.unwrap_or(1).min(available) };
        Ok(match records.iter().find(|record| !anywhere.contains(&record.name)) {
            Some(left_out) if anywhere.len() < needed => {
                let reason =
                    reasons::lists_too_few(anywhere.len(), Message::counted(available, reasons::record()), needed);
                said.blame(Finding::fail(reason)).citing(&left_out.told)
            }
            _ if records.is_empty() => Finding::not_exercised(reasons::nothing_to_list()),
            _ => Finding::pass(),
        })
    }

    fn mistakes(&self, kinds: &IndexMap<String, Records>) -> Vec<Error> {
        let unknown = |fields: Vec<&str>| Names(self.agree.clone()).unknown("field", &fields);
        fields_of(&self.records, kinds).map_or_else(|error| vec![error], unknown)
    }
}

impl Lists {
    fn wrong_row(
        &self,
        row: &Row,
        records: &[Record<'_>],
        said: &Said<'_>,
        others: Option<&Pattern>,
    ) -> Option<Finding> {
        let fail = |reason: Message| Finding::fail(reason).offence(said.spot, said.source, Some(row.span.clone()));
        let named = named_in(&row.text, records);
        let Some(first) = named.first() else {
            if others.is_some_and(|pattern| pattern.is_match(&row.text)) {
                return None;
            }
            let finding = fail(reasons::unknown_row(excerpt(&row.text, 80)));
            return Some(records.iter().take(3).fold(finding, |finding, record| finding.citing(&record.told)));
        };
        let haystack = Haystack::new(&row.text);
        let disagreement = |record: &Record<'_>| {
            let mut fields = self.agree.iter().filter_map(|field| Some((field, *record.fields.get(field.as_str())?)));
            fields
                .find(|(_, value)| !haystack.has(value))
                .map(|(field, value)| reasons::row_lacks(record.name, field, value))
        };
        // Namesakes share a row's name, and any of them may be meant.
        let reason = disagreement(first).filter(|_| named.iter().all(|record| disagreement(record).is_some()))?;
        Some(fail(reason).citing(&first.told))
    }
}
