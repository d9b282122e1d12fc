//! Tells which words of an answer a page number belongs to: those of its clause, or else the nearest that are free.

use std::ops::Range;

use itertools::Itertools;

use super::library::Library;
use super::mentions::{Mention, PageList, is_row_of_pages};
use super::references::References;
use crate::score::reading::{Cut, Line, Phrases, Terms};
use crate::text::markdown::BlockKind;

/// A clause, or part of one, with at most one mention of a page.
pub struct Unit<'l> {
    pub line: &'l Line,
    line_number: usize,
    /// Bytes of the line's text.
    pub sentence: Range<usize>,
    pub bytes: Range<usize>,
    pub mention: Option<Mention>,
    pub terms: Terms,
    pub passage: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Sentence,
    Line,
    /// The lines around, within one list item.
    Item,
    /// Also other items, for a list of fields such as `- page: 3`.
    Answer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Before,
    After,
}

pub struct Binder<'b, 'a> {
    pub library: &'b Library<'a>,
    pub phrases: &'b Phrases<PageList>,
}

impl Binder<'_, '_> {
    pub fn units<'l>(&self, lines: &'l [Line], mentions: Vec<Vec<Mention>>) -> Vec<Unit<'l>> {
        let mut units = Vec::new();
        for (line_number, (line, mentions)) in lines.iter().zip(mentions).enumerate() {
            let is_one_row = line.is_row && mentions.len() < 2;
            let mut mentions = mentions.into_iter().peekable();
            let mut done = 0;
            for sentence in line.sentences() {
                let first = units.len();
                for clause in if is_one_row { vec![sentence.clone()] } else { clauses(line, &sentence) } {
                    let own: Vec<Mention> =
                        std::iter::from_fn(|| mentions.next_if(|next| next.bytes.start < clause.end)).collect();
                    // A mention such as `pages 3, 5` runs over the end of its clause.
                    let clause =
                        clause.start.max(done)..own.last().map_or(clause.end, |last| last.bytes.end.max(clause.end));
                    if clause.is_empty() {
                        continue;
                    }
                    done = clause.end;
                    for (bytes, mention) in self.share_out(line, clause, own) {
                        let terms = self.terms(line, &bytes, mention.as_ref());
                        let passage = self.library.spoken_of(&terms);
                        let sentence = sentence.clone();
                        units.push(Unit { line, line_number, sentence, bytes, mention, terms, passage });
                    }
                }
                if let Some(whole) = self.joined(&units[first..]) {
                    units.truncate(first);
                    units.push(whole);
                }
            }
        }
        self.follow_references(lines, &mut units);
        units
    }

    /// Gives a page in a footnote, or in a row of pages, the words that it stands for.
    fn follow_references(&self, lines: &[Line], units: &mut [Unit<'_>]) {
        let references = References::of(lines);
        let passage_of = |terms: &Terms| self.library.spoken_of(terms).or_else(|| self.library.touched_on(terms));
        for unit in units.iter_mut().filter(|unit| unit.passage.is_none()) {
            let Some(mention) = &unit.mention else { continue };
            let words = if is_row_of_pages(unit.line, self.phrases) {
                references.in_column(unit.line_number, mention.bytes.end)
            } else {
                references.of_footnote(unit.line).into_iter().collect()
            };
            let mut terms = words.iter().map(|(line, bytes)| self.terms(line, bytes, None));
            if let Some((passage, terms)) = terms.find_map(|terms| Some((passage_of(&terms)?, terms))) {
                (unit.passage, unit.terms) = (Some(passage), terms);
            }
        }
    }

    /// A sentence as one unit, if it gives a passage in clauses that are each too short to tell.
    fn joined<'l>(&self, clauses: &[Unit<'l>]) -> Option<Unit<'l>> {
        let [first, .., last] = clauses else { return None };
        let mention = clauses.iter().filter_map(|clause| clause.mention.clone()).at_most_one().ok()?;
        if clauses.iter().any(|clause| clause.passage.is_some()) {
            return None;
        }
        let bytes = first.bytes.start..last.bytes.end;
        let terms = self.terms(first.line, &bytes, mention.as_ref());
        let passage =
            self.library.spoken_of(&terms).filter(|id| self.library.get(*id).terms.percent_in(&terms) >= 70)?;
        Some(Unit { sentence: first.sentence.clone(), bytes, mention, terms, passage: Some(passage), ..*first })
    }

    /// Shares a clause among its mentions. All stand after their words, or all before.
    fn share_out(
        &self,
        line: &Line,
        clause: Range<usize>,
        mentions: Vec<Mention>,
    ) -> Vec<(Range<usize>, Option<Mention>)> {
        let [first, .., last] = mentions.as_slice() else { return vec![(clause, mentions.into_iter().next())] };
        let lead = clause.start..first.bytes.start.max(clause.start);
        let tail = last.bytes.end.min(clause.end)..clause.end;
        let follows = self.terms(line, &lead, None).weight() > self.terms(line, &tail, None).weight();
        let ends = mentions.windows(2).map(|pair| {
            let between = pair[0].bytes.end..pair[1].bytes.start;
            let own_words = line.own_words(&between);
            let joint = own_words.rfind(" and ").filter(|_| own_words.matches(" and ").count() == 1);
            match joint.map(|at| line.outline.position_of(between.start) + at) {
                Some(at) => line.outline.origin(at..at).start,
                None if follows => between.start,
                None => between.end,
            }
        });
        let bounds: Vec<usize> = std::iter::once(clause.start).chain(ends).chain([clause.end]).collect();
        bounds.windows(2).zip(mentions).map(|(pair, mention)| (pair[0]..pair[1], Some(mention))).collect()
    }

    /// What these bytes say of a passage: without the page, the titles of works and the words that any citation has.
    pub fn terms(&self, line: &Line, bytes: &Range<usize>, mention: Option<&Mention>) -> Terms {
        let names = line.names_in(bytes).iter().filter(|name| name.end <= bytes.end);
        let titles = names.filter(|name| {
            let text = &line.text[(*name).clone()];
            !text.starts_with(['“', '"', '「']) && Terms::of(text).percent_in(&self.library.surroundings) >= 90
        });
        let mut left_out: Vec<&Range<usize>> = titles.chain(mention.map(|mention| &mention.bytes)).collect();
        left_out.sort_by_key(|bytes| bytes.start);
        let (mut text, mut at) = (String::new(), bytes.start);
        for gap in left_out {
            text.extend([line.text.get(at..gap.start).unwrap_or_default(), " "]);
            at = at.max(gap.end);
        }
        text.push_str(line.text.get(at..bytes.end).unwrap_or_default());
        Terms::of(&self.phrases.regex(PageList::Filler).replace_all(&text, " "))
    }
}

/// A comma inside a citation's brackets, as in `(Lee, 2020, p. 4)`, ends no clause.
fn clauses(line: &Line, sentence: &Range<usize>) -> Vec<Range<usize>> {
    const LONGEST_CITATION: usize = 60;
    let join = |clause: Range<usize>, next: Range<usize>| {
        let mut last_bytes = line.own_words(&clause).bytes().rev().take(LONGEST_CITATION);
        let is_open = last_bytes.find(|byte| b"()".contains(byte)) == Some(b'(');
        if is_open && line.own_words(&next).starts_with(',') { Ok(clause.start..next.end) } else { Err((clause, next)) }
    };
    let cut = if line.is_row { Cut::Cells } else { Cut::Citations };
    line.clauses(sentence, cut).into_iter().coalesce(join).collect()
}

impl Unit<'_> {
    pub fn own_words(&self) -> &str {
        self.line.own_words(&self.bytes)
    }

    /// The model's own words in the sentence, or in a very long one, in the part around this unit.
    pub fn words_of_sentence(&self) -> &str {
        const AROUND: usize = 400;
        let start = self.sentence.start.max(self.bytes.start.saturating_sub(AROUND));
        self.line.own_words(&(start..self.sentence.end.min(self.bytes.end + AROUND)))
    }

    /// Whether it ends a line that announces what follows.
    pub fn announces(&self) -> bool {
        (self.line.introduces() || (self.line.is_bold && self.terms.is_empty() && !self.line.quoted))
            && self.sentence.end == self.line.text.len()
    }

    pub fn heads(&self, other: &Self) -> bool {
        other.line.head == Some(self.line_number)
    }

    fn reaches(&self, other: &Self, reach: Reach) -> bool {
        let is_same_line = self.line_number == other.line_number;
        let lines_apart = self.line_number.abs_diff(other.line_number);
        let is_its_child = self.heads(other);
        let is_prose = other.line.kind != BlockKind::Heading && !other.line.is_row;
        match reach {
            Reach::Sentence => is_same_line && self.sentence == other.sentence,
            Reach::Line => is_same_line,
            Reach::Item => {
                is_same_line || is_its_child || (lines_apart <= 3 && is_prose && self.line.item == other.line.item)
            }
            Reach::Answer => is_same_line || is_its_child || (lines_apart <= 3 && is_prose),
        }
    }
}

/// The units on one side of a mention, nearest first, up to the next one that has a page of its own.
pub fn beside<'u, 'l>(units: &'u [Unit<'l>], at: usize, side: Side, reach: Reach) -> Vec<&'u Unit<'l>> {
    const MOST: usize = 12;
    let unit = &units[at];
    let near: Vec<&Unit<'_>> = match side {
        Side::Before => units[..at].iter().rev().take(MOST).collect(),
        Side::After => units[at + 1..].iter().take(MOST).collect(),
    };
    let stop = near.iter().copied().find(|other| other.mention.is_some());
    // Words in another sentence that has a page are that page's.
    let is_taken = |other: &Unit<'_>| {
        stop.is_some_and(|stop| stop.reaches(other, Reach::Sentence) && !unit.reaches(other, Reach::Sentence))
    };
    near.into_iter()
        .take_while(|other| other.mention.is_none() && !is_taken(other) && unit.reaches(other, reach))
        .collect()
}
