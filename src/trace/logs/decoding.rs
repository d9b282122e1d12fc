//! A file as a stream of UTF-8, however it was compressed and encoded.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use encoding_rs::{Decoder, DecoderResult, GB18030, UTF_8};

use crate::input::sniff;

const CHUNK: u64 = 1 << 16;
/// Stands for bytes that could not be decoded. It is never valid UTF-8, so its record is reported as damaged.
const UNDECODABLE: u8 = 0xff;

pub fn open(path: &Path) -> io::Result<Text> {
    let mut file = File::open(path)?;
    let mut magic = Vec::new();
    file.by_ref().take(4).read_to_end(&mut magic)?;
    let compressed = matches!(magic[..], [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18]);
    let bytes = Cursor::new(magic).chain(file);
    let bytes: Box<dyn Read> = if compressed { Box::new(zstd::Decoder::new(bytes)?) } else { Box::new(bytes) };
    Ok(Text { bytes, encoding: Known::Nothing, failure: None })
}

pub struct Text {
    bytes: Box<dyn Read>,
    encoding: Known,
    /// Held back until the bytes before it have been handed over.
    failure: Option<io::Error>,
}

enum Known {
    Nothing,
    /// UTF-8 or GBK: the text so far would read the same in both.
    Ascii,
    Utf8,
    Other(Decoder),
}

impl Text {
    /// Appends the next piece of text. False at the end.
    pub fn append_to(&mut self, text: &mut Vec<u8>) -> io::Result<bool> {
        let mut chunk = Vec::new();
        self.read_into(&mut chunk);
        if chunk.is_empty() {
            return self.failure.take().map_or(Ok(false), Err);
        }
        let mark = self.learn_encoding(&mut chunk);
        let chunk = chunk.get(mark..).unwrap_or_default();
        match &mut self.encoding {
            Known::Other(decoder) => transcode(decoder, chunk, text),
            _ => text.extend_from_slice(chunk),
        }
        Ok(true)
    }

    fn read_into(&mut self, chunk: &mut Vec<u8>) {
        if self.failure.is_none() {
            self.failure = self.bytes.by_ref().take(CHUNK).read_to_end(chunk).err();
        }
    }

    /// Returns the length of the byte-order mark.
    fn learn_encoding(&mut self, chunk: &mut Vec<u8>) -> usize {
        if matches!(self.encoding, Known::Nothing) {
            let (encoding, mark) = sniff(chunk);
            if mark > 0 || !encoding.is_ascii_compatible() {
                self.encoding = if encoding == UTF_8 {
                    Known::Utf8
                } else {
                    Known::Other(encoding.new_decoder_without_bom_handling())
                };
                return mark;
            }
            self.encoding = Known::Ascii;
        }
        if matches!(self.encoding, Known::Ascii) && !chunk.is_ascii() {
            // The first character beyond ASCII may be the last of the chunk, which is too little to go by.
            self.read_into(chunk);
            if sniff(chunk).0 == UTF_8 {
                self.encoding = Known::Utf8;
            } else if chunk.windows(2).any(|pair| pair.iter().all(|byte| (0xa1..0xff).contains(byte))) {
                self.encoding = Known::Other(GB18030.new_decoder_without_bom_handling());
            }
        }
        0
    }
}

fn transcode(decoder: &mut Decoder, mut bytes: &[u8], text: &mut Vec<u8>) {
    let mut decoded = [0; 4096];
    loop {
        let (result, read, written) = decoder.decode_to_utf8_without_replacement(bytes, &mut decoded, false);
        text.extend_from_slice(&decoded[..written]);
        bytes = &bytes[read..];
        match result {
            DecoderResult::InputEmpty => return,
            DecoderResult::OutputFull => {}
            DecoderResult::Malformed(..) => text.push(UNDECODABLE),
        }
    }
}
