//! Reads logs that others wrote. `docs/logs.md` describes the formats.
//!
//! Bytes become text (`decoding`), text becomes JSON records (`records`), and each record goes by its shape to the
//! reader of one format (`chat`, `requests`, `dsh`).

mod chat;
mod content;
mod decoding;
pub mod dsh;
mod folder;
mod records;
mod requests;

use std::path::Path;

use serde_json::Value;

use super::{Conversation, Key, Provenance};
use crate::error::{Error, Place, Result};
use chat::Chat;
use records::{Damage, Item, Records};
use requests::Requests;

pub use folder::files;

const FORMATS: &str = "a log holds OpenAI chat or Anthropic Messages conversations, as {\"messages\": […]}, \
                       or is a DSH session log";

/// Hands over the conversations of one file as they end, and an error for each damaged record.
pub fn read(path: &Path, each: &mut dyn FnMut(Result<Conversation>)) {
    let text = match decoding::open(path) {
        Ok(text) => text,
        Err(cause) => return each(Err(Error::io("read", path, &cause))),
    };
    let mut reader = Reader { path, each, open: Open::Nothing, handed_over: false };
    for item in Records::new(text) {
        match item {
            Item::Record { line, value } => {
                if let Err(error) = reader.take(&value) {
                    reader.fail(error, line);
                }
            }
            Item::ListEnd if matches!(reader.open, Open::Messages(_)) => reader.replace(Open::Nothing),
            Item::ListEnd => {}
            // DSH appends as it goes, so a crash or a session that is still running leaves a torn end.
            Item::Damage(Damage { torn_end: true, .. }) if matches!(reader.open, Open::Session(_)) => {}
            Item::Damage(Damage { line, what, .. }) => {
                reader.fail(Error::new(format!("damaged record: {what}")).help("mend or remove it"), line);
            }
        }
    }
    reader.replace(Open::Nothing);
    if !reader.handed_over {
        reader.fail(Error::new("this file holds no conversation").help(FORMATS), 0);
    }
}

/// What the records so far have begun, in the formats where a conversation takes more than one.
enum Open {
    Nothing,
    Messages(Chat),
    Requests(Requests),
    Session(dsh::Session),
}

struct Reader<'a> {
    path: &'a Path,
    each: &'a mut dyn FnMut(Result<Conversation>),
    open: Open,
    handed_over: bool,
}

impl Reader<'_> {
    fn take(&mut self, record: &Value) -> Result<()> {
        if dsh::is_header(record) {
            self.replace(Open::Nothing);
            self.open = Open::Session(dsh::Session::new(record, self.begin(record)?));
            return dsh::check_version(record);
        }
        if let (Open::Session(session), true) = (&mut self.open, record["type"].is_string()) {
            return session.take(record);
        }
        if let Some(body) = requests::body_of(record) {
            let fresh = self.begin(record)?;
            if !matches!(self.open, Open::Requests(_)) {
                self.replace(Open::Requests(Requests::default()));
            }
            if let Open::Requests(requests) = &mut self.open
                && let Some(closed) = requests.take(record, body, fresh)?
            {
                self.hand_over(Ok(closed));
            }
        } else if record.is_array() || record.get("messages").is_some() {
            self.replace(Open::Nothing);
            let conversation = chat::whole(record, self.begin(record)?)?;
            self.hand_over(Ok(conversation));
        } else if record.get("role").is_some() {
            if !matches!(self.open, Open::Messages(_)) {
                self.replace(Open::Messages(Chat::new(self.begin(&Value::Null)?)));
            }
            if let Open::Messages(chat) = &mut self.open {
                chat.take(record)?;
            }
        } else if dsh::is_row(record) {
            self.replace(Open::Session(dsh::Session::new(&Value::Null, self.begin(&Value::Null)?)));
            self.take(record)?;
        } else {
            return Err(Error::new("this record is not a conversation").help(FORMATS));
        }
        Ok(())
    }

    /// An empty conversation, named as the record names it.
    fn begin(&self, record: &Value) -> Result<Conversation> {
        let session = match &record["id"] {
            Value::String(id) if !id.is_empty() => id.clone(),
            Value::Number(id) => id.to_string(),
            _ => self.path.file_name().unwrap_or(self.path.as_os_str()).to_string_lossy().into_owned(),
        };
        let trial = match &record["trial"] {
            Value::Null => Some(1),
            Value::String(digits) => digits.parse().ok(),
            // Tables that went through a data frame spell 2 as 2.0.
            other => other.as_f64().and_then(|number| number.to_string().parse().ok()),
        };
        let trial = trial.ok_or_else(|| Error::new("`trial` is not a whole number").help("count from 0 or from 1"))?;
        let model = record["model"].as_str().unwrap_or_default().to_owned();
        Ok(Conversation::new(Key { model, session, trial, attempt: 1, ..Key::default() }, Provenance::Log))
    }

    fn replace(&mut self, next: Open) {
        let ended = match std::mem::replace(&mut self.open, next) {
            Open::Nothing => Vec::new(),
            Open::Messages(chat) => vec![chat.finish()],
            Open::Requests(requests) => requests.finish(),
            Open::Session(session) => vec![session.finish()],
        };
        ended.into_iter().for_each(|conversation| self.hand_over(Ok(conversation)));
    }

    fn fail(&mut self, error: Error, line: usize) {
        self.hand_over(Err(error.at(&Place::line_of(self.path.display(), line))));
    }

    fn hand_over(&mut self, outcome: Result<Conversation>) {
        self.handed_over = true;
        (self.each)(outcome);
    }
}
