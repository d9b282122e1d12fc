//! Reads Markdown into the tree of nodes.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::labels::{self, Role};
use super::node::{Block, Kind, Node, Part};
use super::passage::{Inline, Passage};
use super::tables;
use super::words::{self, regex};
use crate::text::markdown;

/// Deeper lists are read as one level.
const MOST_DEPTH: usize = 32;
/// That of a paragraph in bold which serves as a heading.
const BOLD_LEVEL: usize = 7;

pub fn read(source: &str) -> Node {
    Builder::default().build(source, 1)
}

#[derive(Default)]
struct Builder {
    /// The source is the inside of a quote or a fence.
    is_inner: bool,
    /// What stands in no section or item.
    top: Vec<Part>,
    open: Vec<Node>,
    /// Whether each open list is ordered.
    lists: Vec<bool>,
    headings: usize,
    inline: Inline,
    rows: Vec<tables::TableRow>,
}

impl Builder {
    fn build(mut self, source: &str, first_line: usize) -> Node {
        let line_starts: Vec<usize> = source.match_indices('\n').map(|(at, _)| at + 1).collect();
        let options = Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
        let options =
            if source.starts_with("---") { options } else { options - Options::ENABLE_YAML_STYLE_METADATA_BLOCKS };
        let mut events = Parser::new_ext(source, options).into_offset_iter().peekable();
        while let Some((event, span)) = events.next() {
            let line = first_line + line_starts.partition_point(|&start| start <= span.start);
            let Event::Start(tag @ (Tag::CodeBlock(_) | Tag::BlockQuote(_) | Tag::HtmlBlock | Tag::MetadataBlock(_))) =
                &event
            else {
                self.take(event, line);
                continue;
            };
            let (mut text, mut depth) = (String::new(), 1);
            for (inner, _) in events.by_ref() {
                match inner {
                    Event::Start(_) => depth += 1,
                    Event::End(_) if depth == 1 => break,
                    Event::End(_) => depth -= 1,
                    Event::Text(piece) => text.push_str(&piece),
                    _ => {}
                }
            }
            self.end_paragraph();
            self.take_block(tag, &text, source.get(span).unwrap_or_default(), line);
        }
        self.close_while(|_| true);
        Node { parts: self.top, ..Node::new(Kind::Section { level: 0, number: 0 }, "", first_line) }
    }

    fn take(&mut self, event: Event<'_>, line: usize) {
        match event {
            Event::Start(Tag::List(first_number)) => {
                self.end_paragraph();
                self.lists.push(first_number.is_some());
            }
            Event::End(TagEnd::List(_)) => drop(self.lists.pop()),
            Event::Start(Tag::Item) if self.lists.len() <= MOST_DEPTH => {
                let is_ordered = self.lists.last() == Some(&true);
                self.open.push(Node::new(Kind::Item { is_ordered, is_checkbox: false }, "", line));
            }
            Event::TaskListMarker(_) => {
                if let Some(Node { kind: Kind::Item { is_checkbox, .. }, .. }) = self.open.last_mut() {
                    *is_checkbox = true;
                }
            }
            Event::End(TagEnd::Item) => {
                self.end_paragraph();
                if self.lists.len() <= MOST_DEPTH {
                    self.close();
                }
            }
            Event::Start(Tag::Heading { .. } | Tag::Table(_)) | Event::End(TagEnd::Paragraph) => self.end_paragraph(),
            Event::End(TagEnd::Heading(level)) if self.lists.is_empty() => {
                let title = std::mem::take(&mut self.inline).into_text();
                self.headings += 1;
                self.begin_section(level as usize, &title, line);
            }
            Event::End(TagEnd::Heading(_)) => self.end_paragraph(),
            Event::Start(Tag::TableHead | Tag::TableRow) => {
                self.rows.push(tables::TableRow { line, cells: Vec::new() })
            }
            Event::End(TagEnd::TableCell) => {
                let cell = std::mem::take(&mut self.inline).into_text();
                self.rows.last_mut().into_iter().for_each(|row| row.cells.push(cell.clone()));
            }
            Event::End(TagEnd::Table) => {
                let parts = tables::parts(&std::mem::take(&mut self.rows));
                self.parts().extend(parts);
            }
            inline => self.inline.take(&inline, line),
        }
    }

    fn take_block(&mut self, tag: &Tag<'_>, text: &str, source: &str, line: usize) {
        let (part, markdown): (fn(Block) -> Part, String) = match tag {
            Tag::CodeBlock(CodeBlockKind::Fenced(info))
                if !words::is_prose(info.split(' ').next().unwrap_or_default()) =>
            {
                return self.parts().push(Part::Code { line });
            }
            Tag::CodeBlock(_) => (Part::Fence, text.trim_matches('\n').trim_end().to_owned()),
            Tag::BlockQuote(_) => (Part::Quote, regex!(r"(?m)^[ \t]*> ?").replace_all(source, "").trim().to_owned()),
            _ => return,
        };
        // A dialogue, or a prompt with what is expected of it, may stand whole in a quote or a fence.
        let first = Passage::labelled(&markdown::plain(markdown.lines().next().unwrap_or_default()), line);
        let is_labelled = match tag {
            Tag::BlockQuote(_) => first.role.is_some_and(|role| role != Role::Aside),
            _ => regex!(r"^(User|You|Human|Prompt|用户|提示词)[:：]").is_match(&first.label),
        };
        if is_labelled && !self.is_inner {
            let inner = Self { is_inner: true, ..Self::default() }.build(&markdown, line);
            return self.parts().extend(inner.parts);
        }
        // A quote that opens with words in bold is a notice to the reader.
        if matches!(tag, Tag::BlockQuote(_)) && regex!(r"^\W*\*\*[^*]+\*\*\W*\w").is_match(&markdown) {
            let notice = Passage::under("", Some(Role::Aside), &markdown::plain(&markdown), line);
            return self.parts().push(Part::Passage(notice));
        }
        let is_paragraph = matches!(tag, Tag::BlockQuote(_)) && markdown::blocks(&markdown).len() == 1;
        let text = if is_paragraph { markdown::plain(&markdown) } else { markdown };
        self.parts().extend((!text.is_empty()).then(|| part(Block { text, line })));
    }

    fn end_paragraph(&mut self) {
        for passage in std::mem::take(&mut self.inline).into_passages() {
            if let Some(item) = passage.as_stray_checkbox() {
                let mut node = Node::new(Kind::Item { is_ordered: false, is_checkbox: true }, "", passage.line);
                node.parts.push(Part::Passage(item));
                self.parts().push(Part::Node(node));
                continue;
            }
            let bold = words::undecorated(&passage.bold);
            let names_case = words::leading_id(bold).is_some() || words::counted_case(bold).is_some();
            let is_label = passage.role.is_some() || passage.text().ends_with([':', '：']);
            let is_title = passage.is_only_bold() && !is_label && words::quotations(bold).0.is_empty();
            let awaits_text = matches!(self.parts().last(), Some(Part::Passage(label)) if label.body.is_empty());
            if self.lists.is_empty() && !self.is_inner && (names_case || (is_title && !awaits_text)) {
                let is_prompt = labels::role(bold).is_some_and(Role::is_prompt);
                // A title in bold under a case in bold belongs to it.
                self.begin_section(BOLD_LEVEL + usize::from(!names_case), bold, passage.line);
                let rest = if is_prompt { Some(passage) } else { passage.after_bold() };
                self.parts().extend(rest.map(Part::Passage));
            } else {
                self.parts().push(Part::Passage(passage));
            }
        }
    }

    fn begin_section(&mut self, level: usize, title: &str, line: usize) {
        self.close_while(|node| !matches!(node.kind, Kind::Section { level: outer, .. } if outer < level));
        self.open.push(Node::new(Kind::Section { level, number: self.headings }, words::undecorated(title), line));
    }

    fn parts(&mut self) -> &mut Vec<Part> {
        self.open.last_mut().map_or(&mut self.top, |node| &mut node.parts)
    }

    fn close(&mut self) {
        if let Some(node) = self.open.pop() {
            self.parts().push(Part::Node(node));
        }
    }

    fn close_while(&mut self, ends: impl Fn(&Node) -> bool) {
        while self.open.last().is_some_and(&ends) {
            self.close();
        }
    }
}
