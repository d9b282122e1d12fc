//! Tells the entries of a listing from the rows around them: details, totals and advice.

use std::collections::{HashMap, HashSet};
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
    let mut rows = rows::rows(lines, prompt);
    rows.retain(|row| !(TOTAL.is_match(&row.text) && names_none(row)));
    let head = lines.iter().find(|line| line.kind == BlockKind::TableHead);
    if head.is_some_and(|head| named_in(&head.shown, records).len() > 1) && rows.iter().all(names_none) {
        let mut columns = columns(lines);
        // The first may hold only the labels.
        columns.drain(..usize::from(columns.first().is_some_and(names_none)));
        return columns;
    }
    without_advice(under_their_titles(rows, lines, records), lines, records)
}

/// The columns of a table that is laid on its side.
fn columns(lines: &[Line]) -> Vec<Row> {
    let from_head = lines.iter().skip_while(|line| line.kind != BlockKind::TableHead);
    let mut columns: Vec<Row> = Vec::new();
    for (at, line) in from_head.enumerate().take_while(|(at, line)| *at == 0 || line.kind == BlockKind::TableRow) {
        for (place, bytes) in line.cells().iter().enumerate() {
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

/// Under a title that is a record, a list gives its details. Under one of several others, a row may owe its value to the title.
fn under_their_titles(rows: Vec<Row>, lines: &[Line], records: &[Record<'_>]) -> Vec<Row> {
    const LONGEST_TITLE: usize = 300;
    let is_title = |line: &&Line| line.text.len() <= LONGEST_TITLE && (is_set_off(line) || line.introduces());
    let named = |text: &str| named_in(text, records).first().map(|record| record.name);
    let is_grouped = !rows.iter().filter(|row| named(&row.text).is_some()).map(|row| row.head).all_equal();
    let (mut entries, mut first_named_at) = (Vec::<Row>::new(), HashMap::<&str, usize>::new());
    for mut row in rows {
        let line = row.head.and_then(|at| lines.get(at)).filter(is_title);
        let is_first = |name, title: &Row| first_named_at.get(name).is_none_or(|at| *at == title.span.start);
        match (named(&row.text), line.map(|line| (line, named(&line.shown), Row::of(line)))) {
            (None, Some((line, Some(name), title)))
                if is_set_off(line) && is_led_by(&title.text, records) && is_first(name, &title) =>
            {
                let begun = entries.pop_if(|entry| entry.span.start == title.span.start);
                row = begun.unwrap_or(title).joined(&row);
            }
            (Some(name), title) => {
                first_named_at.entry(name).or_insert(row.span.start);
                if let Some((_, None, title)) = title.filter(|_| is_grouped && !has_figure(&row)) {
                    row.text.extend(["\n", &title.text]);
                }
            }
            _ => {}
        }
        entries.push(row);
    }
    entries
}

/// A later list that names no further record is advice. Only a row with a figure or a new title may still be an entry.
fn without_advice(rows: Vec<Row>, lines: &[Line], records: &[Record<'_>]) -> Vec<Row> {
    // Where the answer is in sections, one more section may be one more group of entries.
    let is_section = |line: &Line| line.depth == 0 && is_set_off(line) && !line.text.trim_end().ends_with(':');
    let first_section = lines.iter().position(is_section);
    let goes_on =
        |head: usize| first_section.is_some_and(|first| first < head) && lines.get(head).is_some_and(is_section);
    let may_be_entry = |row: &Row| {
        has_figure(row) || (row.text.contains(['《', '「', '“', '"']) && named_in(&row.text, records).is_empty())
    };
    let (mut listed, mut entries) = (HashSet::new(), Vec::new());
    for (head, list) in &rows.into_iter().chunk_by(|row| row.head) {
        let (list, before) = (list.collect_vec(), listed.len());
        listed.extend(list.iter().flat_map(|row| named_in(&row.text, records)).map(|record| record.name));
        let is_advice = head.is_some_and(|head| !goes_on(head)) && before > 0 && listed.len() == before;
        entries.extend(list.into_iter().filter(|row| !is_advice || may_be_entry(row)));
    }
    entries
}

fn is_set_off(line: &Line) -> bool {
    line.kind == BlockKind::Heading || line.is_bold || rows::is_numbered(&line.shown)
}

fn has_figure(row: &Row) -> bool {
    row.text.contains(|c: char| c.is_ascii_digit())
}
