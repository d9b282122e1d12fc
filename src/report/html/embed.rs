//! Puts data into the page as JSON that the browser does not run.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// Writes no `<`, so that no text can end its element or open a comment.
struct Inert;

impl Formatter for Inert {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        let mut rest = fragment;
        while let Some((before, after)) = rest.split_once('<') {
            out.write_all(before.as_bytes())?;
            out.write_all(b"\\u003c")?;
            rest = after;
        }
        out.write_all(rest.as_bytes())
    }
}

/// `id` must be our own words. The value must hold no `RawValue`, which would pass unescaped.
pub fn embed(out: &mut impl Write, id: impl Display, value: &impl Serialize) -> io::Result<()> {
    write!(out, r#"<script type="application/json" id="{id}">"#)?;
    value.serialize(&mut Serializer::with_formatter(&mut *out, Inert))?;
    out.write_all(b"</script>\n")
}
