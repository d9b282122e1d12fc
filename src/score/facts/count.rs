//! `count`: the number that an answer puts on something is the one that a tool gave.

use std::ops::Range;

use itertools::Itertools;
use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::input::{Matcher, Names, Pattern, Schema, Shorthand};
use crate::score::reading::numerals;
use crate::score::reading::phrases::compile;
use crate::score::scene::{Decision, Scene, Scope, TurnCheck};
use crate::score::{Finding, Stretch, reasons};
use crate::text::{Message, fold};

#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Count {
    /// What an answer may call the things, in any case.
    of: Pattern,
    /// The tools whose results hold the number. The latest result counts.
    from: Names,
    /// Only calls with these arguments.
    args: Option<Shorthand>,
    args_schema: Option<Schema>,
    /// Finds the number in a result, as its first group or else as a whole.
    pattern: Pattern,
    /// How far off the answer may be.
    tolerance: Option<u64>,
}

const NONE: &str = r"(?-u:\b)(?:no|none)(?-u:\b)|没有|无";
/// May stand between the things' name and their number, as in `notes: about 3`.
const LEAD: &str = r"(?:[ :|(×x共有约大概计总数量是为]|一共|about|around|total){0,8}";
/// May stand between a number and the things' name, as in `3 条子笔记`.
const MEASURE: &str = r" ?[多几余]?[条个处份项则篇本张封件次位名家台款笔]? ?(?:[子的]|pdf ?|child |不同的?|任何)?";

impl TurnCheck for Count {
    fn decide(&self, scene: &Scene<'_>) -> Decision {
        let said = scene.answer()?;
        let matcher = Matcher::new(self.args.as_ref(), self.args_schema.as_ref(), scene.values);
        let (pattern, name) = (self.pattern.filled(scene.values), self.of.filled(scene.values));
        let mut given = scene.results(Scope::Session, &self.from, &matcher).into_iter().filter_map(|(_, told)| {
            let (span, number) = number_in(&pattern, told.text)?;
            Some((Stretch { span, ..told }, number))
        });
        let Some((told, truth)) = given.next_back() else {
            return Ok(Finding::not_exercised(reasons::no_such_number(&self.from)));
        };

        let text = fold(said.plain);
        let things = format!("(?i:{})", name.as_str());
        let stated = numbers_beside(&things, &text);
        let is_right = |number: &u64| number.abs_diff(truth) <= self.tolerance.unwrap_or(0);
        let reason = match compile(&things).and_then(|things| things.find(&text)) {
            None if truth > 0 => reasons::count_not_given(truth, name.as_str()),
            Some(named) if !stated.is_empty() && !stated.iter().any(is_right) => {
                reasons::other_count(Message::list(stated.into_iter().take(5), reasons::or()), named.as_str(), truth)
            }
            _ => return Ok(Finding::pass()),
        };
        Ok(said.blame(Finding::fail(reason)).citing(&told))
    }

    fn tool_lists(&mut self) -> Vec<&mut Names> {
        vec![&mut self.from]
    }
}

/// The number that the pattern finds. `(\d+)` takes one group of `1,250`, and means them all.
fn number_in(pattern: &Regex, result: &str) -> Option<(Range<usize>, u64)> {
    let groups = pattern.captures(result)?;
    let (whole, found) = (groups.get_match(), groups.iter().skip(1).flatten().next().unwrap_or(groups.get_match()));
    // What the pattern itself matches beside the number is no part of it.
    let start = if found.start() == whole.start() { 0 } else { found.start() };
    let end = if found.end() == whole.end() { result.len() } else { found.end() };
    let around = numerals::amounts(&result[start..end]).map(|(span, it)| (start + span.start..start + span.end, it));
    let mut grouped = around.filter(|(span, _)| result[span.clone()].contains(','));
    let grouped = grouped.find(|(span, _)| span.start <= found.start() && found.end() <= span.end);
    grouped.or_else(|| Some((found.range(), numerals::amount(&fold(found.as_str()))?)))
}

/// The numbers that stand right before or after the name, and are not a page, a place in a list or "a few tens".
fn numbers_beside(name: &str, text: &str) -> Vec<u64> {
    let number = format!("(?:(?<number>{})|{NONE})", *numerals::AMOUNT);
    let shapes = [
        format!("(?:{name})s?{LEAD}{number}(?<other> ?[页:、]|[般些直起样定切])?"),
        format!("(?<other>第 ?|[几每])?{number}{MEASURE}(?:{name})"),
    ];
    let read = |shape: Regex| {
        let counts = shape.captures_iter(text).filter(|groups| groups.name("other").is_none());
        counts
            .filter_map(|groups| groups.name("number").map_or(Some(0), |it| numerals::amount(it.as_str())))
            .collect_vec()
    };
    shapes.iter().filter_map(|shape| compile(shape)).flat_map(read).unique().collect()
}

#[test]
fn reads_the_numbers_that_count_a_thing() {
    let name = "批注|annotation";
    let read = |text| numbers_beside(name, &fold(text));
    for three in ["批注（3）", "批注：共三条", "3 条 PDF 批注", "Annotations: 3", "three annotations", "批注 | 3"]
    {
        assert_eq!(read(three), [3], "{three}");
    }
    assert_eq!([read("没有批注"), read("批注：无")], [[0], [0]]);
    assert!(read("批注：4 页；第 2 条批注；批注 1：略").is_empty());
}
