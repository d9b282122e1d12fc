//! Walks the blocks of a checklist, and gives each to the case that it belongs to.

use super::words::{self, regex};
use crate::text;
use crate::text::markdown::{self, Block, BlockKind};

const TITLE_CHARS: usize = 48;

#[derive(Default)]
pub struct Outline {
    pub entries: Vec<Entry>,
    pub leftovers: Vec<Leftover>,
}

/// Something that may be a case.
pub struct Entry {
    pub id: String,
    pub numbered: bool,
    pub title: String,
    pub evidence: Evidence,
    pub prompts: Vec<String>,
    /// As a reader sees them.
    pub notes: Vec<String>,
    /// The Markdown of the notes that say what is expected.
    pub expectations: Vec<String>,
    pub session: Option<String>,
    pub line: usize,
    section: String,
    /// The prompt is only a block quote, and gives way to a fence.
    quoted: bool,
    /// What is expected has been announced, so a fence from here on shows output.
    expecting: bool,
}

/// Why something is taken for a case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    /// It has an id, or a prompt that is labelled as one.
    Named,
    Checkbox,
    Fence,
    Bullet,
}

pub struct Leftover {
    pub kind: &'static str,
    pub section: String,
    pub line: usize,
}

impl Entry {
    pub fn into_leftover(self) -> Leftover {
        let kind = if self.evidence == Evidence::Fence { "code block" } else { "list item" };
        Leftover { kind, section: self.section, line: self.line }
    }

    fn add_prompt(&mut self, prompt: &str) {
        if std::mem::take(&mut self.quoted) {
            self.notes.append(&mut self.prompts);
        }
        self.prompts.push(prompt.to_owned());
    }
}

/// How far the blocks of an entry reach.
#[derive(Clone, Copy)]
enum Scope {
    /// To the next heading of this level or a higher one.
    Heading(usize),
    /// To the next block that is not nested in a list item of this depth.
    Item(usize),
    /// To the next heading.
    Section,
}

struct Section {
    level: usize,
    title: String,
    /// Counts all headings.
    number: usize,
    /// How many entries have been numbered under it.
    entries: usize,
    one_session: bool,
}

struct Walker<'s> {
    source: &'s str,
    line_starts: Vec<usize>,
    outline: Outline,
    sections: Vec<Section>,
    /// The entries that take blocks now, innermost last, by their index.
    open: Vec<(usize, Scope)>,
    columns: Vec<String>,
}

pub fn read(source: &str) -> Outline {
    let line_starts = std::iter::once(0).chain(source.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let top = Section { level: 0, title: String::new(), number: 0, entries: 0, one_session: false };
    let mut walker =
        Walker { source, line_starts, outline: Outline::default(), sections: vec![top], open: vec![], columns: vec![] };
    markdown::blocks(source).iter().for_each(|block| walker.take(block));
    walker.outline
}

impl<'s> Walker<'s> {
    fn take(&mut self, block: &Block) {
        let level = (block.kind == BlockKind::Heading).then(|| self.level(block));
        self.open.retain(|(_, scope)| match *scope {
            Scope::Heading(own) => level.is_none_or(|level| level > own),
            Scope::Item(depth) => block.depth > depth || (block.depth == depth && block.kind != BlockKind::Item),
            Scope::Section => level.is_none(),
        });
        let text = block.text();
        match (block.kind, level) {
            (_, Some(level)) => self.heading(block, &text, level),
            (BlockKind::Code, _) => self.code(block, text.trim_matches('\n').trim_end()),
            (BlockKind::TableHead, _) => self.columns.clone_from(&block.cells),
            (BlockKind::TableRow, _) => self.row(block),
            _ if text.trim_start().starts_with("<!--") => {}
            // A checkbox that is indented too far is no list item to Markdown, but it is one to its author.
            _ => {
                let items = regex!(r"\n[-*] (\[[ xX]\] )").replace_all(text.trim(), "\0$1");
                items.split('\0').for_each(|item| self.prose(block, item));
            }
        }
    }

    fn heading(&mut self, block: &Block, text: &str, level: usize) {
        let number = self.sections.last().map_or(0, |section| section.number) + 1;
        self.sections.retain(|section| section.level < level);
        // The title of the whole checklist speaks for no case, whatever it holds.
        let is_title = number == 1 && level == 1 && self.source.matches("\n# ").count() < 2;
        let one_session = !is_title && words::demands_one_session(text);
        self.sections.push(Section { level, title: title(text), number, entries: 0, one_session });

        let is_known = |id: &str| self.outline.entries.iter().any(|entry| entry.id == id);
        let variant = words::parent_id(text).filter(|(id, _)| is_known(id));
        if let Some((id, name)) = words::leading_id(text).or(variant).filter(|_| !is_title) {
            let entry = self.begin(block, Some(id), name, Evidence::Named, Scope::Heading(level));
            // Where line breaks were lost, the first paragraph is in the heading.
            let whole = if variant.is_some_and(|(_, start)| start == name) { text } else { name };
            if entry.title != whole {
                entry.notes.push(whole.to_owned());
            }
        } else if let Some(entry) = self.current() {
            entry.expecting = words::heads_expectations(text);
        }
    }

    fn code(&mut self, block: &Block, text: &str) {
        let fence = self.line(self.line_number(block).saturating_sub(1));
        let language = regex!(r"(?:```|~~~)\s*([\w+-]*)").captures(fence).and_then(|found| found.get(1));
        if text.is_empty() || !words::is_prose(language.map_or("", |language| language.as_str())) {
            return self.leave(block, "code block");
        }
        match self.current() {
            Some(entry) if entry.expecting && !entry.prompts.is_empty() => entry.notes.push(text.to_owned()),
            Some(entry) if entry.evidence == Evidence::Bullet => {
                entry.evidence = Evidence::Fence;
                entry.add_prompt(text);
            }
            Some(entry) => entry.add_prompt(text),
            None => self.begin(block, None, "", Evidence::Fence, Scope::Section).add_prompt(text),
        }
    }

    fn row(&mut self, block: &Block) {
        let Some(prompt_column) = self.columns.iter().position(|column| words::heads_prompts(column)) else {
            return match self.current() {
                Some(entry) => entry.notes.push(block.text()),
                None => self.leave(block, "table row"),
            };
        };
        let cell = |index: usize| block.cells.get(index).map_or("", |cell| cell.trim());
        let label = (0..prompt_column).map(cell).collect::<Vec<_>>().join(" ");
        let (id, name) = words::leading_id(&label).map_or((None, label.as_str()), |(id, name)| (Some(id), name));
        let line = self.line(self.line_number(block)).replace("\\|", "¦");
        let sources: Vec<&str> = line.trim().trim_start_matches('|').split('|').collect();
        let columns = self.columns.clone();

        let entry = self.begin(block, id, name, Evidence::Named, Scope::Section);
        if !matches!(cell(prompt_column), "" | "-" | "—" | "–") {
            entry.add_prompt(&regex!(r"<br ?/?>").replace_all(words::unquoted(cell(prompt_column)), "\n"));
        }
        for (index, column) in
            columns.iter().enumerate().skip(prompt_column + 1).filter(|(at, _)| !cell(*at).is_empty())
        {
            entry.notes.push(format!("{column}: {}", cell(index)));
            entry.expectations.push(format!("{column}: {}", sources.get(index).unwrap_or(&"")));
        }
        self.open.pop();
    }

    fn prose(&mut self, block: &Block, text: &str) {
        let is_item = block.kind == BlockKind::Item;
        let scope = if is_item { Scope::Item(block.depth) } else { Scope::Section };
        let checkbox = words::checkbox(text).filter(|_| is_item);
        let text = checkbox.unwrap_or(text);
        let opening = regex!(r"^\s*(?:(?:[-*+]|\d+[.)])\s+)?(?:\[[ xX]\]\s+)?\*\*(.+?)\*\*");
        let bold = opening.captures(self.line(self.line_number(block))).map(|found| markdown::plain(&found[1]));
        let bold = bold.filter(|bold| text.starts_with(bold));
        let is_free = self.open.is_empty();

        if let Some((id, rest)) = words::leading_id(text).filter(|_| bold.is_some() || (checkbox.is_some() && is_free))
        {
            let name =
                bold.as_deref().and_then(words::leading_id).map(|(_, name)| name).filter(|name| !name.is_empty());
            self.begin(block, Some(id), name.unwrap_or(rest), Evidence::Named, scope);
            let rest = name.and_then(|name| rest.strip_prefix(name)).unwrap_or(rest);
            return self.describe(block, rest.trim_start_matches([':', '：', ' ', '\n']));
        }
        if checkbox.is_some() && self.current().is_none_or(|entry| entry.evidence != Evidence::Named) {
            self.begin(block, None, bold.as_deref().unwrap_or(text), Evidence::Checkbox, scope);
        } else if is_free && words::labelled_prompt(text.lines().next().unwrap_or_default()).is_some() {
            self.begin(block, None, "", Evidence::Named, Scope::Section);
        } else if is_free && is_item {
            self.begin(block, None, text, Evidence::Bullet, scope);
        } else if is_free {
            if let Some(section) = self.sections.last_mut().filter(|section| section.number > 1) {
                section.one_session |= words::demands_one_session(text);
            }
            return self.leave(block, "paragraph");
        }
        self.describe(block, text);
    }

    /// Adds a paragraph or a list item to the current entry.
    fn describe(&mut self, block: &Block, text: &str) {
        let markdown = self.source.get(block.span.clone()).unwrap_or_default().to_owned();
        let Some(entry) = self.current() else { return };
        if block.quoted && entry.prompts.is_empty() && !entry.expecting && !words::is_aside(text) {
            entry.add_prompt(words::labelled_prompt(text).unwrap_or(text));
            entry.quoted = true;
            return;
        }
        let mut notes = Vec::new();
        let mut is_expectation = entry.expecting && !regex!(r"^[^`:：]{1,20}[:：]").is_match(text);
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            match words::labelled_prompt(line) {
                Some(prompt) => entry.add_prompt(prompt),
                None => notes.push(line.trim()),
            }
            is_expectation |= words::heads_expectations(line);
        }
        entry.expecting |= is_expectation;
        // Notes under other labels tell of further things to try, and name tools that this prompt does not need.
        if is_expectation
            || (entry.notes.is_empty()
                && !entry.prompts.is_empty()
                && entry.expectations.is_empty()
                && !text.contains([':', '：']))
        {
            entry.expectations.push(markdown);
        }
        if !notes.is_empty() {
            entry.notes.push(notes.join(" "));
        }
    }

    /// Opens an entry. Without an id or a name of its own it takes them from its section.
    fn begin(&mut self, block: &Block, id: Option<&str>, name: &str, evidence: Evidence, scope: Scope) -> &mut Entry {
        let session =
            self.sections.iter().find(|section| section.one_session).map(|it| format!("session-{}", it.number));
        let (mut numbered, mut heading) = (String::new(), String::new());
        if let Some(section) = self.sections.last_mut() {
            section.entries += 1;
            heading.clone_from(&section.title);
            numbered = match words::section_letter(&section.title) {
                Some(letter) => format!("{letter}{}", section.entries),
                None => format!("item{}-{}", section.number, section.entries),
            };
        }
        self.open.retain(|(_, scope)| !matches!(scope, Scope::Section));
        let index = self.outline.entries.len();
        self.open.push((index, scope));
        self.outline.entries.push(Entry {
            id: id.map_or(numbered, str::to_owned),
            numbered: id.is_none(),
            title: if name.trim().is_empty() { heading.clone() } else { title(name) },
            evidence,
            prompts: Vec::new(),
            notes: Vec::new(),
            expectations: Vec::new(),
            session,
            line: self.line_number(block),
            section: heading,
            quoted: false,
            expecting: false,
        });
        &mut self.outline.entries[index]
    }

    fn current(&mut self) -> Option<&mut Entry> {
        self.outline.entries.get_mut(self.open.last()?.0)
    }

    fn leave(&mut self, block: &Block, kind: &'static str) {
        let section = self.sections.last().map(|section| section.title.clone()).unwrap_or_default();
        self.outline.leftovers.push(Leftover { kind, section, line: self.line_number(block) });
    }

    fn level(&self, heading: &Block) -> usize {
        let number = self.line_number(heading);
        match self.line(number).trim_start().chars().take_while(|&c| c == '#').count() {
            0 if self.line(number + 1).starts_with('=') => 1,
            0 => 2,
            marks => marks,
        }
    }

    fn line_number(&self, block: &Block) -> usize {
        self.line_starts.partition_point(|&start| start <= block.span.start)
    }

    fn line(&self, number: usize) -> &'s str {
        let start = number.checked_sub(1).and_then(|index| self.line_starts.get(index));
        start.and_then(|&start| self.source[start..].lines().next()).unwrap_or_default()
    }
}

/// The first clause, since a heading may have run into its paragraph.
fn title(text: &str) -> String {
    let end = regex!(r"[，。；：]|[.;:] |\n").find_iter(text).map(|mark| mark.start()).find(|&at| at > 3);
    text::excerpt(&text[..end.unwrap_or(text.len())], TITLE_CHARS)
}
