//! The HTML report: one file that needs nothing else. Rust writes the data, and the page's script draws it.

mod assets;
mod embed;
mod summary;
mod transcripts;

use std::io::{self, BufWriter, Write};

use self::summary::PageData;
use self::transcripts::Conversations;
use super::listing::Listing;
use super::text;
use super::translations::Translations;
use crate::engine::Report;
use crate::trace::Language;

pub fn write(report: &Report, language: Language, out: &mut dyn Write) -> io::Result<()> {
    let (mut coloured, mut conversations, trends) = (Vec::new(), Conversations::default(), report.trends());
    text::write(report, &Translations::of(report, language), &mut coloured)?;
    let mut out = begin(&coloured, &PageData::of(report, &trends, language, &mut conversations), out)?;
    conversations.write(report, &mut out)?;
    end(out)
}

pub fn write_listing(listing: &impl Listing, language: Language, out: &mut dyn Write) -> io::Result<()> {
    let mut coloured = Vec::new();
    listing.text(&mut coloured)?;
    end(begin(&coloured, &PageData::of_listing(listing, language), out)?)
}

/// The `coloured` text is what shows where scripts are blocked.
fn begin<'a>(
    coloured: &[u8],
    summary: &PageData<'_>,
    out: &'a mut dyn Write,
) -> io::Result<BufWriter<&'a mut dyn Write>> {
    let plain = anstream::adapter::strip_str(&String::from_utf8_lossy(coloured)).to_string();
    let (style, script) = (assets::join(&assets::STYLES), assets::join(&assets::MODULES));
    // JSON comes in tiny pieces, which a writer of a known type takes much faster.
    let mut out = BufWriter::with_capacity(1 << 16, out);
    write!(
        out,
        include_str!("page.html"),
        language = if summary.language == Language::Zh { "zh-CN" } else { "en" },
        policy = assets::policy(&style, &script),
        style = style,
        plain = quick_xml::escape::escape(&plain),
        script = script,
    )?;
    embed::embed(&mut out, "report", summary).map(|()| out)
}

fn end(mut out: BufWriter<&mut dyn Write>) -> io::Result<()> {
    out.write_all(b"</body>\n</html>\n")?;
    out.flush()
}
