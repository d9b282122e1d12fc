//! Turns bytes into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::warn_once;
use crate::error::{Error, Place, Result};

/// Makes GBK win over Big5 and the like. Without it, half of the GBK files that hold one Chinese word are misread.
const LOCALE_HINT: &[u8] = b"cn";

/// The encoding of the file that begins with these bytes. The user is told of a guess.
pub fn encoding_of(name: &str, start: &[u8]) -> &'static Encoding {
    if let Some((marked, _)) = Encoding::for_bom(start) {
        return marked;
    }
    if std::str::from_utf8(start).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(start, false);
    let guess = detector.guess(Some(LOCALE_HINT), Utf8Detection::Allow);
    if guess != UTF_8 {
        warn_once(format!(
            "{name} is not UTF-8, and was read as {}. If that is wrong, save it as UTF-8.",
            guess.name()
        ));
    }
    guess
}

/// The text of a whole file, with `\n` line ends.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String> {
    let (text, encoding, damaged) = encoding_of(name, bytes).decode(bytes);
    if let Some(at) = text.find(|c| c == '\0' || (damaged && c == char::REPLACEMENT_CHARACTER)) {
        return Err(Error::new(format!("this is not {} text", encoding.name()))
            .at(&Place::line_of(name, text[..at].matches('\n').count() + 1))
            .help("save the file as UTF-8, or as UTF-16 with a byte-order mark"));
    }
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}
