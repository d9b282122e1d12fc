//! What a model is given, by a suite or in a session's log.

use std::path::Path;

use super::run::Shortfall;
use crate::error::{Error, Result};
use crate::run::HostedSuite;
use crate::suite::Suite;
use crate::tools::Snapshot;
use crate::trace::logs;

pub struct Offer {
    pub snapshot: Snapshot,
    /// The cases that would be skipped, and the tools that would be blocked.
    pub remarks: Vec<String>,
    /// Where the snapshot and the suite's toolset differ.
    pub mismatches: Vec<String>,
}

impl Offer {
    pub async fn of_suite(suite: Suite, case: Option<&str>, variant: Option<&str>) -> Result<Self> {
        let hosted = HostedSuite::open(suite).await?;
        let variant = hosted.variant(variant.unwrap_or_default())?;
        Ok(Self {
            remarks: Shortfall::of_suite(&hosted, &variant, case).remarks(),
            snapshot: hosted.offer(case, &variant).await?,
            mismatches: hosted.mismatches(&variant),
        })
    }

    pub async fn in_log(path: &Path, held_against: Option<Suite>) -> Result<Self> {
        let snapshot = from_log(path)?;
        let mismatches = match held_against {
            Some(suite) => snapshot.mismatches(&HostedSuite::open(suite).await?.catalogue),
            None => Vec::new(),
        };
        Ok(Self { snapshot, remarks: Vec::new(), mismatches })
    }
}

/// The last request with tools, in the newest log that has one.
fn from_log(path: &Path) -> Result<Snapshot> {
    let mut files = logs::files(path)?;
    files.sort_by_cached_key(|file| file.metadata().and_then(|about| about.modified()).ok());
    let mut damage = Vec::new();
    for file in files.iter().rev() {
        let mut last = None;
        logs::read(file, &mut |record| match record {
            Ok(conversation) => {
                last = conversation
                    .steps()
                    .filter_map(|step| step.context.clone())
                    .filter(|context| !context.tools.is_empty())
                    .last()
                    .or(last.take())
            }
            Err(error) => damage.push(error),
        });
        if let Some(context) = last {
            return Ok(Snapshot { system: context.system.clone(), tools: context.tools.clone() });
        }
    }
    Error::all(damage)?;
    Err(Error::new(format!("no request in {} has tools", path.display()))
        .help("say something to the model with your plugin attached, and give that session's log"))
}
