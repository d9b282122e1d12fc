//! Results go to standard output, and all else to standard error.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::engine::{Report, Status};
use crate::error::{Error, Result};
use crate::report::listing::Listing;
use crate::report::{Format, csv, html};
use crate::run::write_atomically;
use crate::score::GateStatus;
use crate::text::printable;
use crate::trace::Language;

pub const HTML_FILE: &str = "report.html";
const CSV_FILE: &str = "results.csv";

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// What to write to standard output
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// The language of reasons and labels [default: the suite's, and English in JSON, CSV and JUnit]
    #[arg(long = "lang", value_enum, value_name = "LANGUAGE")]
    pub language: Option<Language>,
    /// Start CSV with a byte-order mark, without which Excel garbles Chinese
    #[arg(long)]
    bom: bool,
    /// Write the HTML report to this file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Output {
    pub fn show(&self, report: &Report) -> Result<()> {
        self.print_report(report)?;
        self.html.as_deref().map_or(Ok(()), |path| self.save_report(report, path))
    }

    pub fn print_report(&self, report: &Report) -> Result<()> {
        self.print(|out| report.write_in(self.language, self.format, out))
    }

    /// Writes the HTML to `place` if nobody asked for it elsewhere. That may fail, since the results are out by then.
    pub fn save_page_or_leave(&self, report: &Report, place: &Path) -> Result<()> {
        let Some(path) = &self.html else {
            self.leave_page(report, place);
            return Ok(());
        };
        self.save_report(report, path)
    }

    fn save_report(&self, report: &Report, path: &Path) -> Result<()> {
        save_page(path, |out| html::write(report, self.language.unwrap_or(report.language()), out))
    }

    /// The files of a run's folder that are for people. They can be made again, so a failure is only a warning.
    pub fn leave_in(&self, folder: &Path, report: &Report) {
        let sheet = |out: &mut dyn Write| out.write_all(csv::BOM).and_then(|()| report.write(Format::Csv, out));
        write_atomically(&folder.join(CSV_FILE), sheet).unwrap_or_else(|error| warn(&error.summary()));
        self.leave_page(report, &folder.join(HTML_FILE));
    }

    fn leave_page(&self, report: &Report, path: &Path) {
        if let Err(error) = self.save_report(report, path) {
            warn(&format!("there is no HTML report: {}. To put it elsewhere, give `--html FILE`.", error.summary()));
        }
    }

    pub fn show_listing(&self, listing: &impl Listing) -> Result<()> {
        self.print(|out| listing.write(self.format, out))?;
        let page = |out: &mut dyn Write| html::write_listing(listing, self.language.unwrap_or_default(), out);
        self.html.as_deref().map_or(Ok(()), |path| save_page(path, page))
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

fn save_page(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    // Renaming would replace a link or a device with a file.
    if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        File::create(path)
            .and_then(|mut file| write(&mut file))
            .map_err(|cause| Error::io("write to", path, &cause))?;
    } else {
        write_atomically(path, write)?;
    }
    note(&format!("The HTML report is in {}", path.display()));
    Ok(())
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

pub fn complain(error: &Error) -> Status {
    note(&error.to_string());
    Status::Usage
}

/// A failed gate beside exit status 0 needs a word.
pub fn note_idle_gate(report: &Report) {
    if report.gate_status() == GateStatus::Failed && report.comparison_status() == Some(GateStatus::Passed) {
        note("The exit status is the comparison's. For the gate's, use `score`.");
    }
}

/// Names the damaged records, after the results of the others.
pub fn finish(report: Report) -> Status {
    Error::all(report.damage).unwrap_or_else(|damage| note(&damage.to_string()));
    report.status
}
