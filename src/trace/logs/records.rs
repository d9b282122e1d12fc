//! Cuts a stream of text into JSON records: one a line, pretty-printed, or the elements of an array.
//!
//! serde_json can stream, but cannot go on after a syntax error. So the end of a record is found here, by its
//! brackets, and after damage reading resumes at the next line that is indented no deeper than the damaged record.

use std::io;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

use super::file::Text;
use crate::input::limits;

/// As deep as serde_json reads.
const MOST_DEPTH: usize = 128;

pub enum Item {
    Record {
        line: usize,
        value: Value,
    },
    /// The array that held the records before this has closed.
    ListEnd,
    Damage(Damage),
}

pub struct Damage {
    pub line: usize,
    pub what: String,
    /// The file only stops too soon.
    pub torn_end: bool,
}

#[derive(Clone, Copy)]
struct Position {
    /// In `Records::buffer`.
    at: usize,
    line: usize,
    /// The white space before the first other byte of the line.
    indent: usize,
    in_indent: bool,
}

pub struct Records {
    text: Text,
    buffer: Vec<u8>,
    position: Position,
    in_list: bool,
    damaged: bool,
    exhausted: bool,
    failure: Option<io::Error>,
}

impl Iterator for Records {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        loop {
            self.forget_read();
            let Some(byte) = self.peek() else { return self.end().map(Item::Damage) };
            match byte {
                b'[' if !self.in_list => self.in_list = true,
                b']' if self.in_list => {
                    self.in_list = false;
                    self.advance(byte);
                    return Some(Item::ListEnd);
                }
                b'{' | b'[' => return Some(self.record()),
                // Files that were joined keep their byte-order marks.
                0xef if self.buffer[self.position.at..].starts_with("\u{feff}".as_bytes()) => {
                    self.position.at += 3;
                    continue;
                }
                b',' | b' ' | b'\t' | b'\r' | b'\n' => {}
                _ => return Some(self.other_text()),
            }
            self.advance(byte);
        }
    }
}

impl Records {
    pub fn new(text: Text) -> Self {
        let position = Position { at: 0, line: 1, indent: 0, in_indent: true };
        Self { text, buffer: Vec::new(), position, in_list: false, damaged: false, exhausted: false, failure: None }
    }

    fn record(&mut self) -> Item {
        let start = self.position;
        let what = match self.pass_record().map(|()| parse(&self.buffer[start.at..self.position.at], start.line)) {
            Ok(Ok(value)) => return Item::Record { line: start.line, value },
            Ok(Err(what)) if self.position.line == start.line => return self.damage(start.line, what, false),
            // It may have swallowed the records after it.
            Ok(Err(what)) | Err(what) => what,
        };
        let ran_out = self.peek().is_none();
        self.position = start;
        self.skip_line();
        self.skip_lines_until(|byte, indent| indent <= start.indent && !matches!(byte, b'}' | b']' | b','));
        let torn_end = ran_out && self.peek().is_none();
        self.damage(start.line, what, torn_end)
    }

    /// Moves past the bracket that closes the one at hand.
    fn pass_record(&mut self) -> Result<(), String> {
        let start = self.position.at;
        let (mut open, mut previous) = (Vec::new(), b',');
        let (mut in_string, mut escaped) = (false, false);
        while let Some(byte) = self.peek() {
            if self.position.at - start > limits::RECORD_BYTES {
                return Err(format!("it is larger than the limit of {}", limits::in_mib(limits::RECORD_BYTES)));
            }
            match byte {
                b'\n' if in_string => {
                    self.advance(byte);
                    return Err("a line ends inside a string".to_owned());
                }
                _ if escaped => escaped = false,
                b'\\' if in_string => escaped = true,
                b'"' => in_string = !in_string,
                _ if in_string => {
                    let rest = &self.buffer[self.position.at..];
                    self.position.at +=
                        rest.iter().position(|byte| matches!(byte, b'"' | b'\\' | b'\n')).unwrap_or(rest.len());
                    continue;
                }
                b'{' | b'[' if self.position.in_indent && !matches!(previous, b'[' | b',' | b':') => {
                    return Err("it breaks off, or lacks a comma".to_owned());
                }
                b'{' | b'[' if open.len() == MOST_DEPTH => return Err("it is nested too deeply".to_owned()),
                b'{' => open.push(b'}'),
                b'[' => open.push(b']'),
                b'}' | b']' if self.position.in_indent && open.last() != Some(&byte) => {
                    return Err(format!("the bracket on line {} closes nothing that is open", self.position.line));
                }
                b'}' | b']' => drop(open.pop()),
                _ => {}
            }
            if !byte.is_ascii_whitespace() {
                previous = byte;
            }
            self.advance(byte);
            if open.is_empty() {
                return Ok(());
            }
        }
        Err("it breaks off".to_owned())
    }

    /// Text that starts no record. However many lines it takes, it is reported once.
    fn other_text(&mut self) -> Item {
        let line = self.position.line;
        let mut first = None;
        // In an array this may be a single element, such as `null`.
        while let Some(byte) = self.peek().filter(|byte| self.in_list && !matches!(byte, b',' | b']' | b'\n')) {
            first.get_or_insert(byte);
            self.advance(byte);
            self.forget_read();
        }
        if !self.in_list {
            first = self.peek();
            self.skip_line();
            self.skip_lines_until(|byte, _| matches!(byte, b'{' | b'['));
        }
        // After a crash, some file systems fill the end of a file with zeros.
        let torn_end = first == Some(0) && self.peek().is_none();
        self.damage(line, "it is not a JSON object".to_owned(), torn_end)
    }

    fn damage(&mut self, line: usize, what: String, torn_end: bool) -> Item {
        self.damaged = true;
        if torn_end {
            self.failure.take_if(|cause| cause.kind() == io::ErrorKind::UnexpectedEof);
        }
        Item::Damage(Damage { line, what, torn_end })
    }

    fn end(&mut self) -> Option<Damage> {
        let line = self.position.line;
        let left_open = std::mem::take(&mut self.in_list) && !self.damaged;
        match self.failure.take() {
            Some(cause) => Some(Damage {
                line,
                what: format!("nothing can be read from here on ({cause})"),
                torn_end: cause.kind() == io::ErrorKind::UnexpectedEof,
            }),
            None => left_open.then(|| Damage { line, what: "the array is never closed".to_owned(), torn_end: true }),
        }
    }

    fn skip_line(&mut self) {
        while let Some(byte) = self.peek() {
            self.advance(byte);
            self.forget_read();
            if byte == b'\n' {
                break;
            }
        }
    }

    /// Stops at a line for whose first byte and indent `resumes` holds.
    fn skip_lines_until(&mut self, resumes: impl Fn(u8, usize) -> bool) {
        while let Some(byte) = self.peek() {
            if byte.is_ascii_whitespace() {
                self.advance(byte);
                self.forget_read();
            } else if resumes(byte, self.position.indent) {
                break;
            } else {
                self.skip_line();
            }
        }
    }

    fn peek(&mut self) -> Option<u8> {
        while self.position.at == self.buffer.len() && !self.exhausted {
            match self.text.append_to(&mut self.buffer) {
                Ok(more) => self.exhausted = !more,
                Err(cause) => (self.exhausted, self.failure) = (true, Some(cause)),
            }
        }
        self.buffer.get(self.position.at).copied()
    }

    fn advance(&mut self, byte: u8) {
        let position = &mut self.position;
        position.at += 1;
        match byte {
            b'\n' => *position = Position { at: position.at, line: position.line + 1, indent: 0, in_indent: true },
            b' ' | b'\t' if position.in_indent => position.indent += 1,
            _ => position.in_indent = false,
        }
    }

    /// Waits until half of the buffer is spent, so that no byte is moved often.
    fn forget_read(&mut self) {
        if self.position.at > self.buffer.len() / 2 {
            self.buffer.drain(..std::mem::take(&mut self.position.at));
        }
    }
}

fn parse(bytes: &[u8], first_line: usize) -> Result<Value, String> {
    let text = std::str::from_utf8(bytes).map_err(|_| "it is not UTF-8, as the text before it is")?;
    lenient_json(text).map_err(|cause| {
        let what = cause.to_string();
        let what = what.split(" at line ").next().unwrap_or_default();
        if cause.line() > 1 { format!("{what} on line {}", first_line + cause.line() - 1) } else { what.to_owned() }
    })
}

/// Also takes what JavaScript and Python write and serde_json refuses: half of a surrogate pair, as left by a program
/// that cut an emoji in two, and `NaN` and `Infinity`.
pub fn lenient_json(text: &str) -> serde_json::Result<Value> {
    serde_json::from_str(text).or_else(|_| serde_json::from_str(&standardised(text)))
}

fn standardised(json: &str) -> String {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?i:\\ud[89ab]..\\ud[c-f]..|(?<half>\\ud[89a-f][0-9a-f]{2}))|\\.|"|(?<number>NaN|-?Infinity)"#)
            .expect("a valid literal")
    });
    let mut in_string = false;
    let mend = |found: &Captures<'_>| {
        in_string ^= &found[0] == "\"";
        match (found.name("half"), found.name("number")) {
            (Some(_), _) => "\\ufffd".to_owned(),
            (_, Some(_)) if !in_string => "null".to_owned(),
            _ => found[0].to_owned(),
        }
    };
    TOKEN.replace_all(json, mend).into_owned()
}
