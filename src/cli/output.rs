//! Results go to standard output, and all else to standard error.

use std::io::{self, BufWriter, Write};

use super::Exit;
use crate::error::{Error, Result};
use crate::report::{Format, Report};
use crate::text::printable;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// What to write to standard output
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

impl Output {
    pub fn show(&self, report: &Report) -> Result<()> {
        print(|out| report.write(self.format, out))
    }
}

/// Colour is kept only for a terminal that wants it. A reader that has gone away, like `head`, is no error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let choice = anstream::AutoStream::choice(&io::stdout());
    let buffered: Box<dyn Write> = Box::new(BufWriter::with_capacity(1 << 16, io::stdout()));
    let mut out = anstream::AutoStream::new(buffered, choice);
    match write(&mut out).and_then(|()| out.flush()) {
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
