//! Respelled text that remembers where each of its characters came from.

use std::ops::{Deref, Range};

use unicode_normalization::UnicodeNormalization;

use crate::text::is_ideograph;

#[derive(Default)]
pub struct Mapped {
    text: String,
    /// For each byte of the text, the bytes of the original. No text that we read is as long as 4 GiB.
    origins: Vec<(u32, u32)>,
}

impl Mapped {
    pub fn with_capacity(bytes: usize) -> Self {
        Self { text: String::with_capacity(bytes), origins: Vec::with_capacity(bytes) }
    }

    pub fn folded(original: &str) -> Self {
        let mut mapped = Self::with_capacity(original.len());
        for (at, c) in original.char_indices() {
            mapped.push_folded(c, at..at + c.len_utf8());
        }
        mapped
    }

    #[inline(always)]
    pub fn push(&mut self, c: char, origin: Range<usize>) {
        self.text.push(c);
        while self.origins.len() < self.text.len() {
            self.origins.push((origin.start as u32, origin.end as u32));
        }
    }

    /// Adds the character in lower case and in its plain form. One that a reader cannot see is dropped.
    pub fn push_folded(&mut self, c: char, origin: Range<usize>) {
        match c {
            c if c.is_ascii() => self.push(c.to_ascii_lowercase(), origin),
            c if is_ideograph(c) => self.push(c, origin),
            '’' | '‘' => self.push('\'', origin),
            '\u{2010}'..='\u{2013}' | '−' => self.push('-', origin),
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{feff}' => {}
            c => c.nfkc().flat_map(char::to_lowercase).for_each(|c| self.push(c, origin.clone())),
        }
    }

    /// The bytes of the original that these bytes came from.
    pub fn origin(&self, bytes: Range<usize>) -> Range<usize> {
        let end_of_all = self.origins.last().map_or(0, |origin| origin.1);
        let start = self.origins.get(bytes.start).map_or(end_of_all, |origin| origin.0);
        let last = bytes.end.checked_sub(1).filter(|_| !bytes.is_empty()).and_then(|last| self.origins.get(last));
        start as usize..last.map_or(start, |origin| origin.1.max(start)) as usize
    }

    /// The first byte that came from this byte of the original, or from a later one.
    pub fn position_of(&self, original: usize) -> usize {
        self.origins.partition_point(|origin| origin.1 as usize <= original)
    }
}

impl Deref for Mapped {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}
