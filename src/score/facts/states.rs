//! `states`: the answer gives a value as a tool gave it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::input::{Matcher, Names, Pattern, Schema, Shorthand};
use crate::score::scene::{Decision, Scene, Scope, TurnCheck};
use crate::score::{Finding, reasons};
use crate::text::{excerpt, fold};

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct States {
    /// The tools whose results hold the value.
    from: Names,
    /// Only calls with these arguments.
    args: Option<Shorthand>,
    args_schema: Option<Schema>,
    /// Finds the value in a result: its first group that took part, or else the whole match.
    pattern: Pattern,
    /// Every value found must be given. By default, one is enough.
    #[serde(default)]
    all: bool,
    /// Where the results come from. By default, the whole session.
    within: Option<Scope>,
}

impl TurnCheck for States {
    fn decide(&self, scene: &Scene<'_>) -> Decision {
        let said = scene.answer()?;
        let pattern = self.pattern.filled(scene.values);
        let matcher = Matcher::new(self.args.as_ref(), self.args_schema.as_ref(), scene.values);
        let mut values = Vec::new();
        for (placed, text) in scene.results(self.within.unwrap_or(Scope::Session), &self.from, &matcher) {
            let found =
                pattern.captures_iter(text).map(|it| it.iter().skip(1).flatten().next().unwrap_or(it.get_match()));
            values.extend(found.filter(|value| !value.as_str().trim().is_empty()).map(|value| (placed, text, value)));
        }
        let is_given = |value: &str| mentions(said.source, value) || mentions(said.plain, value);
        let (given, missing): (Vec<_>, Vec<_>) = values.into_iter().partition(|(.., value)| is_given(value.as_str()));
        Ok(match missing.last() {
            Some((placed, text, value)) if self.all || given.is_empty() => {
                let reason = reasons::value_not_given(excerpt(value.as_str(), 120), &placed.call.name);
                said.blame(Finding::fail(reason)).source(placed.result_spot(), text, Some(value.range()))
            }
            None if given.is_empty() => Finding::not_exercised(reasons::no_such_value(&self.from)),
            _ => Finding::pass(),
        })
    }

    fn tool_lists(&mut self) -> Vec<&mut Names> {
        vec![&mut self.from]
    }
}

/// Whether the value stands in the text as a whole, whatever its case, width and spacing. `2021` is not in `12021`.
pub(super) fn mentions(text: &str, value: &str) -> bool {
    let text = fold(text);
    let kept: Vec<(usize, char)> = text.char_indices().filter(|(_, c)| !c.is_whitespace()).collect();
    let value: Vec<char> = fold(value).chars().filter(|c| !c.is_whitespace()).collect();
    let continues = |inner: char, outer: Option<char>| {
        outer.is_some_and(|outer| {
            (inner.is_ascii_digit() && outer.is_ascii_digit())
                || (inner.is_ascii_alphabetic() && outer.is_ascii_alphabetic())
        })
    };
    kept.windows(value.len().max(1)).filter(|window| window.iter().map(|(_, c)| c).eq(&value)).any(|window| {
        let (Some(&(start, first)), Some(&(at, last))) = (window.first(), window.last()) else { return false };
        !continues(first, text[..start].chars().next_back())
            && !continues(last, text[at + last.len_utf8()..].chars().next())
    })
}
