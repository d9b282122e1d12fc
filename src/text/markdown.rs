//! Reads an answer as the Markdown that it is.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Paragraph,
    Heading,
    /// The first text of a list item. Its later paragraphs are `Paragraph`s of the same depth.
    Item,
    TableHead,
    TableRow,
    Code,
}

/// A piece of an answer that holds text and no other block.
#[derive(Clone, Debug)]
pub struct Block {
    pub kind: BlockKind,
    /// How many lists it stands in.
    pub depth: usize,
    pub quoted: bool,
    /// Bytes of the source.
    pub span: Range<usize>,
    /// The text without markup, with line breaks kept: one entry, or one for each cell of a table row.
    pub cells: Vec<String>,
    /// The pieces of the cells, in order, with where each came from.
    pub runs: Vec<Run>,
}

/// A stretch of a cell that is written in one way.
#[derive(Clone, Debug)]
pub struct Run {
    pub cell: usize,
    /// Bytes of the cell.
    pub text: Range<usize>,
    /// Bytes of the source.
    pub span: Range<usize>,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Italic,
    Code,
    Struck,
}

impl Block {
    pub fn text(&self) -> String {
        self.cells.join(" | ")
    }
}

pub fn blocks(source: &str) -> Vec<Block> {
    let mut reader = Reader::default();
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_FOOTNOTES;
    for (event, span) in Parser::new_ext(source, options).into_offset_iter() {
        reader.take(event, span);
    }
    reader.close();
    reader.blocks
}

/// The text that a reader sees.
pub fn plain(source: &str) -> String {
    blocks(source).iter().map(Block::text).collect::<Vec<_>>().join("\n")
}

/// The bytes that only set text in bold, in italics or as code, in order.
pub fn inline_marks(source: &str) -> Vec<Range<usize>> {
    if !source.contains(['*', '_', '`']) {
        return Vec::new();
    }
    // Markdown leaves `**` as it is beside Chinese punctuation.
    let mut marks: Vec<_> = source.match_indices("**").map(|(at, _)| at..at + 2).collect();
    for (event, span) in Parser::new(source).into_offset_iter() {
        let width = match event {
            Event::Start(Tag::Emphasis) => 1,
            Event::Start(Tag::Strong) => 2,
            Event::Code(_) => span.len() - source[span.clone()].trim_start_matches('`').len(),
            _ => continue,
        };
        marks.extend([span.start..span.start + width, span.end.saturating_sub(width)..span.end]);
    }
    marks.sort_by_key(|mark| mark.start);
    marks
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    open: Option<Block>,
    next_kind: Option<BlockKind>,
    depth: usize,
    quotes: usize,
    styles: Vec<Style>,
}

impl Reader {
    fn take(&mut self, event: Event<'_>, span: Range<usize>) {
        match event {
            Event::Start(Tag::List(_)) => {
                self.close();
                self.depth += 1;
            }
            Event::End(TagEnd::List(_)) => self.depth = self.depth.saturating_sub(1),
            Event::Start(Tag::BlockQuote(_)) => {
                self.close();
                self.quotes += 1;
            }
            Event::End(TagEnd::BlockQuote(_)) => self.quotes = self.quotes.saturating_sub(1),
            Event::Start(Tag::Item) => self.expect(BlockKind::Item),
            Event::Start(Tag::Heading { .. }) => self.expect(BlockKind::Heading),
            Event::Start(Tag::CodeBlock(_)) => self.expect(BlockKind::Code),
            Event::Start(Tag::TableHead) => self.expect(BlockKind::TableHead),
            Event::Start(Tag::TableRow) => self.expect(BlockKind::TableRow),
            Event::Start(Tag::TableCell) => match &mut self.open {
                Some(row) => row.cells.push(String::new()),
                None => self.write("", span),
            },
            Event::End(
                TagEnd::Paragraph
                | TagEnd::Item
                | TagEnd::Heading(_)
                | TagEnd::CodeBlock
                | TagEnd::HtmlBlock
                | TagEnd::FootnoteDefinition
                | TagEnd::TableHead
                | TagEnd::TableRow,
            ) => {
                self.close();
                self.next_kind = None;
            }
            Event::Start(Tag::Emphasis) => self.styles.push(Style::Italic),
            Event::Start(Tag::Strikethrough) => self.styles.push(Style::Struck),
            Event::End(TagEnd::Emphasis | TagEnd::Strikethrough) => drop(self.styles.pop()),
            Event::Code(text) => {
                self.styles.push(Style::Code);
                self.write(&text, span);
                self.styles.pop();
            }
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => self.write(&text, span),
            Event::FootnoteReference(name) => self.write(&format!("[^{name}]"), span),
            Event::Start(Tag::FootnoteDefinition(name)) => {
                self.close();
                self.write(&format!("[^{name}] "), span.start..span.start);
            }
            Event::SoftBreak | Event::HardBreak => self.write("\n", span),
            _ => {}
        }
    }

    fn expect(&mut self, kind: BlockKind) {
        self.close();
        self.next_kind = Some(kind);
    }

    fn write(&mut self, text: &str, span: Range<usize>) {
        let block = self.open.get_or_insert_with(|| Block {
            kind: self.next_kind.take().unwrap_or(BlockKind::Paragraph),
            depth: self.depth,
            quoted: self.quotes > 0,
            span: span.clone(),
            cells: vec![String::new()],
            runs: Vec::new(),
        });
        block.span.end = block.span.end.max(span.end);
        let last = block.cells.len().saturating_sub(1);
        if let Some(cell) = block.cells.last_mut() {
            let style = self.styles.last().copied().unwrap_or(Style::Plain);
            block.runs.push(Run { cell: last, text: cell.len()..cell.len() + text.len(), span, style });
            cell.push_str(text);
        }
    }

    fn close(&mut self) {
        self.blocks.extend(self.open.take());
    }
}
