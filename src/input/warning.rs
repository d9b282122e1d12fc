//! Tells the user of a doubt about a file.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use crate::text::printable;

/// Writes to standard error. A command may read a file several times, and still warns once.
pub fn warn_once(warning: String) {
    static GIVEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let line = printable(&warning).to_string();
    if GIVEN.lock().unwrap_or_else(PoisonError::into_inner).insert(warning) {
        // With standard error closed there is nobody left to tell.
        let _ = writeln!(io::stderr(), "warning: {line}");
    }
}
