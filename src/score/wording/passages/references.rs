//! Finds the words that a page is given for from afar: by a footnote's mark, or down the column of a table.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::score::reading::{Line, built_in};
use crate::text::markdown::BlockKind;

/// Bytes of a line.
pub type Words<'l> = (&'l Line, Range<usize>);

/// The marks of footnotes in the first bytes of a line: `[^1]`, `〔1〕`, and `¹` or `①`, which folding has turned into digits.
fn marks(line: &Line, within: usize) -> impl Iterator<Item = Range<usize>> {
    static MARK: LazyLock<Regex> = LazyLock::new(|| built_in(r"[\[〔【]\^?[a-z0-9]{1,8}[\]〕】]|[0-9]"));
    let found = MARK.find_iter(&line.text[..line.text.floor_char_boundary(within)]).map(|mark| mark.range());
    found.filter(|mark| mark.len() > 1 || line.text.origin(mark.clone()).len() > 1)
}

/// The mark that the line opens with, if it is a footnote.
pub fn note_mark(line: &Line) -> Option<&str> {
    const OPENING: usize = 32;
    marks(line, OPENING).next().filter(|mark| line.text[..mark.start].trim().is_empty()).map(|mark| &line.text[mark])
}

pub struct References<'l> {
    lines: &'l [Line],
    /// The sentence before each mark. None for a mark that stands in several places.
    marked: HashMap<&'l str, Option<Words<'l>>>,
}

impl<'l> References<'l> {
    pub fn of(lines: &'l [Line]) -> Self {
        let mut marked = HashMap::new();
        for line in lines.iter().filter(|line| note_mark(line).is_none()) {
            let (sentences, mut start) = (line.sentences(), 0);
            for mark in marks(line, line.text.len()) {
                let begun = sentences.partition_point(|sentence| sentence.start < mark.start);
                let sentence = sentences[..begun].last().map_or(0, |sentence| sentence.start);
                let words = (line, start.max(sentence)..mark.start);
                start = mark.end;
                marked.entry(&line.text[mark]).and_modify(|words| *words = None).or_insert(Some(words));
            }
        }
        Self { lines, marked }
    }

    pub fn of_footnote(&self, line: &Line) -> Option<Words<'l>> {
        self.marked.get(note_mark(line)?)?.clone()
    }

    /// The cells above and below this byte of a row.
    pub fn in_column(&self, row: usize, byte: usize) -> Vec<Words<'l>> {
        const ROWS: usize = 8;
        let line = &self.lines[row];
        let column = line.cells().partition_point(|cell| cell.end < byte);
        let near = self.lines.iter().skip(row.saturating_sub(ROWS)).take(2 * ROWS);
        let others = near.filter(|other| {
            other.kind == BlockKind::TableRow && other.head == line.head && !std::ptr::eq(*other, line)
        });
        others.filter_map(|other| Some((other, other.cells().get(column)?.clone()))).collect()
    }
}
