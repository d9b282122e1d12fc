//! `outline`: the answer has fixed parts, as a program that reads it line by line would require.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::input::slots;
use crate::score::scene::{Decision, Scene, TurnCheck};
use crate::score::{Finding, reasons};
use crate::text::Message;

/// Each of these begins exactly one line, in this order, and some text follows it before the next.
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(transparent)]
pub struct Outline(Vec<String>);

impl TurnCheck for Outline {
    fn decide(&self, scene: &Scene<'_>) -> Decision {
        let said = scene.answer()?;
        let prefixes: Vec<_> = self.0.iter().map(|prefix| slots::fill_text(prefix, scene.values)).collect();
        Ok(match fault(said.source, &prefixes) {
            Some((reason, span)) => Finding::fail(reason).offence(said.spot, said.source, span),
            None => Finding::pass(),
        })
    }
}

fn fault(text: &str, prefixes: &[impl AsRef<str>]) -> Option<(Message, Option<Range<usize>>)> {
    let mut parts: Vec<(&str, Range<usize>)> = Vec::new();
    for prefix in prefixes.iter().map(AsRef::as_ref) {
        let mut starting = lines(text).filter(|line| text[line.clone()].starts_with(prefix));
        let Some(line) = starting.next() else { return Some((reasons::part_missing(prefix), None)) };
        if let Some(second) = starting.next() {
            return Some((reasons::part_repeated(prefix), Some(second)));
        }
        if let Some((earlier, _)) = parts.last().filter(|(_, earlier)| earlier.start >= line.start) {
            return Some((reasons::part_misplaced(prefix, *earlier), Some(line)));
        }
        parts.push((prefix, line));
    }
    let ends = parts.iter().skip(1).map(|(_, line)| line.start).chain([text.len()]);
    let is_blank = |prefix: &str, start: usize, end| text[start + prefix.len()..end].trim().is_empty();
    let ((prefix, line), _) =
        parts.iter().zip(ends).find(|((prefix, line), end)| is_blank(prefix, line.start, *end))?;
    Some((reasons::part_empty(*prefix), Some(line.clone())))
}

/// The bytes of each line, without the space around it.
fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        let start = *end - line.trim_start().len();
        Some(start..start + line.trim().len())
    })
}
