//! Results go to standard output, and all else to standard error.

use std::io::{self, BufWriter, Write};

use super::Exit;
use crate::error::{Error, Result};
use crate::report::{Format, Report, csv};
use crate::text::printable;
use crate::trace::Language;

pub const HTML_FILE: &str = "report.html";

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// What to write to standard output
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// The language of labels in Markdown and HTML [default: the suite's]
    #[arg(long = "lang", value_enum, value_name = "LANGUAGE")]
    pub language: Option<Language>,
    /// Start CSV with a byte-order mark, without which Excel garbles Chinese
    #[arg(long)]
    bom: bool,
}

impl Output {
    pub fn show(&self, report: &Report) -> Result<()> {
        self.print(|out| report.write_in(self.language.unwrap_or(report.language()), self.format, out))
    }

    /// Only text has colour to take out. Every other format goes out byte for byte.
    pub fn print(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        match self.format {
            Format::Text => print(write),
            Format::Csv if self.bom => print_verbatim(|out| out.write_all(csv::BOM).and_then(|()| write(out))),
            _ => print_verbatim(write),
        }
    }
}

/// For text. Colour is kept only for a terminal that wants it.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let choice = anstream::AutoStream::choice(&io::stdout());
    deliver(&mut anstream::AutoStream::new(buffered_stdout(), choice), write)
}

pub fn print_verbatim(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    deliver(&mut buffered_stdout(), write)
}

fn buffered_stdout() -> Box<dyn Write> {
    Box::new(BufWriter::with_capacity(1 << 16, io::stdout()))
}

/// A reader that has gone away, like `head`, is no error.
fn deliver(out: &mut dyn Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    match write(out).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::io("write to", "standard output".as_ref(), &cause))
        }
        _ => Ok(()),
    }
}

pub fn note(text: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

pub fn warn(text: &str) {
    note(&format!("warning: {text}"));
}

pub fn complain(error: &Error) -> Exit {
    note(&error.to_string());
    Exit::Usage
}
