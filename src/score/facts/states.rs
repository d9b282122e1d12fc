//! `states`: the answer gives a value as a tool gave it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::input::{Matcher, Names, Pattern, Schema, Shorthand};
use crate::score::reading::{Haystack, numerals};
use crate::score::scene::{Decision, Scene, Scope, TurnCheck};
use crate::score::{Finding, Stretch, reasons};
use crate::text::excerpt;

#[derive(Clone, Deserialize, Serialize, JsonSchema)]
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
        for (call, told) in scene.results(self.within.unwrap_or(Scope::Session), &self.from, &matcher) {
            let found =
                pattern.captures_iter(told.text).map(|it| it.iter().skip(1).flatten().next().unwrap_or(it.get_match()));
            let found = found.filter(|value| !value.as_str().trim().is_empty());
            values.extend(found.map(|value| (call, Stretch { span: value.range(), ..told })));
        }
        let spellings = [said.source, said.plain].map(Haystack::new);
        let is_given = |value: &Stretch<'_>| {
            let mut forms = [value.words()].into_iter().chain(numerals::figure_around(value.text, &value.span));
            forms.any(|form| spellings.iter().any(|answer| answer.has(form)))
        };
        let (given, missing): (Vec<_>, Vec<_>) = values.into_iter().partition(|(_, value)| is_given(value));
        Ok(match missing.last() {
            Some((call, value)) if self.all || given.is_empty() => {
                let reason = reasons::value_not_given(excerpt(value.words(), 120), &call.name);
                said.blame(Finding::fail(reason)).citing(value)
            }
            None if given.is_empty() => Finding::not_exercised(reasons::no_such_value(&self.from)),
            _ => Finding::pass(),
        })
    }

    fn tool_lists(&mut self) -> Vec<&mut Names> {
        vec![&mut self.from]
    }
}
