//! Reads a run's folder.

use std::io::{BufRead, Read};
use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;
use serde_json::value::RawValue;

use super::writer::{Header, Line};
use super::{Context, Conversation, Event, FORMAT, Key, MANIFEST_FILE, Manifest, Provenance, TRACE_FILE};
use crate::error::{Error, Place, Result};
use crate::input::{Origin, limits};

#[derive(Clone, Debug)]
pub struct StoredRun {
    pub folder: Origin,
    pub manifest: Manifest,
}

/// What was wrong with a trace. All of its other lines were read.
#[derive(Debug, Default)]
pub struct Damage {
    /// A crash cut the last line short, which loses nothing but the event that was being written.
    pub torn_end: Option<Place>,
    pub lines: Vec<Error>,
}

impl StoredRun {
    pub fn is_in(folder: &Origin) -> bool {
        folder.join(MANIFEST_FILE).is_file()
    }

    pub fn open(folder: Origin) -> Result<Self> {
        if !Self::is_in(&folder) {
            return Err(Error::new(format!("{folder} is not a run: it has no {MANIFEST_FILE}"))
                .help("name a folder that `rehearsal run` wrote"));
        }
        let file = folder.join(MANIFEST_FILE).read()?;
        check_format(&file.parse_stored()?, &folder)?;
        Ok(Self { manifest: file.parse_stored()?, folder })
    }

    /// The runs that a path names: a run's folder or a file of it, or a folder of runs.
    pub fn find(path: &Origin) -> Result<Vec<Self>> {
        let is_run_file = path.path().ends_with(MANIFEST_FILE) || path.path().ends_with(TRACE_FILE);
        let folder = if is_run_file { path.sibling("") } else { path.clone() };
        let folders = if Self::is_in(&folder) { vec![folder] } else { path.entries() };
        folders.into_iter().filter(Self::is_in).map(Self::open).collect()
    }

    pub fn name(&self) -> String {
        let path = self.folder.path();
        let absolute = std::path::absolute(path.join(".")).unwrap_or_default();
        absolute.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
    }

    /// Hands over every attempt as it ends, and then those that never did. Only open conversations are in memory.
    pub fn read(&self, each: &mut dyn FnMut(Conversation)) -> Result<Damage> {
        let trace = self.folder.join(TRACE_FILE);
        let mut reader = trace.open()?;
        let (mut assembly, mut damage, mut bytes) = (Assembly::default(), Damage::default(), Vec::new());
        for number in 1.. {
            bytes.clear();
            let read = reader.by_ref().take(limits::RECORD_BYTES as u64).read_until(b'\n', &mut bytes);
            if read.map_err(|cause| Error::io("read", trace.path(), &cause))? == 0 {
                break;
            }
            if bytes.len() == limits::RECORD_BYTES {
                let limit = limits::in_mib(limits::RECORD_BYTES);
                return Err(Error::new(format!("this line is longer than the limit of {limit}"))
                    .at(&Place::line_of(&trace, number)));
            }
            let parsed = if number == 1 {
                match serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes)) {
                    Ok(header) => Ok(check_format(&header, &self.folder)?),
                    Err(error) => Err(error),
                }
            } else if bytes.trim_ascii().is_empty() {
                Ok(())
            } else {
                let text = str::from_utf8(&bytes).map_err(serde::de::Error::custom);
                text.and_then(|text| assembly.take(text, each))
            };
            match parsed {
                Ok(()) => {}
                Err(_) if !bytes.ends_with(b"\n") => damage.torn_end = Some(Place::line_of(&trace, number)),
                Err(error) => damage.lines.push(
                    Error::new(format!("this record is damaged: {error}"))
                        .at(&Place::line_of(&trace, number))
                        .help("restore the file from a copy; the verdicts of its conversation cannot be trusted"),
                ),
            }
        }
        assembly.open.into_values().sorted_by(|a, b| a.key.cmp(&b.key)).for_each(each);
        Ok(damage)
    }
}

fn check_format(header: &Header, folder: &Origin) -> Result<()> {
    if header.format <= FORMAT {
        return Ok(());
    }
    Err(Error::new(format!("{folder} is in format {}, and this rehearsal reads up to format {FORMAT}", header.format))
        .help("upgrade rehearsal to a newer version; the run has not been touched"))
}

#[derive(Default)]
struct Assembly {
    /// By the key as we spell it, so that most lines need not have theirs parsed.
    open: HashMap<String, Conversation>,
    contexts: HashMap<String, Arc<Context>>,
}

impl Assembly {
    /// The key and the event of a line that goes on with an open conversation. The key is then not read again.
    fn continuation<'l>(&self, line: &'l str) -> Option<(&'l str, Event)> {
        let rest = line.strip_prefix(r#"{"of":"#)?;
        let (of, rest) = rest.split_at(rest.find('}')? + 1);
        let event = rest.strip_prefix(r#","event":"#)?.strip_suffix("}\n").filter(|_| self.open.contains_key(of))?;
        Some((of, serde_json::from_str(event).ok()?))
    }

    fn take(&mut self, line: &str, each: &mut dyn FnMut(Conversation)) -> serde_json::Result<()> {
        let (of, mut event) = match self.continuation(line) {
            Some(parts) => parts,
            None => serde_json::from_str(line).map(|line: Line<&RawValue, Event>| (line.of.get(), line.event))?,
        };
        if let Event::Context(context) = &mut event {
            *context = self.contexts.entry(context.id.clone()).or_insert_with(|| context.clone()).clone();
        }
        let (spelling, mut conversation) = match self.open.remove_entry(of) {
            Some(open) => open,
            None => {
                let key: Key = serde_json::from_str(of)?;
                let spelling = serde_json::to_string(&key)?;
                let open = self.open.remove(&spelling);
                (spelling, open.unwrap_or_else(|| Conversation::new(key, Provenance::Run)))
            }
        };
        conversation.push(event);
        if conversation.ended {
            each(conversation);
        } else {
            self.open.insert(spelling, conversation);
        }
        Ok(())
    }
}
