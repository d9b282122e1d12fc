//! Appends events to `trace.jsonl`.

use std::collections::HashSet;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::{Context, Conversation, Event, FORMAT, Key, TRACE_FILE};
use crate::error::{Error, Result};

/// The first line of a trace.
#[derive(Deserialize, Serialize)]
pub(super) struct Header {
    pub format: u32,
}

/// Every later line.
#[derive(Deserialize, Serialize)]
pub(super) struct Line<K, E> {
    pub of: K,
    pub event: E,
}

/// Where a host sends the events of one conversation.
pub trait Sink: Send {
    fn emit(&mut self, event: Event) -> Result<()>;
}

impl Sink for Conversation {
    fn emit(&mut self, event: Event) -> Result<()> {
        self.push(event);
        Ok(())
    }
}

/// The only writer of a run's folder: it holds the lock on the trace.
pub struct TraceWriter {
    path: PathBuf,
    state: Mutex<State>,
}

struct State {
    file: File,
    pending: Vec<u8>,
    spelled_out: HashSet<String>,
    /// After a failed write the last line may be torn, and nothing may follow it.
    failure: Option<Error>,
}

impl TraceWriter {
    /// Locks the folder's trace, creating both if need be.
    pub fn open(folder: &Path) -> Result<Self> {
        std::fs::create_dir_all(folder).map_err(|cause| Error::io("create", folder, &cause))?;
        let path = folder.join(TRACE_FILE);
        let file = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(&path)
            .map_err(|cause| Error::io("write to", &path, &cause))?;
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(Error::new(format!("another process is writing to {}", folder.display()))
                .help("wait for it to end, or give another `--out`"));
        }
        Ok(Self {
            path,
            state: Mutex::new(State { file, pending: Vec::new(), spelled_out: HashSet::new(), failure: None }),
        })
    }

    /// Makes the trace ready to append to: cuts off a torn last line, and starts an empty one with its header.
    pub fn prepare(&self) -> Result<()> {
        self.change(|state| {
            let length = whole_lines_length(&mut state.file)?;
            state.file.set_len(length)?;
            if length == 0 {
                serde_json::to_writer(&mut state.pending, &Header { format: FORMAT })?;
                state.pending.push(b'\n');
            }
            state.flush()
        })
    }

    /// Whether the trace is longer than any header.
    pub fn holds_events(&self) -> bool {
        std::fs::metadata(&self.path).is_ok_and(|file| file.len() > 64)
    }

    pub fn flush(&self) -> Result<()> {
        self.change(State::flush)
    }

    pub fn sink(&self, key: Key) -> impl Sink {
        KeyedSink { writer: self, key: to_raw_value(&key).unwrap_or_default() }
    }

    fn change(&self, change: impl FnOnce(&mut State) -> std::io::Result<()>) -> Result<()> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(failure) = &state.failure {
            return Err(failure.clone());
        }
        change(&mut state).map_err(|cause| state.failure.insert(Error::io("write to", &self.path, &cause)).clone())
    }
}

impl State {
    fn append(&mut self, key: &RawValue, mut event: Event) -> std::io::Result<()> {
        if let Event::Context(context) = &mut event
            && !self.spelled_out.insert(context.id.clone())
        {
            *context = Arc::new(Context { id: context.id.clone(), ..Context::default() });
        }
        let start = self.pending.len();
        serde_json::to_writer(&mut self.pending, &Line { of: key, event: &event })?;
        // A provider's JSON is copied as it came, and may have line breaks between its tokens.
        let line = &mut self.pending[start..];
        if line.contains(&b'\n') || line.contains(&b'\r') {
            line.iter_mut().filter(|byte| matches!(byte, b'\n' | b'\r')).for_each(|byte| *byte = b' ');
        }
        self.pending.push(b'\n');
        // Another event soon follows these, so they can share its system call.
        if matches!(event, Event::Context(_) | Event::State(_) | Event::TurnEnd(_)) { Ok(()) } else { self.flush() }
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.file.write_all(&self.pending)?;
        self.pending.clear();
        Ok(())
    }
}

struct KeyedSink<'a> {
    writer: &'a TraceWriter,
    /// Spelled out once, since it stands on every line.
    key: Box<RawValue>,
}

impl Sink for KeyedSink<'_> {
    fn emit(&mut self, event: Event) -> Result<()> {
        self.writer.change(|state| state.append(&self.key, event))
    }
}

/// The length of the file up to its last line break.
fn whole_lines_length(file: &mut File) -> std::io::Result<u64> {
    let mut end = file.metadata()?.len();
    let mut block = [0; 8192];
    while end > 0 {
        let start = end.saturating_sub(block.len() as u64);
        let block = &mut block[..(end - start) as usize];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(block)?;
        if let Some(at) = block.iter().rposition(|&byte| byte == b'\n') {
            return Ok(start + at as u64 + 1);
        }
        end = start;
    }
    Ok(0)
}
