//! The HTML report: one file that needs nothing else. Rust writes the data, and the page's script draws it.

mod assets;
mod embed;
mod summary;
mod transcripts;

use std::io::{self, BufWriter, Write};

use self::assets::Assets;
use self::summary::Summary;
use self::transcripts::Shelf;
use super::listing::Listing;
use super::translations::Translations;
use super::{Report, text};
use crate::trace::Language;

pub fn write(report: &Report, language: Language, out: &mut dyn Write) -> io::Result<()> {
    page(
        language,
        |plain| text::write(report, &Translations::of(report, language), plain),
        |out| {
            let mut shelf = Shelf::default();
            embed::embed(out, "report", &Summary::of(report, language, &mut shelf))?;
            shelf.write(report, out)
        },
        out,
    )
}

pub fn write_listing(listing: &impl Listing, language: Language, out: &mut dyn Write) -> io::Result<()> {
    let summary = Summary::of_listing(listing, language);
    page(language, |plain| listing.text(plain), |out| embed::embed(out, "report", &summary), out)
}

fn page(
    language: Language,
    write_plain: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    write_data: impl FnOnce(&mut BufWriter<&mut dyn Write>) -> io::Result<()>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut coloured = Vec::new();
    write_plain(&mut coloured)?;
    // What shows where scripts are blocked.
    let plain = anstream::adapter::strip_str(&String::from_utf8_lossy(&coloured)).to_string();
    let assets = Assets::link();
    // JSON comes in tiny pieces, which a writer of a known type takes much faster.
    let mut out = BufWriter::with_capacity(1 << 16, out);
    write!(
        out,
        include_str!("page.html"),
        language = if language == Language::Zh { "zh-CN" } else { "en" },
        policy = assets.policy(),
        style = assets.style,
        plain = quick_xml::escape::escape(&plain),
        script = assets.script,
    )?;
    write_data(&mut out)?;
    out.write_all(b"</body>\n</html>\n")?;
    out.flush()
}
