//! Numbers that belong to a label, such as how many items carry a tag.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::{GroundedList, Memory, Place, Sent, Stray, shown};
use crate::input::Pattern;
use crate::score::reading::{Line, Phrases, lines, numerals, spelled, tokens};
use crate::score::{Spot, Stretch, reasons};
use crate::text::Message;

const LONGEST_LABEL: usize = 16;

pub struct Counts<'a> {
    pattern: &'a Pattern,
    phrases: &'a Phrases<GroundedList>,
    /// By the label's spelling.
    labels: HashMap<String, Label<'a>>,
}

struct Label<'a> {
    counts: HashSet<u64>,
    given: Stretch<'a>,
}

/// What a sentence is made of, as far as counts go.
enum Piece<'l, 'a> {
    Label(Range<usize>, &'l Label<'a>),
    Number(Range<usize>, u64),
}

impl<'a> Counts<'a> {
    pub fn new(pattern: &'a Pattern, phrases: &'a Phrases<GroundedList>) -> Self {
        Self { pattern, phrases, labels: HashMap::new() }
    }

    fn pieces(&self, line: &Line, sentence: &Range<usize>) -> Vec<Piece<'_, 'a>> {
        let text = &line.text[sentence.clone()];
        let words: Vec<(Range<usize>, &str)> = tokens(text).collect();
        let (mut pieces, mut at) = (Vec::new(), 0);
        while let Some((first, word)) = words.get(at) {
            let mut spelling = String::from(" ");
            let labels = words[at..].iter().take(LONGEST_LABEL).enumerate().filter_map(|(more, (last, word))| {
                spelling.extend([word, " "]);
                self.labels.get(&spelling).map(|label| (more, last.end, label))
            });
            if let Some((more, end, label)) = labels.last() {
                pieces.push(Piece::Label(sentence.start + first.start..sentence.start + end, label));
                at += more;
            } else if let Some((number, length)) =
                word.parse::<u64>().ok().and_then(|_| numerals::leading(&text[first.start..]))
            {
                let end = first.start + length;
                at += text[first.start..end].matches(',').count();
                let (before, after) =
                    (&text[text.floor_char_boundary(first.start.saturating_sub(12))..first.start], &text[end..]);
                let around = format!("{before}0{}", &after[..after.floor_char_boundary(12)]);
                if !self.phrases.has(GroundedList::NotCounting, &around) {
                    pieces.push(Piece::Number(sentence.start + first.start..sentence.start + end, number));
                }
            }
            at += 1;
        }
        pieces
    }
}

impl<'a> Memory<'a> for Counts<'a> {
    fn forget(&mut self) {
        self.labels.clear();
    }

    fn learn(&mut self, spot: Spot, text: &'a str, sent: Option<&Sent<'_>>) {
        let number = |text: &str| text.replace(',', "").parse::<u64>().ok();
        for found in self.pattern.captures_iter(text) {
            let Some(name) = found.name("label") else { continue };
            let given = Stretch { spot, text, span: found.get_match().range() };
            let new = || Label { counts: HashSet::new(), given: given.clone() };
            let label = self.labels.entry(spelled(name.as_str())).or_insert_with(new);
            label.counts.extend(found.name("count").and_then(|count| number(count.as_str())));
            label.given = given;
        }
        // A call that asks about one label, such as a search by that tag, gives its count in the first line.
        for argument in sent.iter().flat_map(|sent| &sent.arguments) {
            if let Some(label) = self.labels.get_mut(&spelled(argument)) {
                let first_line = text.lines().next().unwrap_or_default();
                label.counts.extend(tokens(first_line).filter_map(|(_, word)| number(word)));
            }
        }
    }

    fn strays(&mut self, text: &str, _: Place, giver: &Message) -> Vec<Stray<'a>> {
        const WIDEST_GAP: usize = 3;
        let mut strays = Vec::new();
        for line in lines(text) {
            for sentence in line.sentences() {
                let pieces = self.pieces(&line, &sentence);
                let is_near = |gap: Range<usize>| {
                    let gap = &line.text[gap];
                    tokens(gap).nth(WIDEST_GAP).is_none() && !gap.contains([',', ';', '、'])
                };
                for (at, piece) in pieces.iter().enumerate() {
                    let Piece::Label(name, label) = piece else { continue };
                    let Some(Piece::Number(bytes, count)) = pieces.get(at + 1) else { continue };
                    // In `7 for survey and 3 for methods`, each count comes before its label.
                    let comes_before = matches!(pieces.first(), Some(Piece::Number(..)))
                        && matches!(pieces.last(), Some(Piece::Label(..)));
                    let is_right = |piece: &_| matches!(piece, Piece::Number(_, it) if label.counts.contains(it));
                    let in_row = line.is_row && pieces.iter().take(16).any(is_right);
                    if label.counts.contains(count) || in_row || comes_before || !is_near(name.end..bytes.start) {
                        continue;
                    }
                    let span = line.text.origin(name.start..bytes.end);
                    let name = shown(text, &line.text.origin(name.clone()));
                    let truth = shown(label.given.text, &label.given.span);
                    let reason = reasons::mislabelled(giver, name, *count, truth);
                    strays.push(Stray { span, reason, source: Some(label.given.clone()) });
                }
            }
        }
        strays
    }
}
