//! A stretch of text with the label that opens it, such as `Expected: no recipe is invented`.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::labels::{self, Role};
use super::words::{self, regex};

#[derive(Clone, Default)]
pub struct Passage {
    /// With its colon. Empty if there is none.
    pub label: String,
    pub role: Option<Role>,
    /// Without markup, but for the backticks around code.
    pub body: String,
    /// The words in bold that open it.
    pub bold: String,
    /// All of it is bold, italic or code.
    pub is_styled: bool,
    pub line: usize,
}

impl Passage {
    pub fn labelled(text: &str, line: usize) -> Self {
        let text = text.trim();
        if let Some(verb) =
            regex!(r#"^(?:(?:Ask|Say|Type|Send|Tell)(?: the)?(?: \w+)? |输入|发送|提问|问|说) *(["“「])"#)
                .captures(text)
        {
            let (label, body) = text.split_at(verb.get(1).map_or(0, |mark| mark.start()));
            return Self::under(label, Some(Role::Prompt), body, line);
        }
        let label = regex!(r#"^[^:：\n"“「`。]{1,48}(：|:(\s+|$|[^\x00-\x7f]|"))"#).find(text).and_then(|found| {
            let colon = found.as_str().find([':', '：'])?;
            Some(text.len() - text[colon..].trim_start_matches([':', '：']).trim_start().len())
        });
        let (label, body) = text.split_at(label.unwrap_or(0));
        match labels::role(label) {
            None if labels::announces_prompts(text) => Self::under(text, Some(Role::Prompt), "", line),
            role => Self::under(label, role, body, line),
        }
    }

    pub fn under(label: &str, role: Option<Role>, body: &str, line: usize) -> Self {
        Self { label: words::undecorated(label).to_owned(), role, body: body.to_owned(), line, ..Self::default() }
    }

    pub fn text(&self) -> String {
        joined(&self.label, &self.body)
    }

    /// Whether it shows a fault, as "❌ Invents a date" does. "❌ No date is invented" says the same the other way round.
    pub fn is_crossed_out(&self) -> bool {
        let denies = regex!(r"(?i)\b(not?|never|without)\b|n['’]t\b|[不未无没勿]|禁止").is_match(&self.body);
        self.body.starts_with(['❌', '✗', '✘', '🚫']) && !denies
    }

    pub fn is_only_bold(&self) -> bool {
        !self.bold.is_empty() && self.after_bold().is_none()
    }

    pub fn after_bold(&self) -> Option<Self> {
        let squeezed = |text: &str| text.chars().filter(|c| !c.is_whitespace()).count();
        let (text, bold) = (self.text(), squeezed(words::undecorated(&self.bold)));
        let mut rest = words::undecorated(&text).char_indices().filter(|(_, c)| !c.is_whitespace()).skip(bold);
        let rest =
            words::undecorated(&text)[rest.next()?.0..].trim_start_matches([':', '：', '-', '–', '—', ' ', '\n']);
        (!rest.is_empty()).then(|| Self::labelled(rest, self.line))
    }

    /// A checkbox that is indented too far is no list item to Markdown, but it is one to its author.
    pub fn as_stray_checkbox(&self) -> Option<Self> {
        let text = self.text();
        Some(Self::labelled(&text[stray_checkbox(&text)?..], self.line))
    }
}

/// A label and its text, with a space between them unless the label ends as Chinese ones do.
pub fn joined(label: &str, body: &str) -> String {
    let space = if label.is_empty() || body.is_empty() || label.ends_with('：') { "" } else { " " };
    format!("{label}{space}{body}")
}

/// A word such as a column's title, as a label.
pub fn with_colon(title: &str) -> String {
    match title.trim_end_matches([':', '：']) {
        "" => String::new(),
        title if title.ends_with(crate::text::is_cjk) => format!("{title}："),
        title => format!("{title}:"),
    }
}

fn stray_checkbox(text: &str) -> Option<usize> {
    Some(regex!(r"^[-*] \[[ xX]\] ").find(text)?.end())
}

/// Gathers the inline events of one paragraph, heading or cell.
#[derive(Default)]
pub struct Inline {
    lines: Vec<Line>,
    bold: usize,
    italic: usize,
}

#[derive(Default)]
struct Line {
    text: String,
    bold: String,
    has_plain_words: bool,
    number: usize,
}

impl Inline {
    pub fn take(&mut self, event: &Event<'_>, number: usize) {
        match event {
            Event::Start(Tag::Strong) => self.bold += 1,
            Event::End(TagEnd::Strong) => self.bold = self.bold.saturating_sub(1),
            Event::Start(Tag::Emphasis) => self.italic += 1,
            Event::End(TagEnd::Emphasis) => self.italic = self.italic.saturating_sub(1),
            Event::SoftBreak | Event::HardBreak => self.lines.push(Line { number: number + 1, ..Line::default() }),
            Event::InlineHtml(tag) if regex!(r"^<br ?/?>$").is_match(tag) => self.take(&Event::HardBreak, number - 1),
            Event::InlineHtml(comment) if comment.starts_with("<!--") => {}
            Event::Text(text) | Event::InlineHtml(text) => self.write(&words::with_plain_spaces(text), false, number),
            Event::Code(code) => self.write(&format!("`{code}`"), true, number),
            _ => {}
        }
    }

    fn write(&mut self, text: &str, is_code: bool, number: usize) {
        if self.lines.is_empty() {
            self.lines.push(Line { number, ..Line::default() });
        }
        let Some(line) = self.lines.last_mut() else { return };
        if self.bold > 0 && !line.has_plain_words && (line.bold.is_empty() || line.text.ends_with(&line.bold)) {
            line.bold.push_str(text);
        }
        line.has_plain_words |= self.bold + self.italic == 0 && !is_code && text.contains(char::is_alphanumeric);
        line.text.push_str(text);
    }

    pub fn into_text(self) -> String {
        self.lines.iter().map(|line| line.text.trim()).collect::<Vec<_>>().join("\n")
    }

    /// A line goes on with the passage before it, unless it has a label of its own.
    pub fn into_passages(self) -> Vec<Passage> {
        let mut passages: Vec<Passage> = Vec::new();
        for line in self.lines.into_iter().filter(|line| !line.text.trim().is_empty()) {
            let passage = line.into_passage();
            let is_fresh = passage.role.is_some()
                || (!passage.label.is_empty() && !passage.bold.is_empty())
                || passage.body.starts_with(['→', '⇒'])
                || stray_checkbox(&passage.text()).is_some();
            match passages.last_mut().filter(|open| !is_fresh && !open.is_only_bold()) {
                Some(open) => {
                    open.body = format!("{}\n{}", open.body, passage.text()).trim_start().to_owned();
                    open.is_styled &= passage.is_styled;
                }
                None => passages.push(passage),
            }
        }
        passages
    }
}

impl Line {
    fn into_passage(self) -> Passage {
        // Markdown takes `**预期：**文字` for no emphasis, since a letter follows the colon.
        let text = regex!(r"^\*\*([^*]{1,24}[:：])\*\*").replace(self.text.trim(), "$1");
        let bold = self.bold.trim();
        let mut passage = Passage::labelled(&text, self.number);
        // A label needs no colon if it is in bold, or stands alone.
        let name = if bold.is_empty() { &text } else { bold };
        if let (None, Some(role), Some((_, rest))) = (passage.role, labels::role(name), text.split_once(name))
            && (!bold.is_empty() || (!name.contains(' ') && name.chars().count() <= 8))
        {
            passage =
                Passage::under(&with_colon(name), Some(role), rest.trim_start_matches([':', '：', ' ']), self.number);
        }
        Passage { bold: bold.to_owned(), is_styled: !self.has_plain_words, ..passage }
    }
}
