//! Finds the places where a text names a page.

use std::ops::Range;

use super::super::phrases::{Phrases, lists};
use super::super::reading::{Line, numerals};
use crate::text::markdown::BlockKind;

lists! {
    /// The lists of `pages.yaml`.
    PageList in "../phrases/pages.yaml" {
        Label, Digits, Spelled, Page, PerhapsPage, SamePage, NotAPage, PageWord, PageColumn, Denial, Pageless, Listing,
        Extent, Pointer, Every, Filler,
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
    labels.filter(|label| !matches!(*label, "i" | "x" | "xx" | "xxx" | "c" | "l")).map(page).collect()
}

/// The mentions in a folded text, in order.
pub fn in_text(text: &str, phrases: &Phrases<PageList>) -> Vec<Mention> {
    let mut mentions = Vec::new();
    for list in [PageList::Page, PageList::PerhapsPage, PageList::SamePage] {
        for found in phrases.regex(list).find_iter(text) {
            // In `(Lin, 2016: 141)` the year is part of the form.
            let cited = found.as_str().rsplit_once(':').map_or(found.as_str(), |(_, cited)| cited);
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
        let is_page = |at: &usize| phrases.has(PageList::PageColumn, line.text[cells[*at].clone()].trim());
        (cells.len(), (0..cells.len()).filter(is_page).collect::<Vec<usize>>())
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
            for cell in columns.1.iter().filter(|_| fits).filter_map(|at| cells.get(*at)) {
                mentions.extend(in_cell(line, cell, phrases));
            }
        }
        all.push(in_order(mentions));
    }
    all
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
