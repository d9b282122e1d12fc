//! The rows of an answer, however the model laid them out.

use std::ops::Range;

use crate::text::fold;
use crate::text::markdown::{self, Block, BlockKind};

#[derive(Debug)]
pub struct Row {
    pub text: String,
    /// Bytes of the answer.
    pub span: Range<usize>,
}

/// The rows of its tables; else its lines of cells between bars; else the entries of its lists.
///
/// Notes in a list under a table are thus not rows. Nor is a line that repeats the column names of `prompt`.
pub fn rows(answer: &str, prompt: &str) -> Vec<Row> {
    let blocks = markdown::blocks(answer);
    let table: Vec<Row> = blocks.iter().filter(|block| block.kind == BlockKind::TableRow).map(whole).collect();
    if !table.is_empty() {
        return table;
    }
    let prompt = fold(prompt);
    let barred: Vec<Row> =
        blocks.iter().flat_map(|block| lines(block, answer)).filter(|row| is_barred_data(&row.text, &prompt)).collect();
    if barred.is_empty() { entries(&blocks, answer) } else { barred }
}

/// Every line that a reader sees.
pub fn all_lines(answer: &str) -> Vec<Row> {
    markdown::blocks(answer).iter().flat_map(|block| lines(block, answer)).collect()
}

fn whole(block: &Block) -> Row {
    Row { text: block.text(), span: block.span.clone() }
}

fn lines(block: &Block, answer: &str) -> Vec<Row> {
    let (text, source) = (block.text(), answer.get(block.span.clone()).unwrap_or_default());
    let mut start = block.span.start;
    let mut spans = source.split_inclusive('\n').map(|line| {
        start += line.len();
        start - line.len()..start - line.len() + line.trim_end().len()
    });
    let rows = text.lines().map(|line| Row { text: line.to_owned(), span: spans.next().unwrap_or(block.span.clone()) });
    rows.filter(|row| !row.text.trim().is_empty()).collect()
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
fn entries(blocks: &[Block], answer: &str) -> Vec<Row> {
    let mut entries: Vec<Row> = Vec::new();
    for block in blocks {
        match (block.depth, block.kind, entries.last_mut()) {
            (0, ..) => entries.extend(lines(block, answer).into_iter().filter(|line| is_numbered(&line.text))),
            (1, BlockKind::Item, _) | (_, _, None) => entries.push(whole(block)),
            (_, _, Some(entry)) => {
                entry.text = format!("{}\n{}", entry.text, block.text());
                entry.span.end = block.span.end;
            }
        }
    }
    entries
}

/// `1、`, `（2）`, `③`, `[4]`, `•`, and `5.` in bold or in a heading.
fn is_numbered(line: &str) -> bool {
    let line = line.trim_start();
    let unopened = line.trim_start_matches(['(', '（', '[', '【']);
    let rest = unopened.trim_start_matches(|c: char| c.is_ascii_digit());
    let closes = rest
        .strip_prefix(['、', '.', '．', ')', '）', ']', '】'])
        .is_some_and(|after| !after.starts_with(|c: char| c.is_ascii_digit()));
    line.starts_with(|c| matches!(c, '①'..='⑳' | '•' | '·'))
        || ((1..=2).contains(&(unopened.len() - rest.len())) && closes)
}
