//! `answer`: what the final message says, and how long it is.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::input::slots::{self, Values};
use crate::input::{OneOrMany, Pattern};
use crate::score::reading::{self, rows};
use crate::score::scene::{Decision, Said, Scene, TurnCheck, those};
use crate::score::{Finding, reasons};
use crate::text::{Message, excerpt};

/// Text is looked for in the answer as written, and as it reads without its Markdown.
#[derive(Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Answer {
    /// Every one of these.
    contains: OneOrMany<String>,
    /// At least one of these.
    contains_any: OneOrMany<String>,
    /// None of these.
    not_contains: OneOrMany<String>,
    /// Every one of these regular expressions.
    matches: OneOrMany<Pattern>,
    /// None of these regular expressions.
    not_matches: OneOrMany<Pattern>,
    /// Lines that are not blank.
    max_lines: Option<usize>,
    /// Rows of a table, or else entries of a list.
    max_rows: Option<usize>,
    min_rows: Option<usize>,
    max_chars: Option<usize>,
    /// The length as JavaScript counts it.
    max_utf16: Option<usize>,
    /// Look only at the text as written, as a program would that parses it.
    as_written: bool,
}

impl TurnCheck for Answer {
    fn warnings(&self) -> Vec<&'static str> {
        let has_texts = [&self.contains, &self.contains_any, &self.not_contains].iter().any(|it| !it.is_empty());
        let has_patterns = !self.matches.is_empty() || !self.not_matches.is_empty();
        those([
            (
                self.as_written && !has_texts && !has_patterns,
                "`as_written` means nothing without text or a pattern to look for",
            ),
            (
                self.min_rows.zip(self.max_rows).is_some_and(|(min, max)| min > max),
                "`min_rows` is above `max_rows`, so no answer passes",
            ),
        ])
    }

    fn decide(&self, scene: &Scene<'_>) -> Decision {
        let said = scene.answer()?;
        let said = if self.as_written { Said { plain: said.source, ..said } } else { said };
        let fault = self.missing(&said, scene.values).or_else(|| self.unwanted(&said, scene.values));
        Ok(fault.or_else(|| self.misfit(&said, &scene.turn.start.prompt)).unwrap_or_else(Finding::pass))
    }
}

impl Answer {
    fn missing(&self, said: &Said<'_>, values: &Values) -> Option<Finding> {
        let has = |text: &str| said.source.contains(text) || said.plain.contains(text);
        let choices: Vec<_> = self.contains_any.iter().map(|text| slots::fill_text(text, values)).collect();
        let mut patterns = self.matches.iter().map(|pattern| pattern.filled(values));
        let reason = if let Some(text) =
            self.contains.iter().map(|text| slots::fill_text(text, values)).find(|text| !has(text))
        {
            reasons::lacks_text(&*text)
        } else if !choices.is_empty() && !choices.iter().any(|text| has(text)) {
            reasons::lacks_any_text(choices.iter().join("`, `"))
        } else {
            let pattern = patterns.find(|pattern| !pattern.is_match(said.source) && !pattern.is_match(said.plain))?;
            reasons::lacks_wording(excerpt(pattern.as_str(), 80))
        };
        Some(said.blame(Finding::fail(reason)))
    }

    fn unwanted(&self, said: &Said<'_>, values: &Values) -> Option<Finding> {
        let texts = self.not_contains.iter().map(|text| slots::fill_text(text, values).into_owned());
        let mut found = texts.filter(|text| said.source.contains(text) || said.plain.contains(text));
        let found = found.next().or_else(|| {
            let mut patterns = self.not_matches.iter().map(|pattern| pattern.filled(values));
            patterns.find_map(|pattern| {
                Some(pattern.find(said.source).or_else(|| pattern.find(said.plain))?.as_str().to_owned())
            })
        })?;
        let span = said.source.find(&found).map(|start| start..start + found.len());
        Some(Finding::fail(reasons::answer_says(excerpt(&found, 120))).offence(said.spot, said.source, span))
    }

    fn misfit(&self, said: &Said<'_>, prompt: &str) -> Option<Finding> {
        let lines = said.source.lines().filter(|line| !line.trim().is_empty()).count();
        let rows = if self.max_rows.or(self.min_rows).is_some() {
            rows::rows(&reading::lines(said.source), prompt).len()
        } else {
            0
        };
        let sizes = [
            (reasons::line as fn() -> Message, lines, self.max_lines),
            (reasons::row, rows, self.max_rows),
            (reasons::character, said.source.trim().chars().count(), self.max_chars),
            (reasons::utf16_unit, said.source.trim().encode_utf16().count(), self.max_utf16),
        ];
        let too_long = sizes.into_iter().find_map(|(unit, size, limit)| {
            limit.filter(|&limit| size > limit).map(|limit| reasons::too_long(Message::counted(size, unit()), limit))
        });
        let least = self.min_rows.filter(|&least| rows < least);
        let too_short = least.map(|least| reasons::too_short(Message::counted(rows, reasons::row()), least));
        Some(said.blame(Finding::fail(too_long.or(too_short)?)))
    }
}
