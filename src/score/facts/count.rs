//! `count`: the number that an answer puts on something is the one that a tool gave.

use itertools::Itertools;
use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::input::{Matcher, Names, Pattern, Schema, Shorthand};
use crate::score::reading::numerals;
use crate::score::scene::{Decision, Scene, Scope, TurnCheck};
use crate::score::{Finding, reasons};
use crate::text::{Message, fold};

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Count {
    /// What an answer may call the things, in lower case.
    of: Pattern,
    /// The tools whose results hold the number. The latest result counts.
    from: Names,
    /// Only calls with these arguments.
    args: Option<Shorthand>,
    args_schema: Option<Schema>,
    /// Finds the number in a result, as its first group.
    pattern: Pattern,
    /// How far off the answer may be.
    tolerance: Option<u32>,
}

const NUMBER: &str = r"(?<number>\d+|[零一二两三四五六七八九十]+|\b(?:no|none|one|two|three|four|five|six|seven|eight|nine|ten)\b|没有|无)";
/// May stand between the things' name and their number, as in `notes: about 3`.
const LEAD: &str = r"(?:[ :|(×x共有约大概计总数量是为]|about|around|total){0,8}?";
/// May stand between a number and the things' name, as in `3 条子笔记`.
const MEASURE: &str = r" ?[多几余]?[条个处份项则篇]? ?(?:[子的]|pdf ?|child |不同的?|任何)?";

impl TurnCheck for Count {
    fn decide(&self, scene: &Scene<'_>) -> Decision {
        let said = scene.answer()?;
        let matcher = Matcher::new(self.args.as_ref(), self.args_schema.as_ref(), scene.values);
        let (pattern, name) = (self.pattern.filled(scene.values), self.of.filled(scene.values));
        let mut given = scene.results(Scope::Session, &self.from, &matcher).into_iter().filter_map(|(placed, text)| {
            let found = pattern.captures(text)?.get(1)?;
            Some((placed, text, found.range(), found.as_str().parse::<u32>().ok()?))
        });
        let Some((placed, result, span, truth)) = given.next_back() else {
            return Ok(Finding::not_exercised(reasons::no_such_number(&self.from)));
        };

        let text = fold(said.plain);
        let stated = numbers_beside(&name, &text);
        let is_right = |number: &u32| number.abs_diff(truth) <= self.tolerance.unwrap_or(0);
        let reason = match name.find(&text) {
            None if truth > 0 => reasons::count_not_given(name.as_str(), truth),
            Some(named) if !stated.is_empty() && !stated.iter().any(is_right) => {
                reasons::other_count(Message::list(stated, reasons::or()), named.as_str(), truth)
            }
            _ => return Ok(Finding::pass()),
        };
        Ok(said.blame(Finding::fail(reason)).source(placed.result_spot(), result, Some(span)))
    }

    fn tool_lists(&mut self) -> Vec<&mut Names> {
        vec![&mut self.from]
    }
}

/// The numbers that stand right before or after the name, and are not a page or a place in a list.
fn numbers_beside(name: &Regex, text: &str) -> Vec<u32> {
    let name = name.as_str();
    let shapes = [
        format!("(?:{name})s?{LEAD}{NUMBER}(?<other> ?[页:、])?"),
        format!("(?<other>第 ?)?{NUMBER}{MEASURE}(?:{name})"),
    ];
    let read = |shape: Regex| {
        let counts = shape.captures_iter(text).filter(|groups| groups.name("other").is_none());
        counts.filter_map(|groups| number(groups.name("number")?.as_str())).collect_vec()
    };
    shapes.iter().filter_map(|shape| Regex::new(shape).ok()).flat_map(read).unique().collect()
}

fn number(word: &str) -> Option<u32> {
    if matches!(word, "no" | "none" | "没有" | "无") { Some(0) } else { numerals::parse(word) }
}

#[test]
fn reads_the_numbers_that_count_a_thing() {
    let name = Regex::new("批注|annotation").unwrap();
    let read = |text| numbers_beside(&name, &fold(text));
    for three in ["批注（3）", "批注：共三条", "3 条 PDF 批注", "Annotations: 3", "three annotations", "批注 | 3"]
    {
        assert_eq!(read(three), [3], "{three}");
    }
    assert_eq!([read("没有批注"), read("批注：无")], [[0], [0]]);
    assert!(read("批注：4 页；第 2 条批注；批注 1：略").is_empty());
}
