//! Tells the encodings that editors save in from one another.

use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE};

use crate::error::{Error, Place, Result};

/// The encoding of a file that starts with these bytes, and the length of its byte-order mark.
pub fn sniff(start: &[u8]) -> (&'static Encoding, usize) {
    if let Some(marked) = Encoding::for_bom(start) {
        return marked;
    }
    // Text holds no NUL, while UTF-16 has one beside every ASCII character.
    let nuls_from = |first: usize| start.iter().take(4096).skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (nuls_from(0), nuls_from(1));
    let encoding = if even.max(odd) * 16 > start.len().min(4096) {
        if odd > even { UTF_16LE } else { UTF_16BE }
    } else if looks_like_utf8(start) {
        UTF_8
    } else {
        GB18030
    };
    (encoding, 0)
}

/// A stray byte among good UTF-8 is damage. Reading such a file as GBK would garble the rest without a word.
fn looks_like_utf8(bytes: &[u8]) -> bool {
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += chunk.valid().chars().filter(|c| c.len_utf8() > 2).count();
        bad += usize::from(!chunk.invalid().is_empty());
    }
    good >= bad || std::str::from_utf8(bytes).is_err_and(|error| error.error_len().is_none())
}

/// The text of a whole file, with `\n` line ends.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String> {
    let (encoding, mark) = sniff(bytes);
    let (text, damaged) = encoding.decode_without_bom_handling(bytes.get(mark..).unwrap_or_default());
    // GBK words are runs of high bytes. One between ASCII letters is an accent in a Western code page.
    let western = encoding == GB18030 && !bytes.windows(2).any(|pair| pair.iter().all(|&byte| byte >= 0xa1));
    if damaged || western {
        let suspect = |c: char| if damaged { c == char::REPLACEMENT_CHARACTER } else { !c.is_ascii() };
        let line = text.lines().position(|line| line.contains(suspect)).map_or(0, |index| index + 1);
        return Err(Error::new("this is not UTF-8, UTF-16 or GBK text")
            .at(&Place::line_of(name, line))
            .help("save the file as UTF-8"));
    }
    let text = text.trim_start_matches('\u{feff}');
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() })
}
