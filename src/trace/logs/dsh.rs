//! Session logs of the DeepSeek Harness, formats 0 to 4.

use std::collections::{HashMap, HashSet};
use std::mem::take;
use std::sync::Arc;

use serde_json::Value;

use super::content;
use crate::error::{Error, Result};
use crate::trace::{
    Context, Conversation, Decision, Event, Reply, ResultSource, Speaker, ToolCall, ToolResult, ToolSpec, TurnStart,
    Usage,
};

const NEWEST_FORMAT: u64 = 4;

pub(super) fn is_header(record: &Value) -> bool {
    record["type"] == "session"
}

/// Lets a log be read whose header is damaged or cut off.
pub(super) fn is_row(record: &Value) -> bool {
    content::kind(record).contains('/') && record.get("data").is_some()
}

/// Also holds for the rows into which DSH packs a stream's chunks.
pub(super) fn continues(record: &Value) -> bool {
    is_row(record) || content::kind(record).ends_with("-chunks")
}

pub(super) fn check_version(header: &Value) -> Result<()> {
    match header["version"].as_u64() {
        Some(version) if version > NEWEST_FORMAT => {
            Err(Error::new(format!("this DSH log has format {version}, and the newest known is {NEWEST_FORMAT}"))
                .help("it is read as that format, so its verdicts may be wrong; update rehearsal"))
        }
        _ => Ok(()),
    }
}

/// One stored session.
pub(super) struct Session {
    conversation: Conversation,
    rows: Rows,
    /// How many events a fork of format 0 took over from its parent.
    seed_length: u64,
    inherited_turns: usize,
}

impl Session {
    pub fn new(header: &Value, conversation: Conversation) -> Self {
        let seed_length = header["seedLength"].as_u64().unwrap_or(0);
        Self { conversation, rows: Rows::default(), seed_length, inherited_turns: 0 }
    }

    pub fn take(&mut self, row: &Value) -> Result<()> {
        self.rows.events(row)?.into_iter().for_each(|event| self.conversation.push(event));
        let ends_seed = row["type"] == "session/end-seed" && row["data"]["inherited"] == true;
        if ends_seed || row["seq"].as_u64().is_some_and(|seq| seq < self.seed_length) {
            self.inherited_turns = self.conversation.turns.len();
        }
        Ok(())
    }

    pub fn finish(mut self) -> Conversation {
        // The parent's log answers for these turns, but the fork's answers rest on them.
        self.conversation.turns.iter_mut().take(self.inherited_turns).for_each(|turn| turn.start.lead_in = true);
        self.conversation.key.model = self.rows.model.unwrap_or_default();
        self.conversation.push(Event::End);
        self.conversation
    }
}

/// Turns the rows of one session, stored or live, into events. It gives no `TurnEnd` and no `End`.
#[derive(Default)]
pub struct Rows {
    model: Option<String>,
    system: Option<String>,
    tools: Vec<Arc<ToolSpec>>,
    context_changed: bool,
    /// Whether the turn that DSH is in has been given as an event. That waits for its prompt.
    turn_given: bool,
    /// Messages of plugins that came before the prompt.
    held: Vec<String>,
    /// The ids of the calls that the latest reply made or dispatched.
    calls: HashSet<String>,
    /// Approvals by id, until they are decided.
    asked: HashMap<String, Decision>,
}

impl Rows {
    /// What a row, `{type, data}`, adds to the conversation. Most add nothing.
    pub fn events(&mut self, row: &Value) -> Result<Vec<Event>> {
        let (data, mut events) = (&row["data"], Vec::new());
        match content::kind(row) {
            "request/header" => {
                let header = &data["header"];
                self.model = content::id(&header["config"]["model"]).or(self.model.take());
                self.system = header["system"].as_str().map(str::to_owned).or(self.system.take());
                self.tools = content::tools(&header["tools"]);
                self.context_changed = true;
            }
            "system/message" => {
                self.system = Some(content::text(&data["message"]["content"], "\n\n"));
                self.context_changed = true;
            }
            _ if rewrites(row) => {}
            "turn/start" | "turn/end" => self.turn_given = false,
            "user/message" => events.extend(self.hear(data.get("message").unwrap_or(data))),
            "assistant/message" => self.say(reply(data)?, &mut events),
            "tool/call" => {
                let call = ToolCall { id: content::string(&data["callId"]), ..content::call(data)? };
                // The reply has named its calls already, unless its row was lost.
                if !self.calls.contains(&call.id) {
                    self.say(Reply { calls: vec![call], ..Reply::default() }, &mut events);
                }
            }
            "tool/result" => events.push(result(data)?),
            "tool/code-dispatch-start" | "tool/ptc-dispatch-start" if data["subCallId"].is_string() => {
                self.dispatch(data, &mut events)?;
            }
            "tool/code-dispatch" | "tool/ptc-dispatch" => {
                let call = self.dispatch(data, &mut events)?;
                events.push(Event::Result { call, result: outcome(data, &data["error"]) });
            }
            "approval/asked" => {
                let question = content::string(data.get("reason").unwrap_or(&data["toolName"]));
                let decision = Decision { call: content::id(&data["callId"]), question, answer: String::new() };
                self.asked.insert(content::string(&data["id"]), decision);
            }
            "approval/decided" => {
                let asked = self.asked.remove(&content::string(&data["id"])).unwrap_or_default();
                events.push(Event::Decision(Decision { answer: content::string(&data["outcome"]), ..asked }));
            }
            _ => {}
        }
        Ok(events)
    }

    fn hear(&mut self, message: &Value) -> Option<Event> {
        let text = content::text(&message["content"], "\n");
        if message["source"]["kind"] == "user" {
            self.turn_given = true;
            Some(Event::Turn(TurnStart { prompt: text, preceded_by: take(&mut self.held), ..TurnStart::default() }))
        } else if self.turn_given {
            Some(Event::Injected(text))
        } else {
            self.held.push(text);
            None
        }
    }

    fn say(&mut self, reply: Reply, events: &mut Vec<Event>) {
        if !std::mem::replace(&mut self.turn_given, true) {
            let mut held = take(&mut self.held).into_iter();
            let prompt = held.next().unwrap_or_default();
            events.push(Event::Turn(TurnStart { prompt, speaker: Speaker::Plugin, ..TurnStart::default() }));
            events.extend(held.map(Event::Injected));
        }
        if take(&mut self.context_changed) {
            events.push(Event::Context(Context::new(self.system.clone(), self.tools.clone())));
        }
        self.model = self.model.take().or_else(|| reply.model.clone());
        self.calls = reply.calls.iter().map(|call| call.id.clone()).collect();
        events.push(Event::Reply(reply));
    }

    /// Gives the id of a call that `run_code` made, and adds its event unless an earlier row did.
    fn dispatch(&mut self, data: &Value, events: &mut Vec<Event>) -> Result<String> {
        let id = content::id(&data["subCallId"])
            .unwrap_or_else(|| format!("{}/{}", content::string(&data["parentCallId"]), self.calls.len()));
        let call = ToolCall { id: id.clone(), ..content::call(data)? };
        events.extend(self.calls.insert(id.clone()).then_some(Event::Dispatch(call)));
        Ok(id)
    }
}

/// Compaction rewrites what is already here. Its summary is a model's words, and so no source of facts.
fn rewrites(row: &Value) -> bool {
    row["surfaceOp"]["op"] == "replace"
}

/// The text of a row that puts a new message in the user's role.
pub fn heard(row: &Value) -> Option<String> {
    let message = row["data"].get("message").unwrap_or(&row["data"]);
    (content::kind(row) == "user/message" && !rewrites(row)).then(|| content::text(&message["content"], "\n"))
}

fn reply(data: &Value) -> Result<Reply> {
    let message = data.get("message").ok_or_else(|| Error::new("this `assistant/message` row has no message"))?;
    let tokens = |key: &str| data["usage"][key].as_u64();
    let cached = tokens("cacheReadTokens");
    let usage = Usage {
        input: tokens("inputTokens").map(|uncached| uncached.saturating_add(cached.unwrap_or(0))),
        cached,
        output: tokens("outputTokens"),
        reasoning: tokens("reasoningTokens"),
        ..Usage::default()
    };
    let model = content::id(&message["source"]["model"]);
    Ok(Reply { usage, model, ..content::reply(content::blocks(&message["content"]))? })
}

fn result(data: &Value) -> Result<Event> {
    // Before format 4, the result is the one block of a message.
    let holder = [&data["message"], &data["message"]["content"][0]].into_iter().find(|it| it["toolCallId"].is_string());
    let holder = holder.ok_or_else(|| Error::new("this `tool/result` row names no call"))?;
    Ok(Event::Result { call: content::string(&holder["toolCallId"]), result: outcome(holder, &data["error"]) })
}

/// A result, with its text as DSH puts it to the model.
fn outcome(holder: &Value, error: &Value) -> ToolResult {
    let text = content::text(&holder["content"], "");
    let code = error["code"].as_str();
    ToolResult {
        text: if text.is_empty() { "(no output)".to_owned() } else { text },
        is_error: Some(holder["isError"] == true),
        code: code.map(str::to_owned),
        value: None,
        source: if matches!(code, Some("UNKNOWN_TOOL" | "INVALID_ARGS")) {
            ResultSource::Host
        } else {
            ResultSource::Tool
        },
    }
}
