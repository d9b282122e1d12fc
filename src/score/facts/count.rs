//! `count`: the number that an answer puts on something is the one that a tool gave.

use std::ops::Range;

use itertools::Itertools;
use regex::{Captures, Regex};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::input::{Matcher, Names, Pattern, Schema, Shorthand};
use crate::score::reading::phrases::compile;
use crate::score::reading::{Line, Terms, lines, numerals};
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
/// Before a number that counts nothing.
const OTHER: &str = "(?<other>第 ?|[几每]|[0-9]:)?";
/// What Chinese counts things by, as in `3 条笔记`.
const MEASURE: &str = " ?[多几余]?[条个处份项则篇本张封件次位名家台款笔间单人只辆场部套箱把支座所道首节门]";
/// Says nothing of which things are meant. 子 is a prefix, like "sub".
const PLAIN: &str = " ?(?:子|不同的?|任何)?";
/// After a number that is a page, a label, a price or a date, or is part of a word.
const UNIT: &str = "(?<other> ?[页:、元年月日号点%]|[般些直起样定切])?";

impl TurnCheck for Count {
    fn decide(&self, scene: &Scene<'_>) -> Decision {
        let said = scene.answer()?;
        let matcher = Matcher::new(self.args.as_ref(), self.args_schema.as_ref(), scene.values);
        let (pattern, name) = (self.pattern.filled(scene.values), self.of.filled(scene.values));
        let mut given = scene.results(Scope::Session, &self.from, &matcher).into_iter().filter_map(|(call, told)| {
            let (span, number) = number_in(&pattern, told.text)?;
            Some((call, Stretch { span, ..told }, number))
        });
        let Some((call, told, truth)) = given.next_back() else {
            return Ok(Finding::not_exercised(reasons::no_such_number(&self.from)));
        };

        let text = fold(said.plain);
        let things = format!("(?i:{})", name.as_str());
        let is_right = |number: &u64| number.abs_diff(truth) <= self.tolerance.unwrap_or(0);
        // "3 recent papers" may be some of them, unless the tool itself describes them so or the whole goes unsaid.
        let (source, gives_whole) =
            (fold(&format!("{} {}", call.name, told.text)), numerals::amounts(&text).any(|(_, it)| is_right(&it)));
        let counts_all = |it: &Described<'_>| {
            it.words.split_whitespace().all(|word| source.contains(word))
                || (it.is_numeral && (is_right(&it.number) || !gives_whole))
        };
        let described = numbers_described(&things, &text).into_iter().filter(counts_all).map(|it| it.number);
        let mut stated = numbers_beside(&things, &text).into_iter().chain(described).unique().collect_vec();
        if !stated.iter().any(is_right) {
            let lines = lines(said.source);
            let totals = totals(&things, &lines);
            // "Five. Three slots are in the morning" gives the whole, and then its parts. "One" may be an article.
            let singles_out =
                gives_whole && stated == [1] && numerals::amounts(&text).all(|(span, _)| &text[span] != "1");
            if singles_out || totals.iter().any(|it| is_right(&it.number)) || opens_with(&things, &lines, &is_right) {
                stated.clear();
            } else if stated.is_empty() && !gives_whole && truth != 1 {
                stated.extend(totals.iter().filter(|it| it.is_theirs).map(|it| it.number));
            }
        }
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

/// The numbers that stand right before or after the name.
fn numbers_beside(name: &str, text: &str) -> Vec<u64> {
    let shapes = [
        format!("(?:{name})s?{LEAD}{}{UNIT}", number()),
        format!("{OTHER}{}(?:{MEASURE}的?| ?[多几余]的?)?{PLAIN}(?:{name})", number()),
    ];
    shapes.iter().flat_map(|shape| counts(shape, text)).map(|(number, _)| number).collect()
}

/// A number with words between it and the name.
struct Described<'t> {
    number: u64,
    words: &'t str,
    /// Not "no" or "one", which before such words mostly deny or single out.
    is_numeral: bool,
}

/// As in `3 recent papers` and `3 篇相关论文`. Not `3 篇论文的笔记`, where the words may name what is counted instead.
fn numbers_described<'t>(name: &str, text: &'t str) -> Vec<Described<'t>> {
    let latin = r"(?<latin>(?:[a-z][a-z-]{2,}(?-u:\b) ?){1,2})";
    let han = r"(?<han>[\p{Han}--[有没无带含]]{2})";
    let shape = format!("{OTHER}{}(?:(?:{MEASURE})? ?{latin}|{MEASURE}{han})子?(?:{name})[a-z]*", number());
    // Not a word of grammar, a number, or a plural that is itself counted.
    let describes = |word: &str| Terms::of(word).iter().any(|term| !term.is_number()) && !word.ends_with('s');
    let read = |(number, groups): (u64, Captures<'t>)| {
        let words = groups.name("latin").or(groups.name("han"))?.as_str();
        let written = groups.name("number").map_or("", |it| it.as_str());
        // In "a 12 page paper" and "2021 conference papers" the number describes too.
        let is_singular = groups[0].ends_with(|c: char| c.is_ascii_alphabetic() && c != 's');
        let is_year = written.len() == 4 && numerals::is_year(number);
        let is_count = words.split_whitespace().all(describes) && !is_year && !(is_singular && number > 1);
        is_count.then_some(Described { number, words, is_numeral: number > 1 || written.parse::<u8>().is_ok() })
    };
    counts(&shape, text).into_iter().filter_map(read).collect()
}

/// As in `The number of orders is 5` and `订单如下，共 5 张`.
struct Total {
    number: u64,
    /// Its sentence names the things, and has no other figure.
    is_theirs: bool,
}

fn totals(name: &str, lines: &[Line]) -> Vec<Total> {
    let english = format!(r"(?:number of (?:[a-z]+ )?{name}[a-z]*|{name} count) ?(?:is|=|:)");
    let (chinese, end) = ("(?:^|[,:;] ?)[一总合共]?[共计]有?", "(?:[.,] *$|$|[.,] |[。;!:]|,[^0-9])");
    let shape = format!("(?:{english}|{chinese}) ?(?<number>{})(?:{MEASURE})?{end}", *numerals::AMOUNT);
    let of_sentence = |words: &str| {
        let figures = numerals::amounts(words).filter(|(span, _)| words[span.clone()].contains(char::is_numeric));
        let is_theirs = figures.count() <= 1 && compile(name).is_some_and(|things| things.is_match(words));
        counts(&shape, words).into_iter().map(|(number, _)| Total { number, is_theirs }).collect_vec()
    };
    sentences(lines).filter(|(is_prose, _)| *is_prose).flat_map(|(_, words)| of_sentence(words)).collect()
}

/// Whether a sentence gives such a number before any sentence puts one beside the name.
fn opens_with(name: &str, lines: &[Line], is_right: &dyn Fn(&u64) -> bool) -> bool {
    let counts_them = |words| !numbers_beside(name, words).is_empty() || !numbers_described(name, words).is_empty();
    let mut opening = sentences(lines).take_while(|(_, words)| !counts_them(words));
    opening.any(|(is_prose, words)| {
        is_prose && numerals::amounts(words).any(|(_, number)| number > 1 && is_right(&number))
    })
}

/// Each with whether it stands outside any list or table, where a number is more likely that of one entry.
fn sentences(lines: &[Line]) -> impl Iterator<Item = (bool, &str)> {
    lines.iter().flat_map(|line| {
        line.sentences().into_iter().map(move |bytes| (line.depth == 0 && !line.is_row, line.own_words(&bytes)))
    })
}

fn number() -> String {
    format!("(?:(?<number>{})|{NONE})", *numerals::AMOUNT)
}

/// The matches of a shape whose number is not a page, a place in a list or "a few tens".
fn counts<'t>(shape: &str, text: &'t str) -> Vec<(u64, Captures<'t>)> {
    let Some(shape) = compile(shape) else { return Vec::new() };
    let read = |groups: Captures<'t>| {
        Some((groups.name("number").map_or(Some(0), |it| numerals::amount(it.as_str()))?, groups))
    };
    shape.captures_iter(text).filter(|groups| groups.name("other").is_none()).filter_map(read).collect()
}

#[test]
fn reads_the_numbers_that_count_a_thing() {
    let name = "批注|annotation";
    let read = |text| {
        let text = fold(text);
        let described = numbers_described(name, &text).into_iter().map(|it| it.number);
        numbers_beside(name, &text).into_iter().chain(described).collect_vec()
    };
    for three in ["批注（3）", "批注：共三条", "3 条 PDF 批注", "Annotations: 3", "three annotations", "批注 | 3"]
    {
        assert_eq!(read(three), [3], "{three}");
    }
    assert_eq!([read("没有批注"), read("批注：无")], [[0], [0]]);
    assert!(read("批注：4 页；第 2 条批注；批注 1：略").is_empty());
}
