//! The rows of an answer, however the model laid them out.

use std::ops::Range;

use itertools::Itertools;

use super::Line;
use crate::text::fold;
use crate::text::markdown::BlockKind;

pub struct Row {
    pub text: String,
    /// Bytes of the answer.
    pub span: Range<usize>,
    /// The place, among the answer's lines, of the one that heads it in a Markdown list.
    pub head: Option<usize>,
}

/// The rows of its tables; else its lines of cells between bars; else the entries of its lists.
///
/// Notes in a list under a table are thus not rows. Nor is a line that repeats the column names of `prompt`.
pub fn rows(lines: &[Line], prompt: &str) -> Vec<Row> {
    let prompt = fold(prompt);
    let those = |keep: &dyn Fn(&Line) -> bool| lines.iter().filter(|line| keep(line)).map(Row::of).collect_vec();
    let table = those(&|line| line.kind == BlockKind::TableRow);
    let rows = if table.is_empty() { those(&|line| is_barred_data(&line.shown, &prompt)) } else { table };
    if rows.is_empty() { entries(lines) } else { rows }
}

/// Every line that a reader sees.
pub fn all_lines(lines: &[Line]) -> Vec<Row> {
    lines.iter().map(Row::of).collect()
}

impl Row {
    pub fn of(line: &Line) -> Self {
        Self { text: line.shown.clone(), span: line.text.origin(0..line.text.len()), head: line.item.and(line.head) }
    }

    pub fn joined(self, next: &Self) -> Self {
        Self { text: self.text + "\n" + &next.text, span: self.span.start..next.span.end, head: self.head }
    }
}

fn is_barred_data(line: &str, folded_prompt: &str) -> bool {
    let line = fold(line);
    let cells: Vec<&str> = line.split('|').map(str::trim).filter(|cell| cell.contains(char::is_alphanumeric)).collect();
    let is_column_name = |cell: &&str| {
        folded_prompt.contains(cell.rsplit([':', '(']).next().unwrap_or(cell).trim_end_matches(')').trim())
    };
    line.contains('|') && cells.len() > 1 && !cells.iter().all(is_column_name)
}

/// Top-level list items with all that stands under them, and lines numbered in ways that Markdown does not know.
fn entries(lines: &[Line]) -> Vec<Row> {
    let listed = lines.iter().filter(|line| line.item.is_some() || is_numbered(&line.shown));
    let (mut entries, mut last_item) = (Vec::<Row>::new(), None);
    for line in listed {
        let begun = entries.pop_if(|_| line.item.is_some() && line.item == last_item);
        entries.push(begun.map_or_else(|| Row::of(line), |entry| entry.joined(&Row::of(line))));
        last_item = line.item;
    }
    entries
}

/// `1、`, `（2）`, `③`, `[4]`, `•`, and `5.` in bold or in a heading.
pub fn is_numbered(line: &str) -> bool {
    let line = line.trim_start();
    let unopened = line.trim_start_matches(['(', '（', '[', '【']);
    let rest = unopened.trim_start_matches(|c: char| c.is_ascii_digit());
    let closes = rest
        .strip_prefix(['、', '.', '．', ')', '）', ']', '】'])
        .is_some_and(|after| !after.starts_with(|c: char| c.is_ascii_digit()));
    line.starts_with(|c| matches!(c, '①'..='⑳' | '•' | '·'))
        || ((1..=2).contains(&(unopened.len() - rest.len())) && closes)
}
