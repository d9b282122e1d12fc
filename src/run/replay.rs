//! Plays stored or scripted replies to today's tools. No model is called.

use std::collections::HashMap;
use std::path::Path;

use serde::Serialize;

use super::recording::Recording;
use super::volatile::Volatile;
use super::{HostedSuite, Opening, RunFolder};
use crate::error::{Error, Result};
use crate::host::{ConversationPlan, Halt};
use crate::model::{Model, Script};
use crate::suite::{Case, Reference, Route};
use crate::trace::{Conversation, Event, Key, Manifest, Provenance, Replies, Side, Sink, StoredRun, ToolResult};

const REFERENCE: &str = "reference";

/// The first point at which a conversation no longer goes as it was recorded.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    pub case: String,
    pub trial: u32,
    /// What differs, as in "the result of `lookup`".
    pub what: String,
    pub recorded: String,
    pub now: String,
}

/// Writes the replay as a run into the folder `out`.
pub async fn replay(hosted: &HostedSuite, recording: &StoredRun, out: &Path) -> Result<(StoredRun, Vec<Difference>)> {
    let mut latest: HashMap<Key, Conversation> = HashMap::new();
    let damage = recording.read(&mut |conversation| {
        let key = conversation.key.any_attempt();
        if latest.get(&key).is_none_or(|kept| kept.key.attempt < conversation.key.attempt) {
            latest.insert(key, conversation);
        }
    })?;
    Error::all(damage.lines)?;
    let mut recorded: Vec<Conversation> = latest.into_values().filter(|conversation| conversation.ended).collect();
    recorded.sort_by(|a, b| a.key.cmp(&b.key));

    let folder = RunFolder::open(
        out,
        Manifest { replies: Replies::Recorded, prompts: None, ..recording.manifest.clone() },
        Opening::New,
    )?;
    let tools = &hosted.suite.tools;
    let volatile = || if tools.is_live() { Volatile::new(tools.volatile.iter()) } else { Volatile::default() };
    let mut differences = Vec::new();
    for conversation in &recorded {
        let (session, change) = todays_session(hosted, &recording.manifest, conversation);
        let played =
            play(hosted, &folder, conversation.key.clone(), &session, &Recording::new(conversation, volatile()))
                .await?;
        differences.extend(first_difference(conversation, &played, volatile()).or(change));
    }
    Ok((folder.run, differences))
}

/// Today's cases of a recorded conversation, up to the first whose prompts the replies did not answer.
fn todays_session<'a>(
    hosted: &'a HostedSuite,
    manifest: &Manifest,
    recorded: &Conversation,
) -> (Vec<&'a Case>, Option<Difference>) {
    let mut session = Vec::new();
    for info in manifest.cases.iter().filter(|case| case.is_planned() && case.session == recorded.key.session) {
        let then: Vec<&str> = recorded
            .turns
            .iter()
            .filter(|turn| turn.start.case.as_ref() == Some(&info.id))
            .map(|turn| turn.start.prompt.as_str())
            .collect();
        let case = hosted.suite.case(&info.id);
        let now: Vec<&str> = case.iter().flat_map(|case| &case.turns).map(|turn| turn.prompt.as_str()).collect();
        match case {
            _ if then.is_empty() => break,
            Some(case) if now.starts_with(&then) => session.push(case),
            _ => {
                let (case, trial, what) = (info.id.clone(), recorded.key.trial, "the prompt".to_owned());
                let change = Difference { case, trial, what, recorded: then.join("\n"), now: now.join("\n") };
                return (session, Some(change));
            }
        }
    }
    (session, None)
}

fn first_difference(recorded: &Conversation, played: &Conversation, mut volatile: Volatile<'_>) -> Option<Difference> {
    let describe = |result: Option<&ToolResult>| match result {
        Some(ToolResult { text, code: Some(code), .. }) => format!("{text}\n[{code}]"),
        Some(result) => result.text.clone(),
        None => "(no result)".to_owned(),
    };
    recorded.turns.iter().zip(&played.turns).find_map(|(then, now)| {
        let results = then
            .calls()
            .zip(now.calls())
            .map(|(a, b)| (&a.name, describe(a.result.as_ref()), describe(b.result.as_ref())));
        let (tool, recorded_text, now) = results.into_iter().find(|(_, then, now)| !volatile.accepts(then, now))?;
        let (case, what) = (then.start.case.clone().unwrap_or_default(), format!("the result of `{tool}`"));
        Some(Difference { case, trial: recorded.key.trial, what, recorded: recorded_text, now })
    })
}

/// Writes the reference's main script as a run into the folder `out`.
pub async fn play_reference(hosted: &HostedSuite, reference: &Reference, out: &Path) -> Result<StoredRun> {
    let side = Side { model: REFERENCE.to_owned(), ..Side::default() };
    let folder =
        RunFolder::open(out, hosted.manifest(Replies::Scripted, vec![side], hosted.suite.select(&[])?), Opening::New)?;
    for (name, session) in hosted.suite.sessions(|_| true) {
        let key = Key { model: REFERENCE.to_owned(), session: name.to_owned(), trial: 1, attempt: 1, ..Key::default() };
        play(hosted, &folder, key, &session, &Script::written(reference.replies(&session, &Route::new()))).await?;
    }
    Ok(folder.run)
}

async fn play(
    hosted: &HostedSuite,
    folder: &RunFolder,
    key: Key,
    session: &[&Case],
    script: &dyn Model,
) -> Result<Conversation> {
    // A variant that came from a file of its own is gone, and a stored run may not name a file to read.
    let variant = hosted.variant(if hosted.suite.variants.contains_key(&key.variant) { &key.variant } else { "" })?;
    let mut sink = Tee(Conversation::new(key.clone(), Provenance::Run), folder.writer.sink(key));
    let plan = ConversationPlan { session, variant: &variant, model: script, max_steps: folder.run.manifest.max_steps };
    if let Err(Halt::Setup(error) | Halt::NoVerdict(error)) = hosted.play(plan, &mut sink, None).await {
        return Err(error);
    }
    sink.emit(Event::End)?;
    Ok(sink.0)
}

struct Tee<A, B>(A, B);

impl<A: Sink, B: Sink> Sink for Tee<A, B> {
    fn emit(&mut self, event: Event) -> Result<()> {
        self.0.emit(event.clone())?;
        self.1.emit(event)
    }
}
