//! An answer as a reader sees it: lines without markup, made of sentences, made of clauses.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::{Cut, Mapped, built_in};
use crate::text::markdown::{self, Block, BlockKind, Style};

/// Stands in an outline for whatever is quoted, in italics or set as code.
pub const NAME: char = '#';

pub struct Line {
    /// As it is shown, in its own case and spelling. The cells of a row are joined by ` | `.
    pub shown: String,
    /// Folded, and mapped to the answer. The cells of a row are joined by `|`.
    pub text: Mapped,
    /// The model's own words: `text` with [`NAME`] for each name or quotation, and mapped to `text`.
    pub outline: Mapped,
    /// Bytes of `text`, with the marks around them.
    pub names: Vec<Range<usize>>,
    pub kind: BlockKind,
    pub depth: usize,
    pub quoted: bool,
    /// It opens and closes in bold, as a heading does that is not marked as one.
    pub is_bold: bool,
    /// Which outermost list item the line is part of.
    pub item: Option<usize>,
    /// The earlier line that heads this one: the head of its table, its parent item, or what introduces its list.
    pub head: Option<usize>,
    /// Be it of a Markdown table or only written with bars.
    pub is_row: bool,
    /// Bytes of `text`. They are found once, since a long line is asked about for each of its clauses.
    cells: OnceCell<Vec<Range<usize>>>,
}

pub fn lines(answer: &str) -> Vec<Line> {
    lines_naming(answer, &[])
}

/// `titles` are folded, and count as names wherever they stand, with or without marks around them.
pub fn lines_naming(answer: &str, titles: &[&str]) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    if answer.is_empty() {
        return lines;
    }
    let mut items = 0;
    // The last line at each depth of list, and the head of the table that is being read.
    let (mut parents, mut table_head) = (Vec::<Option<usize>>::new(), None);
    for block in markdown::blocks(answer) {
        items += usize::from(block.kind == BlockKind::Item && block.depth == 1);
        parents.resize(block.depth + 1, None);
        for ((text, mut styled), shown) in split(answer, &block).into_iter().zip(block.text().lines()) {
            if text.trim().is_empty() {
                continue;
            }
            styled.extend(
                titles.iter().flat_map(|title| text.match_indices(title)).map(|(at, title)| at..at + title.len()),
            );
            let before = lines.len().checked_sub(1);
            let head = match block.kind {
                BlockKind::TableRow => table_head,
                _ if block.depth > 0 => parents[block.depth - 1],
                _ => before
                    .filter(|at| lines[*at].introduces())
                    .or_else(|| before.filter(|at| block.quoted && lines[*at].quoted).and_then(|at| lines[at].head)),
            };
            table_head = if block.kind == BlockKind::TableHead { Some(lines.len()) } else { table_head };
            parents[block.depth] = Some(lines.len());
            let names = names(&text, styled);
            let (outline, item) = (outline(&text, &names), (block.depth > 0).then_some(items));
            let Block { kind, depth, quoted, .. } = block;
            let source = text.origin(0..text.len());
            let is_bold = answer.get(..source.start).is_some_and(|before| before.ends_with("**"))
                && answer.get(source.end..).is_some_and(|after| after.starts_with("**"));
            let (shown, is_row, cells) = (shown.to_owned(), outline.contains('|'), OnceCell::new());
            lines.push(Line { shown, text, outline, names, kind, depth, quoted, is_bold, item, head, is_row, cells });
        }
    }
    lines
}

/// The lines of a block, each with the bytes that are in italics or set as code.
fn split(answer: &str, block: &Block) -> Vec<(Mapped, Vec<Range<usize>>)> {
    let mut lines = Vec::new();
    let mut text = Mapped::with_capacity(block.cells.iter().map(String::len).sum());
    let (mut styled, mut cell) = (Vec::<Range<usize>>::new(), 0);
    for run in &block.runs {
        for _ in cell..run.cell {
            text.push('|', run.span.start..run.span.start);
        }
        cell = run.cell;
        let piece = &block.cells[cell][run.text.clone()];
        if (run.style == Style::Struck || piece.starts_with("<br")) && !piece.contains('\n') {
            text.push(' ', run.span.clone());
            continue;
        }
        let verbatim_at = answer.get(run.span.clone()).and_then(|source| source.find(piece));
        let start = text.len();
        for (at, c) in piece.char_indices() {
            let at = verbatim_at.map(|offset| run.span.start + offset + at);
            match c {
                '\n' => lines.push((std::mem::take(&mut text), std::mem::take(&mut styled))),
                // Markdown leaves `**` as it is beside Chinese punctuation.
                '*' if run.style != Style::Code => {}
                c => text.push_folded(c, at.map_or(run.span.clone(), |at| at..at + c.len_utf8())),
            }
        }
        match styled.last_mut() {
            _ if run.style == Style::Plain || piece.contains('\n') || text.len() == start => {}
            Some(last) if last.end == start => last.end = text.len(),
            _ => styled.push(start..text.len()),
        }
    }
    lines.push((text, styled));
    lines
}

fn names(text: &str, mut names: Vec<Range<usize>>) -> Vec<Range<usize>> {
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| {
        built_in(r#"“[^“”]*”|「[^「」]*」|『[^『』]*』|《[^《》]*》|"[^"]*"|(?-u:\B)'(?:[^']|\b'\b)+'(?-u:\B)"#)
    });
    names.extend(QUOTED.find_iter(text).map(|found| found.range()));
    names.sort_by_key(|name| name.start);
    names.dedup_by(|next, kept| {
        let overlaps = next.start < kept.end;
        kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
        overlaps
    });
    names
}

fn outline(text: &str, names: &[Range<usize>]) -> Mapped {
    let (mut outline, mut names) = (Mapped::with_capacity(text.len()), names.iter().peekable());
    for (at, c) in text.char_indices() {
        names.next_if(|name| name.end <= at);
        match names.peek() {
            Some(name) if name.start == at => outline.push(NAME, (*name).clone()),
            Some(name) if name.start < at => {}
            _ => outline.push(if c == NAME { ' ' } else { c }, at..at + c.len_utf8()),
        }
    }
    outline
}

impl Line {
    /// Whether the line announces what follows it.
    pub fn introduces(&self) -> bool {
        self.kind == BlockKind::Heading || self.text.trim_end().ends_with(':')
    }

    /// Whether it is a row, or may be a line of CSV.
    pub fn has_cells(&self) -> bool {
        self.is_row || (self.kind == BlockKind::Code && self.outline.contains([',', '\t']))
    }

    /// Bytes of `text`.
    pub fn cells(&self) -> &[Range<usize>] {
        self.cells.get_or_init(|| {
            let bars: &[char] = if self.is_row { &['|'] } else { &[',', '\t'] };
            let bars = self.outline.match_indices(bars).map(|(at, _)| self.outline.origin(at..at + 1).start);
            let mut start = 0;
            let ends = bars.chain([self.text.len()]);
            ends.map(|end| std::mem::replace(&mut start, end + 1).min(end)..end).collect()
        })
    }

    /// The names that begin among these bytes of `text`.
    pub fn names_in(&self, bytes: &Range<usize>) -> &[Range<usize>] {
        let rest = &self.names[self.names.partition_point(|name| name.start < bytes.start)..];
        &rest[..rest.partition_point(|name| name.start < bytes.end)]
    }

    /// The model's own words among these bytes of `text`.
    pub fn own_words(&self, bytes: &Range<usize>) -> &str {
        let (start, end) = (self.outline.position_of(bytes.start), self.outline.position_of(bytes.end));
        self.outline.get(start..end).unwrap_or_default()
    }

    /// Bytes of `text`. A row is one sentence, and a citation after a full stop stays with the sentence before it.
    pub fn sentences(&self) -> Vec<Range<usize>> {
        static END: LazyLock<Regex> = LazyLock::new(|| built_in(r"[。!?]+ *|\.+ +"));
        const SHORTENED: [&str; 12] = ["pp", "pg", "al", "vs", "fig", "no", "vol", "ch", "cf", "dr", "ed", "approx"];
        if self.is_row {
            return vec![Range { start: 0, end: self.text.len() }];
        }
        let ends = END.find_iter(&self.outline).filter(|end| {
            let before = &self.outline[..end.start()];
            let word = &before[before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len()..];
            let is_initial =
                word.len() == 1 && !before[..before.len() - 1].ends_with(|c: char| c == '\'' || c.is_ascii_digit());
            let is_shortened = end.as_str().starts_with('.') && (is_initial || SHORTENED.contains(&word));
            !is_shortened && !self.outline[end.end()..].starts_with(['(', '[', '—'])
        });
        self.cut(0..self.text.len(), ends.map(|end| end.end()))
    }

    /// Cuts a sentence before each break in the model's own words.
    pub fn clauses(&self, sentence: &Range<usize>, cut: Cut) -> Vec<Range<usize>> {
        let offset = self.outline.position_of(sentence.start);
        let breaks = cut.breaks().find_iter(self.own_words(sentence));
        self.cut(sentence.clone(), breaks.map(|found| offset + found.start()))
    }

    fn cut(&self, whole: Range<usize>, in_outline: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
        let mut start = whole.start;
        let ends = in_outline.map(|at| self.outline.origin(at..at).start).chain([whole.end]);
        let pieces = ends.map(|end| std::mem::replace(&mut start, end)..end);
        pieces.filter(|piece| self.text.get(piece.clone()).is_some_and(|text| !text.trim().is_empty())).collect()
    }
}
