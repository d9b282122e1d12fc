//! A suite's file of labels: JSON Lines, with a line for each label, each piece of conversation and each context.

use std::io::{self, Write};
use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::pieces::{self, Piece};
use super::{Label, Source};
use crate::error::{Error, Place, Result};
use crate::input::Origin;
use crate::score::Selection;
use crate::trace::{Context, Conversation, Event, Provenance};

const FORMAT: u32 = 1;
const REPAIR: &str = "restore it from Git; after a conflict, keep the lines of both sides and delete the markers";

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
enum FileLine {
    Format(u32),
    Context(Arc<Context>),
    Piece(Piece),
    Label(Box<LabelLine>),
}

#[derive(Deserialize, Serialize)]
struct LabelLine {
    #[serde(flatten)]
    label: Label,
    /// Its last piece.
    conversation: String,
}

pub struct LabelFile {
    origin: Origin,
    /// By id. Of two lines with one id, as a merge leaves them, the later one counts.
    lines: IndexMap<String, FileLine>,
}

impl LabelFile {
    /// A file that does not exist holds no labels.
    pub(super) fn read(origin: Origin) -> Result<Self> {
        let mut file = Self { origin, lines: IndexMap::new() };
        if !file.origin.is_file() {
            return Ok(file);
        }
        let source = file.origin.read()?;
        for (number, text) in (1..).zip(source.text.lines()).filter(|(_, text)| !text.trim().is_empty()) {
            let place = || Place::line_of(&source.name, number);
            match serde_json::from_str(text) {
                Ok(FileLine::Format(..=FORMAT)) => {}
                Ok(FileLine::Format(later)) => {
                    let message =
                        format!("these labels are in format {later}, and this rehearsal reads up to {FORMAT}");
                    return Err(Error::new(message).at(&place()).help("upgrade rehearsal"));
                }
                Ok(line) => file.put(line),
                Err(error) => {
                    return Err(Error::new(format!("this line is damaged: {error}")).at(&place()).help(REPAIR));
                }
            }
        }
        Ok(file)
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        [&FileLine::Format(FORMAT)].into_iter().chain(self.lines.values()).try_for_each(|line| {
            serde_json::to_writer(&mut *out, line)?;
            writeln!(out)
        })
    }

    /// The oldest first.
    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        self.lines.values().filter_map(|line| if let FileLine::Label(entry) = line { Some(&entry.label) } else { None })
    }

    pub fn get(&self, id: &str) -> Option<&Label> {
        self.entry(id).map(|entry| &entry.label)
    }

    /// Replaces an earlier label on the same thing. A trial that was once drawn at random stays in the sample.
    pub fn add(&mut self, mut label: Label, conversation: &Conversation) {
        label.opinion.selection = match self.get(&label.id()).map(|earlier| earlier.opinion.selection) {
            Some(Selection::Picked) if label.opinion.selection.is_random() => Selection::PickedAndRandom,
            earlier => earlier.unwrap_or(label.opinion.selection),
        };
        self.insert(label, conversation);
    }

    /// Also removes what only that label needed.
    pub fn remove(&mut self, id: &str) -> Result<()> {
        let mut rest = Self { origin: self.origin.clone(), lines: IndexMap::new() };
        for label in self.labels().filter(|label| label.id() != id) {
            rest.insert(label.clone(), &self.conversation(label)?);
        }
        *self = rest;
        Ok(())
    }

    /// It ends with the labelled turn.
    pub fn conversation(&self, label: &Label) -> Result<Conversation> {
        let damaged = |what: &str| {
            let (origin, case, trial) = (&self.origin, &label.case, label.trial);
            Error::new(format!("in {origin}, the conversation of `{case}`, trial {trial}, {what}")).help(REPAIR)
        };
        let (mut chain, mut next) = (Vec::new(), self.entry(&label.id()).map(|entry| &entry.conversation));
        while let Some(id) = next {
            match self.lines.get(id) {
                Some(FileLine::Piece(piece)) if chain.len() < self.lines.len() => {
                    chain.push(&piece.events);
                    next = piece.after.as_ref();
                }
                _ => return Err(damaged(&format!("lacks the piece `{id}`"))),
            }
        }
        let provenance = if matches!(label.source, Source::Log(_)) { Provenance::Log } else { Provenance::Run };
        let mut conversation = Conversation::new(label.key.clone(), provenance);
        for events in chain.into_iter().rev() {
            for mut event in Vec::<Event>::deserialize(events).map_err(|it| damaged(&format!("is damaged: {it}")))? {
                if let Event::Context(named) = &mut event {
                    let Some(FileLine::Context(context)) = self.lines.get(&named.id) else {
                        return Err(damaged(&format!("lacks the context `{}`", named.id)));
                    };
                    *named = context.clone();
                }
                conversation.push(event);
            }
        }
        Ok(conversation)
    }

    fn entry(&self, id: &str) -> Option<&LabelLine> {
        if let FileLine::Label(entry) = self.lines.get(id)? { Some(entry) } else { None }
    }

    fn insert(&mut self, label: Label, conversation: &Conversation) {
        conversation.steps().filter_map(|step| step.context.clone()).for_each(|it| self.put(FileLine::Context(it)));
        let pieces = pieces::cut(conversation);
        let conversation = pieces.last().map(|piece| piece.id.clone()).unwrap_or_default();
        pieces.into_iter().for_each(|piece| self.put(FileLine::Piece(piece)));
        self.put(FileLine::Label(Box::new(LabelLine { label, conversation })));
    }

    fn put(&mut self, line: FileLine) {
        let id = match &line {
            FileLine::Format(_) => return,
            FileLine::Context(context) => context.id.clone(),
            FileLine::Piece(piece) => piece.id.clone(),
            FileLine::Label(entry) => entry.label.id(),
        };
        if matches!(line, FileLine::Label(_)) {
            self.lines.shift_remove(&id);
        }
        self.lines.insert(id, line);
    }
}
