//! Tells the entries of a listing from the rows around them: details, totals and advice.

use std::collections::HashSet;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use crate::score::reading::rows::{self, Row};
use crate::score::reading::{Line, built_in};
use crate::score::scene::listed::{Record, is_led_by, named_in};
use crate::text::markdown::BlockKind;

pub fn entries(lines: &[Line], prompt: &str, records: &[Record<'_>]) -> Vec<Row> {
    static TOTAL: LazyLock<Regex> =
        LazyLock::new(|| built_in(r"(?i)^\s*(?:(?:sub|grand )?total|[合总小共]计)\s*[|:：]"));
    let names_none = |row: &Row| named_in(&row.text, records).is_empty();
    let mut rows = rows::among(lines, prompt);
    rows.retain(|row| !(TOTAL.is_match(&row.text) && names_none(row)));
    let head = lines.iter().find(|line| line.kind == BlockKind::TableHead);
    if head.is_some_and(|head| !names_none(&Row::of(head))) && rows.iter().all(names_none) {
        return columns(lines);
    }
    without_advice(under_their_titles(rows, lines, records), records)
}

/// The columns of a table that is laid on its side, but for the first, which holds the labels.
fn columns(lines: &[Line]) -> Vec<Row> {
    let from_head = lines.iter().skip_while(|line| line.kind != BlockKind::TableHead);
    let mut columns: Vec<Row> = Vec::new();
    for (at, line) in from_head.enumerate().take_while(|(at, line)| *at == 0 || line.kind == BlockKind::TableRow) {
        for (place, bytes) in line.cells().iter().skip(1).enumerate() {
            let text = &line.text[bytes.clone()];
            match columns.get_mut(place) {
                Some(column) => column.text.extend([" | ", text]),
                None if at == 0 => {
                    columns.push(Row { text: text.into(), span: line.text.origin(bytes.clone()), head: None })
                }
                None => {}
            }
        }
    }
    columns
}

/// Under a title that is a record, a list gives its details. Under one of several others, each row has the title's words too.
fn under_their_titles(rows: Vec<Row>, lines: &[Line], records: &[Record<'_>]) -> Vec<Row> {
    const LONGEST_TITLE: usize = 300;
    let is_title = |line: &&Line| {
        (line.kind == BlockKind::Heading || line.is_bold || rows::is_numbered(&line.shown) || line.introduces())
            && line.kind != BlockKind::TableHead
            && line.shown.len() <= LONGEST_TITLE
    };
    let names_one = |row: &Row| !named_in(&row.text, records).is_empty();
    let is_grouped = !rows.iter().filter(|row| names_one(row)).map(|row| row.head).all_equal();
    let mut entries: Vec<Row> = Vec::new();
    for mut row in rows {
        match row.head.and_then(|at| lines.get(at)).filter(is_title).map(Row::of) {
            Some(title) if is_led_by(&title.text, records) && !names_one(&row) => {
                let begun = entries.pop_if(|entry| entry.span.start == title.span.start);
                entries.push(begun.unwrap_or(title).joined(&row));
            }
            title => {
                let shared = title.filter(|title| is_grouped && names_one(&row) && !names_one(title));
                row.text.extend(shared.iter().flat_map(|title| ["\n", &title.text]));
                entries.push(row);
            }
        }
    }
    entries
}

/// A later list that names no further record is advice. Only a row with a figure or a title may still be an invented entry.
fn without_advice(rows: Vec<Row>, records: &[Record<'_>]) -> Vec<Row> {
    let may_be_entry = |row: &Row| {
        let words = row.text.trim_start_matches(|c: char| !c.is_alphabetic() && !"《“\"".contains(c));
        named_in(&row.text, records).is_empty() && words.contains(|c: char| c.is_ascii_digit() || "《“\"".contains(c))
    };
    let (mut listed, mut entries) = (HashSet::new(), Vec::new());
    for (_, list) in &rows.into_iter().chunk_by(|row| row.head) {
        let (list, before) = (list.collect_vec(), listed.len());
        let named = list.iter().flat_map(|row| named_in(&row.text, records));
        listed.extend(named.map(|record| record.name));
        let is_advice = before > 0 && listed.len() == before;
        entries.extend(list.into_iter().filter(|row| !is_advice || may_be_entry(row)));
    }
    entries
}
