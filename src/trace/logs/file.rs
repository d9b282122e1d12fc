//! A log file as a stream of UTF-8.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::foreign;
use crate::error::{Error, Result};
use crate::input::encoding_of;

const CHUNK: u64 = 1 << 16;

pub struct Text {
    name: String,
    bytes: Box<dyn BufRead>,
    /// ASCII reads the same in every encoding, so the first line with anything else decides.
    only_ascii_so_far: bool,
    /// Held back until the bytes before it have been handed over.
    failure: Option<io::Error>,
}

impl Text {
    pub fn open(path: &Path) -> Result<Self> {
        let unreadable = |cause| Error::io("read", path, &cause);
        let mut file = File::open(path).map_err(unreadable)?;
        let mut magic = Vec::new();
        file.by_ref().take(4).read_to_end(&mut magic).map_err(unreadable)?;
        foreign::refuse_container(&magic)?;
        let compressed = matches!(magic[..], [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18]);
        let bytes = Cursor::new(magic).chain(file);
        let bytes: Box<dyn Read> =
            if compressed { Box::new(zstd::Decoder::new(bytes).map_err(unreadable)?) } else { Box::new(bytes) };
        let bytes = Box::new(BufReader::new(bytes));
        Ok(Self { name: path.display().to_string(), bytes, only_ascii_so_far: true, failure: None })
    }

    /// Appends the next piece of text. False at the end.
    pub fn append_to(&mut self, text: &mut Vec<u8>) -> io::Result<bool> {
        let mut line = Vec::new();
        if self.failure.is_none() {
            self.failure = self.bytes.by_ref().take(CHUNK).read_until(b'\n', &mut line).err();
        }
        if line.is_empty() {
            return self.failure.take().map_or(Ok(false), Err);
        }
        if self.only_ascii_so_far && !line.is_ascii() {
            self.only_ascii_so_far = false;
            if !line.ends_with(b"\n") && self.failure.is_none() {
                self.failure = self.bytes.by_ref().take(CHUNK).read_until(b'\n', &mut line).err();
            }
            let encoding = encoding_of(&self.name, &line);
            if encoding != UTF_8 {
                let rest = Cursor::new(line).chain(std::mem::replace(&mut self.bytes, Box::new(io::empty())));
                let decoded = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(rest);
                self.bytes = Box::new(BufReader::new(decoded));
                return Ok(true);
            }
        }
        text.append(&mut line);
        Ok(true)
    }
}
