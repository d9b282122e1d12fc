//! Where the conversations of a run are, to be scored and read again.

use std::path::PathBuf;

use crate::error::Result;
use crate::score::meaning::Rulings;
use crate::score::{Rubric, Scored, score_logs, score_run};
use crate::suite::Suite;
use crate::trace::{Conversation, Key, StoredRun, logs};

#[derive(Clone)]
pub enum Transcripts {
    Shards(Vec<StoredRun>),
    /// With a suite, logged turns that say its prompts are its cases.
    Logs(Vec<PathBuf>, Option<Box<Suite>>),
}

impl Transcripts {
    pub(super) fn score(&self, rubric: &Rubric, rulings: &Rulings) -> Result<Scored> {
        match self {
            Self::Shards(shards) => score_run(rubric, rulings, shards),
            Self::Logs(files, suite) => Ok(score_logs(rubric, rulings, suite.as_deref(), files)),
        }
    }

    /// Hands over each conversation with its position among logs, which is 0 in a run. Scoring has reported any damage.
    pub fn read(&self, each: &mut dyn FnMut(usize, Conversation)) {
        match self {
            Self::Shards(shards) => shards.iter().for_each(|shard| drop(shard.read(&mut |it| each(0, it)))),
            Self::Logs(files, _) => {
                let mut position = 0;
                // A pipe has nothing to give a second time, and the positions after it would be wrong.
                for file in files.iter().take_while(|file| file.is_file()) {
                    logs::read(file, &mut |record| {
                        if let Ok(conversation) = record {
                            each(position, conversation);
                            position += 1;
                        }
                    });
                }
            }
        }
    }

    pub fn paths(&self) -> Vec<String> {
        match self {
            Self::Shards(shards) => shards.iter().map(|shard| shard.folder.to_string()).collect(),
            Self::Logs(files, _) => files.iter().map(|file| file.display().to_string()).collect(),
        }
    }

    /// Logs have none.
    pub(super) fn shards(&self) -> &[StoredRun] {
        if let Self::Shards(shards) = self { shards } else { &[] }
    }

    /// When the shard that played this conversation started.
    pub(super) fn start_of(&self, key: &Key) -> Option<&String> {
        let plays_it = |shard: &&StoredRun| {
            shard.manifest.schedule().get(key.session.as_str()).is_some_and(|trials| trials.contains(&key.trial))
        };
        self.shards().iter().find(plays_it).or(self.shards().first()).map(|shard| &shard.manifest.started)
    }
}
