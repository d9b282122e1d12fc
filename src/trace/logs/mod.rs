//! Reads logs that others wrote. `docs/logs.md` describes the formats.
//!
//! Bytes become text (`file`), text becomes JSON records (`records`), and each record goes by its shape to the reader
//! of one format. Readers of messages give pieces, which `transcript` puts together. What a reader leaves aside is
//! searched by `unread`.

mod chat;
mod claude_code;
mod codex;
mod content;
pub mod dsh;
mod exchange;
mod file;
mod folder;
mod foreign;
mod otel;
mod records;
mod requests;
mod responses;
mod streams;
mod transcript;
mod unread;

use std::path::Path;

use serde_json::Value;

use super::{Conversation, Key, Provenance};
use crate::error::{Error, Place, Result};
use crate::input::warn_once;
use exchange::{Exchange, History};
use records::{Damage, Item, Records};
use requests::Requests;
use transcript::Transcript;

pub use folder::files;
pub use records::lenient_json;

const FORMATS: &str = "a log holds conversations as {\"messages\": […]}, requests, Responses items, OpenTelemetry \
                       traces, or a session of DSH, Claude Code or Codex";

/// Hands over the conversations of one file as they end, and an error for each damaged record.
pub fn read(path: &Path, each: &mut dyn FnMut(Result<Conversation>)) {
    let mut reader = Reader { path, each, open: Open::Nothing, handed_over: false };
    let text = match file::Text::open(path) {
        Ok(text) => text,
        Err(error) => return reader.fail(error, 0),
    };
    for item in Records::new(text) {
        match item {
            Item::Record { line, value } => {
                if let Some(error) = foreign::recognise(&value) {
                    reader.replace(Open::Nothing);
                    return reader.fail(error, line);
                }
                if let Err(error) = reader.take(&value, line) {
                    reader.fail(error, line);
                }
            }
            Item::ListEnd if matches!(reader.open, Open::Messages(_)) => reader.replace(Open::Nothing),
            Item::ListEnd => {}
            // DSH appends as it goes, so a crash or a session that is still running leaves a torn end.
            Item::Damage(Damage { torn_end: true, .. }) if matches!(reader.open, Open::Dsh(_)) => {}
            Item::Damage(Damage { line, what, .. }) => {
                reader.fail(Error::new(format!("damaged record: {what}")).help("mend or remove it"), line);
            }
        }
    }
    let is_agents = matches!(reader.open, Open::ClaudeCode(_) | Open::Codex(_));
    reader.replace(Open::Nothing);
    if !reader.handed_over && is_agents {
        warn_once(format!("{} was passed over: the model says nothing in that session", path.display()));
    } else if !reader.handed_over {
        reader.fail(Error::new("this file holds no conversation").help(FORMATS), 0);
    }
}

/// What the records so far have begun, in the formats where a conversation takes more than one.
enum Open {
    Nothing,
    Messages(Transcript),
    Requests(Requests),
    Traces(otel::Traces),
    Dsh(dsh::Session),
    ClaudeCode(claude_code::Session),
    Codex(codex::Rollout),
}

struct Reader<'a> {
    path: &'a Path,
    each: &'a mut dyn FnMut(Result<Conversation>),
    open: Open,
    handed_over: bool,
}

impl Reader<'_> {
    fn take(&mut self, record: &Value, line: usize) -> Result<()> {
        if let Some(taken) = self.go_on(record, line) {
            return taken;
        }
        if dsh::is_header(record) {
            self.replace(Open::Dsh(dsh::Session::new(record, self.begin(record)?)));
            return dsh::check_version(record);
        }
        if let Some(body) = exchange::wrapped_body(record) {
            let Some(exchange) = Exchange::read(record, &body)? else { return Ok(()) };
            return self.fold(exchange, self.begin(record)?);
        }
        if record.is_array() || exchange::is_body(record) {
            return self.take_whole(record);
        }
        let unnamed = self.begin(&Value::Null)?;
        self.replace(match record {
            _ if is_message(record) => Open::Messages(Transcript::new(unnamed)),
            _ if otel::is_export(record) => Open::Traces(otel::Traces::default()),
            _ if dsh::is_row(record) => Open::Dsh(dsh::Session::new(&Value::Null, unnamed)),
            _ if codex::is_row(record) => Open::Codex(codex::Rollout::new(unnamed)),
            _ if claude_code::is_row(record) => Open::ClaudeCode(claude_code::Session::new(unnamed)),
            _ => return Err(Error::new("this record is not a conversation").help(FORMATS)),
        });
        self.go_on(record, line).unwrap_or(Ok(()))
    }

    /// None if the record is no part of what is open.
    fn go_on(&mut self, record: &Value, line: usize) -> Option<Result<()>> {
        match &mut self.open {
            Open::Messages(transcript) if is_message(record) => {
                Some(responses::pieces(record).map(|pieces| pieces.into_iter().for_each(|it| transcript.push(it))))
            }
            Open::Traces(traces) if otel::is_export(record) => {
                traces.take(record, line);
                Some(Ok(()))
            }
            Open::Dsh(session) if dsh::continues(record) => Some(session.take(record)),
            Open::Dsh(_) if record["seq"].is_number() => Some(unread::refuse_row(record)),
            Open::Codex(rollout) if codex::continues(record) && !rollout.ends_before(record) => {
                Some(rollout.take(record))
            }
            Open::ClaudeCode(session) if session.continues_with(record) => Some(session.take(record)),
            _ => None,
        }
    }

    /// A record that has all of its messages. With a response beside them it is a request, which the next may extend.
    fn take_whole(&mut self, record: &Value) -> Result<()> {
        let exchange = match record {
            Value::Array(list) => Some(Exchange::new(responses::all_pieces(list)?, Vec::new())),
            _ => Exchange::read(record, record)?,
        };
        let (Some(exchange), conversation) = (exchange, self.begin(record)?) else { return Ok(()) };
        if !exchange.received.is_empty() || !matches!(exchange.history, History::Repeated) {
            return self.fold(exchange, conversation);
        }
        if !matches!(self.open, Open::Requests(_)) {
            self.replace(Open::Nothing);
        }
        let mut transcript = Transcript::new(conversation);
        transcript.set_context(exchange.system, exchange.tools);
        exchange.sent.into_iter().for_each(|piece| transcript.push(piece));
        self.hand_over(Ok(transcript.finish()));
        Ok(())
    }

    fn fold(&mut self, exchange: Exchange, fresh: Conversation) -> Result<()> {
        if !matches!(self.open, Open::Requests(_)) {
            self.replace(Open::Requests(Requests::default()));
        }
        if let Open::Requests(requests) = &mut self.open
            && let Some(closed) = requests.take(exchange, fresh)?
        {
            self.hand_over(Ok(closed));
        }
        Ok(())
    }

    fn fold_traces(&mut self, traces: otel::Traces) {
        for (line, read) in traces.exchanges() {
            let folded = read.and_then(|(trace, exchange)| {
                let fresh = self.begin(&serde_json::json!({ "id": exchange.session.as_ref().unwrap_or(&trace) }))?;
                self.fold(exchange, fresh)
            });
            folded.unwrap_or_else(|error| self.fail(error, line));
        }
    }

    /// An empty conversation, named as the record names it.
    fn begin(&self, record: &Value) -> Result<Conversation> {
        let session = content::id(&record["id"])
            .unwrap_or_else(|| self.path.file_name().unwrap_or(self.path.as_os_str()).to_string_lossy().into_owned());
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
        let ended = match std::mem::replace(&mut self.open, Open::Nothing) {
            Open::Nothing => Vec::new(),
            Open::Messages(transcript) => vec![transcript.finish()],
            Open::Requests(requests) => requests.finish(),
            Open::Traces(traces) => {
                self.fold_traces(traces);
                return self.replace(next);
            }
            Open::Dsh(session) => vec![session.finish()],
            Open::ClaudeCode(session) => session.finish(),
            Open::Codex(rollout) => rollout.finish().into_iter().collect(),
        };
        self.open = next;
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

fn is_message(record: &Value) -> bool {
    (record.get("role").is_some() && record.get("messages").is_none()) || responses::is_item(record)
}
