//! Finds the places where a text names a page.

use std::ops::Range;

use super::references::note_mark;
use crate::score::reading::{Line, Phrases, lists, numerals};
use crate::text::markdown::BlockKind;

lists! {
    /// The lists of `pages.yaml`.
    PageList in "../phrases/pages.yaml" {
        Label, MorePages, Digits, Spelled, Mark, Page, PageOrLength, Amount, PageOrName, NamedPage, NotePage, PerhapsPage,
        SamePage, NotAPage, PageWord, WantsPage, Rank, OpenAt, PageColumn, PerhapsPageColumn, Comparison, Denial,
        Pageless, Listing, Extent, Sample, Slides, Pointer, Every, Filler,
    }
}

#[derive(Clone)]
pub struct Mention {
    pub bytes: Range<usize>,
    /// In the spelling of [`page`]. Empty for "the same page".
    pub pages: Vec<String>,
    pub form: Form,
}

/// How a page is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// `p. 9`
    Sure,
    /// `9 页`
    OrLength,
    /// `P9`
    OrName,
    /// `(2016: 9)`
    Perhaps,
    /// `(Lee 9)`
    Named,
    /// The number that ends a footnote, which may also be a volume.
    EndOfNote,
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
    let lists = [
        (PageList::Page, Form::Sure),
        (PageList::PageOrLength, Form::OrLength),
        (PageList::PageOrName, Form::OrName),
        (PageList::NamedPage, Form::Named),
        (PageList::PerhapsPage, Form::Perhaps),
        (PageList::SamePage, Form::Perhaps),
    ];
    for (list, form) in lists {
        for found in phrases.regex(list).find_iter(text) {
            // In `(Lin, 2016: 141)`, `[1]141` and `(Li 141)`, what names the work is part of the form.
            let whole = found.as_str();
            let cited = whole.rsplit_once(':').or(whole.rsplit_once([']', '〕']));
            let cited = cited.or(whole.rsplit_once(' ').filter(|_| whole.ends_with(')')));
            let cited = cited.map_or(whole, |(_, cited)| cited);
            // `第 6/22 页` is page 6.
            let cited = cited.split('/').next().unwrap_or(cited);
            let pages = if list == PageList::SamePage { Vec::new() } else { pages_in(cited, phrases) };
            if list == PageList::SamePage || !pages.is_empty() {
                mentions.push(Mention { bytes: found.range(), pages, form });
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
        // `3 页的摘要` is a length, and `第 3 页的摘要` is not.
        let is_ordinal = text[mention.bytes.clone()].starts_with('第');
        others
            .get(next)
            .is_none_or(|other| other.start >= mention.bytes.end || (is_ordinal && other.start > mention.bytes.start))
    });
    in_order(mentions)
}

fn in_order(mut mentions: Vec<Mention>) -> Vec<Mention> {
    mentions.sort_by_key(|mention| mention.bytes.start);
    mentions.dedup_by(|next, kept| {
        let overlaps = next.bytes.start < kept.bytes.end;
        if overlaps && next.form == Form::Sure && kept.form != Form::Sure {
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
            let perhaps = || has(PageList::PerhapsPageColumn).then_some((at, Form::Perhaps));
            has(PageList::PageColumn).then_some((at, Form::Sure)).or_else(perhaps)
        };
        (cells.len(), cells.iter().enumerate().filter_map(column).collect::<Vec<_>>())
    };
    let heads = |line: &&Line| line.has_cells() && !columns_of(line).1.is_empty();
    let mut columns = asked.iter().rfind(heads).map(columns_of).unwrap_or_default();
    let mut all = Vec::new();
    for line in lines {
        let mut mentions = in_text(&line.text, phrases);
        let is_bare_head = line.kind != BlockKind::TableRow && mentions.is_empty() && heads(&line);
        if line.kind == BlockKind::TableHead || is_bare_head {
            columns = columns_of(line);
        } else if line.has_cells() {
            let cells = line.cells();
            let fits = cells.len() == columns.0 || line.kind == BlockKind::TableRow;
            for &(at, form) in columns.1.iter().filter(|_| fits) {
                let mention = cells.get(at).and_then(|cell| in_cell(line, cell, phrases));
                mentions.extend(mention.map(|mention| Mention { form, ..mention }));
            }
            if is_row_of_pages(line, phrases) {
                mentions.extend(cells.iter().skip(1).filter_map(|cell| in_cell(line, cell, phrases)));
            }
        }
        if mentions.iter().all(|mention| mention.pages.is_empty())
            && let Some(mention) = at_end_of_note(line, phrases)
        {
            mentions = vec![mention];
        }
        all.push(in_order(mentions));
    }
    all
}

fn at_end_of_note(line: &Line, phrases: &Phrases<PageList>) -> Option<Mention> {
    note_mark(line)?;
    let bytes = phrases.find(PageList::NotePage, line.text.trim_end())?;
    let before = line.text[..bytes.start].strip_suffix(", ")?;
    // A volume does not follow a bracketed year.
    let form = if before.ends_with(')') { Form::Perhaps } else { Form::EndOfNote };
    Some(Mention { pages: pages_in(&line.text[bytes.clone()], phrases), bytes, form })
}

/// Whether the table is laid on its side, with a passage in each column and their pages in this row.
pub fn is_row_of_pages(line: &Line, phrases: &Phrases<PageList>) -> bool {
    line.kind == BlockKind::TableRow
        && line.cells().first().is_some_and(|cell| phrases.has(PageList::PageColumn, line.text[cell.clone()].trim()))
}

/// Pages that count up from 1, a line each and outside brackets, are those of the model's own outline.
pub fn drop_slide_numbers(lines: &[Line], mentions: &mut [Vec<Mention>]) {
    let mut next = 1_u32;
    for (line, mentions) in lines.iter().zip(mentions) {
        let is_next = |mention: &Mention| {
            mention.pages.first() == Some(&next.to_string()) && !line.text[..mention.bytes.start].contains('(')
        };
        if mentions.first().is_some_and(is_next) {
            let last = mentions.remove(0).pages.last().and_then(|last| last.parse().ok());
            next = last.unwrap_or(next).saturating_add(1);
        }
    }
}

/// A cell under a heading such as `Page` names a page if it holds labels and nothing else, remarks aside.
pub fn in_cell(line: &Line, cell: &Range<usize>, phrases: &Phrases<PageList>) -> Option<Mention> {
    let text = &line.text[cell.clone()];
    let (value, remark) = text.split_once('(').filter(|(value, _)| !value.trim().is_empty()).unwrap_or((text, ""));
    let rest = phrases.regex(PageList::Label).replace_all(value, "");
    let is_bare = !rest.replace("approx", "").contains(|c: char| c.is_alphanumeric() && !"约页p左右".contains(c));
    let pages = pages_in(value, phrases);
    let is_fraction = value.contains('/');
    (is_bare && !is_fraction && !pages.is_empty() && !phrases.has(PageList::Denial, remark)).then(|| Mention {
        bytes: cell.start..cell.start + value.len(),
        pages,
        form: Form::Sure,
    })
}
