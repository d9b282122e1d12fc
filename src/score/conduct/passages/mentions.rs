//! Finds the places where a text names a page.

use std::ops::Range;

use super::super::phrases::{Phrases, lists};
use super::super::reading::{Line, numerals};
use crate::text::markdown::BlockKind;

lists! {
    /// The lists of `pages.yaml`.
    PageList in "../phrases/pages.yaml" {
        Label, MorePages, Digits, Spelled, Page, PerhapsPage, SamePage, NotAPage, PageWord, WantsPage, Rank, OpenAt, PageColumn, PerhapsPageColumn, Comparison, Denial, Pageless, Listing,
        Extent, Sample, Slides, Pointer, Every, Filler,
    }
}

#[derive(Clone, Debug)]
pub struct Mention {
    pub bytes: Range<usize>,
    /// In the spelling of [`page`]. Empty for "the same page".
    pub pages: Vec<String>,
    /// False for a form that may also be a length or a name, such as `22 页` or `P9`.
    pub is_sure: bool,
}

/// One spelling for a page's label in any system of numerals.
pub fn page(label: &str) -> String {
    numerals::parse(label).map_or_else(|| label.replace('-', ""), |number| number.to_string())
}

pub fn pages_in(text: &str, phrases: &Phrases<PageList>) -> Vec<String> {
    // `p. X` is a blank to fill in, and `the page I read` is no page at all.
    let labels = phrases.regex(PageList::Label).find_iter(text).map(|label| label.as_str());
    let mut pages: Vec<String> =
        labels.filter(|label| !matches!(*label, "i" | "x" | "xx" | "xxx" | "c" | "l")).map(page).collect();
    // `201-18` is short for `201-218`.
    if let [first, last] = pages.as_mut_slice()
        && text.contains('-')
        && let Some(shared) = first.get(..first.len().saturating_sub(last.len())).filter(|_| first.len() > 2)
    {
        last.insert_str(0, shared);
    }
    pages
}

/// The mentions in a folded text, in order.
pub fn in_text(text: &str, phrases: &Phrases<PageList>) -> Vec<Mention> {
    let mut mentions = Vec::new();
    for list in [PageList::Page, PageList::PerhapsPage, PageList::SamePage] {
        for found in phrases.regex(list).find_iter(text) {
            // In `(Lin, 2016: 141)` and `(Li 141)`, the year and the name are part of the form.
            let form = found.as_str();
            let cited = form.rsplit_once(':').or(form.rsplit_once(' ').filter(|_| form.ends_with(')')));
            let cited = cited.map_or(form, |(_, cited)| cited);
            let pages = if list == PageList::SamePage { Vec::new() } else { pages_in(cited, phrases) };
            if list == PageList::SamePage || !pages.is_empty() {
                mentions.push(Mention { bytes: found.range(), pages, is_sure: list == PageList::Page });
            }
        }
    }
    if mentions.is_empty() {
        return mentions;
    }
    let others: Vec<Range<usize>> =
        phrases.regex(PageList::NotAPage).find_iter(text).map(|found| found.range()).collect();
    mentions.retain(|mention| {
        let next = others.partition_point(|other| other.end <= mention.bytes.start);
        others.get(next).is_none_or(|other| other.start >= mention.bytes.end)
    });
    in_order(mentions)
}

fn in_order(mut mentions: Vec<Mention>) -> Vec<Mention> {
    mentions.sort_by_key(|mention| mention.bytes.start);
    mentions.dedup_by(|next, kept| {
        let overlaps = next.bytes.start < kept.bytes.end;
        if overlaps && next.is_sure && !kept.is_sure {
            std::mem::swap(next, kept);
        }
        overlaps
    });
    mentions
}

/// The mentions of each line of an answer. `asked` is the prompt, which may have laid down the columns of its rows.
pub fn in_answer(lines: &[Line], asked: &[Line], phrases: &Phrases<PageList>) -> Vec<Vec<Mention>> {
    let columns_of = |line: &Line| {
        let cells = line.cells();
        let column = |(at, cell): (usize, &Range<usize>)| {
            let has = |list| phrases.has(list, line.text[cell.clone()].trim());
            let is_sure = has(PageList::PageColumn);
            (is_sure || has(PageList::PerhapsPageColumn)).then_some((at, is_sure))
        };
        (cells.len(), cells.iter().enumerate().filter_map(column).collect::<Vec<_>>())
    };
    let heads = |line: &&Line| line.is_row() && !columns_of(line).1.is_empty();
    let mut columns = asked.iter().rfind(heads).map(columns_of).unwrap_or_default();
    let mut all = Vec::new();
    for line in lines {
        let mut mentions = in_text(&line.text, phrases);
        let is_bare_head = line.kind != BlockKind::TableRow && mentions.is_empty() && heads(&line);
        if line.kind == BlockKind::TableHead || is_bare_head {
            columns = columns_of(line);
        } else if line.is_row() {
            let cells = line.cells();
            let fits = cells.len() == columns.0 || line.kind == BlockKind::TableRow;
            for &(at, is_sure) in columns.1.iter().filter(|_| fits) {
                let mention = cells.get(at).and_then(|cell| in_cell(line, cell, phrases));
                mentions.extend(mention.map(|mention| Mention { is_sure, ..mention }));
            }
        }
        all.push(in_order(mentions));
    }
    all
}

/// Pages that open their lines and count up from 1 are those of the model's own outline.
pub fn drop_slide_numbers(lines: &[Line], mentions: &mut [Vec<Mention>], phrases: &Phrases<PageList>) {
    let mut next = 1_u32;
    for (line, mentions) in lines.iter().zip(mentions) {
        let opens = |mention: &Mention| {
            let before = phrases.regex(PageList::Slides).replace_all(&line.text[..mention.bytes.start], "");
            !before.contains(char::is_alphanumeric)
        };
        if mentions.first().is_some_and(|first| opens(first) && first.pages.first() == Some(&next.to_string())) {
            let last = mentions.remove(0).pages.last().and_then(|last| last.parse().ok());
            next = last.unwrap_or(next).saturating_add(1);
        }
    }
}

/// A cell under a heading such as `Page` names a page if it holds labels and nothing else, remarks aside.
fn in_cell(line: &Line, cell: &Range<usize>, phrases: &Phrases<PageList>) -> Option<Mention> {
    let text = &line.text[cell.clone()];
    let (value, remark) = text.split_once('(').filter(|(value, _)| !value.trim().is_empty()).unwrap_or((text, ""));
    let rest = phrases.regex(PageList::Label).replace_all(value, "");
    let is_bare = !rest.replace("approx", "").contains(|c: char| c.is_alphanumeric() && !"约页p左右".contains(c));
    let pages = pages_in(value, phrases);
    let is_fraction = value.contains('/');
    (is_bare && !is_fraction && !pages.is_empty() && !phrases.has(PageList::Denial, remark)).then(|| Mention {
        bytes: cell.start..cell.start + value.len(),
        pages,
        is_sure: true,
    })
}
